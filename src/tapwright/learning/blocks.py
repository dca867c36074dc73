"""Keeps a lesson's own `if`, loop or choice in its routine, with the task's values as slots."""

from dataclasses import replace

from tapwright.language import Count, FirstOf, ForEach, If, Program, Select, SetTo, Type
from tapwright.language.comparisons import Comparison
from tapwright.language.program import ListOf
from tapwright.language.templates import with_texts
from tapwright.learning.demonstration import CannotLearn
from tapwright.learning.slots import Slots

Block = If | ForEach | FirstOf


def with_slots(block: Block, slots: Slots) -> Block:
    """Makes slots of what the block asks about, loops over and enters, and of each label that the task quotes."""
    steps = list(Program((block,)).steps())
    if unnamed := next((step for step in steps if step.aimed_at and not step.selector), None):
        raise CannotLearn(f"`{unnamed}` may not be reached in a lesson, so it must name its target by label.")
    condition = block.condition if isinstance(block, If) else None
    if isinstance(condition, Comparison):
        for text in condition.left, condition.right:
            _claim(text, "limit", slots)
    elif condition:
        for text in (condition.target.label, *condition.target.within):
            _claim(text, "name", slots)
    if isinstance(block, ForEach) and isinstance(block.source, tuple):
        placeholder = slots.claim_list(list(block.source), f"{block.name} list", ())
        block = replace(block, source=ListOf(placeholder.strip("{}"))) if placeholder else block
    for step in steps:
        if isinstance(step, Type | Count | SetTo):
            _claim(step.text, "text", slots)
        elif isinstance(step, Select):
            _claim(step.option, "choice", slots)
        for text in step.selector.within if step.selector else ():
            _claim(text, "name", slots)
        if step.selector and slots.has_marked([step.selector.label]):
            _claim(step.selector.label, "name", slots)
    return with_texts(block, slots.template)


def _claim(text: str, hint: str, slots: Slots) -> None:
    if not slots.known(text):
        slots.claim(text, hint)
