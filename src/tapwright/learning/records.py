"""Proposes the checks that rest on the record: a row with the task's values that came, changed or went."""

from collections.abc import Iterator

from tapwright.language import (
    Condition,
    Danger,
    Entering,
    Fewer,
    Fit,
    Read,
    Role,
    Select,
    Selector,
    Set,
    SlotKind,
    Tap,
    Visible,
    words,
)
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.learning.ending import Ending, single_names
from tapwright.learning.fixed_values import values_stepped_to
from tapwright.learning.slots import value_runs
from tapwright.learning.statements import target_of
from tapwright.runtime import is_commit_label
from tapwright.screen.diff import is_same_page
from tapwright.screen.looks import is_a_look
from tapwright.screen.pages import headings
from tapwright.screen.resolve import matches, rows_under


def rows_that_went(ending: Ending) -> Iterator[Condition]:
    """Proposes the rows that were touched, if the lesson deleted something or its last step was within a row."""
    last = ending.last
    has_deleted = any((risk := move.risk) and risk.danger is Danger.DELETE for move in ending.inputs)
    is_in_a_row = last.target is not None and (last.target.card is not None or target_of(ending.steps[-1]).within)
    is_within_a_row = is_in_a_row and not last.leaves_page
    if not (has_deleted or is_within_a_row):
        return
    for step in reversed(ending.steps if has_deleted else ending.steps[-1:]):
        selector = target_of(step)
        for template in (*selector.within, selector.label):
            for run in value_runs(template)[:1]:
                is_whole = run == template and selector.fit is Fit.EXACT
                yield from (Fewer(Selector(run, fit=fit)) for fit in (Fit.EXACT, Fit.WORDS)[: 1 if is_whole else 2])
    for move in reversed(ending.inputs if has_deleted else []):
        row = move.target and (move.before.card_of(move.target) or move.target)
        is_listed_here = is_same_page(move.before, ending.final)
        if row and row.texts and row.area and is_listed_here and (row is not move.target or not move.commits):
            yield Fewer(Selector(ending.slots.template(row.title), fit=Fit.EXACT))


def rows_that_left(ending: Ending) -> Iterator[Condition]:
    """Proposes the row that the task names, where the lesson ends on its list. It may have been moved elsewhere."""
    last = ending.last
    acts_on_a_selection = isinstance(last.action, Tap) and len(ending.inputs) > 1 and not last.leaves_page
    if last.commits or isinstance(last.action, Set) or acts_on_a_selection:
        named = (text for step in ending.steps for text in (*target_of(step).within, target_of(step).label))
        lists = [move.before for move in ending.inputs if is_same_page(move.before, ending.final)]
        for row in (Selector(text, fit=Fit.EXACT) for text in named if SLOT.fullmatch(text)):
            if any(matches(screen, fill(row, ending.slots.examples)) for screen in lists):  # and not only on its form
                yield Fewer(row)


def values_in_named_row(ending: Ending) -> Iterator[Condition]:
    """Proposes what was set, in the row that the task names: a date or a time in any form, or a value stepped to."""
    slots = ending.slots.found
    moments = [f"{{{name}}}" for name, slot in slots.items() if slot.kind in (SlotKind.DATE, SlotKind.TIME)]
    stepped_to = values_stepped_to(ending.inputs, ending.slots)
    rows = [f"{{{name}}}" for name, slot in slots.items() if slot.kind is SlotKind.TEXT]
    return (Visible(Selector(value, (row,))) for value in (*moments, *stepped_to) for row in rows)


def rows_that_moved(ending: Ending) -> Iterator[Condition]:
    """Proposes the row that the task names under its section's heading, as an archived one is."""
    texts = (element.label for element in ending.said if element.may_be_text and not element.card)
    for heading in filter(ending.is_steady, texts):
        titles = (ending.slots.template(row.title) for row in rows_under(ending.final, heading))
        yield from (Visible(Selector(text, (heading,), fit=Fit.EXACT)) for text in titles if SLOT.fullmatch(text))


def whole_rows_that_came(ending: Ending) -> Iterator[Condition]:
    """Proposes those of the rows that have a value which was entered, and the name of any row that was opened."""
    entered = _entered(ending)
    opened = {name for step in ending.steps if isinstance(step, Tap) for name in names_in(step)} - entered
    titles = {ending.slots.template(heading.title) for heading in headings(ending.final)}
    is_on_its_page = any(f"{{{name}}}" in titles for name in opened)
    for condition in rows_that_came(ending):
        held = set(names_in(condition))
        if held & entered and (held & opened or not opened or is_on_its_page):
            yield condition


