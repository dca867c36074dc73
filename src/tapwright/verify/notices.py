"""What an app says of its own after a commit. Whatever a lesson's ending lacked is doubt, in any language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.language.values import Value, ValueKind, find_values
from tapwright.runtime.transition import contents_of, entry_of, writes_between
from tapwright.screen import Element, Screen, WriteState
from tapwright.screen.diff import is_same_page
from tapwright.screen.resolve import surroundings
from tapwright.verify.proof import Input, last_write
from tapwright.verify.refusals import first_error

ANY_REPLACEMENT = "(a text that changes)"
"""Stands in a lesson's ending for a text that took another's place and told of no success, as a tip of the day does."""

_SHORTEST_DRAWN = 4
"""Fewer Latin letters are an icon that OCR has misread. In Chinese, two characters make a refusal."""
_MAX_INITIALS = 3
_MAX_WORDS_BESIDE_A_TIME = 1
_TIMES = (ValueKind.DATE, ValueKind.TIME, ValueKind.DURATION)
_REDIRECTS = range(300, 400)


class Place(Enum):
    MESSAGE = auto()
    """It is a toast, an alert, or a text that has been added to the page."""
    REPLACEMENT = auto()
    """It has taken another text's place."""
    STANDING = auto()
    """It tells of an error, and did so before the commit too."""
    RECORD = auto()


class Notice(NamedTuple):
    text: str
    place: Place
    words: tuple[str, ...]
    """Those that are the app's own, and no value of the task."""

    @property
    def is_unfinished(self) -> bool:
        return self.text.endswith(("…", "..."))

    @property
    def stored(self) -> str:
        """What a routine keeps of it."""
        is_any = self.place is Place.REPLACEMENT and not words.contains(self.text, "success")
        return ANY_REPLACEMENT if is_any else " ".join(self.words)


def notices_after(
    inputs: Sequence[Input], values: Sequence[str], screen: Screen, record: Element | None, toasts: Iterable[str] = ()
) -> list[Notice]:
    """Lists what the app has said since the last write, in its messages and in the record's row."""
    place = last_write(inputs)
    if place is None:
        return []
    ending = _Ending(inputs[: place + 1], [*values, *(one.entered for one in inputs)], screen)
    row = surroundings(screen, record) if record else []
    toasts = (*(text for one in inputs[place:] for text in one.toasts), *toasts)
    said = [*((text, Place.MESSAGE) for text in (*toasts, *ending.alerts())), *ending.texts(row), *ending.cells(row)]
    notices = (Notice(text, where, ending.own_words(text)) for text, where in dict.fromkeys(said))
    return [notice for notice in notices if notice.words]


def furniture_of(screen: Screen, record: Element | None, inputs: Sequence[Input], values: Iterable[str]) -> list[str]:
    """Gives the words that a record's row has by its kind: its buttons, and the texts that other rows have too."""
    row = surroundings(screen, record) if record and inputs else []
    elsewhere = {text for element in screen.elements if element not in row for text in element.texts}
    texts = [member.label for member in row if member.role is Role.BUTTON and not member.link]
    texts += (text for member in row for text in member.texts if text in elsewhere)
    own = screen.row_of(record) if record and inputs else None
    fellows = [fellow for fellow in screen.fellows_of(own) if fellow.is_entry]
    offered = Counter(label for one in fellows for label in {e.label for e in one.elements if e.role is Role.BUTTON})
    texts += (label for label, count in offered.items() if count > 1)  # an edge may have cut them off its own
    ending = _Ending(inputs, list(values), screen)
    return [" ".join(said) for said in map(ending.own_words, texts) if said]


def unexpected(notices: Iterable[Notice], usual: Sequence[str]) -> Notice | None:
    known = {words.stem(word) for text in usual if text != ANY_REPLACEMENT for word in text.split()}
    notices = (own for own in notices if not (own.place is Place.REPLACEMENT and ANY_REPLACEMENT in usual))
    return next((notice for notice in notices if not known.issuperset(map(words.stem, notice.words))), None)


