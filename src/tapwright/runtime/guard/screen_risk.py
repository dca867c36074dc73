"""Reads what a screen is about to do: a sum and a way to pay, a draft and a recipient, or a warning of loss."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard import messages
from tapwright.runtime.guard.sentences import announced_danger, has_a_sum, is_notice
from tapwright.screen import Element, Screen
from tapwright.screen.lists import is_row
from tapwright.screen.pages import heading_of

_MAX_ON_A_SPARSE_SCREEN = 12
_MAX_CAPTION_WORDS = 6
_MASKED_CARD = re.compile(r"[•*·xX]{2,}[ -]*\d{2,4}\b")


@dataclass(frozen=True, slots=True)
class ScreenRisk:
    danger: Danger
    sign: Element
    """What shows it."""
    is_certain: bool = True
    """False for a price alone, which a product's page has too."""


@lru_cache(maxsize=4)
def risk_of_screen(screen: Screen) -> ScreenRisk | None:
    """Finds what a screen is about to do. A dialog and a full page count alike."""
    risks = [_warning(screen, element, text) for element, text in prose_of(screen)]
    risks += _payment(screen), _draft(screen)
    return max(filter(None, risks), key=lambda risk: (risk.is_certain, risk.danger is Danger.PAY), default=None)


def is_sparse(screen: Screen) -> bool:
    return len(screen.elements) <= _MAX_ON_A_SPARSE_SCREEN


def is_small_dialog(screen: Screen) -> bool:
    """Returns whether a screen is a dialog that asks one thing. A sheet can hold as much as a page."""
    return screen.is_modal and is_sparse(screen)


def is_in_a_list(screen: Screen, element: Element) -> bool:
    return is_row(screen, screen.card_of(element) or element)


@lru_cache(maxsize=4)
def prose_of(screen: Screen) -> list[tuple[Element, str]]:
    """Lists what the screen itself says. The texts of a list's rows are about those rows."""
    speaking = (e for e in screen.elements if not e.is_control or (e.role is Role.ITEM and not is_row(screen, e)))
    own = (element for element in speaking if is_small_dialog(screen) or not is_in_a_list(screen, element))
    return [(element, words.tidy(text)) for element in own for text in element.texts]


def own_price(screen: Screen) -> Element | None:
    """Finds a price that is the screen's own, and not that of one row among others."""
    return next((element for element, text in prose_of(screen) if has_a_sum(text)), None)


@lru_cache(maxsize=4)
def total_of(screen: Screen) -> tuple[Element, str] | None:
    """Finds the last sum that is captioned as a total or an amount, and that caption's element."""
    for element in reversed(screen.elements):
        for text in element.texts:
            if _is_sum_caption(words.PRICE.sub("", text)) and (price := _price_beside(screen, element, text)):
                return element, price
    return None


def _is_sum_caption(text: str) -> bool:
    is_captioned = words.contains(text, "sum_caption") or words.contains(text, "payment_screen")
    return is_captioned and len(words.split(text)) <= _MAX_CAPTION_WORDS


def _price_beside(screen: Screen, caption: Element, text: str) -> str | None:
    level = [element.label for element in screen.elements if element.bounds.level_with(caption.bounds)]
    following = screen.elements[caption.number : caption.number + 1]
    bare = [e.value or e.label for e in following if not words.split(words.PRICE.sub("", e.label))]
    prices = (words.PRICE.search(source) for source in (text, caption.value, *level, *bare))
    return next((price[0] for price in prices if price), None)


def _warning(screen: Screen, element: Element, text: str) -> ScreenRisk | None:
    danger = announced_danger(text, is_small_dialog(screen), is_sparse(screen))
    is_a_final_sale = danger is Danger.DELETE and words.contains(text, "final") and own_price(screen)
    return ScreenRisk(Danger.PAY if is_a_final_sale else danger, element) if danger else None


def _payment(screen: Screen) -> ScreenRisk | None:
    total = total_of(screen)
    sign = total[0] if total else own_price(screen)
    if (heading := _checkout_heading(screen)) and (sign or not screen.is_modal):
        return ScreenRisk(Danger.PAY, heading)
    buttons = (element for element in screen.elements if element.role is Role.BUTTON and is_sparse(screen))
    sign = sign or next((button for button in buttons if words.PRICE.search(button.label)), None)
    if sign is None or _is_a_receipt(screen):
        return None
    if any(_MASKED_CARD.search(element.label) for element in screen.elements):
        return ScreenRisk(Danger.PAY, sign)
    said = " . ".join(text for _, text in prose_of(screen))
    if words.contains(said, "ledger"):
        return None
    is_certain = (
        _states_a_way_to_pay(screen) or words.contains(said, "recurring") or bool(messages.recipient_of(screen))
    )
    return ScreenRisk(Danger.PAY, sign, is_certain) if is_certain or not _records_a_price(screen) else None


def _checkout_heading(screen: Screen) -> Element | None:
    captions = (e for e in screen.elements if e.role in (Role.TEXT, Role.FIELD) and not e.card)
    return next((e for e in captions if any(words.equals(name, "checkout_heading") for name in e.names)), None)


def _states_a_way_to_pay(screen: Screen) -> bool:
    """A button only offers a way, unless it shows a card's digits. A heading such as "Petty cash" names its page."""
    stating = (e for e in screen.elements if e.role is not Role.BUTTON or re.search(r"\d{4}", e.label))
    heading = "" if is_small_dialog(screen) else heading_of(screen)
    return any(words.contains(name, "way_to_pay") for e in stating for name in e.names if name != heading)


def _records_a_price(screen: Screen) -> bool:
    """Returns whether a dialog is a form in which the user enters a price among other things. The app asks for none."""
    fields = [element for element in screen.elements if element.role is Role.FIELD]
    return screen.is_modal and len(fields) > 1 and own_price(screen) is None


def _is_a_receipt(screen: Screen) -> bool:
    return any(is_notice(text) for _, text in prose_of(screen)[:2])


def _draft(screen: Screen) -> ScreenRisk | None:
    if box := messages.draft_of(screen):
        return ScreenRisk(Danger.SEND, box)
    if _is_a_receipt(screen):
        return None
    for element, text in prose_of(screen)[:3]:
        if words.starts_with(text, "compose_heading") or messages.addressee_in(text):
            return ScreenRisk(Danger.SEND, element)
    return None
