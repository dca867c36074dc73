"""Turns a task into a checklist, each item with its strategies, cheapest first: a routine, a skill, the model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from tapwright.agent import Goal, Strategy
from tapwright.errors import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine, Summary
from tapwright.language import Slot, SlotKind, quote, words
from tapwright.language.clauses import bare, clauses
from tapwright.language.slots import SlotValue
from tapwright.language.spec import Effect, TaskValue
from tapwright.language.templates import SLOT
from tapwright.language.values import ValueKind
from tapwright.policies.goals import GoalMaker
from tapwright.policies.model.choosing.chooser import Chooser
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.data import extract
from tapwright.policies.model.decision import ChecklistItem
from tapwright.policies.model.healing import new_target
from tapwright.policies.model.policy import ModelPolicy
from tapwright.policies.model.spec import is_question, values_of
from tapwright.policies.request import Request, opening_of
from tapwright.policies.results.rows import cart_entry
from tapwright.policies.routines.form_clauses import FormClause
from tapwright.policies.routines.lookup import unless_there, without_unless
from tapwright.policies.routines.powers import SENTENCE, is_built_in, is_granted, powers_of, refusal_of
from tapwright.policies.routines.trial import try_out
from tapwright.policies.skills.confidence import check_target, is_sure_of
from tapwright.policies.skills.registry import SkillMatch, all_skills, match_skill
from tapwright.policies.skills.skill import Skill, Topic
from tapwright.policies.wording.apps import app_named_in, parts_by_app
from tapwright.policies.wording.asking import settle, why_unsure
from tapwright.policies.wording.items import Item, TaskReader, holds_the_app
from tapwright.policies.wording.offers import Offer, RoutineIndex
from tapwright.policies.wording.refusal import refusal
from tapwright.policies.wording.remembering import remember_wording
from tapwright.remedies import Remedy
from tapwright.runtime import Actor, Runner, Verdict

_MAX_ITEMS = 12
_ROUTINES_OFFERED = 8
_CONTROL_SKILLS = (
    "turn SWITCH on",
    "enable SWITCH",
    "disable SWITCH",
    "type TEXT into FIELD",
    "set FIELD to TEXT",
    "select OPTION from LIST",
)


class Planner:
    def __init__(self, run: Runner, request: Request, library: Library, client: ModelClient | None) -> None:
        self._run, self._request, self._library, self._client = run, request, library, client
        self._model_policy = ModelPolicy(client, run, request.app or "") if client else None
        self._topic = Topic()
        self.mapped: Offer | None = None
        """The routine, if a model put the whole task in its words."""
        self._only_if_absent = without_unless(run.task) != run.task
        summaries = request.summaries_in(library)
        self._routines, self._items = self._read(summaries)
        if request.app is None and (app := self._app_in_task(summaries)):
            as_it_stands = self._routines, self._items
            self._request = replace(request, app=app)
            self._routines, self._items = self._read(summaries)
            if not (self._items and all(item.is_understood for item in self._items)):
                self._request, (self._routines, self._items) = request, as_it_stands
        elif request.app is None and (items := self._read_by_app(summaries)):
            self._items = items

    def preview(self) -> dict[str, Any]:
        """Says how the task would be taken, as `Phone.plan` gives it."""
        if self._items and all(map(self._is_taken, self._items)):
            return {"plan": [_in_brief(item) for item in self._items]}
        if self._items and self._model_policy:
            return {"plan": [{"text": self._run.task, "by": str(Actor.MODEL), "sure": False}]}
        return {"plan": [], "reason": refusal(self._run.task, self._items, self._routines)}

    def stages(self) -> Iterator[list[Goal]]:
        """Yields the goals a stage at a time, so that a model makes its checklist once it can see the open app."""
        opening = opening_of(self._request)
        schema = self._request.schema
        if schema and not self._client:
            raise UsageError(f"Fitting an answer to a schema needs a model. {Remedy.MODEL}")
        if self._request.is_trial and not (len(self._items) == 1 and self._items[0].offers):
            raise UsageError(f"A trial is of one routine, and {quote(self._run.task)} is not one routine's task.")
        if goals := self._without_model():
            if self._model_policy:
                self._model_policy.checklist = [ChecklistItem(goal.text) for goal in goals]
            yield opening + goals
        elif self._model_policy and self._items:
            if opening:
                yield opening
            yield self._by_model(self._model_policy)
        else:
            was_asked = self._run.scope.consent.confirm is not None
            raise UsageError(refusal(self._run.task, self._items, self._routines, was_asked))
        if schema and self._client:
            gathering = Strategy(Actor.MODEL, partial(extract, self._client, schema))
            yield [Goal("gather the data", (gathering,), may_follow_doubt=True)]

    def _read(self, summaries: list[Summary]) -> tuple[RoutineIndex, list[Item]]:
        routines = self._goals.index(summaries)
        reader = TaskReader(routines, self._skills_for, self._request.app)
        if self._only_if_absent:
            items = reader.items(without_unless(self._run.task))
            if len(items) == 1 and items[0].offers and not _has_own_condition(items[0].offers[0].routine):
                return routines, items
            self._only_if_absent = False
        return routines, reader.items(self._run.task)

    def _read_by_app(self, summaries: list[Summary]) -> list[Item]:
        """Reads each part of a task with the routines of the app that it names. It gives nothing unless all fit."""
        items: list[Item] = []
        for text, app in parts_by_app(self._run.task, partial(self._is_an_app, summaries)):
            routines = replace(self._goals, app=app).index(summaries)
            items += (replace(item, app=app) for item in TaskReader(routines, self._skills_for, app).items(text))
        return items if all(item.is_understood for item in items) else []

    def _is_an_app(self, summaries: list[Summary], name: str) -> bool:
        is_taught = any(words.fold(own.app) == words.fold(name) for own in summaries)
        return is_taught or bool(self._run.apps_called(name, loosely=False))

    @property
    def _goals(self) -> GoalMaker:
        healer = partial(new_target, self._client) if self._client and not self._client.phone_form else None
        return GoalMaker(self._run, self._library, self._request.app, healer, self._topic)

    def _app_in_task(self, summaries: list[Summary]) -> str | None:
        """Finds the "in Shop" of a task, unless those words belong to a routine's phrase or to a message."""
        app = app_named_in(self._run.task, partial(self._is_an_app, summaries))
        offers = (item.offers[0] for item in self._items if item.offers)
        return None if app is None or any(holds_the_app(offer, app) for offer in offers) else app

    def _without_model(self) -> list[Goal]:
        """Gives a goal for each item, once the user has settled any that is not sure. Otherwise it gives none."""
        if not all(map(self._is_taken, self._items)):
            return []
        goals: list[Goal] = []
        form_clauses: list[FormClause] | None = None
        app = None
        for item in map(self._unless_usurped, self._items):
            if item.app != app:
                app, form_clauses = item.app, None
                goals += opening_of(Request(app))
            if item.skill and form_clauses is not None and self._may_belong_in_a_form(item.text, item.skill):
                form_clauses.append(FormClause(item.text, item.skill.slots["name"]))
                goals.append(_unless_taken(self._skill_goal(item.text, item.skill), form_clauses[-1]))
            elif item.skill:
                form_clauses = None
                goals.append(self._skill_goal(item.text, item.skill))
            elif offer := settle(self._run, item.offers):
                if not offer.is_sure and self._run.scrub(item.text) == item.text:
                    remember_wording(self._library, offer.routine, offer.understanding)
                form_clauses = []
                goals.append(self._routine_goal(item.text, offer, form_clauses))
            else:
                return []
        return goals

    def _may_belong_in_a_form(self, text: str, found: SkillMatch) -> bool:
        is_for_later = any(clause.follows_then and clause.text == text for clause in clauses(self._run.task))
        return found.skill.example in _CONTROL_SKILLS and not is_for_later

    def _unless_usurped(self, item: Item) -> Item:
        """Gives a built-in sentence back to its skill, unless the user has granted it to the routine."""
        found = match_skill(item.text) if item.offers and item.is_sure else None
        if found is None or not is_built_in(item.offers[0].understanding.phrasing.text):
            return item
        routine = item.offers[0].routine
        if is_granted(self._run, self._library.grants, routine, [SENTENCE] if SENTENCE in powers_of(routine) else []):
            return item
        if self._request.is_trial:  # the skill would do the task, and not only try it
            raise UsageError(refusal_of(routine))
        self._run.trace.record("notice", text=f"Passed over: {refusal_of(routine)}")
        return replace(item, offers=(), skill=found)

    def _is_taken(self, item: Item) -> bool:
        is_left_to_model = self._client is not None and item.skill is not None and not is_sure_of(item.text, item.skill)
        return item.is_understood and not is_left_to_model

    def _sure_offer(self, text: str) -> Offer | None:
        return next((offer for offer in self._routines.offers(bare(text))[:1] if offer.is_sure), None)

    def _routine_goal(self, text: str, offer: Offer, form_clauses: Sequence[FormClause] = ()) -> Goal:
        replay = self._goals.replay(offer.routine, offer.routine.written(offer.understanding.values))
        replay = replace(replay, form_clauses=form_clauses)
        if self._request.is_trial:
            return self._goals.of_routine(text, replay, partial(try_out, replay))
        follow = unless_there(replay) if self._only_if_absent else None
        return self._with_fallback(self._goals.of_routine(text, replay, follow))

    def _skills_for(self, is_last: bool) -> list[Skill]:
        """Lists the skills that may take a clause. A model reads a loosely worded last clause better."""
        is_left_to_model = is_last and self._model_policy is not None
        return [skill for skill in all_skills() if not (skill.is_loose and is_left_to_model)]

    def _skill_goal(self, clause: str, found: SkillMatch) -> Goal:
        goal = self._goals.of_skill(clause, found)
        if self._client is None:
            return goal
        (skill,) = goal.strategies

        def follow(run: Runner) -> Verdict:
            check_target(run, found)
            return skill.follow(run)

        return self._with_fallback(replace(goal, strategies=(replace(skill, follow=follow),)))

    def _with_fallback(self, goal: Goal) -> Goal:
        if self._model_policy is None or self._only_if_absent:
            return goal
        fallback = self._model_goal(goal.text, [ChecklistItem(goal.text)])
        policy, (by_model,) = self._model_policy, fallback.strategies
        return replace(
            goal,
            strategies=(*goal.strategies, by_model),
            on_start=fallback.on_start,
            despite_doubt=lambda: by_model if policy.has_claimed_done else None,
        )

    def _by_model(self, model_policy: ModelPolicy) -> list[Goal]:
        """Has the model plan the task, and makes goals of its checklist.

        Routines and skills take the items that they can.
        """
        task = self._run.task
        if self._client and not self._client.writes_steps:
            model_policy.checklist = [ChecklistItem(task)]
            return [self._model_goal(task, model_policy.checklist)]
        offered = [skill for skill in all_skills() if skill.is_offered]
        routine_phrases = [_offer(routine) for routine in self._routines.nearest(task, _ROUTINES_OFFERED)]
        may_shop = _is_about_a_cart(self._run)
        examples = [skill.example for skill in offered if may_shop or not words.contains(skill.example, "cart")]
        decision = model_policy.plan(routine_phrases + examples)
        planned = decision.checklist[:_MAX_ITEMS]
        if changed := _changed_time(model_policy.entries.spec.values, planned):
            model_policy.report_problem(f"The task says {quote(changed.text)}, and your plan has another time.")
            planned = []
        items = model_policy.checklist = planned or [ChecklistItem(task)]
        matched = [(item, self._by_routine_or_skill(bare(item.text), offered)) for item in planned]
        self.mapped = self._sure_offer(planned[0].text) if len(planned) == 1 else None
        goals: list[Goal] = []
        for is_known, group in groupby(matched or [(items[0], None)], lambda pair: pair[1] is not None):
            own, known = zip(*group, strict=True)
            if is_known:
                goals += known
            else:
                goals.append(self._model_goal("; ".join(item.text for item in own), own))
        if goals[0].strategies[0].by is Actor.MODEL and (decision.steps or decision.ending):
            model_policy.prepared = replace(decision, checklist=[])
        elif decision.problem:
            model_policy.report_problem(decision.problem)
        last = goals[-1].strategies[0].by
        has_every_value = all(value.is_among(item.text for item in items) for value in model_policy.entries.spec.values)
        if last is not Actor.MODEL and not (has_every_value and _covers(task, items, by_routine=last is Actor.ROUTINE)):
            goals.append(self._model_goal("check that nothing is left to do", items, is_review=True))
        return goals

    def _by_routine_or_skill(self, text: str, offered: Sequence[Skill]) -> Goal | None:
        """Makes a goal of an item on a model's checklist. A skill takes none that is vague or has several clauses.

        A model says "open" of pages and rows too, and runs several parts into one line.
        """
        is_only_a_question = self._model_policy and self._model_policy.entries.spec.effect is Effect.READ
        if (offer := self._sure_offer(text)) and self._unless_usurped(Item(text, [offer])).offers:
            return None if is_only_a_question and offer.routine.effect.writes else self._routine_goal(text, offer)
        is_vague = re.match(r"(?i)(open|go to) (the |my |\S+ \S+ )", text)
        is_result = words.contains(text, "description")
        if len(clauses(text)) > 1 or (is_vague and not is_result):
            return None
        found = match_skill(text, offered)
        may_change = found and not found.skill.gives_answer and words.contains(found.skill.example, "cart")
        return found and (None if is_only_a_question and may_change else self._skill_goal(text, found))

    def _model_goal(self, text: str, items: Sequence[ChecklistItem], is_review: bool = False) -> Goal:
        policy, client = self._model_policy, self._client
        assert policy
        assert client

        def follow(run: Runner) -> Verdict:
            if client.settings.choose and not client.phone_form:
                return Chooser(client, run, policy.claim_for(items), policy.item_run).pursue()
            return policy.pursue(run, items, is_review)

        return Goal(text, (Strategy(Actor.MODEL, follow),), may_follow_doubt=is_review, on_start=policy.note_item_start)


