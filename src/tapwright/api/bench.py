"""Scoring a model on the practice tasks. Each runs on a new phone with nothing learned, and leaves nothing behind."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tapwright.api.models import open_model
from tapwright.api.session import Session
from tapwright.errors import Stopped, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger
from tapwright.models import Model
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.tasks import tasks


@dataclass(frozen=True, slots=True)
class Score:
    kind: str
    task: str
    status: str
    success: bool
    false_done: bool
    model_calls: int
    tokens: int
    cost: float | None
    seconds: float
    reason: str


def model_to_score(settings: Settings) -> Model:
    if (model := open_model(settings)) is None:
        raise UsageError("There is no model to score. Name one with --model PROVIDER/NAME.")
    return model


def bench(settings: Settings, model: Model | None, seeds: range, only: list[str]) -> Iterator[Score]:
    kinds = [task.kind for task in tasks(0)]
    if unknown := [kind for kind in only if kind not in kinds]:
        raise UsageError(f"There is no task called {unknown[0]!r}. The tasks are: {', '.join(kinds)}.")
    chosen = [(seed, task) for seed in seeds for task in tasks(seed) if task.kind in (only or kinds)]
    for seed, task in chosen:
        sim = PracticePhone(seed=seed)
        began = time.perf_counter()
        # With its app open, the model is asked before any input, so a wrong key is an error and not a score.
        sim.launch(sim.apps[task.app or "Launcher"].package)
        allowed = replace(settings, learn=False, allow=frozenset(map(Danger, task.allow.split())))
        with tempfile.TemporaryDirectory() as folder:
            phone = Session(PracticeDevice(sim), allowed, Home(Path(folder), Path(folder)), model=model)
            try:
                result = phone.run(task.text, app=task.app)
            except UsageError:
                if model:
                    raise
                continue  # no routine or skill takes it
        if result.reason.startswith(Stopped.ON_REQUEST):
            raise KeyboardInterrupt
        is_right = task.is_right(sim, result.answer)
        seconds = round(time.perf_counter() - began, 1)
        yield Score(
            kind=task.kind,
            task=task.text,
            status=result.status,
            success=is_right,
            false_done=result.status == "done" and not is_right,
            model_calls=result.model_calls,
            tokens=result.tokens,
            cost=result.cost,
            seconds=seconds,
            reason=result.reason,
        )
