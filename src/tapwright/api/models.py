"""Opens a model by its name."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from tapwright.clock import Clock, RealClock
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
from tapwright.models.served import ServedModel
from tapwright.registry import Registry
from tapwright.remedies import Remedy


@dataclass(frozen=True, slots=True)
class ModelKind:
    """What `--model PROVIDER/NAME` names before its slash."""

    connect: Callable[[str, Settings, Clock], Model]
    """Takes the model's name, and a clock to wait by between tries."""
    honours_local_only: bool = False
    """Whether it keeps the screen on this machine when `local_only` is set. If not, it is refused then."""


def check_model_name(settings: Settings) -> None:
    """Refuses a wrong name or key at once, for a front end that would open the model only later."""
    open_model(settings)


def open_model(settings: Settings, clock: Clock | None = None) -> Model | None:
    if settings.model is None or settings.model == "none":
        return None
    provider, _, name = settings.model.partition("/")
    kind = MODEL_KINDS.get(ALIASES.get(provider.lower(), provider.lower()))
    if kind is None:
        raise _not_a_name(settings.model)
    if settings.local_only and not kind.honours_local_only:
        raise UsageError(f"{settings.model} may not be on this machine. {Remedy.LOCAL_MODEL}")
    return kind.connect(name, settings, clock or RealClock())


def _manual(name: str, settings: Settings, clock: Clock) -> Model:
    if name and Path(name).is_dir():
        return FolderModel(Path(name))
    return ManualModel(read_text(Path(name)) if name else None)


def _served(kind: str, name: str, settings: Settings, clock: Clock) -> Model:
    """Connects to a provider that Tapwright knows, once its address and its key are in order."""
    provider = replace(PROVIDERS[kind], saved_key=settings.saved_key)
    if not name and kind != "llamacpp":
        raise _not_a_name(str(settings.model))
    address = _checked((settings.base_url or provider.address).removesuffix("/").removesuffix("/chat/completions"))
    if settings.local_only and not is_loopback(address):
        raise UsageError(f"{address} is not on this machine. {Remedy.LOCAL_MODEL}")
    if provider.keys and not provider.key and not (kind == "openai" and address != provider.base_url):
        raise UsageError(f"{settings.model} needs a key. Set the variable {provider.keys[0]}.")
    if not (provider.key.isascii() and provider.key.isprintable()):
        raise UsageError(f"The key in {provider.keys[0]} holds a character that no key has. Paste it again.")
    if provider.is_local and provider.api == "openai" and not urlsplit(address).path:
        address += "/v1"
    model = _CLIENTS[provider.api](f"{kind}/{name or 'default'}", provider, address, clock)
    if settings.local_only:
        model.keep_local()
    return model


_CLIENTS: dict[str, type[ServedModel]] = {"openai": ChatModel, "ollama": OllamaModel, "anthropic": ClaudeModel}
MODEL_KINDS = Registry(
    "tapwright.providers",
    ModelKind,
    {name: ModelKind(partial(_served, name), honours_local_only=True) for name in PROVIDERS}
    | {"manual": ModelKind(_manual, honours_local_only=True)},
)


def _not_a_name(model: str) -> UsageError:
    provider, _, name = model.partition("/")
    known = [name for name in MODEL_KINDS.names() if name != "manual"]
    near = next(iter(difflib.get_close_matches(provider.lower(), known, 1)), "openai")
    return UsageError(
        f"The model {model!r} is not of the form PROVIDER/NAME, as {near}/{name or 'NAME'} is. "
        f"The providers are: {', '.join(known)}."
    )


def _checked(address: str) -> str:
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise UsageError(f"The base URL {address!r} is not an address. Write it as http://127.0.0.1:8080/v1 is.")
    return address
