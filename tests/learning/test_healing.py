"""A routine on an app whose controls have been renamed, with no model."""

import pytest

from tapwright.runtime import Likeness, likeness
from tests.learning.apps import Club
from tests.learning.test_lessons import LOCKER, LOCKER_STEPS, steps_in
from tests.learning.toy import Button
from tests.support import phone_on

ASKED = "give Ann Lee locker 9"


@pytest.fixture(autouse=True)
def _taught():
    phone_on(Club()).teach(LOCKER, LOCKER_STEPS)


def club_with(button):
    club = Club()
    club.save_button = button
    return club


def test_a_control_with_its_old_id_and_a_label_that_means_the_same_is_used_and_saved(home):
    result = phone_on(club := club_with(Button("Done", id="app:id/save"))).run(ASKED)

    assert (result.status, club.saved) == ("done", [("Ann Lee", "9")])
    assert 'tap "Done" exactly\n    or tap "Save" exactly' in steps_in(home)


def test_the_repair_is_not_saved_unless_the_check_passes(home):
    club = club_with(Button("Done", id="app:id/save"))
    club.loses_saves = True

    assert phone_on(club).run(ASKED).status == "failed"
    assert "Done" not in steps_in(home)


@pytest.mark.parametrize("label", ["Discard", "Cancel", "Don't save", "Unsave", "Publish"])
def test_a_control_with_its_old_id_and_another_meaning_is_neither_used_nor_offered(label):
    club, asked = club_with(Button(label, id="app:id/save")), []

    result = phone_on(club, ask=asked.append, allow="send,delete").run(ASKED)

    assert (result.status, club.saved) == ("failed", [])
    assert not any(label in question for question in asked)


def test_with_nobody_to_ask_the_likely_control_is_named_and_left_alone():
    result = phone_on(club := club_with(Button("Keep it", id="app:id/save"))).run(ASKED)

    assert (result.status, club.saved) == ("failed", [])
    assert 'It may now be "Keep it"' in result.reason


def test_one_choice_is_enough_for_good():
    asked = []

    def ask(question):
        asked.append(question)
        return True

    statuses = [phone_on(club_with(Button("Keep it")), ask=ask).run(ASKED).status for _ in range(2)]

    assert statuses == ["done", "done"]
    assert asked == ['The app has changed, and "Save" is not there. Is "Keep it" the same control?']


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Add alarm", "New alarm", Likeness.SAME),
        ("Vibrate", "Vibration", Likeness.SAME),
        ("Reply", "Reply all", Likeness.RELATED),
        ("Phone", "Fax", Likeness.UNKNOWN),
        ("Follow", "Following", Likeness.CONTRARY),
        ("Mute", "Unmute", Likeness.CONTRARY),
        ("Sign in", "Sign out", Likeness.CONTRARY),
        ("Archive", "Delete", Likeness.CONTRARY),
    ],
)
def test_how_like_a_new_label_is_to_the_old(old, new, expected):
    assert likeness(old, new) is expected
