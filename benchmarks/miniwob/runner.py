"""Each task is shown at most three times, from the step files in shown/, and then run on seeds that it has not seen."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.miniwob.episodes import Episodes
from tapwright import UsageError
from tapwright.api.models import open_model
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import read_trace
from tapwright.language import Danger

TASKS = Path(__file__).with_name("tasks.txt").read_text().split()
SHOWN = Path(__file__).with_name("shown")
MAX_SHOWN = 3
FIRST_UNSEEN = 5000
"""Demonstrations use seeds below this."""


@dataclass
class Score:
    task: str
    shown: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    """Right, wrong, refused before any touch, or unfinished. A false `done` is counted besides."""
    log: list[str] = field(default_factory=list)


def score(games: Episodes, task: str, seeds: range, settings: Settings) -> Score:
    """With a model in the settings, nothing is shown. The pages are games, so everything is allowed."""
    settings, scored = replace(settings, allow=frozenset(Danger), ocr=False, learn=False), Score(task)
    model = open_model(settings)
    with tempfile.TemporaryDirectory() as folder:

        def phone() -> Session:
            return Session(games.browser, settings, Home(Path(folder), Path(folder)), model=model)

        for file in [] if model else sorted(SHOWN.glob(f"{task}.*.steps"))[:MAX_SHOWN]:
            seed = int(file.name.split(".")[1])
            assert seed < FIRST_UNSEEN
            lesson = phone().teach(games.start(task, seed), file.read_text("utf-8"))
            scored.shown += 1
            scored.log.append(f"shown {seed}: {games.outcome()}: {lesson.reason}")
        scored.log += [path.read_text("utf-8") for path in Path(folder).glob("apps/*/routines/*.toml")]
        for seed in seeds:
            instruction = games.start(task, seed)
            try:
                result = phone().run(instruction)
                has_sent_input = any(event["event"] == "intent" for event in read_trace(result.trace))
                outcome = games.outcome() if has_sent_input else "refused"
                said = f"{result.status}: {result.reason}"
                scored.outcomes["false done"] += result.status == "done" and outcome != "right"
            except UsageError:
                outcome, said = "refused", ""
            scored.outcomes[outcome] += 1
            scored.log += [f"{seed} {outcome}: {instruction} {said}"] * (outcome != "right")
    return scored
