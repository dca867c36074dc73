"""Tells what a message asks for from the talk round it.

Products can be called anything, but talk is made of few words. Those are known, and whatever is left is wanted.
"""

import re
from functools import cache

from tapwright.language import words
from tapwright.shopping.entry import Unclear, folded, phrase_of
from tapwright.shopping.pieces import is_plural

AS_WRITTEN = "If it is a product's name, put 1 x before it"

_KISSES = r"(?<!\d )(?<!\d)x+(?:o[xo]*)?"
_NEVER_A_NAME = ("greeting", "farewell", "interjection", "asking_for", "sentence_word", "chat_word")
_TALK = (*_NEVER_A_NAME, "before_asking", "before_a_product", "after_a_product", "plain_chat_word")


def is_talk(text: str) -> bool:
    """Whether a text is nothing but talk, as "few things" and "love you x" are."""
    said = folded(text)
    telling = rf"(?<!\w)(?:{phrase_of(*_NEVER_A_NAME)}|{_KISSES}\b)"
    hour = r"(?:by|at|about|till|until|around) \d\d?(?:[:.]\d\d)?(?:[ap]m)?\b"
    rest = re.sub(rf"(?<!\w)(?:{hour}|{phrase_of(*_TALK)}|{_KISSES}\b)", "", said)
    return bool(re.search(telling, said)) and not words.split(rest)


def asks(text: str) -> bool:
    """Whether a text opens as a request does, with "can you get" or "we're out of"."""
    return bool(re.match(rf"(?:{phrase_of('greeting', 'interjection')}\W*)*{_asking()}", folded(text)))


def wanted_in(clause: str, is_first: bool, is_last: bool) -> str:
    """Returns the part of a clause that asks for something, which is empty if it is all talk.

    `is_first` and `is_last` say whether it opens or closes the message, where people's names stand.
    """
    if is_talk(clause) or _is_to_a_person(clause, is_first, is_last):
        return ""
    start = lead.end() if (lead := _lead().match(folded(clause))) else 0
    rest = clause[start:]
    if tail := _tail().search(folded(rest)):
        rest = rest[: tail.start()]
    rest = rest.rstrip(" .!?…")
    said = folded(rest)
    if re.match(r"\d+ ?[x×] ", said):
        return rest
    if re.search(rf"(?<![\w'-]){phrase_of('sentence_word')}|^no (?!\d)|^x (?!\d)", said):
        raise Unclear(f"it reads as a remark. Write only what to buy, or put # before it. {AS_WRITTEN}")
    return rest


def check_not_a_name(before: str, clause: str, ends_line: bool) -> None:
    """Refuses the lone word in "Hi, Sam" and "thanks, honey", which could be a person or a product."""
    is_after_greeting = words.equals(before, "greeting") or words.equals(before, "farewell")
    is_like_a_name = clause.isalpha() and not is_plural(clause) and (ends_line or clause.istitle())
    if is_after_greeting and is_like_a_name:
        raise Unclear(f"{clause} could be a person or a product. Put # before the line, or write only what to buy")


def _is_to_a_person(clause: str, is_first: bool, is_last: bool) -> bool:
    """Whether it is "Hi Sam" or "Thanks Sam". Away from the message's ends, that could be "Hello Panda"."""
    found = re.fullmatch(
        rf"(?:({phrase_of('greeting')})|{phrase_of('farewell')}) ([^\W\d]+)(?: x+)?\W*", folded(clause)
    )
    if found is None:
        return False
    is_greeting = bool(found[1])
    is_capital = clause[found.start(2)].isupper()
    if is_greeting and not is_capital and is_plural(found[2]):
        return False
    if (is_greeting and is_first) or (not is_greeting and is_last and is_capital):
        return True
    if is_capital or not is_greeting:
        raise Unclear(f"it could be said to a person. If so, put # before it. {AS_WRITTEN}")
    return False


def _asking() -> str:
    return rf"(?:{phrase_of('before_asking', 'interjection')} )*{phrase_of('asking_for')}"


@cache
def _lead() -> re.Pattern[str]:
    """The words before a product. "We" is among them only before a word of asking, so "we have milk" keeps it."""
    greeting = rf"{phrase_of('greeting')}(?: \w+(?= {_asking()}))?"
    thanks = rf"{phrase_of('farewell')}(?= {phrase_of('interjection')})"
    person = rf"{phrase_of('chat_word')}(?= {_asking()})"
    opening = f"{greeting}|{thanks}|{person}|{_asking()}|{phrase_of('interjection', 'before_a_product')}"
    return re.compile(rf"(?:(?:{opening})[\s:.!-]+)++")


@cache
def _tail() -> re.Pattern[str]:
    return re.compile(
        rf"(?:[\s.!?-]{{0,6}}\s(?:{phrase_of('after_a_product', 'farewell')}|{_KISSES}\b)){{1,6}}[\s.!?]*$"
    )
