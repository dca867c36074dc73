"""Asks a model for one step, in place of a routine's step that no longer finds its target."""

from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import Number, Selector, Step
from tapwright.models import Prompt
from tapwright.policies.model import prompt
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.replies import read_reply
from tapwright.runtime import Runner
from tapwright.screen import Element
from tapwright.screen.render import listing
from tapwright.screen.resolve import resolve


def new_target(client: ModelClient, run: Runner, step: Step) -> Element | None:
    """Returns the element that the model says has taken the place of a step's target, if any."""
    screen = run.screen
    text = prompt.sections(
        task=run.task,
        notes_on_this_screen=client.notes(screen),
        steps_so_far=prompt.history(run.trace.journal, screen.frame),
        screen=listing(screen.elements, str(step)),
    )
    request = f"The app has changed. Give the one step that now does what `{step}` did, or fail if there is none here."
    grammar = replace(prompt.grammar_for(screen, capabilities=run.view.capabilities), max_lines=1)
    reply = client.ask(run, Prompt(prompt.instructions(run.view.capabilities), f"{text}\n\n{request}", grammar=grammar))
    steps = read_reply(reply.text, reply.is_cut_off, screen.frame).program.steps()
    target = next((step.aimed_at for step in steps), None)
    if isinstance(target, Number):
        return screen.elements[target.value - 1] if 0 < target.value <= len(screen.elements) else None
    try:
        return resolve(screen, target) if isinstance(target, Selector) else None
    except StepError:
        return None
