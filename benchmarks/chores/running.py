"""Teaches one chore once, and asks for it again with each set of new values."""

import contextlib
import shutil
import tempfile
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.hand import Hand
from benchmarks.chores.judging import Verdict, judge
from benchmarks.chores.rewording import Reworded, try_rewordings
from benchmarks.chores.starting import add_rows, has_tree, started
from tapwright import Result, UsageError
from tapwright.agent.result import Status
from tapwright.knowledge.trace import earlier_runs
from tests.person import Person, private_display


@dataclass(frozen=True)
class Attempt:
    """The lesson or one repeat: what the agent said of it, and what the app's state shows."""

    sentence: str
    status: str
    reason: str
    verdict: Verdict


@dataclass(frozen=True)
class Outcome:
    app: str
    chore: str
    kind: str
    lesson: Attempt
    repeats: Sequence[Attempt] = ()
    # The text of what was learned. It is empty if nothing was.
    routine: str = ""
    reworded: Sequence[Reworded] = ()
    # The seconds of Tapwright's own CPU for each step of the repeats.
    cpu: Sequence[float] = ()


def teach_and_repeat(app: App, chore: Chore, keep: Path | None, by_doing: bool = False) -> Outcome:
    """With `by_doing`, the lesson is shown with a real pointer and keys, and Tapwright is told none of its steps."""

    def teach(sentence: str) -> Result:
        if is_by_hand:
            return phone.take_lesson(sentence, None, Hand(phone.device, _touches(chore)), by_finger=True)
        if by_doing:
            return phone.take_lesson(sentence, None, Person(phone.device, _steps(chore).splitlines()), by_finger=True)
        return phone.teach(sentence, _steps(chore))

    # A written step may use a name that only the tree has.
    is_by_hand = bool(chore.touches) and not (chore.steps and has_tree())
    is_shown = by_doing or is_by_hand
    display = private_display() if is_shown else contextlib.nullcontext()
    with (
        display,
        home_for(app.name, chore.name, keep) as home,
        started(app, chore.allow, home, is_shown) as (phone, site),
    ):
        lesson = attempt(app, site, chore, chore.lesson, teach)
        routine = "\n".join(file.read_text() for file in sorted(home.glob("apps/*/routines/*.toml")))
        if chore.later:
            add_rows(app, site, chore.later)
        repeats = [attempt(app, site, chore, values, phone.run) for values in chore.repeats]
        reworded = try_rewordings(phone, app, chore)
        cpu = cpu_of_steps(home)
    return Outcome(app.name, chore.name, chore.kind, lesson, repeats, routine, reworded, cpu)


def cpu_of_steps(home: Path) -> list[float]:
    """A step is charged with all that came since the one before, such as scrolling to its target."""
    seconds = []
    for _, start, events in earlier_runs(home / "runs", "run"):
        marks = [start["cpu"], *(event["cpu"] for event in events if event["event"] == "step")]
        seconds += (later - earlier for earlier, later in pairwise(marks))
    return seconds


def do_lesson(app: App, chore: Chore, keep: Path | None) -> Outcome:
    """Only performs the lesson's steps, to show that they do the chore. It tests the benchmark, not the learner."""
    with home_for(app.name, chore.name, keep) as home, started(app, chore.allow, home) as (phone, site):
        lesson = attempt(app, site, chore, chore.lesson, lambda _: phone.do(*_steps(chore).splitlines()))
    return Outcome(app.name, chore.name, chore.kind, lesson)


def photograph(app: App, chore: Chore, folder: Path) -> Outcome:
    """Only performs the lesson's touches, with a picture before each and at the end. Tapwright only opens the page."""

    def perform(_sentence: str) -> Result:
        Hand(phone.device, _touches(chore)).photograph(pictures)
        return Result(Status.DONE, "", (), model_calls=0, tokens=0, cost=None, answer=None, trace=pictures)

    with (
        private_display(),
        home_for(app.name, chore.name, folder) as pictures,
        started(app, (), pictures / "home", is_shown=True) as (phone, site),
    ):
        return Outcome(app.name, chore.name, chore.kind, attempt(app, site, chore, chore.lesson, perform))


def attempt(app: App, site: Site, chore: Chore, values: tuple[str, ...], act: Callable[[str], Result]) -> Attempt:
    sentence = chore.sentence.format(*values)
    before = list(app.state(site))
    try:
        effect = chore.effect(before, *values)
    except LookupError as error:
        return _spoiled(sentence, f"its row is gone: {error}")
    if effect.answer is None and Counter(effect.come) == Counter(effect.go):
        return _spoiled(sentence, "there is nothing left to do")
    try:
        result = act(sentence)
        status, reason, answer = str(result.status), result.reason, result.answer
    except UsageError as error:
        status, reason, answer = "refused", str(error), None
    after = _settled_state(app, site)
    return Attempt(sentence, status, reason, judge(before, after, effect, answer))


def _settled_state(app: App, site: Site) -> list[Fact]:
    """The state once it has stopped changing, since a run can end while its last request is on the way."""
    facts = list(app.state(site))
    while True:
        # Not time.sleep, during which Playwright handles none of the page's events.
        site.page.wait_for_timeout(700)
        earlier, facts = facts, list(app.state(site))
        if facts == earlier:
            return facts


def _spoiled(sentence: str, fault: str) -> Attempt:
    """A miss for a repeat that an earlier wrong write has made pointless."""
    return Attempt(sentence, "not run", "an earlier attempt spoiled it", Verdict(is_right=False, fault=fault))


def _steps(chore: Chore) -> str:
    return textwrap.dedent(chore.steps).strip()


def _touches(chore: Chore) -> list[str]:
    return textwrap.dedent(chore.touches).strip().splitlines()


@contextlib.contextmanager
def home_for(app: str, chore: str, keep: Path | None) -> Iterator[Path]:
    if keep is None:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
        return
    home = keep.resolve() / app / chore.replace(" ", "-").replace("'", "")
    # A routine left by an earlier run would spoil this one.
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    yield home
