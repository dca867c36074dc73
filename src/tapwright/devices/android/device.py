"""A phone on adb. Tapwright's own driver reads and types where it runs, and the stock commands do all else."""

import contextlib
import re
import shlex
from collections.abc import Callable, Sequence

from tapwright.cancellation import CheckCancel
from tapwright.clock import Clock, RealClock, pause
from tapwright.devices import App, Toast
from tapwright.devices.android import keys, packages, status
from tapwright.devices.android.adb import AdbServer
from tapwright.devices.android.capture import Camera
from tapwright.devices.android.dumps import NeverIdle, StockDump
from tapwright.devices.android.link import Link
from tapwright.devices.android.status import Status
from tapwright.devices.android.supervisor import DriverChoice, DriverSupervisor
from tapwright.devices.android.touches import watching
from tapwright.devices.base import DRAG_SECONDS
from tapwright.errors import CannotType, DeviceError, NoTree, PhoneNotReady
from tapwright.language import Capability, Key, Point
from tapwright.remedies import Remedy
from tapwright.screen import Bounds, Tree
from tapwright.screen.gestures import Touches
from tapwright.screen.tree import Action

_KEYCODES = {Key.HOME: 3, Key.BACK: 4, Key.ENTER: 66}
_WAKE_UP = 224
_DUMP_ATTEMPTS = 3
_LAST_API_TO_LOG_KEYS = 28


