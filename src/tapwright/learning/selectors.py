"""Proposes selectors for what a step touched, and keeps those that find it on altered copies of its screen too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from tapwright.language import Fit, Role, Selector, Step, Touching, words
from tapwright.language.templates import fill, names_in
from tapwright.language.values import ValueKind, find_values
from tapwright.language.values.datetimes import has_clock
from tapwright.learning.alterations import Copy, Subject, copies
from tapwright.learning.slots import Slots, value_runs
from tapwright.learning.statements import target_of
from tapwright.runtime import target_on
from tapwright.screen import Element
from tapwright.screen.identity import context_of, is_same_target
from tapwright.screen.lists import listed_rows
from tapwright.screen.looks import is_a_look
from tapwright.screen.pages import is_among_like
from tapwright.screen.resolve import after_caption, matches, own_names

_MAX_KEPT = 3
_MAX_NAMES = 4


class _Score(NamedTuple):
    """Lower is better."""

    wrong: int
    missed: int


@dataclass(frozen=True, slots=True)
class Aim:
    step: Step
    subject: Subject
    slots: Slots
    has_values: bool
    """Whether the task's values in the target's texts are meant as such, and are not there by chance."""
    pinned: tuple[str, ...] = ()
    """Texts of its row that must be there too."""
    shows_a_value: bool = False
    """Whether the target's label is only what it holds today, as a picker's button shows."""


def tested_steps(aim: Aim) -> list[Step]:
    """Gives the step with each selector that is worth keeping, best first. It is empty if none finds the target."""
    subject = aim.subject
    recorded = Copy(subject.screen, subject.target, subject.values)
    altered = list(copies(subject))
    steps = (aim.step.with_target(selector) for selector in dict.fromkeys(_proposals(aim)))
    scores = {step: _score(step, altered) for step in steps if _score(step, [recorded]) == (0, 0)}
    own_id = target_of(aim.step).id  # a teacher who names an id knows that the label will not last
    ranked = sorted(scores, key=lambda step: (_is_a_last_resort(step, subject), scores[step]))
    if by_own_id := [step for step in ranked if own_id and target_of(step).id == own_id and not subject.row]:
        return by_own_id[:1]
    if not ranked:
        return []
    best, *others = ranked
    if subject.is_in_order and target_of(best).nth and aim.has_values:
        # Several results have the value. The one that is worded as in the lesson is a better guess than its place.
        worded = (step for step in others if not (target_of(step).nth or target_of(step).within or scores[step].wrong))
        return [*islice(worded, 1), best]
    kept = [best]
    for step in others:
        is_as_good = not scores[step].wrong and scores[step].missed <= scores[best].missed
        if is_as_good and not target_of(step).nth and _adds_something(step, kept, subject.target):
            kept.append(step)
    return kept[:_MAX_KEPT]


def _score(step: Step, screens: Sequence[Copy]) -> _Score:
    wrong = missed = 0
    for screen, target, values in screens:
        found = target_on(screen, fill(step, values))
        missed += found is None and target is not None
        wrong += found is not None and not (target and is_same_target(found, target))
    return _Score(wrong, missed)


def _is_a_last_resort(step: Step, subject: Subject) -> bool:
    """True for a selector by place in a list that has no order, or by id where there is a label to go by."""
    selector = target_of(step)
    is_by_place = bool(selector.nth) and not subject.is_in_order
    return is_by_place or (bool(selector.id) and bool(subject.target.label) and not subject.row)


def _adds_something(step: Step, kept: list[Step], target: Element) -> bool:
    """True for a selector by the target's id or description. The target's other texts may be anything's."""
    selector, others = target_of(step), [target_of(other) for other in kept]
    if selector.id:
        return not any(other.id or other.fit is Fit.ANY_ROW for other in others)
    places = {words.tidy(span.text): span.bounds for span in target.spans}
    label, first = selector.label, others[0].label
    is_its_description = label in places and places[label] == places.get(first) and len(label) > 2
    return is_its_description and not any(
        label in other.label or other.label in label for other in others if other.label
    )


def _proposals(aim: Aim) -> Iterator[Selector]:
    """Yields the simplest first, since the earlier of two equal ones is kept."""
    screen, target = aim.subject.screen, aim.subject.target
    rows = listed_rows(screen)
    by_place = [Selector("", nth=rows.index(target) + 1, fit=Fit.ANY_ROW)] if target in rows else []
    if aim.subject.is_in_order and by_place and not aim.has_values:
        yield from by_place
        return
    named = list(_labels(aim))
    if target.id and not target.id.startswith("android:") and not (aim.subject.row and _has_numbered_id(aim.subject)):
        named.append(Selector("", id=target.id, fit=Fit.EXACT))
    for extra in _further_texts(aim):
        for selector in named:
            if scoped := _scoped(selector, extra, aim):
                yield from (scoped, replace(scoped, role=target.role))
    for selector in named:
        counted = replace(selector, role=target.role, fit=Fit.WORDS if selector.id else selector.fit)
        found = matches(screen, fill(counted, aim.subject.values))
        if target in found and (names_in(counted) or not aim.has_values):
            yield replace(counted, nth=found.index(target) + 1)
        elif aim.has_values and (scoped := _scoped(counted, (), aim)):  # twin rows, of which the first was meant
            twins = matches(screen, fill(scoped, aim.subject.values))
            yield from [replace(scoped, nth=twins.index(target) + 1)] if target in twins else ()
    yield from by_place if aim.subject.is_in_order else ()


