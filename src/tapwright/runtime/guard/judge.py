"""Judges each kind of input: a touch, a swipe, a drop and Enter."""

from tapwright.language import Danger, Point, Role, words
from tapwright.runtime.guard import messages
from tapwright.runtime.guard.controls import CHOICES, danger_of_touch, is_pressing
from tapwright.runtime.guard.labels import Effect, meaning_of
from tapwright.runtime.guard.risk import Risk, describe
from tapwright.runtime.guard.screen_risk import is_in_a_list, risk_of_screen
from tapwright.screen import Element, Screen
from tapwright.screen.layout import is_one_of_many_icons, is_shaped_like_a_row, may_be_enter_key


def judge_touch(screen: Screen, element: Element, last_tapped: Element | None = None) -> Risk | None:
    """Judges a touch on an element. What was tapped before says what a bare "Are you sure?" is about."""
    danger = danger_of_touch(screen, element, last_tapped)
    return describe(screen, danger, element.brief(), element) if danger else None


def judge_point(screen: Screen, point: Point) -> Risk | None:
    """Judges a touch at a point. Every control under it counts, since the tree does not say which takes the touch."""
    hit = screen.at(point)
    if hit is None and (at_risk := risk_of_screen(screen)) and (screen.is_from_pixels or is_pressing(screen, at_risk)):
        return describe(screen, at_risk.danger, f"the unlabelled place {point}")
    under = [e for e in screen.elements if e is hit or (e.is_control and e.bounds.holds(point))]
    if risk := next(filter(None, (judge_touch(screen, element) for element in under)), None):
        return risk
    return judge_enter(screen) if may_be_enter_key(screen, point) and screen.focused_field and hit is None else None


def judge_swipe(screen: Screen, start: Point, element: Element | None) -> Risk | None:
    """Judges a sideways swipe. Across a row of a list it may delete that row, and across a slider it may confirm."""
    if any(area.holds(start) for area in screen.sideways):  # which takes the swipe for itself
        return None
    touched = element or screen.at(start)
    if touched is None:
        return judge_point(screen, start)
    row = screen.card_of(touched) or touched
    if row.role in (Role.ITEM, Role.BUTTON, Role.CHECKBOX) and is_shaped_like_a_row(screen, row):
        return judge_touch(screen, touched) or Risk(Danger.DELETE, "a swipe across a row", (row.label,))
    return judge_touch(screen, touched) if element else judge_point(screen, start)


def judge_drop(screen: Screen, dragged: Element, end: Point) -> Risk | None:
    """Judges where a drag ends. One that runs along its own row is a swipe, and one into a bin deletes."""
    under = screen.at(end)
    row = screen.card_of(dragged) or dragged
    if row.bounds.holds(end):
        return judge_swipe(screen, dragged.point, dragged)
    if under and any(words.contains(name, "bin") for name in screen.family(under)[0].names):
        return describe(screen, Danger.DELETE, f"a drop on {under.brief()}", dragged)
    return judge_point(screen, end)


def judge_enter(screen: Screen, field: Element | None = None) -> Risk | None:
    """Judges Enter, which presses a form's own button, or else does what the screen is about to do."""
    field = field or screen.focused_field
    if field and messages.describes(field, "search"):
        return None
    if field is None and (focused := next((element for element in screen.elements if element.focused), None)):
        return judge_touch(screen, focused)
    risk = risk_of_screen(screen)
    if risk and risk.danger is not Danger.SEND and is_pressing(screen, risk):
        is_an_edit = field and (messages.describes(field, "quantity") or messages.describes(field, "coupon"))
        return None if is_an_edit else describe(screen, risk.danger, "Enter on this screen")
    submit = next((e for e in screen.elements if field and e.submits and e.form == field.form), None)
    if submit and (danger := meaning_of(submit.title).danger):
        return describe(screen, danger, f"Enter, which presses {submit.brief()},", submit)
    if field and field.password:
        return None
    boxes = [field] if field else [element for element in screen.elements if element.role is Role.FIELD]
    if box := next((box for box in boxes if messages.is_message_box(screen, box)), None):
        return describe(screen, Danger.SEND, "Enter in a message box", box)
    return describe(screen, Danger.SEND, "Enter on this screen") if risk and risk.danger is Danger.SEND else None


def judge_enter_after(screen: Screen, field: Element | None, last_tapped: Element | None) -> Risk | None:
    """Judges Enter on any screen. Where no field is described, it may send, unless it follows a tap on a search box."""
    is_undescribed = (screen.is_from_pixels or not screen.elements) and not screen.focused_field
    if is_undescribed and not (last_tapped and is_about_search(last_tapped)):
        return judge_enter(screen) or Risk(Danger.SEND, "Enter in a field that the screen does not describe")
    return judge_enter(screen, field)


def judge_app_icon(screen: Screen, element: Element) -> Risk | None:
    """Judges a touch on a home screen. An app may be called "Pay", so one icon among its like is harmless."""
    has_price = any(words.PRICE.search(other.label) for other in screen.elements)
    return None if is_one_of_many_icons(screen, element) and not has_price else judge_touch(screen, element)


def is_safe_to_explore(screen: Screen, element: Element) -> bool:
    """Returns whether an explorer may try a control. Where the screen is about to commit, it may only leave."""
    if judge_touch(screen, element):
        return False
    risk, effect = risk_of_screen(screen), meaning_of(element.title).effect
    if risk is None or element.role is Role.TAB or effect is Effect.AWAY:
        return True
    only_looks = effect in (Effect.NOUN, Effect.EDIT) or element.role in CHOICES or is_in_a_list(screen, element)
    return only_looks and not risk.is_certain


def is_about_search(element: Element) -> bool:
    return words.contains(f"{element.label} {words.id_words(element.id)}", "search")