class Android:
    capabilities = frozenset(Capability)

    def __init__(self, server: AdbServer, serial: str, clock: Clock, choice: DriverChoice) -> None:
        self.name = serial
        self.link = Link(server, serial)
        self.driver = DriverSupervisor(self.link, choice)
        self.clock: Clock = self.driver.events if isinstance(clock, RealClock) else clock
        self._dump = StockDump(self.link)
        self._camera = Camera(self.link)
        self._is_never_idle = False
        self._has_adb_keyboard: bool | None = None

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self.driver.is_running else 1.0

    def changed_at(self) -> float | None:
        return self.driver.events.heard_at if self.driver.is_running and self.clock is self.driver.events else None

    def set_cancel_check(self, check_cancel: CheckCancel) -> None:
        self.link.check_cancel = check_cancel

    def in_use(self) -> contextlib.AbstractContextManager[None]:
        return self.driver.in_use()

    def account(self) -> str:
        """A phone's serial differs over Wi-Fi and over a cable. This id lasts until the phone is reset."""
        android_id = self.link.text("settings get secure android_id").strip()
        return f"android:{android_id}" if re.fullmatch("[0-9a-f]{1,16}", android_id) else self.name

    def is_awake(self) -> bool:
        return self._status().is_ready

    def wake(self) -> None:
        now = self._status()
        if now.is_ready:
            return
        if now.is_asleep:
            self._input(f"input keyevent {_WAKE_UP}")
        self.link.read("wm dismiss-keyguard")  # passes a lock screen only if it asks for no PIN
        for _ in range(6):
            if (now := self._status()).is_ready:
                return
            pause(self.clock, 0.3)
        problem = "stays off" if now.is_asleep else "is locked"
        raise PhoneNotReady(f"The screen of {self.name} {problem}. Unlock the phone, then try again.")

    def tree(self) -> Tree:
        if tree := self.driver.tree():
            return tree
        # Each such attempt takes 10 s, so a screen that is known never to go idle gets only one.
        attempts = 1 if self._is_never_idle else _DUMP_ATTEMPTS
        self._is_never_idle = False
        for _ in range(1, attempts):
            with contextlib.suppress(NoTree):
                return self._dump.read()
            pause(self.clock, 0.3)
        try:
            return self._dump.read()
        except NeverIdle as error:
            self._is_never_idle = True
            raise NoTree(f"{error} Pause it. {Remedy.DRIVER}") from None

    def screenshot(self) -> bytes:
        return self._camera.capture()

    def size(self) -> Bounds:
        return Bounds(0, 0, *self._display()[:2])

    def watch_touches(self) -> contextlib.AbstractContextManager[Touches]:
        return watching(self.link, *self._display())

    def _display(self) -> tuple[int, int, int]:
        """Returns the display's width and height as it is now turned, and by how many quarters that is."""
        said = self.link.text("wm size; dumpsys display")
        sizes = re.findall(r"(?:Physical|Override) size: (\d+)x(\d+)", said)
        if not sizes:
            raise DeviceError(f"`wm size` does not give the size of {self.name}'s screen. Restart the phone.")
        width, height = map(int, sizes[-1])  # an override comes last, and wins
        turned = re.search(r"\borientation=([0-3])", said)
        rotation = int(turned[1]) if turned else 0
        return (height, width, rotation) if rotation % 2 else (width, height, rotation)

    def front_app(self) -> str:
        return self.front_window()[0]

    def front_window(self) -> tuple[str, str]:
        now = Status.read(self.link.text("dumpsys window"))
        return now.front_app, now.front_window

    def keyboard_is_open(self) -> bool:
        return "mInputShown=true" in self.link.text("dumpsys input_method")

    def toasts(self) -> Sequence[Toast]:
        return self.driver.events.take_toasts()

    def apps(self) -> Sequence[App]:
        return self.driver.apps() or packages.installed(self.link)

    def launch(self, app_or_url: str) -> None:
        packages.launch(self.link, app_or_url)

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        start, end = path[0], path[-1]
        if seconds:
            self._input(f"input swipe {start.x} {start.y} {end.x} {end.y} {round(seconds * 1000)}")
        else:
            self._input(f"input tap {start.x} {start.y}")

    def double_tap(self, point: Point) -> None:
        # Before Android 12, `input` takes longer to start than the 300 ms that may part the taps.
        tap = f"input tap {point.x} {point.y}"
        self._input(f"{tap} & sleep 0.12; {tap}; wait")

    def drag(self, start: Point, end: Point) -> None:
        """Holds for as long as a long press takes, and then moves."""
        self._input(f"input draganddrop {start.x} {start.y} {end.x} {end.y} {round(DRAG_SECONDS * 1000)}")

    def act(self, key: str, action: Action, value: float) -> None:
        self.driver.act(key, action, value)

    def clicks(self) -> Sequence[str]:
        return self.driver.events.clicks()

    def prepare_to_write(self, text: str) -> None:
        if not (keys.is_plain(text) or self.driver.is_ready()):
            self._check_has_adb_keyboard()

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        # Some fields ignore a text that is set, or want their Enter key, so those get keys.
        wants_keys = keys.is_plain(text) and (slowly or "\n" in text)
        if not wants_keys and self.driver.write(text.removesuffix("\n")):
            if text.endswith("\n"):
                self.press(Key.ENTER)
        elif keys.is_plain(text):
            commands = keys.erase(replacing, slowly) + keys.keystrokes(text, 8 if slowly else 120)
            self._input(*(commands if slowly else keys.batched(commands)), send=self.link.send_unlogged)
        else:
            self._check_has_adb_keyboard()
            self._write_with_adb_keyboard(text, replacing)

    def write_secret(self, text: str, replacing: int, slowly: bool) -> None:
        level = self.link.text("getprop ro.build.version.sdk").strip()
        if not (keys.is_plain(text) and level.isdecimal() and int(level) <= _LAST_API_TO_LOG_KEYS):
            self.write(text, replacing, slowly)
        elif not self.driver.write(text.removesuffix("\n")):
            remedy = "" if self.driver.is_running else f" {Remedy.DRIVER}"
            raise CannotType(
                "Android 9 and older log each key that adb presses, so the secret was not typed as keys. "
                f"Type it on the phone yourself.{remedy}"
            )
        elif text.endswith("\n"):
            self.press(Key.ENTER)

    def press(self, key: Key) -> None:
        self._input(f"input keyevent {_KEYCODES[key]}")

    def check_input(self) -> None:
        """Sends the key that means nothing, to see whether the phone refuses input."""
        self._input("input keyevent 0")

    def close(self) -> None:
        self.driver.stop()

    def _status(self) -> Status:
        return Status.read(self.link.text(status.COMMAND))

    def _input(self, *commands: str, send: Callable[[str], bytes] | None = None) -> None:
        self.driver.events.note_input()
        for command in commands:
            said = (send or self.link.send)(command).decode("utf-8", "replace")
            if "INJECT_EVENTS" in said:
                raise PhoneNotReady(
                    "The phone refuses taps from a computer. In its Developer options, turn on "
                    '"USB debugging (Security settings)" (Xiaomi) or "Disable permission monitoring" (Oppo, Realme), '
                    "then restart it."
                )
            if failure := re.search(r"\w*(Exception|Error)\b|not found|Killed", said):
                raise DeviceError(f"The phone's `{command.split()[0]}` command failed: {failure[0]}.")

    def _write_with_adb_keyboard(self, text: str, replacing: int) -> None:
        own = self.link.text("settings get secure default_input_method").strip()
        was_enabled = keys.ADB_KEYBOARD in self.link.text("ime list -s")
        try:
            if "Exception" in self.link.text(f"ime enable {keys.ADB_KEYBOARD}; ime set {keys.ADB_KEYBOARD}"):
                raise CannotType(f"This phone refuses a switch to ADBKeyBoard. {Remedy.DRIVER}")
            pause(self.clock, 0.5)  # nothing signals that the new keyboard has bound to the field
            self._input(
                *keys.batched(keys.erase(replacing, True) + keys.broadcasts(text)), send=self.link.send_unlogged
            )
        finally:
            with self.link.uninterrupted():
                if "/" in own:
                    self.link.read(f"ime set {shlex.quote(own)}")
                if not was_enabled:
                    self.link.read(f"ime disable {keys.ADB_KEYBOARD}")

    def _check_has_adb_keyboard(self) -> None:
        if self._has_adb_keyboard is None:
            self._has_adb_keyboard = "com.android.adbkeyboard" in self.link.text("ime list -a -s")
        if not self._has_adb_keyboard:
            remedy = "" if self.driver.is_running else f" {Remedy.DRIVER}"
            raise CannotType(
                "Android's stock commands type only ASCII text, so the field was left as it was. "
                f"Install ADBKeyBoard on the phone.{remedy}"
            )
