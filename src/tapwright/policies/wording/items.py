"""Splits a task into the items that routines and skills understand. It touches nothing, and asks nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from tapwright.language import words
from tapwright.language.clauses import Clause, bare, clauses
from tapwright.language.templates import SLOT, fill
from tapwright.language.wording import UNCLEAR_END, sentence_of
from tapwright.policies.skills.registry import SkillMatch, match_skill, match_skill_loosely
from tapwright.policies.skills.skill import Skill
from tapwright.policies.wording.apps import without_app
from tapwright.policies.wording.offers import Offer, RoutineIndex

_MOST_OFFERS = 2
_CLAUSES_IN_VALUES = 4
"""How many more clauses than its phrase a routine's task may seem to have, as a message can."""


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    offers: Sequence[Offer] = ()
    """One routine that is sure, or the few that are likely."""
    skill: SkillMatch | None = None
    related: Sequence[Offer] = ()
    """Every routine that shares even a verb with it."""
    near: Offer | None = None
    """The routine that came nearest, though the text asks for something else."""
    app: str | None = None
    """The app that its own clause names, in a task that names several."""

    @property
    def is_sure(self) -> bool:
        return self.offers[0].is_sure if self.offers else self.skill is not None

    @property
    def is_understood(self) -> bool:
        return bool(self.offers or self.skill)


@dataclass(frozen=True)
class TaskReader:
    routines: RoutineIndex
    skills_for: Callable[[bool], Sequence[Skill]]
    """Lists the skills that may take a clause, given whether it is the last."""
    app: str | None = None

    def items(self, task: str) -> list[Item]:
        parts = [clause for clause in clauses(task) if not sentence_of(clause.text).is_only_a_courtesy]
        parts = [clause for clause in parts if without_app(clause.text, self.app)]  # as "in Shop," is alone
        items = list(self._split(task, parts))
        if len(items) > 1 and not all(item.is_understood for item in items):
            whole = self._by_routine(task)  # a remark beside a request may look like a clause of its own
            return [whole] if whole.offers else items
        return items

    def _split(self, task: str, rest: list[Clause]) -> Iterator[Item]:
        """A routine takes as many clauses as it can, and a skill takes one."""
        last_app = ""
        while rest:
            taken, item = next(self._spans_taken(task, rest, last_app))
            rest = rest[taken:]
            last_app = item.offers[0].routine.package if item.offers else ""
            yield item

    def _spans_taken(self, task: str, rest: list[Clause], last_app: str) -> Iterator[tuple[int, Item]]:
        start = rest[0].start
        spans = {count: self._by_routine(task[start : rest[count - 1].end]) for count in self._counts_to_try(rest)}
        if len(rest) not in spans and _is_a_long_message(next(iter(spans.values()))):  # which may run on to the end
            spans = {len(rest): self._by_routine(task[start : rest[-1].end]), **spans}
        sure = next((count for count, item in spans.items() if item.is_sure), 0)
        # A message must not be cut short at what only looks like the next command.
        if sure and not (sure < len(rest) and self._is_a_new_command(task, rest[sure])):
            yield from ((count, item) for count, item in spans.items() if count > sure and _is_a_long_message(item))
        if sure > 1:
            yield sure, spans[sure]
        yield from (
            (count, item) for count, item in spans.items() if not sure and count > 1 and _is_a_long_message(item)
        )
        yield 1, self._with_skill(spans[1], len(rest) == 1, last_app)

    def _counts_to_try(self, rest: list[Clause]) -> range:
        """Lists how many clauses a routine might take, with the most first. Trying them all would be slow."""
        most = len(rest)
        if most > _CLAUSES_IN_VALUES:
            phrases = (phrase for summary in self.routines.summaries for phrase in summary.phrases)
            most = min(most, max((len(clauses(phrase)) for phrase in phrases), default=0) + _CLAUSES_IN_VALUES)
        return range(most, 0, -1)

    def _by_routine(self, text: str) -> Item:
        text = text.strip()
        offers = self.routines.offers(text)
        shorter = without_app(text, self.app)
        if self.app and shorter != text and not (offers and holds_the_app(offers[0], self.app)):
            text, offers = shorter, self.routines.offers(shorter)
        likely = [offer for offer in offers if offer.reading.is_likely][
            : 1 if offers and offers[0].is_sure else _MOST_OFFERS
        ]
        near = next((offer for offer in offers if offer.reading.has_a_noun or offer.reading.is_exact), None)
        return Item(bare(text), likely, near=near, related=offers)

    def _with_skill(self, item: Item, is_last: bool, last_app: str) -> Item:
        """Lets a skill have a clause, unless a routine understands more of it than its verb."""
        best = item.offers[0] if item.offers else None
        is_near = item.near is not None and (item.near.reading.has_a_noun or item.near.reading.is_exact)
        if best and best.is_sure and is_near:
            return item
        # After a routine, a bare "add milk" may go on in that routine's app.
        may_go_on = any(offer.routine.package == last_app for offer in item.related)
        is_loose_allowed = not is_near and not (best and best.is_sure) and not may_go_on
        # A question changes nothing, so only a routine that is likely keeps it from its skill.
        skills = [
            skill
            for skill in self.skills_for(is_last)
            if (best is None if skill.is_a_question else is_loose_allowed or not skill.is_loose)
        ]
        found = match_skill(item.text, skills) or (None if best else match_skill_loosely(item.text, skills))
        if found is None or (best and is_near and _is_more_than_a_label(found)):
            return item
        if is_last and (unfinished := next((own for own in item.related if _would_stop_short(found, own)), None)):
            return replace(item, near=unfinished)
        return replace(item, offers=(), skill=found)

    def _is_a_new_command(self, task: str, clause: Clause) -> bool:
        """True if a clause is beyond doubt no part of the message before it, as "then open Clock" is."""
        found = match_skill(clause.text)
        opens_an_app = bool(found and found.app and found.app[0].isupper())
        return clause.follows_then and (opens_an_app or self._by_routine(task[clause.start : clause.end]).is_sure)


def _is_a_long_message(item: Item) -> bool:
    return (
        bool(item.offers)
        and UNCLEAR_END in item.offers[0].reading.reasons
        and item.offers[0].understanding.ends_in_a_message
    )


def _would_stop_short(found: SkillMatch, offer: Offer) -> bool:
    """True if a skill would only fill in a control of a routine that nearly fits, and leave out what saves it."""
    if not found.skill.only_edits or offer.understanding.missing:
        return False
    inputs = [step for step in offer.routine.program.steps() if not step.only_looks]
    selectors = (step.selector for step in inputs if step.reads_back)
    labels = [fill(selector.label, offer.understanding.values) for selector in selectors if selector]
    name = str(found.slots["name"])
    has_its_control = any(words.has_words(label, name) or words.are_forms_of_one(label, name) for label in labels)
    return has_its_control and not inputs[-1].reads_back


def _is_more_than_a_label(found: SkillMatch) -> bool:
    """True if a skill would look for a control called "lights in my house"."""
    return any(token.is_small for token in sentence_of(str(found.slots.get("name", ""))).tokens)


def holds_the_app(offer: Offer, app: str) -> bool:
    """True if the words that name an app are the routine's own, or part of a message."""
    is_in_its_phrase = words.has_words(SLOT.sub("", offer.understanding.phrasing.text), app)
    texts = [value for value in offer.reading.values.values() if isinstance(value, str)]
    is_in_a_message = offer.understanding.ends_in_a_message and any(words.has_words(text, app) for text in texts)
    return is_in_a_message or (is_in_its_phrase and offer.is_sure)
