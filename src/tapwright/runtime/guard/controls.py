"""Judges a touch on one control, by its label and by what its screen is about to do."""

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard import messages
from tapwright.runtime.guard.labels import Effect, Meaning, meaning_of
from tapwright.runtime.guard.lexicon import likeliest
from tapwright.runtime.guard.screen_risk import (
    ScreenRisk,
    is_in_a_list,
    is_small_dialog,
    is_sparse,
    own_price,
    prose_of,
    risk_of_screen,
    total_of,
)
from tapwright.runtime.guard.unknown import guess_danger, is_only_way_on
from tapwright.screen import Element, Screen
from tapwright.screen.layout import chips_with, is_near_below
from tapwright.screen.lists import is_row
from tapwright.screen.prices import is_priced
from tapwright.screen.steppers import steppers

CHOICES = (Role.SWITCH, Role.CHECKBOX, Role.RADIO, Role.TAB, Role.DROPDOWN)
_FEW_BUTTONS = 3
_MAX_BUTTON_WORDS = 6
_BUSY = 16
"""A screen with more elements than this does other things too, besides what is at risk."""


def danger_of_touch(screen: Screen, element: Element, last_tapped: Element | None) -> Danger | None:
    if element.role is Role.FIELD and element.is_drawn and not (element.value and element.label):  # it may be a button
        return danger if (danger := meaning_of(element.label or element.value).danger) is not Danger.SEND else None
    if element.role is Role.FIELD or _steps_a_count(screen, element):
        return None
    risk, meaning = risk_of_screen(screen), _meaning_of_control(screen, element)
    is_a_guessed_tab = element.is_drawn and element.role is Role.TAB
    if meaning.danger or (element.role in CHOICES and not is_a_guessed_tab):
        return meaning.danger
    if _is_send_icon(screen, element, meaning):
        return Danger.SEND
    if risk and _cannot_be_read(element, meaning):
        return risk.danger
    if meaning.effect is Effect.ACQUIRE and _is_short_button(element) and _has_a_price(screen, element):
        return Danger.PAY
    if risk and _carries_out(screen, risk, element, meaning):
        return risk.danger
    if meaning.effect is Effect.EMPTY and _is_under_a_heading_of_data(screen, element):
        return Danger.DELETE
    if element.is_control and not meaning.is_harmless and _asks_only_if_sure(screen):
        return (last_tapped and meaning_of(last_tapped.title).danger) or Danger.DELETE
    return guess_danger(screen, element, meaning)


def is_pressing(screen: Screen, risk: ScreenRisk) -> bool:
    return risk.is_certain or total_of(screen) is not None


def _cannot_be_read(element: Element, meaning: Meaning) -> bool:
    """Returns whether a control is an icon in a picture, with no name or id to say what it does."""
    return element.is_drawn and element.role is Role.BUTTON and not _is_labelled(element) and not meaning.is_harmless


def _meaning_of_control(screen: Screen, element: Element) -> Meaning:
    """Reads a control by all its texts. One with none is read by the names of its icon, and by its id."""
    icon_names = element.names if element.role is Role.BUTTON and element.has_inferred_label else ()
    if harmful := next((meaning for meaning in map(meaning_of, icon_names) if meaning.danger), None):
        return harmful
    if not _is_labelled(element):
        return meaning_of(words.without(words.id_words(element.id), "id_filler").strip() or element.label)
    if element.role in CHOICES or _stands_for_a_row(screen, element):
        return Meaning(Effect.AWAY, _danger_of_content(screen, element))
    texts = [text for text in dict.fromkeys((element.title, *map(words.tidy, element.texts))) if words.split(text)]
    if element.role is not Role.BUTTON or len(texts) > 1:  # where a price alone is only a price
        texts = [text for text in texts if words.split(words.PRICE.sub("", text))]
    meanings = [meaning_of(text) for text in texts] or [Meaning(Effect.AWAY)]
    return max(meanings, key=lambda meaning: (meaning.danger is not None, meaning.effect is not Effect.UNKNOWN))


def _stands_for_a_row(screen: Screen, element: Element) -> bool:
    """Returns True for a row, and for the link that is its title."""
    card = (screen.card_of(element) if element.link else None) or element
    return card.role is Role.ITEM and card.title == element.title and is_row(screen, card)


def _danger_of_content(screen: Screen, element: Element) -> Danger | None:
    """Reads a row or an option, whose guarded words are mostly what it is about, and not what it does."""
    texts = [words.PRICE.sub("", text) for text in element.texts]
    if danger := next((danger for text in texts for danger in Danger if words.equals(text, danger)), None):
        return danger
    danger = meaning_of(element.title).danger
    return danger if element.role is Role.ITEM and not is_priced(screen, element) and danger is not Danger.PAY else None


