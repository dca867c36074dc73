"""Recognises a calendar: days that count up in rows of seven, under the name of their month."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.language.values.datetimes import month_number
from tapwright.language.values.spoken_dates import MONTH
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen

_FEWEST_DAYS = 14
"""The rest of a month may be out of view."""
_SPOKEN_DAY = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)? {MONTH}\b|\b{MONTH} (\d\d?)(?!\d)")


class Day(NamedTuple):
    number: int
    bounds: Bounds
    element: Element
    """The day itself, or the week that holds it if it cannot be chosen."""

    @property
    def can_be_chosen(self) -> bool:
        return self.element.bounds.width < 4 * self.element.bounds.height


@dataclass(frozen=True, slots=True)
class Calendar:
    month: date
    """The first day of the month."""
    days: dict[int, Day]
    earlier: Element | None
    """The button for the month before."""
    later: Element | None


def calendars(screen: Screen) -> list[Calendar]:
    """Lists the months in view."""
    found = []
    for days in _runs(list(_days(screen))):
        heading = _heading(screen, days[0].bounds)
        month = month_in(days[0].element.label) or month_in(" ".join(text for e in heading for text in e.contents))
        if month:
            buttons = (_button(screen, days, heading, kind) for kind in ("month_before", "month_after"))
            found.append(Calendar(month, {day.number: day for day in days}, *buttons))
    return found


def month_in(text: str) -> date | None:
    said = words.fold(text)
    if in_figures := re.search(r"([12]\d{3}) ?[年년./-] ?(1[0-2]|0?[1-9])(?!\d)", said):
        return date(int(in_figures[1]), int(in_figures[2]), 1)
    name, year = re.search(rf"\b{MONTH}\b", said), re.search(r"\b[12]\d{3}\b", said)
    return date(int(year[0]), month_number(name[0]), 1) if name and year else None


def _days(screen: Screen) -> Iterator[Day]:
    for element in screen.elements:
        numbers = [span for span in element.spans if span.text.strip().isdecimal() and len(span.text.strip()) <= 2]
        yield from (Day(int(span.text), span.bounds, element) for span in numbers)
        if not numbers and element.is_control and (spoken := _SPOKEN_DAY.search(words.fold(element.label))):
            yield Day(int(spoken[1] or spoken[2]), element.bounds, element)


def _runs(days: list[Day]) -> Iterator[list[Day]]:
    """Yields each month's own days, without those of its neighbours that fill its first and last weeks."""
    starts = (day for day in days if not any(_follows(other, day) for other in days))
    for start in starts:
        run = [start]
        while following := [day for day in days if _follows(run[-1], day)]:
            week_before = run[-7 if len(run) >= 7 else -1].bounds
            run.append(min(following, key=lambda day: day.bounds.gap_to(week_before)))
        if len(run) >= _FEWEST_DAYS and abs(run[0].bounds.centre.x - run[7].bounds.centre.x) < run[7].bounds.height:
            yield run


def _follows(day: Day, other: Day) -> bool:
    here, there = day.bounds, other.bounds
    is_in_the_next_week = 0 < there.centre.y - here.centre.y < 4 * here.height and there.left != here.left
    is_beside = here.level_with(there) and here.gap_to(there) < 4 * here.height
    return other.number == day.number + 1 and (is_beside or is_in_the_next_week)


def _heading(screen: Screen, first_day: Bounds) -> list[Element]:
    """Gives the nearest line above a month's days that names a month and a year."""
    above = [element for element in screen.elements if element.bounds.top < first_day.top]
    named = (e for e in above if any(re.search(rf"\b{MONTH}\b|\d{{4}}", words.fold(text)) for text in e.contents))
    for element in sorted(named, key=lambda element: element.bounds.gap_to(first_day)):
        line = [other for other in above if other.bounds.level_with(element.bounds)]
        for heading in [element], line:
            if month_in(" ".join(text for member in heading for text in member.contents)):
                return heading
    return []


def _button(screen: Screen, days: Sequence[Day], heading: Sequence[Element], kind: str) -> Element | None:
    """Finds a button that turns the month, by its name, or else as a bare icon at that end of the heading's line."""
    top = days[0].bounds.top
    buttons = [e for e in screen.elements if e.role is Role.BUTTON and e.enabled and e.bounds.centre.y < top]
    buttons = [button for button in buttons if not words.has_words(button.label, "year")]
    named = [button for button in buttons if any(words.contains(name, kind) for name in button.names)]
    if named:
        return min(named, key=lambda button: top - button.bounds.bottom)
    icons = [b for b in buttons if heading and b.bounds.level_with(heading[0].bounds) and not b.texts]
    if len(icons) != 2:
        return None
    return (min if kind == "month_before" else max)(icons, key=lambda icon: icon.bounds.left)