def rows_that_came(ending: Ending) -> Iterator[Condition]:
    """Proposes each row that holds values of the task, those with the most first."""
    examples = ending.slots.examples
    entered = _entered(ending)
    sources = _only_read(ending)
    ranks: dict[Selector, tuple[object, ...]] = {}
    for element in ending.said:
        row = ending.values_in_row(element)
        if sources.intersection(names_in(list(row))):
            continue  # it is the row that a value was copied from
        for template in map(ending.slots.template, element.names):
            for label in value_runs(template)[:1]:
                others = tuple(run for run in row if set(names_in(run)).isdisjoint(names_in(label)))
                for selector in _ways_to_name(label, template, others, all(row[run] for run in others), element.role):
                    if not _is_by_chance(fill(selector, examples), label != template):
                        is_entered = bool(entered.intersection(names_in(label)))
                        rank = -len(set(names_in(selector))), not is_entered, selector.fit is not Fit.EXACT
                        ranks.setdefault(selector, (*rank, -len(fill(label, examples))))
    return (Visible(selector) for selector in sorted(ranks, key=ranks.__getitem__))


def marks(ending: Ending) -> Iterator[Condition]:
    """Proposes what is new about the thing that was acted on: a word, a button, or the option that was chosen."""
    last = ending.last
    within = target_of(ending.steps[-1]).within
    card = last.target and last.before.card_of(last.target)
    options = (
        move.target
        for move in ending.inputs[-2:]
        if move.before.is_modal or (move.target and move.target.checked is not None)
    )
    chosen = {name for option in options if option for name in option.names if not is_commit_label(name)}
    for element in ending.said:
        own_card = ending.final.card_of(element)
        values = tuple(ending.values_in_row(element))
        has_its_title = bool(card and own_card and own_card.title == card.title)
        is_in_that_row = bool(within) and (has_its_title or set(within) <= set(values))
        if is_in_that_row and is_a_look(element.id) and last.target and element.bounds.overlaps(last.target.bounds):
            yield Visible(Selector("", within, id=element.id, fit=Fit.EXACT))  # a star or a box has another look now
        for name in single_names(element):
            template = ending.slots.template(name)
            if is_in_that_row and ending.is_steady(name):
                yield from (Visible(Selector(name, within, fit=fit)) for fit in (Fit.WORDS, Fit.EXACT))
            elif template != name and not SLOT.fullmatch(template) and ending.is_steady_template(template):
                yield Visible(Selector(template, fit=Fit.EXACT))
            elif name in chosen and name != element.title and ending.is_steady(element.title):
                yield Visible(Selector(template, (element.title,), fit=Fit.EXACT))
            elif name not in chosen and any(words.has_words(name, text) for text in chosen) and ending.is_steady(name):
                yield Visible(Selector(name, fit=Fit.EXACT))


def _entered(ending: Ending) -> set[str]:
    """Gives the names of the values that were typed or chosen, and not only used to find a row."""
    texts = (
        step.option if isinstance(step, Select) else step.text for step in ending.steps if isinstance(step, Entering)
    )
    chosen = (name for name, slot in ending.slots.found.items() if slot.kind in (SlotKind.NUMBER, SlotKind.CHOICE))
    return {*(name for text in texts for name in names_in(text)), *chosen}


def _only_read(ending: Ending) -> set[str]:
    """Gives the names of the values that only say which row to read."""
    read = {name for step in ending.steps if isinstance(step, Read) for name in names_in(step)}
    return read.difference(*(names_in(step) for step in ending.steps if not isinstance(step, Read)))


def _ways_to_name(label: str, template: str, others: tuple[str, ...], are_whole: bool, role: Role) -> list[Selector]:
    alone = Fit.EXACT if label == template else Fit.WORDS
    ways = [Selector(label, others, fit=alone if are_whole else Fit.WORDS), Selector(label, fit=alone)]
    # As a heading it is new, though the link that led here had the same words.
    return [*ways, Selector(label, role=Role.TEXT, fit=alone)] if role is Role.TEXT else ways


def _is_by_chance(selector: Selector, is_within_other_words: bool) -> bool:
    """True for a selector that rests on one digit, in a text that says other things."""
    return is_within_other_words and not selector.within and len(selector.label) < 2 and selector.label.isdecimal()
