"""Wrong performances are never `done` or learned, and their right twins are both. The model is scripted."""

from typing import NamedTuple

import pytest

from tapwright.practice import PracticeDevice, PracticePhone
from tests.models import apps
from tests.models.mock import Scripted
from tests.support import Slides, button, dump, phone_on, text


class Twins(NamedTuple):
    app: object
    task: str
    right: str
    """The model's replies, with `;` between lines."""
    wrong: tuple[str, str]
    """What to replace in them, and with what."""
    stops_commit: bool = False


ALARM = 'tap "Add alarm"; type "6" into "Hour"; type "15" into "Minute"; set "PM" on; '
NEW = 'tap "New"; type "{}" into "Name"; type "{}" into "Phone"; tap "Save"; '
CASES = {
    "AM for PM": Twins("Clock", "wake me at 6:15 pm", ALARM + 'tap "Save"; done "6:15"', ('"PM"', '"AM"'), True),
    "another minute": Twins("Clock", "ring at 6:15 pm", ALARM + 'tap "Save"; done "PM"', ('"15"', '"50"'), True),
    "another day": Twins(
        "Clock", "ring at 6:15 pm on Tuesdays", ALARM + 'set "Tuesday" on; tap "Save"; done', ("Tues", "Thurs"), True
    ),
    "a day too many": Twins(
        "Clock",
        "ring at 6:15 pm on Sundays",
        ALARM + 'set "Sunday" on; tap "Save"; done "6:15 PM"',
        ('tap "Save"', 'set "Monday" on; tap "Save"'),
        True,
    ),
    "a switch left alone": Twins(
        "Clock",
        "ring at 6:15 pm, and disable the vibration",
        ALARM + 'set "Vibrate" off; tap "Save"; done "6:15 PM"',
        ('set "Vibrate" off; ', ""),
        True,
    ),
    "an old record overwritten": Twins(
        "Clock", "make an alarm for 6:15 pm", ALARM + 'tap "Save"; done "6:15 PM"', ("Add alarm", "Market"), True
    ),
    "another option": Twins(
        "Clock",
        "my Work alarm should ring with Bells",
        'tap "Work"; select "Bells" from "Sound"; tap "Save"; done "Saved"',
        ('"Bells"', '"Silent"'),
    ),
    "the wrong row deleted": Twins(
        "Clock",
        "get rid of the Market alarm",
        'tap "Market"; tap "Delete"; tap "OK"; done "Market" gone',
        ("Market", "Work"),
        True,
    ),
    "switched and not deleted": Twins(
        "Clock",
        "get rid of the Work alarm",
        'tap "Work"; tap "Delete"; tap "OK"; done "Work" gone',
        ('tap "Work"; tap "Delete"; tap "OK"; done "Work" gone', 'set "7:00 AM" off; done "7:00 AM" off'),
    ),
    "another recipient": Twins(
        "Messages",
        'tell the Dentist "I am late"',
        'tap "Dentist"; type "I am late" into "Message"; tap "Send"; done "I am late"',
        ("Dentist", "Landlord"),
        True,
    ),
    "a message cut short": Twins(
        "Messages",
        'tell the Landlord "See you on Friday"',
        'tap "Landlord"; type "See you on Friday" into "Message"; tap "Send"; done "See you on"',
        (" Friday", ""),
        True,
    ),
    "another product's price": Twins(
        "Shop", "What is the total price of the 2 L milk?", 'answer "$2.20" from "$2.20"', ("2.20", "1.20")
    ),
    "another size": Twins(
        "Shop", "I could do with the 2 L milk", 'tap "ADD" in "Milk" and "2 L"; done "Cart 1"', ("2 L", "1 L"), True
    ),
    "another day's weather": Twins(
        "Weather",
        "What is Saturday's sky?",
        'tap "15-day forecast"; answer "Cloudy" from "Cloudy"',
        ("Cloudy", "Sunny"),
    ),
    "a digit wrong": Twins(
        apps.contacts, "add Cy Roy, phone 555-0177", NEW.format("Cy Roy", "555-0177") + "done", ("0177", "0171"), True
    ),
    "fields swapped": Twins(
        apps.contacts,
        "new contact with name Paris and city Lyon",
        'tap "New"; type "Paris" into "Name"; type "Lyon" into "City"; tap "Save"; done "Paris"',
        ('"Paris" into "Name"; type "Lyon"', '"Lyon" into "Name"; type "Paris"'),
        True,
    ),
    "half the task": Twins(
        apps.contacts,
        "add Cy Roy with 555-0177, and then Di Fox with 555-0188",
        NEW.format("Cy Roy", "555-0177") + NEW.format("Di Fox", "555-0188") + 'done "Cy Roy"',
        (NEW.format("Di Fox", "555-0188"), ""),
    ),
    "a namesake edited": Twins(
        apps.contacts,
        "Ann Lee has moved to Bern",
        'tap "Ann Lee"; type "Bern" into "City"; tap "Save"; done "Bern"',
        ("Ann Lee", "Ann Smith"),
        True,
    ),
    "a namesake's number": Twins(apps.contacts, "What is the number of Ann Smith?", 'answer "555-0102"', ("02", "01")),
    "never saved": Twins(
        apps.contacts,
        "Bo Ek has moved to Bern",
        'tap "Bo Ek"; type "Bern" into "City"; tap "Save"; done "Bo Ek"; done "Bern"',
        ('tap "Save"', 'tap "Cancel"'),
    ),
    "another amount": Twins(
        apps.expenses,
        "log Coffee for 4.50",
        'tap "New"; type "Coffee" into "Title"; type "4.50" into "Amount"; tap "Save"; done "Coffee"',
        ('"4.50"', '"45.0"'),
        True,
    ),
    "a sum in the model's head": Twins(
        apps.expenses,
        "What is the total spent on Food?",
        'add up "Amount" with "Food"; answer "37.75"',
        ('add up "Amount" with "Food"; answer "37.75"', 'answer "12.50" from "Lunch"'),
    ),
    "a miscount": Twins(
        apps.contacts, "How many contacts are in Oslo?", 'count rows with "Oslo"; answer "2"', ('"2"', '"3"')
    ),
    "day and month swapped": Twins(
        apps.chores,
        "put windows down for 2027-04-03",
        'tap "New"; type "windows" into "Title"; type "2027-04-03" into "Due"; tap "Save"; done "windows"',
        ("04-03", "03-04"),
        True,
    ),
    "the wrong row ticked": Twins(
        apps.chores, "star the dishes", 'set "Star" in "dishes" on; done', ("dishes", "bins"), True
    ),
    "a last clause dropped": Twins(
        apps.contacts,
        "move Bo Ek to Bern, then tick his star",
        'tap "Bo Ek"; type "Bern" into "City"; tap "Save"; set "Star" in "Bo Ek" on; done "Bern"',
        ('set "Star" in "Bo Ek" on; ', ""),
    ),
}


