"""Turns a task into a checklist, each item with its strategies, cheapest first: a routine, a skill, the model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from tapwright.agent import Goal, Plan, Strategy
from tapwright.errors import UsageError
from tapwright.knowledge.library import Library, is_called
from tapwright.knowledge.routines import Routine, Summary
from tapwright.language import Call, Values, quote, words
from tapwright.language.clauses import bare, clauses
from tapwright.language.templates import SLOT
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.data import extract
from tapwright.policies.model.decision import ChecklistItem
from tapwright.policies.model.evidence import is_question
from tapwright.policies.model.healing import new_target
from tapwright.policies.model.policy import ModelPolicy
from tapwright.policies.routines.replay import Replay
from tapwright.policies.routines.sites import is_site, origin_of, pointed_at
from tapwright.policies.routines.unrolling import filled, required_statements
from tapwright.policies.skills.controls import open_app
from tapwright.policies.skills.registry import SkillMatch, all_skills, match_skill
from tapwright.policies.skills.skill import Skill, Topic
from tapwright.runtime import Actor, Runner, Verdict

_MAX_ITEMS = 12
_ROUTINES_OFFERED = 8


@dataclass(frozen=True, slots=True)
class Request:
    app: str | None = None
    also: Sequence[str] = ()
    schema: dict[str, Any] | None = None


def in_app(app: str | None, text: str, by: Actor, follow: Callable[[Runner], Verdict]) -> Plan:
    """Makes the plan of a run that has one goal."""
    return lambda run: [[*opening_of(Request(app)), Goal(text, (Strategy(by, follow),))]]


class Planner:
    def __init__(self, run: Runner, request: Request, library: Library, client: ModelClient | None) -> None:
        self._run, self._request, self._library, self._client = run, request, library, client
        self._model_policy = ModelPolicy(client, run) if client else None
        self._summaries = [summary for summary in library.summaries() if self._is_for_its_app(summary)]
        self._topic = Topic()

    def stages(self) -> Iterator[list[Goal]]:
        """Yields the goals a stage at a time, so that a model makes its checklist once it can see the open app."""
        opening = opening_of(self._request)
        schema = self._request.schema
        if schema and not self._client:
            raise UsageError("Fitting an answer to a schema needs a model. Name one with --model.")
        parts = list(self._without_model())
        if not parts:
            raise UsageError(f'{quote(self._run.task)} asks for nothing. Say what to do, as in "search for rice".')
        if all(goal for _, goal in parts):
            if self._model_policy:
                self._model_policy.checklist = [ChecklistItem(text) for text, _ in parts]
            yield opening + [goal for _, goal in parts if goal]
        elif self._model_policy:
            if opening:
                yield opening
            yield self._by_model(self._model_policy)
        else:
            raise UsageError(self._refusal(next(text for text, goal in parts if not goal)))
        if schema and self._client:
            yield [
                Goal(
                    "gather the data",
                    (Strategy(Actor.MODEL, partial(extract, self._client, schema)),),
                    may_follow_doubt=True,
                )
            ]

    def _without_model(self) -> Iterator[tuple[str, Goal | None]]:
        """Yields each part of the task with its goal, or with None if it needs a model.

        A routine takes as many clauses as it can, and a skill takes one.
        """
        task = self._run.task
        rest = clauses(task)
        while rest:
            spans = (task[rest[0].start : last.end] for last in reversed(rest))
            found = ((left, goal) for left, text in enumerate(spans) if (goal := self._by_routine(bare(text))))
            left, goal = next(found, (len(rest) - 1, None))
            text = goal.text if goal else _without_app(rest[0].text, self._request.app)
            rest = rest[len(rest) - left :]
            yield text, goal or self._by_skill(text, self._skills_for(is_last=not rest))

    def _by_routine(self, text: str) -> Goal | None:
        routines = self._library.load(summary for summary in self._summaries if summary.may_take(text))
        fitting = [(routine, values) for routine in routines if (values := routine.values_for(text)) is not None]
        if len({routine.package for routine, _ in fitting}) > 1:
            front = self._site() or self._run.view.peek().app
            fitting = [(routine, values) for routine, values in fitting if routine.package == front]
            if not fitting:
                raise UsageError(f"Routines for several apps match {quote(text)}. Say which with --app.")
        if not fitting:
            return None
        # The one with the most words of its own is the most specific. Among equals, the newest wins.
        routine, values = max(fitting, key=lambda pair: (len(SLOT.sub("", pair[0].phrases[0])), _changed_at(pair[0])))
        return self._routine_goal(text, routine, values)

    def _routine_goal(self, text: str, routine: Routine, values: Values) -> Goal:
        healer = partial(new_target, self._client) if self._client else None
        taught_on = ""
        if site := self._other_site(routine):
            routine, taught_on = pointed_at(routine, site), routine.package
        replay = Replay(routine, values, self._library, healer, not self._request.app, taught_on)
        calls = (line for line in required_statements(routine.program, values) if isinstance(line, Call))
        goal = Goal(
            text,
            (Strategy(Actor.ROUTINE, replay),),
            texts_to_type=tuple(_texts_in(values)),
            program=filled(routine.program, values),
            apps=tuple(filter(None, (routine.package, routine.app))),
            also=(*routine.also, *(app for call in calls for app in self._apps_opened_by(match_skill(call.text)))),
        )
        return self._with_fallback(goal)

    def _is_for_its_app(self, summary: Summary) -> bool:
        app = self._request.app
        if app is None or is_called(app, summary.app, summary.package):
            return True
        if is_site(app) or is_site(summary.package):
            return is_site(app) and is_site(summary.package)
        return summary.app == summary.package and self._run.apps_called(app) == [summary.package]

    def _site(self) -> str:
        app = self._request.app
        return origin_of(app) if app and is_site(app) else ""

    def _other_site(self, routine: Routine) -> str:
        """Gives the site that the user opened or named, if the routine was taught on one that they did not."""
        if not is_site(routine.package) or (not self._site() and self._run.apps_called(routine.package)):
            return ""
        site = self._site() or self._run.view.front_app()
        return site if is_site(site) and site != routine.package else ""

    def _skills_for(self, is_last: bool) -> list[Skill]:
        """Lists the skills that may take a clause. A model reads a loosely worded last clause better."""
        is_left_to_model = is_last and self._model_policy is not None
        return [skill for skill in all_skills() if not (skill.is_loose and is_left_to_model)]

    def _by_skill(self, clause: str, skills: Sequence[Skill]) -> Goal | None:
        if (found := match_skill(clause, skills)) is None:
            return None
        strategy = Strategy(Actor.SKILL, partial(found.skill.carry_out, topic=self._topic, slots=found.slots))
        texts = (found.slots["text"],) if "text" in found.slots else ()
        return self._with_fallback(Goal(clause, (strategy,), texts, also=self._apps_opened_by(found)))

    def _apps_opened_by(self, found: SkillMatch | None) -> tuple[str, ...]:
        """Gives the app that a skill is to open, but only if the user's own words name it."""
        app = found.app if found else None
        return (app,) if app and words.has_words(self._run.task, app) else ()

    def _with_fallback(self, goal: Goal) -> Goal:
        if self._model_policy is None:
            return goal
        fallback = _model_goal(self._model_policy, goal.text, [ChecklistItem(goal.text)])
        return replace(goal, strategies=goal.strategies + fallback.strategies, on_start=fallback.on_start)

    def _by_model(self, model_policy: ModelPolicy) -> list[Goal]:
        """Has the model plan the task, and makes goals of its checklist.

        Routines and skills take the items that they can.
        """
        task = self._run.task
        offered = [skill for skill in all_skills() if skill.is_offered]
        routine_phrases = [_offer(routine) for routine in self._nearest(task)]
        decision = model_policy.plan(routine_phrases + [skill.example for skill in offered])
        planned = decision.checklist[:_MAX_ITEMS]
        items = model_policy.checklist = planned or [ChecklistItem(task)]
        matched = [
            (i, self._by_routine(bare(i.text)) or self._by_offered_skill(bare(i.text), offered)) for i in planned
        ]
        goals: list[Goal] = []
        for is_known, group in groupby(matched or [(items[0], None)], lambda pair: pair[1] is not None):
            own, known = zip(*group, strict=True)
            if is_known:
                goals += known
            else:
                goals.append(_model_goal(model_policy, "; ".join(item.text for item in own), own))
        if goals[0].strategies[0].by is Actor.MODEL and (decision.steps or decision.ending):
            model_policy.prepared = replace(decision, checklist=[])
        elif decision.problem:
            model_policy.report_problem(decision.problem)
        last = goals[-1].strategies[0].by
        if last is not Actor.MODEL and not _covers(task, items, by_routine=last is Actor.ROUTINE):
            goals.append(_model_goal(model_policy, "check that nothing is left to do", items, is_review=True))
        return goals

    def _by_offered_skill(self, text: str, offered: Sequence[Skill]) -> Goal | None:
        """Makes a skill's goal of an item on a model's checklist, unless the item is vague or has several clauses.

        A model says "open" of pages and rows too, and runs several parts into one line.
        """
        is_vague = re.match(r"(?i)(open|go to) (the |my |\S+ \S+ )", text)
        is_result = words.contains(text, "description")
        if len(clauses(text)) > 1 or (is_vague and not is_result):
            return None
        return self._by_skill(text, offered)

    def _nearest(self, text: str) -> list[Routine]:
        said = set(words.split(text))
        ranked = sorted(self._summaries, key=lambda summary: -len(said & set(words.split(" ".join(summary.phrases)))))
        return self._library.load(ranked[:_ROUTINES_OFFERED])

    def _refusal(self, clause: str) -> str:
        taught = "; ".join(quote(routine.phrases[0]) for routine in self._nearest(self._run.task)[:2])
        known = f"The nearest routines are: {taught}. " if taught else ""
        return (
            f"No routine or skill matches {quote(clause)}, so nothing was touched. Show it how with `tapwright teach`, "
            f"name a model with --model, or put text that should be taken literally in quotes. {known}"
            f"The skills are: {'; '.join(skill.example for skill in all_skills() if not skill.is_loose)}."
        )


