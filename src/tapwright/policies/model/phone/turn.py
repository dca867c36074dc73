"""One turn of a phone model: it is sent a screenshot, and its action comes back as a decision."""

from collections.abc import Sequence

from tapwright.errors import ModelError, NoPicture
from tapwright.language import Role, Swipe, Tap
from tapwright.models import Prompt
from tapwright.policies.model import prompt
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.decision import Decision
from tapwright.policies.model.phone.actions import read_action
from tapwright.policies.model.phone.forms import PhoneForm
from tapwright.policies.model.phone.screenshot import Screenshot
from tapwright.runtime import Runner, same_field
from tapwright.screen import Element, Screen

_MAX_TOKENS = 2000
_WAIT_SECONDS = 3.0


def prompt_for(form: PhoneForm, shot: Screenshot, text: str) -> Prompt:
    return Prompt(form.instructions(*shot.span), text, shot.jpeg, max_tokens=_MAX_TOKENS, is_greedy=True)


def take_turn(
    form: PhoneForm, client: ModelClient, run: Runner, screen: Screen, task: str, remarks: Sequence[str]
) -> Decision:
    _check_can_see(client, run)
    try:
        shot = Screenshot.of(screen, run.view.screenshot(), form.scale)
    except NoPicture as error:
        raise ModelError(f"{client.model.name} needs a picture of the screen. {error}") from None
    done = prompt.history(run.trace.journal, shot.size, shot.span)
    text = prompt.sections(task=task, done_so_far=done, current_app=screen.app, take_note=remarks)
    reply = client.ask(run, prompt_for(form, shot, text))
    _check_can_see(client, run)  # a server that refused the picture was asked again without it, so this is a guess
    decision = read_action(form, reply, shot, _tapped_field(run, screen))
    if decision.ending == "look" and not decision.memos:
        run.wait(lambda now: now.content != screen.content or None, _WAIT_SECONDS)
    return decision


def _check_can_see(client: ModelClient, run: Runner) -> None:
    if not client.can_see(run):
        raise ModelError(
            f"{client.model.name} works from screenshots, but vision is off, or its server or the device has none. "
            "To send it text instead, set action_form to steps."
        )


def _tapped_field(run: Runner, screen: Screen) -> Element | None:
    """Finds the field that was last tapped. After any other step, the focus decides if there is one."""
    last = next((one for one in reversed(run.transitions) if not isinstance(one.step, Swipe)), None)
    if last is None or last.target is None or last.target.role is not Role.FIELD or last.leaves_page:
        return None
    return same_field(screen, last.target) if isinstance(last.step, Tap) or not screen.focused_field else None
