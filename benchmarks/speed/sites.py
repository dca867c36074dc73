"""The sites on which a routine is raced against a Playwright script. Each has a list, and a form of two fields."""

import contextlib
import html
import http.server
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs

from benchmarks.chores.apps import buku, django_admin
from benchmarks.chores.database import opened

Row = tuple[str, str]

_HEAD = '<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width">'
_FORM = """<h1>New contact</h1><form method=post action=/>
<p><label>Name <input name=name></label><p><label>Phone <input name=phone></label><p><button>Save</button></form>"""
_FIRST = ("Ana", "Bo", "Chloé", "Dev", "Eli", "Farid", "Gus", "Hana", "Ivo", "June")
_LAST = ("Okafor", "Li", "O'Neil", "Smith", "Müller", "Park", "Roy", "Novak", "Cruz", "Berg")


@dataclass(frozen=True, kw_only=True)
class Site:
    name: str
    serve: Callable[[Path], AbstractContextManager[str]]
    first_page: str
    database: str
    query: str
    sentence: str
    steps: str
    """The lesson. It has the same two places for values as the sentence."""
    second_value: str
    table_rows: int = 60
    sign_in: Sequence[str] = ()

    def row(self, number: int) -> Row:
        """The names come in no order, so a sorted list does not always grow at its end."""
        name = f"{_FIRST[number * 7 % 10]} {_LAST[number // 10 % 10]}"
        return f"{name} {_LAST[number // 100]}" if number >= 100 else name, self.second_value.format(1000 + number)

    def held(self, folder: Path) -> list[Row]:
        with opened(folder / self.database) as database:
            return database.execute(self.query).fetchall()


@contextlib.contextmanager
def _serve_contacts(folder: Path) -> Iterator[str]:
    def ask(statement: str, *values: str) -> list[Row]:
        with opened(folder / "contacts.db") as database:
            database.execute("PRAGMA synchronous = OFF")
            return database.execute(statement, values).fetchall()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            rows = [map(html.escape, row) for row in ask("SELECT * FROM contacts ORDER BY name")]
            entries = "".join(f"<li style='padding:8px'><b>{name}</b><div>{phone}</div>" for name, phone in rows)
            page = _FORM if self.path == "/new" else f"<h1>Contacts</h1><a href=/new>New contact</a><ul>{entries}</ul>"
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((_HEAD + page).encode())

        def do_POST(self) -> None:
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            ask("INSERT INTO contacts VALUES (?, ?)", *form["name"], *form["phone"])
            self.send_response_only(303)
            self.send_header("Location", "/")
            self.end_headers()

    ask("CREATE TABLE contacts (name, phone)")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


SITES = [
    Site(
        name="contacts",
        serve=_serve_contacts,
        first_page="/",
        database="contacts.db",
        query="SELECT * FROM contacts",
        sentence="add the contact {0}, phone {1}",
        steps='tap "New contact"\ntype "{0}" into "Name"\ntype "{1}" into "Phone"\ntap "Save"',
        second_value="555-{}",
    ),
    Site(
        name="django-admin",
        serve=django_admin.serve,
        first_page="/stockroom/supplier/",
        database="stockroom.sqlite3",
        query="SELECT name, phone FROM stockroom_supplier",
        sentence="add the supplier {0}, phone {1}",
        steps='tap "Add supplier"\ntype "{0}" into "Name"\ntype "{1}" into "Phone"\ntap "Save"',
        second_value="555-{}",
        sign_in=django_admin.APP.set_up,
    ),
    Site(
        name="buku",
        serve=buku.serve,
        first_page="/bookmark/",
        database="bookmarks.db",
        query="SELECT metadata, URL FROM bookmarks",
        sentence="bookmark {1} as {0}",
        steps='tap "Create"\ntype "{1}" into "URL"\ntype "{0}" into "Title"\ntap "Save"',
        second_value="https://people.example/{}",
        table_rows=15,  # so that the script finds each on the list's first page
    ),
]
