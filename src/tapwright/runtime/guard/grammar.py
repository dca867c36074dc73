"""Finds the verb of a label or a task, and its object, in any of the guard's languages."""

import re

from tapwright.runtime.guard.lexicon import Reading, Word, likeliest

HARMLESS = ("away", "edit", "rescue_verb")
_GUARDED = ("pay", "send", "delete", "ambiguous_pay", "ambiguous_send", "ambiguous_delete")
_NEEDING_A_NOUN = ("emptying_verb", "moving_verb", "delivering_verb", "outreach_verb", "acquire_verb")
_MAIN_VERBS = (*_GUARDED, *HARMLESS, *_NEEDING_A_NOUN)
_VERBS = (*_MAIN_VERBS, "commit_verb", "confirm")
_PUNCTUATION = re.compile(r"\s*[,;·•|:]\s+|\s+-\s+")
_MAX_NAME_LENGTH = 4
_MAX_ENDING_LETTERS = 5


def commands_in(label: str) -> list[str]:
    """Splits a label such as "Save and pay" at its conjunctions and its punctuation."""
    commands = []
    for piece in _PUNCTUATION.split(label):
        reading, start = likeliest(piece), 0
        verbs = reading.find(*_VERBS)
        for conjunction in (word for word in reading.find("and") if not any(verb.contains(word) for verb in verbs)):
            commands.append(reading.text[start : conjunction.start])
            start = conjunction.end
        commands.append(reading.text[start:])
    return [command.strip() for command in commands if any(map(str.isalnum, command))]


def verb_of(reading: Reading) -> Word | None:
    """Returns the verb that says what a command does. In "Confirm delete" that is the second."""
    verbs = [verb for verb in reading.find(*_VERBS) if _stands_as_a_verb(reading, verb)]
    longer = (*verbs, *reading.find("request", "purchase_noun"))
    verbs = [verb for verb in verbs if not any(other.contains(verb) for other in longer)]
    verbs = [verb for verb in verbs if verb.is_a(*_MAIN_VERBS)] or verbs
    if not verbs:
        return None
    is_last = reading.verb_position == "last" or (reading.verb_position == "either" and not opens(reading, verbs[0]))
    return verbs[-1] if is_last else verbs[0]


def opens(reading: Reading, word: Word) -> bool:
    """Returns whether nothing stands before a word but what leads in, as "Slide to" and "please" do."""
    reached = 0
    for lead_in in reading.find("lead_in", "request"):
        if reading.is_gap(reached, lead_in.start) and lead_in.end <= word.start:
            reached = max(reached, lead_in.end)
    return reading.is_gap(reached, word.start)


def is_negated(reading: Reading, verb: Word) -> bool:
    """Returns whether a negation stands just before a verb, or just after one that comes last."""
    is_negated_after = reading.verb_position == "last" and reading.follows(verb, "negation")
    return is_negated_after or any(reading.are_adjacent(word, verb) for word in reading.find("negation"))


def has_no_noun(reading: Reading, verb: Word) -> bool:
    """Returns whether a verb stands alone, or before a word such as "now" or "this"."""
    return (opens(reading, verb) and reading.is_gap(verb.end)) or reading.follows(verb, "particle")


def acts_on(reading: Reading, verb: Word, *kinds: str) -> bool:
    """Returns whether a verb's object is a noun of these kinds: the history, in "Clear all call history now"."""
    verbs = reading.find(*_VERBS)  # "Fortsätt" only ends as "Betalningssätt" does
    nouns = [noun for noun in reading.find(*kinds) if noun != verb and not any(v.contains(noun) for v in verbs)]
    if reading.verb_position != "opens":
        return bool(nouns)
    start, end = verb.end, len(reading.text)
    for particle in (word for word in reading.find("particle") if word.start >= verb.end):
        if not reading.is_gap(start, particle.start):
            end = particle.start
            break
        start = particle.end
    return any(verb.end < noun.end <= end and reading.is_gap(noun.end, end) for noun in nouns)


def acts_only_on(reading: Reading, verb: Word, kind: str) -> bool:
    """Returns the same, unless an unknown word could be the real object, as in "Удалить поисковую систему"."""
    unknown = [at for at, letter in enumerate(reading.text) if letter.isalpha() and at not in reading.explained]
    return acts_on(reading, verb, kind) and (reading.verb_position == "opens" or len(unknown) <= _MAX_ENDING_LETTERS)


def _stands_as_a_verb(reading: Reading, verb: Word) -> bool:
    if reading.verb_position == "opens":
        return opens(reading, verb) and not re.match(r"-\w", reading.text[verb.end :])
    if opens(reading, verb) or reading.verb_position == "anywhere":
        return True
    if reading.verb_position == "first" and verb.is_a(*HARMLESS):
        return False
    written = reading.text[verb.start : verb.end]
    may_be_a_name = written.isascii() and len(reading.explained) <= len(written) <= _MAX_NAME_LENGTH
    return not may_be_a_name or (reading.verb_position != "first" and reading.is_gap(verb.end))
