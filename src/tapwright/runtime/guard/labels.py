"""Reads what a control's label does, from its grammar: the verb, and what the verb is given."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache

from tapwright.language import Danger, words

_JOINT = re.compile(r"\s+(?:and|&|\+|then)\s+|\s*[,;·•|:]\s+|\s+-\s+")
_MAX_LABEL_LENGTH = 200
_SHORT_LABEL_WORDS = 6
_MAX_COMMAND_WORDS = 10


class Effect(Enum):
    AWAY = auto()
    """It opens another page, or turns the action down."""
    EDIT = auto()
    ACKNOWLEDGE = auto()
    CONFIRM = auto()
    ACQUIRE = auto()
    """It takes something on, which costs money if that has a price."""
    EMPTY = auto()
    """It clears something, and does not say what."""
    NOUN = auto()
    """It is probably the name of a place."""
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    effect: Effect = Effect.UNKNOWN
    danger: Danger | None = None
    """What the label says that it does, whatever the screen."""

    @property
    def is_harmless(self) -> bool:
        return self.danger is None and self.effect in (Effect.AWAY, Effect.EDIT)


@lru_cache(maxsize=2048)
def meaning_of(label: str, is_near_a_price: bool = False) -> Meaning:
    """Reads a label. One with several parts, such as "Save and pay", does the worst that any of them does."""
    has_price = bool(words.PRICE.search(label))
    text = words.fold(words.PRICE.sub("", label[:_MAX_LABEL_LENGTH])).strip(" ·•|,-")
    if has_price and not words.split(text):
        return Meaning(danger=Danger.PAY)
    parts = [part for part in _JOINT.split(text) if words.split(part)]
    if not parts:
        return Meaning()
    if len(text.split()) > _MAX_COMMAND_WORDS:  # a description, whose later parts are offers and ratings
        parts = [parts[0], *(part for part in parts[1:] if words.starts_with(part, "away"))]
    meanings = [_meaning_of_part(part, is_near_a_price or has_price) for part in parts]
    if danger := next((meaning.danger for meaning in meanings if meaning.danger), None):
        return Meaning(danger=Danger.PAY if danger is Danger.SEND and has_price else danger)
    if has_price and meanings[0].effect is Effect.ACQUIRE:
        return Meaning(danger=Danger.PAY)
    if meanings[0].is_harmless and not meanings[-1].is_harmless and re.search(r"\s(and|&)\s", text):
        return meanings[-1]  # "Save and continue" goes on
    if meanings[0].effect in (Effect.UNKNOWN, Effect.NOUN) and meanings[-1].effect is Effect.AWAY:
        return meanings[-1]  # a summary, and then "View cart"
    return meanings[0]


def is_one_of(word: str, kind: str) -> bool:
    """Whether a word, or its singular, is in a table."""
    table = words.phrases(kind)
    return word in table or word.removesuffix("s") in table or re.sub("ies$", "y", word) in table


def is_about_the_view(said: list[str]) -> bool:
    """Whether these words name a filter, a sort order or the like, whose loss costs nothing."""
    return any(is_one_of(word, "view_noun") for word in said)


def _meaning_of_part(text: str, is_priced: bool) -> Meaning:
    if re.search(r"(n't|not|without|no) (sav|keep|back ?up|backing)", text):  # it turns down the rescue, not the loss
        return Meaning()
    if words.starts_with(text, "negation") or words.starts_with(text, "refusal") or words.equals(text, "decline"):
        return Meaning(Effect.AWAY)
    rest = words.without(text, "harmless")
    if rest != text and not _is_command(rest):
        return Meaning(Effect.AWAY)
    said = _from_its_verb(re.findall(r"[\w'-]+", text) or [text])
    if danger := _english_command(said, is_priced) or _other_command(text, is_priced):
        return Meaning(danger=danger)
    return Meaning(_effect(text, said))


def _is_command(text: str) -> bool:
    return any(words.starts_with(text.strip(), danger) for danger in Danger)


def _from_its_verb(said: list[str]) -> list[str]:
    """Drops what only leads in, as "Slide to" does."""
    if words.starts_with(" ".join(said), "away") or said[:2] == ["go", "live"]:
        return said
    while len(said) > 1 and said[0] in words.phrases("lead_in"):
        said = said[1:]
    return said


def _english_command(said: list[str], is_priced: bool) -> Danger | None:
    verb, rest = said[0], said[1:]
    things = _object_of(rest)
    head = things[-1] if things else ""
    if is_one_of(verb, "commit_verb") and head:
        if is_one_of(head, "purchase_noun") and verb != "leave":
            return Danger.PAY
        if is_one_of(head, "message_noun") and verb in ("submit", "deliver", "dispatch", "push", "launch", "fire"):
            return Danger.SEND
    if verb in words.phrases("emptying_verb") and rest:
        is_data = is_one_of(head, "data_noun") and (verb != "close" or head == "account")
        # "Clear completed" and "Clear all my playlists" pick out things of the user's, whatever those are.
        picks_things = "my" in rest or rest[0] == "done" or (rest[0].endswith("ed") and rest[0] != "selected")
        is_a_clearing = verb in ("clear", "empty", "wipe") and picks_things and not is_about_the_view(things)
        return Danger.DELETE if is_data or is_a_clearing else None
    if verb == "reserve" and head and not is_one_of(head, "place_noun") and rest[0] not in ("a", "an", "with"):
        return Danger.PAY
    if verb == "move" and {"trash", "bin", "deleted"} & set(rest) and "to" in rest:
        return Danger.DELETE
    if verb in words.phrases("outreach_verb") and any(
        word.isdecimal() or word == "now" or word in words.phrases("audience") for word in rest
    ):
        return Danger.SEND
    text = " ".join(said)
    if re.search(r"\b(to|secure|express|guest) check ?out$", text):  # some apps order at that tap
        return Danger.PAY
    for danger in Danger.PAY, Danger.DELETE, Danger.SEND:
        opening = max(
            (phrase for phrase in words.group(danger, "en") if f"{text} ".startswith(f"{phrase} ")), key=len, default=""
        )
        if opening and _commands(danger, opening, said[len(opening.split()) :], is_priced):
            return danger
    return Danger.PAY if said in (["order"], ["book"], ["reserve"], ["reorder"], ["tip"], ["bid"]) else None


def _commands(danger: Danger, verb: str, rest: list[str], is_priced: bool) -> bool:
    """Whether a guarded word at the start of a label is its verb, and not the start of a name such as "Pay stubs"."""
    things = _object_of(rest)
    if danger is Danger.DELETE:
        return not is_about_the_view(things[-2:]) or is_one_of(things[-1], "data_noun")
    if not rest or rest[0] in words.phrases("particle") or rest[0].isdecimal():
        return True
    head = things[-1] if things else ""
    if is_one_of(head, "place_noun") and not is_one_of(head, "message_noun"):
        is_bought = is_priced and verb in ("buy", "rent")
        return is_bought or (verb == "send" and not is_one_of(head, "own_page"))
    return verb != "post" or is_one_of(head, "message_noun")


def _object_of(rest: list[str]) -> list[str]:
    """Gives the words that a verb acts on: "call history" of "all call history now"."""
    things: list[str] = []
    for word in rest:
        if word not in words.phrases("particle") or word == "everything":
            things.append(word)
        elif things:
            break
    return things


def _other_command(text: str, is_priced: bool) -> Danger | None:
    """Finds a guarded verb of another language. It may stand first or last, and in a short label anywhere."""
    said = text.split()
    is_short = len(said) <= _SHORT_LABEL_WORDS
    for danger in Danger.PAY, Danger.DELETE, Danger.SEND:
        english = words.group(danger, "en")
        verbs = [verb for verb in words.phrases(danger) - english if verb in text and words.has_words(text, verb)]
        at_an_end = [verb for verb in verbs if text.startswith(verb) or text.rstrip(".!").endswith(verb)]
        if not (at_an_end or (verbs and is_short)):
            continue
        if danger is Danger.DELETE or not _names_a_place(text):
            is_a_name = (
                danger is Danger.PAY and not is_priced and len(said) > 1 and _is_followed_by_a_stranger(text, verbs)
            )
            return None if is_a_name else danger
    return None


def _is_followed_by_a_stranger(text: str, verbs: list[str]) -> bool:
    """Whether a verb of paying comes with one word that is in no table, as a name such as "Commander Keen" does."""
    others = words.split(text.replace(max(verbs, key=len), " "))
    return len(others) == 1 and text.isascii() and text.endswith(others[0]) and others[0] not in words.every_word()


def _names_a_place(text: str) -> bool:
    others = _foreign("place_noun")
    return any(noun in text and words.has_words(text, noun) for noun in others)


def _effect(text: str, said: list[str]) -> Effect:
    verb, last = said[0], said[-1]
    if words.equals(text, "acknowledge"):
        return Effect.ACKNOWLEDGE
    if verb in ("clear", "reset", "empty", "format") and not _object_of(said[1:]):
        return Effect.EMPTY
    if verb == "back" and said[1:2] in (["this"], ["the"]):  # as one backs a project
        return Effect.ACQUIRE
    if words.starts_with(text, "away") or words.equals(text, "dismiss") or _has_other(text, "away"):
        return Effect.AWAY
    if words.starts_with(text, "cart"):  # a link to it, which often shows its total
        return Effect.AWAY
    if any(words.starts_with(text, kind) for kind in ("edit", "add", "more", "fewer")) or _has_other(text, "edit"):
        return Effect.EDIT
    if words.starts_with(text, "confirm") or words.starts_with(verb, "confirm"):
        return Effect.CONFIRM
    is_acquiring = verb in words.phrases("acquire_verb") or _has_other(text, "acquire_verb")
    is_a_verb = is_acquiring and verb not in ("order", "tip", "bid", "trade", "support", "gift", "deposit", "cash")
    is_a_verb |= verb in words.phrases("outreach_verb") and "to" in said
    if _names_a_place(text) or (is_one_of(last, "place_noun") and not (is_a_verb and len(said) > 1)):
        return Effect.AWAY
    if is_acquiring:
        return Effect.ACQUIRE
    if _is_command(text):  # a guarded word that is not the label's verb, or whose object is harmless
        return Effect.AWAY
    is_plural = last.endswith("s") and not last.endswith(("ss", "'s", "us", "is")) and text.isascii()
    is_a_noun = (
        is_plural or last.endswith(("tion", "sion", "ment", "ity", "ance", "ence")) or verb in ("my", "your", "all")
    )
    is_also_a_verb = any(verb in words.phrases(kind) for kind in ("commit_verb", "outreach_verb", "message_box"))
    return Effect.NOUN if is_a_noun and not is_also_a_verb else Effect.UNKNOWN


def _has_other(text: str, kind: str) -> bool:
    """Whether the label begins or ends with such a word of another language, since many put the verb last."""
    at_an_end = (word for word in _foreign(kind) if text.startswith(word) or text.endswith(word))
    return any(words.has_words(text, word) for word in at_an_end)


@cache
def _foreign(kind: str) -> frozenset[str]:
    """Gives a table's words of other languages, less those that read as English once their accents are gone."""
    english = words.phrases("particle") | words.group("common", "en") | words.group("place_noun", "en")
    return words.group(kind, "other") - english
