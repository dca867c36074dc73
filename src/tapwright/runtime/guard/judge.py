"""Judges one input by its control and its screen together."""

from tapwright.language import Danger, Point, Role, words
from tapwright.runtime.guard import messages
from tapwright.runtime.guard.doubt import doubt_about
from tapwright.runtime.guard.labels import Effect, Meaning, is_about_the_view, is_one_of, meaning_of
from tapwright.runtime.guard.risk import Risk, describe
from tapwright.runtime.guard.stakes import Stake, asks_vaguely, is_small_dialog, own_price, stake_of, total_of
from tapwright.screen import Element, Screen
from tapwright.screen.lists import is_row
from tapwright.screen.prices import is_priced
from tapwright.screen.steppers import steppers

_CHOICES = (Role.SWITCH, Role.CHECKBOX, Role.RADIO, Role.TAB, Role.DROPDOWN)
_FEW_BUTTONS = 3
_BUSY = 16
"""A screen with more elements than this does other things too, besides what is at stake."""
_MAX_BUTTON_WORDS = 6


def judge_touch(screen: Screen, element: Element, last_tapped: Element | None = None) -> Risk | None:
    """Judges a touch on an element. What was tapped before says what a bare "Are you sure?" is about."""
    danger = _danger_of_touch(screen, element)
    if not danger and element.is_control and asks_vaguely(screen) and not _meaning(screen, element).is_harmless:
        danger = (last_tapped and meaning_of(last_tapped.title).danger) or Danger.DELETE
    return describe(screen, danger, element.brief(), element) if danger else None


def judge_point(screen: Screen, point: Point) -> Risk | None:
    """Judges a touch at a point. Every control under it counts, since the tree does not say which takes the touch."""
    hit = screen.at(point)
    if hit is None and (stake := stake_of(screen)) and _is_pressing(screen, stake):
        return describe(screen, stake.danger, f"the unlabelled place {point}")
    under = [e for e in screen.elements if e is hit or (e.is_control and e.bounds.holds(point))]
    if risk := next(filter(None, (judge_touch(screen, element) for element in under)), None):
        return risk
    is_on_enter_key = point.x > screen.frame.width * 0.8 and point.y > screen.frame.height * 0.8
    return judge_enter(screen) if is_on_enter_key and screen.focused_field and hit is None else None


def judge_swipe(screen: Screen, start: Point, element: Element | None) -> Risk | None:
    """Judges a sideways swipe. Across a row of a list it may delete that row, and across a slider it may confirm."""
    if any(area.holds(start) for area in screen.sideways):  # which takes the swipe for itself
        return None
    touched = element or screen.at(start)
    if touched is None:
        return judge_point(screen, start)
    row = screen.card_of(touched) or touched
    is_wide = row.bounds.width * 10 > screen.frame.width * 7
    if is_wide and row.role in (Role.ITEM, Role.BUTTON, Role.CHECKBOX) and row.bounds.height * 5 < screen.frame.height:
        return judge_touch(screen, touched) or Risk(Danger.DELETE, "a swipe across a row", (row.label,))
    return judge_touch(screen, touched) if element else judge_point(screen, start)


def judge_drop(screen: Screen, dragged: Element, end: Point) -> Risk | None:
    """Judges where a drag ends. One that runs along its own row is a swipe, and one into a bin deletes."""
    under = screen.at(end)
    row = screen.card_of(dragged) or dragged
    if row.bounds.holds(end):
        return judge_swipe(screen, dragged.point, dragged)
    if under and any(words.starts_with(name, "bin") for member in screen.family(under)[:1] for name in member.names):
        return describe(screen, Danger.DELETE, f"a drop on {under.brief()}", dragged)
    return judge_point(screen, end)


