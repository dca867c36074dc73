"""The four sources of a risk: the screen, the lesson, the model and the task. None of them can overrule another."""

from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import Danger, Role, quote, words
from tapwright.language.spec import TaskSpec
from tapwright.runtime.guard import Risk, describe
from tapwright.runtime.guard.labels import meaning_of
from tapwright.runtime.inputs import Drag, Input, Purpose, Write
from tapwright.runtime.scope import Actor, Scope
from tapwright.runtime.transition import contents_of, entry_of, filled_fields
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Row


def declared_risk(aimed: Input, scope: Scope) -> Risk | None:
    """Gives the risk that a routine's mark, a model's caution or the task's own effect puts on an input."""
    control = aimed.element
    if aimed.purpose is not Purpose.STEP or not aimed.acts_in_front_app:
        return None
    if (isinstance(aimed, Write) and "\n" not in aimed.text) or (aimed.is_touch and _is_field(control)):
        return None
    is_unrehearsed = scope.by is Actor.MODEL and not (isinstance(aimed, Drag) and not aimed.direction.is_sideways)
    from_task = scope.spec.danger if is_unrehearsed and _may_carry_out(scope.spec, aimed.screen, control) else None
    danger = scope.caution or from_task
    return describe(aimed.screen, danger, control.brief() if control else str(aimed), control) if danger else None


def with_subject(risk: Risk, aimed: Input, subject: str) -> Risk:
    """Names the task's subject in a risk. Raises `StepError` if the touch is in one row, and the subject in another."""
    screen = aimed.screen
    if not subject or any(words.has_words(text, subject) for text in (*risk.things, risk.recipient)):
        return risk
    row = entry_of(screen, aimed.element) if aimed.element and not screen.is_modal else None
    if row is None or _holds(row, subject):
        said = " ".join(risk.things[:1]) if len(risk.things) == 1 else ""
        things = (f"{subject}: {said}" if said else subject,)
        return replace(risk, things=things) if len(risk.things) < 2 else risk
    if risk.danger is Danger.DELETE and any(
        _holds(other, subject) for found in screen.collections for other in found.rows
    ):
        raise StepError(f"The task is about {quote(subject)}, and {risk.control} is in another row.")
    return risk


def _may_carry_out(spec: TaskSpec, screen: Screen, control: Element | None) -> bool:
    """True for a touch that may be the very one which the task asks for, since nothing shows it to be harmless."""
    row = entry_of(screen, control) if control else None
    if control and (control.role not in (Role.BUTTON, Role.IMAGE) or (row and row.head is control)):
        return False
    if control and control.texts and meaning_of(control.title).is_harmless:
        return False
    if control is None or filled_fields(screen):
        return bool(filled_fields(screen))
    is_named = any(map(str.isalpha, "".join(control.texts)))
    return spec.danger is Danger.DELETE or (spec.danger is Danger.PAY and not is_named)


def _is_field(control: Element | None) -> bool:
    return control is not None and control.role is Role.FIELD


def _holds(row: Row, subject: str) -> bool:
    return any(words.has_words(text, subject) for text in contents_of(row))
