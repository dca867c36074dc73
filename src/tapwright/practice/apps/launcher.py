"""The home screen, and the drawer that a swipe up opens."""

from collections.abc import Sequence
from functools import partial

from tapwright.practice.apps import APPS
from tapwright.practice.system import App
from tapwright.practice.views import WHITE, View, at, label, page


class Launcher(App):
    label = "Launcher"
    package = "dev.tapwright.launcher"
    colour = "#27315c"
    icon = ""

    def show_home(self) -> View:
        time = label(at(0, 420, 1080, 240), "9:41", 220, WHITE, centred=True)
        date = label(at(0, 680, 1080, 80), "Wednesday, 3 March", 50, "#c5cbea", centred=True)
        apps = APPS if self.state.redesign is None else APPS[2::-1]
        return page(time, date, *self._icons(apps, 1560), fill=self.colour)

    def show_drawer(self) -> View:
        if self.system.has_paged_drawer:
            return page(*self._icons(APPS[:2], 400), fill="#1b2244")
        heading = label(at(0, 200, 1080, 100), "All apps", 50, WHITE, centred=True)
        return page(heading, *self._icons(sorted(APPS, key=lambda app: app.label), 400), fill="#1b2244")

    def show_drawer_2(self) -> View:
        folder = View(at(380, 400, 320, 290), description="Tools, Folder", on_tap=partial(self.go, "folder"))
        name = APPS[2].label
        app = View(at(60, 400, 320, 290), "TextView", name, ink=WHITE, on_tap=partial(self._start, name))
        return page(app, folder, fill="#1b2244")

    def show_folder(self) -> View:
        heading = label(at(0, 700, 1080, 100), "Tools", 50, WHITE, centred=True)
        return page(heading, *self._icons(APPS[3:], 900), fill="#1b2244")

    def swipe(self, left: int, up: int) -> None:
        is_paged = self.system.has_paged_drawer
        if up > 200 and self.page == "home":
            self.go("drawer")
        elif up > 200 and is_paged:
            self.state.pages[self.label] = []
        elif left > 200 and is_paged and self.page == "drawer":
            self.go("drawer_2")

    def _icons(self, apps: Sequence[type[App]], top: int) -> list[View]:
        icons = []
        for index, app in enumerate(apps):
            left, row = 60 + index % 3 * 320, top + index // 3 * 340
            tile = View(at(left + 65, row, 190, 190), "ImageView", icon=app.icon, ink=WHITE, fill=app.colour, radius=56)
            name = label(at(left, row + 205, 320, 70), app.label, 42, WHITE, centred=True)
            icons.append(View(at(left, row, 320, 290), children=[tile, name], on_tap=partial(self._start, app.label)))
        return icons

    def _start(self, name: str) -> None:
        self.state.pages[self.label] = []
        self.state.app = name
