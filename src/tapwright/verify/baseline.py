"""The rows that were like a routine's record before it ran, so that an old one is not taken for the new."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tapwright.language import Role, Selector
from tapwright.language.values import Value, ValueKind
from tapwright.language.words import squeezed
from tapwright.runtime import SECRET, Runner, views_below
from tapwright.screen import Screen
from tapwright.screen.lists import listed_rows, swipes_to_spare
from tapwright.screen.pagers import foot_under, loader_under
from tapwright.screen.pages import count_shown
from tapwright.screen.resolve import matches, surroundings

_Row = frozenset[tuple[str, bool | None]]
"""Each text and state in a row."""


@dataclass(slots=True)
class KnownList:
    """What a table's earlier rows saw in their list and added to it, so that it is not looked through for each."""

    text: str = ""
    is_whole: bool = False
    """True once the list has been seen to its end, with no other pages."""
    is_long: bool = False
    """True once it is known to be too long to look through."""

    def add(self, texts: Iterable[str]) -> None:
        self.text += "".join(own for own in map(squeezed, texts) if own not in self.text)

    def lacks(self, name: str, screen: Screen) -> bool:
        """A row in view that is not known shows that this is another list, or that somebody else has added to it."""
        titles = [squeezed(row.title) for row in listed_rows(screen)]
        is_same_list = bool(titles) and all(title in self.text for title in titles)
        return self.is_whole and is_same_list and squeezed(name) not in self.text


@dataclass(slots=True)
class Baseline:
    record: Selector
    labels: tuple[str, ...] = ()
    """Those of the list where the record will show, until that list has been looked through."""
    address: str = ""
    """That list's own address, if it has one."""
    old_rows: frozenset[_Row] | None = None
    """None unless the list was seen to its end."""
    is_long: bool = False
    """True for a list that is known to be too long for that."""
    has_other_pages: bool = False
    """True if `old_rows` are those of only one page."""
    known: KnownList = field(default_factory=KnownList)

    def is_its_page(self, screen: Screen) -> bool:
        is_elsewhere = self.address and screen.url and screen.url.partition("?")[0] != self.address
        return not is_elsewhere and count_shown(screen, self.labels) * 2 > len(self.labels)

    def take(self, run: Runner) -> None:
        """Looks through the list in view, and scrolls back."""
        self.labels = ()
        # A number or a date may be written otherwise than it was given, so only a name can be missed for sure.
        names = [text for text in (*self.record.within, self.record.label) if Value.parse(text).kind is ValueKind.TEXT]
        name = names[0] if names and not SECRET.search(names[0]) else ""
        if name and self.known.lacks(name, run.screen):
            self.old_rows = frozenset()
        elif name and (seen := run.scroller.foot_if_lacking(name)):
            foot, page_text = seen
            self.old_rows, self.has_other_pages = frozenset(), _has_a_pager(foot)
            self._remember([page_text])
        elif not self.known.is_long:
            self._scroll_through(run)

    def _scroll_through(self, run: Runner) -> None:
        first = run.screen
        views = list(views_from_here(run))
        if run.screen.content != first.content:
            run.scroller.scroll_back(lambda now: now.content == first.content)
        self.has_other_pages = any(map(_has_a_pager, views))
        self.is_long = len(views) > swipes_to_spare(first)
        if not self.is_long:
            self.old_rows = frozenset(row for view in views for row in self._rows_on(view))
            self._remember(text for view in views for element in view.elements for text in element.texts)

    def _remember(self, texts: Iterable[str]) -> None:
        self.known.add(texts)
        self.known.is_whole = not self.has_other_pages

    def has_a_new_row(self, run: Runner) -> bool:
        if self.old_rows is None:
            return False
        rows = (row for view in views_from_here(run) for row in self._rows_on(view))
        # An old row that is cut off shows only some of its texts.
        return any(not any(row <= old for old in self.old_rows) for row in rows)

    def _rows_on(self, screen: Screen) -> Iterator[_Row]:
        for element in matches(screen, self.record, lambda element: element.role is not Role.FIELD):
            members = surroundings(screen, element)
            texts = {(text, None) for member in members for text in member.texts}
            yield frozenset(texts | {("", member.checked) for member in members if member.checked is not None})


def _has_a_pager(screen: Screen) -> bool:
    return bool(foot_under(screen, (), 2) or loader_under(screen, ()))


def views_from_here(run: Runner) -> Iterator[Screen]:
    """Gives the screen with no popup over it, and then each later view of its list."""
    run.close_popup()
    return views_below(run)
