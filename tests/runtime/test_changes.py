"""What a result says that it has committed."""

import json

from tests.cli.test_commands import practice
from tests.policies.tables.contacts import TASK, table, taught
from tests.support import RICE

SEND = ['open "Messages"', 'tap "Dentist"', 'type "Hi" into "Message"', 'tap "Send"']


def test_a_commit_is_listed_with_the_values_that_it_took_and_replaced(phone):
    result = phone.do('open "Clock"', 'tap "Add alarm"', 'type "Gym" into "Label"', 'set "Vibrate" off', 'tap "Save"')

    (change,) = result.changes
    assert (change.step, change.values) == ('tap "Save"', {"Label": "Gym", "Vibrate": "off"})
    assert change.replaced == {"Vibrate": "on"}


def test_looking_searching_and_a_form_that_is_left_unsaved_change_nothing(phone):
    searched = phone.run("search for rice", app="Shop")
    left = phone.do('open "Clock"', 'tap "Add alarm"', 'type "Gym" into "Label"')

    assert (searched.changes, left.changes) == ((), ())


def test_a_setting_is_a_change_unless_it_was_so_already(phone):
    first, second = (phone.do('open "Clock"', 'set "Work" off') for _ in range(2))

    assert (list(map(str, first.changes)), second.changes) == (['set "Work" off · Work: off (was on)'], ())


def test_every_tap_that_fills_a_cart_is_listed(phone):
    result = phone.run(RICE, app="Shop")

    assert [change.step.split('"')[1] for change in result.changes] == ["ADD", "+"]


def test_a_commit_that_a_stop_cuts_short_is_listed(phone, sim):
    phone.device.touch = lambda *given, touch=phone.device.touch: (touch(*given), sim.state.alarms[2:] and phone.stop())

    result = phone.do('open "Clock"', 'tap "Add alarm"', 'type "Gym" into "Label"', 'tap "Save"', "press home")

    assert (result.status, [change.values for change in result.changes]) == ("failed", [{"Label": "Gym"}])


def test_a_table_lists_a_change_for_each_row():
    _, phone = taught()

    result = phone.run(TASK, each=table(("Cy", "1"), ("Di", "2")))

    assert [change.values for change in result.changes] == [{"Name": "Cy", "Phone": "1"}, {"Name": "Di", "Phone": "2"}]


def test_the_terminal_shows_a_change_with_its_danger_and_no_secret(monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_CODE", "tulip-4471")

    ran = practice("do", *(step.replace("Hi", "{secret:CODE}") for step in SEND), "--allow", "send", "--json")

    (change,) = json.loads(ran.stdout)["changes"]
    assert (change["danger"], change["values"]) == ("send", {"Message": "{secret:CODE}"})
    assert 'Changed: tap "Send" (send)' in ran.output
