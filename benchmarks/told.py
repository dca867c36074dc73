"""Tell it once: tasks that a model does with nothing shown, judged by the apps' own state.

python -m benchmarks.told miniwob --model PROVIDER/NAME
python -m benchmarks.told chores --model manual/FOLDER --jobs 4

A chore that the model got right is then asked for again, with new values and no model. With `manual/FOLDER`, each
episode has a folder of its own inside that one.
"""

import argparse
import json
import random
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from benchmarks.chores.apps import GROUPS
from benchmarks.chores.running import attempt
from benchmarks.chores.starting import add_rows, started
from benchmarks.miniwob.episodes import episodes
from benchmarks.miniwob.runner import TASKS
from tapwright.api.models import open_model
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import read_trace
from tapwright.language import Danger
from tapwright.policies.model.prompt import instructions

_APPS = {app.name: app for apps in GROUPS.values() for app in apps}
_DRAWN_FROM = [app for group, apps in GROUPS.items() if not group.startswith("phone") for app in apps]
_EXPLORING_STEPS = 40
_CHARACTERS_A_TOKEN = 3.7
_PAGE_SEED = 2000


@dataclass(frozen=True)
class Episode:
    name: str
    task: str
    is_right: bool
    status: str
    reason: str
    prompts: list[int]
    """The length of each, with its fixed part."""
    repeats: tuple[tuple[bool, str, str], ...] = ()
    """For each: whether it was right, its status and its reason."""


def miniwob(name: str, settings: Settings, folder: Path) -> Episode:
    settings = replace(settings, allow=frozenset(Danger), learn=False)
    with episodes() as games:
        task = games.start(name, _PAGE_SEED)
        result = Session(games.browser, settings, Home(folder, folder), model=open_model(settings)).run(task)
        return Episode(name, task, games.outcome() == "right", result.status, result.reason, _prompts(folder))


def chores(name: str, settings: Settings, folder: Path, explores: bool) -> Episode:
    app_name, _, place = name.partition(":")
    app = _APPS[app_name]
    chore = app.chores[int(place)]
    with started(app, chore.allow, folder) as (phone, site):
        if explores:
            first_page = site.page.url
            phone.explore(app=site.address, max_steps=_EXPLORING_STEPS)
            phone.device.launch(first_page)
        settings = replace(settings, allow=phone.settings.allow)
        told = Session(phone.device, settings, phone.home, model=open_model(settings))
        first = attempt(app, site, chore, chore.lesson, told.run)
        if chore.later:
            add_rows(app, site, chore.later)
        again = [attempt(app, site, chore, values, phone.run) for values in chore.repeats if first.verdict.is_right]
    repeats = tuple((own.verdict.is_right, own.status, f"{own.reason} {own.verdict.fault}") for own in again)
    reason = f"{first.reason} {first.verdict.fault}"
    return Episode(name, first.sentence, first.verdict.is_right, first.status, reason, _prompts(folder), repeats)


def _prompts(home: Path) -> list[int]:
    events = (event for trace in home.glob("runs/*/trace.jsonl") for event in read_trace(trace))
    return [len(instructions()) + len(event["prompt"]) for event in events if event["event"] == "model"]


def _play(given: argparse.Namespace, number: int, name: str) -> Episode:
    model = given.model
    if model.startswith("manual/"):
        model = f"{model}/{given.suite}-{given.seed}-{number}"
        Path(model.removeprefix("manual/")).mkdir(parents=True)
    settings = Settings(model=model, base_url=given.base_url, ocr=False, max_calls=15, max_seconds=3600)
    with tempfile.TemporaryDirectory() as temporary:
        folder = given.keep / name.replace(":", "-") if given.keep else Path(temporary)
        if given.suite == "miniwob":
            return miniwob(name, settings, folder)
        return chores(name, settings, folder, given.explore)


def _drawn(given: argparse.Namespace) -> list[str]:
    if given.suite == "miniwob":
        return random.Random(given.seed).sample(TASKS, 30)
    apps = [_APPS[given.app]] if given.app else _DRAWN_FROM
    names = [f"{app.name}:{place}" for app in apps for place in range(len(app.chores))]
    return names if given.app else random.Random(given.seed).sample(names, 20)


def report(played: list[Episode]) -> None:
    right = [episode for episode in played if episode.is_right]
    false_done = sum(episode.status == "done" and not episode.is_right for episode in played)
    false_done += sum(status == "done" and not is_right for own in right for is_right, status, _ in own.repeats)
    prompts = [length for episode in played for length in episode.prompts]
    print(f"{len(right)} of {len(played)} right, {sum(own.status == 'done' for own in right)} of those `done`")
    print(f"{false_done} false `done`, {len(prompts)} calls")
    print(f"The median prompt has about {statistics.median(prompts or [0]) / _CHARACTERS_A_TOKEN:.0f} tokens")
    if any(episode.repeats for episode in right):
        print(f"{sum(all(own[0] for own in episode.repeats) for episode in right)} were right in every repeat")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", choices=["miniwob", "chores"])
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url")
    parser.add_argument("--seed", type=int, default=0, help="for the draw of 30 tasks, or of 20 chores")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each episode's Tapwright home under this")
    parser.add_argument("--app", choices=_APPS, metavar="NAME", help="all of one app's chores, in place of a draw")
    parser.add_argument("--explore", action="store_true", help="map the app with no model before each chore")
    given = parser.parse_args()
    drawn = _drawn(given)
    for app in dict.fromkeys(name.partition(":")[0] for name in drawn if given.suite == "chores"):
        _APPS[app].install()
    played = []
    with ProcessPoolExecutor(given.jobs) as workers:
        for finished in as_completed([workers.submit(_play, given, *pair) for pair in enumerate(drawn, 1)]):
            played.append(finished.result())
            print(json.dumps(asdict(played[-1]), ensure_ascii=False), flush=True)
    report(played)


if __name__ == "__main__":
    main()
