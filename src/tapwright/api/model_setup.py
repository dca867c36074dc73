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
from tapwright.models import Prompt, http
from tapwright.models.providers import PROVIDERS
from tapwright.policies.model.prompt import grammar_for, instructions, sections
from tapwright.policies.model.replies import read_reply
from tapwright.practice import PracticeDevice, PracticePhone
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
    finding = _try(settings)
    yield finding
    if save and finding.ok:
        save_settings(home.settings, {"model": settings.model, "base_url": settings.base_url})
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
                    names = [str(entry["name"]) for entry in listed["models"]]
                else:
                    listed = http.request(provider.address + "/models", timeout=1)
                    names = [str(entry["id"]) for entry in listed["data"]]
                names.sort(key=lambda name: not any(family in name.lower() for family in _PREFERRED))
                yield from (f"{kind}/{name}" for name in names if "embed" not in name)


def _try(settings: Settings) -> Finding:
    screen = Screen.of(PracticeDevice(PracticePhone()).tree())
    began = time.perf_counter()
    text = sections(task="open the alarm clock", screen=str(screen)) + "\n\nWhat next?"
    try:
        model = open_model(settings)
        if model is None:
            return Finding("model", None, "It is set to none.")
        reply = model.complete(Prompt(instructions(), text, grammar=grammar_for(screen)))
    except TapwrightError as error:
        return Finding("model", False, str(error))
    if problem := read_reply(reply.text, reply.is_cut_off, screen.frame).problem:
        return Finding(
            "model", False, f"{model.name} answers, but its reply cannot be used. {problem} Try a larger one."
        )
    return Finding("model", True, f"{model.name} gave a usable reply in {time.perf_counter() - began:.1f} s.")