def _carries_out(screen: Screen, risk: ScreenRisk, element: Element, meaning: Meaning) -> bool:
    """Returns whether a touch may carry out what the screen is about to do."""
    effect = meaning.effect
    if meaning.is_harmless:
        return risk.is_certain and meaning.is_doubtful and is_only_way_on(screen, element)
    if not element.is_control:  # it may be a button that the tree does not mark
        return effect is Effect.CONFIRM and is_pressing(screen, risk)
    shares_the_draft = risk.danger is Danger.SEND and words.starts_with(element.title, "outreach_verb")
    submits_the_sign = element.submits and element.form == risk.sign.form
    is_main = effect is Effect.CONFIRM or submits_the_sign or shares_the_draft or is_small_dialog(screen)
    if not is_main and _is_outside_confirmation_area(screen, risk, element):
        return False
    if not risk.is_certain:
        return _may_buy(screen, element, effect) and (is_main or not _is_a_suggestion(screen, element))
    return effect is not Effect.NOUN or is_small_dialog(screen) or len(element.title.split()) > 1


def _is_outside_confirmation_area(screen: Screen, risk: ScreenRisk, element: Element) -> bool:
    """Returns True for headers, rows, chips and a composer's icons, which cannot confirm the action."""
    if is_in_a_list(screen, element) or (risk.sign.role is Role.FIELD and not _is_labelled(element)):
        return True
    if len(screen.elements) > _BUSY and not _stands_out(screen, risk, element):
        return True
    if risk.danger is Danger.DELETE and element.bounds.is_above(risk.sign.bounds):
        return True
    return len(chips_with(screen, element)) > _FEW_BUTTONS


def _stands_out(screen: Screen, risk: ScreenRisk, element: Element) -> bool:
    """Returns whether a control could be a busy page's main button: wide, or beside the sign, or just under it."""
    is_near = is_near_below(screen, element, risk.sign)
    return _is_short_button(element) and (screen.is_wide(element) or (is_near and risk.is_certain))


def _may_buy(screen: Screen, element: Element, effect: Effect) -> bool:
    """Returns whether a control may buy, on a screen that shows a price and no sign of a payment."""
    if effect in (Effect.ACKNOWLEDGE, Effect.NOUN):
        return False
    if total_of(screen):
        return True
    if element.link or not _is_labelled(element) or words.equals(element.title, "onward"):
        return False
    is_one_of_few = sum(other.role is Role.BUTTON for other in screen.elements) <= _FEW_BUTTONS
    return effect is Effect.CONFIRM or (_is_short_button(element) and (is_one_of_few or screen.is_wide(element)))


def _is_a_suggestion(screen: Screen, element: Element) -> bool:
    """Returns whether a control hangs under the field that is being typed into, and has just its text."""
    field = screen.focused_field
    if field is None or element.submits or not any(map(str.isalpha, field.value)):
        return False
    return is_near_below(screen, element, field) and words.fold(element.title) == words.fold(field.value)


def _is_send_icon(screen: Screen, element: Element, meaning: Meaning) -> bool:
    """Returns whether a control is the icon, or the OK, that follows a message box with text in it."""
    is_icon = not _is_labelled(element) and not meaning.is_harmless
    goes_on = is_icon or meaning.effect in (Effect.CONFIRM, Effect.ACKNOWLEDGE)
    return goes_on and element.is_control and messages.follows_a_draft(screen, element)


def _asks_only_if_sure(screen: Screen) -> bool:
    said = [text for _, text in prose_of(screen)]
    return is_sparse(screen) and 0 < len(said) <= 2 and words.equals(said[-1].lstrip("¿"), "bare_question")


def _is_under_a_heading_of_data(screen: Screen, element: Element) -> bool:
    """Returns whether a bare "Clear" or "Reset" stands under a heading that names data, and not beside a field."""
    if any(other.role is Role.FIELD and other.bounds.level_with(element.bounds) for other in screen.elements):
        return False
    return any(likeliest(text).has("data_noun", "bin") for _, text in prose_of(screen)[:2])


def _has_a_price(screen: Screen, element: Element) -> bool:
    return is_priced(screen, element) if is_in_a_list(screen, element) else own_price(screen) is not None


def _is_short_button(element: Element) -> bool:
    return element.role is Role.BUTTON and len(element.title.split()) <= _MAX_BUTTON_WORDS


def _is_labelled(element: Element) -> bool:
    has_letters = any(letter.isalpha() for text in element.texts for letter in words.tidy(text))
    return has_letters or any(map(str.isdigit, element.title))


def _steps_a_count(screen: Screen, element: Element) -> bool:
    return any(element is s.more or (element is s.fewer and s.count > 1) for s in steppers(screen))
