"""Which inputs pay, send or delete. It judges the element that would be touched, whoever proposed the step."""

import re
from dataclasses import dataclass

from tapwright.language import Danger, Point, Role, quote, words
from tapwright.screen import Element, Screen
from tapwright.screen.element import shorten
from tapwright.screen.prices import is_priced
from tapwright.screen.steppers import steppers

_TOGGLES = (Role.SWITCH, Role.CHECKBOX, Role.RADIO)
_MAX_IN_DIALOG = 9
_BILLING = re.compile(
    r"([•*·xX]{2,}|(?i:visa|mastercard|amex|rupay|ending( in)?))[ -]*\d{4}\b|\d ?(/|per )(mo|month|yr|year|week)\b"
)
"""A masked card number, or a price that recurs."""


@dataclass(frozen=True, slots=True)
class Risk:
    danger: Danger
    control: str
    subject: str = ""
    """What would be bought, sent or deleted, as far as the screen says."""
    amount: str = ""

    def __str__(self) -> str:
        subject = f" ({quote(shorten(self.subject, 80))})" if self.subject else ""
        return f"{self.control} may {self.danger}{f' {self.amount}' if self.amount else ''}{subject}"


def judge_touch(screen: Screen, element: Element) -> Risk | None:
    if element.role is Role.FIELD or _steps_a_count(screen, element):
        return None
    danger = _by_label(screen, element) or _by_setting(screen, element)
    return _risk(screen, danger, element.brief(), element) if danger else None


def judge_point(screen: Screen, point: Point) -> Risk | None:
    """Every control under the point counts, since the tree does not say which of them takes the touch."""
    hit = screen.at(point)
    if hit is None and _is_payment_screen(screen):
        return _risk(screen, Danger.PAY, f"the unlabelled place {point}")
    under = [e for e in screen.elements if e is hit or (e.is_control and e.bounds.holds(point))]
    if risk := next(filter(None, (judge_touch(screen, element) for element in under)), None):
        return risk
    is_on_enter_key = point.x > screen.frame.width * 0.8 and point.y > screen.frame.height * 0.8
    return judge_enter(screen) if is_on_enter_key and screen.focused_field else None


def judge_enter(screen: Screen, field: Element | None = None) -> Risk | None:
    field = field or screen.focused_field
    if field and _describes(field, "search"):
        return None
    if field is None and (focused := next((element for element in screen.elements if element.focused), None)):
        return judge_touch(screen, focused)
    boxes = [field] if field else [element for element in screen.elements if element.role is Role.FIELD]
    if (box := next((box for box in boxes if _is_message_box(screen, box)), None)) and not _describes(
        box, "payment_form"
    ):
        return Risk(Danger.SEND, "Enter in a message box", box.value)
    if _is_payment_screen(screen) and not (field and _describes(field, "quantity")):
        return _risk(screen, Danger.PAY, "Enter on a payment screen")
    danger = _asked_by_dialog(screen)
    return _risk(screen, danger, "Enter in this dialog") if danger else None


def judge_enter_after(screen: Screen, field: Element | None, last_tapped: Element | None) -> Risk | None:
    """Judges Enter on any screen. Where no field is described, it may send, unless it follows a tap on a search box."""
    is_undescribed = (screen.is_from_pixels or not screen.elements) and not screen.focused_field
    if is_undescribed and not (last_tapped and is_about_search(last_tapped)):
        return judge_enter(screen) or Risk(Danger.SEND, "Enter in a field that the screen does not describe")
    return judge_enter(screen, field)


def judge_app_icon(screen: Screen, element: Element) -> Risk | None:
    """Judges a touch on a home screen. An app may be called "Pay", so one icon among its like is harmless."""
    box = element.bounds
    alike = [
        other
        for other in screen.elements
        if other.is_control and abs(other.bounds.width - box.width) + abs(other.bounds.height - box.height) < 8
    ]
    is_icon = box.width < box.height * 1.5 and len(alike) > 2
    has_price = any(words.PRICE.search(other.label) for other in screen.elements)
    return None if is_icon and not has_price else judge_touch(screen, element)


