"""The key of the saved model. It has a file of its own, so that settings can be shared."""

from pathlib import Path

from tapwright.knowledge.files import read_toml, write_atomically

VERSION = 1
FILE_NAME = "key.toml"


def key_for(path: Path, model: str | None, base_url: str | None) -> str:
    """Gives the key only for the provider and the address that it was saved with."""
    stored = read_toml(path, VERSION).table if model and path.exists() else {}
    is_its_own = (stored.get("provider"), stored.get("base_url")) == (_provider_of(model or ""), base_url or "")
    return str(stored.get("key", "")) if is_its_own else ""


def save_key(path: Path, model: str, base_url: str | None, key: str) -> None:
    """Writes a file that only its owner can read."""
    import tomlkit

    stored = {"version": VERSION, "provider": _provider_of(model), "base_url": base_url or "", "key": key}
    write_atomically(path, tomlkit.dumps(stored))


def _provider_of(model: str) -> str:
    return model.partition("/")[0].lower()
