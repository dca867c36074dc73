"""Each control is judged by the value that its app holds."""

from datetime import date, time

import pytest

from tapwright.language import Point
from tapwright.language.values import Value
from tapwright.language.values.formats import as_field_wants
from tapwright.screen.calendars import calendars
from tapwright.screen.time_pickers import time_picker
from tests.controls.android import Board, Guests, Reminder, Sounds, Trip
from tests.support import Slides, button, dump, needs_data, phone_on, real_screen, text


@pytest.mark.parametrize(
    ("most", "curve", "wanted"), [(100, 1, 80), (100, 1, 0), (100, 1, 100), (7, 1, 6), (500, 1, 317), (100, 2, 13)]
)
def test_a_slider_is_set_by_the_number_beside_it(most, curve, wanted):
    app = Sounds(most, curve)

    result = phone_on(app).do(f'set "Volume" to {wanted}')

    assert (result.status, app.values) == ("done", {"Volume": wanted, "Bass": 3})


def test_a_value_beyond_a_sliders_end_is_a_failure_that_says_where_it_stands():
    result = phone_on(Sounds(7)).do('set "Bass" to 9')

    assert (result.status, "now reads 7" in result.reason) == ("failed", True)


def test_a_slider_with_no_number_is_set_by_share_and_is_not_done():
    app = Sounds(shows_value=False)

    result = phone_on(app).do('set "Volume" to 80%')

    assert (result.status, 78 <= app.values["Volume"] <= 85) == ("unverified", True)


def test_a_stepper_is_named_by_its_row_and_says_when_it_goes_no_further():
    app = Guests()

    results = [phone_on(app).do(step) for step in ('set "Children" to 4', 'set "Adults" to 9')]

    assert ([result.status for result in results], app.counts) == (["done", "failed"], {"Adults": 6, "Children": 4})


@pytest.mark.parametrize("style", ["calendar", "wheels"])
@pytest.mark.parametrize("day", ["2027-03-14", "2026-10-31", "2026-12-01"])
def test_a_date_is_chosen_in_the_picker_that_its_row_opens_and_the_form_is_not_saved(style, day):
    app = Reminder(style)

    result = phone_on(app).do(f'set "Due" to "{day}"')

    assert (result.status, app.values["Due"], app.saved) == ("done", date.fromisoformat(day), [])


@pytest.mark.parametrize(
    ("said", "held"), [("9:40 PM", (9, 40, "PM")), ("00:05", (12, 5, "AM")), ("noon", (12, 0, "PM"))]
)
def test_a_time_is_set_on_wheels_though_one_moves_another(said, held):
    app = Reminder()

    result = phone_on(app).do(f'set "Time" to "{said}"')

    assert (result.status, app.values["Time"]) == ("done", held)


def test_a_wheel_in_a_dialog_is_set_and_one_that_lacks_the_value_is_not_confirmed():
    app = Reminder()

    results = [phone_on(app).do(f'set "Snooze" to {minutes}') for minutes in (25, 12)]

    assert ([result.status for result in results], app.values["Snooze"]) == (["done", "failed"], "25")


def test_a_date_that_could_be_two_days_is_refused_before_any_touch():
    app = Reminder()

    result = phone_on(app).do('set "Due" to "03/04/2027"')

    assert (result.status, "2027-04-03" in result.reason, app.inputs) == ("failed", True, [])


@pytest.mark.parametrize("said", ["7:23 AM", "11:11 PM", "3:45 PM", "8:00 AM"])
def test_a_dial_reaches_every_minute(phone, sim, said):
    sim.system.has_dial = True

    result = phone.do('open "Clock"', 'tap "Add alarm"', f'set "Time" to "{said}"', 'tap "OK"')

    assert (result.status, sim.state.alarms[-1]["time"]) == ("done", said)


@pytest.mark.thorough
@pytest.mark.parametrize("said", ["7:23 AM", "11:11 PM", "7:07 PM"])
def test_a_routine_that_was_shown_on_a_dials_marks_reaches_the_minutes_between(phone, sim, said):
    sim.system.has_dial = True
    phone.teach("set an alarm at 6:15 am", ['tap "Add alarm"', 'tap "6"', 'tap "15"', 'tap "OK"'], app="Clock")

    result = phone.run(f"set an alarm at {said.lower()}")

    assert (result.status, sim.state.alarms[-1]["time"]) == ("done", said)


