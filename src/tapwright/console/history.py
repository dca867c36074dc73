"""The runs that are kept, as summaries. A trace is read again only once it has grown."""

import contextlib
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.report import Summary


class History:
    def __init__(self, runs: Path) -> None:
        self._runs = runs
        self._read: dict[Path, tuple[int, Summary]] = {}

    def summaries(self) -> list[Summary]:
        """Lists the runs from the newest. One that cannot be read is passed over."""
        read = {}
        for trace in sorted(self._runs.glob("*/trace.jsonl"), reverse=True):
            with contextlib.suppress(OSError, UsageError, LookupError, ValueError):
                size = sum(file.stat().st_size for file in trace.parent.glob("*.*") if file.suffix != ".jpg")
                known = self._read.get(trace)
                read[trace] = known if known and known[0] == size else (size, Summary.of(trace))
        self._read = read
        return [summary for _, summary in read.values()]

    def trace_of(self, name: str) -> Path:
        """Takes only the name of a run's folder, and never a path."""
        if trace := next((own for own in self._runs.glob("*/trace.jsonl") if own.parent.name == name), None):
            return trace
        raise UsageError("That run is no longer kept.")
