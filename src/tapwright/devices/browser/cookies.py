"""Keeps a profile's session cookies. Chromium drops them when it closes, and many logins are nothing else."""

import contextlib
import json
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext

VERSION = 1
_FILE_NAME = "session-cookies.json"


def restore(context: "BrowserContext", profile: Path) -> None:
    """Adds the kept cookies to a new browser. A file that cannot be used costs only a new login."""
    from playwright.sync_api import Error

    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, Error):
        stored = json.loads((profile / _FILE_NAME).read_bytes())
        if stored["version"] == VERSION:
            context.add_cookies(stored["cookies"])


def keep(context: "BrowserContext", profile: Path) -> None:
    """Replaces the file in one step, so that a kill leaves the last login in it."""
    from playwright.sync_api import Error

    with contextlib.suppress(OSError, Error):
        cookies = [cookie for cookie in context.cookies() if cookie.get("expires") == -1]
        with tempfile.NamedTemporaryFile("w", dir=profile, suffix=".tmp", delete=False) as draft:  # only its owner's
            json.dump({"version": VERSION, "cookies": cookies}, draft)
        Path(draft.name).replace(profile / _FILE_NAME)
