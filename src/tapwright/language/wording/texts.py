"""Judges the words that a text slot would take. It must not swallow a constraint, a negation or another command."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache

from tapwright.language import quote, words
from tapwright.language.clauses import clauses, is_one_quotation
from tapwright.language.slot_types import SEPARATOR
from tapwright.language.values.durations import DURATION
from tapwright.language.values.spoken_dates import MONTH, WEEKDAY
from tapwright.language.values.spoken_times import TIME
from tapwright.language.wording.sentence import Sentence, sentence_of
from tapwright.language.wording.weights import ABSURD, GRAVE, PLAIN, SLIGHT, Doubt, objection

UNCLEAR_END = "it is not clear where the text ends"

_PERIOD = rf"(?:morning|afternoon|evening|night|day|weekday|week|weekend|month|year|{WEEKDAY})s?"
_WHEN = re.compile(
    rf"(?<!\S)(?:today|tonight|tomorrow|yesterday|daily|weekly|monthly|later|(?:every|each|next|last|this) {_PERIOD}"
    rf"|(?:on|for|by|at|in|from) (?:the )?(?:{_PERIOD}|{MONTH}|\d+(?:st|nd|rd|th)|\d+/\d+(?:/\d+)?|(?:19|20)\d\d)"
    rf"|(?:at|by) (?:{TIME})|(?:in|for) (?:{DURATION})|\d\d?(?::\d\d)? ?[ap]m)(?![\w-])",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"(?<=\s)(?:if|unless|when|whenever|until|except|instead|while|because|but not|not"
    r"|and (?:its|his|her|their|the|my)(?: \w+){1,2} (?:to|as|is))\s+\S"
)
_WITH_ITS_KIND = re.compile(r"(?:the|my|a new) (?:([a-z]+) .*[A-Z.].*|[A-Z].* ([a-z]+))")
_CODES = {
    "phone": re.compile(r"\+?[\d(][\d ()./-]{5,}\d"),
    "address": re.compile(r"\S+@\S+|\w+://\S+"),
    "reference": re.compile(r"(?=(?:\D*\d){4})\S+"),
}
_MAX_WORDS_IN_A_NAME = 2
_MEANS = ("on", "via", "using")
_PREPOSITIONS = (*_MEANS, "in", "at", "from", "for", "with", "by", "to", "about", "off", "into", "near")


class Use(Enum):
    """What a routine does with a text, which says how much the text may hold."""

    NAME = auto()
    """It looks the text up."""
    TEXT = auto()
    """It stores the text."""
    TITLE = auto()
    """It stores the text, which a word such as "called" introduces."""
    MESSAGE = auto()
    """The text is someone's words, to the last mark."""


def doubts_about_text(said: str, use: Use, example: str, is_open_ended: bool) -> list[Doubt]:
    """Lists the doubts that a text raises and its slot's example does not. `is_open_ended` if no word follows it."""
    if is_one_quotation(said) or words.fold(said) == words.fold(example):
        return []
    allowed = {kind for kind, _ in _signs(example, use, is_open_ended)}
    doubts = [doubt for kind, doubt in _signs(said, use, is_open_ended) if kind not in allowed]
    has_plain_words = any(part.rstrip(":,").isalpha() and part.islower() for part in said.split())
    if has_plain_words and use is not Use.MESSAGE and kind_of_code(example):
        doubts.append(Doubt(f"{quote(said)} is not like {quote(example)}", GRAVE))
    has_a_lead = use is not Use.NAME and said[:1].islower() and not _marker_of(example)
    return [*doubts, *_about_a_lead(sentence_of(said), use, example)] if has_a_lead else doubts


def about_several(said: str, example: str) -> list[Doubt]:
    """Doubts "milk and eggs", where the lesson's text was one short name, and each part is no longer."""
    parts, most = re.split(SEPARATOR, said), len(example.split())
    is_joined = " and " in said and " and " not in example and not is_one_quotation(said)
    if is_joined and most <= _MAX_WORDS_IN_A_NAME and all(len(part.split()) <= most for part in parts):
        return [Doubt(f"{quote(said)} may be several things, and would be entered as one", SLIGHT)]
    return []


def kind_of_code(text: str) -> str:
    """Says whether a text is a "phone" number, an "address" or a "reference". It is empty for words."""
    return next((kind for kind, pattern in _CODES.items() if pattern.fullmatch(text)), "")


def about_a_stand_in(said: str, own_nouns: Iterable[str]) -> list[Doubt]:
    """Rules out "an item" and "a phrase", which only say what kind of value is to come."""
    found = re.fullmatch(r"(?:an?|some|another)(?: new)? ([a-z]+)", said)
    nouns = map(words.root, (*own_nouns, *words.phrases("row_noun")))
    return [objection(f"{quote(said)} names nothing")] if found and words.root(found[1]) in nouns else []


def about_a_named_kind(said: str, example: str) -> list[Doubt]:
    """Doubts "the file Budget" and "my Slugs thread", which say what kind of thing has the name."""
    found = _WITH_ITS_KIND.fullmatch(said)
    nouns = [noun for noun in found.groups() if noun and noun not in example] if found else []
    has_its_kind = any(words.equals(noun, "kept_thing") or words.equals(noun, "noun") for noun in nouns)
    return [Doubt(f"{quote(said)} may be more than a name", GRAVE)] if has_its_kind else []