def judge_enter(screen: Screen, field: Element | None = None) -> Risk | None:
    field = field or screen.focused_field
    if field and messages.describes(field, "search"):
        return None
    if field is None and (focused := next((element for element in screen.elements if element.focused), None)):
        return judge_touch(screen, focused)
    stake = stake_of(screen)
    if stake and stake.danger is not Danger.SEND and _is_pressing(screen, stake):
        is_an_edit = field and (messages.describes(field, "quantity") or messages.describes(field, "coupon"))
        return None if is_an_edit else describe(screen, stake.danger, "Enter on this screen")
    boxes = [field] if field else [element for element in screen.elements if element.role is Role.FIELD]
    if box := next((box for box in boxes if messages.is_message_box(screen, box)), None):
        return describe(screen, Danger.SEND, "Enter in a message box", box)
    return describe(screen, Danger.SEND, "Enter on this screen") if stake and stake.danger is Danger.SEND else None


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


def is_safe_to_explore(screen: Screen, element: Element) -> bool:
    """Whether an explorer may try it. On a screen that may be about to commit, that is only what leads away."""
    if judge_touch(screen, element):
        return False
    stake = stake_of(screen)
    if stake is None or element.role is Role.TAB:
        return True
    effect = meaning_of(element.title).effect
    if stake.is_certain:
        return effect is Effect.AWAY
    return (
        effect in (Effect.AWAY, Effect.NOUN, Effect.EDIT)
        or _is_part_of_a_list(screen, element)
        or element.role in _CHOICES
    )


def is_about_search(element: Element) -> bool:
    return words.contains(f"{element.label} {words.id_words(element.id)}", "search")


def _danger_of_touch(screen: Screen, element: Element) -> Danger | None:
    if element.role is Role.FIELD or _steps_a_count(screen, element):
        return None
    stake = stake_of(screen)
    meaning = _meaning(screen, element)
    if meaning.danger is Danger.DELETE and stake is None and _answers_about_the_view(screen):
        return None
    if meaning.danger or element.role in _CHOICES:
        return meaning.danger
    if _is_a_suggestion(screen, element):
        return None
    if _is_send_button(screen, element, meaning):
        return Danger.SEND
    is_short = len(element.title.split()) <= _MAX_BUTTON_WORDS
    if meaning.effect is Effect.ACQUIRE and element.role is Role.BUTTON and is_short and _has_a_price(screen, element):
        return Danger.PAY
    if stake and _would_commit(screen, stake, element, meaning):
        return stake.danger
    if meaning.effect is Effect.EMPTY and _is_about_data(screen, element):
        return Danger.DELETE
    return doubt_about(screen, element, meaning)


def _is_a_suggestion(screen: Screen, element: Element) -> bool:
    """Whether it only completes what is being typed. Under a message, a quick reply may send."""
    field = screen.focused_field
    if field is None or len(field.value) < 3 or element.bounds.top < field.bounds.bottom:
        return False
    completes = words.fold(element.title).startswith(words.fold(field.value))
    return completes and not messages.describes(field, "message_box") and stake_of(screen) is None


def _meaning(screen: Screen, element: Element) -> Meaning:
    """Reads a control by all its texts, or by its id if it has none."""
    if not _is_labelled(element):
        return meaning_of(words.without(words.id_words(element.id), "id_filler").strip() or element.label)
    is_near_a_price = _has_a_price(screen, element)
    if element.role in _CHOICES or (element.role is Role.ITEM and is_row(screen, element)):
        return _meaning_of_content(screen, element)
    if element.role is Role.TEXT and len(element.label.split()) > 8:
        return Meaning(Effect.AWAY)  # prose
    texts = [text for text in dict.fromkeys((element.title, *map(words.tidy, element.texts))) if words.split(text)]
    if element.role is not Role.BUTTON or len(texts) > 1:  # where a price alone is only a price
        texts = [text for text in texts if words.split(words.PRICE.sub("", text))]
    meanings = [meaning_of(text, is_near_a_price) for text in texts] or [Meaning(Effect.AWAY)]
    known = (meaning for meaning in meanings if meaning.effect is not Effect.UNKNOWN)
    return next((meaning for meaning in meanings if meaning.danger), None) or next(known, meanings[0])


