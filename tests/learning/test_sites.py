"""A routine for a web app starts by its address, and acts only on the site that the user opened."""

from dataclasses import replace
from functools import partial

import pytest

from tapwright.devices import App
from tests.learning.test_routines import routine_file
from tests.learning.toy import Button, Field, Toy
from tests.support import phone_on

HOME, STAGING = "https://club.example", "https://staging.example"
STEPS = ['tap "Waiting list"', 'type "Edwin Moss" into "Applicant"', 'tap "Save"']


class Site(Toy):
    """Every page has the same header."""

    def __init__(self, origin, query=""):
        super().__init__()
        self.package, self.query, self.opened = origin, query, []

    def tree(self):
        page = self.stack[-1][0].__name__
        return replace(super().tree(), url=f"/{self.query}" if page == "home" else f"/{page}")

    def front_app(self):
        return self.package

    def apps(self):
        return [App(self.package)]

    def launch(self, address):
        self.opened.append(address)
        self.stack = [(self.home, ())]

    def home(self):
        return ["Rowing club", Button("Contact"), Button("Waiting list", partial(self.go, self.apply))]

    def apply(self):
        return ["Rowing club", Button("Contact"), Field("Applicant"), Button("Save", self._save)]

    def listed(self):
        return ["Rowing club", Button("Contact"), *self.saved]

    def _save(self):
        self.saved.append(self.values.pop("Applicant"))
        self.go(self.listed)


class Bank(Site):
    def home(self):
        return ["Accounts", Button("Statements"), Button("Cards")]


@pytest.fixture
def taught():
    phone_on(Site(HOME)).teach("put Edwin Moss on the waiting list", STEPS)


def test_it_opens_its_first_page_though_every_page_has_the_same_header(taught):
    site = Site(HOME)

    statuses = [phone_on(site).run(f"put {name} on the waiting list").status for name in ("Lorna Teal", "Hugo Birch")]

    assert (statuses, site.saved, site.opened) == (["done"] * 2, ["Lorna Teal", "Hugo Birch"], [f"{HOME}/"])


@pytest.mark.parametrize("app", [None, STAGING])
def test_on_another_address_of_the_app_it_works_there(taught, app):
    result = phone_on(site := Site(STAGING)).run("put Lorna Teal on the waiting list", app=app)

    assert (result.status, site.saved, site.opened) == ("done", ["Lorna Teal"], [])


def test_on_another_site_it_touches_nothing_and_does_not_go_to_its_own(taught):
    result = phone_on(bank := Bank("https://bank.example")).run("put Lorna Teal on the waiting list")

    assert (result.status, bank.inputs) == ("failed", [])
    assert f"--app {HOME}" in result.reason
    assert all(address.startswith(bank.package) for address in bank.opened)


def test_a_key_or_a_notice_in_the_address_is_not_kept(home):
    phone_on(Site(HOME, "?tab=all&token=s3cr3t&ok_message=Welcome")).teach("put Edwin Moss on the waiting list", STEPS)

    assert 'begins_at = "/?tab=all"' in routine_file(home).read_text()


def test_a_shared_file_cannot_name_another_site_as_its_first_page(taught, home):
    path = routine_file(home)
    path.write_text(path.read_text().replace('begins_at = "/"', 'begins_at = "@evil.example/"'))
    phone = phone_on(Site(HOME))

    assert phone.library.routines() == []
    assert "`begins_at` is an address within the site" in phone.library.problems[0]
