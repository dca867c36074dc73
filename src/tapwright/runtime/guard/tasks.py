"""Reads whether a task's own verb pays, sends or deletes."""

import re

from tapwright.language import Danger, words
from tapwright.runtime.guard.labels import meaning_of

_SLOT = re.compile(r'\{[^{}]*\}|"[^"]*"')
_PLACE = re.compile(r"^(in|on|from|with|using) [^,]+, ")


def danger_of_task(sentence: str) -> Danger | None:
    """Returns the effect of one clause of a task. A guarded word among its values does not count."""
    text = _PLACE.sub("", words.fold(_SLOT.sub("it", sentence)))
    said = words.without(text, "request").split()
    if not said:
        return None
    opening = " ".join(said[:5])
    if words.starts_with(opening, "not_a_task_verb"):
        return None
    if words.starts_with(opening, "outreach_verb") or said[0] in ("tell", "send", "post"):
        return Danger.PAY if said[0] == "send" and words.PRICE.search(" ".join(said[:3])) else Danger.SEND
    if said[0] in ("pay", "buy", "order", "book"):
        return Danger.PAY
    if said[0] in words.every_word() and said[0].isascii() and meaning_of(said[0]).is_harmless:
        return None
    return meaning_of(opening).danger
