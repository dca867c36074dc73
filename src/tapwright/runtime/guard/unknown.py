"""Requires consent for a main button that the guard cannot read, where the screen may describe its consequence."""

from tapwright.language import Danger, Role, guard_words, words
from tapwright.language.spec import content_stems
from tapwright.runtime.guard import lexicon
from tapwright.runtime.guard.labels import Effect, Meaning, meaning_of
from tapwright.runtime.guard.screen_risk import is_in_a_list, is_small_dialog, prose_of
from tapwright.runtime.guard.sentences import asks_about_a_thing, has_a_sum, is_question, states_a_consequence
from tapwright.screen import Element, Screen

_MAX_ON_A_BARE_PAGE = 8
_MAX_LABEL_WORDS = 5
_MIN_SENTENCE_WORDS = 3
_MIN_TELLING_LETTERS = 3
"""Languages share shorter words by chance."""


def guess_danger(screen: Screen, element: Element, meaning: Meaning) -> Danger | None:
    if element.role is not Role.BUTTON or meaning.is_harmless or is_in_a_list(screen, element):
        return None
    is_main = is_small_dialog(screen) or screen.is_wide(element)
    has_draft = any(other.role is Role.FIELD and other.value for other in screen.elements)
    is_asked = any(is_question(other.label) for other in screen.elements)
    if (is_main or has_draft or is_asked) and not _is_in_a_known_language(screen):
        return Danger.SEND if has_draft else Danger.DELETE
    if is_main and is_only_way_on(screen, element) and _may_commit(screen, element, meaning.effect):
        return _described_danger(screen, meaning.effect)
    return None


def is_only_way_on(screen: Screen, element: Element) -> bool:
    """Returns whether every other named button on the screen leads away or edits."""
    others = (other for other in screen.elements if other.role is Role.BUTTON and other.texts and other is not element)
    return element.role is Role.BUTTON and all(meaning_of(other.title).is_harmless for other in others)


def _may_commit(screen: Screen, element: Element, effect: Effect) -> bool:
    label = element.title
    if not element.texts or words.starts_with(label, "local_verb") or len(label.split()) > _MAX_LABEL_WORDS:
        return False
    if is_small_dialog(screen):
        return effect is not Effect.ACKNOWLEDGE
    is_bare = len(screen.elements) <= _MAX_ON_A_BARE_PAGE
    return is_bare and effect not in (Effect.ACKNOWLEDGE, Effect.NOUN) and not words.equals(label, "onward")


def _described_danger(screen: Screen, effect: Effect) -> Danger | None:
    """An app seldom stops to explain a button unless it matters, so the burden is on the button to look harmless."""
    is_dialog = is_small_dialog(screen)
    captions = {name for field in screen.elements if field.role is Role.FIELD for name in field.names}
    said = [text for _, text in prose_of(screen) if text not in captions]
    if is_dialog and said and any(words.equals(said[0].rstrip("?"), kind) for kind in ("save", "update")):
        said = [text for text in said if not _only_asks_again(screen, said[0], text)]
    is_put_to_the_user = is_dialog and effect is not Effect.CONFIRM and any(map(asks_about_a_thing, said))
    if not (is_put_to_the_user or any(states_a_consequence(text, is_dialog) for text in said)):
        return None
    if any(map(has_a_sum, said)):
        return Danger.PAY
    return Danger.DELETE if is_dialog else Danger.SEND


def _only_asks_again(screen: Screen, title: str, text: str) -> bool:
    """True for "Press Confirm to Save", which has the words of its dialog's title and buttons, and hardly another."""
    buttons = (element.title for element in screen.elements if element.role is Role.BUTTON)
    news = content_stems(text) - content_stems(" ".join((title, *buttons)))
    return words.has_words(text, title.rstrip("?")) and len(news) <= 1 and not has_a_sum(text)


def _is_in_a_known_language(screen: Screen) -> bool:
    """Returns False for an unknown script, and for sentences with no known word. Names and titles show nothing."""
    # An app in a small language often leaves its Cancel in English.
    texts = [e.label for e in screen.elements if e.texts and not words.equals(e.label, "cancel")]
    scripts = [lexicon.script_of(letter) for text in texts for letter in lexicon.normalize(text) if letter.isalpha()]
    if sum(script not in lexicon.scripts() for script in scripts) * 2 > len(scripts):
        return False
    if any(len(lexicon.likeliest(text).explained) >= _MIN_TELLING_LETTERS for text in texts):
        return True
    if screen.locale and screen.locale.partition("-")[0] not in guard_words.tables():
        return False
    return not any(map(_is_a_latin_sentence, texts))


def _is_a_latin_sentence(text: str) -> bool:
    is_ended = is_question(text) or text.endswith((".", "!"))
    return is_ended and lexicon.script_of(text[0]) == "LATIN" and len(text.split()) >= _MIN_SENTENCE_WORDS
