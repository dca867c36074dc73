"""Proposes the signs that an app has accepted something, for where it shows no record. The surest come first."""

import re
from collections.abc import Iterator

from tapwright.language import Changed, Condition, Fit, Reached, Role, Selector, Visible, words
from tapwright.language.templates import number_in
from tapwright.learning.demonstration import is_a_query, writes
from tapwright.learning.ending import Ending, single_names
from tapwright.learning.records import rows_that_came
from tapwright.learning.slots import value_runs
from tapwright.learning.statements import target_of
from tapwright.runtime.guard import is_about_search
from tapwright.screen import Element
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.lists import swipe_to_uncover

_MAX_LABEL_LENGTH = 60
_MAX_MESSAGE_LENGTH = 100


def messages(ending: Ending) -> Iterator[Condition]:
    """Proposes the app's own word that it worked."""
    last = ending.last
    texts = [*last.toasts, *(name for element in filter(_is_a_notice, ending.said) for name in single_names(element))]
    for text in texts if any(move.commits and move.target for move in ending.inputs) or last.toasts else ():
        is_good = words.contains(text, "success") or (text in last.toasts and not _may_be_a_refusal(text, ending))
        pieces = ending.steady_pieces(text)
        if is_good and len(text) <= _MAX_MESSAGE_LENGTH and pieces == [text]:
            yield Visible(Selector(text, fit=Fit.EXACT))
        elif is_good and len(text) <= _MAX_MESSAGE_LENGTH and pieces:  # it names the record, or counts
            label = max(pieces, key=lambda piece: (words.contains(piece, "success"), len(piece)))
            others = [piece for piece in pieces if piece != label][:1] + value_runs(ending.slots.template(text))[:1]
            yield from (Visible(Selector(label, (other,))) for other in others)
            yield Visible(Selector(label))


def results(ending: Ending) -> Iterator[Condition]:
    """Proposes that the list has other rows, after a query. What they say depends on the query."""
    if is_a_query(ending.inputs) and not ending.last.leaves_page:
        yield Changed(Selector("", nth=1, fit=Fit.ANY_ROW))


def pages(ending: Ending) -> Iterator[Condition]:
    """Proposes the labels of the page that came, or what is new on the one that stayed."""
    return (Visible(selector) for selector in _landmarks(ending) if not _may_be_a_refusal(selector.label, ending))


def numbers(ending: Ending) -> Iterator[Condition]:
    """Proposes the texts whose numbers have changed since their page was last seen, such as a total."""
    views = (move.before for move in reversed(ending.inputs) if is_same_page(move.before, ending.final))
    change = diff(next(views, ending.final), ending.final)
    counted = [new for old, new in change.altered if old.label != new.label and _wording(old) == _wording(new)]
    # A count may also take the place of other words, as "5 of 14" does of "14 tracks".
    texts = dict.fromkeys(new for _, new in change.replaced if new.role is Role.TEXT)
    counted += (new for new in texts if number_in(new.label) and not (new.area or new.card))
    for new in counted:
        is_a_clock = re.search(r"\d:\d\d|\bago\b", new.label)
        if new.role is not Role.FIELD and not is_a_clock:
            row = target_of(ending.steps[-1]).within
            asked = [number for number in re.findall(r"\d+", new.label) if ending.slots.places(number)]
            if row and asked:  # it was to reach that number, and not only to change
                yield Visible(Selector(ending.slots.template(asked[0]), row))
                continue
            yield from (Changed(Selector(name, fit=Fit.EXACT)) for name in new.names if ending.is_steady(name))
            yield Changed(Selector("", id=new.id) if new.id else Selector(new.label, fit=Fit.ANY_NUMBER))


def arrivals(ending: Ending) -> Iterator[Condition]:
    """Proposes a page that was seen earlier too. Reaching it proves something only if nothing was to be saved."""
    if ending.last.leaves_page and not writes(ending.inputs):
        yield from (Reached(record.target) for record in rows_that_came(ending))
        yield from map(Reached, _landmarks(ending))


def _may_be_a_refusal(text: str, ending: Ending) -> bool:
    """True for an instruction on a form that is still open, as "Enter a valid time" is."""
    is_an_order = any(words.starts_with(text, kind) for kind in ("command", "error")) or text.lower().startswith(
        "please"
    )
    return (is_an_order or not text) and _is_form_still_open(ending)


def _is_form_still_open(ending: Ending) -> bool:
    last = ending.last
    filled = {
        (e.label, e.value) for e in last.before.elements if e.role is Role.FIELD and e.value and not is_about_search(e)
    }
    now = {(element.label, element.value) for element in ending.final.elements}
    return last.commits and bool(filled) and filled <= now and not last.leaves_page


def _landmarks(ending: Ending) -> list[Selector]:
    """Ranks the steady texts of the last screen. Where there are slots, only the page's own frame is sure to stay."""
    last, has_slots = ending.last, bool(ending.slots.found)
    asked = {words.stem(word) for word in words.split(ending.slots.task) if word not in words.phrases("filler")}
    touched = last.target.names if last.target else ()
    ranks: dict[Selector, tuple[bool, ...]] = {}
    # Back on a page that was seen before, a control that has only scrolled into view is no news.
    has_returned = (
        last.commits and last.leaves_page and any(is_same_page(m.before, ending.final) for m in ending.inputs)
    )
    # Nor is one at the edge of a list whose rows have shifted. It may be the start of the next row.
    has_shifted = last.commits and diff(last.before, ending.final).has_moved
    listed = (e for e in ending.said if e.area and (e.is_control or e.card))
    uncovered = {element for element in listed if has_returned or (has_shifted and swipe_to_uncover(element))}
    for element in (element for element in ending.said if element not in uncovered):
        is_content = element.role is Role.ITEM or element.card is not None
        may_vary = has_slots and (not element.is_control or element.area is not None)
        for name in single_names(element):
            if ending.is_steady(name) and len(name) <= _MAX_LABEL_LENGTH and not (is_content and has_slots):
                is_cited = any(words.has_words(name, text) for text in ending.cited)
                is_asked = not asked.isdisjoint(map(words.stem, words.split(name)))
                role = Role.TEXT if name in touched and element.role is Role.TEXT else None
                rank = not is_cited, is_content, may_vary, not is_asked, element.area is not None, element.is_control
                ranks.setdefault(Selector(name, role=role, fit=Fit.EXACT), rank)
        if element.id and not is_content:
            ranks.setdefault(
                Selector("", id=element.id), (True, not has_slots, element.area is not None, True, True, True)
            )
    return sorted(ranks, key=ranks.__getitem__)


def _is_a_notice(element: Element) -> bool:
    """True for an element that tells the user something. One that can be tapped away is still a sentence."""
    return not element.is_control or (len(element.label.split()) > 2 and not element.card)


def _wording(element: Element) -> str:
    return re.sub(r"[\d.,\s]", "", element.label)
