"""A harmless trial of each thing that Tapwright does, inside the phone's Settings. It changes no setting."""

import json
import platform
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from tapwright.agent import Status
from tapwright.api.doctor import Finding
from tapwright.api.session import Session
from tapwright.devices.android import Android
from tapwright.errors import StepError, TapwrightError
from tapwright.knowledge.files import write_atomically
from tapwright.language import Direction, Key, Open, Press, Program, Step, Swipe, Tap, Type
from tapwright.policies.skills.search import search_entry
from tapwright.runtime.apps import SETTINGS, is_settings
from tapwright.screen.identity import selector_for

VERSION = 1
_REMEDIES = {
    "driver": "The stock commands will serve, more slowly. Please report it, with the file below.",
    "open": "Name apps by their packages, as in --app com.android.settings.",
    "read": "Stop Appium or any other tool that reads the screen.",
    "scroll": "See that Developer options let a computer send input.",
    "tap": "Leave Settings on its first page, and see that Developer options let a computer send input.",
    "ascii": "Try the phone's own keyboard app, if you use another.",
    "unicode": "Use the driver, or install ADBKeyBoard.",
}
_NEEDED_BY_THE_REST = ("read", "tap")
_OPTIONAL = ("driver", "unicode")


@dataclass(frozen=True, slots=True)
class SelfTest:
    phone: Session

    def findings(self) -> Iterator[Finding]:
        trials = {
            "driver": self._start_driver,
            "open": self._open_by_label,
            "read": self._read,
            "scroll": self._scroll,
            "tap": self._tap_search,
            "ascii": lambda: self._type("Tapwright's 1&2"),
            "unicode": lambda: self._type("Tapwright é 우유"),
        }
        for check, trial in trials.items():
            yield (finding := self._timed(check, trial))
            if not finding.ok and check in _NEEDED_BY_THE_REST:
                return
        self._timed("read", lambda: self._do(Press(Key.HOME)))

    def _timed(self, check: str, trial: Callable[[], str]) -> Finding:
        clock = self.phone.device.clock
        began = clock.now()
        try:
            finding = Finding(check, True, trial())
        except TapwrightError as error:
            finding = Finding(check, None if check in _OPTIONAL else False, f"{error} {_REMEDIES[check]}")
        seconds = round(clock.now() - began, 1)
        return replace(finding, detail=f"{finding.detail} ({seconds} s)", seconds=seconds)

    def _start_driver(self) -> str:
        device = self.phone.device
        if not isinstance(device, Android):
            return "This device needs none."
        self.phone.look()
        if not device.driver.is_running:
            raise StepError("Tapwright's driver is not running.")
        return "Tapwright's driver reads the screen."

    def _open_by_label(self) -> str:
        label = next((app.label for app in self.phone.device.apps() if app.id == SETTINGS), "") or "Settings"
        self._do(Press(Key.HOME), Open(label))
        return "Opened Settings by its label."

    def _read(self) -> str:
        if self.phone.look().app != SETTINGS:
            self._do(Open(SETTINGS))
        if not (screen := self.phone.look()).elements or screen.app != SETTINGS:
            raise StepError("Settings cannot be read.")
        return f"Read {len(screen.elements)} elements."

    def _scroll(self) -> str:
        self._do_in_settings(Swipe(Direction.UP, None), Swipe(Direction.DOWN, None))
        return "Scrolled down and back."

    def _tap_search(self) -> str:
        screen = self.phone.look()
        if (box := search_entry(screen)) is None:
            raise StepError("Settings shows no search box.")
        self._do_in_settings(Tap(selector_for(screen, box)))
        return "Tapped the search box."

    def _type(self, text: str) -> str:
        if not self.phone.look().focused_field:
            raise StepError("The search box does not have the focus.")
        self._do_in_settings(Type(text, None), Type("", None))
        return "Typed a text, read it back and cleared it."

    def _do_in_settings(self, *steps: Step) -> None:
        if not is_settings(self.phone.look().app):
            raise StepError("Settings is no longer in front, so nothing more was touched.")
        self._do(*steps)

    def _do(self, *steps: Step) -> str:
        result = self.phone.perform(Program(steps))
        if result.status is not Status.DONE:
            raise StepError(result.reason)
        return result.reason


def write_report(phone: Session, findings: Sequence[Finding]) -> Path:
    """Writes what can go into a bug report. It leaves out each finding's words, which can quote the screen."""
    device, path = phone.device, phone.home.data / "self-test.json"
    facts: dict[str, object] = {"version": VERSION, "tapwright": version("tapwright"), "system": platform.system()}
    if isinstance(device, Android):
        names = ("ro.product.manufacturer", "ro.product.model", "ro.build.version.release")
        facts["phone"] = {name: device.link.text(f"getprop {name}").strip() for name in names}
        facts["driver_failure"] = device.driver.failure
    facts["checks"] = [{"check": own.check, "ok": own.ok, "seconds": own.seconds} for own in findings]
    write_atomically(path, json.dumps(facts, indent=2) + "\n")
    return path


def check_deeply(phone: Session) -> Iterator[Finding]:
    findings = []
    for finding in SelfTest(phone).findings():
        findings.append(finding)
        yield finding
    yield Finding(
        "report", None, f"{write_report(phone, findings)} holds no personal text, and can go into a bug report."
    )
