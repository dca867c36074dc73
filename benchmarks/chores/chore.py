"""What an app's module gives the benchmark."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

# One record in an app's own storage, as a frozen dataclass.
Fact = object


@dataclass(frozen=True)
class Effect:
    """The facts that should come and go, and the value that a look-up should answer with."""

    come: Sequence[Fact] = ()
    go: Sequence[Fact] = ()
    answer: str | None = None
    # Other rows' values. An answer that lists them too has not looked anything up.
    decoys: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Chore:
    """One task. Each set of values fills the sentence's braces, in order."""

    name: str
    kind: str
    sentence: str
    lesson: tuple[str, ...]
    repeats: Sequence[tuple[str, ...]]
    # The lesson as written steps. Without them, it is shown by doing.
    steps: str = ""
    # The lesson as a hand does it, in the page's own pixels. hand.py has the forms.
    touches: str = ""
    # Called with the facts before the chore, and then the values.
    effect: Callable[..., Effect]
    allow: Sequence[str] = ()
    # Rows that appear only after the lesson.
    later: Sequence[Fact] = ()


@dataclass(frozen=True)
class Site:
    """A running app: where it answers, where it stores things, and the page that shows it."""

    address: str
    folder: Path
    page: Page


@dataclass(frozen=True, kw_only=True)
class App:
    name: str
    # Installs the app unless that has been done, and gives its folder.
    install: Callable[[], Path]
    # Starts it with its storage in the given folder, and gives its address.
    serve: Callable[[Path], AbstractContextManager[str]]
    # These two go straight to the app's storage, never through the agent.
    add: Callable[[Site, Sequence[Fact]], None]
    state: Callable[[Site], Iterable[Fact]]
    seed: Sequence[Fact]
    chores: Sequence[Chore]
    first_page: str = "/"
    set_up: Sequence[str] = ()
