"""Resolves a selector to the one element that it describes, and refuses to guess."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate, dropwhile, islice, takewhile
from typing import NamedTuple

from tapwright.errors import AmbiguousTarget, TargetNotFound
from tapwright.language import Fit, Role, Selector, quote, words
from tapwright.language.values import Value, ValueKind
from tapwright.language.values.datetimes import has_clock, with_plain_times
from tapwright.language.values.spoken_dates import MONTH, WEEKDAY
from tapwright.remedies import Remedy
from tapwright.screen.dials import is_on_dial
from tapwright.screen.element import Element, shorten
from tapwright.screen.icons import icons_called
from tapwright.screen.lists import listed_rows
from tapwright.screen.looks import is_same_id
from tapwright.screen.node_addresses import unlisted_at
from tapwright.screen.partial_labels import is_negated, may_stand_for
from tapwright.screen.ranking import related
from tapwright.screen.screen import Screen

Fits = Callable[[Element], bool]
"""Which elements a step can act on at all: only a field takes typing."""

_MAX_LISTED = 6
_FIGURE = rf"\S+@\S+\.\w+|-?\d(?:[\d.,-]*\d)?|\b(?:{MONTH}|{WEEKDAY}|[ap]m)\b"
_CROSSES = ("x", "×", "✕")
_PRESSABLE = {Role.BUTTON, Role.ITEM, Role.TAB}


class Match(IntEnum):
    EXACT = 0
    OTHER_CASE = 1
    PART = 2
    NONE = 3


class Score(NamedTuple):
    """How badly an element fits a selector. Lower is better, and each field outweighs all that follow it."""

    match: Match
    number_differs: bool = False
    is_typed: bool = False
    """Whether the label is only a field's typed text. A search box gives way to the result that it found."""
    is_other_role: bool = False
    is_plain_text: bool = False
    has_inferred_label: bool = False
    has_longer_label: bool = False


def anything(_: Element) -> bool:
    return True


def match(names: Iterable[str], label: str) -> Match:
    exact, folded = words.tidy(label), words.fold(label)
    is_a_time = has_clock(label)
    folded = with_plain_times(folded) if is_a_time else folded
    value = Value.parse(label)
    is_a_value = value.kind not in (ValueKind.TEXT, ValueKind.YES_OR_NO) and any(map(str.isdigit, label))
    has_spellings = is_a_value or folded in words.phrases("same_name")
    best = Match.NONE
    for name in names:
        if name == exact:
            return Match.EXACT
        other = with_plain_times(words.fold(name)) if is_a_time else words.fold(name)
        if other == folded or (has_spellings and Value.parse(name).kind is value.kind and value.equals(name)):
            best = Match.OTHER_CASE
        elif best is Match.NONE and (folded in other or is_a_value):
            is_held = words.has_words(other, folded) or (is_a_value and (value.is_in(name) or value.is_owed_in(name)))
            best = Match.PART if is_held and not is_negated(name, label) else best
    return best


def matches(screen: Screen, selector: Selector, fits: Fits = anything) -> list[Element]:
    """All the elements that fit equally well, in reading order, before `nth` picks one."""
    if selector.fit is Fit.ANY_ROW:
        return list(filter(fits, listed_rows(screen)))
    if selector.fit is Fit.NODE:
        return [element for element in [unlisted_at(screen, selector.id)] if element and fits(element)]
    scored = [
        (score, element)
        for element in _scope(screen, selector)
        if (score := _score(element, selector)).match < _too_far(selector) and fits(element)
    ]
    if len(scored) > 1 and selector.label.isdecimal():  # a dial's number beats the same number on its display
        on_dial = [(score, e) for score, e in scored if score.match < Match.PART and is_on_dial(screen.elements, e)]
        scored = on_dial or scored
    best = min((score for score, _ in scored), default=None)
    found = in_reading_order(element for score, element in scored if score == best)
    if len(found) > 1 and found[0].link and not selector.nth and all(e.link == found[0].link for e in found):
        return found[:1]
    # A product's picture and its title are two links to one place.
    card = screen.card_of(found[0]) if len(found) > 1 else None
    if card and all(element.card == card.number and element.title == card.title for element in found):
        return found[-1:]
    return found


def targets(screen: Screen, selector: Selector, fits: Fits = anything) -> list[Element]:
    """Lists the matches that a step may act on. Part of a label will do only if the rest leaves its meaning alone."""

    def may_be_acted_on(element: Element) -> bool:
        is_by_part = selector.is_by_label and _score(element, selector).match is Match.PART
        return fits(element) and (not is_by_part or may_stand_for(screen, element, selector.label))

    found = matches(screen, selector, may_be_acted_on)
    may_be_an_icon = not found and selector.fit is Fit.WORDS and selector.is_by_label and not selector.role
    return icons_called(screen, selector.label, filter(fits, _scope(screen, selector))) if may_be_an_icon else found


