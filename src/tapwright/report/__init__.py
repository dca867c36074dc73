"""A run as one page, or as a moving picture. Both are made from its trace alone."""

from collections.abc import Sequence
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import check_output, write_atomically
from tapwright.report.animation import animation
from tapwright.report.page import page, theme
from tapwright.report.summary import WORDS, Summary
from tapwright.report.timeline import Timeline, find_run

__all__ = ["WORDS", "Summary", "Timeline", "find_run", "page", "theme", "write_report"]


def write_report(traces: Sequence[Path], output: Path) -> None:
    """Writes runs as a page, or the last of them as a GIF.

    Like a trace, a report shows what was on the screen, so only its owner can read it.
    """
    check_output(output, traces[-1])
    if output.suffix.lower() not in ("", ".html", ".htm", ".gif"):
        raise UsageError(f"A report cannot be a {output.suffix} file. End its name in .html or .gif.")
    timelines = [Timeline.of(trace) for trace in traces]
    write_atomically(output, animation(timelines[-1]) if output.suffix.lower() == ".gif" else page(timelines))
