"""The browser as a device."""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from tapwright.clock import Clock
from tapwright.devices import App, Toast
from tapwright.devices.base import BaseDevice
from tapwright.devices.browser import cookies
from tapwright.devices.browser.clock import PageClock
from tapwright.devices.browser.interrupts import interruptible
from tapwright.devices.browser.keyboard import type_into_focus
from tapwright.devices.browser.launch import Viewport, launch
from tapwright.devices.browser.network import Network, why_failed
from tapwright.devices.browser.popups import Confirm, SelectMenu
from tapwright.devices.browser.recorder import Recorder
from tapwright.devices.browser.swipes import swipe, turn_wheel
from tapwright.devices.browser.trees import read_frame, script, tree_of
from tapwright.errors import (
    DeviceLost,
    MaybeDelivered,
    NoPicture,
    NotDelivered,
    NoTree,
    StepError,
    TargetNotFound,
    UsageError,
)
from tapwright.language import Capability, Key, Open, Point
from tapwright.screen import Bounds, Tree
from tapwright.screen.gestures import Touches

if TYPE_CHECKING:
    from playwright.sync_api import Dialog, Page

_SETTLE_SECONDS = 2.0
_LONGEST_PAGE = 10_000_000
_DRAG_MOVES = 12
_IS_BUSY = "(given) => window[Symbol.for('tapwright')]?.isBusy(...given)"
_BUTTON_AT = "([x, y]) => document.elementFromPoint(x, y)?.closest('button, [role=button], input')"
_NOTED_BUTTON = "window[Symbol.for('tapwright.button')]"
"""It is kept in the page, since a handle to an element makes Playwright load a large script into each document."""
_NOTE_BUTTON = f"(place) => {{ {_NOTED_BUTTON} = ({_BUTTON_AT})(place); }}"
_IS_ANOTHER_BUTTON = f"""(place) => {{
    const [before, now] = [{_NOTED_BUTTON}, ({_BUTTON_AT})(place)];
    return Boolean(now) && now !== before && now.textContent !== before?.textContent;
}}"""
_FOCUS_SLIDER = """([x, y]) => {
    const THUMB = "input[type=range], [role=slider], :is([class*=handle i], [class*=thumb i])[tabindex]";
    const under = document.elementsFromPoint(x, y).slice(0, 4);
    const thumb = under.map((node) => (node.matches(THUMB) ? node : node.querySelector(THUMB))).find(Boolean);
    thumb?.focus({ preventScroll: true });
    return thumb === document.activeElement;
}"""


class _Blocked(Exception):
    """The page has asked a question, and does nothing more until that is answered."""


