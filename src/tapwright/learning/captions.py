"""Proposes selectors that read one value off a screen, and keeps those that would read another value in its place."""

import contextlib
import re
from collections.abc import Iterator

from tapwright.errors import StepError
from tapwright.language import Fit, Role, Selector, words
from tapwright.language.templates import number_in
from tapwright.learning.alterations import reworded, with_other_numbers
from tapwright.learning.slots import Slots
from tapwright.screen import Screen
from tapwright.screen.captions import ValueReader
from tapwright.screen.element import Span
from tapwright.screen.lists import is_row

_MAX_CAPTION_WORDS = 6
_ANOTHER_VALUE = "another value"
_ANOTHER_ADDRESS = "another@example.org"


def captions_of(screen: Screen, value: str, said: Slots) -> list[Selector]:
    """Lists the selectors that pass, best first."""
    another = with_other_numbers(value) if number_in(value) else _ANOTHER_VALUE
    another = _ANOTHER_ADDRESS if "@" in value else another
    altered = reworded(screen, lambda _, text: text.replace(value, another))
    proposals = dict.fromkeys(_proposals(screen, value, said))
    return [
        selector for selector in proposals if _read(screen, selector) == value and _read(altered, selector) == another
    ]


def _proposals(screen: Screen, value: str, said: Slots) -> Iterator[Selector]:
    spans = [span._replace(text=words.tidy(span.text)) for element in screen.elements for span in element.spans]
    spans += [Span(text, e.bounds) for e in screen.elements if e.role is Role.FIELD for text in (e.label, e.value)]
    own = next((span for span in spans if value in span.text), Span(value, screen.frame))
    nearest_first = (span.text.partition(":")[0] for span in sorted(spans, key=lambda s: s.bounds.gap_to(own.bounds)))
    texts = [
        text for text in dict.fromkeys(nearest_first) if text != value and 0 < len(text.split()) <= _MAX_CAPTION_WORDS
    ]
    named = [text for text in texts if said.places(text, may_open=True)]
    others = [text for text in texts if text not in named and _is_like_a_caption(text)]
    # A text in a row of data may stand beside the value, or over its column, by chance.
    of_data = _texts_of_data(screen)
    headers = [text for text in others if text not in of_data]
    # So may a button of a toolbar, which is less likely a header than any other way to read the row.
    tools = _tools_above(screen, own)
    headers, tools = [text for text in headers if text not in tools], tools.intersection([*named, *headers])
    spoken_of = [text for text in (*named, *filter(said.shared_with, headers)) if text not in tools]
    yield from (Selector(caption, (row,)) for row in named for caption in spoken_of if caption != row)
    subjects = [text for text in named if said.known(text)]
    yield from (Selector(text) for text in named if text not in subjects)
    yield from (Selector(caption, (row,)) for row in named for caption in headers)
    yield from (Selector("", (row,), id=own.id or own.style) for row in named if own.id or own.style)
    yield from (Selector(caption, (row,)) for row in named for caption in texts if caption in tools and caption != row)
    yield from (Selector(caption, (row,)) for row in named for caption in others if _is_every_rows(screen, caption))
    yield from (Selector(value, (row,), fit=Fit.ANY_NUMBER) for row in named if number_in(value))
    drawn_with = (e.title for e in screen.elements if e.is_drawn and e.title in others and value in e.texts)
    yield from (Selector("", (caption,), id=own.style) for caption in drawn_with if own.style)
    yield from [Selector("", id=own.id)] if own.id else ()
    yield from [Selector(value, fit=Fit.ANY_NUMBER)] if "@" in value else ()
    yield from map(Selector, sorted([*subjects, *others], key=lambda text: text in of_data))
    yield from [Selector(value, fit=Fit.ANY_NUMBER)] if number_in(value) else ()


def _is_like_a_caption(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1 and not re.search(r"\d", text)


def _tools_above(screen: Screen, value: Span) -> set[str]:
    """Names the loose buttons, but for the last line of them above a value, which may be its table's headers."""
    buttons = [e for e in screen.elements if e.role is Role.BUTTON and not e.card]
    last = max((e.bounds for e in buttons if e.bounds.is_above(value.bounds)), key=lambda box: box.top, default=None)
    return {name for e in buttons if not (last and e.bounds.level_with(last)) for name in e.names}


def _texts_of_data(screen: Screen) -> set[str]:
    families = (screen.family(element) for element in screen.elements if element.role is Role.ITEM)
    of_data = (family for family in families if any(re.search(r"\d", member.label) for member in family))
    return {name for family in of_data for member in family for name in member.names}


def _is_every_rows(screen: Screen, text: str) -> bool:
    rows = (e for e in screen.elements if e.role is Role.ITEM and e.texts and is_row(screen, e))
    return all(any(text in member.names for member in screen.family(row)) for row in rows)


def _read(screen: Screen, selector: Selector) -> str | None:
    with contextlib.suppress(StepError):
        return ValueReader(selector).read(screen)
    return None