def resolve(screen: Screen, selector: Selector, fits: Fits = anything) -> Element:
    """Finds the one element that a step is to act on."""
    found = targets(screen, selector, fits)
    if not found and (near := matches(screen, selector, fits)):
        raise TargetNotFound(
            f"{selector} is not on the screen. It is only a part of {near[0].brief()}, which is something else. "
            "If that is what you mean, give its whole label."
        )
    return only_one(screen, selector, found, fits)


def only_one(screen: Screen, selector: Selector, found: list[Element], fits: Fits = anything) -> Element:
    """Picks the selector's element from its matches, or says why there is not exactly one."""
    if len(found) < (selector.nth or 1):
        raise not_found(screen, selector, fits)
    if len(found) > 1 and not selector.nth:
        choices = [f"nth {n} ({_describe(screen, element)})" for n, element in enumerate(found[:_MAX_LISTED], 1)]
        raise AmbiguousTarget(
            f"{selector} matches {len(found)} elements: {', '.join(choices)}. "
            'Say which, with `in "its card"` or `nth N`.'
        )
    return found[(selector.nth or 1) - 1]


def not_found(screen: Screen, selector: Selector, fits: Fits = anything) -> TargetNotFound:
    """Says whether the card or the control was absent, and what was there in its place."""
    scope = _scope(screen, selector)
    if count := len(matches(screen, selector, fits)):
        return TargetNotFound(f"{selector} is not on the screen: only {count} of them can be seen.")
    if unfit := matches(screen, selector):
        return TargetNotFound(f"{selector} is on the screen as {unfit[0].brief()}, which this step cannot act on.")
    for other in matches(screen, replace(selector, cells=()), fits)[:1]:
        header, text = _other_cell(screen, other, selector) or ("", "")
        return TargetNotFound(f"{selector} is only in another row, which has {quote(text)} as its {header}.")
    if selector.within and scope:
        held = ", ".join(element.brief(30) for element in scope[:_MAX_LISTED])
        return TargetNotFound(f"{selector} is not on the screen. That card holds: {held}.")
    missing = " ".join(selector.within) or selector.label
    problem = (
        f"No card with {' and '.join(map(quote, selector.within))} is" if selector.within else f"{selector} is not"
    )
    near = dict.fromkeys(quote(shorten(element.title, 50)) for element in related(screen.elements, missing)[:3])
    hint = f"Did you mean {' or '.join(near)}?" if near else str(Remedy.LOOK)
    icons = [e for e in screen.elements if e.role is Role.BUTTON and not e.texts and not e.card][:_MAX_LISTED]
    if icons and not near:
        hint = f"These have no text: {', '.join(_with_place(screen, icon) for icon in icons)}. {hint}"
    if (screen.is_blank or screen.canvas) and not screen.is_from_pixels:
        hint = "This screen's tree is all but empty. With the `ocr` extra, its text is read from pixels."
    return TargetNotFound(f"{problem} on the screen. {hint}")


