"""Judges whether a control that has a new label still means what it did."""

import re
from enum import IntEnum

from tapwright.language import words
from tapwright.runtime.guard.labels import meaning_of
from tapwright.runtime.guard.lexicon import likeliest

_UNDOING = re.compile(r"(?:un|dis|de|non)-?(.{3,})")


class Likeness(IntEnum):
    CONTRARY = 0
    """It does something else, so it is not even offered."""
    UNKNOWN = 1
    RELATED = 2
    """It has some of the old words, but only a person can say that it is the same."""
    SAME = 3


def likeness(old: str, new: str) -> Likeness:
    if _is_contrary(old, new):
        return Likeness.CONTRARY
    olds, news = _ideas(old), _ideas(new)
    is_one_action = any(words.equals(old, kind) and words.equals(new, kind) for kind in ("save", "add", "way_back"))
    if is_one_action or (olds and olds == news):
        return Likeness.SAME
    return Likeness.RELATED if olds & news else Likeness.UNKNOWN


def _is_contrary(old: str, new: str) -> bool:
    was, now = meaning_of(old), meaning_of(new)
    if was.danger is not now.danger:
        return True
    if words.contains(old, "negator") != words.contains(new, "negator") or _is_a_retreat(old) != _is_a_retreat(new):
        return True
    olds, news = set(words.split(old)), set(words.split(new))
    return any(_is_opposite(one, other) for one in olds - news for other in news - olds)


def _is_a_retreat(label: str) -> bool:
    is_negated = likeliest(label).has("negation")
    return is_negated or any(words.starts_with(label, kind) for kind in ("cancel", "way_back", "decline"))


def _is_opposite(one: str, other: str) -> bool:
    """Whether one word undoes the other, or is the state that it leads to, as "Unfollow" and "Following" are."""
    shorter, longer = sorted((one, other), key=len)
    undone = _UNDOING.fullmatch(longer)
    is_its_state = longer.endswith(("ing", "ed")) and words.root(longer) == words.root(shorter)
    is_listed = any(pair.issuperset((one, other)) for pair in words.groups("opposite"))
    return is_its_state or is_listed or (undone is not None and undone[1] == shorter)


def _ideas(label: str) -> set[str]:
    """Gives a label's words that matter, each as the first of those that mean the same."""
    said = (word for word in words.split(label) if word not in words.phrases("filler"))
    return {words.root(min(next((same for same in words.groups("synonym") if word in same), [word]))) for word in said}
