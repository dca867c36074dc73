"""Android's Settings, whose search is a package of its own. Neither has an icon on the home screen."""

from functools import partial

from tapwright.practice.system import App
from tapwright.practice.views import BODY, MUTED, Box, View, at, button, card, entry, label, page, toolbar

_TOPICS = """
Network, Connected devices, Apps, Notifications, Battery, Storage, Sound, Display, Wallpaper, Accessibility, Security,
Privacy, Location, Safety, Passwords, System, About phone
"""


class Settings(App):
    label = "Settings"
    package = "com.android.settings"
    colour = "#475569"
    icon = ""

    def show_home(self) -> View:
        search = button(at(36, 130, 1008, 130), "Search Settings", self._search, self.colour, solid=False)
        rows = [(180, partial(_row, topic.strip())) for topic in _TOPICS.split(",")]
        return page(search, self.listing(BODY._replace(top=290), "settings", rows))

    def _search(self) -> None:
        self.state.app = SettingsSearch.label
        self.state.focus = "settings.query"
        self.state.has_keyboard = True
        self.values["settings.query"] = ""


class SettingsSearch(App):
    label = "Settings search"
    package = "com.google.android.settings.intelligence"
    colour = Settings.colour
    icon = ""

    def show_home(self) -> View:
        query = self.values.get("settings.query", "").lower()
        found = [topic.strip() for topic in _TOPICS.split(",") if query and query in topic.lower()]
        field = entry(Box(170, 115, 1040, 245), "settings.query", "Search settings")
        results = self.listing(BODY, "settings.results", [(180, partial(_row, topic)) for topic in found])
        return page(toolbar("", self.colour, self.back, field), results)

    def back(self) -> None:
        super().back()
        self.state.app = Settings.label


def _row(topic: str, top: int) -> View:
    texts = label(at(80, top + 20, 900, 80), topic), label(at(80, top + 100, 900, 60), "Nothing to set", 36, MUTED)
    return card(at(36, top, 1008, 180), *texts, on_tap=lambda: None)
