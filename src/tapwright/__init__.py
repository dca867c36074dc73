"""Operate a phone from a sentence. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tapwright.api.public import Element, Phone, Result, Screen, TapwrightError, UsageError, connect, read_screen

__all__ = ["Element", "Phone", "Result", "Screen", "TapwrightError", "UsageError", "connect", "read_screen"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that `tapwright --help` does not wait for the rest."""
    if name not in __all__:
        raise AttributeError(f"module 'tapwright' has no attribute {name!r}")
    from tapwright.api import public

    return getattr(public, name)
