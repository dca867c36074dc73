"""What `dumpsys` says of the screen now."""

import re
from dataclasses import dataclass

COMMAND = "dumpsys power; dumpsys window"

# For two hours after an app stops responding, `dumpsys window` opens with a frozen copy of that moment.
_LAST_ANR = re.compile(r"WINDOW MANAGER LAST ANR.*?(?=WINDOW MANAGER POLICY STATE)", re.DOTALL)
_FOCUS = re.compile(r"mCurrentFocus=Window\{(\w+) u\d+ (?:([\w.]+)/)?")
_ASLEEP = re.compile(r"mWakefulness=(Asleep|Dozing|Dreaming)")
_LOCKED = re.compile(r"(mShowingLockscreen|mDreamingLockscreen|isKeyguardShowing|mInputRestricted)=true")


@dataclass(frozen=True, slots=True)
class Status:
    is_asleep: bool
    is_locked: bool
    front_app: str
    front_window: str

    @classmethod
    def read(cls, said: str) -> "Status":
        live = _LAST_ANR.sub("", said)
        window, app = focus.groups("") if (focus := _FOCUS.search(live)) else ("", "")
        return cls(bool(_ASLEEP.search(live)), bool(_LOCKED.search(live)), app, window)

    @property
    def is_ready(self) -> bool:
        return not (self.is_asleep or self.is_locked)