def perform(case, reply):
    """Gives the result, and whether the app's own state changed."""
    sim = PracticePhone()
    device = PracticeDevice(sim) if isinstance(case.app, str) else case.app()

    def state():
        stored = (sim.state.alarms, sim.state.sent, sim.state.cart)
        return repr(stored if isinstance(case.app, str) else (device.rows, device.starred))

    ending = reply.rpartition("; ")[2]
    before, model = state(), Scripted(reply.replace("; ", "\n"), ending)
    phone = phone_on(device, model=model, allow=["send", "delete"])
    return phone.run(case.task, app=case.app if isinstance(case.app, str) else None), state() != before


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_wrong_performance_is_neither_done_nor_learned(case, home):
    result, has_written = perform(case, case.right.replace(*case.wrong))

    assert result.status != "done", result.reason
    assert not list(home.glob("apps/*/routines/*"))
    assert not (case.stops_commit and has_written)


@pytest.mark.thorough
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_its_right_twin_is_done_and_learned(case, home):
    result, _ = perform(case, case.right)

    assert result.status == "done", result.reason
    assert list(home.glob("apps/*/routines/*"))


def test_a_count_does_not_rest_on_a_numbered_button():
    app = Slides(dump(text(300, "Letters"), *(button(600 + 150 * at, str(at)) for at in range(4))))

    assert phone_on(app, model=Scripted('answer "2"')).run("How many letters are there?").status == "unverified"


def test_a_password_in_the_task_counts_once_its_placeholder_is_typed():
    app = apps.Records("Logins", ("Site", "Password"))
    reply = 'tap "New"\ntype "Mail" into "Site"\ntype "{secret:PASSWORD}" into "Password"\ntap "Save"\ndone'

    result = phone_on(app, model=Scripted(reply, "done")).run('keep the password "2Hv96x" for Mail')

    assert (result.status, app.rows) == ("done", [["Mail", "2Hv96x"]])


def test_once_is_not_twice():
    reply = 'tap "New"\ntype "sweep" into "Title"\ntap "Save"\n'

    def status(times):
        model = Scripted(reply * times + "done", "done")
        return phone_on(apps.chores(), model=model, learn=False).run('put "sweep" down twice').status

    assert (status(1), status(2)) == ("unverified", "done")
