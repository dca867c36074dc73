"""Settings: flags first, then TAPWRIGHT_* variables, then the TOML file."""

import difflib
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from tapwright.errors import UsageError
from tapwright.knowledge import keys
from tapwright.knowledge.files import read_toml, write_atomically
from tapwright.language import Danger

VERSION = 1
OCR_SCRIPTS = {
    "arabic": "arabic",
    "cyrillic": "cyrillic",
    "devanagari": "devanagari",
    "greek": "el",
    "korean": "korean",
    "tamil": "ta",
    "telugu": "te",
    "thai": "th",
}
"""Each with RapidOCR's name for it."""


class ActionForm(StrEnum):
    """How a model writes its actions: as Tapwright's steps, or as a family of phone models does."""

    STEPS = "steps"
    AUTOGLM = "autoglm"
    UI_TARS_1 = "ui-tars-1"
    UI_TARS_1_5 = "ui-tars-1.5"
    QWEN_2_5_VL = "qwen2.5-vl"
    QWEN_3_VL = "qwen3-vl"
    MAI_UI = "mai-ui"


@dataclass(frozen=True, slots=True)
class Settings:
    device: str | None = None
    fast: bool | None = None
    """True to use the driver. None uses it unless it has failed on this phone."""
    show: bool = False
    profile: str | None = None
    """These two are for a browser: whether it has a window, and the name under which its logins are kept."""
    sandbox: bool = True
    """True if a browser runs in Chromium's sandbox."""
    screenshots: bool = False
    """Keep a picture of each screen with the trace. It slows a run on a real phone."""
    ocr: bool = True
    """Read pixels where there is no tree, if the `ocr` extra is installed."""
    ocr_script: str | None = None
    """One of `OCR_SCRIPTS`. None reads Latin letters, Chinese and Japanese."""
    tree: bool = True
    """False to work from pixels alone."""
    learn: bool = True
    """Make a routine and notes of each task that a model completes."""
    allow: frozenset[Danger] = frozenset()
    model: str | None = None
    base_url: str | None = None
    saved_key: str = field(default="", repr=False)
    """The key that was saved with this model's provider and address. It is not a setting of its own."""
    local_only: bool = False
    vision: bool | None = None
    """None sends a picture only when it is needed."""
    choose: bool = False
    """Have the model pick among moves that code proposes, which suits one that is too small to write steps."""
    action_form: ActionForm | None = None
    """None goes by the model's name."""
    input_price: float | None = None
    output_price: float | None = None
    """Dollars for a million tokens."""
    voice_model: str = "small"
    max_steps: int = 60
    max_calls: int = 25
    max_tokens: int = 200_000
    max_cost: float = 1.0
    max_seconds: float = 900.0


def load_settings(path: Path, flags: Mapping[str, object], environment: Mapping[str, str] = os.environ) -> Settings:
    stored = read_toml(path, VERSION).table if path.exists() else {}
    for name in {*stored, *flags} - set(_READERS):
        near = difflib.get_close_matches(name, _READERS, 1)
        hint = f"Did you mean {near[0]}?" if near else f"The settings are: {', '.join(_READERS)}."
        raise UsageError(f"{path if name in stored else 'The call'} has the unknown setting {name!r}. {hint}")
    values: dict[str, Any] = {}
    for name, read in _READERS.items():
        variables = [f"TAPWRIGHT_{name.upper()}"]
        if name == "device":
            variables.append("ANDROID_SERIAL")
        sources = [
            (f"--{name.replace('_', '-')}", flags.get(name)),
            *((variable, environment.get(variable) or None) for variable in variables),
            (f"{name} in {path}", stored.get(name)),
        ]
        if name == "base_url" and values.get("model") != stored.get("model", values.get("model")):
            sources.pop()  # the saved address belongs to the saved model
        if given := next((source for source in sources if source[1] is not None), None):
            origin, value = given
            try:
                values[name] = read(value)
            except ValueError as error:
                raise UsageError(f"{origin} is {value!r}, but it must be {error}.") from None
    saved_key = keys.key_for(path.with_name(keys.FILE_NAME), values.get("model"), values.get("base_url"))
    return Settings(**values, saved_key=saved_key)


def save_settings(path: Path, changes: Mapping[str, object]) -> None:
    """Writes the changed settings and no other line, so that the owner's comments stay. None removes a setting."""
    import tomlkit

    document = tomlkit.parse(read_toml(path, VERSION).text if path.exists() else f"version = {VERSION}\n")
    for name, value in changes.items():
        if value is None:
            document.pop(name, None)
        else:
            document[name] = value
    write_atomically(path, tomlkit.dumps(document))


def _text(value: object) -> str | None:
    if not isinstance(value, str):
        raise ValueError("text in quotes")
    return value.strip() or None


def _switch(value: object) -> bool:
    said = str(value).strip().lower()
    if said not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("true or false")
    return said in ("1", "true", "yes", "on")


def _script(value: object) -> str:
    if (name := str(value).strip().lower()) not in OCR_SCRIPTS:
        raise ValueError(f"one of {', '.join(OCR_SCRIPTS)}")
    return name


def _amount(value: object) -> float:
    try:
        amount = float(str(value))
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise ValueError("a number, and not a negative one")
    return amount


def _count(value: object) -> int:
    if not re.fullmatch(r"\s*[1-9][0-9]{0,11}\s*", str(value)):
        raise ValueError("a whole number from 1 up")
    return int(str(value))


def _dangers(value: object) -> frozenset[Danger]:
    listed = ",".join(map(str, value)) if isinstance(value, list | tuple | set | frozenset) else str(value)
    try:
        return frozenset(map(Danger, listed.lower().replace(",", " ").split()))
    except ValueError:
        raise ValueError(f"some of {','.join(Danger)}") from None


def _action_form(value: object) -> ActionForm:
    try:
        return ActionForm(str(value).strip().lower())
    except ValueError:
        raise ValueError(f"one of {', '.join(ActionForm)}") from None


_READERS: dict[str, Callable[[object], object]] = {
    "device": _text,
    "fast": _switch,
    "show": _switch,
    "profile": _text,
    "sandbox": _switch,
    "screenshots": _switch,
    "ocr": _switch,
    "ocr_script": _script,
    "tree": _switch,
    "learn": _switch,
    "allow": _dangers,
    "model": _text,
    "base_url": _text,
    "local_only": _switch,
    "vision": _switch,
    "choose": _switch,
    "action_form": _action_form,
    "input_price": _amount,
    "output_price": _amount,
    "voice_model": _text,
    "max_steps": _count,
    "max_calls": _count,
    "max_tokens": _count,
    "max_cost": _amount,
    "max_seconds": _amount,
}
