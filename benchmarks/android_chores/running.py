"""Teaches one chore once, and asks for it again with each set of new values, through Tapwright's command line."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.android_chores import storage
from benchmarks.android_chores.apps import App, Chore
from benchmarks.android_phone import Phone
from benchmarks.chores.judging import Verdict, judge
from benchmarks.chores.running import Attempt, Outcome

# Long enough for a splash screen.
_SECONDS_TO_OPEN = 3


def teach_and_repeat(phone: Phone, app: App, chore: Chore) -> Outcome:
    start_afresh(phone, app)
    with tempfile.TemporaryDirectory() as folder:
        home, steps = Path(folder, "home"), Path(folder, "steps.txt")
        steps.write_text(chore.steps, encoding="utf-8")
        lesson = _attempt(phone, app, chore, chore.lesson, home, ["teach", "--steps", str(steps)])
        routine = "\n".join(file.read_text() for file in sorted(home.glob("apps/*/routines/*.toml")))
        repeats = [
            _attempt(phone, app, chore, values, home, ["run"])
            if routine
            else _not_run(chore.sentence.format(*values), "the lesson was not saved")
            for values in chore.repeats
        ]
    return Outcome(app.name, chore.name, chore.kind, lesson, repeats, routine)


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


def _attempt(phone: Phone, app: App, chore: Chore, values: Sequence[str], home: Path, command: list[str]) -> Attempt:
    sentence = chore.sentence.format(*values)
    before = storage.state(phone.data, app)
    effect = storage.effect_of(phone.data, app, chore, values)
    if effect is None:
        return _not_run(sentence, "an earlier attempt spoiled it")
    consent = ["--allow", ",".join(chore.allow)] if chore.allow else []
    result = _tapwright(phone, home, [*command, sentence, *consent])
    verdict = judge(before, storage.settled_state(phone.data, app), effect, result.get("answer"))
    # The test phone carries on where a phone would end the app, so a crash must not go unseen.
    for event in phone.ask("events").splitlines():
        if event.startswith("crash"):
            print(f"{app.name}, during {sentence!r}: {event}")
    return Attempt(sentence, result["status"] or "refused", result["reason"], verdict)


def _tapwright(phone: Phone, home: Path, arguments: Sequence[str]) -> dict:
    # The user's own settings, such as a model, must not take part.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TAPWRIGHT_")}
    environment |= {**phone.environment, "TAPWRIGHT_HOME": str(home)}
    command = [sys.executable, "-m", "tapwright", *arguments, "--json"]
    ended = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    try:
        return json.loads(ended.stdout)
    except ValueError:
        return {"status": "crashed", "reason": ended.stderr.strip()}


def _not_run(sentence: str, reason: str) -> Attempt:
    return Attempt(sentence, "not run", reason, Verdict(is_right=False, fault="nothing changed"))
