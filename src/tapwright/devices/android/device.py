"""A phone driven by its stock commands, and by the uiautomator2 server only where its owner agrees."""

import contextlib
import re
import shlex
from collections.abc import Callable, Sequence
from typing import TypeVar

from tapwright.cancellation import CheckCancel
from tapwright.clock import Clock
from tapwright.devices import App, Toast, Touches
from tapwright.devices.android import keys
from tapwright.devices.android.adb import AdbServer
from tapwright.devices.android.capture import Camera
from tapwright.devices.android.dumps import NeverIdle, StockDump
from tapwright.devices.android.link import Link
from tapwright.devices.android.touches import watching
from tapwright.devices.android.uiautomator import ServerFailed, UiAutomatorServer
from tapwright.errors import CannotType, DeviceError, MaybeDelivered, NoTree, PhoneNotReady, TargetNotFound
from tapwright.language import Capability, Key, Open, Point
from tapwright.screen import Bounds, Tree

_T = TypeVar("_T")
_KEYCODES = {Key.HOME: 3, Key.BACK: 4, Key.ENTER: 66}
_WAKE_UP = 224
_DUMP_ATTEMPTS = 3
_POWER_STATUS = "dumpsys power; dumpsys window"
_ACTIVITY = re.compile(r"^\s*([\w.]+/\S+)", re.MULTILINE)
_FOCUS = re.compile(r"mCurrentFocus=Window\{\w+ u\d+ ([\w.]+)/")
_ASLEEP = re.compile(r"mWakefulness=(Asleep|Dozing|Dreaming)")
_LOCKED = re.compile(r"(mShowingLockscreen|mDreamingLockscreen|isKeyguardShowing|mInputRestricted)=true")


