"""Which apps a name may mean, and whether a scope lets a run use them. It sends nothing."""

from collections.abc import Callable, Collection
from functools import cached_property

from tapwright.devices import App, DeviceReader
from tapwright.devices.android_classes import is_system_app
from tapwright.errors import StepError
from tapwright.knowledge.phones import PhoneMemory
from tapwright.language import Open, words
from tapwright.remedies import Remedy
from tapwright.runtime.scope import Scope

SETTINGS = "com.android.settings"
_GENERIC_SEGMENTS = ("android", "app", "apps")
_Test = Callable[[App], bool]


class AppDirectory:
    def __init__(self, device: DeviceReader, memory: PhoneMemory) -> None:
        self._device = device
        self._memory = memory
        self._led_to: dict[str, str] = {}
        """For each name that this run has opened, the app that came to the front."""

    @cached_property
    def installed(self) -> list[App]:
        return list(self._device.apps())

    def candidates(self, name: str, loosely: bool = True) -> list[str]:
        """Lists the apps that a name may mean, as far as is known without looking through the home screen.

        Loosely, it may also be part of one app's label, or of its package, since labels are in the phone's language.
        """
        if package := self._memory.package_of(name):
            return [package]
        squashed = "".join(words.split(name))
        by_package: tuple[_Test, ...] = (
            lambda app: _segments(app)[-1] == squashed,
            lambda app: squashed in _segments(app)[1:] and squashed not in _GENERIC_SEGMENTS,
        )
        found = _first_fitting(
            self.installed,
            lambda app: app.id == name,
            lambda app: bool(app.label) and words.fold(app.label) == words.fold(name),
        ) or _first_fitting([app for app in self.installed if not app.label], *by_package)
        if found or not loosely:
            return found
        apps = [app for app in self.installed if not Open(app.id).is_url]  # a host that holds another's name is not it
        found = _first_fitting(apps, lambda app: words.has_words(app.label, name), *by_package)
        return found if len(found) == 1 else []

    def note_opened(self, name: str, app: str) -> None:
        self._led_to[name] = app

    def remember(self, name: str, app: str) -> None:
        """Keeps the package behind a label for later runs."""
        self._memory.remember_app(name, app)

    def is_among(self, app: str, names: Collection[str]) -> bool:
        if app != SETTINGS and is_settings(app) and self.is_among(SETTINGS, names):
            return True
        if app in names or any(app in (self._led_to.get(name), Open(name).app) for name in names):
            return True
        return any(app in self.candidates(name) for name in names)

    def check_may_use(self, app: str, scope: Scope) -> None:
        """Refuses an app in front that is outside the scope. The system's own dialogs are in every scope."""
        if app and not is_system_app(app):
            self._check(app, scope)

    def check_may_open(self, name: str, scope: Scope) -> None:
        if scope.apps and name not in scope.apps | scope.also:
            self._check(next(iter(self.candidates(name)), Open(name).app), scope)

    def _check(self, app: str, scope: Scope) -> None:
        if scope.apps and not scope.may_roam and not self.is_among(app, scope.apps | scope.also):
            allowed = sorted({self._led_to.get(name, name) for name in scope.apps})
            raise StepError(
                f"This run is kept inside {', '.join(allowed)}, and {app} is another app. "
                f"Press back to return. {Remedy.ALSO}"
            )


def is_settings(app: str) -> bool:
    """True for Android's Settings and for their search, which is a package of its own."""
    return app == SETTINGS or app.endswith(".settings.intelligence")


def _first_fitting(apps: list[App], *tests: _Test) -> list[str]:
    fitting = ([app.id for app in apps if test(app)] for test in tests)
    return next(filter(None, fitting), [])


def _segments(app: App) -> list[str]:
    return app.id.lower().replace("_", "").split(".")
