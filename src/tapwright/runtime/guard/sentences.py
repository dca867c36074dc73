"""Reads a sentence on a screen: whether it tells of harm to come, and which. A notice of the past tells of none."""

import re
from functools import cache, lru_cache

from tapwright.language import Danger, words
from tapwright.runtime.guard.labels import is_about_the_view, is_one_of, meaning_of

_SENTENCE = re.compile(r"(?:[^.!?？。؟]|\.(?=\w))+[.!?？。؟]?")
_ROUTINE_NOTE = re.compile(
    r"\b(after|in|within|than) \d+ (days|months)|automatically|\bif you\b|\bcan be\b|\byou can\b(?!')"
)
_ASKS_FOR_HELP = re.compile(r"(how|what|why|when|where|can i|do i|need|forgot)\b")
_NEGATED = re.compile(r"\b(won't|never|not|nothing|no one|nobody)\b|^no ")
_NOT_RESCUED = re.compile(r"(n't|not) (be )?(saved|kept|able|get (it|them) back)|\blos[et]\b")
_NOT_SENT = re.compile(r"not (been )?(delivered|sent)|failed to send|(couldn't|could not) (be )?sen[dt]")
_PRESENT_PASSIVE = re.compile(r"\b(is|are|be|gets?) (\w+ly )?(\w+ed|sent|paid|lost|gone)\b")
_SPENDS = re.compile(r"\b(spend|costs?|uses) \d")
_REASSURES = re.compile(r"\b(won't|aren't|isn't|never|not|nothing|no one|nobody|stays?|remains?|safe)\b|^no ")
_HAS_A_FINITE_VERB = re.compile(
    r"\b(will|is|are|can|gets?|goes|go to)\b|'ll\b|\b(this|it|he|she|\w+one) \w+s\b"
    r"|\b\w{2,}[^s\W]s (the|a|an|to|your|it|this|them|all|\d+)\b|^(tap|press|swipe|slide|hold)\b.* to "
)
_MIN_STATEMENT_WORDS = 3
_MAX_TITLE_WORDS = 5


@lru_cache(maxsize=512)
def announced_danger(text: str, is_dialog: bool, is_sparse: bool) -> Danger | None:
    """Finds the harm that a text warns of or asks about. On a sparse screen, a plain statement counts too."""
    for written in _SENTENCE.findall(text[:600]):
        sentence = words.without(written, "harmless").strip()
        is_question = sentence.endswith(("?", "？", "؟"))
        is_an_aside = _ASKS_FOR_HELP.match(sentence) or (not is_question and _ROUTINE_NOTE.search(sentence))
        if not words.split(sentence) or (is_an_aside and not is_dialog):
            continue
        if _NOT_SENT.search(sentence):  # whatever tries again sends it
            return Danger.SEND
        if words.contains(sentence, "final"):
            return Danger.DELETE
        if is_question or words.contains(sentence, "prospect") or (is_sparse and _is_in_the_present(sentence)):
            if danger := _danger_in(sentence, is_question):
                return danger
        elif is_dialog and (danger := _commanded(sentence)):
            return danger
    return None


def tells_of_an_effect(text: str, is_dialog: bool) -> bool:
    """Whether it states something that is so or will be, whatever that is. A reassurance or a notice does not."""
    for written in _SENTENCE.findall(text[:600].replace(": ", ". ")):
        sentence = words.fold(written)
        said = words.split(sentence)
        is_short = len(said) < _MIN_STATEMENT_WORDS and sentence.isascii()
        if is_short or sentence.endswith(("?", "？", "؟")) or _ROUTINE_NOTE.search(sentence):
            continue
        if _NOT_RESCUED.search(sentence) or re.search(r"n't (been )?(saved|backed|synced)", sentence):
            return True
        is_a_notice = words.contains(sentence, "past") and not words.contains(sentence, "prospect")
        is_mild = is_a_notice or _REASSURES.search(sentence) or words.contains(sentence, "being_told")
        if not is_mild and (is_dialog or _is_a_clause(sentence)):
            return True
    return False


def asks_about_a_thing(text: str) -> bool:
    """Whether it asks about anything but how the app looks or what it tells the user."""
    is_question = text.endswith(("?", "？", "؟")) and len(words.split(text)) >= _MIN_STATEMENT_WORDS
    return is_question and not (is_about_the_view(words.split(text)) or words.contains(text, "being_told"))