def _meaning_of_content(screen: Screen, element: Element) -> Meaning:
    """Reads a row or an option, whose guarded words are mostly what it is about, and not what it does."""
    for text in element.texts:
        if danger := next((danger for danger in Danger if words.equals(words.PRICE.sub("", text), danger)), None):
            return Meaning(danger=danger)
    if element.role is Role.ITEM and not is_priced(screen, element):
        danger = meaning_of(element.title).danger
        return Meaning(Effect.AWAY, danger if danger is not Danger.PAY else None)
    return Meaning(Effect.AWAY)


def _would_commit(screen: Screen, stake: Stake, element: Element, meaning: Meaning) -> bool:
    """Whether a touch may carry out what the screen is about to do."""
    effect = meaning.effect
    if meaning.is_harmless:
        if stake.is_certain and _is_only_way_on(screen, element) and _is_doubtful(stake, element):
            return True
        return (
            stake.danger is Danger.PAY
            and stake.is_certain
            and effect is Effect.EDIT
            and _pays_by_editing(screen, element)
        )
    if effect is Effect.EMPTY:
        return stake.danger is Danger.DELETE
    if not element.is_control:  # it may be a button that the tree does not mark
        return effect is Effect.CONFIRM and _is_pressing(screen, stake)
    if stake.danger is Danger.SEND and words.starts_with(element.title, "outreach_verb"):
        return True
    if effect is not Effect.CONFIRM and _is_beside_the_point(screen, stake, element):
        return False
    if not stake.is_certain:
        return _may_buy(screen, element, effect)
    return effect is not Effect.NOUN or is_small_dialog(screen) or len(element.title.split()) > 1


def _is_beside_the_point(screen: Screen, stake: Stake, element: Element) -> bool:
    """Whether it belongs to the page round the question: its header, a list on it, or a row of chips."""
    if is_small_dialog(screen):
        return False
    if len(screen.elements) > _BUSY and not _stands_out(screen, stake, element):
        return True
    if stake.danger is Danger.DELETE and element.bounds.bottom <= stake.sign.bounds.top:
        return True
    if stake.sign.role is Role.FIELD and not _is_labelled(element):
        return True  # a composer's own icons are judged by their place
    if _is_part_of_a_list(screen, element):
        return True
    level = [other for other in screen.elements if other.is_control and other.bounds.level_with(element.bounds)]
    return sum(other.bounds.height == element.bounds.height for other in level) > _FEW_BUTTONS


def _stands_out(screen: Screen, stake: Stake, element: Element) -> bool:
    """Whether it could be a busy page's main button: short, and wide, or beside the sign, or just under it."""
    box, sign = element.bounds, stake.sign.bounds
    is_wide = box.width * 5 > screen.frame.width * 2
    is_near = box.level_with(sign) or 0 <= box.top - sign.bottom < screen.frame.height * 0.25
    return (is_wide or (is_near and stake.is_certain)) and len(element.title.split()) <= _MAX_BUTTON_WORDS


def _is_part_of_a_list(screen: Screen, element: Element) -> bool:
    return is_row(screen, screen.card_of(element) or element)


def _may_buy(screen: Screen, element: Element, effect: Effect) -> bool:
    """Whether it may buy, on a screen that shows a price and no sign of a payment."""
    if effect in (Effect.ACKNOWLEDGE, Effect.NOUN):
        return False
    if total_of(screen):
        return True
    if not _is_labelled(element) or words.equals(element.title, "onward"):
        return False
    buttons = sum(other.role is Role.BUTTON for other in screen.elements)
    is_prominent = element.bounds.width * 5 > screen.frame.width * 2 or buttons <= _FEW_BUTTONS
    return effect is Effect.CONFIRM or (
        element.role is Role.BUTTON and is_prominent and len(element.title.split()) <= _MAX_BUTTON_WORDS
    )


def _is_pressing(screen: Screen, stake: Stake) -> bool:
    return stake.is_certain or total_of(screen) is not None


def _is_only_way_on(screen: Screen, element: Element) -> bool:
    """Whether every other button on the screen leads away."""
    others = (other for other in screen.elements if other.role is Role.BUTTON and other is not element)
    return element.role is Role.BUTTON and all(meaning_of(other.title).effect is Effect.AWAY for other in others)


