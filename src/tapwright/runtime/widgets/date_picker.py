"""Pickers of the date: a calendar that turns a month at a time, or a wheel each for the day, the month and the year."""

from datetime import date
from itertools import chain

from tapwright.errors import StepError
from tapwright.language import Direction, Distance, Role, Select
from tapwright.language.values import Value
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.stability import BRIEF
from tapwright.runtime.widgets import dropdown
from tapwright.runtime.widgets.wheel import turn_to
from tapwright.screen import Element, Screen
from tapwright.screen.calendars import Calendar, calendars
from tapwright.screen.identity import selector_for
from tapwright.screen.wheels import date_on_wheels, date_wheels

_MAX_TURNS = 120
_FAR = 9
"""Beyond this many months, the year is chosen from its list."""
_TIMEOUT = 3.0


def is_open(screen: Screen) -> bool:
    return bool(calendars(screen) or date_wheels(screen))


def set_date(context: StepContext, wanted: date) -> bool:
    """Sets the open picker, and returns whether the picker itself then shows that date."""
    if parts := date_wheels(context.poller.settled(BRIEF)):
        for part, number in zip(parts, (wanted.year, wanted.month, wanted.day), strict=True):
            turn_to(context, part, str(number))
        return date_on_wheels(context.poller.current()) == wanted
    _choose_year(context, wanted)
    _turn_to_day(context, wanted)
    before = context.tap_part(lambda screen: _cell(screen, wanted), f"the day {wanted}")
    after = await_effect(context.gate, before, timeout=1.0).after
    cell = _cell(after, wanted)
    days = {day.element for calendar in calendars(after) for day in calendar.days.values()}
    others = (element for element in after.elements if element not in days)
    is_named = any(Value.of(wanted).is_in(element.label, after.locale) for element in others)
    return cell is not None and (bool(cell.checked) or is_named)


def _turn_to_day(context: StepContext, wanted: date) -> None:
    for _ in range(_MAX_TURNS):
        # After the list of years, the header changes before the days come back.
        shown = calendars(context.poller.settled(BRIEF)) or context.poller.until(calendars, _TIMEOUT)
        if not shown:
            raise StepError("The calendar is no longer on the screen.")
        own = next((calendar for calendar in shown if not _months_to(calendar, wanted)), None)
        if own and wanted.day in own.days:
            return
        is_later = wanted.day > min(own.days) if own else _months_to(shown[0], wanted) > 0
        if own or not (shown[0].earlier or shown[0].later):  # its months follow one another down the page
            has_moved = bool(
                context.finder.scroller.scroll(Direction.UP if is_later else Direction.DOWN, Distance.SHORT)
            )
        else:
            has_moved = _turn_month(context, shown[0], is_later)
        if not has_moved:
            break
    raise StepError(f"The calendar does not reach {wanted}.")


def _turn_month(context: StepContext, calendar: Calendar, is_later: bool) -> bool:
    """Returns whether it went the right way."""

    def button(screen: Screen) -> Element | None:
        return next((now.later if is_later else now.earlier for now in calendars(screen)), None)

    def other_month(screen: Screen) -> date | None:
        return next((now.month for now in calendars(screen)[:1] if now.month != calendar.month), None)

    if button(context.poller.current()) is None:
        return False
    context.tap_part(button, "another month")
    month = context.poller.until(other_month, _TIMEOUT)
    return month is not None and (month > calendar.month) == is_later


def _choose_year(context: StepContext, wanted: date) -> None:
    screen = context.poller.current()
    for calendar in (calendar for calendar in calendars(screen)[:1] if abs(_months_to(calendar, wanted)) > _FAR):
        year = str(calendar.month.year)
        control = next((e for e in screen.elements if e.is_control and year in (e.value, e.label)), None)
        if control and control.role is Role.DROPDOWN:
            dropdown.select(context, Select(str(wanted.year), selector_for(screen, control)))
        elif control and control.role is Role.BUTTON:
            await_effect(context.gate, *context.tap(selector_for(screen, control)))
            nearest = calendar.month.year + round(_months_to(calendar, wanted) / 12)
            _tap_year(context, calendar.month.year, choices=(nearest, wanted.year))


def _tap_year(context: StepContext, shown: int, choices: tuple[int, ...]) -> None:
    """Goes along the list of years towards the first choice. The app may offer only a later one."""

    def pick(screen: Screen, years: tuple[int, ...]) -> Element | None:
        return next((row for year in years for row in screen.elements if row.label == str(year) and row.area), None)

    screen = context.poller.settled(BRIEF)
    listed = [int(row.label) for row in screen.elements if row.area and row.label.isdecimal()]
    is_further_down = (choices[0] > shown) == (listed == sorted(listed))
    views = chain([screen], context.finder.scroller.views_towards(Direction.UP if is_further_down else Direction.DOWN))
    any(pick(view, choices[:1]) for view in views)
    before = context.tap_part(lambda now: pick(now, choices), f"the year {choices[-1]}")
    await_effect(context.gate, before)


def _cell(screen: Screen, wanted: date) -> Element | None:
    """Finds a day that can be chosen."""
    months = (calendar for calendar in calendars(screen) if not _months_to(calendar, wanted))
    day = next((calendar.days.get(wanted.day) for calendar in months), None)
    return day.element if day and day.can_be_chosen else None


def _months_to(calendar: Calendar, wanted: date) -> int:
    return (wanted.year - calendar.month.year) * 12 + wanted.month - calendar.month.month
