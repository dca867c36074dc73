"""A task to a checklist, each item with the strategies to do it, cheapest first: a routine, a skill, the model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

from tapwright.agent import Goal, Run, Strategy, Verdict
from tapwright.agent.loop import Plan
from tapwright.errors import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import SLOT, Routine
from tapwright.language import quote, words
from tapwright.language.clauses import bare, clauses
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.data import extract
from tapwright.policies.model.decision import ChecklistItem
from tapwright.policies.model.evidence import is_question
from tapwright.policies.model.healing import new_target
from tapwright.policies.model.policy import ModelPolicy
from tapwright.policies.routines.replay import Replay
from tapwright.policies.routines.values import values_for
from tapwright.policies.skills import SKILLS, Skill, Topic
from tapwright.policies.skills.controls import open_app

_MAX_ITEMS = 12
_ROUTINES_OFFERED = 8


@dataclass(frozen=True, slots=True)
class Request:
    app: str | None = None
    also: Sequence[str] = ()
    schema: dict[str, Any] | None = None


def in_app(app: str | None, text: str, policy: str, follow: Callable[[Run], Verdict]) -> Plan:
    """The plan of a run that has one goal."""
    return lambda run: [[*opening_of(Request(app)), Goal(text, (Strategy(policy, follow),))]]


class Planner:
    def __init__(self, run: Run, request: Request, library: Library, client: ModelClient | None) -> None:
        self._run, self._request, self._library, self._client = run, request, library, client
        self._model_policy = ModelPolicy(client, run) if client else None
        self._routines = library.routines(request.app)
        self._topic = Topic()

    def stages(self) -> Iterator[list[Goal]]:
        """A model makes its checklist once the app is open, so that it can see it."""
        opening, schema = opening_of(self._request), self._request.schema
        if schema and not self._client:
            raise UsageError("Fitting an answer to a schema needs a model. Name one with --model.")
        parts = list(self._without_model())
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
            yield [Goal("gather the data", (Strategy("model", partial(extract, self._client, schema)),))]

    def _without_model(self) -> Iterator[tuple[str, Goal | None]]:
        """A routine takes as many clauses as it can, and a skill takes one."""
        task = self._run.task
        rest = clauses(task)
        while rest:
            spans = (task[rest[0].start : last.end] for last in reversed(rest))
            found = ((left, goal) for left, text in enumerate(spans) if (goal := self._by_routine(bare(text))))
            left, goal = next(found, (len(rest) - 1, None))
            text = goal.text if goal else _without_app(rest[0].text, self._request.app)
            rest = rest[len(rest) - left :]
            yield text, goal or self._by_skill(text, is_last=not rest)

    def _by_routine(self, text: str) -> Goal | None:
        fitting = [(routine, values) for routine in self._routines if (values := values_for(routine, text)) is not None]
        if len({routine.package for routine, _ in fitting}) > 1:
            front = self._run.rig.glance().app
            if not (fitting := [pair for pair in fitting if pair[0].package == front]):
                raise UsageError(f"Routines for several apps match {quote(text)}. Say which with --app.")
        if not fitting:
            return None
        # The one with the most words of its own is the most particular, and of those the newest is the latest word.
        routine, values = max(fitting, key=lambda pair: (len(SLOT.sub("", pair[0].phrases[0])), _changed_at(pair[0])))
        mend = partial(new_target, self._client, self._run) if self._client else None
        strategies = [Strategy("routine", Replay(routine, values, self._library, mend)), *self._fallback(text)]
        return Goal(text, tuple(strategies), tuple(value for listed in values.values() for value in listed))

    def _by_skill(self, clause: str, is_last: bool, skills: Sequence[Skill] = SKILLS) -> Goal | None:
        for skill in skills:
            if (slots := skill.match(clause)) is not None and not (skill.is_loose and is_last and self._model_policy):
                strategies = [
                    Strategy("skill", partial(skill.perform, topic=self._topic, **slots)),
                    *self._fallback(clause),
                ]
                return Goal(clause, tuple(strategies), (slots["text"],) if "text" in slots else ())
        return None

    def _fallback(self, text: str) -> list[Strategy]:
        return [_flown(self._model_policy, [ChecklistItem(text)])] if self._model_policy else []

    def _by_model(self, model_policy: ModelPolicy) -> list[Goal]:
        task, offered = self._run.task, [skill for skill in SKILLS if skill.is_offered]
        decision = model_policy.plan(
            [*map(_offer, self._nearest(task)[:_ROUTINES_OFFERED]), *(s.example for s in offered)]
        )
        planned = decision.checklist[:_MAX_ITEMS]
        items = model_policy.checklist = planned or [ChecklistItem(task)]
        matched = [(i, self._by_routine(bare(i.text)) or self._handed(bare(i.text), offered)) for i in planned]
        goals: list[Goal] = []
        for is_known, group in groupby(matched or [(items[0], None)], lambda pair: pair[1] is not None):
            own, known = zip(*group, strict=True)
            goals += known if is_known else [Goal("; ".join(item.text for item in own), (_flown(model_policy, own),))]
        if goals[0].strategies[0].policy == "model" and (decision.steps or decision.ending):
            model_policy.prepared = replace(decision, checklist=[])
        elif decision.problem:
            model_policy.remark(decision.problem)
        last = goals[-1].strategies[0].policy
        if last != "model" and not _covers(task, items, by_routine=last == "routine"):
            goals.append(Goal("check that nothing is left to do", (_flown(model_policy, items, is_review=True),)))
        return goals

    def _handed(self, text: str, offered: Sequence[Skill]) -> Goal | None:
        """A model says "open" of pages and rows too, and runs several parts into one line."""
        is_vague = re.match(r"(?i)(open|go to) (the |my |\S+ \S+ )", text)
        is_result = words.contains(text, "description")
        return None if len(clauses(text)) > 1 or (is_vague and not is_result) else self._by_skill(text, False, offered)

    def _nearest(self, text: str) -> list[Routine]:
        said = set(words.split(text))
        return sorted(self._routines, key=lambda routine: -len(said & set(words.split(" ".join(routine.phrases)))))

    def _refusal(self, clause: str) -> str:
        taught = "; ".join(quote(routine.phrases[0]) for routine in self._nearest(self._run.task)[:2])
        known = f"The nearest routines are: {taught}. " * bool(taught)
        return (
            f"No routine or skill matches {quote(clause)}, so nothing was touched. Show it how with `tapwright teach`, "
            f"name a model with --model, or put text that should be taken literally in quotes. {known}"
            f"The skills are: {'; '.join(skill.example for skill in SKILLS if not skill.is_loose)}."
        )


def opening_of(request: Request) -> list[Goal]:
    def enter(run: Run) -> Verdict:
        verdict = open_app(run, str(request.app))
        run.rig.fence.update(package for name in request.also for package in run.rig.opener.candidates(name) or [name])
        return verdict

    return [Goal(f"open {request.app}", (Strategy("skill", enter),))] if request.app else []


def _flown(model_policy: ModelPolicy, items: Sequence[ChecklistItem], is_review: bool = False) -> Strategy:
    return Strategy("model", lambda run: model_policy.pursue(items, is_review))


def _offer(routine: Routine) -> str:
    phrase = SLOT.sub(lambda slot: slot[1].upper(), routine.phrases[0])
    return f"{phrase} (as in: {routine.examples[0]})" if routine.slots and routine.examples else phrase


def _changed_at(routine: Routine) -> float:
    return routine.path.stat().st_mtime if routine.path else 0


def _covers(task: str, items: Sequence[ChecklistItem], by_routine: bool) -> bool:
    """Skills and routines prove their own items, but not that a model's checklist was the whole task."""
    planned = words.split(" ".join(item.text for item in items))
    numbers = {str(words.cardinal(word) or words.ordinal(word) or word) for word in planned}
    is_as_long = sum(len(clauses(item.text)) for item in items) >= len(clauses(task))
    if by_routine:  # which may write a number in another way, as 18:00 is 6:00 pm
        return is_as_long or len(words.split(task)) <= len(planned)
    has_every_number = all(word in numbers for word in words.split(task) if word.isdecimal())
    only_opens = all(words.split(item.text)[:1] == ["open"] for item in items)
    stock = words.phrases("filler") | {word for skill in SKILLS for word in words.split(skill.example)}
    has_own_words = not stock.issuperset({*planned} & {*words.split(task)})
    return has_every_number and has_own_words and is_as_long and not only_opens and not is_question(task)


def _without_app(clause: str, app: str | None) -> str:
    """So that "search Shop for rice" and "search for rice in Shop" are searches for rice."""
    if not app:
        return clause
    named = rf"(?:the )?{re.escape(app)}(?: app)?"
    clause = re.sub(rf"^search (?:in |on )?{named} for ", "search for ", clause, flags=re.IGNORECASE)
    return re.sub(rf"^(?:in|on) {named},? | (?:in|on) {named}$", "", clause, flags=re.IGNORECASE)
