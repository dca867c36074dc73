"""Parts that other packages can add, through entry points. docs/extending.md describes each kind."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from typing import Generic, TypeVar

from tapwright.errors import UsageError

_T = TypeVar("_T")


@dataclass(frozen=True)
class Registry(Generic[_T]):
    group: str
    kind: type[_T]
    own: Mapping[str, _T]
    """Tapwright's own parts. No package can take their names, and using one imports no package."""

    def get(self, name: str) -> _T | None:
        if name in self.own:
            return self.own[name]
        return next((self._load(entry) for entry in entry_points(group=self.group, name=name)), None)

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.own, *sorted(entry_points(group=self.group).names)]))

    def installed(self) -> list[_T]:
        """Loads every package's part. One that is broken is passed over with a warning, so the rest still work."""
        parts = []
        for entry in sorted(entry_points(group=self.group), key=lambda entry: entry.name):
            try:
                parts.append(self._load(entry))
            except UsageError as error:
                logging.getLogger("tapwright").warning("Passed over: %s", error)
        return parts

    def _load(self, entry: EntryPoint) -> _T:
        culprit = f"{entry.name!r} in {self.group}, which is {entry.value},"
        remedy = "Upgrade or uninstall the package that adds it."
        try:
            part = entry.load()
        except Exception as error:  # another package's import can raise anything
            raise UsageError(f"{culprit} cannot be loaded: {error!r}. {remedy}") from None
        if not isinstance(part, self.kind):
            raise UsageError(f"{culprit} is not a {self.kind.__name__}. {remedy}")
        return part
