"""Reads a sentence on a screen: whether it tells of harm to come, and which. A notice of the past tells of none."""

import re
from functools import lru_cache

from tapwright.language import Danger, words
from tapwright.runtime.guard.labels import meaning_of
from tapwright.runtime.guard.lexicon import ENGLISH, Reading, likeliest

_SENTENCE = re.compile(r"(?:[^.!?？。؟]|\.(?=\w))+[.!?？。؟]?")
_MAX_PROSE_LENGTH = 600
_MIN_STATEMENT_WORDS = 3
_MAX_TITLE_WORDS = 5


def is_question(text: str) -> bool:
    return text.endswith(("?", "？", "؟", ";"))  # the last is Greek's


@lru_cache(maxsize=512)
def announced_danger(text: str, is_dialog: bool, is_sparse: bool) -> Danger | None:
    """Finds the harm that a text warns of or asks about. On a sparse screen, a plain statement counts too."""
    for sentence in _sentences(text):
        if sentence.has("aside") and not is_dialog:
            continue
        if sentence.has("unsent"):  # whatever tries again sends it
            return Danger.SEND
        if sentence.has("final") and not _is_past(sentence):
            return Danger.DELETE
        is_to_come = is_question(sentence.text) or sentence.has("prospect")
        if is_to_come or (is_sparse and _is_statement(sentence)):
            danger = _danger_in(sentence)
        else:
            is_title = is_dialog and len(sentence.text.split()) <= _MAX_TITLE_WORDS and not sentence.has("past")
            danger = meaning_of(sentence.text).danger if is_title else None
        if danger:
            return danger
    return None


def states_a_consequence(text: str, is_dialog: bool) -> bool:
    """Returns whether a text says that something is so or will be. A reassurance or a notice does not."""
    for sentence in _sentences(text.replace(": ", ". ")):
        is_mild = sentence.has("aside", "reassurance", "being_told") or _is_past(sentence)
        is_long = len(words.split(sentence.text)) >= _MIN_STATEMENT_WORDS
        if is_long and not is_mild and not is_question(sentence.text) and (is_dialog or _is_statement(sentence)):
            return True
    return False


def asks_about_a_thing(text: str) -> bool:
    """Returns whether a text asks about anything but how the app looks or what it tells the user."""
    is_long = len(words.split(text)) >= _MIN_STATEMENT_WORDS
    return is_question(text) and is_long and not likeliest(text).has("view_noun", "being_told")


def is_notice(text: str) -> bool:
    """Returns whether a text tells of what has happened already."""
    return _is_past(likeliest(text))


def has_a_sum(text: str) -> bool:
    """Returns whether a text names a price, in money or in a game's own currency."""
    counted = re.findall(r"\d\s?([^\W\d]+)", words.fold(text))
    return bool(words.PRICE.search(text)) or not words.phrases("game_currency").isdisjoint(counted)


def _sentences(text: str) -> list[Reading]:
    return [likeliest(sentence) for sentence in _SENTENCE.findall(text[:_MAX_PROSE_LENGTH])]


def _is_past(sentence: Reading) -> bool:
    return sentence.has("past") and not sentence.has("prospect")


def _is_statement(sentence: Reading) -> bool:
    """Tells a sentence in the present from a heading: in English by its verb, and elsewhere by its length."""
    is_long = sentence.language != ENGLISH and len(words.split(sentence.text)) > _MAX_TITLE_WORDS
    deducts_a_sum = sentence.has("charge", "spending") and has_a_sum(sentence.text)
    return sentence.has("statement", "prospect") or ((is_long or deducts_a_sum) and not sentence.has("past"))


def _danger_in(sentence: Reading) -> Danger | None:
    asks, is_priced = is_question(sentence.text), has_a_sum(sentence.text)
    if asks and (danger := meaning_of(sentence.text).danger):
        return Danger.PAY if is_priced else danger
    if sentence.has("being_told") or (sentence.has("reassurance") and not asks):
        return None
    if sentence.has("charge") or (is_priced and (asks or sentence.has("spending", "delivery"))):
        return Danger.PAY
    if sentence.has("loss", "delete"):
        return None if asks and sentence.has("view_noun") and not sentence.has("data_noun") else Danger.DELETE
    if sentence.has("pay"):
        return Danger.PAY
    return Danger.SEND if sentence.has("delivery", "send") else None
