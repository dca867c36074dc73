"""Starts an app with fresh state, and a fresh phone in front of it."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.chores.chore import App, Fact, Site
from tapwright.api.session import Session
from tapwright.devices.browser import Browser
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger

NO_TREE = "CHORES_WITHOUT_TREE"


def has_tree() -> bool:
    """False under --no-tree. A variable carries that to the workers and to the command line."""
    return os.environ.get(NO_TREE) is None


@contextlib.contextmanager
def started(app: App, allow: Sequence[str], home: Path, is_shown: bool = False) -> Iterator[tuple[Session, Site]]:
    """The phone is that of `phone_at`, but with consent, a home of the caller's choice, and its page at hand."""
    settings = Settings(ocr=not has_tree(), tree=has_tree(), allow=frozenset(map(Danger, allow)))
    with tempfile.TemporaryDirectory() as folder, app.serve(Path(folder)) as address:
        browser = Browser(address + app.first_page, is_shown=is_shown, stays_local=True)
        with Session(browser, settings, Home(home, home)) as phone:
            phone.look()  # the page must have loaded before rows can go into its storage
            site = Site(address, Path(folder), browser.page)
            add_rows(app, site, app.seed)
            if app.set_up:
                result = phone.do(*app.set_up)
                if result.status != "done":
                    raise RuntimeError(f"The set-up of {app.name} ended {result.status}: {result.reason}")
            yield phone, site


def add_rows(app: App, site: Site, facts: Sequence[Fact]) -> None:
    """Stores the rows, and reloads the page so that it shows them."""
    app.add(site, facts)
    site.page.reload()
