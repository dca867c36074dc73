"""Waits for the app to go quiet after a run's inputs, and fails the run if the app has refused them."""

from collections.abc import Sequence
from enum import Enum, auto
from http import HTTPStatus

from tapwright.errors import NotAccepted
from tapwright.language import Role, Select, Set, quote
from tapwright.runtime import Runner, Transition
from tapwright.runtime.transition import writes_between
from tapwright.runtime.widgets import toggle
from tapwright.screen import Screen
from tapwright.screen.element import shorten
from tapwright.screen.tree import Write, WriteState
from tapwright.verify.proof import Input, has_signed_in, last_write
from tapwright.verify.refusals import error_page, first_error, new_error

_BUSY_TIMEOUT = 10.0


class Answer(Enum):
    """What the platform says of a commit. An app's words cannot tell a refusal from a save whose answer was lost."""

    REFUSED = auto()
    LOST = auto()
    UNKNOWN = auto()


def check_accepted(run: Runner) -> None:
    """Raises `NotAccepted`, with the app's own words, if it shows a new error or has undone a setting."""
    inputs = inputs_of(run.transitions)
    if not inputs or not inputs[-1].after.elements:
        return
    last, screen = inputs[-1], _quiet_screen(run, inputs)
    error = next(filter(None, (_error(run, view, inputs) for view in ending_views(run, screen))), None)
    said = f"The app says {quote(shorten(error, 200))}." if error else ""
    if undone := _undone_setting(screen, inputs):
        raise NotAccepted(f"{undone} {said}".strip())
    if said:
        raise NotAccepted(f"`{last.line}` was not accepted. {said}")


def unconfirmed(run: Runner, usual: Sequence[str] = ()) -> str | None:
    """Says so if the app is still at work on the last commit, or a write has failed that the lesson's did not."""
    inputs, screen = inputs_of(run.transitions), run.view.peek()
    if any(one.commits for one in inputs) and _is_busy(inputs, screen):
        return "The app is still busy, so it may yet refuse."
    if has_signed_in(inputs) and not any(element.password for element in screen.elements):
        return None  # nothing was to be stored, and the page that it led to may probe for what the server offers
    failure = next((text for text in failed_writes(inputs, screen) if text not in usual), None)
    # A gateway can time out on what was stored all the same.
    return failure and f"A write of the app failed ({failure}), so this may not have been stored."


def unwritten(run: Runner) -> str | None:
    """Waits for the write that a commit should bring. A page may show a record first, and send it seconds later."""
    inputs = inputs_of(run.transitions)
    if last_write(inputs) is None:
        return None
    run.wait(lambda screen: writes_since_commit(inputs, screen), _BUSY_TIMEOUT)
    has_written = writes_between(inputs[0].before, run.view.peek())
    return None if has_written else "The app has sent nothing to its server, as it did in the lesson."


def answer_to_commit(run: Runner) -> Answer:
    inputs, screen = inputs_of(run.transitions), run.view.peek()
    unsettled = [write for write in writes_since_commit(inputs, screen) if write.state is not WriteState.OK]
    if not all(map(_is_a_refusal, unsettled)):
        return Answer.LOST
    was_invalid = any(element.is_invalid or element.error for one in inputs[:1] for element in one.before.elements)
    is_invalid = not was_invalid and any(element.is_invalid or element.error for element in screen.elements)
    has_kept_nothing = bool(unsettled) and len(unsettled) == len(writes_since_commit(inputs, screen))
    return Answer.REFUSED if is_invalid or has_kept_nothing else Answer.UNKNOWN


def _is_a_refusal(write: Write) -> bool:
    is_the_clients_fault = HTTPStatus.BAD_REQUEST <= write.status < HTTPStatus.INTERNAL_SERVER_ERROR
    return is_the_clients_fault and write.status != HTTPStatus.REQUEST_TIMEOUT


def failed_writes(inputs: Sequence[Input], screen: Screen) -> list[str]:
    failed = (write for write in writes_since_commit(inputs, screen) if write.state is WriteState.FAILED)
    return [f"{write.method} {write.status or 'with no answer'}" for write in failed]


def ending_views(run: Runner, screen: Screen) -> list[Screen]:
    """Gives the screen, and the page as it last was if a popup has come over it since."""
    covered = [one.after for one in run.transitions[-1:] if screen.is_modal and not one.after.is_modal]
    return [screen, *covered]


def inputs_of(transitions: Sequence[Transition]) -> list[Transition]:
    return [one for one in transitions if not one.step.only_looks]


def writes_since_commit(inputs: Sequence[Input], screen: Screen) -> list[Write]:
    place = last_write(inputs)
    return [] if place is None else writes_between(inputs[place].before, screen)


def _quiet_screen(run: Runner, inputs: Sequence[Transition]) -> Screen:
    last = inputs[-1]
    if last is run.transitions[-1] and (last.commits or isinstance(last.step, Set | Select)):
        run.settled()  # nothing has watched for the app to change its mind
    if last_write(inputs) is not None and run.view.peek().elements:
        run.wait(lambda screen: not _is_busy(inputs, screen), _BUSY_TIMEOUT)
    return run.view.peek()


def _is_busy(inputs: Sequence[Transition], screen: Screen) -> bool:
    """True while a write is in flight, or the app shows work that it did not show before the commit."""
    if any(write.state is WriteState.PENDING for write in writes_since_commit(inputs, screen)):
        return True
    was_busy = any(one.before.is_busy or one.before.is_loading for one in inputs[-1:])
    return (screen.is_busy or screen.is_loading) and not was_busy


def _error(run: Runner, screen: Screen, inputs: Sequence[Transition]) -> str | None:
    typed = [one.entered for one in inputs if one.entered]
    toasts = (toast.text for toast in run.view.collect_toasts())
    last = inputs[-1]
    if error := first_error(toasts, typed) or error_page(screen, last.before):
        return error
    if not (last.commits or any(one.step.reads_back for one in inputs[-2:])):
        return None  # the page that a plain tap opens may tell of any trouble
    earlier = [one.before for one in inputs]
    return new_error(screen, earlier, typed) or new_error(last.after, earlier, typed)  # a banner may have gone again


def _undone_setting(screen: Screen, inputs: Sequence[Transition]) -> str | None:
    """Finds a switch that was set with nothing but other switches after it, and that has sprung back."""
    for place, one in enumerate(reversed(inputs)):
        step, switch = one.step, one.target
        if not (isinstance(step, Set) and step.selector and switch):
            return None
        later = inputs[len(inputs) - place :]
        is_exclusive = switch.role in (Role.RADIO, Role.TAB)
        was_displaced = any(is_exclusive or other.step.selector == step.selector for other in later)
        if one.is_proven and not was_displaced and toggle.read_again(one.before, screen, step, switch) is (not step.on):
            return f"{switch.brief()} has gone back to {'off' if step.on else 'on'}."
    return None
