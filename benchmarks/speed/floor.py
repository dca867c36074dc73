"""The floor: a script that knows the practice apps, their layouts and their product titles.

It reads the screen only to see that a page has come, to find a control that comes late, and to check the end.
It uses the standard library alone, so that it starts as quickly as Python can.

    python -m benchmarks.speed.floor stock|driver SERIAL TASK [CART]
"""

import html
import json
import os
import re
import shlex
import socket
import struct
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

Point = tuple[int, int]
Seen = list[tuple[str, Point]]

_NODE = re.compile(r'<node [^>]*?text="([^"]*)"[^>]*?content-desc="([^"]*)"[^>]*?bounds="\[(\d+),(\d+)]\[(\d+),(\d+)]"')
_SEARCH_WITH_AN_OFFER = 2
_DEX = "/data/local/tmp/floor.dex"
_ENTER, _BACK = "input keyevent 66", "input keyevent 4"


class Script:
    def __init__(self, serial: str) -> None:
        self._serial = serial

    def connect(self, service: str) -> socket.socket:
        link = socket.create_connection(("127.0.0.1", int(os.environ["ANDROID_ADB_SERVER_PORT"])))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for request in f"host:transport:{self._serial}", service:
            link.sendall(f"{len(request):04x}{request}".encode())
            assert link.recv(4) == b"OKAY"
        return link

    def ask(self, service: str) -> bytes:
        with self.connect(service) as link:
            return b"".join(iter(lambda: link.recv(2**16), b""))

    def act(self, *commands: str) -> None:
        self.ask(f"shell:{'; '.join(commands)}")

    def dump(self) -> bytes:
        return self.ask("shell:uiautomator dump /dev/tty")

    def read(self, until: Callable[[Seen], object]) -> Seen:
        while True:
            seen = _parsed(self.dump())
            if way_out := place(seen, "Not now"):
                self.act(tap(way_out))
            elif until(seen):
                return seen

    def open(self, package: str, first_control: str) -> Seen:
        self.act(f"am start -n dev.tapwright.{package}/.Main")
        return self.read(lambda seen: place(seen, first_control))

    def add(self, query: str, title: str, size: str, count: int, erase: int) -> None:
        """From the search page, or from the first page if there is nothing to erase."""
        self.act(tap((500, 180 if erase else 370)), write(query, erase), _ENTER)
        seen = self.read(lambda seen: place(seen, "Fresh this week") and _card(seen, title, size))
        self.act(tap((850, level := _card(seen, title, size) + 145)))
        if (size, level - 77) not in [(text, at[1]) for text, at in seen]:
            seen = self.read(lambda seen: place(seen, "Add item"))
            self.act(tap(place(seen, size)), tap(place(seen, "Add item")))
        if count > 1:
            self.read(lambda seen: ("+", (960, level)) in seen)
            self.act(*[tap((960, level))] * (count - 1))


class DriverScript(Script):
    """The same, but it reads through Tapwright's driver, which it starts as it opens the app."""

    def __init__(self, serial: str) -> None:
        super().__init__(serial)
        dex = (Path(__file__).parents[2] / "src/tapwright/devices/android/driver.dex").read_bytes()
        with self.connect("sync:") as link:
            link.sendall(b"".join(struct.pack("<4sI", verb, len(data)) + data for verb, data in _push(dex)))
            link.recv(8)
        self._link = self.connect(f"shell,v2,raw:CLASSPATH={_DEX} app_process / dev.tapwright.driver.Main")
        self._reader = self._link.makefile("rb")
        self._searches = 0

    def act(self, *commands: str) -> None:
        super().act(*commands)
        self._searches += _ENTER in commands
        if _ENTER in commands and self._searches == _SEARCH_WITH_AN_OFFER:  # which the stock dump would wait for
            while not place(_parsed(self.dump()), "Not now"):
                pass

    def dump(self) -> bytes:
        windows = self.windows()
        return windows[windows.rindex(b"<hierarchy") :]  # the top one, as in the stock dump

    def windows(self) -> bytes:
        self._link.sendall(struct.pack("<BI", 0, 15) + struct.pack(">II", 11, 7) + b"windows")
        output = b""
        while True:
            self._link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            output += self._reader.read(struct.unpack("<BI", self._reader.read(5))[1])
            while output and len(output) >= (end := 4 + int.from_bytes(output[:4])):
                frame, output = output[:end], output[end:]
                if frame[8:10] == b"ok":
                    return frame


def _push(dex: bytes) -> list[tuple[bytes, bytes]]:
    return [(b"SEND", f"{_DEX},292".encode()), (b"DATA", dex), (b"DONE", b"")]


def _parsed(dump: bytes) -> Seen:
    return [
        (html.unescape(description or text), ((int(left) + int(right)) // 2, (int(top) + int(bottom)) // 2))
        for text, description, left, top, right, bottom in _NODE.findall(dump.decode())
    ]


def _card(seen: Seen, title: str, size: str) -> int | None:
    """The height of its title."""
    pairs = pairwise(seen)
    return next((at[1] for (one, at), (other, _) in pairs if one == title and (other == size or "opt" in other)), None)


def place(seen: Seen, start: str) -> Point | None:
    return next((at for text, at in seen if text.startswith(start)), None)


def tap(at: Point) -> str:
    return f"input tap {at[0]} {at[1]}"


def write(text: str, erase: int) -> str:
    return f"input keyevent 123{' 67' * erase}; " * bool(erase) + f"input text {shlex.quote(text.replace(' ', '%s'))}"


def rice(script: Script) -> None:
    script.open("shop", "Search products")
    script.add("rice 1 kg", "Basmati Rice", "1 kg", 2, 0)
    script.read(lambda seen: place(seen, "Cart 2"))


def alarm(script: Script) -> None:
    script.act(tap(place(script.open("clock", "Add alarm"), "Add alarm")))
    seen = script.read(lambda seen: place(seen, "Save"))
    toggles = [tap(place(seen, name)) for name in ("PM", "Friday", "Sunday")]
    script.act(tap((230, 495)), write("12", 2), tap((520, 495)), write("30", 2), _BACK, *toggles, tap((930, 1440)))
    script.act(tap(place(seen, "Save")))
    script.read(lambda seen: place(seen, "12:30 PM"))


def groceries(script: Script, cart: str) -> None:
    script.open("shop", "Search products")
    wanted, erase = json.loads(cart), 0
    for title, size, count in wanted:
        script.add(title, title, size, count, erase)
        erase = len(title)
    script.act(tap((946, 180)))
    unseen = {title for title, _, _ in wanted}
    while unseen := unseen - {text for text, _ in script.read(lambda seen: place(seen, "Checkout"))}:
        script.act("input swipe 540 2000 540 640 816")  # the list coasts the rest of the way


TASKS = {"rice": rice, "alarm": alarm, "groceries": groceries}

if __name__ == "__main__":
    kind = DriverScript if sys.argv[1] == "driver" else Script
    TASKS[sys.argv[3]](kind(sys.argv[2]), *sys.argv[4:])
