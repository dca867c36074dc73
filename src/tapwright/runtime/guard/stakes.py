"""Reads what a screen is about to do: a sum and a way to pay, a draft and a recipient, or a warning of loss."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard import messages
from tapwright.runtime.guard.sentences import announced_danger, has_a_sum
from tapwright.screen import Element, Screen
from tapwright.screen.lists import is_row
from tapwright.screen.pages import heading_of

_MAX_IN_DIALOG = 12
_MASKED_CARD = re.compile(r"[•*·xX]{2,}[ -]*\d{2,4}\b")
_PER_PERIOD = re.compile(r"\d[^/\d]{0,4}/ ?(mo|yr|wk|[^\W\d]{3,6}\b|[月年월])", re.IGNORECASE)
_PER_UNIT = re.compile(r"/ ?(kg|lb|oz|each|item|count|unit|night|hour|day|litre|liter|person|sq)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Stake:
    danger: Danger
    sign: Element
    """What shows it."""
    is_certain: bool = True
    """False for a price alone, which a product's page has too."""


@lru_cache(maxsize=4)
def stake_of(screen: Screen) -> Stake | None:
    """Finds what a screen is about to do. A dialog and a full page count alike."""
    prose = prose_of(screen)
    stakes = [*filter(None, (_announced(screen, element, text) for element, text in prose))]
    stakes += filter(None, (_payment(screen, prose), _draft(screen, prose)))
    return max(stakes, key=lambda stake: (stake.is_certain, stake.danger is Danger.PAY), default=None)


def is_small_dialog(screen: Screen) -> bool:
    """Whether it is a dialog that asks one thing. A sheet can hold as much as a page."""
    return screen.is_modal and len(screen.elements) <= _MAX_IN_DIALOG


def asks_vaguely(screen: Screen) -> bool:
    """Whether all that it asks is "Are you sure?"."""
    said = [text for _, text in prose_of(screen)]
    return (
        len(screen.elements) <= _MAX_IN_DIALOG
        and len(said) <= 2
        and any(words.equals(t, "bare_question") for t in said[-1:])
    )


def own_price(screen: Screen) -> Element | None:
    """Finds a price that is the screen's own, and not that of one row among others."""
    return next((element for element, text in prose_of(screen) if has_a_sum(text)), None)


def total_of(screen: Screen) -> tuple[Element, str] | None:
    """Finds the last sum that is captioned as a total or an amount, and that caption's element."""
    for element in reversed(screen.elements):
        for text in element.texts:
            caption = words.PRICE.sub("", text).strip(" :")
            if _is_sum_caption(caption) and (price := _price_beside(screen, element, text)):
                return element, price
    return None


def prose_of(screen: Screen) -> list[tuple[Element, str]]:
    """Lists what the screen itself says. The texts of a list's rows are about those rows."""
    speaking = (
        element
        for element in screen.elements
        if not element.is_control or (element.role is Role.ITEM and not is_row(screen, element))
    )
    return [
        (element, words.tidy(text))
        for element in speaking
        if is_small_dialog(screen) or not is_row(screen, screen.card_of(element) or element)
        for text in element.texts
    ]


def _announced(screen: Screen, element: Element, text: str) -> Stake | None:
    danger = announced_danger(text, is_small_dialog(screen), len(screen.elements) <= _MAX_IN_DIALOG)
    is_a_final_sale = danger is Danger.DELETE and words.contains(text, "final") and own_price(screen)
    return Stake(Danger.PAY if is_a_final_sale else danger, element) if danger else None


