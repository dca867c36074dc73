"""Tapwright, a floor script and a plain agent, each a process of its own, on the practice phone through real adb."""

import argparse
import contextlib
import http.server
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.routines import DEMONSTRATIONS
from benchmarks.shopping import CART, GROCERIES
from tapwright.api.session import Session
from tapwright.clock import RealClock
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.adb.quirks import Quirks
from tapwright.practice.apps.catalogue import packs
from tapwright.practice.tasks import tasks
from tests.adb import PrivateAdb

TASKS = ("rice", "alarm", "groceries")
CONTENDERS = ("stock floor", "stock Tapwright", "driver floor", "driver Tapwright", "stock plain agent")
MODEL_SECONDS = 2.0


@dataclass
class Spent:
    seconds: float = 0
    reads: int = 0
    round_trips: int = 0
    calls: int = 0
    tokens: int = 0
    cpu_seconds: float = 0


def race(task: str, is_stock: bool, contender: str) -> Spent:
    sim, spent = PracticePhone(RealClock()), Spent()
    sim.system.pace = float(is_stock)
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateAdb(folder) as adb,
        adb.attach(sim, Quirks.of_a_stock_phone() if is_stock else None) as daemon,
        _model(spent, MODEL_SECONDS * is_stock) as model,
    ):
        _show_the_alarm(Path(folder))
        command = [sys.executable, "-m", *_command(task, contender, daemon.address, model)]
        environment = os.environ | {"TAPWRIGHT_HOME": folder, "ANDROID_ADB_SERVER_PORT": str(adb.port)}
        began = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        (watchdog := threading.Timer(1500, process.kill)).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        watchdog.cancel()
        assert process.returncode == 0, (task, contender)
        spent.cpu_seconds = usage.ru_utime + usage.ru_stime
        spent.seconds = time.perf_counter() - began
        spent.reads, spent.round_trips = daemon.shell.dumps, daemon.services.streams
    assert sim.state.cart == CART if task == "groceries" else _practice(task).is_right(sim, None), (task, contender)
    return spent


def _practice(kind: str, seed: int = 0):
    return next(task for task in tasks(seed) if task.kind == kind)


def _show_the_alarm(folder: Path) -> None:
    """With other values than those that are then asked for."""
    shown = _practice("alarm", seed=1)
    phone = Session(PracticeDevice(PracticePhone()), Settings(ocr=False), Home(folder, folder))
    phone.teach(shown.text, DEMONSTRATIONS["alarm"](shown.text), app=shown.app)


def _command(task: str, contender: str, serial: str, model: str) -> list[str]:
    reader, _, who = contender.partition(" ")
    if who == "Tapwright":
        asked = ["shop", str(GROCERIES)] if task == "groceries" else ["run", _practice(task).text]
        app = "Clock" if task == "alarm" else "Shop"
        return ["tapwright", *asked, "--app", app, "--device", serial, *(["--no-fast"] if reader == "stock" else [])]
    cart = [(packs()[key][0].title, packs()[key][1], count) for key, count in CART.items()]
    script = ["benchmarks.speed.floor", reader] if who == "floor" else ["benchmarks.speed.plain", model]
    return [*script, serial, task, *[json.dumps(cart)] * (task == "groceries")]


@contextlib.contextmanager
def _model(spent: Spent, seconds: float) -> Iterator[str]:
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            spent.calls += 1
            spent.tokens += json.loads(self.rfile.read(int(self.headers["Content-Length"])))["tokens"]
            time.sleep(seconds)
            self.send_response_only(204)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--latencies", nargs="+", choices=("stock", "none"), default=("stock", "none"))
    parser.add_argument("--without-plain", action="store_true", help="leave out the plain agent, which takes longest")
    given = parser.parse_args(arguments)
    contenders = CONTENDERS[:-1] if given.without_plain else CONTENDERS
    print("| Latencies | Task | Who | Seconds | To its floor | Reads | Round trips | Calls | Tokens | CPU seconds |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for latencies, task in ((latencies, task) for latencies in given.latencies for task in given.tasks):
        # With a phone's latencies they mostly wait, and so can run side by side.
        with ProcessPoolExecutor(len(CONTENDERS) if (latencies, task) == ("stock", "groceries") else 1) as pool:
            results = list(pool.map(partial(race, task, latencies == "stock"), contenders))
        by_name = dict(zip(contenders, results, strict=True))
        for contender, spent in by_name.items():
            floor = by_name[f"{contender.split()[0]} floor"]
            times = f"{spent.seconds:.2f} | {spent.seconds / floor.seconds:.2f}"
            counts = f"{spent.reads} | {spent.round_trips} | {spent.calls} | {spent.tokens:,}"
            counts += f" | {spent.cpu_seconds:.2f}"
            print(f"| {latencies} | {task} | {contender} | {times} | {counts} |", flush=True)


if __name__ == "__main__":
    main()