def _is_doubtful(stake: Stake, element: Element) -> bool:
    """Whether a label that is mostly harmless could be this screen's way of committing."""
    said = words.split(element.title)
    is_about_a_detail = is_about_the_view(said) or any(is_one_of(word, "payment_detail") for word in said[1:])
    is_a_refusal = stake.danger is Danger.DELETE and said[:1] == ["keep"]
    is_a_rescue = said[:1] == ["restore"] and not {"factory", "defaults", "backup"} & set(said)
    return words.starts_with(element.title, "doubtful") and not is_a_rescue and not (is_about_a_detail or is_a_refusal)


def _pays_by_editing(screen: Screen, element: Element) -> bool:
    """Whether an edit is the payment itself: "Add $50", "Change plan", or "Switch" in answer to a question."""
    said = words.split(words.PRICE.sub("", element.title))
    if not said or said[0] in ("edit", "save") or not element.title.isascii():
        return False
    if said == ["add"] and words.PRICE.search(element.label):
        return True
    if is_one_of(said[-1], "bought_by_changing") and said[0] not in ("choose", "select", "pick"):
        return said[0] != "change" or is_small_dialog(screen)
    is_named_above = any(
        words.has_words(text.label, f"{said[0]}ing") for text in screen.elements if not text.is_control
    )
    is_about_a_detail = any(is_one_of(word, "payment_detail") for word in said[1:]) or (
        said[0] == "change" and not said[1:]
    )
    return _is_only_way_on(screen, element) and (is_named_above or not is_about_a_detail)


def _has_a_price(screen: Screen, element: Element) -> bool:
    if _is_part_of_a_list(screen, element):
        return is_priced(screen, element)
    return own_price(screen) is not None


def _is_send_button(screen: Screen, element: Element, meaning: Meaning) -> bool:
    """Whether it is the icon, or the OK, that follows a message box with text in it."""
    goes_on = meaning.effect in (Effect.CONFIRM, Effect.ACKNOWLEDGE) or (
        not _is_labelled(element) and not meaning.is_harmless
    )
    if not (goes_on and element.is_control):
        return False
    boxes = (
        box for box in screen.elements if box.role is Role.FIELD and box.value and box.bounds.level_with(element.bounds)
    )
    return any(messages.is_message_box(screen, box) and not _is_before_box(element, box, screen) for box in boxes)


def _is_before_box(element: Element, box: Element, screen: Screen) -> bool:
    """Whether it is on the side of a message box where the attach and emoji buttons go."""
    has_another_after = any(
        e.bounds.left >= box.bounds.right and e.bounds.level_with(box.bounds) for e in screen.elements
    )
    return element.bounds.right <= box.bounds.left and has_another_after


def _answers_about_the_view(screen: Screen) -> bool:
    """Whether a dialog asks about a filter or the like, so that its bare "Remove" loses nothing."""
    questions = [text.label for text in screen.elements if text.label.endswith("?") and not text.is_control]
    return is_small_dialog(screen) and any(is_about_the_view(words.split(question)[-2:]) for question in questions)


def _is_about_data(screen: Screen, element: Element) -> bool:
    """Whether a bare "Clear" or "Reset" stands under a heading that names data, and not beside a field."""
    if any(other.role is Role.FIELD and other.bounds.level_with(element.bounds) for other in screen.elements):
        return False
    headings = [other.label for other in screen.elements if other.role is Role.TEXT and not other.card][:2]
    return any(is_one_of(word, "data_noun") for heading in headings for word in words.split(heading)[-1:])


def _is_labelled(element: Element) -> bool:
    return any(letter.isalpha() for text in element.texts for letter in words.tidy(text)) or any(
        map(str.isdigit, element.title)
    )


def _steps_a_count(screen: Screen, element: Element) -> bool:
    return any(element is s.more or (element is s.fewer and s.count > 1) for s in steppers(screen))