def _has_numbered_id(subject: Subject) -> bool:
    """True if each row's control has its own number in its id, which then stands only for a place."""
    shape = re.sub(r"\d+", "0", subject.target.id)
    others = (element.id for element in subject.screen.elements if element.role is subject.target.role)
    return any(other != subject.target.id and re.sub(r"\d+", "0", other) == shape for other in others)


def _scoped(selector: Selector, extra: tuple[str, ...], aim: Aim) -> Selector | None:
    """Says which row is meant, by those of its names that the label does not give."""
    subject = aim.subject
    cells = {words.fold(name) for e in subject.row for name in (*own_names(e), *e.unseen, *after_caption(e))}
    given = set(names_in(selector))
    templates = {name: _template(name, aim) for name in subject.names}
    others = [
        n
        for n, t in templates.items()
        if not (given.issuperset(names_in(t)) if aim.has_values else t in selector.label)
    ]
    within = tuple(dict.fromkeys((*(templates[name] for name in others), *aim.pinned, *extra)))
    if selector.id and within and (subject.target.card is None or subject.target.title in subject.names):
        return None  # every row has that id
    is_whole = all(words.fold(name) in cells for name in others)
    is_loose = (selector.fit is Fit.EXACT and not is_whole) or (selector.id and not within)
    return replace(selector, within=within, fit=Fit.WORDS if is_loose else selector.fit)


def _further_texts(aim: Aim) -> Iterator[tuple[str, ...]]:
    """Yields nothing more, then each other text of the target's row, then all of them."""
    yield ()
    if aim.subject.is_in_order and aim.has_values:  # other results will have other texts
        return
    context = context_of(aim.subject.screen, aim.subject.target)
    texts = tuple(_template(text, aim) for text in context if text not in (*aim.subject.names, *aim.pinned))
    yield from ((text,) for text in texts)
    if len(texts) > 1:
        yield texts


def _labels(aim: Aim) -> Iterator[Selector]:
    target = aim.subject.target
    if aim.shows_a_value:
        yield from [Selector(target.caption, role=target.role, fit=Fit.EXACT)] if target.caption else ()
        yield from [Selector(target.label, role=target.role, fit=Fit.ANY_NUMBER)] if is_a_moment(target.label) else ()
        return
    if isinstance(aim.step, Touching) and target.role is Role.FIELD and target.value in aim.subject.names:
        yield Selector(_template(target.value, aim), role=Role.FIELD, fit=Fit.EXACT)
        return
    written = aim.step.selector.label if aim.step.selector else ""
    names = own_names(target) if target.label else []
    said = [name for name in names if words.fold(name) == words.fold(written)]
    names = list(dict.fromkeys(filter(None, (*said, *[target.title][: len(names)], *names))))
    if target.role is Role.DROPDOWN and target.label:  # what it shows today is no name for it
        names = [name for name in names if name != target.value] or names
    if aim.subject.row and target.role is Role.ITEM:  # its other texts are its cells
        names = [name for name in names if any(words.has_words(name, own) for own in aim.subject.names)] or names
    for name in names[:_MAX_NAMES]:
        template = _template(name, aim)
        yield Selector(template, fit=Fit.EXACT)
        yield from (Selector(run) for run in value_runs(template) if run != template)
        if template == name and _has_a_count(name, aim):
            yield Selector(name, fit=Fit.ANY_NUMBER)
    is_todays_value = target.role is Role.FIELD and written == target.value and _template(written, aim) == written
    if written and not (said or is_todays_value):
        yield Selector(_template(written, aim))
    if (not target.label and not is_a_look(target.id)) or (target.role is Role.FIELD and target.has_inferred_label):
        yield Selector("", role=target.role, fit=Fit.EXACT)


def is_a_moment(label: str) -> bool:
    """True for a label that gives a date or a time in figures."""
    kinds = (found.value.kind for found in find_values(label))
    return any(map(str.isdigit, label)) and not {ValueKind.DATE, ValueKind.TIME}.isdisjoint(kinds)


def _has_a_count(label: str, aim: Aim) -> bool:
    """True if a label's number will differ next time, as in "Cart 2". In a list, a number tells rows apart."""
    numbers = re.findall(r"\d+", label)
    if aim.has_values and aim.subject.target.card:  # its row is known by another text
        return bool(numbers)
    is_listed = label in aim.subject.names or (
        is_among_like(aim.subject.screen, aim.subject.target) and len(numbers) > 1
    )
    is_given = any(map(aim.slots.places, numbers)) or has_clock(label)
    return bool(numbers) and any(map(str.isalpha, label)) and not (is_listed or is_given)


def _template(text: str, aim: Aim) -> str:
    return aim.slots.template(text) if aim.has_values else text
