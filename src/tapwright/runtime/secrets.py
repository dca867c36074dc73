"""`{secret:NAME}` is filled in at the moment of typing, and put back wherever the value shows."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace

from tapwright.errors import UsageError
from tapwright.language import Step, Type, quote
from tapwright.screen import Tree

PLACEHOLDER = re.compile(r"\{secret:(\w+)\}")
PASSWORD = "{secret:PASSWORD}"

_PREFIX = "TAPWRIGHT_SECRET_"
_SHORTEST_SOUGHT = 4
"""A shorter value is hidden only in fields. Elsewhere it would blank out times and prices."""


class Secrets:
    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        named = {name: value for name, value in environment.items() if name.startswith(_PREFIX) and value}
        self._values = {name.removeprefix(_PREFIX): value for name, value in named.items()}
        self._typed: set[str] = set()
        self.passwords: set[str] = set()
        """Given as plain text and typed into a password field. They are kept out of all that is written."""
        self._sought = sorted(
            (name for name, value in self._values.items() if len(value) >= _SHORTEST_SOUGHT),
            key=lambda name: -len(self._values[name]),
        )
        # A field may space out a card number, or change the letter case.
        shapes = ("(" + r"[\s.-]?".join(map(re.escape, self._values[name])) + ")" for name in self._sought)
        self._pattern = re.compile("|".join([r"\{secret:\w+\}", *shapes]), re.IGNORECASE)

    @property
    def longest(self) -> int:
        return max(map(len, self._values.values()), default=0)

    @property
    def has_been_typed(self) -> bool:
        return bool(self._typed)

    def check(self, text: str) -> None:
        for name in PLACEHOLDER.findall(text):
            self._known(name)

    def fill(self, text: str) -> str:
        self._typed.update(map(self._known, PLACEHOLDER.findall(text)))
        return self.preview(text)

    def preview(self, text: str) -> str:
        """The same, for asking a device whether it could type it."""
        return PLACEHOLDER.sub(lambda found: self._values[self._known(found[1])], text)

    def masked(self, step: Step) -> Step:
        """Returns the step as it may be recorded. What goes into a password field is a secret, however it was given."""
        if isinstance(step, Type) and step.text in self.passwords:
            return replace(step, text=PASSWORD)
        return step

    def scrub(self, text: str) -> str:
        for password in (form for plain in self.passwords if len(plain) > 2 for form in (quote(plain)[1:-1], plain)):
            text = re.sub(rf"(?<![\w:]){re.escape(password)}(?![\w}}])", PASSWORD, text)
        return self._without_values(text)

    def _without_values(self, text: str) -> str:
        return self._pattern.sub(self._placeholder, text) if self._sought else text

    def scrub_tree(self, tree: Tree) -> None:
        """Done as soon as a tree is read, so that nothing made from it can hold a secret."""
        for node in (node for window in tree.windows for node in window.walk()) if self._values else ():
            for name in self._typed if node.is_field and node.text else ():
                value = self._values[name]
                if node.text == value:
                    node.text = f"{{secret:{name}}}"
                elif len(node.text) > 2 and value.startswith(node.text):
                    node.text = "•" * len(node.text)
            node.text, node.description, node.hint = map(self._without_values, (node.text, node.description, node.hint))

    def _placeholder(self, found: re.Match[str]) -> str:
        return f"{{secret:{self._sought[found.lastindex - 1]}}}" if found.lastindex else found[0]

    def _known(self, name: str) -> str:
        for spelling in name, name.upper():
            if spelling in self._values:
                return spelling
        raise UsageError(f"{{secret:{name}}} has no value. Set the variable {_PREFIX}{name}.")
