"""What can be chosen in the page: a phone, and a model."""

import contextlib
import re
from dataclasses import replace
from typing import NamedTuple

from tapwright.api.model_setup import try_model
from tapwright.devices.android import AdbServer
from tapwright.errors import TapwrightError, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.keys import key_for, save_key
from tapwright.knowledge.settings import Settings, save_settings
from tapwright.knowledge.trace import Event
from tapwright.models.providers import PROVIDERS
from tapwright.remedies import Remedy

_NEARBY = re.compile(r"([^./:]+|[\d.]+|[^/]+\.(local|lan|home\.arpa)|[^/]+:(?!443\b)\d+)(/|$)")
"""An address on this computer or its network, where a site seldom has a certificate."""
_NAMES = {
    "anthropic": "Anthropic",
    "openai": "OpenAI, or a server like it",
    "gemini": "Google Gemini",
    "qwen": "Alibaba Qwen",
    "openrouter": "OpenRouter",
    "ollama": "Ollama, on this computer",
    "llamacpp": "llama.cpp, on this computer",
    "vllm": "vLLM, on this computer",
    "litert": "LiteRT-LM, on this computer",
}


def attached_phones() -> list[Event]:
    with contextlib.suppress(TapwrightError):  # with no adb there are none
        return [{"name": phone.serial, "problem": phone.remedy} for phone in AdbServer.from_environment().attached()]
    return []


def with_phone(settings: Settings, name: str, site: str) -> Settings:
    """A website keeps its logins, since a page has no other way to ask for that."""
    if name != "site":
        return replace(settings, device=name)
    scheme = "http" if _NEARBY.match(site.strip()) else "https"
    address = site.strip() if "://" in site else f"{scheme}://{site.strip()}"
    if not site.strip() or not address.startswith(("http://", "https://")):
        raise UsageError("Give the website's address, such as https://example.org.")
    return replace(settings, device=f"browser:{address}", profile=settings.profile or "console")


def model_choices(settings: Settings) -> Event:
    """Says which providers there are, and whether each has a key. The key itself never reaches the page."""
    chosen, _, name = (settings.model or "").partition("/")
    providers = [
        {
            "id": kind,
            "name": _NAMES[kind],
            "suggested": provider.suggested,
            "address": provider.address,
            "takes_key": not provider.is_local,
            "has_key": bool(provider.key),
        }
        for kind, provider in PROVIDERS.items()
    ]
    return {
        "providers": providers,
        "provider": chosen,
        "model": name,
        "address": settings.base_url or "",
        "has_key": bool(settings.saved_key),
    }


class ModelChoice(NamedTuple):
    model: str | None = None
    base_url: str | None = None
    key: str = ""
    needs_choices: bool = False
    report: str = "No model will be used."

    def applied_to(self, settings: Settings) -> Settings:
        return replace(
            settings, model=self.model, base_url=self.base_url, saved_key=self.key, choose=self.needs_choices
        )

    def save(self, home: Home) -> None:
        if self.model is None:
            home.key.unlink(missing_ok=True)
        elif self.key:
            save_key(home.key, self.model, self.base_url, self.key)
        changes = {"model": self.model, "base_url": self.base_url, "choose": self.needs_choices or None}
        save_settings(home.settings, changes)


def tried_model(settings: Settings, home: Home, provider: str, name: str, address: str, key: str) -> ModelChoice:
    """Tries a model on a practice screen, and refuses one that does not answer."""
    if provider not in PROVIDERS:
        return ModelChoice()
    if not name.strip() and provider != "llamacpp":
        raise UsageError(f"Give the model's name. {Remedy.MODEL}")
    model, base_url = f"{provider}/{name.strip()}".removesuffix("/"), address.strip() or None
    choice = ModelChoice(model, base_url, key.strip() or key_for(home.key, model, base_url))
    if PROVIDERS[provider].keys and not (choice.key or PROVIDERS[provider].key or base_url):
        raise UsageError("This provider needs a key. Paste yours in.")
    finding, needs_choices = try_model(choice.applied_to(settings))
    if not finding.ok:
        raise UsageError(f"Nothing was saved. {finding.detail}")
    return choice._replace(needs_choices=needs_choices, report=f"Saved. {finding.detail}")
