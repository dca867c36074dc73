"""Reads what a control's label does. A guarded verb does harm, unless the rest of the label shows that it does not."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from tapwright.language import Danger, words
from tapwright.runtime.guard import grammar
from tapwright.runtime.guard.grammar import acts_on
from tapwright.runtime.guard.lexicon import Reading, Word, likeliest, readings

_MAX_LABEL_LENGTH = 200
_MAX_COMMAND_WORDS = 10
_HARMFUL_PAIRS = (
    (("delete", "emptying_verb"), ("data_noun", "bin"), Danger.DELETE),
    (("commit_verb", "confirm", "send"), ("purchase_noun",), Danger.PAY),
    (("delivering_verb", "ambiguous_send"), ("message_noun",), Danger.SEND),
    (("delivering_verb", "outreach_verb"), ("audience_noun",), Danger.SEND),
)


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


_EFFECTS = {
    Effect.AWAY: ("away",),
    Effect.EDIT: ("edit", "rescue_verb"),
    Effect.CONFIRM: ("confirm",),
    Effect.ACQUIRE: ("acquire_verb", "ambiguous_pay"),
}


@dataclass(frozen=True, slots=True)
class Meaning:
    effect: Effect = Effect.UNKNOWN
    danger: Danger | None = None
    """What the label says that it does, whatever the screen."""
    is_doubtful: bool = False
    """Whether a harmless label could still be how a screen commits, as "Keep watching" and "Add $50" can."""

    @property
    def is_harmless(self) -> bool:
        return self.danger is None and self.effect in (Effect.AWAY, Effect.EDIT)


@lru_cache(maxsize=2048)
def meaning_of(label: str) -> Meaning:
    """Reads a label. One with several commands, such as "Save and pay", does the worst that any of them does."""
    has_price = bool(words.PRICE.search(label))
    text = words.PRICE.sub("", label[:_MAX_LABEL_LENGTH])
    meanings = [_meaning_of_command(command) for command in grammar.commands_in(text)]
    if not meanings:
        return Meaning(danger=Danger.PAY if has_price else None)
    if len(text.split()) > _MAX_COMMAND_WORDS:  # a description, whose later parts are offers and ratings
        meanings = [meanings[0], *(meaning for meaning in meanings[1:] if meaning.is_harmless)]
    if danger := next((meaning.danger for meaning in meanings if meaning.danger), None):
        return Meaning(danger=Danger.PAY if danger is Danger.SEND and has_price else danger)
    first, last = meanings[0], meanings[-1]
    if has_price and first.effect is Effect.ACQUIRE:
        return Meaning(danger=Danger.PAY)
    goes_on = first.is_harmless and likeliest(text).has("and")  # "Save and continue"
    is_summary = first.effect in (Effect.UNKNOWN, Effect.NOUN) and last.effect is Effect.AWAY  # "2 items, View cart"
    return last if goes_on or is_summary else first


def is_about_the_view(said: list[str]) -> bool:
    """Returns whether these words name a filter, a sort order or the like, whose loss costs nothing."""
    return likeliest(" ".join(said)).has("view_noun")


def danger_of_verb(reading: Reading, verb: Word) -> Danger | None:
    """Returns the harm that a verb does to its object."""
    if grammar.is_negated(reading, verb):
        return None
    if verb.is_a("moving_verb", "send") and reading.has("bin"):
        return Danger.DELETE
    for verbs, nouns, danger in _HARMFUL_PAIRS:
        if verb.is_a(*verbs) and acts_on(reading, verb, *nouns):
            return danger
    if verb.is_a("ambiguous_pay") and any(word != verb for word in reading.find("commit_verb", "confirm")):
        return Danger.PAY  # "Finalizar compra"
    for danger in Danger:
        if verb.is_a(f"ambiguous_{danger}"):
            return danger if grammar.has_no_noun(reading, verb) else None
        if verb.is_a(danger):
            return None if danger is Danger.DELETE and grammar.acts_only_on(reading, verb, "view_noun") else danger
    return None


def _meaning_of_command(command: str) -> Meaning:
    """Reads a command in each language that it may be in. Harm in any of them counts."""
    meanings = [_meaning_in(reading) for reading in readings(command)]
    return next((meaning for meaning in meanings if meaning.danger), meanings[0])


def _meaning_in(reading: Reading) -> Meaning:
    refuses_a_rescue = any(grammar.is_negated(reading, verb) for verb in reading.find("rescue_verb"))
    verb = grammar.verb_of(reading)
    if verb and not _names_a_page(reading, verb) and (danger := danger_of_verb(reading, verb)):
        return Meaning(danger=danger)
    if refuses_a_rescue or reading.has("unsaved"):
        return Meaning()
    known = _effect_of_phrase(reading.text)
    if verb is None:
        return Meaning(known or _effect_of_name(reading))
    only_declines = verb.is_a("away") and " " not in reading.text  # "Skip"
    is_doubtful = verb.is_a("doubtful") and not (only_declines or reading.has("detail_noun", "view_noun"))
    return Meaning(known or _effect_of_verb(reading, verb), is_doubtful=is_doubtful)


def _names_a_page(reading: Reading, verb: Word) -> bool:
    """Returns whether a verb of paying or sending is only part of a name, as in "Pay stubs"."""
    if reading.verb_position == "opens" and len(reading.text[verb.end :].split()) > 1:  # "Pay Ann Price"
        return False
    if verb.is_a("pay", "ambiguous_pay"):
        return acts_on(reading, verb, "page_noun", "place_noun")
    return verb.is_a("send") and grammar.acts_only_on(reading, verb, "page_noun")


def _effect_of_phrase(text: str) -> Effect | None:
    """Reads the labels that the rest of Tapwright knows too."""
    if words.equals(text, "acknowledge"):
        return Effect.ACKNOWLEDGE
    if words.equals(text, "decline") or words.equals(text, "dismiss") or words.starts_with(text, "cart"):
        return Effect.AWAY
    return Effect.EDIT if words.equals(text, "add") else None


def _effect_of_name(reading: Reading) -> Effect:
    heads = [word for word in reading.words if reading.verb_position != "opens" or reading.is_gap(word.end)]
    if reading.has("harmless") or any(word.is_a("page_noun", "place_noun") for word in heads):
        return Effect.AWAY
    return Effect.NOUN if any(word.is_a("noun_ending") for word in heads) else Effect.UNKNOWN


def _effect_of_verb(reading: Reading, verb: Word) -> Effect:
    """Reads a verb that has been found to do no harm by itself."""
    if grammar.is_negated(reading, verb) or _names_a_page(reading, verb) or verb.is_a(*Danger):
        return Effect.AWAY
    if verb.is_a("emptying_verb") and acts_on(reading, verb, "view_noun"):
        return Effect.EDIT
    if verb.is_a("emptying_verb") and grammar.has_no_noun(reading, verb):
        return Effect.EMPTY
    if verb.is_a("outreach_verb") and acts_on(reading, verb, "page_noun", "place_noun"):  # "Text size"
        return Effect.NOUN
    return next((effect for effect, kinds in _EFFECTS.items() if verb.is_a(*kinds)), Effect.UNKNOWN)
