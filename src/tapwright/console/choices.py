"""What can be chosen in the page: a phone, and a model."""

import contextlib
from dataclasses import replace

from tapwright.api.model_setup import try_model
from tapwright.devices.android import AdbServer
from tapwright.errors import TapwrightError, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.keys import key_for, save_key
from tapwright.knowledge.settings import Settings, save_settings
from tapwright.knowledge.trace import Event
from tapwright.models.providers import PROVIDERS
from tapwright.remedies import Remedy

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
    address = site.strip() if "://" in site else f"https://{site.strip()}"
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
            "has_key": bool(provider.key or (kind == chosen and settings.saved_key)),
        }
        for kind, provider in PROVIDERS.items()
    ]
    return {"providers": providers, "provider": chosen, "model": name, "address": settings.base_url or ""}


def with_model(
    settings: Settings, home: Home, provider: str, name: str, address: str, key: str
) -> tuple[Settings, str]:
    """Tries a model on a practice screen, and saves it only if it answers. Also gives what the trial showed."""
    if provider not in PROVIDERS:
        save_settings(home.settings, {"model": None, "base_url": None, "choose": None})
        home.key.unlink(missing_ok=True)
        return replace(settings, model=None, base_url=None, saved_key="", choose=False), "No model will be used."
    if not name.strip() and provider != "llamacpp":
        raise UsageError(f"Give the model's name. {Remedy.MODEL}")
    model, base_url = f"{provider}/{name.strip()}".removesuffix("/"), address.strip() or None
    key = key.strip() or key_for(home.key, model, base_url)
    if PROVIDERS[provider].keys and not (key or PROVIDERS[provider].key or base_url):
        raise UsageError("This provider needs a key. Paste yours in.")
    chosen = replace(settings, model=model, base_url=base_url, saved_key=key)
    finding, choose = try_model(chosen)
    if not finding.ok:
        raise UsageError(f"Nothing was saved. {finding.detail}")
    if key:
        save_key(home.key, model, base_url, key)
    save_settings(home.settings, {"model": model, "base_url": base_url, "choose": choose or None})
    return replace(chosen, choose=choose), f"Saved. {finding.detail}"