@dataclass(frozen=True)
class _Ending:
    inputs: Sequence[Input]
    """The last of them is the write."""
    values: Sequence[str]
    screen: Screen

    def alerts(self) -> Iterator[str]:
        old_alerts = {alert for one in self.inputs for alert in one.before.alerts}
        rows = [row.head for found in self.screen.collections for row in found.rows if row.head.label in self._seen]
        for alert in self.screen.alerts:
            is_a_list = sum(row.is_alert and row.title in alert for row in rows) > 1
            if not is_a_list and not (alert in old_alerts and words.contains(alert, "success")):
                yield alert

    def texts(self, row: Sequence[Element]) -> Iterator[tuple[str, Place]]:
        """Yields the news outside the rows of a page that was seen before, unless that page has scrolled."""
        before, labels = self._last_view, {element.label for element in self.screen.elements}
        if before is None or self._is_servers_own:
            return
        gone = [e for e in before.elements if e.label not in labels and not entry_of(before, e)]
        has_scrolled = any(element.area and element.is_control for element in gone)
        for text in self.screen.elements:
            if text.role is not Role.TEXT or text.is_heading or text in row or entry_of(self.screen, text):
                continue
            may_be_an_icon = text.is_drawn and text.label.isascii() and len(text.label) < _SHORTEST_DRAWN
            if may_be_an_icon or self._is_a_cut_off_row(text):
                continue
            if text.label in self._seen:
                yield from [(text.label, Place.STANDING)] if first_error([text.label], self.values) else ()
            elif not has_scrolled:
                replaced = [old.label for old in gone if old.role is Role.TEXT and old.bounds.overlaps(text.bounds)]
                is_a_counter = self.own_words(text.label) in map(self.own_words, replaced)
                yield from () if is_a_counter else [(text.label, Place.REPLACEMENT if replaced else Place.MESSAGE)]

    def _is_a_cut_off_row(self, text: Element) -> bool:
        """True for the one text that shows of a row at its list's edge. It has the id of the other rows' cells."""
        rows = (row for found in self.screen.collections for row in found.entries)
        if text.is_drawn:  # which has no ids
            return sum(any(text.label in member.texts for member in row.elements) for row in rows) > 1
        return bool(text.id) and any(cell.column == text.id for row in rows for cell in row.cells)

    def cells(self, row: Sequence[Element]) -> Iterator[tuple[str, Place]]:
        """What looks like one row may be a whole list, so a text counts only if the page has more of it than before."""
        more = _texts_on(self.screen) - (_texts_on(self._last_view) if self._last_view else Counter())
        for text in (text for member in row if member.role is not Role.FIELD for text in member.texts):
            if text in more and (not self._is_servers_own or first_error([text], self.values)):
                yield text, Place.RECORD

    def own_words(self, text: str) -> tuple[str, ...]:
        """Leaves out the task's values, and what varies by itself: numbers, times, codes, initials, and yes or no."""
        text = words.tidy(text)
        if not any(map(str.isalnum, text)):  # a sign, such as a tick or a warning triangle
            return () if any(text in value for value in self.values) else tuple(text.split())
        if text.endswith(("…", "...")) and any(value.startswith(text.rstrip(".… ")) for value in self.values):
            return ()  # a value that its cell cuts short
        is_initials = len(text) <= _MAX_INITIALS and text.isupper() and set(text.lower()) <= self._initials
        if is_initials or Value.parse(text).kind is ValueKind.YES_OR_NO:
            return ()
        found = [own.value for own in find_values(text) if own.value.kind is not ValueKind.NUMBER]
        for value in found:
            text = text.replace(value.text, " ")
        said = (word for word in words.split(re.sub(r"#\w+", " ", text)) if not any(map(str.isdigit, word)))
        new = (word for word in said if words.stem(word) not in self._known)
        own = tuple(word for word in new if not words.equals(word, "same_name"))
        is_a_time = any(value.kind in _TIMES for value in found) and len(own) <= _MAX_WORDS_BESIDE_A_TIME
        return () if is_a_time and not first_error([text], ()) else own  # as "2 minutes ago" is

    @cached_property
    def _last_view(self) -> Screen | None:
        return next((one.before for one in reversed(self.inputs) if is_same_page(one.before, self.screen)), None)

    @cached_property
    def _is_servers_own(self) -> bool:
        """True for a page that came after the server had taken the write, so that its rows are what is stored."""
        form = self.inputs[-1].before
        writes = writes_between(form, self.screen)
        is_reloaded = not is_same_page(form, self.screen) or any(write.status in _REDIRECTS for write in writes)
        return bool(writes) and is_reloaded and all(write.state is WriteState.OK for write in writes)

    @cached_property
    def _seen(self) -> set[str]:
        return {element.label for one in self.inputs for element in one.before.elements}

    @cached_property
    def _known(self) -> set[str]:
        """The words of the task's values, of the rows that were touched, and of what the forms held."""
        texts = list(self.values)
        for one in self.inputs:
            row = one.before.row_of(one.target) if one.target else None
            texts += contents_of(row) if row else ()
            texts += (element.label if element.checked else element.value for element in one.before.elements)
        return {words.stem(word) for text in texts for word in words.split(text)}

    @cached_property
    def _initials(self) -> set[str]:
        return {word[0] for value in self.values for word in words.split(value)}


def _texts_on(screen: Screen) -> Counter[str]:
    return Counter(text for element in screen.elements for text in element.texts)