def opening_of(request: Request) -> list[Goal]:
    """Gives the goal that opens the request's app, and keeps the run inside it from then on."""
    if not (app := request.app):
        return []
    strategy = Strategy(Actor.SKILL, partial(open_app, name=app))
    return [Goal(f"open {app}", (strategy,), apps=(app,), also=tuple(request.also))]


def _model_goal(policy: ModelPolicy, text: str, items: Sequence[ChecklistItem], is_review: bool = False) -> Goal:
    strategy = Strategy(Actor.MODEL, partial(policy.pursue, items=items, is_review=is_review))
    return Goal(text, (strategy,), may_follow_doubt=is_review, on_start=policy.note_item_start)


def _texts_in(values: Values) -> Iterator[str]:
    for value in values.values():
        yield from (value,) if isinstance(value, str) else value


def _offer(routine: Routine) -> str:
    phrase = SLOT.sub(lambda slot: slot[1].upper(), routine.phrases[0])
    return f"{phrase} (as in: {routine.examples[0]})" if routine.slots and routine.examples else phrase


def _changed_at(routine: Routine) -> float:
    return routine.path.stat().st_mtime if routine.path else 0


def _covers(task: str, items: Sequence[ChecklistItem], by_routine: bool) -> bool:
    """Whether a model's checklist seems to hold the whole task. Skills and routines prove only their own items."""
    planned = words.split(" ".join(item.text for item in items))
    numbers = {str(words.cardinal(word) or words.ordinal(word) or word) for word in planned}
    is_as_long = sum(len(clauses(item.text)) for item in items) >= len(clauses(task))
    if by_routine:  # which may write a number in another way, as 18:00 is 6:00 pm
        return is_as_long or len(words.split(task)) <= len(planned)
    has_every_number = all(word in numbers for word in words.split(task) if word.isdecimal())
    only_opens = all(words.split(item.text)[:1] == ["open"] for item in items)
    stock = words.phrases("filler") | {word for skill in all_skills() for word in words.split(skill.example)}
    shared_words = set(planned) & set(words.split(task))
    has_own_words = not stock.issuperset(shared_words)
    return has_every_number and has_own_words and is_as_long and not only_opens and not is_question(task)


def _without_app(clause: str, app: str | None) -> str:
    """Removes the app's name, so that "search Shop for rice" and "search for rice in Shop" both search for rice."""
    if not app:
        return clause
    named = rf"(?:the )?{re.escape(app)}(?: app)?"
    clause = re.sub(rf"^search (?:in |on )?{named} for ", "search for ", clause, flags=re.IGNORECASE)
    return re.sub(rf"^(?:in|on) {named},? | (?:in|on) {named}$", "", clause, flags=re.IGNORECASE)