def _unless_taken(goal: Goal, clause: FormClause) -> Goal:
    first, *others = goal.strategies

    def follow(run: Runner) -> Verdict:
        return Verdict(f"{quote(clause.text)} was done before the commit.") if clause.is_taken else first.follow(run)

    return replace(goal, strategies=(replace(first, follow=follow), *others))


def _is_about_a_cart(run: Runner) -> bool:
    return words.contains(run.task, "cart") or cart_entry(run.view.peek()) is not None


def _changed_time(values: Sequence[TaskValue], planned: Sequence[ChecklistItem]) -> TaskValue | None:
    """Finds a time of the task that a checklist has replaced. A routine would commit that one unchecked."""
    texts = [item.text for item in planned]
    has_a_time = any(value.value.kind is ValueKind.TIME for text in texts for value in values_of(text))
    return next((v for v in values if v.value.kind is ValueKind.TIME and has_a_time and not v.is_among(texts)), None)


def _has_own_condition(routine: Routine) -> bool:
    return any(without_unless(phrase) != phrase for phrase in routine.phrases)


def _offer(routine: Routine) -> str:
    phrase = SLOT.sub(lambda slot: slot[1].upper(), routine.phrases[0])
    return f"{phrase} (as in: {routine.examples[0]})" if routine.slots and routine.examples else phrase


