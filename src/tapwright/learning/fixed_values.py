"""Holds a routine to the values of its task that no step names. The same taps may not always lead to them."""

from collections.abc import Iterator, Sequence

from tapwright.language import Expect, Fit, Role, Selector, Tap, Visible, words
from tapwright.language.templates import fill
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line
from tapwright.screen.diff import diff
from tapwright.screen.pages import headings
from tapwright.screen.resolve import matches


def with_fixed_values_expected(lines: Sequence[Line], slots: Slots) -> list[Line]:
    """Expects each such value ahead of the change that depends on it."""
    steps = "\n".join(str(line.statement) for line in lines)
    names = [name for name in slots.unused_values() if not (name.isdecimal() or words.has_words(steps, name))]
    checked: list[Line] = []
    earlier: list[Move] = []
    expected: list[Selector] = []
    for line in lines:
        for move in line.moves if earlier else ():
            needed = [*_headings_with(names, move, slots), *_texts_stepped_to(earlier, move, slots)]
            fresh = [selector for selector in dict.fromkeys(needed) if selector not in expected]
            checked += (Line(Expect(Visible(selector))) for selector in fresh)
            expected += fresh
        checked.append(line)
        earlier += line.moves
    return checked


def values_stepped_to(inputs: Sequence[Move], slots: Slots) -> list[str]:
    """Lists the task's values that taps brought onto a form before it was saved."""
    shown = (text for place, move in enumerate(inputs) for text in _texts_stepped_to(inputs[:place], move, slots))
    return [value for text in shown for value in slots.shared_with(text.label) if slots.is_free(value)]


def _headings_with(names: Sequence[str], change: Move, slots: Slots) -> Iterator[Selector]:
    """Yields what says whose page is being changed, where only its place led there."""
    for heading in headings(change.before) if change.edits or change.commits else ():
        if any(words.has_words(heading.title, name) for name in names):
            label = slots.template(heading.title)
            yield Selector(label, fit=Fit.ANY_NUMBER if any(map(str.isdigit, label)) else Fit.EXACT)


def _texts_stepped_to(earlier: Sequence[Move], commit: Move, slots: Slots) -> Iterator[Selector]:
    """Yields what a tap such as "Higher" brought onto the form. From another start, it brings something else."""
    taps = (move for move in earlier if isinstance(move.action, Tap) and not (move.commits or move.leaves_page))
    for tap in taps if commit.commits else ():
        change = diff(tap.before, tap.after)
        for old, new in *change.altered, *change.replaced:
            known = (old.label, *(tap.target.names if tap.target else ()))
            said = (text for text in slots.shared_with(new.label) if slots.is_free(text))
            is_news = any(not any(words.has_words(other, text) for other in known) for text in said)
            selector = Selector(slots.template(new.title), role=new.role, fit=Fit.EXACT)
            is_a_value = new.role is old.role and new.role is not Role.ITEM
            if is_news and is_a_value and matches(commit.before, fill(selector, slots.examples)):
                yield selector
