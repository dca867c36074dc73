"""The test phone's end of adb: the stock commands that Tapwright uses, the driver, and the companion's port."""

import contextlib
import socket
import time
from functools import cached_property

from phone_host import relay
from phone_host.console import Console, Refused
from tapwright.devices.android.process import Packet, PacketStream
from tapwright.devices.companion.link import PORT
from tapwright.language import Point
from tapwright.practice.adb.fingers import LISTING, TouchPanel
from tapwright.practice.adb.sh import split_commands
from tapwright.practice.adb.streams import Streams
from tapwright.screen import Bounds

_PROPERTIES = {
    "ro.product.locale": "en-US",
    "ro.product.model": "Test phone",
    "ro.build.version.release": "15",
    "ro.build.version.sdk": "35",
}
_KEYBOARD = "com.android.inputmethod.latin/.LatinIME"


class Shell(Streams):
    def __init__(self, console: Console) -> None:
        super().__init__(files={})
        self._console = console
        self.ports[f"tcp:{PORT}"] = lambda stream: relay.join(stream, console.open("dial"))

    @cached_property
    def _panel(self) -> TouchPanel:
        return TouchPanel(Bounds(0, 0, *map(int, self._console.facts()["size"].split("x"))))

    def serve(self, service: str, stream: socket.socket) -> None:
        if service.startswith("shell:getevent -lt"):
            self._panel.serve(stream)
        else:
            super().serve(service, stream)

    def run(self, command: str) -> bytes:
        try:
            outputs = [self._call(words) for words in split_commands(command)]
        except (ValueError, Refused) as error:
            return f"Error: {error}\n".encode()
        return b"".join(output.encode() if isinstance(output, str) else output for output in outputs)

    def start_driver(self, path: str, stream: PacketStream) -> int:
        """Runs the driver's sources, as the phone has compiled them. The dex that was pushed is not read."""
        del self.files[path]
        with self._console.open("driver") as driver:
            relay.in_background(_feed, stream, driver)
            while output := driver.recv(2**16):
                stream.send(Packet.OUTPUT, output)
        return 0

    def _call(self, words: list[str]) -> str | bytes:
        ask = self._console.ask
        match words:
            case ["input", *arguments]:
                return self._input(arguments)
            case ["getevent", "-lp"]:
                return LISTING
            case ["finger", *numbers]:
                return self._finger(*map(int, numbers))
            case ["uiautomator", "dump", "/dev/tty"]:
                return ask("uiautomator")
            case ["screencap", "-p"]:
                return ask("screenshot")
            case ["dumpsys", service]:
                return self._dumpsys(service)
            case ["wm", "size"]:
                return f"Physical size: {self._console.facts()['size']}\n"
            case ["pm", "list", "packages", *_]:
                return "".join(f"package:{package}\n" for package in self._packages())
            case ["cmd", "package", *_, package]:
                return f"{package}/.Launcher\n" if package in self._packages() else "No activity found\n"
            case ["am", "start", "-n", activity, *_]:
                return ask(f"launch {activity.removesuffix('/.Launcher')}")
            case ["am", "start", *_, "-d", address]:
                return ask(f"launch {address}")
            case ["getprop", name]:
                return f"{_PROPERTIES.get(name, '')}\n"
            case ["settings", "get", "secure", "default_input_method"] | ["ime", "list", *_]:
                return f"{_KEYBOARD}\n"
            case ["echo", *said]:
                return f"{' '.join(said)}\n"
            case ["sleep", seconds]:
                time.sleep(float(seconds))
                return ""
            case ["wait"] | ["rm", *_] | ["wm", "dismiss-keyguard"]:
                return ""
        return f"/system/bin/sh: {words[0]}: not found\n"

    def _input(self, arguments: list[str]) -> bytes:
        verb, *values = arguments
        if verb == "text":
            if not values[0].isascii():
                return b"java.lang.NullPointerException: Attempt to get length of null array\n"
            return self._console.ask(f"type {values[0].replace('%s', ' ')}")
        command = {"tap": "tap", "swipe": "swipe", "draganddrop": "drag", "keyevent": "key"}.get(verb, "unknown")
        return self._console.ask(" ".join([command, *(value.removeprefix("KEYCODE_") for value in values)]))

    def _finger(self, from_x: int, from_y: int, to_x: int, to_y: int, milliseconds: int) -> bytes:
        """Touches the screen as a person does. As on a phone, `getevent` reports that, and not what `input` injects."""
        self._panel.report(Point(from_x, from_y), Point(to_x, to_y), time.monotonic(), milliseconds / 1000)
        return self._console.ask(f"swipe {from_x} {from_y} {to_x} {to_y} {milliseconds}")

    def _dumpsys(self, service: str) -> str:
        facts = self._console.facts()
        focus = f"mCurrentFocus=Window{{{facts['window']} u0 {facts['front']}/.Activity}}"
        return {
            "power": "  mWakefulness=Awake\n",
            "window": f"  isKeyguardShowing={facts['locked']}\n  {focus}\n",
            "display": "  orientation=0\n",
            "input_method": f"  mInputShown={facts['keyboard']}\n",
        }.get(service, f"Can't find service: {service}\n")

    def _packages(self) -> list[str]:
        return [line.split("\t")[0] for line in self._console.ask("apps").decode().splitlines()]


def _feed(stream: PacketStream, driver: socket.socket) -> None:
    with contextlib.suppress(OSError, ValueError):
        while (packet := stream.receive())[0] == Packet.INPUT:
            driver.sendall(packet[1])
    with contextlib.suppress(OSError):
        driver.shutdown(socket.SHUT_WR)