class Browser(BaseDevice):
    capabilities = frozenset(Capability) - {Capability.APPS}

    def __init__(
        self,
        url: str,
        viewport: Viewport | None = None,
        is_shown: bool = False,
        profile: Path | None = None,
        stays_local: bool = False,
        sandbox: bool = True,
    ) -> None:
        """Opens an address. With `stays_local`, the browser can reach no host but 127.0.0.1."""
        if not Open(url).is_url:
            raise UsageError(f"{url!r} is not an address. Write the device as browser:https://example.org")
        self.name, self._home, self._viewport = "browser", url, viewport or Viewport()
        self.clock: Clock = PageClock(self._is_busy, self._has_plans)
        self._stack = contextlib.ExitStack()
        self._origins = {_origin(url)}
        self._is_shown, self._profile = is_shown, profile
        self._toasts: list[Toast] = []
        self._popup: SelectMenu | Confirm | None = None
        self._responses_at_keeping = 0
        self._locale = ""
        """The last page's, for the menus that are drawn outside it."""
        try:
            self.context = launch(self._stack, self._viewport, is_shown, profile, stays_local, sandbox)
            self._loop = asyncio.get_running_loop()
            self._listen()
            self.launch(url)
        except BaseException as error:
            self.close()
            raise UsageError(str(error)) if isinstance(error, TargetNotFound) else error from None

    @property
    def page(self) -> "Page":
        """The newest page, since a link may open another."""
        if not self.context.pages:
            raise DeviceLost("The browser's window was closed.")
        return self.context.pages[-1]

    def tree(self) -> Tree:
        from playwright.sync_api import Error

        for _ in range(5):
            self._settle(_SETTLE_SECONDS)
            self._origins.add(app := _origin(self.page.url))
            if self._popup:
                return self._tree_of_popup(self._popup)
            with contextlib.suppress(Error, _Blocked), self._interruptible():  # as when it navigates while it is read
                tree = read_frame(self.page.main_frame, app, self._viewport.scale)
                self._locale = tree.locale
                self._keep_cookies()
                return replace(tree, url=_within_site(self.page.url), writes=self._network.writes)
        raise NoTree("The page cannot be read: it keeps navigating, or the browser has stopped.")

    def screenshot(self) -> bytes:
        from playwright.sync_api import Error

        if self._popup:
            raise NoPicture("The browser draws this menu outside the page.")
        try:
            with self._interruptible():
                return self.page.screenshot(timeout=10_000)
        except _Blocked:
            raise NoPicture("The page has just asked a question.") from None
        except Error as error:
            raise NoPicture(f"The page could not be captured: {error.message.splitlines()[0]}") from None

    def size(self) -> Bounds:
        width, height, scale = self._viewport
        return Bounds(0, 0, round(width * scale), round(height * scale))

    def toasts(self) -> Sequence[Toast]:
        shown, self._toasts = self._toasts, []
        return shown

    def apps(self) -> Sequence[App]:
        return [App(origin, urlsplit(origin).netloc) for origin in sorted(self._origins)]

    def launch(self, app_or_url: str) -> None:
        from playwright.sync_api import Error

        if not Open(app_or_url).is_url:
            raise TargetNotFound(
                f"In a browser an app is an origin, such as https://example.org, and {app_or_url} is not."
            )
        self._close_popup()
        try:
            with contextlib.suppress(_Blocked), self._interruptible():
                if "#" in app_or_url and app_or_url == self.page.url:  # going there would load nothing
                    self.page.reload(wait_until="domcontentloaded")
                else:
                    self.page.goto(app_or_url, wait_until="domcontentloaded")
        except Error as error:
            raise TargetNotFound(f"Cannot open {app_or_url}: {why_failed(error.message)}. Check the address.") from None

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        start, end = path[0], path[-1]
        with self._delivering():
            if self._popup:
                self._touch_popup(self._popup, start, end)
            elif start != end:
                swipe(self.page, self._on_page(start), self._on_page(end))
            elif not self._tap_select(start):
                self._approach(start)
                self.page.mouse.click(*self._on_page(start), delay=seconds * 1000)

    def double_tap(self, point: Point) -> None:
        with self._on_page_only():
            self._approach(point)
            self.page.mouse.dblclick(*self._on_page(point))

    def hover(self, point: Point) -> None:
        with self._on_page_only():
            self.page.mouse.move(*self._on_page(point))

    def drag(self, start: Point, end: Point) -> None:
        with self._on_page_only():
            self._approach(start)
            self.page.mouse.down()
            self.page.mouse.move(*self._on_page(end), steps=_DRAG_MOVES)
            self._settle(0.3)  # a list makes room first
            self.page.mouse.move(*self._on_page(end))
            self.page.mouse.up()

    def nudge(self, point: Point, times: int) -> None:
        with self._on_page_only():
            if self.page.evaluate(_FOCUS_SLIDER, self._on_page(point)):
                for _ in range(abs(times)):
                    self.page.keyboard.press("ArrowUp" if times > 0 else "ArrowDown")

    def page_text(self) -> str:
        return str(self._ask_page("document.body.textContent") or "")

    def far_places(self, text: str) -> int:
        return int(self._ask_page(script("find.js"), [text, None]) or 0)

    def reveal(self, text: str, nth: int) -> None:
        with self._on_page_only():
            self.page.evaluate(script("find.js"), [text, nth])

    def jump(self, point: Point, to_end: bool) -> None:
        with self._on_page_only():
            turn_wheel(self.page, self._on_page(point), 0, _LONGEST_PAGE if to_end else -_LONGEST_PAGE)

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        if isinstance(self._popup, Confirm):
            self._popup.write(text)
            return
        with self._delivering():
            type_into_focus(self.page, self.clock, text, replacing, slowly)

    def press(self, key: Key) -> None:
        with self._delivering():
            if isinstance(self._popup, Confirm) and self._popup.takes_text and key is Key.ENTER:
                self._accept(self._popup)
            elif self._popup:
                self._close_popup()
            elif key is Key.ENTER:
                self.page.keyboard.press("Enter")
            elif key is Key.HOME:
                self.launch(self._home)
            elif self.page.evaluate("navigation.canGoBack || Boolean(document.referrer && history.length > 1)"):
                self.page.go_back(wait_until="commit")
            elif len(self.context.pages) > 1:
                self.page.close()

    def watch_touches(self) -> contextlib.AbstractContextManager[Touches]:
        if not self._is_shown:
            raise UsageError("The browser has no window in which to do the task. Start it with --show.")
        scale = self._viewport.scale
        return Recorder(self.context, scale, self._tree_of_page, self._tree_of_popup, self._take_question).listening()

    def account(self) -> str:
        return f"browser:{self._profile.name if self._profile else ''}"

    def close(self) -> None:
        self._stack.close()

    def _keep_cookies(self) -> None:
        """Keeps a login as soon as it is made, since a terminal that is closed leaves no time for that."""
        if self._profile and self._network.response_count != self._responses_at_keeping:
            self._responses_at_keeping = self._network.response_count
            cookies.keep(self.context, self._profile)

    def _ask_page(self, expression: str, argument: object = None) -> Any:
        """Gives None if the page cannot answer now."""
        from playwright.sync_api import Error

        with contextlib.suppress(Error, _Blocked), self._interruptible():
            return None if self._popup else self.page.evaluate(expression, argument)
        return None

    def _tree_of_page(self, page: dict[str, Any], url: str) -> Tree:
        tree = tree_of(page, _origin(url), self._viewport.scale)
        return replace(tree, url=_within_site(url), writes=self._network.writes)

    def _tree_of_popup(self, popup: SelectMenu | Confirm) -> Tree:
        menu = popup.node(self.size(), self._viewport.scale, _origin(self.page.url))
        return Tree((menu,), is_top_layer=True, is_modal=True, locale=self._locale, writes=self._network.writes)

    def _take_question(self) -> Confirm | None:
        popup, self._popup = self._popup, None
        return popup if isinstance(popup, Confirm) else None

    def _listen(self) -> None:
        self.context.add_init_script(script("watch.js"))
        self.context.on("dialog", self._on_dialog)
        self._network = Network(self.context)

    def _on_dialog(self, dialog: "Dialog") -> None:
        """Takes an alert for a toast. A question stays open until a touch answers it."""
        if dialog.type == "alert":
            self._toasts.append(Toast(dialog.message))
        if dialog.type in ("alert", "beforeunload"):
            dialog.accept()
        else:
            self._popup = Confirm(dialog)

    def _touch_popup(self, popup: SelectMenu | Confirm, start: Point, end: Point) -> None:
        if isinstance(popup, SelectMenu) and start != end:
            popup.scroll(start.y - end.y, self._viewport.scale)
            return
        rows = popup.node(self.size(), self._viewport.scale, "").children
        chosen = next((index for index, row in enumerate(rows) if row.clickable and row.bounds.holds(start)), None)
        if chosen is not None and rows[chosen].is_field:
            return
        if isinstance(popup, Confirm) and chosen is not None and rows[chosen].text == "OK":
            self._accept(popup)
            return
        self._close_popup()
        if isinstance(popup, SelectMenu) and chosen is not None:
            popup.choose(chosen)

    def _accept(self, question: Confirm) -> None:
        self._popup = None
        question.dialog.accept(question.answer)

    def _close_popup(self) -> None:
        popup, self._popup = self._popup, None
        if isinstance(popup, Confirm):
            popup.dialog.dismiss()

    def _tap_select(self, point: Point) -> bool:
        """On a phone a select opens a menu, and a tap on one of several options adds to the choice."""
        for frame in reversed(self.page.frames):
            box = frame.frame_element().bounding_box() if frame.parent_frame else {"x": 0, "y": 0}
            place = box and [point.x / self._viewport.scale - box["x"], point.y / self._viewport.scale - box["y"]]
            if place and (select := frame.evaluate_handle(SelectMenu.AT, place).as_element()):
                self._popup = SelectMenu(select) if select.evaluate("e => e.localName === 'select'") else None
                return True
        return False

    def _settle(self, max_seconds: float, counts_colours: bool = True) -> None:
        deadline = time.monotonic() + max_seconds
        while self._is_busy(0.05, counts_colours) and time.monotonic() < deadline:
            time.sleep(0.008)

    def _is_busy(self, within: float, counts_colours: bool = True) -> bool:
        from playwright.sync_api import Error

        try:
            with self._interruptible():
                is_moving = self.page.evaluate(_IS_BUSY, [within * 1000, counts_colours])
        except _Blocked:
            return False
        except Error:
            return True
        return bool(is_moving) or self._network.awaits_answer

    def _has_plans(self) -> bool:
        from playwright.sync_api import Error

        with contextlib.suppress(Error, _Blocked), self._interruptible():
            has_timers = self.page.evaluate("window[Symbol.for('tapwright')]?.hasPlans()")
            return bool(has_timers or self._network.is_connected)
        return False

    def _interruptible(self) -> contextlib.AbstractContextManager[None]:
        def check() -> None:
            self.check_cancel()
            if isinstance(self._popup, Confirm):
                raise _Blocked

        return interruptible(self._loop, check)

    def _on_page(self, point: Point) -> tuple[float, float]:
        return point.x / self._viewport.scale, point.y / self._viewport.scale

    def _approach(self, point: Point) -> None:
        """Moves the pointer. A button that this brings up under it has not been judged, so it must not be pressed."""
        place = self._on_page(point)
        self.page.evaluate(_NOTE_BUTTON, place)
        self.page.mouse.move(*place)
        self._settle(0.3, counts_colours=False)  # what a hover swaps in must be there for the click
        if self.page.evaluate(_IS_ANOTHER_BUTTON, place):
            raise NotDelivered("A button appeared under the pointer.")

    def _on_page_only(self) -> contextlib.AbstractContextManager[None]:
        if self._popup:
            raise StepError("The browser's own menu is open, and takes only taps. Answer it first.")
        return self._delivering()

    @contextlib.contextmanager
    def _delivering(self) -> Iterator[None]:
        from playwright.sync_api import Error

        is_answering = isinstance(self._popup, Confirm)
        try:
            with contextlib.suppress(_Blocked), contextlib.nullcontext() if is_answering else self._interruptible():
                yield
        except Error as error:
            raise MaybeDelivered(error.message.splitlines()[0]) from None


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _within_site(url: str) -> str:
    return urlsplit(url)._replace(scheme="", netloc="").geturl()
