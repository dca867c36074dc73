"""TiddlyWiki: one note is shown, and ten others are written with no model."""

import contextlib
import json
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from benchmarks.outside.serving import phone_at, server
from tests.adb import free_port, wait_until

PROGRAM = Path(__file__).parents[2] / ".cache/tiddlywiki/node_modules/.bin/tiddlywiki"
TASK = 'write a note called "{}" that says "{}"'
NOTES = {
    "Dentist": "Tuesday at 9:30, bring the card",
    "Books to read": "Middlemarch, then Dune",
    "Café ideas": "Crème brûlée für zwei",
    "Wi-Fi": "The router is behind the controller",
    "Q3 plan": "Ship 2 things & rest",
    "買い物": "牛乳と卵",
    "Don't forget": "It's bin day; don't delete this",
    "Packing": "socks, charger and passport",
    "42": "The answer",
    "Quote": "a < b > c $HOME 100%",
}
SHOWN = """
tap "new tiddler"
type "Groceries" into "New Tiddler"
type "Milk and two eggs" into "Type the text for this tiddler"
tap "Confirm changes to this tiddler"
"""


@contextlib.contextmanager
def wiki() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([PROGRAM, folder, "--init", "server"], check=True, capture_output=True)
        port = free_port()
        with server([PROGRAM, folder, "--listen", "host=127.0.0.1", f"port={port}"], port) as address:
            yield address


def stored(address: str, title: str) -> str | None:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with contextlib.suppress(OSError), opener.open(f"{address}/recipes/default/tiddlers/{quote(title)}") as reply:
        return json.load(reply).get("text")
    return None


def write_notes(notes: dict[str, str]) -> tuple[list[str], dict[str, str | None]]:
    """The status of each, and what the server holds."""
    with wiki() as address, phone_at(address) as phone:
        phone.teach(TASK.format("Groceries", "Milk and two eggs"), SHOWN)
        statuses = [phone.run(TASK.format(*note)).status for note in notes.items()]
        with contextlib.suppress(AssertionError):  # the page saves a moment later
            wait_until(lambda: phone.look() and all(stored(address, title) for title in notes), 10)
        return statuses, {title: stored(address, title) for title in notes}


def main() -> None:
    began = time.monotonic()
    statuses, held = write_notes(NOTES)
    exact = sum(held[title] == text for title, text in NOTES.items())
    print(
        f"{exact} of {len(NOTES)} exact on the server, {statuses.count('done')} done, {time.monotonic() - began:.0f} s"
    )


if __name__ == "__main__":
    main()
