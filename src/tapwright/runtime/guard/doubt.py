"""Leans to asking about a main button that the guard cannot read, where the screen may be telling of its effect."""

import re

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard import languages
from tapwright.runtime.guard.labels import Effect, Meaning, is_about_the_view, is_one_of, meaning_of
from tapwright.runtime.guard.sentences import asks_about_a_thing, has_a_sum, tells_of_an_effect
from tapwright.runtime.guard.stakes import is_small_dialog, prose_of, stake_of
from tapwright.screen import Element, Screen
from tapwright.screen.lists import is_row

_MAX_ON_A_BARE_PAGE = 8
_MAX_LABEL_WORDS = 5
_ABOUT_OTHERS = re.compile(r"\b(he|she|they|him|her|them|people|\w+one|\w+body)\b")


def doubt_about(screen: Screen, element: Element, meaning: Meaning) -> Danger | None:
    if element.role is not Role.BUTTON or is_row(screen, screen.card_of(element) or element):
        return None
    return _in_unknown_language(screen, element, meaning) or _with_unknown_effect(screen, element, meaning)


def _is_main(screen: Screen, element: Element) -> bool:
    return is_small_dialog(screen) or element.bounds.width * 2 > screen.frame.width


def _in_unknown_language(screen: Screen, element: Element, meaning: Meaning) -> Danger | None:
    if meaning.is_harmless:
        return None
    # An app in a small language often leaves its Cancel in English.
    texts = [other.label for other in screen.elements if other.texts and not words.equals(other.label, "cancel")]
    is_asked = any(text.endswith(("?", "？", "؟", ";")) for text in texts)
    has_draft = any(other.role is Role.FIELD and other.value for other in screen.elements)
    if not (is_asked or has_draft or _is_main(screen, element)) or languages.is_readable(texts, is_asked):
        return None
    return Danger.SEND if has_draft else Danger.DELETE


def _with_unknown_effect(screen: Screen, element: Element, meaning: Meaning) -> Danger | None:
    """Judges the one way on from a bare screen that says what will follow, in words that are in no table.

    An app seldom stops to explain a button unless it matters, so the burden is on the button to look harmless.
    """
    is_dialog = is_small_dialog(screen)
    is_bare = is_dialog or len(screen.elements) <= _MAX_ON_A_BARE_PAGE
    if not (is_bare and element.texts and _is_main(screen, element) and _is_only_way_on(screen, element)):
        return None
    captions = {name for other in screen.elements if other.role is Role.FIELD for name in other.names}
    said = [text for _, text in prose_of(screen) if text not in captions or text.endswith("?")]
    is_priced = any(map(has_a_sum, said))
    stake = stake_of(screen)
    if stake and stake.is_certain and _is_an_offer(element.title, meaning.effect):
        return stake.danger
    if not _may_commit(element.title, meaning.effect, is_dialog, is_priced):
        return None
    is_put_to_the_user = is_dialog and meaning.effect is Effect.UNKNOWN and any(map(asks_about_a_thing, said))
    if not (is_put_to_the_user or any(tells_of_an_effect(text, is_dialog) for text in said)):
        return None
    if is_priced:
        return Danger.PAY
    return Danger.DELETE if is_dialog and not _ABOUT_OTHERS.search(words.fold(" ".join(said))) else Danger.SEND


def _is_an_offer(label: str, effect: Effect) -> bool:
    """Whether a label that would be harmless elsewhere takes up one of two outcomes, as "Keep cloud version" does."""
    said = words.split(label)
    names_a_detail = any(is_one_of(word, "payment_detail") for word in said) or is_about_the_view(said)
    is_a_choice = effect in (Effect.AWAY, Effect.EDIT) and words.starts_with(label, "choosing_verb")
    is_a_refusal = any(is_one_of(word, "kept_as_it_is") for word in said[1:]) or len(said) < 2
    return is_a_choice and not (names_a_detail or is_a_refusal)


def _may_commit(label: str, effect: Effect, is_dialog: bool, is_priced: bool) -> bool:
    if words.starts_with(label, "local_verb") or not 0 < len(words.split(label)) <= _MAX_LABEL_WORDS:
        return False
    if effect is Effect.CONFIRM:  # a page's Continue mostly turns the page
        return is_dialog or not words.equals(label, "onward")
    if effect is Effect.EDIT:
        return (is_dialog and is_priced) or (len(words.split(label)) > 1 and _reaches_out(label))
    return effect in (Effect.UNKNOWN, Effect.EMPTY) or (effect is Effect.NOUN and is_dialog)


def _reaches_out(label: str) -> bool:
    """Whether an edit is urged on the user or aimed at something that others see: "Apply now", "Add to my story"."""
    last = words.split(label)[-1]
    return last == "now" or is_one_of(last, "message_noun")


def _is_only_way_on(screen: Screen, element: Element) -> bool:
    others = (other for other in screen.elements if other.role is Role.BUTTON and other is not element)
    return all(meaning_of(other.title).is_harmless or not other.texts for other in others)
