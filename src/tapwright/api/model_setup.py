"""Noticing a model that is ready to use, and trying it."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from tapwright.api.doctor import Finding
from tapwright.api.models import open_model
from tapwright.errors import TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings, save_settings
from tapwright.language import Number, Set, Step, Tap
from tapwright.models import Prompt, http
from tapwright.models.providers import PROVIDERS
from tapwright.policies.model.phone.actions import read_action
from tapwright.policies.model.phone.forms import form_for
from tapwright.policies.model.phone.screenshot import Screenshot
from tapwright.policies.model.phone.turn import prompt_for
from tapwright.policies.model.prompt import grammar_for, instructions, sections
from tapwright.policies.model.replies import read_reply
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.runtime import target_on
from tapwright.screen import Screen

_PREFERRED = ("qwen", "gemma")


def check_model(settings: Settings, home: Home, ask: Callable[[str], bool] | None, save: bool) -> Iterator[Finding]:
    """Tries the model that is set, or one that is noticed, and saves it as the default if asked to.

    Nothing is sent to a model that was only noticed until the user agrees, and then only a practice screen.
    """
    if not settings.model:
        name = next(_noticed(settings), None)
        if name is None:
            yield Finding("model", None, "None is set or was found. Skills need none; for other tasks, see --model.")
            return
        save = save or bool(ask and ask(f"Found the model {name}. Try it, and save it as the default?"))
        if not save:
            yield Finding("model", None, f"Found {name}. To try it and save it as the default: tapwright doctor --save")
            return
        settings = replace(settings, model=name)
    finding, needs_choices = try_model(settings)
    yield finding
    if save and finding.ok:
        save_settings(
            home.settings, {"model": settings.model, "base_url": settings.base_url, "choose": needs_choices or None}
        )
        yield Finding("settings", True, f"{settings.model} is now the default, in {home.settings}.")


def _noticed(settings: Settings) -> Iterator[str]:
    """Yields the hosted models whose key is set, and then whatever the usual local servers offer."""
    for kind, provider in PROVIDERS.items():
        if provider.key and not settings.local_only:
            yield f"{kind}/{provider.suggested}"
        elif provider.is_local and http.is_loopback(provider.address):
            with contextlib.suppress(http.Refusal, LookupError, TypeError):
                if provider.api == "ollama":
                    listed = http.request(provider.address + "/api/tags", timeout=1)
                    names = [str(entry["name"]) for entry in listed["models"] if "remote_host" not in entry]
                else:
                    listed = http.request(provider.address + "/models", timeout=1)
                    names = [str(entry["id"]) for entry in listed["data"]]
                names.sort(key=lambda name: not any(family in name.lower() for family in _PREFERRED))
                yield from (f"{kind}/{name}" for name in names if "embed" not in name)


def try_model(settings: Settings) -> tuple[Finding, bool]:
    """Gives a model one easy screen. Also returns whether it needs moves to pick from, having written wrong steps."""
    sim = PracticePhone()
    sim.launch(sim.apps["Clock"].package)
    device = PracticeDevice(sim)
    screen = Screen.of(device.tree())
    began = time.perf_counter()
    task = "I want the Market alarm to ring again"
    try:
        model = open_model(settings)
        if model is None:
            return Finding("model", None, "It is set to none."), False
        if form := form_for(model.name, settings):
            shot = Screenshot.of(screen, device.screenshot(), form.scale)
            decision = read_action(form, model.complete(prompt_for(form, shot, sections(task=task))), shot)
            if not model.can_see:
                return Finding("model", False, f"{model.name} needs pictures, and its server takes none."), False
        else:
            text = sections(task=task, screen=str(screen)) + "\n\nWhat next?"
            reply = model.complete(Prompt(instructions(), text, grammar=grammar_for(screen)))
            decision = read_reply(reply.text, reply.is_cut_off, screen.frame)
    except TapwrightError as error:
        return Finding("model", False, str(error)), False
    if decision.problem:
        problem = f"{model.name} answers, but its reply cannot be used. {decision.problem} Try a larger one."
        return Finding("model", False, problem), False
    usable = f"{model.name} gave a usable reply in {time.perf_counter() - began:.1f} s."
    steps = list(decision.program.steps())
    if form or not _is_local(settings) or (len(steps) == 1 and _turns_on_market(steps[0], screen)):
        return Finding("model", True, usable), False
    return Finding("model", True, f"{usable} Its steps were wrong, so it does better to pick among moves."), True


def _is_local(settings: Settings) -> bool:
    """One slip is no reason to hold back a hosted model, since none of those is small."""
    provider = PROVIDERS.get(str(settings.model).partition("/")[0])
    return provider is not None and provider.is_local


def _turns_on_market(step: Step, screen: Screen) -> bool:
    switch = next(element for element in screen.elements if element.checked is False)
    is_aimed = step.aimed_at == Number(switch.number) or (step.selector and target_on(screen, step) is switch)
    return bool(is_aimed) and (isinstance(step, Tap) or (isinstance(step, Set) and step.on))
