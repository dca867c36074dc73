"""A forecast that is longer than the screen, and a radar that is only pixels."""

import random
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from tapwright.practice.system import App
from tapwright.practice.views import BODY, MUTED, SCREEN, WHITE, View, at, button, card, icon, label, page, toolbar

_TODAY = date(2027, 3, 3)
_SKIES = {"Sunny": "sun", "Cloudy": "cloud", "Showers": "rain", "Windy": "cloud"}


class Day(NamedTuple):
    name: str
    sky: str
    high: int
    low: int


def forecast(seed: int | None) -> list[Day]:
    chance = random.Random(seed or 0)
    days = []
    for ahead in range(15):
        day = _TODAY + timedelta(ahead)
        if not ahead:
            name = "Today"
        elif ahead < 7:
            name = f"{day:%A}"
        else:
            name = f"{day:%a} {day.day} {day:%b}"
        high = chance.randint(12, 24)
        days.append(Day(name, chance.choice(list(_SKIES)), high, high - chance.randint(5, 9)))
    return days


class Weather(App):
    label = "Weather"
    package = "dev.tapwright.weather"
    colour = "#0284c7"
    icon = "sun"

    def show_home(self) -> View:
        today = forecast(self.system.seed)[0]
        outlook = self.word("15-day forecast", "Next 15 days")
        return page(
            toolbar("Weather", self.colour, None),
            icon(at(340, 380, 400, 400), _SKIES[today.sky], ink=self.colour),
            label(at(0, 800, 1080, 240), f"{today.high}°", 220, centred=True),
            label(at(0, 1060, 1080, 90), f"{today.sky} in Lisbon", 54, MUTED, centred=True),
            button(self.side(at(40, 1320, 560, 150), "outlook"), outlook, partial(self.go, "forecast"), self.colour),
            button(
                self.side(at(630, 1320, 410, 150), "outlook"), "Radar", partial(self.go, "radar"), self.colour, False
            ),
        )

    def show_forecast(self) -> View:
        rows = [(200, partial(self._day, day)) for day in forecast(self.system.seed)]
        return page(toolbar("The next two weeks", self.colour, self.back), self.listing(BODY, "weather.days", rows))

    def show_radar(self) -> View:
        layer = self.values.get("weather.layer", "Rain")
        painted = [
            label(at(0, 200, 1080, 120), f"{layer} over Lisbon", 70, WHITE, bold=True, centred=True),
            icon(at(140, 650, 800, 800), "rain" if layer == "Rain" else "cloud", ink="#38bdf8"),
            button(at(40, 2120, 310, 150), "Rain", self.setter("weather.layer", "Rain"), self.colour),
            button(at(385, 2120, 310, 150), "Wind", self.setter("weather.layer", "Wind"), self.colour),
            button(at(730, 2120, 310, 150), "Close", self.back, self.colour, solid=False),
        ]
        return page(View(SCREEN, "SurfaceView", children=painted, is_only_painted=True), fill="#0b1b2b")

    def _day(self, day: Day, top: int) -> View:
        return card(
            at(36, top, 1008, 200),
            icon(at(60, top + 30, 140, 140), _SKIES[day.sky], ink=self.colour),
            label(at(230, top + 30, 480, 80), day.name, 46, bold=True),
            label(at(230, top + 108, 480, 60), day.sky, 38, MUTED),
            label(at(740, top + 50, 280, 100), f"{day.high}° / {day.low}°", 50),
        )