def _with_place(screen: Screen, element: Element) -> str:
    centre, frame = element.bounds.centre, screen.frame
    down = ("top", "middle", "bottom")[min(3 * centre.y // max(frame.bottom, 1), 2)]
    across = ("left", "centre", "right")[min(3 * centre.x // max(frame.right, 1), 2)]
    return f"{element.brief()} at the {down} {across}"


def named_card(screen: Screen, selector: Selector) -> Element | None:
    """The card that the selector's `in` names in full, if it is on the screen."""
    scope = _scope(screen, selector) if selector.within else []
    names = [name for element in scope for name in (*element.names, *element.unseen, *after_caption(element))]
    return scope[0] if scope and all(match(names, part) < Match.PART for part in selector.within) else None


def in_reading_order(elements: Iterable[Element]) -> list[Element]:
    rows: list[list[Element]] = []
    for element in sorted(elements, key=lambda element: element.bounds.top):
        if rows and element.bounds.top < rows[-1][0].bounds.centre.y:
            rows[-1].append(element)
        else:
            rows.append([element])
    return [element for row in rows for element in sorted(row, key=lambda element: element.bounds.left)]


def surroundings(screen: Screen, element: Element) -> list[Element]:
    """What `in` can name for an element: its card, or else its row."""
    if element.card or screen.inside(element):
        return screen.family(element)
    return [other for other in screen.elements if not other.card and other.bounds.level_with(element.bounds)]


def _score(element: Element, selector: Selector) -> Score:
    if selector.role and element.role is not selector.role and not {selector.role, element.role} <= _PRESSABLE:
        return Score(Match.NONE)
    is_other_role = selector.role not in (None, element.role)
    if selector.id:
        return Score(Match.EXACT if is_same_id(element.id, selector.id) else Match.NONE, is_other_role=is_other_role)
    if not words.tidy(selector.label):
        is_bare = not element.label or (element.role is Role.FIELD and element.has_inferred_label)
        return Score(Match.EXACT if is_bare else Match.NONE, is_other_role=is_other_role)
    fit = match(element.names, selector.label)
    if fit >= Match.PART and element.is_drawn and _is_misread(element, selector.label):
        fit = Match.OTHER_CASE
    if fit is Match.NONE and words.fold(selector.label) in _CROSSES and words.equals(element.label, "close"):
        fit = Match.OTHER_CASE  # which is what a cross is called in a tree
    if (
        fit is Match.NONE
        and selector.role is element.role
        and words.fold(element.caption) == words.fold(selector.label)
    ):
        return Score(Match.EXACT, has_inferred_label=True, has_longer_label=True)
    if fit is Match.NONE and len(element.texts) > 1 and _is_across_texts(element, selector.label):
        fit = Match.PART  # "12:30" and "PM" may be two texts
    if fit >= Match.PART and _has_other_number(element, selector):
        return Score(Match.OTHER_CASE, number_differs=True)
    is_whole = fit < Match.PART and words.fold(element.label) == words.fold(selector.label)
    is_typed = element.role is Role.FIELD and match(own_names(element), selector.label) > fit
    return Score(
        max(fit, Match.OTHER_CASE) if is_typed else fit,
        is_typed=is_typed,
        is_other_role=is_other_role,
        is_plain_text=not element.is_control,
        has_inferred_label=element.has_inferred_label and not is_typed,
        has_longer_label=not is_whole,
    )


def _is_misread(element: Element, label: str) -> bool:
    """Whether it has the label but for line breaks, and the spaces and marks that OCR is unsure of between words."""

    def letters(text: str) -> str:
        return re.sub(r"(?<!\d)[\W_](?!\d)|(?<!\d) | (?!\d)", "", words.fold(text))

    wrapped = accumulate(element.texts, lambda above, below: f"{above} {below}")
    return len(letters(label)) > 3 and letters(label) in map(letters, (*element.names, *wrapped))


def _is_across_texts(element: Element, label: str) -> bool:
    joined = element.label.replace(", ", " ")
    return match([joined], label) < Match.NONE


def _has_other_number(element: Element, selector: Selector) -> bool:
    """Whether the label is the one wanted but for a number: 6 for "06", or any other where the selector allows it."""
    label = selector.label
    if selector.fit is Fit.ANY_NUMBER:
        return any(is_alike_but_for_numbers(name, label) for name in element.names)
    return len(label) == 2 and label[0] == "0" and label[1].isdecimal() and label[1] in element.names


def is_alike_but_for_numbers(one: str, other: str) -> bool:
    """An e-mail address counts as a number, and so do the words of a date or a time."""
    if not (re.search(r"[\d@]", one) and re.search(r"[\d@]", other)):
        return words.fold(one) == words.fold(other)
    return len({re.sub(_FIGURE, "0", words.fold(text)) for text in (one, other)}) == 1


def own_names(element: Element) -> list[str]:
    """Lists what an element is called, leaving out what was typed into it."""
    return [name for name in element.names if element.role is not Role.FIELD or name != element.value]


def after_caption(row: Element) -> list[str]:
    """Gives the name of a row whose title has a caption before it, as "Title: Milk" has."""
    found = re.fullmatch(r"[^\W\d]+ ?[:：] (.+)", row.title) if row.role is Role.ITEM else None
    return [found[1]] if found else []


def _too_far(selector: Selector) -> Match:
    return Match.PART if selector.fit is Fit.EXACT else Match.NONE


def _scope(screen: Screen, selector: Selector) -> list[Element]:
    """The elements of the best-fitting cards. So a card named exactly never gives way to one that only resembles it."""
    within = selector.within
    candidates = [element for element in screen.elements if not _other_cell(screen, element, selector)]
    if not within:
        return candidates
    scored = []
    for element in candidates:
        if match([*own_names(element), *element.unseen], within[0]) is not Match.NONE:
            group = surroundings(screen, element)
            if group[0].role is not Role.ITEM and all(_score(e, selector).match is Match.NONE for e in group):
                continue  # a heading or a suggestion, which only happens to have the card's words
            names = [name for member in group for name in (*own_names(member), *member.unseen)]
            names += after_caption(group[0])
            fit = sorted((match(names, part) for part in within), reverse=True)
            if fit[0] < _too_far(selector):
                scored.append(((fit, len(group) == 1), group))
    best = min((score for score, _ in scored), default=None)
    found = list(dict.fromkeys(member for score, group in scored if score == best for member in group))
    return found or (rows_under(screen, within[0]) if len(within) == 1 else [])


def _other_cell(screen: Screen, element: Element, selector: Selector) -> tuple[str, str] | None:
    """Finds a cell which shows that a row is another's, as when it has the name that is sought as its city."""
    held = screen.cells_beside(element) if selector.cells else {}
    others = (name for name, text in selector.cells if name in held and match([held[name]], text) is Match.NONE)
    return next(((name, held[name]) for name in others), None)


def rows_under(screen: Screen, heading: str) -> list[Element]:
    """Lists the rows of a list's section. Their buttons are left out, since a heading names no one row's."""
    loose = [element for element in screen.elements if not element.card]
    after = dropwhile(lambda e: not (e.may_be_text and match(e.names, heading) < Match.PART), loose)
    return list(takewhile(lambda element: element.role is Role.ITEM, islice(after, 1, None)))


def _describe(screen: Screen, element: Element) -> str:
    card = screen.card_of(element)
    return f"in {quote(shorten(card.label, 60))}" if card else element.brief()
