"""The tasks of a batch, and what came of each."""

import re
from dataclasses import dataclass, field
from typing import Any

from tapwright.errors import UsageError

_WORST_FIRST = ("failed", "needs_approval", "unverified", "done")


@dataclass(frozen=True, slots=True)
class Job:
    line: int
    task: str
    app: str | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    job: Job
    device: str | None
    """None if it was never started."""
    status: str
    reason: str
    seconds: float = 0.0
    result: dict[str, Any] = field(default_factory=dict)
    """A `Result`'s fields, if it got as far as having one."""

    def to_dict(self) -> dict[str, Any]:
        job = {"line": self.job.line, "task": self.job.task, "app": self.job.app, "device": self.device}
        return {**job, "seconds": self.seconds, "status": self.status, "reason": self.reason, **self.result}


def read_jobs(text: str, source: str, app: str | None) -> list[Job]:
    """Reads one task a line. A line such as [Clock] names the app for those below it, and # begins one to skip."""
    jobs = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if heading := re.fullmatch(r"\[([^\[\]]*)\]\s*(#.*)?", line):
            app = heading[1].strip() or None
        elif line and not line.startswith("#"):
            jobs.append(Job(number, line, app))
    if not jobs:
        raise UsageError(f"{source} has no tasks. Write one a line, as in: search for rice")
    return jobs


def worst_status(endings: list[Ending]) -> str:
    return min((ending.status for ending in endings), key=_WORST_FIRST.index)
