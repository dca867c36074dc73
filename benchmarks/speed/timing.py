"""Times a command as a process of its own, start-up included."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HEADER = """| Task | Rows | Script, s | Tapwright, s | To the script | CPU for each step, ms | Peak, MB |
|---|--:|--:|--:|--:|--:|--:|"""
_STEPS_IN_A_ROW = 4


class Spent(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the process and of those that it waited for, such as Chromium."""
    megabytes: float
    """The peak of the largest of them."""


def timed(command: list[str], folder: Path) -> Spent:
    environment = os.environ | {"TAPWRIGHT_HOME": str(folder / "home")}
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", *command], env=environment, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        assert process.returncode == 0, output.read()[-2000:]
    return Spent(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def _median(runs: list[Spent]) -> Spent:
    return Spent(*map(statistics.median, zip(*runs, strict=True)))


def print_race(task: str, rows: int, runs: int, race: Callable[[bool], Spent]) -> None:
    """Runs the script and Tapwright in turn, and prints their medians. `race` is told whether to run the script."""
    pairs = [(race(True), race(False)) for _ in range(runs)]
    script, own = (_median(list(spent)) for spent in zip(*pairs, strict=True))
    times = f"{script.seconds:.2f} | {own.seconds:.2f} | {own.seconds / script.seconds:.2f}"
    cpu = 1000 * own.cpu_seconds / (rows * _STEPS_IN_A_ROW)
    print(f"| {task} | {rows} | {times} | {cpu:.0f} | {own.megabytes:.0f} |", flush=True)
