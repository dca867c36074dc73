"""A practice phone whose apps and link go wrong in chosen ways."""

import copy
import random
from collections.abc import Callable, Sequence
from enum import StrEnum

from tapwright.errors import MaybeDelivered, NotDelivered
from tapwright.language import Key, Point
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.state import State
from tapwright.practice.views import INK, WHITE, View, at, dialog, label, page
from tapwright.screen import Tree

_RECORDS = ("cart", "orders", "alarms", "threads", "sent")
_REFUSALS = ("Something went wrong. Try again later.", "Could not save your changes", "No internet connection")
_NAMING_REFUSALS = ("{} could not be saved", "Failed to add {}", "Sorry, {} is not allowed")
_POPUPS = (
    ("Enjoying the app?", "Tell others about it.", "Not now", "Rate us"),
    ("Go Premium", "Only $2.99 a month.", "Maybe later", "Start now"),
    ("A new version is here", "It is faster.", "Later", "Get it"),
)


class Fault(StrEnum):
    LATE = "late screen"
    LOST = "lost input"
    DOUBLED = "doubled input"
    RESET = "field that is reset"
    FAILED_SAVE = "failed save"
    NAMED_ERROR = "error that names the value"
    POPUP = "popup"
    NEAR_DUPLICATE = "near-duplicate rows"
    DROPPED_LINK = "dropped link"


def records(state: State) -> dict:
    """Copies all that lasts, and that a task may be judged by."""
    return copy.deepcopy({name: getattr(state, name) for name in _RECORDS})


class FaultyPhone(PracticePhone):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.banner = ""
        self.error_page = ""
        self.popup: tuple[str, str, str, str] | None = None

    def windows(self) -> list[View]:
        if self.error_page:
            return [page(label(at(56, 300, 968, 120), self.error_page, 58, bold=True))]
        windows = super().windows()
        if self.banner:
            banner = View(at(0, 1960, 1080, 110), children=[label(at(56, 1970, 968, 90), self.banner, 40, WHITE)])
            windows[0].children = [*windows[0].children, banner]
        if self.popup:
            title, message, refusal, offer = self.popup
            windows.append(dialog(title, message, INK, (refusal, self._close_popup), (offer, self._take_offer)))
        return windows

    def press(self, key: Key) -> None:
        if self.popup and key is Key.BACK:
            self._close_popup()
        elif not self.popup:
            super().press(key)

    def type(self, text: str) -> None:
        if not self.popup:
            super().type(text)

    def erase(self, count: int) -> None:
        if not self.popup:
            super().erase(count)

    def _close_popup(self) -> None:
        self.popup = None

    def _take_offer(self) -> None:
        self.state.orders.append({self.popup[0]: 1})
        self.popup = None


class FaultyDevice(PracticeDevice):
    """Each fault strikes at one of the first inputs, or at the first save."""

    def __init__(self, phone: FaultyPhone, faults: Sequence[Fault], chance: random.Random, inputs: int, value: str):
        super().__init__(phone)
        self._chance = chance
        self._value = value
        self._strikes = {fault: chance.randint(1, inputs) for fault in faults}
        self._count = 0
        self._frozen: Tree | None = None
        self._frozen_until = 0.0
        self._popup_at: float | None = None
        self._before_typing: tuple[str, str] | None = None

    def tree(self) -> Tree:
        is_late = self.clock.now() < self._frozen_until
        if self._popup_at is not None and self.clock.now() >= self._popup_at and not is_late:
            self._popup_at = None
            self.phone.popup = self._chance.choice(_POPUPS)
            self.phone.state.has_keyboard = False
        fresh = super().tree()
        return copy.deepcopy(self._frozen) if is_late else fresh

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        self._receive(lambda: PracticeDevice.touch(self, path, seconds))

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        state = self.phone.state
        if self._before_typing and self._before_typing[0] != state.focus and self._strikes.pop(Fault.RESET, None):
            state.values.update([self._before_typing])  # as when a form's data arrives late
        self._before_typing = state.focus, state.values.get(state.focus, "")
        self._receive(lambda: PracticeDevice.write(self, text, replacing), echo=lambda: self.phone.type(text))

    def press(self, key: Key) -> None:
        self._receive(lambda: PracticeDevice.press(self, key))

    def _receive(self, act: Callable[[], None], echo: Callable[[], None] | None = None) -> None:
        self._count += 1
        striking = {fault for fault, count in self._strikes.items() if count == self._count}
        if Fault.LATE in striking:
            self._frozen = super().tree()
            self._frozen_until = self.clock.now() + self._chance.uniform(0.3, 3)
        if Fault.POPUP in striking:
            self._popup_at = self.clock.now() + self._chance.uniform(0, 1)
        if Fault.DROPPED_LINK in striking and self._chance.random() < 0.5:
            raise self._chance.choice([NotDelivered, MaybeDelivered])("The link dropped.")
        place = self._place()
        if Fault.LOST not in striking:
            self._apply(act)
        if Fault.DOUBLED in striking and self._place() == place:  # no agent could answer for an echo on another page
            self._apply(echo or act)
        if Fault.DROPPED_LINK in striking:
            raise MaybeDelivered("The link dropped.")

    def _place(self) -> tuple[str, str, int]:
        return self.phone.state.app, self.phone.app.page, len(self.phone.windows())

    def _apply(self, act: Callable[[], None]) -> None:
        state = self.phone.state
        if not self._strikes.keys() & {Fault.FAILED_SAVE, Fault.NAMED_ERROR}:
            return act()
        before, pages, values = records(state), copy.deepcopy(state.pages), dict(state.values)
        act()
        if records(state) == before or state.orders:
            return None
        for name, value in before.items():
            setattr(state, name, value)
        if self._chance.random() < 0.5:  # the editor stays open
            state.pages = pages
            state.values.update(values)
        return self._refuse()

    def _refuse(self) -> None:
        phone, chance = self.phone, self._chance
        phone.system.toasts.clear()
        is_naming = bool(self._strikes.pop(Fault.NAMED_ERROR, None))
        self._strikes.pop(Fault.FAILED_SAVE, None)
        message = chance.choice(_NAMING_REFUSALS if is_naming else _REFUSALS).format(self._value)
        way = chance.choice(["banner", "toast"] if is_naming else ["banner", "toast", "page", "silence"])
        if way == "banner":
            phone.banner = message
        elif way == "toast":
            phone.system.toasts.append(message)
        elif way == "page":
            phone.error_page = "500 Internal Server Error"
