"""A control is shown once, by its own step or by plain touches, and then takes other values."""

from datetime import date

import pytest

from tests.controls.android import Board, Guests, Reminder, Sounds
from tests.models.mock import Scripted
from tests.support import phone_on


def repeated(app, task, lesson, again):
    phone = phone_on(app)
    taught = phone.teach(task, lesson)
    assert taught.status == "done", taught.reason
    getattr(app, "saved", []).clear()
    return phone.run(again)


@pytest.mark.parametrize("step", ['set "Volume" to 80', "tap at 779,530"])
def test_a_slider(step):
    app = Sounds()

    result = repeated(app, "turn the volume to 80", [step], "turn the volume to 35")

    assert (result.status, app.values) == ("done", {"Volume": 35, "Bass": 3})


def test_a_stepper():
    app = Guests()

    result = repeated(app, "book for 3 adults", ['set "Adults" to 3'], "book for 5 adults")

    assert (result.status, app.counts) == ("done", {"Adults": 5, "Children": 1})


@pytest.mark.parametrize(
    ("style", "lesson"),
    [
        ("calendar", ['set "Due" to "2027-02-14"']),
        ("calendar", ['tap "Due"', 'tap "Next month"', 'tap "Next month"', 'tap "14"', 'tap "OK"']),
        ("wheels", ['set "Due" to "14 February 2027"']),
    ],
)
def test_a_date(style, lesson):
    app = Reminder(style)

    result = repeated(app, "remind me on February 14, 2027", [*lesson, 'tap "Save"'], "remind me on 3 May 2027")

    assert (result.status, app.saved[-1]["Due"]) == ("done", date(2027, 5, 3))


@pytest.mark.parametrize(("shown", "later"), [("2027-02-01", date(2027, 4, 3)), ("2027-01-02", date(2027, 3, 4))])
def test_a_lesson_shows_which_way_round_its_user_writes_dates(shown, later):
    app = Reminder()

    repeated(app, "remind me on 01/02/2027", [f'set "Due" to "{shown}"', 'tap "Save"'], "remind me on 03/04/2027")

    assert app.saved[-1]["Due"] == later


@pytest.mark.parametrize(
    "lesson", [['set "Time" to "9:01 PM"'], ['tap "Time"', 'tap "9"', 'tap "01"', 'tap "PM"', 'tap "OK"']]
)
def test_a_time_on_wheels(lesson):
    app = Reminder()

    result = repeated(app, "remind me at 9:01 pm", [*lesson, 'tap "Save"'], "remind me at half past six in the morning")

    assert (result.status, app.saved[-1]["Time"]) == ("done", (6, 30, "AM"))


def test_a_drag_takes_another_card_to_another_column():
    app = Board()

    result = repeated(app, "move Milk to Done", ['drag "Milk" to "Done"'], "move Rice to To do")

    assert (result.status, app.columns) == ("done", {"To do": ["Eggs", "Tea", "Rice"], "Done": ["Milk"]})


def test_a_model_can_set_and_drag():
    sounds, board = Sounds(), Board()

    phone_on(sounds, model=Scripted('set "Volume" to 80\ndone "80"')).run("make it louder, 80")
    phone_on(board, model=Scripted("drag [4] to [6]", 'fail "no more"')).run("I have bought the eggs")

    assert (sounds.values["Volume"], board.columns["Done"]) == (80, ["Rice", "Eggs"])
