"""Works out a program's effect from its steps."""

from tapwright.language import words
from tapwright.language.conditions import Absent, Fewer
from tapwright.language.program import Program, mark_of, options_of, simple_statements
from tapwright.language.spec import Effect
from tapwright.language.steps import Expect, Read, Set, SetTo, Tap
from tapwright.language.templates import names_in
from tapwright.language.vocabulary import Danger


def effect_of(program: Program, writes: bool) -> Effect:
    """`writes` says whether any of its steps commits, or edits anything but a search."""
    lines = list(simple_statements(program.body))
    steps = [options_of(line)[0] for line in lines]
    last = steps[-1]
    labels = [step.selector.label for step in steps if isinstance(step, Tap) and step.selector]
    saves = any(words.equals(label, "keep") or words.equals(label, "add") for label in labels)
    if isinstance(last, Read) and not (saves or any(mark_of(line).danger for line in lines)):
        return Effect.READ
    if not (writes or any(mark_of(line).commits for line in lines)):
        return Effect.GO
    is_removal = isinstance(last, Expect) and isinstance(last.condition, Absent | Fewer)
    if any(mark_of(line).danger is Danger.DELETE for line in (lines if is_removal else lines[-1:])):
        return Effect.DELETE
    if isinstance(last, Set | SetTo):
        return Effect.SET
    opens_a_record = any(isinstance(step, Tap) and names_in(step) for step in steps)
    return Effect.UPDATE if opens_a_record or is_removal else Effect.CREATE
