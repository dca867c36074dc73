"""From the name of a model to a model."""

import difflib
import importlib.util
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from tapwright.clock import Clock
from tapwright.errors import UsageError
from tapwright.knowledge.files import read_text
from tapwright.knowledge.settings import Settings
from tapwright.models import Model
from tapwright.models.chat import ChatModel
from tapwright.models.claude import ClaudeModel
from tapwright.models.http import is_loopback
from tapwright.models.manual import FolderModel, ManualModel
from tapwright.models.ollama import OllamaModel
from tapwright.models.providers import ALIASES, PROVIDERS


def open_model(settings: Settings, clock: Clock) -> Model | None:
    if settings.model in (None, "none"):
        return None
    kind, _, name = str(settings.model).partition("/")
    if kind == "manual":
        return (
            FolderModel(Path(name))
            if name and Path(name).is_dir()
            else ManualModel(read_text(Path(name)) if name else None)
        )
    kind = ALIASES.get(kind.lower(), kind.lower())
    if kind not in PROVIDERS or not (name or kind == "llamacpp"):
        near = next(iter(difflib.get_close_matches(kind, PROVIDERS, 1)), "openai")
        raise UsageError(
            f"The model {settings.model!r} is not of the form PROVIDER/NAME, as {near}/{name or 'NAME'} is. "
            f"The providers are: {', '.join(PROVIDERS)}."
        )
    provider = PROVIDERS[kind]
    address = _checked((settings.base_url or provider.address).removesuffix("/").removesuffix("/chat/completions"))
    if settings.local_only and not is_loopback(address):
        raise UsageError(f"{address} is not on this machine, and --local-only keeps the screen from leaving it.")
    if provider.keys and not provider.key and not (kind == "openai" and address != provider.base_url):
        raise UsageError(f"{settings.model} needs a key. Set the variable {provider.keys[0]}.")
    if not (provider.key.isascii() and provider.key.isprintable()):
        raise UsageError(f"The key in {provider.keys[0]} holds a character that no key has. Paste it again.")
    if provider.api == "anthropic" and importlib.util.find_spec("anthropic") is None:
        raise UsageError("Anthropic's models need its SDK. Install Tapwright with the `anthropic` extra.")
    if provider.is_local and provider.api == "openai" and not urlsplit(address).path:
        address += "/v1"
    kinds: dict[str, Callable[..., Model]] = {"openai": ChatModel, "ollama": OllamaModel, "anthropic": ClaudeModel}
    return kinds[provider.api](f"{kind}/{name or 'default'}", provider, address, clock)


def _checked(address: str) -> str:
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UsageError(f"The base URL {address!r} is not an address. Write it as http://127.0.0.1:8080/v1 is.")
    return address
