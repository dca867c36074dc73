"""What an app says of its own after a commit. Whatever a lesson's ending lacked is doubt, in any language."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.language.values import Value, ValueKind, find_values
from tapwright.runtime.transition import contents_of, entry_of, writes_between
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page
from tapwright.screen.resolve import surroundings
from tapwright.screen.tree import WriteState
from tapwright.verify.proof import Input, last_write
from tapwright.verify.refusals import first_error

_MAX_INITIALS = 3
_REDIRECTS = range(300, 400)


class Notice(NamedTuple):
    text: str
    words: tuple[str, ...]
    """Those that are the app's own, and no value of the task."""
    is_in_record: bool = False

    @property
    def may_pass(self) -> bool:
        """True for what may only tell of work in progress."""
        return self.is_in_record or self.text.endswith(("…", "..."))


def notices_after(
    inputs: Sequence[Input], values: Sequence[str], screen: Screen, record: Element | None, toasts: Iterable[str] = ()
) -> list[Notice]:
    """Lists what the app has said since the last write, in its messages and in the record's row."""
    place = last_write(inputs)
    if place is None:
        return []
    touches = [(one.before, one.target) for one in inputs[: place + 1]]
    background = _Background(touches, [*values, *(one.entered for one in inputs)])
    return background.notices(screen, [*(text for one in inputs[place:] for text in one.toasts), *toasts], record)


@dataclass(frozen=True)
class _Background:
    """What was known before the last write, and so is no news."""

    touches: Sequence[tuple[Screen, Element | None]]
    """Each screen that was acted on, with its target. The last is the write's."""
    values: Sequence[str]

    def notices(self, screen: Screen, toasts: Iterable[str], record: Element | None) -> list[Notice]:
        row = surroundings(screen, record) if record else []
        failed = (w for w in writes_between(self.touches[-1][0], screen) if w.state is WriteState.FAILED)
        said = [*toasts, *self._messages(screen, row), *(f"{write.method} failed" for write in failed)]
        cells = (text for member in row if member.role is not Role.FIELD for text in member.texts)
        notices = [Notice(text, self._own_words(text)) for text in said]
        if self._is_servers_own(screen):
            cells = (text for text in cells if first_error([text], self.values))
        # What looks like one row may be a whole list, so a text counts only if the page has more of it than before.
        before = next((old for old, _ in reversed(self.touches) if is_same_page(old, screen)), None)
        more = _texts_on(screen) - _texts_on(before) if before else _texts_on(screen)
        notices += [Notice(text, self._own_words(text), is_in_record=True) for text in cells if text in more]
        return [notice for notice in dict.fromkeys(notices) if notice.words]

    def _is_servers_own(self, screen: Screen) -> bool:
        """True for a page that came after the server had taken the write, so that its rows are what is stored."""
        form = self.touches[-1][0]
        writes = writes_between(form, screen)
        is_reloaded = not is_same_page(form, screen) or any(write.status in _REDIRECTS for write in writes)
        return bool(writes) and is_reloaded and all(write.state is WriteState.OK for write in writes)

    def _messages(self, screen: Screen, row: Sequence[Element]) -> Iterator[str]:
        """Yields the alerts, and the texts that have been added to a page that was seen before."""
        loose = [e for e in screen.elements if e.role is Role.TEXT and e not in row and not entry_of(screen, e)]
        seen = {element.label for old, _ in self.touches for element in old.elements}
        views = [old for old, _ in self.touches if is_same_page(old, screen)]
        old_alerts = {alert for old, _ in self.touches for alert in old.alerts}
        live_rows = [row.head.title for found in screen.collections for row in found.rows if row.head.is_alert]
        for alert in screen.alerts:
            is_a_list = sum(title in alert and title in seen for title in live_rows) > 1
            if not is_a_list and not (alert in old_alerts and words.contains(alert, "success")):
                yield alert
        for text in loose if views and not self._is_servers_own(screen) else ():
            if text.label not in seen and _is_added(text, views[-1], screen):
                yield text.label

    def _own_words(self, text: str) -> tuple[str, ...]:
        for found in find_values(text):
            text = text.replace(found.value.text, " ") if found.value.kind is not ValueKind.NUMBER else text
        said = [word for word in words.split(text) if word.isalpha() or not any(map(str.isdigit, word))]
        own = [word for word in said if words.stem(word) not in self._known and not words.equals(word, "same_name")]
        is_initials = len(text) <= _MAX_INITIALS and text.isupper() and set(text.lower()) <= self._initials
        return () if is_initials or Value.parse(text).kind is ValueKind.YES_OR_NO else tuple(own)

    @cached_property
    def _known(self) -> set[str]:
        """The words of the task's values, of the rows that were touched, and of what the forms held."""
        texts = list(self.values)
        for screen, target in self.touches:
            row = screen.row_of(target) if target else None
            texts += contents_of(row) if row else ()
            texts += (element.label if element.checked else element.value for element in screen.elements)
        return {words.stem(word) for text in texts for word in words.split(text)}

    @cached_property
    def _initials(self) -> set[str]:
        return {word[0] for value in self.values for word in words.split(value)}


def unexpected(notices: Iterable[Notice], usual: Iterable[str]) -> Notice | None:
    known = {words.stem(word) for text in usual for word in words.split(text)}
    return next((notice for notice in notices if not known.issuperset(map(words.stem, notice.words))), None)


def _texts_on(screen: Screen) -> Counter[str]:
    return Counter(text for element in screen.elements for text in element.texts)


def _is_added(text: Element, before: Screen, after: Screen) -> bool:
    """True unless the page has scrolled, or the text has only taken another's place, as a tip of the day does."""
    labels = {element.label for element in after.elements}
    loose = [e for e in before.elements if not entry_of(before, e)]
    has_scrolled = any(e.area and e.is_control and e.label not in labels for e in loose)
    replaced = (e for e in loose if e.role is Role.TEXT and e.label not in labels)
    return not (has_scrolled or text.is_heading) and not any(old.bounds.overlaps(text.bounds) for old in replaced)
