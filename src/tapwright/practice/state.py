"""All that the practice phone remembers."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TypedDict

from tapwright.errors import UsageError
from tapwright.knowledge.files import check_version, read_text, write_atomically

VERSION = 1


class Alarm(TypedDict):
    time: str
    days: list[str]
    label: str
    sound: str
    vibrate: bool
    on: bool


def _alarms() -> list[Alarm]:
    weekdays = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    return [
        Alarm(time="7:00 AM", days=weekdays, label="Work", sound="Chimes", vibrate=True, on=True),
        Alarm(time="9:30 AM", days=["Saturday"], label="Market", sound="Birds", vibrate=True, on=False),
    ]


def _threads() -> dict[str, list[str]]:
    return {
        "Book club": ["We meet on Thursday at 7.", "Bring the second volume."],
        "Dentist": ["Your check-up is on 4 March."],
        "Landlord": ["The plumber comes on Monday."],
    }


@dataclass(slots=True)
class State:
    cart: dict[str, int] = field(default_factory=dict)
    orders: list[dict[str, int]] = field(default_factory=list)
    alarms: list[Alarm] = field(default_factory=_alarms)
    threads: dict[str, list[str]] = field(default_factory=_threads)
    sent: list[list[str]] = field(default_factory=list)
    """Each as its thread and its text."""
    values: dict[str, str] = field(default_factory=dict)
    """What fields hold, and what pages are showing."""

    app: str = "Launcher"
    pages: dict[str, list[str]] = field(default_factory=dict)
    """Each app's back stack."""
    positions: dict[str, int] = field(default_factory=dict)
    focus: str = ""
    has_keyboard: bool = False
    redesign: int | None = None

    @classmethod
    def load(cls, path: Path) -> "State":
        if not path.exists():
            return cls()
        try:
            stored = json.loads(read_text(path))
            check_version(stored.pop("version"), VERSION, path)
            return cls(**stored)
        except (ValueError, TypeError, LookupError, AttributeError):
            raise UsageError(f"{path} is damaged. Start afresh with `tapwright practice --reset`.") from None

    def save(self, path: Path) -> None:
        write_atomically(path, json.dumps({"version": VERSION, **asdict(self)}, indent=1), durable=False)
