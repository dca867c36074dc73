"""The map of an app: its pages, and the steps that lead from one to another. docs/files.md describes the file."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import tomlkit

from tapwright.errors import StepSyntaxError, UsageError
from tapwright.knowledge.files import read_toml
from tapwright.language import Fit, Selector, Step, Tap, parse_step

VERSION = 1
MAX_PAGES = 200

TO_SUBJECT = Tap(Selector("{subject}", fit=Fit.EXACT))
"""The link from a list to the page of any one of its rows."""

_LEAST_LIKENESS = 0.6


@dataclass(frozen=True, slots=True)
class Page:
    name: str
    labels: tuple[str, ...]
    links: Mapping[Step, str] = field(default_factory=dict)
    """For each step, the name of the page that it leads to."""


@dataclass(frozen=True, slots=True)
class AppMap:
    pages: Mapping[str, Page] = field(default_factory=dict)

    def page_with(self, labels: Collection[str]) -> Page | None:
        """Finds the page that shares the most with these labels, if it shares enough."""

        def likeness(page: Page) -> float:
            return len(set(labels) & set(page.labels)) / len({*labels, *page.labels})

        best = max(self.pages.values(), key=likeness, default=None) if labels else None
        return best if best and likeness(best) >= _LEAST_LIKENESS else None

    def first_step(self, start: Page, goals: Collection[str]) -> Step | None:
        """Gives the step that begins the shortest known way to one of some pages."""
        pending = deque((name, step) for step, name in start.links.items() if step != TO_SUBJECT)
        seen = {start.name}
        while pending:
            name, first = pending.popleft()
            if name in goals:
                return first
            if name not in seen and name in self.pages:
                seen.add(name)
                pending += [(onward, first) for step, onward in self.pages[name].links.items() if step != TO_SUBJECT]
        return None

    def with_page(self, name: str, labels: tuple[str, ...]) -> "AppMap":
        """Adds a page, unless it is known or the map is full."""
        if not labels or self.page_with(labels) or len(self.pages) >= MAX_PAGES:
            return self
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        free = next(own for own in names if own not in self.pages)
        return AppMap({**self.pages, free: Page(free, labels)})

    def with_link(self, start: Page, step: Step, end: Page) -> "AppMap":
        known = self.pages[start.name]
        return AppMap({**self.pages, start.name: replace(known, links={**known.links, step: end.name})})

    def __str__(self) -> str:
        pages = [
            {"name": page.name, "labels": page.labels, "links": {str(step): to for step, to in page.links.items()}}
            for page in self.pages.values()
        ]
        return tomlkit.dumps({"version": VERSION, "page": pages})


def load_map(path: Path) -> AppMap:
    try:
        pages = [
            Page(
                str(page["name"]),
                tuple(map(str, page["labels"])),
                {parse_step(step): str(to) for step, to in page.get("links", {}).items()},
            )
            for page in read_toml(path, VERSION).table.get("page", [])
        ]
    except (KeyError, TypeError, AttributeError, StepSyntaxError):
        problem = "each [[page]] needs a `name` and `labels`, and its `links` are steps"
        raise UsageError(f"{path}: {problem}. Mend the file, or delete it to have it learned afresh.") from None
    return AppMap({page.name: page for page in pages})
