"""The transitions that still count towards a task, and the texts that they account for."""

from collections.abc import Iterator, Sequence

from tapwright.language import Call, Open, Press, Role, words
from tapwright.runtime import Transition, is_about_search, save_button
from tapwright.runtime.transition import contents_of
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page
from tapwright.screen.pages import headings
from tapwright.screen.resolve import surroundings
from tapwright.screen.time_pickers import time_picker


def trail_of(transitions: Sequence[Transition], now: Screen) -> list[Transition]:
    """Drops each visit to another page that left nothing behind."""
    kept: list[Transition] = []
    for one in transitions:
        kept = [*_without_detour(kept, one.before), one]
    return _without_detour(kept, now)


def pending_edits(trail: Sequence[Transition]) -> list[Transition]:
    """Lists the edits that no commit has followed. A dialog's OK does not commit the form behind it."""
    edits: list[Transition] = []
    for one in trail:
        if one.commits:
            closes_a_dialog = one.before.is_modal and not one.after.is_modal
            edits = [edit for edit in edits if closes_a_dialog and is_same_page(edit.before, one.after)]
        elif one.edits:
            edits.append(one)
    return edits


def texts_of_steps(trail: Sequence[Transition], with_searches: bool = True) -> Iterator[str]:
    """Yields what the steps entered, and what the things that they touched say."""
    for place, one in enumerate(trail):
        if isinstance(one.step, Open | Call):
            yield one.step.name if isinstance(one.step, Open) else one.step.text
        elif one.entered and (one.edits or with_searches) and not _is_overwritten(one, trail[place + 1 :]):
            yield from (one.entered, one.value or "")
            yield from _texts_round(one.before, one.target) if one.target and one.target.card else ()
        elif one.target and not one.entered:
            yield from _texts_round(one.before, one.target)


def texts_of_page(screen: Screen, with_searches: bool = True) -> Iterator[str]:
    """Yields what a page says of its subject and holds in its controls. Its rows and its offers are left out."""
    titles = headings(screen)
    unchosen = {name for element in screen.elements if element.checked is False for name in element.names}
    if (picker := time_picker(screen)) and picker.value is not None:
        yield f"{picker.value:%I:%M %p}"
    for element in screen.elements:
        is_a_caption = element.role in (Role.TEXT, Role.ITEM) and not screen.row_of(element)
        if element.role in (Role.FIELD, Role.DROPDOWN, Role.SLIDER):
            yield from element.contents if with_searches or not is_about_search(element) else ()
        elif element.checked is not None:
            yield from [element.label] if element.checked and not element.card else ()
        elif element in titles or (is_a_caption and element.label not in unchosen):
            yield element.label


def texts_that_came(trail: Sequence[Transition], now: Screen) -> Iterator[str]:
    """Yields the rows that an edit, a commit or a tap within a row has brought or changed."""
    if any(one.commits or one.edits or (one.target and one.target.card and not one.leaves_page) for one in trail):
        old = {text for one in trail for element in one.before.elements for text in element.contents}
        yield from (element.label for element in now.elements if element.label not in old and not element.checked)


def _texts_round(screen: Screen, element: Element) -> Sequence[str]:
    if row := screen.row_of(element):
        return contents_of(row)
    captions = (other for other in surroundings(screen, element) if other is element or not other.is_control)
    return [text for other in captions for text in other.contents]


def _is_overwritten(edit: Transition, later: Sequence[Transition]) -> bool:
    for other in later:
        if edit.commits or other.commits or other.leaves_page:
            return False
        if other.entered and _place_of(other) == _place_of(edit):
            return True
    return False


def _place_of(edit: Transition) -> object:
    return (edit.target.label, edit.target.id, edit.target.bounds) if edit.target else edit.step.selector


def _without_detour(trail: list[Transition], now: Screen) -> list[Transition]:
    for place, one in reversed(list(enumerate(trail))):
        if one.commits or (one.edits and not save_button(one.before)):
            break
        if is_same_page(one.before, now) and not is_same_page(one.before, one.after):
            return trail[:place] if _goes_back(trail[-1]) and not one.after.is_modal else trail
    return trail


def _goes_back(one: Transition) -> bool:
    label = one.target.label if one.target else ""
    return isinstance(one.step, Press | Open) or words.equals(label, "way_back") or words.equals(label, "cancel")
