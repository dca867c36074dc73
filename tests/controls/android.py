"""Android's own controls, laid out as its dumps show them. None of them gives more than the real one does."""

import calendar
from datetime import date

from tapwright.language import Point
from tapwright.screen import Bounds
from tests.support import Slides, button, dump, node, text


class Controls(Slides):
    """A page whose `draw` registers what a tap on each part does."""

    def __init__(self):
        super().__init__(Controls._show)
        self.actions = []

    def _show(self):
        self.actions = []
        return dump(*self.draw())

    def part(self, box, action, **more):
        self.actions.append((Bounds(*box), action))
        return node(box, **{"kind": "Button", "clickable": True, **more})

    def touch(self, path, seconds):
        super().touch(path, seconds)
        self._show()
        self.point = path[-1]
        for box, action in self.actions:
            if box.holds(path[0]):
                return action()
        return None

    def wheel(self, left, values, value, change, wraps=True):
        at = values.index(value)
        parts = [node((left, 900, left + 200, 1000), kind="EditText", text=value, id="android:id/numberpicker_input")]
        for top, other in (800, at - 1), (1000, at + 1):
            if wraps or 0 <= other < len(values):
                shown = values[other % len(values)]
                parts.append(self.part((left, top, left + 200, top + 100), lambda own=shown: change(own), text=shown))
        return node((left, 800, left + 200, 1100), *parts, kind="NumberPicker", scrollable=True)


