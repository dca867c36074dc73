"""Android's stock commands, with the habits that trip drivers up."""

import base64
import io
import threading
from collections import deque
from collections.abc import Callable

from tapwright.language import Key, Point
from tapwright.practice.adb import fingers
from tapwright.practice.adb.quirks import Quirks
from tapwright.practice.adb.sh import split_commands
from tapwright.practice.adb.streams import LinkDropped
from tapwright.practice.dump import DOZING, dump
from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import SCREEN

STOCK_KEYBOARD = "dev.tapwright.keyboard/.Keyboard"
ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"

_KEYS = {"3": Key.HOME, "4": Key.BACK, "66": Key.ENTER, **{f"KEYCODE_{key.name}": key for key in Key}}
_DISPLAYS = ("4619827259835644672", "4619827551948147201")


class Shell:
    def __init__(self, phone: PracticePhone, quirks: Quirks) -> None:
        self.phone = phone
        self.quirks = quirks
        self.files: dict[str, bytes] = {}
        self.keyboard = STOCK_KEYBOARD
        self.automation = threading.Lock()
        """A phone has one connection for reading its screen."""
        self.on_input: Callable[[], None] = lambda: None
        self.inputs = self.dumps = 0
        self.history: deque[str] = deque(maxlen=1000)

    def run(self, line: str) -> bytes:
        self.history.append(line)
        self.phone.clock.sleep(self.quirks.command_seconds)
        try:
            commands = split_commands(line)
        except ValueError as error:
            return f"/system/bin/sh: {error}\n".encode()
        is_input = any(command[0] == "input" or command[:2] == ["am", "start"] for command in commands)
        if is_input:
            self.inputs += 1
        drops = is_input and self.inputs == self.quirks.drop_at_input
        output = b"" if drops and self.quirks.drops_before_delivery else b"".join(map(self._call, commands))
        if is_input:
            self.on_input()
        if drops:
            raise LinkDropped
        return output

    def _call(self, command: list[str]) -> bytes:
        program: Callable[..., str | bytes] | None = getattr(self, f"_run_{command[0]}", None)
        try:
            output = program(*command[1:]) if program else f"/system/bin/sh: {command[0]}: not found\n"
        except (TypeError, ValueError, IndexError):
            output = f"Error: Invalid arguments for command: {command[0]}\n"
        return output.encode() if isinstance(output, str) else output

    def _run_echo(self, *words: str) -> str:
        return " ".join(words) + "\n"

    def _run_sleep(self, seconds: str) -> str:
        self.phone.clock.sleep(float(seconds))
        return ""

    def _run_wait(self) -> str:
        return ""

    def _run_cat(self, path: str) -> bytes:
        return self.files.get(path, f"cat: {path}: No such file or directory\n".encode())

    def _run_rm(self, *paths: str) -> str:
        for path in paths:
            self.files.pop(path, None)
        return ""

    def _run_getevent(self, option: str) -> str:
        return fingers.LISTING

    def _run_getprop(self, name: str) -> str:
        return {"ro.product.model": "Practice phone", "ro.build.version.release": "15"}.get(name, "") + "\n"

    def _run_uiautomator(self, verb: str, path: str = "/sdcard/window_dump.xml") -> bytes:
        self.dumps += 1
        quirks = self.quirks
        clock = self.phone.clock
        if self.automation.locked():
            return b"Killed\n"
        idle_at = self.phone.idle_at(quiet=1.0)
        clock.sleep((idle_at or 0) - clock.now())
        clock.sleep(quirks.dump_seconds)
        if quirks.is_asleep and quirks.is_always_on:
            return DOZING
        if quirks.dump_errors or idle_at is None or quirks.is_asleep:
            usual = "null root node returned by UiTestAutomationBridge" if idle_at else "could not get idle state"
            return f"ERROR: {quirks.dump_errors.pop(0) if quirks.dump_errors else usual}.\n".encode()
        xml = dump(self.phone)
        note = f"UI hierchary dumped to: {path}\n".encode()
        if path == "/dev/tty":
            return note if quirks.has_no_terminal else xml + note
        self.files[path] = xml
        return note

    def _run_input(self, verb: str, *values: str) -> str:
        phone, quirks = self.phone, self.quirks
        phone.clock.sleep(quirks.input_seconds)
        if quirks.blocks_input:
            return "java.lang.SecurityException: Injecting input events requires the INJECT_EVENTS permission\n"
        if verb == "keyevent" and values[0] in ("224", "KEYCODE_WAKEUP"):
            quirks.is_asleep = False
        elif quirks.is_asleep or quirks.is_locked or quirks.ignores_input:
            pass
        elif verb == "tap":
            point = Point(*map(int, values))
            phone.touch(point, point, 0)
        elif verb in ("swipe", "draganddrop"):
            x1, y1, x2, y2, milliseconds = map(int, (*values, "300")[:5])
            phone.clock.sleep(milliseconds / 1000)
            phone.touch(Point(x1, y1), Point(x2, y2), milliseconds / 1000)
        elif verb == "text":
            if not values[0].isascii():
                return "java.lang.NullPointerException: Attempt to get length of null array\n"
            phone.type(values[0].replace("%s", " ")[: quirks.longest_text])
        elif verb == "keyevent":
            phone.erase(sum(code in ("67", "KEYCODE_DEL") for code in values))
            for key in filter(None, map(_KEYS.get, values)):
                phone.press(key)
        else:
            return f"Error: Unknown command: {verb}\n"
        return ""

    def _run_screencap(self, *options: str) -> bytes:
        from PIL import Image

        from tapwright.practice.paint import paint

        self.phone.clock.sleep(self.quirks.capture_seconds)
        is_wrong_display = self.quirks.is_foldable and _DISPLAYS[1] not in options
        if not (is_wrong_display or self.quirks.is_secure):
            return paint(self.phone)
        black = io.BytesIO()
        Image.new("RGB", (SCREEN.width, SCREEN.height)).save(black, "PNG")
        warning = b"[Warning] Multiple displays were found, but no display id was specified!\n"
        if is_wrong_display and "-d" not in options:
            return warning + black.getvalue()
        return black.getvalue()

    def _run_dumpsys(self, service: str, *options: str) -> str:
        quirks = self.quirks
        return {
            "power": f"  mWakefulness={'Asleep' if quirks.is_asleep else 'Awake'}\n",
            "window": "WINDOW MANAGER LAST ANR (dumpsys window lastanr)\n"
            + (
                _window_state(quirks.frozen_app, "4a2", True)
                if quirks.frozen_app
                else "  <no ANR has occurred since boot>\n"
            )
            + "\nWINDOW MANAGER POLICY STATE (dumpsys window policy)\n"
            + _window_state(self.phone.app.package, self.phone.window_name, quirks.is_locked),
            "display": f"  mViewports=[DisplayViewport{{valid=true, displayId=0, orientation={quirks.rotation}}}]\n",
            "input_method": f"  mInputShown={str(self.phone.state.has_keyboard).lower()}\n",
            "SurfaceFlinger": "".join(f"Display {display} (HWC display {n})\n" for n, display in enumerate(_DISPLAYS)),
        }.get(service, f"Can't find service: {service}\n")

    def _run_wm(self, verb: str) -> str:
        override = f"Override size: {self.quirks.override_size}\n" if self.quirks.override_size else ""
        return f"Physical size: {SCREEN.width}x{SCREEN.height}\n{override}" if verb == "size" else ""

    def _run_pm(self, *words: str) -> str:
        if self.quirks.has_secure_folder and "--user" not in words:
            return "java.lang.SecurityException: Shell does not have permission to access user 150\n"
        return "".join(f"package:{app.package}\n" for app in self.phone.apps.values())

    def _run_cmd(self, *words: str) -> str:
        is_known = any(app.package == words[-1] for app in self.phone.apps.values())
        if not is_known:
            return "No activity found\n"
        if words[1] == "query-activities":
            return (
                f"2 activities found:\n  Activity #0:\n    {words[-1]}/.Main\n  Activity #1:\n    {words[-1]}/.Leaks\n"
            )
        chooser = "android/com.android.internal.app.ResolverActivity"
        return f"priority=0 isDefault=true\n{chooser if self.quirks.has_two_icons else f'{words[-1]}/.Main'}\n"

    def _run_am(self, verb: str, *options: str) -> str:
        if verb == "broadcast":
            if self.keyboard == ADB_KEYBOARD:
                self.phone.type(base64.b64decode(options[-1]).decode())
            return "Broadcast completed: result=0\n"
        if "-n" in options and self.phone.launch(options[options.index("-n") + 1].partition("/")[0]):
            return "Starting: Intent { }\n"
        return "Starting: Intent { }\nError: Activity not started, unable to resolve Intent\n"

    def _run_settings(self, *words: str) -> str:
        return f"{self.keyboard}\n" if words[-1] == "default_input_method" else "null\n"

    def _run_ime(self, verb: str, *options: str) -> str:
        if verb == "set":
            self.keyboard = options[0]
        installed = [STOCK_KEYBOARD]
        if self.quirks.has_adb_keyboard and "-a" in options:
            installed.append(ADB_KEYBOARD)
        return "\n".join(installed) + "\n" if verb == "list" else ""


def _window_state(package: str, window: str, is_locked: bool) -> str:
    lock = f"    mShowingDream=false mDreamingLockscreen={str(is_locked).lower()}\n"
    return f"{lock}  mCurrentFocus=Window{{{window} u0 {package}/.Main}}\n"