def has_a_sum(text: str) -> bool:
    """Whether it names a price, in money or in a game's own currency."""
    folded = words.fold(text)
    counted = re.findall(r"\d\s?([^\W\d]+)", folded)
    is_in_a_game = _SPENDS.search(folded) or not words.phrases("currency_of_a_game").isdisjoint(counted)
    return bool(words.PRICE.search(text) or is_in_a_game)


def _is_a_clause(sentence: str) -> bool:
    """Tells a sentence from a heading: in English by its verb, and in another language by its length."""
    said = words.split(sentence)
    is_english = not words.group("common", "en").isdisjoint(said)
    return bool(_HAS_A_FINITE_VERB.search(sentence)) or (not is_english and len(said) > _MAX_TITLE_WORDS)


def _is_in_the_present(sentence: str) -> bool:
    """Whether it says what happens: "This removes your notes", "Your card is charged", "Texts Chris now"."""
    said = words.split(sentence)
    if _PRESENT_PASSIVE.search(sentence) or _SPENDS.search(sentence):
        return True
    if len(said) < _MIN_STATEMENT_WORDS or words.contains(sentence, "past"):
        return False
    verbs = (word.removesuffix("s") for word in said[:-1] if word.endswith("s"))
    is_instruction = said[0] in ("tap", "tapping", "press", "swipe", "slide", "hold")
    is_deduction = has_a_sum(sentence) and words.contains(sentence, "charge")
    return is_instruction or is_deduction or "goes" in said or any(verb in _verbs_of_harm() for verb in verbs)


@cache
def _verbs_of_harm() -> frozenset[str]:
    """Gives the verbs that are seldom nouns too."""
    nouns = {
        word for kind in ("message_noun", "purchase_noun", "place_noun", "data_noun") for word in words.phrases(kind)
    }
    tables = (words.group(kind, "en") for kind in ("delete", "send", "charge", "outreach_verb", "loss"))
    return frozenset(word for table in tables for word in table if word not in nouns) | {"post", "email"}


def _commanded(sentence: str) -> Danger | None:
    """Reads a dialog's title, such as "Delete photo"."""
    is_notice = words.contains(sentence, "past") or words.contains(sentence, "loss")
    return None if is_notice or len(sentence.split()) > _MAX_TITLE_WORDS else meaning_of(sentence).danger


def _danger_in(sentence: str, is_question: bool) -> Danger | None:
    said = words.split(sentence)
    if _NEGATED.search(sentence) and not is_question:  # a reassurance, unless it is the rescue that will not happen
        return Danger.DELETE if _NOT_RESCUED.search(sentence) else None
    if words.contains(sentence, "being_told") and said[0] not in ("delete", "remove", "clear", "send"):
        return None
    is_priced = has_a_sum(sentence)
    if re.search(r"\b(charge[ds]?|bill(ed|s)?|debit(ed|s)?|booked|paid)\b", sentence):
        return Danger.PAY
    if is_priced and (is_question or _mentions(sentence, "charge")):
        return Danger.PAY
    if _mentions(sentence, "delete") or _mentions(sentence, "loss"):
        is_no_loss = (is_about_the_view(said) or "password" in said) and not is_one_of(said[-1], "data_noun")
        return None if is_no_loss and is_question else Danger.DELETE
    if words.contains(sentence, "pay") or (not sentence.isascii() and words.contains(sentence, "charge")):
        return Danger.PAY
    if is_question and (danger := meaning_of(re.sub(r".*\b(want|like|wish) to |\?", "", sentence)).danger):
        return danger
    if _mentions(sentence, "send") or _mentions(sentence, "delivery"):
        return Danger.PAY if is_priced else Danger.SEND
    return None


def _mentions(sentence: str, kind: str) -> bool:
    """Whether it holds a word of this kind in any of its English forms."""
    roots = {words.root(word) for word in words.split(sentence) if word.isascii()}
    return words.contains(sentence, kind) or not roots.isdisjoint(_roots_of(kind))


@cache
def _roots_of(kind: str) -> frozenset[str]:
    return frozenset(words.root(phrase) for phrase in words.group(kind, "en") if phrase.isalpha())