def _in_brief(item: Item) -> dict[str, Any]:
    brief: dict[str, Any] = {"text": item.text, "by": str(Actor.SKILL), "sure": item.is_sure}
    for offer in item.offers[:1]:
        assert offer.routine.path
        values = {name: _as_data(offer.routine.slots[name], own) for name, own in offer.understanding.values.items()}
        brief |= {"by": str(Actor.ROUTINE), "routine": offer.routine.path.stem, "values": values}
        brief |= {"reading": offer.understanding.in_words()} | ({} if item.is_sure else {"doubt": why_unsure(offer)})
    return brief


def _as_data(slot: Slot, value: SlotValue) -> object:
    if slot.kind is SlotKind.SWITCH:
        return value == "true"
    return value if isinstance(value, str) else list(value)


def _covers(task: str, items: Sequence[ChecklistItem], by_routine: bool) -> bool:
    """Whether a model's checklist seems to hold the whole task. Skills and routines prove only their own items."""
    planned = words.split(" ".join(item.text for item in items))
    limits = {"twice", *words.phrases("proviso")}
    if any(words.has_words(task, limit) and not words.has_words(" ".join(planned), limit) for limit in limits):
        return False
    numbers = {str(words.cardinal(word) or words.ordinal(word) or word) for word in planned}
    is_as_long = sum(len(clauses(item.text)) for item in items) >= len(clauses(task))
    if by_routine:  # which may write a number in another way, as 18:00 is 6:00 pm
        return is_as_long or len(words.split(task)) <= len(planned)
    has_every_number = all(word in numbers for word in words.split(task) if word.isdecimal())
    only_opens = all(words.split(item.text)[:1] == ["open"] for item in items)
    examples = (skill.example for skill in all_skills() if not skill.is_a_question)
    stock = words.phrases("filler") | {word for text in examples for word in words.split(text)}
    shared_words = set(planned) & set(words.split(task))
    has_own_words = not stock.issuperset(shared_words)
    return has_every_number and has_own_words and is_as_long and not only_opens and not is_question(task)