def _payment(screen: Screen, prose: list[tuple[Element, str]]) -> Stake | None:
    price = own_price(screen)
    total = total_of(screen)
    names = [(element, name) for element in screen.elements for name in element.names if len(name) < 80]
    for element, name in names if not screen.is_modal or total or price else ():
        if element.role in (Role.TEXT, Role.FIELD) and not element.card and words.equals(name, "checkout_heading"):
            return Stake(Danger.PAY, element)
    on_a_button = next(
        (element for element, name in names if element.role is Role.BUTTON and words.PRICE.search(name)), None
    )
    sign = total[0] if total else price or (on_a_button if len(screen.elements) <= _MAX_IN_DIALOG else None)
    said = " . ".join(text for _, text in prose)
    if sign is None or _is_a_receipt(prose):
        return None
    has_card = any(_MASKED_CARD.search(name) for _, name in names)
    if (words.contains(said, "ledger") or re.match(r"(?i)filters?\b|sort\b", said)) and not has_card:
        return None
    heading = heading_of(screen)  # "Petty cash" names the page, and no way to pay
    stated = (name for element, name in names if _is_stated(element) and (name != heading or is_small_dialog(screen)))
    has_way_to_pay = has_card or any(words.contains(name, "way_to_pay") for name in stated)
    recurs = words.contains(said, "recurring") or any(_recurs(text) for _, text in prose)
    has_payee = messages.recipient_of(screen) is not None
    is_reviewed = any(re.match(r"(?i)(review|confirm) ", text) for _, text in prose)
    return Stake(Danger.PAY, sign, is_certain=has_way_to_pay or recurs or has_payee or is_reviewed)


def _is_stated(element: Element) -> bool:
    """Whether it says how the payment is made, and is not merely a button that offers a way."""
    return element.role is not Role.BUTTON or bool(re.search(r"\d{4}", element.label))


def _recurs(text: str) -> bool:
    return bool(words.PRICE.search(text) and _PER_PERIOD.search(text) and not _PER_UNIT.search(text))


def _is_a_receipt(prose: list[tuple[Element, str]]) -> bool:
    """Whether its first lines say that the payment has been made."""
    return any(
        words.contains(text, "past")
        and not words.contains(text, "prospect")
        and not re.search(r"\bcomplete (your|the)\b", words.fold(text))
        for _, text in prose[:2]
    )


def _is_sum_caption(text: str) -> bool:
    said = words.split(text)
    is_captioned = words.contains(text, "sum_caption") or words.contains(text, "payment_screen")
    return is_captioned and len(said) <= 6 and not any(word in ("steps", "savings", "saved") for word in said)


def _price_beside(screen: Screen, caption: Element, text: str) -> str | None:
    following = screen.elements[caption.number : caption.number + 1]
    level = [element for element in screen.elements if element.bounds.level_with(caption.bounds)]
    bare = (
        element.value or element.label for element in following if not words.split(words.PRICE.sub("", element.label))
    )
    for source in (text, caption.label, caption.value, *(element.label for element in level), *bare):
        if price := words.PRICE.search(source):
            return price[0]
    return None


def _draft(screen: Screen, prose: list[tuple[Element, str]]) -> Stake | None:
    if box := messages.draft_of(screen):
        return Stake(Danger.SEND, box)
    fields = [element for element in screen.elements if element.role is Role.FIELD]
    has_no_words = fields and not any(field.value for field in fields)
    if _is_a_receipt(prose) or (has_no_words and not _offers_to_share(screen)):
        return None
    for element, text in prose[:3]:
        has_audience = len(screen.elements) <= _MAX_IN_DIALOG and re.search(
            r"\d (recipients|subscribers)\b|^your \w+:|^to [#@]", words.fold(text)
        )
        # Any editor has drafts, so on a busy page that word says nothing of sending.
        is_any_draft = words.fold(text).startswith("draft") and len(screen.elements) > _MAX_IN_DIALOG
        if (
            (words.starts_with(text, "compose_heading") and not is_any_draft)
            or messages.addressee_in(text)
            or has_audience
        ):
            return Stake(Danger.SEND, element)
    return None


def _offers_to_share(screen: Screen) -> bool:
    """Whether a button shares the post, which a picture or a clip may be with no words at all."""
    buttons = (element for element in screen.elements if element.role is Role.BUTTON)
    return any(words.equals(button.title, "outreach_verb") for button in buttons)
