"""Starts the driver when it is needed, lets it go when the phone is idle, and gives up on it at any failure."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tapwright.devices import App
from tapwright.devices.android.driver import Driver, DriverCutOff, DriverFailed
from tapwright.devices.android.link import Link
from tapwright.devices.events import Events
from tapwright.devices.protocol import apps_in, tree_in
from tapwright.errors import BadDump, DeviceError, MaybeDelivered, NotDelivered, NoTree, StepError, Stopped
from tapwright.screen import Tree
from tapwright.screen.tree import Action, WindowKind

_ATTEMPTS = 4


@dataclass(frozen=True, slots=True)
class DriverChoice:
    is_wanted: bool = True
    on_failure: Callable[[str, bool], None] = lambda reason, is_lasting: None
    """Called with why the stock commands took over, and whether the driver may never start on this phone."""
    on_start: Callable[[], None] = lambda: None
    """Called once the driver has started."""


class DriverSupervisor:
    """The owner of the driver. Each read gives None where the stock commands must serve."""

    start_seconds = 8.0
    reply_seconds = 15.0
    """Android itself waits 5 s for the list of windows, and for each busy one."""
    idle_seconds = 1.5

    def __init__(self, link: Link, choice: DriverChoice) -> None:
        self.events = Events()
        self.is_usable = choice.is_wanted
        self.failure = ""
        self._link = link
        self._choice = choice
        self._has_started = False
        """Whether any run of the driver has answered."""
        self._driver: Driver | None = None
        self._is_proven = False
        """Whether the running driver has given a sane tree."""
        self._has_labels = True
        self._lock = threading.RLock()
        self._idle_timer: threading.Timer | None = None

    @property
    def is_running(self) -> bool:
        return self._is_proven

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """A phone lets one tool read its screen at a time, so an idle driver makes way for the next command's."""
        with self._lock:
            if self._idle_timer:
                self._idle_timer.cancel()
            with contextlib.suppress(DeviceError, Stopped), self._guarded():  # the first read will meet it again
                self._start()  # which takes a second, so it overlaps with waking the phone
            try:
                yield
            finally:
                self._idle_timer = threading.Timer(self.idle_seconds, self._stop_if_idle)
                self._idle_timer.daemon = True
                self._idle_timer.start()

    def tree(self) -> Tree | None:
        for _ in range(_ATTEMPTS):  # a driver that the link cut off is started again
            with self._guarded(), contextlib.suppress(NotDelivered):
                return self._read() if self.is_usable else None
        return None

    def is_ready(self) -> bool:
        """Whether the driver works. It is started if need be."""
        with contextlib.suppress(NoTree):
            if not self._is_proven:
                self.tree()
        return self._is_proven

    def apps(self) -> list[App] | None:
        """Lists the apps with their labels. Makers' builds break that, which must not cost the driver itself."""
        if self._has_labels and self.is_ready():
            with self._guarded():
                try:
                    return apps_in(self._ask("apps")) or None
                except DriverFailed:
                    self._has_labels = False
                    self.stop()
        return None

    def write(self, text: str) -> bool:
        """Replaces the focused field's text, and returns False if nothing was sent."""
        if not self.is_ready():
            return False
        with self._guarded():
            try:
                self._ask("write", text)
            except StepError:
                return False
            return True
        raise MaybeDelivered("The driver failed while it was typing.")

    def act(self, key: str, action: Action, value: float) -> None:
        if not self.is_ready():
            raise NotDelivered("The driver has stopped since the screen was read.")
        self.events.note_input()
        refusal = None
        with self._guarded():
            try:
                self._ask("act", key, action, value)
            except StepError as error:
                refusal = error
            else:
                return
        raise refusal or MaybeDelivered("The driver failed during an action.")

    def stop(self) -> None:
        with self._lock:
            driver, self._driver, self._is_proven = self._driver, None, False
            if driver:
                driver.stop()
            self.events.has_changed.clear()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if threading.current_thread() is self._idle_timer:  # or it has been used again meanwhile
                self.stop()

    def _start(self) -> None:
        if self.is_usable and self._driver is None:
            if not self._link.has_streams:
                raise DriverFailed("this phone's adb is older than Android 7's")
            self._driver = Driver(self._link, self.events.hear)

    def _read(self) -> Tree:
        self._start()
        if not self._is_proven:
            self._ping()
        self.events.has_changed.clear()
        try:
            tree = tree_in(self._ask("windows"))
        except BadDump:
            raise DriverFailed("its tree cannot be read") from None
        except StepError as refusal:
            if self._is_proven:
                raise NoTree(str(refusal)) from None
            raise DriverFailed("it found no window") from None
        if not (self._is_proven or _is_sane(tree)):
            raise DriverFailed("its first tree makes no sense")
        self._is_proven = True
        return tree

    def _ping(self) -> None:
        """Checks that the driver has started. It answers a ping at once, whatever the apps are doing."""
        assert self._driver
        self._driver.ask("ping", timeout=self.start_seconds)
        if not self._has_started:
            self._has_started = True
            self._choice.on_start()

    def _ask(self, *request: object) -> list[bytes]:
        assert self._driver
        return self._driver.ask(*request, timeout=self.reply_seconds)

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        """Swallows a failure of the driver, once it has been stopped and any that will last has been reported."""
        with self._lock:
            try:
                yield
            except DriverCutOff:
                self.stop()
            except DriverFailed as failure:
                self.is_usable, self.failure = False, str(failure)
                self.stop()
                self._choice.on_failure(str(failure), failure.is_lasting and not self._has_started)
            except NoTree:
                raise
            except BaseException:  # a late reply would be taken for the next request's
                self.stop()
                raise


def _is_sane(tree: Tree) -> bool:
    """Whether some window has an area, an owner and something in it."""
    windows = (window for window in tree.windows if window.window_kind is not WindowKind.KEYBOARD)
    return any(window.bounds.area and window.package and window.children for window in windows)
