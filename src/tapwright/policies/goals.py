"""Makes a goal of a routine or a skill, for one run and the app that it was asked to use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.errors import UsageError
from tapwright.knowledge.library import Library, is_called
from tapwright.knowledge.routines import Routine, Summary
from tapwright.language import Call, Open, Type, Values, quote, words
from tapwright.policies.routines.healing import NewTarget
from tapwright.policies.routines.powers import check_granted, secrets_of
from tapwright.policies.routines.replay import Replay
from tapwright.policies.routines.sites import is_site, pointed_at
from tapwright.policies.routines.spec import untested_condition
from tapwright.policies.routines.unrolling import filled, required_statements
from tapwright.policies.skills.registry import SkillMatch, match_skill
from tapwright.policies.skills.skill import Topic
from tapwright.policies.wording.offers import RoutineIndex
from tapwright.runtime import Actor, Runner, Verdict


@dataclass(frozen=True, slots=True)
class GoalMaker:
    run: Runner
    library: Library
    app: str | None
    new_target: NewTarget | None = None
    topic: Topic = field(default_factory=Topic)

    def index(self, summaries: list[Summary]) -> RoutineIndex:
        own = [summary for summary in summaries if self._is_for_its_app(summary)]
        return RoutineIndex(self.library, own, lambda: self._site() or self.run.view.peek().app)

    def replay(self, routine: Routine, values: Values) -> Replay:
        check_granted(self.run, self.library.grants, routine)
        for line in required_statements(routine.program, values):
            if isinstance(line, Type):  # or it would stop half way through its form
                self.run.check_secrets(line.text)
        if condition := untested_condition(routine):
            raise UsageError(f"The routine {routine.name} says {quote(condition)}, and has no `if` for it. Add one.")
        taught_on = ""
        if site := self._other_site(routine):
            routine, taught_on = pointed_at(routine, site), routine.package
        return Replay(routine, values, self.library, self.new_target, not self.app, taught_on, secrets_of(routine))

    def of_routine(self, text: str, replay: Replay, follow: Callable[[Runner], Verdict] | None = None) -> Goal:
        """`follow` takes the place of the replay, where that is to be done only if need be."""
        routine, values = replay.routine, replay.values
        calls = (line for line in required_statements(routine.program, values) if isinstance(line, Call))
        return Goal(
            text,
            (Strategy(Actor.ROUTINE, follow or replay),),
            texts_to_type=tuple(_texts_in(values)),
            program=filled(routine.program, values),
            apps=tuple(filter(None, (routine.package, routine.app))),
            also=(*routine.also, *(app for call in calls for app in self._apps_opened_by(match_skill(call.text)))),
        )

    def of_skill(self, clause: str, found: SkillMatch) -> Goal:
        strategy = Strategy(Actor.SKILL, partial(found.skill.carry_out, topic=self.topic, slots=found.slots))
        texts = (found.slots["text"],) if "text" in found.slots else ()
        return Goal(clause, (strategy,), texts, also=self._apps_opened_by(found))

    def _is_for_its_app(self, summary: Summary) -> bool:
        app = self.app
        if app is None or is_called(app, summary.app, summary.package):
            return True
        if is_site(app) or is_site(summary.package):
            return is_site(app) and is_site(summary.package)
        return summary.app == summary.package and self.run.apps_called(app) == [summary.package]

    def _site(self) -> str:
        return Open(self.app).app if self.app and is_site(self.app) else ""

    def _other_site(self, routine: Routine) -> str:
        """Gives the site that the user opened or named, if the routine was taught on one that they did not."""
        if not is_site(routine.package) or (not self._site() and self.run.apps_called(routine.package)):
            return ""
        site = self._site() or self.run.view.front_app()
        return site if is_site(site) and site != routine.package else ""

    def _apps_opened_by(self, found: SkillMatch | None) -> tuple[str, ...]:
        """Gives the app that a skill is to open, but only if the user's own words name it."""
        app = found.app if found else None
        return (app,) if app and words.has_words(self.run.task, app) else ()


def _texts_in(values: Values) -> Iterator[str]:
    for value in values.values():
        yield from (value,) if isinstance(value, str) else value
