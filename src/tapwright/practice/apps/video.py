"""A video app. Enter does nothing in its search box, and its player never goes idle."""

from functools import partial

from tapwright.practice.system import App
from tapwright.practice.views import (
    BODY,
    INK,
    MUTED,
    WHITE,
    Box,
    View,
    at,
    button,
    card,
    entry,
    icon,
    label,
    page,
    toolbar,
)

_TITLES = ("{}: the best of the year", "Ten minutes of {}", "{} for beginners", "Why everyone loves {}", "{}, live")
_CHANNELS = ("Daily Clips", "Slow TV", "Learn Things", "Explained", "On Air")
_TINTS = ("#334155", "#7c2d12", "#14532d", "#581c87", "#0c4a6e")


class Video(App):
    label = "Video"
    package = "dev.tapwright.video"
    colour = "#dc2626"
    icon = "play"

    @property
    def is_busy(self) -> bool:
        return self.page == "player" and not self.values.get("video.paused")

    def show_home(self) -> View:
        open_search = partial(self.go, "search", "video.query", **{"video.query": "", "video.searched": ""})
        search = icon(at(910, 110, 140, 140), "search", self.word("Search", "Search videos"), open_search, WHITE)
        return page(toolbar("Video", self.colour, None, search), self._videos("nature"))

    def show_search(self) -> View:
        field = entry(Box(170, 115, 800, 245), "video.query", "Search videos")
        submit = button(at(820, 125, 236, 110), self.word("Search", "Go"), self._search, self.colour, solid=False)
        bar = toolbar("", self.colour, self.back, field, submit)
        typed = self.values["video.query"].strip()
        if self.state.focus or not self.values["video.searched"]:
            endings = ("compilation", "2026", "shorts") if typed else ()
            rows = [(130, partial(self._suggestion, f"{typed} {ending}")) for ending in endings]
            return page(bar, self.listing(BODY, "video.suggestions", rows, gap=0))
        if self.system.awaits("video.results"):
            return page(bar)
        return page(bar, self._videos(self.values["video.searched"]))

    def show_player(self) -> View:
        is_paused = bool(self.values.get("video.paused"))
        toggle = self.setter("video.paused", "" if is_paused else "yes")
        picture = icon(
            Box(0, 270, 1080, 880), "play" if is_paused else "pause", "Play" if is_paused else "Pause", toggle, WHITE
        )
        picture.fill = INK
        title = label(at(48, 920, 990, 90), self.values["video.playing"], 50, bold=True)
        return page(toolbar("Now playing", self.colour, self.back), picture, title)

    def _videos(self, topic: str) -> View:
        return self.listing(BODY, "video.list", [(290, partial(self._video, topic, index)) for index in range(5)])

    def _video(self, topic: str, index: int, top: int) -> View:
        title = _TITLES[index].format(topic)
        title = title[0].upper() + title[1:]
        return card(
            at(36, top, 1008, 290),
            View(at(60, top + 35, 330, 220), "ImageView", fill=_TINTS[index], radius=24, icon="play", ink=WHITE),
            label(at(420, top + 50, 600, 80), title, 40, bold=True),
            label(at(420, top + 140, 600, 60), f"{_CHANNELS[index]} · {97 - 19 * index}K views", 34, MUTED),
            on_tap=partial(self.go, "player", **{"video.playing": title, "video.paused": ""}),
        )

    def _suggestion(self, text: str, top: int) -> View:
        return View(
            at(0, top, 1080, 130), children=[label(at(170, top, 860, 130), text)], on_tap=partial(self._search, text)
        )

    def _search(self, text: str = "") -> None:
        self.values["video.query"] = self.values["video.searched"] = text or self.values["video.query"].strip()
        self.state.focus = ""
        self.state.has_keyboard = False
        self.system.schedule("video.results", 0.3, 2.5)
