"""Imports AppAgent's config.yaml as settings."""

from collections.abc import Callable
from pathlib import Path

import yaml

from tapwright.knowledge.files import read_text, read_toml
from tapwright.knowledge.settings import VERSION, save_settings

_KEYS = ("OPENAI_API_KEY", "DASHSCOPE_API_KEY")
_MAPPED = ("MODEL", "OPENAI_API_BASE", "OPENAI_API_MODEL", "QWEN_MODEL", "MAX_ROUNDS", *_KEYS)


def import_config(config: Path, settings: Path, skip: Callable[[Path, str], None]) -> dict[str, object]:
    """Saves the config's settings, and returns those that it saved. One that the user has made already is kept."""
    try:
        given = yaml.safe_load(read_text(config))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)  # the error's own text could quote a key
        given = f"line {mark.line + 1}" if mark else None
    if not isinstance(given, dict):
        where = given if str(given).startswith("line ") else "at all"
        skip(config, f"It is not a YAML table of settings ({where}).")
        return {}
    wanted = _model(given)
    if isinstance(given.get("MAX_ROUNDS"), int) and given["MAX_ROUNDS"] > 0:
        wanted["max_calls"] = given["MAX_ROUNDS"]
    for name in _KEYS:
        if len(str(given.get(name, ""))) > 8:
            skip(config, f"{name} is not copied, since keys are never stored. Set it as an environment variable.")
    if unused := [str(name) for name in given if name not in _MAPPED]:
        skip(config, f"Nothing here needs {', '.join(unused)}.")
    own = read_toml(settings, VERSION).table if settings.exists() else {}
    kept = [name for name in wanted if name in own or (name == "base_url" and "model" in own)]
    if differing := [name for name in kept if own.get(name) != wanted[name]]:
        skip(config, f"Your own settings are kept for {', '.join(differing)}.")
    new = {name: value for name, value in wanted.items() if name not in kept}
    if new:
        save_settings(settings, new)
    return new


def _model(given: dict[str, object]) -> dict[str, object]:
    if given.get("MODEL") == "Qwen" and isinstance(given.get("QWEN_MODEL"), str):
        # AppAgent uses DashScope's default region.
        return {"model": f"qwen/{given['QWEN_MODEL']}", "base_url": "https://dashscope.aliyuncs.com/compatible-mode/v1"}
    if not isinstance(given.get("OPENAI_API_MODEL"), str):
        return {}
    address = str(given.get("OPENAI_API_BASE") or "").rstrip("/").removesuffix("/chat/completions")
    settings: dict[str, object] = {"model": f"openai/{given['OPENAI_API_MODEL']}"}
    if address not in ("", "https://api.openai.com/v1"):
        settings["base_url"] = address
    return settings