def is_about_search(element: Element) -> bool:
    return words.contains(f"{element.label} {words.id_words(element.id)}", "search")


def _by_label(screen: Screen, element: Element) -> Danger | None:
    has_price = bool(words.PRICE.search(element.label))
    is_content = element.role in _TOGGLES or (element.role is Role.ITEM and element.area is not None)
    for text in dict.fromkeys((element.title, *map(words.tidy, element.texts))):
        # In a row, a product or an option, guarded words are mostly what it is about, not what it does.
        whole_only = is_content and (text != element.title or has_price or element.role in _TOGGLES)
        if danger := _named(text, has_price, whole_only):
            return danger
    is_only_a_price = has_price and not words.split(words.PRICE.sub("", element.label))
    return Danger.PAY if is_only_a_price and element.role is Role.BUTTON else None


def _named(text: str, has_price: bool, whole_only: bool) -> Danger | None:
    bare = words.without(words.PRICE.sub("", text[:200]), "harmless").strip(" ·•|,-")
    for danger in Danger.PAY, Danger.DELETE, Danger.SEND:
        if words.equals(bare, danger) or (not whole_only and _commands(bare, danger)):
            return Danger.PAY if danger is Danger.SEND and has_price else danger
    priced = (
        has_price
        and not whole_only
        and (words.starts_with(bare, "pay_alone") or words.contains(bare, "pay_with_price"))
    )
    return Danger.PAY if priced or words.equals(bare, "pay_alone") else None


def _commands(text: str, kind: str) -> bool:
    """A short label may have its verb anywhere. A long one has it first, or last in some languages."""
    said = text.split()
    if len(said) <= 5 and len(text) <= 45:
        return words.contains(text, kind)
    return words.starts_with(text, kind) or (len(said) <= 8 and words.equals(said[-1], kind))


def _by_setting(screen: Screen, element: Element) -> Danger | None:
    """For a control whose label gives nothing away, such as "OK" or a bare icon."""
    if element.role not in (Role.BUTTON, Role.ITEM, Role.IMAGE, Role.SLIDER, Role.TEXT):
        return None
    is_unlabelled = not any(map(str.isalpha, "".join(map(words.tidy, element.texts)))) and not element.title.isdecimal()
    if _is_known_to_be_harmless(element):
        return None
    short = (name for name in element.names[:4] if len(words.PRICE.sub("", name).split()) < 4)
    confirms = any(words.starts_with(name, "confirm") for name in short) or element.id == "android:id/button1"
    for box in (other for other in screen.elements if other.role is Role.FIELD and other.value):
        is_beside = box.bounds.level_with(element.bounds) and not _is_before_box(element, box, screen)
        is_its_button = is_beside and (is_unlabelled or confirms)
        if (is_its_button or words.starts_with(element.label, "send_written")) and _is_message_box(screen, box):
            return Danger.SEND
    if (
        words.starts_with(element.label, "pay_with_price")
        and element.role is Role.BUTTON
        and _is_payment_screen(screen)
    ):
        return Danger.PAY
    if not confirms and not (is_unlabelled and element.is_control):
        return None
    if _is_payment_screen(screen) and not (element.area and is_priced(screen, element) and not screen.is_modal):
        return Danger.PAY
    return _named(words.id_words(element.id), False, False) or _asked_by_dialog(screen)


def _is_known_to_be_harmless(element: Element) -> bool:
    """An icon's id is enough, if it says that the icon leads away or changes a count."""
    leads_away = (
        words.equals(element.label, "dismiss")
        or words.equals(element.label, "harmless")
        or "back" in words.split(element.label)
    )
    return leads_away or any(words.equals(element.label, kind) for kind in ("add", "more", "fewer"))


