"""Teaches one chore once, and asks for it again with each set of new values, through Tapwright's command line."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.android_chores import storage
from benchmarks.android_chores.apps import App, Chore
from benchmarks.android_chores.finger import Finger
from benchmarks.android_phone import Phone
from benchmarks.chores.judging import Verdict, judge
from benchmarks.chores.running import Attempt, Outcome, cpu_of_steps, home_for
from benchmarks.chores.starting import has_tree

# Long enough for a splash screen.
_SECONDS_TO_OPEN = 3


def teach_and_repeat(phone: Phone, app: App, chore: Chore, keep: Path | None) -> Outcome:
    start_afresh(phone, app)
    with home_for(app.name, chore.name, keep) as home:
        lesson = _attempt(phone, app, chore, chore.lesson, partial(_teach, phone, home, chore))
        routine = "\n".join(file.read_text() for file in sorted(home.glob("apps/*/routines/*.toml")))
        repeats = [
            _attempt(phone, app, chore, values, partial(_repeat, phone, home, chore))
            if routine
            else _not_run(chore.sentence.format(*values), "the lesson was not saved")
            for values in chore.repeats
        ]
        cpu = cpu_of_steps(home)
    return Outcome(app.name, chore.name, chore.kind, lesson, repeats, routine, cpu=cpu)


def photograph(phone: Phone, app: App, chore: Chore, folder: Path) -> Outcome:
    """Only performs the lesson's touches, with a picture before each and at the end. Tapwright takes no part."""

    def perform(_sentence: str) -> dict:
        finger = Finger(phone)
        for number, line in enumerate([*chore.touches.strip().splitlines(), None]):
            (pictures / f"{number}.png").write_bytes(phone.ask_for_bytes("screenshot"))
            if line:
                finger.perform(line)
        return {"status": "done", "reason": ""}

    start_afresh(phone, app)
    with home_for(app.name, chore.name, folder) as pictures:
        return Outcome(app.name, chore.name, chore.kind, _attempt(phone, app, chore, chore.lesson, perform))


def set_up(phone: Phone, app: App) -> None:
    phone.ask("bars on")
    # An app makes its tables when it first shows them.
    time.sleep(_SECONDS_TO_OPEN)
    for command in app.set_up:
        phone.ask(command)
        time.sleep(_SECONDS_TO_OPEN / 2)


def start_afresh(phone: Phone, app: App) -> None:
    """Puts the seed's records in, and opens the app again so that it shows them."""
    storage.seed(phone.data, app)
    phone.ask(f"reset {app.package}")
    time.sleep(_SECONDS_TO_OPEN)


def _attempt(phone: Phone, app: App, chore: Chore, values: Sequence[str], act: Callable[[str], dict]) -> Attempt:
    sentence = chore.sentence.format(*values)
    before = storage.state(phone.data, app)
    effect = storage.effect_of(phone.data, app, chore, values)
    if effect is None:
        return _not_run(sentence, "an earlier attempt spoiled it")
    result = act(sentence)
    verdict = judge(before, storage.settled_state(phone.data, app), effect, result.get("answer"))
    # The test phone carries on where a phone would end the app, so a crash must not go unseen.
    for event in phone.ask("events").splitlines():
        if event.startswith("crash"):
            print(f"{app.name}, during {sentence!r}: {event}")
    return Attempt(sentence, result["status"] or "refused", result["reason"], verdict)


def _teach(phone: Phone, home: Path, chore: Chore, sentence: str) -> dict:
    if chore.steps and has_tree():
        steps = home / "steps.txt"
        steps.write_text(chore.steps, encoding="utf-8")
        return _result_of(_start(phone, home, chore, "teach", sentence, "--steps", str(steps)))
    teaching = _start(phone, home, chore, "teach", sentence, "--finger")
    if any(line.startswith("Recording") for line in teaching.stderr):
        finger = Finger(phone)
        try:
            for line in chore.touches.strip().splitlines():
                finger.perform(line)
        except ValueError as error:
            print(f"The finger lost its way in {sentence!r}: {error}")
    return _result_of(teaching, "\n")


def _repeat(phone: Phone, home: Path, chore: Chore, sentence: str) -> dict:
    return _result_of(_start(phone, home, chore, "run", sentence))


def _start(phone: Phone, home: Path, chore: Chore, *arguments: str) -> subprocess.Popen[str]:
    # The user's own settings, such as a model, must not take part.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TAPWRIGHT_")}
    environment |= {**phone.environment, "TAPWRIGHT_HOME": str(home)}
    consent = ["--allow", ",".join(chore.allow)] if chore.allow else []
    pixels = ["--no-tree"] if arguments[0] == "teach" and not has_tree() else []  # its routine remembers that
    command = [sys.executable, "-m", "tapwright", *arguments, *consent, *pixels, "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def _result_of(process: subprocess.Popen[str], typed: str = "") -> dict:
    output, complaints = process.communicate(typed)
    try:
        return json.loads(output)
    except ValueError:
        return {"status": "crashed", "reason": complaints.strip()}


def _not_run(sentence: str, reason: str) -> Attempt:
    return Attempt(sentence, "not run", reason, Verdict(is_right=False, fault="nothing changed"))
