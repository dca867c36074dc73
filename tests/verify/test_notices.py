"""What an app says after a commit is compared with what it said at the end of the lesson."""

import pytest

from tests.support import phone_on
from tests.verify.guests import Guests


def repeated(app, fault=None):
    phone = phone_on(app)
    assert phone.teach("add the guest Ann Lee from Lyon", app.steps("Ann Lee", "Lyon")).status == "done"
    app.fault = fault
    return phone.run("add the guest Bo Ek from Rome")


@pytest.mark.parametrize(
    ("good", "bad"), [("All changes saved", "That name is taken"), ("Alles gespeichert", "Keine Verbindung")]
)
def test_a_status_line_that_changes_is_doubt(good, bad):
    app = Guests()
    app.status = lambda: bad if app.lost else good

    result = repeated(app, "silent")

    assert (result.status, bad in result.reason) == ("unverified", True)


@pytest.mark.parametrize("sign", ["⚠", "!", "✗"])
def test_another_sign_in_the_records_row_is_doubt(sign):
    app = Guests(refusal=sign)
    app.badge = lambda name: "✓"

    assert repeated(app, "marked row").status == "unverified"


@pytest.mark.parametrize(
    ("taught", "now"),
    [
        ("Added 31 Dec", "Added 1 Jan"),
        ("11:58 AM", "12:03 PM"),
        ("#A7F3", "#BKQX"),
        ("just now", "1 second ago"),
        ("", "31st December 2026 at 9:35pm"),
    ],
)
def test_what_varies_by_itself_is_no_doubt(taught, now):
    app = Guests()
    app.badge = lambda name: now if name == "Bo Ek" else taught

    assert repeated(app).status == "done"


def test_what_every_row_has_is_no_doubt_though_the_lesson_showed_no_more_of_it():
    class PushesOneOut(Guests):
        def _add(self):
            super()._add()
            self.stored.pop("Mira Holt", None)

    app = PushesOneOut(remove="Remove")
    app.badge = lambda name: "Invited"

    assert repeated(app).status == "done"