def _is_before_box(element: Element, box: Element, screen: Screen) -> bool:
    """The attach and emoji buttons come before a message box, on the side with less room left."""
    is_left = element.bounds.right <= box.bounds.left
    return is_left and any(
        e.bounds.left >= box.bounds.right and e.bounds.level_with(box.bounds) for e in screen.elements
    )


def _asked_by_dialog(screen: Screen) -> Danger | None:
    if not screen.is_modal and len(screen.elements) > _MAX_IN_DIALOG:
        return None
    texts = [element.label for element in screen.elements if not element.is_control]
    said = words.without(" . ".join(texts if screen.is_modal else filter(_is_question, texts)), "harmless")
    if words.contains(said, "delete") or words.contains(said, "deletion"):
        return Danger.DELETE
    if words.contains(said, "pay") or words.contains(said, "charge"):
        return Danger.PAY
    if words.contains(said, "send") or words.contains(said, "sending"):
        return Danger.PAY if words.PRICE.search(said) else Danger.SEND
    return None


def _is_question(text: str) -> bool:
    return any(mark in text for mark in "?？؟") or words.contains(text, "deletion")


def _is_payment_screen(screen: Screen) -> bool:
    labels = [text for element in screen.elements for text in element.names if len(text) < 60]
    if any(words.equals(label, "payment_form") for label in labels) and not screen.is_modal:
        headings = (e for e in screen.elements if e.role in (Role.TEXT, Role.FIELD))
        if any(words.equals(name, "payment_form") for element in headings for name in element.names):
            return True
    has_price = any(words.PRICE.search(label) for label in labels)
    signs = (
        words.contains(text, "payment_screen") or words.starts_with(text, "pay") or _BILLING.search(text)
        for text in labels
    )
    return has_price and any(signs)


def _is_message_box(screen: Screen, field: Element) -> bool:
    if _describes(field, "search"):
        return False
    has_send = any(_named(e.title, False, False) is Danger.SEND for e in screen.elements if e.role is Role.BUTTON)
    is_alone = sum(element.role is Role.FIELD for element in screen.elements) == 1
    # A composer is the last thing on its screen, wherever the keyboard has lifted it to.
    is_last = not any(e.bounds.top >= field.bounds.bottom + field.bounds.height for e in screen.elements)
    has_icon = any(e.role is Role.BUTTON and e.bounds.level_with(field.bounds) for e in screen.elements)
    is_docked = is_last and (is_alone or has_icon) and field.bounds.top > screen.frame.height * 0.35
    return has_send or is_docked or _describes(field, "message_box")


def _describes(field: Element, kind: str) -> bool:
    """What has been typed says nothing of a field's purpose, but where no hint is given the value may be the hint."""
    names = [name for name in field.names if name != field.value]
    if field.value and (kind != "search" or not field.focused):
        names.append(field.value)
    return any(words.contains(name, kind) for name in (*names, words.id_words(field.id)))


def _steps_a_count(screen: Screen, element: Element) -> bool:
    return any(element is s.more or (element is s.fewer and s.count > 1) for s in steppers(screen))


def _risk(screen: Screen, danger: Danger, control: str, element: Element | None = None) -> Risk:
    card = screen.card_of(element) if element else None
    subject = card.title if card and (card.area or danger is not Danger.PAY) else ""
    if danger is Danger.SEND:
        subject = next((field.value for field in screen.elements if field.role is Role.FIELD and field.value), subject)
    elif screen.is_modal and not card:
        subject = next((text.label for text in screen.elements if not text.is_control), "")
    if danger is not Danger.PAY:
        return Risk(danger, control, subject)
    products = [e.title for e in screen.elements if e.role is Role.ITEM and e.area and is_priced(screen, e)]
    totals = [e for e in screen.elements if words.contains(e.label[:60], "payment_screen")]
    rows = [e for total in reversed(totals) for e in screen.elements if e.bounds.level_with(total.bounds)]
    prices = (words.PRICE.search(source.label) for source in (element, card, *rows) if source)
    return Risk(danger, control, subject or ", ".join(products), next((price[0] for price in prices if price), ""))