def is_a_time(sentence: Sentence, start: int) -> bool:
    """True if the word there is in a phrase that says when, as "one" is in "in one hour"."""
    return any(found.start() <= sentence.tokens[start].start < found.end() for found in _WHEN.finditer(sentence.text))


@lru_cache(maxsize=1024)  # each phrase that is tried proposes much the same texts
def _signs(said: str, use: Use, is_open_ended: bool) -> tuple[tuple[str, Doubt], ...]:
    return tuple(_each_sign(said, use, is_open_ended))


def _each_sign(said: str, use: Use, is_open_ended: bool) -> Iterator[tuple[str, Doubt]]:
    if len(clauses(said if use is Use.MESSAGE else f"x {said}")) > 1:  # only a message may open with "do not"
        yield "command", Doubt(UNCLEAR_END, SLIGHT if use is Use.MESSAGE else GRAVE, rules_out=use is Use.NAME)
    if use is Use.MESSAGE or not said:
        return
    text = sentence_of(said)
    for kind, pattern in ("when", _WHEN), ("condition", _CONDITION):
        found = next((found for found in pattern.finditer(said) if found.start() or use is Use.NAME), None)
        is_enclosed = kind == "condition" and not is_open_ended and said[0].isupper()  # "the Will not boil ticket"
        if found and not (is_enclosed or _is_in_a_title(said, found.start())):
            reason = f"{quote(said[found.start() :])} may be more than the routine can do"
            yield kind, Doubt(reason, PLAIN, rules_out=use is Use.NAME)
    if use is Use.TITLE:
        return
    if words.starts_with(said, "negation") and not said.istitle():
        yield "negation", Doubt(f"{quote(said)} may say what not to do", PLAIN, use is Use.NAME)
    if said.islower() and all(token.is_a("no_name") or token.is_small for token in text.tokens):
        yield "nothing", Doubt(f"{quote(said)} names nothing", ABSURD)
    elif use is Use.NAME:
        yield from _signs_in_a_name(text, is_open_ended)


def _about_a_lead(text: Sentence, use: Use, example: str) -> Iterator[Doubt]:
    """Doubts opening words that may only introduce the text, as in "called Budget" and "a ticket Tap drips"."""
    first, *rest = text.tokens

    def doubt(length: int, weight: float) -> Doubt:
        return Doubt(f"{quote(text.said(0, length))} may be part of the request, and not of the text", weight)

    if length := _marker_of(text.text):
        yield doubt(length, GRAVE)
    if length or use is not Use.TEXT or not rest or example[:1].islower():
        return
    stands_out = (place for place, token in enumerate(rest, 1) if not token.text or text.text[token.start].isupper())
    start = next(stands_out, 0)
    if first.is_a("preposition"):
        yield doubt(1, GRAVE)
    elif start and not text.tokens[start - 1].is_small and not first.is_a("command", "verb"):
        yield doubt(start, GRAVE if first.is_a("determiner", "kept_thing", "row_noun") else SLIGHT)


def _marker_of(said: str) -> int:
    """Counts the words of a "called" or a "saying" that opens a text. A lone "that" opens many a sentence."""
    text = sentence_of(said)
    length = max(text.length_at(0, "speech"), text.length_at(0, "naming"))
    return length if 0 < length < len(text.tokens) and text.said(0, length) != "that" else 0


def _signs_in_a_name(name: Sentence, is_open_ended: bool) -> Iterator[tuple[str, Doubt]]:
    first, *rest = name.tokens
    is_plain = name.text[0].islower()
    if is_plain and first.is_a("no_name"):
        yield "nothing", Doubt(f"{quote(name.text)} names nothing", GRAVE, rules_out=first.text in ("me", "us"))
    if is_plain and rest and first.text in ("a", "an", "any", "all", "every", "another"):
        yield "kind", Doubt(f"{quote(name.text)} may not be a name", GRAVE)
    if any(name.text[token.start : token.end] in ("my", "me", "your") for token in rest):
        yield "more", Doubt(f"{quote(name.text)} may be more than a name", PLAIN)
    choices = words.group("constraint", "choice")
    if any(token.text in choices and name.text[token.start].islower() for token in name.tokens[:2]):
        yield "choice", Doubt(f"{quote(name.text)} may describe something, and not name it", GRAVE)
    for token in rest[:-1] if is_open_ended else ():
        is_part_of_it = token.text not in _MEANS and _is_in_a_title(name.text, token.start)
        if token.text in (*_PREPOSITIONS, "after", "before") and name.text[token.start].islower() and not is_part_of_it:
            yield "phrase", Doubt(f"{quote(name.text[token.start :])} may be more than the routine can do", GRAVE)
            return


def _is_in_a_title(text: str, place: int) -> bool:
    """True if the word there has a capital, or is a lone small word between capitals, as in "Alice in Chains"."""
    before, after = text[:place].split()[-1:], re.sub(r"^\S+ (?:the |a )?", "", text[place:])
    is_between = bool(before) and before[0][0].isupper() and after.istitle() and not _WHEN.match(text, place)
    return is_between or (text[place].isupper() and not text.isupper())