class Sounds(Controls):
    """Two sliders, whose values stand in texts beside them, between the ends of their scales."""

    def __init__(self, most=100, curve=1, shows_value=True):
        super().__init__()
        self.most, self.curve, self.shows_value = most, curve, shows_value
        self.values = {"Volume": most // 2, "Bass": 3}

    def draw(self):
        yield text(120, "Sounds")
        for top, name in (400, "Volume"), (800, "Bass"):
            yield text(top, name)
            if self.shows_value:
                yield text(top, str(self.values[name]), left=900, right=1040)
                yield text(top + 90, "0", left=20, right=80)
            yield self.part((100, top + 80, 980, top + 180), lambda own=name: self._slide(own), kind="SeekBar")

    def _slide(self, name):
        share = min(1, max(0, (self.point.x - 142) / 796))  # a SeekBar has padding at each end
        self.values[name] = round(self.most * share**self.curve)


class Guests(Controls):
    def __init__(self):
        super().__init__()
        self.counts = {"Adults": 2, "Children": 1}

    def draw(self):
        yield text(120, "Who is coming")
        for top, name in (400, "Adults"), (700, "Children"):
            yield node(
                (0, top, 1080, top + 200),
                text(top + 60, name, right=500),
                self.part((640, top + 50, 740, top + 150), lambda own=name: self._add(own, -1), desc="Decrease"),
                text(top + 60, str(self.counts[name]), left=760, right=840),
                self.part((860, top + 50, 960, top + 150), lambda own=name: self._add(own, 1), desc="Increase"),
            )

    def _add(self, name, more):
        self.counts[name] = min(6, max(0, self.counts[name] + more))


class Reminder(Controls):
    """A form whose rows open dialogs. What is chosen in one counts once its OK is tapped."""

    def __init__(self, date_style="calendar"):
        super().__init__()
        self.date_style, self.open, self.saved = date_style, None, []
        self.values = {"Due": date(2026, 12, 29), "Time": (8, 0, "AM"), "Snooze": "10"}

    def draw(self):
        if self.open:
            yield from getattr(self, f"_{self.date_style if self.open == 'Due' else self.open.lower()}")()
            yield self.part((500, 1700, 700, 1800), lambda: setattr(self, "open", None), text="Cancel")
            yield self.part((760, 1700, 960, 1800), self._confirm, text="OK")
            return
        yield text(120, "Reminder")
        due, (hour, minute, half), snooze = self.values.values()
        shown = {"Due": f"{due:%a, %b} {due.day}, {due.year}", "Time": f"{hour}:{minute:02} {half}", "Snooze": snooze}
        for place, (name, value) in enumerate(shown.items()):
            top = 400 + 200 * place
            self.part(box := (0, top, 1080, top + 180), lambda own=name: self._open(own))
            yield node(box, text(top + 10, name), text(top + 90, value), clickable=True)
        yield self.part((760, 2100, 1040, 2200), lambda: self.saved.append(dict(self.values)), text="Save")
        if self.saved:
            yield text(1900, f"Saved {len(self.saved)} times")

    def _open(self, name):
        self.open, self.draft = name, self.values[name]
        self.month = self.values["Due"].replace(day=1)

    def _confirm(self):
        self.values[self.open], self.open = self.draft, None

    def _choose(self, value):
        self.draft = value

    def _turn(self, by):
        year, month = divmod(self.month.year * 12 + self.month.month - 1 + by, 12)
        self.month = date(year, month + 1, 1)

    def _calendar(self):
        yield self.part((120, 300, 300, 380), lambda: None, text=str(self.draft.year))
        yield text(400, f"{self.draft:%a, %b} {self.draft.day}", left=120)
        yield self.part((120, 560, 220, 660), lambda: self._turn(-1), desc="Previous month", kind="ImageButton")
        yield self.part((860, 560, 960, 660), lambda: self._turn(1), desc="Next month", kind="ImageButton")
        for row, week in enumerate(calendar.monthcalendar(self.month.year, self.month.month)):
            for column, number in enumerate(week):
                if number:
                    day, left, top = self.month.replace(day=number), 120 + 120 * column, 760 + 130 * row
                    flags = {"kind": "View", "desc": f"{day:%d %B %Y}", "checked": day == self.draft}
                    box = left, top, left + 120, top + 130
                    yield self.part(box, lambda own=day: self._choose(own), text=str(number), **flags)

    def _wheels(self):
        day, months = self.draft, list(calendar.month_abbr)[1:]
        yield self.wheel(
            100,
            months,
            f"{day:%b}",
            lambda own: self._choose(day.replace(month=months.index(own) + 1, day=min(day.day, 28))),
        )
        days = [f"{number:02}" for number in range(1, calendar.monthrange(day.year, day.month)[1] + 1)]
        yield self.wheel(400, days, f"{day:%d}", lambda own: self._choose(day.replace(day=int(own))))
        years = list(map(str, range(2020, 2031)))
        yield self.wheel(700, years, str(day.year), lambda own: self._choose(day.replace(year=int(own))), wraps=False)

    def _time(self):
        hour, minute, half = self.draft
        yield self.wheel(
            100, list(map(str, range(1, 13))), str(hour), lambda own: self._choose((int(own), minute, half))
        )
        yield text(910, ":", left=310, right=330)

        def turn_minute(own):
            carried = {(59, 0): 1, (0, 59): -1}.get((minute, int(own)), 0)  # as Android's does
            self._choose(((hour + carried - 1) % 12 + 1, int(own), half))

        yield self.wheel(340, [f"{number:02}" for number in range(60)], f"{minute:02}", turn_minute)
        yield self.wheel(580, ["AM", "PM"], half, lambda own: self._choose((hour, minute, own)), wraps=False)

    def _snooze(self):
        yield text(600, "Minutes to snooze")
        yield self.wheel(400, list(map(str, range(5, 35, 5))), self.draft, self._choose, wraps=False)


class Board(Slides):
    """Cards in two columns, and a bin."""

    def __init__(self):
        super().__init__(Board._draw)
        self.columns = {"To do": ["Milk", "Eggs", "Tea"], "Done": ["Rice"]}
        self.refuses = False

    def _draw(self):
        parts = [button(2100, "Trash")]
        for left, (name, cards) in zip((20, 560), self.columns.items(), strict=True):
            parts.append(text(200, name, left, left + 500))
            parts += (button(400 + 150 * at, card, left, left + 500) for at, card in enumerate(cards))
        return dump(*parts)

    def drag(self, start: Point, end: Point):
        self.inputs.append("drag")
        source, destination = (self.columns["To do" if point.x < 540 else "Done"] for point in (start, end))
        if not self.refuses:
            card = source.pop((start.y - 400) // 150)
            if end.y < 2000:
                destination.append(card)


class Trip(Controls):
    """Pickers that draw themselves. A month is one view that describes its days, and the dial describes nothing."""

    def __init__(self):
        super().__init__()
        self.day, self.chosen, self.first_month, self.picker = date(2027, 1, 15), None, 1, None

    def draw(self):
        if self.picker:
            yield from self.picker()
            return
        for top, name, shown, picker in (400, "Leaving", str(self.day), self._months), (800, "At", "09:00", self._dial):
            yield text(top, name)
            yield self.part((40, top + 80, 700, top + 180), lambda own=picker: setattr(self, "picker", own), text=shown)

    def _months(self):
        months = (self._month(600 + 600 * at, self.first_month + at) for at in range(2))
        yield node((120, 600, 960, 1800), *months, kind="ListView", scrollable=True)
        yield self.part((760, 1850, 960, 1950), self._confirm, text="OK")

    def _month(self, top, month):
        days = []
        for row, week in enumerate(calendar.monthcalendar(2027, month)):
            for column, day in ((column, date(2027, month, number)) for column, number in enumerate(week) if number):
                box = (120 + 120 * column, top + 60 + 90 * row, 240 + 120 * column, top + 150 + 90 * row)
                self.part(box, lambda own=day: setattr(self, "chosen", own))
                days.append(node(box, desc=f"{day:%d %B %Y}", selected=day == self.chosen))
        return node((120, top, 960, top + 600), *days, clickable=True)

    def _dial(self):
        yield node((300, 500, 480, 700), kind="TextView", text="09", clickable=True)
        yield node((480, 500, 540, 700), kind="TextView", text=":")
        yield node((540, 500, 720, 700), kind="TextView", text="00", clickable=True)
        yield node((140, 800, 940, 1600), focusable=True)

    def _confirm(self):
        self.day, self.picker = self.chosen, None

    def touch(self, path, seconds):
        if len(path) == 1:
            return super().touch(path, seconds)
        self.first_month = min(max(self.first_month + (1 if path[-1].y < path[0].y else -1), 1), 11)
        return None
