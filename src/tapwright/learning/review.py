"""Tells the user what was learned: what can vary, what is fixed, and how success will be known."""

from dataclasses import dataclass

from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Call,
    Changed,
    Condition,
    Expect,
    Fewer,
    Fit,
    Reached,
    Read,
    Step,
    Type,
    Visible,
    quote,
)
from tapwright.language.program import mark_of, options_of, simple_statements
from tapwright.language.templates import SLOT
from tapwright.learning.checks import check_of
from tapwright.learning.generalising import Draft
from tapwright.policies.routines.spec import fallback_in
from tapwright.remedies import Remedy
from tapwright.runtime import save_button
from tapwright.screen import Screen
from tapwright.screen.screen import UNREADABLE
from tapwright.verify.recorded import is_a_scroll


@dataclass(frozen=True, slots=True)
class Learned:
    routine: Routine
    draft: Draft
    is_worse: bool = False
    """Whether the lesson was worse than the routine that there was, which is then the one given here."""
    version: int | None = None
    """The number under which the other of the two was kept."""
    wordings: tuple[str, ...] = ()
    """The further phrases that a model wrote for it."""

    def __str__(self) -> str:
        routine = self.routine
        assert routine.path
        restore = f"`tapwright routines {routine.path.stem} --restore {self.version}`"
        if self.is_worse:
            sentences = [
                f"This lesson is worse than the routine in {routine.path}, which stays.",
                success_of(self.draft.routine, self.draft.final),
                f"To use this lesson all the same, run {restore}.",
            ]
            return "\n".join(sentences)
        sentences = [
            f'Learned "{routine.phrases[-1]}", in {routine.path}',
            _varying(routine),
            fixed_in(routine, self.draft),
            guarded_in(routine),
            success_of(routine, self.draft.final),
            *warnings_of(self.draft),
            f"It also answers to: {'; '.join(self.wordings)}." if self.wordings else "",
            f"It replaces the earlier routine, which {restore} brings back." if self.version else "",
        ]
        return "\n".join(filter(None, sentences))


def can_prove(routine: Routine, final: Screen) -> bool:
    """Whether a run of a routine can end `done`."""
    last = _last_step(routine)
    is_unsaved = last.reads_back and save_button(final) is not None
    return not is_unsaved and (last.reads_back or isinstance(last, Expect | Read | Call))


def _last_step(routine: Routine) -> Step:
    steps = list(routine.program.steps())
    return next((step for step in reversed(steps) if not is_a_scroll(step)), steps[-1])


def _varying(routine: Routine) -> str:
    slots = [f"{{{name}}} ({', '.join(slot.options) or slot.example})" for name, slot in routine.slots.items()]
    return f"What can vary: {', '.join(slots) or 'nothing'}."


def guarded_in(routine: Routine) -> str:
    lines = simple_statements(routine.program.body)
    guarded = [f"`{options_of(line)[0]}` ({danger})" for line in lines if (danger := mark_of(line).danger)]
    return f"What needs consent: {', '.join(guarded)}." if guarded else ""


def fixed_in(routine: Routine, draft: Draft) -> str:
    """Names the task's values that have no slot, and what the lesson entered or chose that the task does not say."""
    steps = [options_of(line)[0] for line in simple_statements(routine.program.body)]
    typed = [step.text for step in steps if isinstance(step, Type) and not SLOT.search(step.text)]
    selectors = [step.selector for step in steps if step.selector and not step.only_looks]
    rows = [text for selector in selectors for text in selector.within[:1] if not SLOT.search(text)]
    phrase = routine.phrases[-1]
    tapped = [s.label for s in selectors if " " in s.label and not SLOT.search(s.label) and s.label in phrase]
    unused = [*tapped, *(value for value in draft.fixed if value in phrase and not any(value in t for t in tapped))]
    subject = [routine.subject] if routine.subject and not SLOT.search(routine.subject) else []
    fixed = [quote(text) for text in dict.fromkeys((*unused, *typed, *rows, *subject)) if "{secret:" not in text]
    fixed += [f"row {s.nth} of the results, whatever it is" for s in selectors if s.fit is Fit.ANY_ROW]
    return f"What is fixed: {', '.join(fixed)}." if fixed else ""


def success_of(routine: Routine, final: Screen = UNREADABLE) -> str:
    last = _last_step(routine)
    if check := check_of(routine):
        conditions = (step.condition for step in options_of(check) if isinstance(step, Expect))
        return f"It has worked when {', or '.join(dict.fromkeys(map(_in_words, conditions)))}."
    if isinstance(last, Read):
        return "The answer is read afresh each time."
    if can_prove(routine, final):
        return "It has worked when the last control shows its new value."
    if last.reads_back and (button := save_button(final)):
        return f"It ends before {quote(button.label)} is tapped, so its runs will end `unverified`. Show it to the end."
    return (
        "Nothing on the last screen showed that it worked, so its runs will end `unverified`. "
        f"If it did not work, teach it again. {Remedy.CHECK}"
    )


def _in_words(condition: Condition) -> str:
    target = condition.target
    name = quote(target.label) if target.label else "the page that the lesson ended on"
    thing = f"{name} with {' and '.join(map(quote, target.within))}" if target.within else name
    if isinstance(condition, Absent | Fewer):
        return f"{thing} has gone"
    if isinstance(condition, Changed):
        return f"{thing if target.label else 'the result'} has changed"
    return f"{thing} has appeared" if isinstance(condition, Visible | Reached) else f"`{condition}` holds"


def warnings_of(draft: Draft) -> list[str]:
    said = [
        f"The try with {quote(text)} is left out. Undo it in the app, if you have not." for text in draft.left_behind
    ]
    if fallback := fallback_in(draft.routine):
        said.append(f"The lesson did not show what to do {quote(fallback)}, so the routine has only the steps shown.")
    return said
