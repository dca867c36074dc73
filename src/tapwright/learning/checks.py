"""The line that ends a routine: a check of what the demonstration brought about, or a fresh reading of its answer."""

import re
from collections.abc import Sequence

from tapwright.language import (
    Call,
    Danger,
    Expect,
    Fewer,
    Fit,
    If,
    Read,
    Role,
    Selector,
    SlotKind,
    Statement,
    Step,
    Visible,
    words,
)
from tapwright.language.program import Simple, options_of, simple_statements
from tapwright.language.slot_types import spellings
from tapwright.language.templates import SLOT
from tapwright.learning.demonstration import Demonstration, Move
from tapwright.learning.slots import Slots
from tapwright.learning.statements import learned, target_of
from tapwright.learning.tidying import CannotLearn
from tapwright.runtime.guard import judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import matches, surroundings


def closing_lines(shown: Demonstration, moves: list[Move], lines: list[Statement], slots: Slots) -> list[Simple]:
    """Returns the line that ends a routine, or none if its last step checks itself or nothing can be checked."""
    last = moves[-1].action if moves else None
    if shown.has_answer and not any(isinstance(move.action, Read) for move in moves):
        return [_reading(shown, slots)]
    if isinstance(last, Expect | Read | Call | If) or (isinstance(last, Step) and last.reads_back):
        return []  # it checks itself
    if deleted := _deleted(shown, moves, slots):
        return [deleted]
    if in_card := _in_its_card(shown, moves, lines):
        return [in_card]
    earlier = [move.before for move in moves]
    news = [
        (element, text)
        for element in shown.final.elements
        if element.role is not Role.FIELD
        for text in _checkable_names(element)
        if _count(shown.final, text) > max((_count(screen, text) for screen in earlier), default=0)
    ]
    scored = [found for element, text in news if (found := _as_check(element, text, slots, shown.cited))]
    return [min(scored, key=lambda pair: pair[0])[1]] if scored else _closed(shown, moves)


def _checkable_names(element: Element) -> Sequence[str]:
    """Returns an element's names, without the first if it has several texts."""
    return element.names[1:] if len(element.texts) > 1 else element.names


def _in_its_card(shown: Demonstration, moves: list[Move], lines: list[Statement]) -> Simple | None:
    """Makes a check for what the last tap brought to its own card, as Add brings a stepper."""
    last = moves[-1] if moves else None
    steps = [options_of(statement)[0] for statement in simple_statements(lines)]
    aimed = target_of(steps[-1]) if steps else Selector("")
    card = last and last.target and last.before.card_of(last.target)
    if not (last and card and aimed.within):
        return None
    was = {member.title for member in last.before.family(card)}
    now = (member for e in shown.final.elements if e.label == card.label for member in shown.final.inside(e))
    added = (member.title for member in now if member.title not in was)
    new = next((title for title in added if not re.search(r"\d|^$", title)), None)
    return Expect(Visible(Selector(new, aimed.within, fit=aimed.fit))) if new else None


def _deleted(shown: Demonstration, moves: list[Move], slots: Slots) -> Simple | None:
    """Makes a check that the touched row is gone, if the demonstration deleted one."""
    risks = [judge_touch(move.before, move.target) for move in moves if move.target]
    if not any(risk and risk.danger is Danger.DELETE for risk in risks):
        return None
    for move in moves:
        row = move.target and (move.before.card_of(move.target) or move.target)
        if row and row.area and _count(shown.final, row.title) < _count(move.before, row.title):
            return learned(Expect(Fewer(Selector(slots.template(row.title)))))
    return None


def _closed(shown: Demonstration, moves: list[Move]) -> list[Simple]:
    """Makes a check that the Save button is gone, for an app where saving leaves no other mark.

    Each edit has been checked already, and the app took them if it closed its editor.
    """
    saver = moves[-1].target if moves else None
    has_closed = saver and words.starts_with(saver.label, "save") and not _count(shown.final, saver.title)
    return [learned(Expect(Fewer(Selector(saver.title))))] if saver and has_closed else []


def _count(screen: Screen, text: str) -> int:
    return len(matches(screen, Selector(text, fit=Fit.EXACT), lambda element: element.role is not Role.FIELD))


def _as_check(element: Element, text: str, slots: Slots, cited: list[str]) -> tuple[tuple[object, ...], Simple] | None:
    """Makes a check of a new text, with a rank in which lower is better. Returns None if the text will not do.

    The best check holds the most of the task's values, and nothing that is likely to differ next time.
    """
    template = slots.template(text)
    rest = SLOT.sub("", template)
    used = SLOT.findall(template)
    listed = [
        value for slot in slots.found.values() if slot.kind is SlotKind.LIST for value in words.split(slot.example)
    ]
    has_list = any(words.has_words(rest, name) for value in listed if len(value) > 3 for name in spellings(value))
    is_bare = len(words.split(rest)) < 4 and not re.search(r"\d", rest) and not has_list
    if used and not is_bare:
        name = max((name for name, _ in used), key=lambda name: len(slots.found[name].example))
        is_telling = len(slots.found[name].example) > 2
        return ((-0.5,), Expect(Visible(Selector(f"{{{name}}}")))) if is_telling else None
    if used:
        return (-len(used), len(rest)), learned(Expect(Visible(Selector(template))))
    has_own_number = not all(map(slots.places, re.findall(r"\d+", text)))
    is_content = element.role is Role.ITEM or element.card is not None
    if has_list or (is_content and slots.found) or not any(map(str.isalpha, text)) or has_own_number:
        return None
    rank = (0, not any(words.has_words(text, one) for one in cited), element.is_control)
    return rank, learned(Expect(Visible(Selector(text))))


def _reading(shown: Demonstration, slots: Slots) -> Simple:
    """Makes the step that reads the answer afresh.

    It is anchored on what names the answer, such as "Saturday", and never on the answer itself.
    """
    if words.contains(shown.task, "reckoning"):
        raise CannotLearn("The answer was worked out, not read, so a routine could not give it afresh.")
    cited = [element for text in shown.cited for element in matches(shown.final, Selector(text))[:1]]
    names = [name for element in cited[:1] for member in surroundings(shown.final, element) for name in member.names]
    anchors = sorted((name for name in names if slots.places(name)), key=len, reverse=True)
    if len({element.card or element.number for element in cited}) != 1 or not anchors:
        raise CannotLearn(
            "The answer is not beside anything that the task names, so a routine could not find it afresh."
        )
    within = [text for text in anchors[1:] if not words.has_words(anchors[0], text)]
    label, *others = (slots.claim(text, "name") or text for text in (anchors[0], *within))
    return learned(Read(Selector(label, tuple(others))))