class Android:
    capabilities = frozenset(Capability)

    def __init__(
        self,
        server: AdbServer,
        serial: str,
        clock: Clock,
        *,
        fast: bool = False,
        may_start_server: Callable[[str], bool] = lambda reason: False,
        tell: Callable[[str], None] = lambda notice: None,
    ) -> None:
        self.name = serial
        self.clock = clock
        self.link = Link(server, serial)
        self._dump = StockDump(self.link)
        self._camera = Camera(self.link)
        self._fast = fast
        self._may_start_server = may_start_server
        self._tell = tell
        self._server: UiAutomatorServer | None = None
        self._has_server_failed = self._is_never_idle = False
        self._has_adb_keyboard: bool | None = None

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self._server else 1.0

    def set_cancel_check(self, check_cancel: CheckCancel) -> None:
        self.link.check_cancel = check_cancel

    def is_awake(self) -> bool:
        status = self.link.text(_POWER_STATUS)
        return not _ASLEEP.search(status) and not _LOCKED.search(status)

    def wake(self) -> None:
        status = self.link.text(_POWER_STATUS)
        if _ASLEEP.search(status):
            self._input(f"input keyevent {_WAKE_UP}")
        elif not _LOCKED.search(status):
            return
        self.link.read("wm dismiss-keyguard")  # passes a lock screen only if it asks for no PIN
        for _ in range(6):
            status = self.link.text(_POWER_STATUS)
            if not _ASLEEP.search(status) and not _LOCKED.search(status):
                return
            self.clock.sleep(0.3)
        problem = "stays off" if _ASLEEP.search(status) else "is locked"
        raise PhoneNotReady(f"The screen of {self.name} {problem}. Unlock the phone, then try again.")

    def tree(self) -> Tree:
        if self._server or (self._fast and self._start_server()):
            with contextlib.suppress(ServerFailed):
                return self._on_server(UiAutomatorServer.tree)
        # Each such attempt takes 10 s, so a screen that is known never to go idle gets only one.
        attempts = 1 if self._is_never_idle else _DUMP_ATTEMPTS
        self._is_never_idle = False
        for attempt in range(1, attempts):
            try:
                return self._dump.read()
            except NoTree as error:
                if attempt > 1 and isinstance(error, NeverIdle) and self._offer_server(str(error)):
                    return self.tree()
                self.clock.sleep(0.3)
        try:
            return self._dump.read()
        except NeverIdle as error:
            self._is_never_idle = True
            raise NoTree(f"{error} Pause it, or use --fast, which does not wait.") from None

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
        found = _FOCUS.search(self.link.text("dumpsys window"))
        return found[1] if found else ""

    def keyboard_is_open(self) -> bool:
        return "mInputShown=true" in self.link.text("dumpsys input_method")

    def toasts(self) -> Sequence[Toast]:
        with contextlib.suppress(ServerFailed):
            if self._server and (toast := self._on_server(UiAutomatorServer.take_toast)):
                return [Toast(toast)]
        return []

    def apps(self) -> Sequence[App]:
        listed = self.link.text("pm list packages")
        return [App(package) for package in re.findall(r"^package:(\S+)", listed, re.MULTILINE)]

    def launch(self, app_or_url: str) -> None:
        name = shlex.quote(app_or_url)
        if Open(app_or_url).is_url:
            intent = f"-a android.intent.action.VIEW -d {name}"
        elif found := _ACTIVITY.findall(self.link.text(f"cmd package resolve-activity --brief {name}")):
            # Not `monkey`, which turns auto-rotate on.
            intent = f"-n {shlex.quote(found[-1])} -a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
        else:
            raise TargetNotFound(f"{app_or_url} is not an app that can be opened on this phone.")
        said = self.link.send(f"am start {intent}").decode("utf-8", "replace")
        if refusal := re.search(r"^Error.*", said, re.MULTILINE):
            raise TargetNotFound(f"The phone could not open {app_or_url}: {refusal[0].strip()}")

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        start, end = path[0], path[-1]
        if seconds:
            self._input(f"input swipe {start.x} {start.y} {end.x} {end.y} {round(seconds * 1000)}")
        else:
            self._input(f"input tap {start.x} {start.y}")

    def prepare_to_write(self, text: str) -> None:
        if keys.is_plain(text) or self._server:
            return
        if self._has_adb_keyboard is None:
            self._has_adb_keyboard = "com.android.adbkeyboard" in self.link.text("ime list -a -s")
        if not self._has_adb_keyboard and not self._offer_server("Android's stock commands type only ASCII text."):
            raise CannotType(
                "Android's stock commands type only ASCII text, so the field was left as it was. "
                "Install ADBKeyBoard on the phone, or use --fast to type through the uiautomator2 server."
            )

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        self.prepare_to_write(text)
        if self._server and not (slowly and keys.is_plain(text)):
            try:
                self._on_server(lambda server: server.set_text(text))
            except ServerFailed as error:
                raise MaybeDelivered(str(error)) from None
        elif keys.is_plain(text):
            commands = keys.erase(replacing, slowly) + keys.keystrokes(text, 8 if slowly else 120)
            self._input(*(commands if slowly else keys.batched(commands)))
        else:
            self._write_with_adb_keyboard(text, replacing)

    def press(self, key: Key) -> None:
        self._input(f"input keyevent {_KEYCODES[key]}")

    def check_input(self) -> None:
        """Sends the key that means nothing, to see whether the phone refuses input."""
        self._input("input keyevent 0")

    def close(self) -> None:
        if self._server:
            server = self._server
            self._server = None
            server.stop()

    def _input(self, *commands: str) -> None:
        for command in commands:
            said = self.link.send(command).decode("utf-8", "replace")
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
                raise CannotType("This phone does not let a computer switch to ADBKeyBoard. Use --fast instead.")
            self.clock.sleep(0.5)  # nothing signals that the new keyboard has bound to the field
            self._input(*keys.batched(keys.erase(replacing, True) + keys.broadcasts(text)))
        finally:
            with self.link.uninterrupted():
                if "/" in own:
                    self.link.read(f"ime set {shlex.quote(own)}")
                if not was_enabled:
                    self.link.read(f"ime disable {keys.ADB_KEYBOARD}")

    def _offer_server(self, reason: str) -> bool:
        return not self._has_server_failed and (self._fast or self._may_start_server(reason)) and self._start_server()

    def _start_server(self) -> bool:
        if not self._has_server_failed:
            try:
                self._server = UiAutomatorServer(self.link)
            except ServerFailed as error:
                self._fall_back(error)
        return self._server is not None

    def _on_server(self, call: Callable[[UiAutomatorServer], _T]) -> _T:
        assert self._server
        try:
            return call(self._server)
        except ServerFailed as error:
            self._fall_back(error)
            raise

    def _fall_back(self, error: ServerFailed) -> None:
        self._has_server_failed = True
        self.close()  # while it runs, the stock dump cannot
        self._tell(f"Using the stock commands in place of the uiautomator2 server, because {error}")
