"""The guard's words, in a file for each language. en.toml says what each kind of word is for."""

import tomllib
from functools import cache
from importlib import resources


@cache
def tables() -> dict[str, dict[str, str]]:
    """Returns each language's file by its code: the phrases of each kind, with commas between them."""
    files = sorted(resources.files(__name__).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in files
        if file.name.endswith(".toml")
    }


def entries(kind: str) -> dict[str, str]:
    """Returns one kind's phrases in each language that has them."""
    return {language: table[kind] for language, table in tables().items() if kind in table}
