"""Wagtail's admin, on the site that `wagtail start` makes, with a cafe's pages, redirects and staff."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "db.sqlite3"
# The two settings that would reach for the internet.
_SETTINGS = """
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
"""
# Pages form a tree with revisions, so they go in through Wagtail's models.
_ADD_PAGES = """
import json, sys
from home.models import HomePage
for title in json.load(sys.stdin):
    HomePage.objects.get(depth=2).add_child(instance=HomePage(title=title)).save_revision().publish()
"""


@dataclass(frozen=True)
class Page:
    """Its title is that of the latest draft, as the admin lists it."""

    title: str
    is_live: bool = True
    has_draft: bool = False


@dataclass(frozen=True)
class Redirect:
    path: str
    link: str
    is_permanent: bool = True


@dataclass(frozen=True)
class User:
    name: str
    first_name: str
    last_name: str
    is_active: bool = True
    is_admin: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}"


def install() -> Path:
    return from_pypi("wagtail", "wagtail==8.1.1", "Django==5.2.20")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    run_quietly([install() / "bin" / "wagtail", "start", "cafe", folder])
    (folder / "cafe" / "settings" / "local.py").write_text(_SETTINGS)
    manage = _manage(folder)
    run_quietly([*manage, "migrate"])
    environment = os.environ | {"DJANGO_SUPERUSER_PASSWORD": "cafe-key"}
    run_quietly([*manage, "createsuperuser", "--noinput", "--username=sam", "--email=sam@example.org"], env=environment)
    port = free_port()
    with server([*manage, "runserver", "--noreload", f"127.0.0.1:{port}"], port) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_redirect = """INSERT INTO wagtailredirects_redirect
        (old_path, redirect_link, is_permanent, redirect_page_route_path, automatically_created)
        VALUES (?, ?, ?, '', 0)"""
    new_user = """INSERT INTO auth_user
        (username, first_name, last_name, is_active, is_superuser, email, password, is_staff, date_joined)
        VALUES (:name, :first_name, :last_name, :is_active, :is_admin, :name || '@example.org', '!', 0, '2025-03-01')"""
    with opened(site.folder / _DATABASE) as database:
        database.executemany(new_redirect, [astuple(fact) for fact in facts if isinstance(fact, Redirect)])
        database.executemany(new_user, [vars(fact) for fact in facts if isinstance(fact, User)])
    if titles := [fact.title for fact in facts if isinstance(fact, Page)]:
        run_quietly([*_manage(site.folder), "shell", "--command", _ADD_PAGES], input=json.dumps(titles))


def state(site: Site) -> Iterator[Fact]:
    pages = "SELECT draft_title, live, has_unpublished_changes FROM wagtailcore_page"
    # Wagtail makes a redirect by itself when a page's address changes.
    redirects = """SELECT old_path, redirect_link, is_permanent FROM wagtailredirects_redirect
        WHERE NOT automatically_created"""
    users = "SELECT username, first_name, last_name, is_active, is_superuser FROM auth_user"
    with opened(site.folder / _DATABASE) as database:
        for title, is_live, has_draft in database.execute(pages):
            yield Page(title, bool(is_live), bool(has_draft))
        for path, link, is_permanent in database.execute(redirects):
            yield Redirect(path, link, bool(is_permanent))
        for *names, is_active, is_admin in database.execute(users):
            yield User(*names, bool(is_active), bool(is_admin))


def _manage(folder: Path) -> list[object]:
    return [install() / "bin" / "python", folder / "manage.py"]


SEED = [
    Page("About us"),
    Page("Allergens"),
    Page("Breakfast menu"),
    Page("Catering"),
    Page("Contact"),
    Page("Easter brunch"),
    Page("Gift cards"),
    Page("Jobs"),
    Page("Live music"),
    Page("Lunch menu"),
    Page("Opening hours"),
    Page("Our suppliers"),
    Page("Private hire"),
    Page("Quiz night"),
    Page("Summer terrace"),
    Page("Wine list"),
    Redirect("/beans", "https://shop.example/coffee"),
    Redirect("/book", "https://tables.example/cafe"),
    Redirect("/delivery", "https://riders.example/cafe"),
    Redirect("/feedback", "https://forms.example/visit"),
    Redirect("/map", "https://maps.example/mill-lane"),
    Redirect("/mugs", "https://shop.example/mugs"),
    Redirect("/newsletter", "https://mail.example/join"),
    Redirect("/photos", "https://album.example/cafe"),
    Redirect("/playlist", "https://radio.example/mix"),
    Redirect("/reviews", "https://stars.example/cafe"),
    Redirect("/tickets", "https://events.example/gigs"),
    Redirect("/vouchers", "https://shop.example/gifts"),
    User("amy", "Amy", "Brooks"),
    User("bilal", "Bilal", "Chaudhry"),
    User("cora", "Cora", "Dunn"),
    User("diego", "Diego", "Flores"),
    User("elsa", "Elsa", "Holm"),
    User("finn", "Finn", "Kelly"),
    User("gita", "Gita", "Menon"),
    User("henry", "Henry", "Osei"),
    User("iris", "Iris", "Quinn"),
    User("jon", "Jon", "Silva"),
    User("maryann", "Mary Ann", "Turner"),
    User("luc", "Luc", "Weber"),
]

CHORES = [
    Chore(
        name="add a redirect",
        kind="add",
        sentence="redirect {} to {}",
        lesson=("/cakes", "https://shop.example/cakes"),
        repeats=[
            ("/tea", "https://shop.example/tea"),
            ("/work-with-us", "https://jobs.example/cafe"),
            ("/parking", "https://maps.example/car-park"),
        ],
        steps="""
            tap "Toggle sidebar"
            tap "Settings"
            tap "Redirects"
            tap "Add redirect"
            type "/cakes" into "Redirect from"
            type "https://shop.example/cakes" into "Redirect to any URL"
            tap "Create"
        """,
        effect=lambda facts, path, link: added(Redirect(path, link)),
    ),
    Chore(
        name="retitle a page",
        kind="edit",
        sentence="Change the title of the {} page to {} and publish it",
        lesson=("Quiz night", "Pub quiz"),
        repeats=[("Jobs", "Work with us"), ("About us", "Our story"), ("Kids menu", "Little plates")],
        later=[Page("Kids menu")],
        steps="""
            tap "17 Pages"
            tap "Quiz night"
            type "Pub quiz" into "Title"
            tap "More actions"
            tap "Publish"
        """,
        allow=["send"],
        effect=lambda facts, old, new: edited(find(facts, Page, title=old), title=new),
    ),
    Chore(
        name="deactivate a user",
        kind="tick",
        sentence="{} has left, deactivate their account",
        lesson=("Cora Dunn",),
        repeats=[("Amy Brooks",), ("Mary Ann Turner",), ("Nina Rossi",)],
        later=[User("nina", "Nina", "Rossi")],
        steps="""
            tap "Toggle sidebar"
            tap "Settings"
            tap "Users"
            tap "Cora Dunn"
            set "Active" off
            tap "Save"
        """,
        effect=lambda facts, name: edited(find(facts, User, full_name=name), is_active=False),
    ),
    Chore(
        name="delete a page",
        kind="delete",
        sentence="delete the {} page",
        lesson=("Summer terrace",),
        repeats=[("Catering",), ("Easter brunch",), ("Live music",)],
        steps="""
            tap "17 Pages"
            tap "More options for 'Summer terrace'"
            tap "Delete"
            tap "Yes, delete it"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Page, title=title)),
    ),
    Chore(
        name="look up a redirect",
        kind="look up",
        sentence="Where does {} redirect to?",
        lesson=("/map",),
        repeats=[("/book",), ("/vouchers",), ("/wifi",)],
        later=[Redirect("/wifi", "https://guests.example/login")],
        steps="""
            tap "Toggle sidebar"
            tap "Settings"
            tap "Redirects"
            read "To" in "/map"
        """,
        effect=lambda facts, path: answered(facts, find(facts, Redirect, path=path), "link"),
    ),
]

APP = App(
    name="wagtail",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/admin/",
    set_up=['type "sam" into "Username"', 'type "cafe-key" into "Password"', 'tap "Sign in"'],
)
