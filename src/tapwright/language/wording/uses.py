"""Works out, from a routine's phrase and steps, what it does with each of its texts."""

from tapwright.language import Expect, Program, Slot, SlotKind, Type, WaitFor, words
from tapwright.language.templates import names_in
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import sentence_of
from tapwright.language.wording.terms import is_one_of
from tapwright.language.wording.texts import Use, kind_of_code


def use_of(name: str, pattern: Pattern, program: Program) -> Use:
    context, tokens = pattern.contexts[name], pattern.phrase.tokens
    place = pattern.slots[name]
    steps = [step for step in program.steps() if name in names_in(step) and not isinstance(step, Expect | WaitFor)]
    typings = [step for step in steps if isinstance(step, Type) and name in names_in(step.text)]
    fields = [step.selector.label for step in typings if step.selector]
    is_after_a_colon = place > 0 and tokens[place - 1].text == ":"
    if context.is_speech or any(words.contains(label, "message_field") for label in fields):
        return Use.MESSAGE
    if is_after_a_colon and place == len(tokens) - 1 and typings:
        return Use.MESSAGE
    is_a_query = pattern.verb is not None and pattern.verb.text == "search" and not pattern.nouns
    is_quoted = context.word is not None and tokens[context.word].text == "say"
    if context.is_named or is_after_a_colon or is_a_query or is_quoted:
        return Use.TITLE
    is_looked_up = len(typings) < len(steps) or any(words.starts_with(label, "name_field") for label in fields)
    is_a_recipient = context.word in pattern.phrase.heads and any(own.is_speech for own in pattern.contexts.values())
    is_prose = any(words.contains(label, "free_text") for label in fields)
    return Use.TEXT if steps and not (is_looked_up or is_a_recipient) and (is_prose or _writes(pattern)) else Use.NAME


def example_of(name: str, slot: Slot, program: Program) -> str:
    """Gives the text that a slot's later values should be like. A note that was once a number may say anything."""
    typings = (step for step in program.steps() if isinstance(step, Type) and name in names_in(step.text))
    is_prose = any(step.selector and words.contains(step.selector.label, "free_text") for step in typings)
    return "" if is_prose and slot.example.isdecimal() else slot.example


def _writes(pattern: Pattern) -> bool:
    """True if the task may store what it is given. To call, to play or to look something up is to use a name."""
    verb = pattern.verb.form if pattern.verb else ()
    return not (pattern.is_a_look_up or is_one_of(verb, "call", "play", "navigate", "share", "open", "subscribe"))


def words_for_values(program: Program) -> frozenset[str]:
    """Gives the nouns by which the routine and its app call its values, as "artist" in "play the artist Adele"."""
    typings = (step for step in program.steps() if isinstance(step, Type) and names_in(step.text))
    labels = [*program.params, *(step.selector.label for step in typings if step.selector)]
    tokens = (token for label in labels for token in sentence_of(label.replace("_", " ")).tokens)
    kinds = ("command", "verb", "constraint", "denial", "state")
    own = (token.text for token in tokens if token.text.isalpha() and not (token.is_small or token.is_a(*kinds)))
    examples = (slot.example for slot in program.params.values() if slot.kind is SlotKind.TEXT)
    return frozenset(own).union(*(words.group("code_noun", kind) for kind in map(kind_of_code, examples) if kind))