def test_a_time_is_typed_into_its_fields(phone, sim):
    result = phone.do('open "Clock"', 'tap "Add alarm"', 'set "Time" to "21:40"', 'tap "Save"')

    assert (result.status, sim.state.alarms[-1]["time"]) == ("done", "9:40 PM")


def test_a_card_is_dragged_and_one_that_stays_is_a_failure():
    app = Board()
    moved = phone_on(app).do('drag "Eggs" to "Done"')
    app.refuses = True

    refused = phone_on(app).do('drag "Milk" to "Done"')

    assert (moved.status, refused.status, app.columns["Done"]) == ("done", "failed", ["Rice", "Eggs"])


def test_a_drop_in_the_bin_needs_consent():
    app = Board()

    asked = phone_on(app).do('drag "Milk" to "Trash"')
    inputs = list(app.inputs)
    allowed = phone_on(app, allow=["delete"]).do('drag "Milk" to "Trash"')

    assert (asked.status, inputs) == ("needs_approval", [])
    assert (allowed.status, app.columns["To do"]) == ("done", ["Eggs", "Tea"])


@pytest.mark.parametrize("verb", ["double tap", "hover"])
def test_a_finger_on_a_paying_button_needs_consent_however_it_touches(verb):
    app = Slides(dump(text(300, "Total $12.00"), button(600, "Pay now")))

    assert (phone_on(app).do(f'{verb} "Pay now"').status, app.inputs) == ("needs_approval", [])


def test_a_double_tap_is_two_taps_in_one_place():
    app = Slides(dump(text(300, "Photos"), button(600, "Beach")))

    phone_on(app).do('double tap "Beach"')

    assert app.inputs == [Point(900, 650)] * 2


@needs_data
def test_real_pickers_are_recognised():
    (month,) = calendars(real_screen("tractorsupply-date-picker"))
    picker = time_picker(real_screen("calendar-tablet-time-picker"))

    assert (month.month, sorted(month.days)) == (date(2024, 6, 1), list(range(1, 31)))
    assert (month.earlier.label, month.later.label) == ("Previous month", "Next month")
    assert (picker.value, len(picker.dial), "text input" in picker.mode_button.label) == (time(15, 0), 12, True)


@pytest.mark.parametrize(
    ("shown", "is_shown"),
    [("Sun, Mar 14", True), ("14.03.2027", True), ("2027/3/14", True), ("Due 14 March 2026", False), ("Due", False)],
)
def test_a_date_is_read_back_as_apps_write_it(shown, is_shown):
    assert Value.of(date(2027, 3, 14)).is_in(shown) is is_shown


@pytest.mark.parametrize(
    ("hint", "held", "typed"),
    [("DD/MM/YYYY", "", "04/03/2027"), ("", "12/25/2026", "03/04/2027"), ("", "01/02/2026", "2027-03-04")],
)
def test_a_date_is_typed_as_its_field_wants_it(hint, held, typed):
    assert as_field_wants(date(2027, 3, 4), hint, held, "tomorrow") == typed


def test_a_cross_is_the_close_button_and_a_verb_stands_for_its_handle():
    app = Slides(dump(button(300, desc="Close"), button(600, "Mute @ann")))

    phone_on(app).do('tap "x"', 'tap "Mute"')

    assert app.inputs == [Point(900, 350), Point(900, 650)]


def test_both_gestures_reach_a_phone_through_adb(adb, wired):
    device = adb.device(wired)

    device.double_tap(Point(5, 6))
    device.drag(Point(5, 6), Point(7, 8))

    assert [command.partition("; echo")[0] for command in wired.shell.history][-2:] == [
        "input tap 5 6 & sleep 0.12; input tap 5 6; wait",
        "input draganddrop 5 6 7 8 1500",
    ]


def test_a_skill_sets_a_slider():
    app = Sounds()

    result = phone_on(app).run("set the volume to 80")

    assert (result.status, app.values["Volume"]) == ("done", 80)


@pytest.mark.parametrize("day", [date(2027, 1, 3), date(2027, 5, 31)])
def test_a_calendar_whose_days_are_only_described_is_set(day):
    app = Trip()

    result = phone_on(app).do(f'set "Leaving" to "{day}"')

    assert (result.status, app.day) == ("done", day), result.reason


def test_a_dial_with_no_marks_fails_at_once_and_says_why():
    app = Trip()

    result = phone_on(app).do('set "At" to "21:40"')

    assert (result.status, "does not describe this picker's dial" in result.reason) == ("failed", True), result.reason
    assert app.clock.now() < 10
