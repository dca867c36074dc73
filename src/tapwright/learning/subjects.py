"""Holds a routine to what its task names, where only a page's heading shows that and no step chose it."""

from collections.abc import Sequence

from tapwright.language import Expect, Fit, Selector, Visible, words
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line
from tapwright.screen.pages import headings


def with_subjects_expected(lines: Sequence[Line], slots: Slots) -> list[Line]:
    """Expects such a heading before the first change on its page. The same taps may one day open another's page."""
    steps = "\n".join(str(line.statement) for line in lines)
    untied = [name for name in slots.unused_values() if not (name.isdecimal() or words.has_words(steps, name))]
    checked: list[Line] = []
    for line in lines:
        changes = [move for move in line.moves if move.edits or move.commits]
        if checked and changes and (heading := _heading_with(untied, changes[0], slots)):
            checked.append(Line(Expect(Visible(heading))))
            untied = [name for name in untied if not words.has_words(heading.label, name)]
        checked.append(line)
    return checked


def _heading_with(names: Sequence[str], move: Move, slots: Slots) -> Selector | None:
    for title in (heading.title for heading in headings(move.before)):
        if any(words.has_words(title, name) for name in names):
            has_a_number = any(map(str.isdigit, slots.template(title)))
            return Selector(slots.template(title), fit=Fit.ANY_NUMBER if has_a_number else Fit.EXACT)
    return None
