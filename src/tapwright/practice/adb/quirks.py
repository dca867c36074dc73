"""The ways in which real phones misbehave, for the practice phone to copy."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class Quirks:
    dump_seconds: float = 0.0
    """What a stock dump takes, besides waiting for the screen to go idle."""
    input_seconds: float = 0.0
    capture_seconds: float = 0.0
    driver_start_seconds: float = 0.0
    driver_read_seconds: float = 0.0
    command_seconds: float = 0.0
    """What starting a shell takes."""

    dump_errors: list[str] = field(default_factory=list)
    """Printed by the next dumps, in place of a tree."""
    has_no_terminal: bool = False
    is_asleep: bool = False
    is_locked: bool = False
    blocks_input: bool = False
    ignores_input: bool = False
    is_secure: bool = False
    is_foldable: bool = False
    longest_text: int | None = None
    """The rest of a longer `input text` is lost."""
    override_size: str = ""
    rotation: int = 0
    has_adb_keyboard: bool = False
    has_streams: bool = True
    """Whether it has adb's `shell,v2` service, as Android 7 and later do."""
    driver_fault: Literal["", "hangs", "exits", "is_refused", "sees_nothing", "dies"] = ""
    frozen_app: str = ""
    """The package that `dumpsys window` shows in front, and locked, in its copy of the last "not responding"."""
    has_secure_folder: bool = False
    has_two_icons: bool = False
    is_always_on: bool = False
    """Whether it gives a tree while it is asleep."""
    drop_at_input: int | None = None
    """Cuts the link at this input, counting from 1."""
    drops_before_delivery: bool = False

    @classmethod
    def of_a_stock_phone(cls) -> "Quirks":
        """Returns the latencies that others have published. docs/measurements.md names the sources."""
        return cls(2.1, 0.06, 0.5, driver_start_seconds=1.0, driver_read_seconds=0.15, command_seconds=0.03)
