"""A right run becomes a routine, which then needs no model. The model's replies are scripted."""

import re

import pytest

from tapwright import UsageError
from tapwright.practice import PracticeDevice
from tests.models import apps
from tests.models.mock import Scripted
from tests.policies.tables.contacts import Contacts
from tests.support import phone_on

TASK = "star the bins if there is laundry"
RUN = 'set "Star" in "bins" on\ndone'
PROGRAM = """
phrase "star the {chore} if there is {other}"
slot chore text "bins"
slot other text "laundry"
if "{other}"
set "Star" in "{chore}" on
end
"""


def told(app, task, *replies):
    result = phone_on(app, model=Scripted(*replies, "")).run(task)
    assert result.status == "done", result.reason
    return phone_on(app)


@pytest.mark.parametrize(
    ("task", "reply", "again", "answer"),
    [
        ("What is the phone of Bo Ek?", 'answer "It is 555-0103."', "What is the phone of Ann Lee?", "555-0101"),
        ("How many are in Oslo?", 'count rows with "Oslo"\nanswer "2"', "How many are in Rome?", "1"),
    ],
)
def test_a_question_becomes_a_routine_that_reads_afresh(task, reply, again, answer):
    result = told(apps.contacts(), task, reply).run(again)

    assert (result.status, result.answer, result.model_calls) == ("done", answer, 0)


def test_a_sum_is_worked_out_afresh():
    app = apps.expenses()
    phone = told(app, "What is the total for Food?", 'add up "Amount" with "Food"\nanswer "37.75"')
    app.rows.append(["Bus", "2.10", "Travel"])

    assert phone.run("What is the total for Travel?").answer == "32.10"


def test_where_the_rules_see_no_pattern_the_models_program_is_tested_and_kept():
    app = apps.chores()
    phone = told(app, TASK, RUN, PROGRAM)

    phone.run("star the dishes if there is ironing")
    phone.run("star the laundry if there is dishes")

    assert app.starred == {"bins", "laundry"}


@pytest.mark.parametrize(
    "flaw",
    [
        ('"{chore}" on', '"dishes" on'),
        ('if "{other}"', 'if no "{other}"'),
        ("end", 'else\ntap "New"\nend'),
        ("star the {chore}", "mark the {chore}"),
        ("end", 'end\nexpect "Chores"'),
    ],
    ids=["another row", "another branch", "an untested branch", "another task", "an idle check"],
)
def test_a_program_that_does_not_play_back_is_not_kept(flaw):
    phone = told(apps.chores(), TASK, RUN, PROGRAM.replace(*flaw))

    with pytest.raises(UsageError):
        phone.run(TASK)


def test_with_a_map_the_first_prompt_has_the_pages_ahead(phone, sim):
    assert phone.teach("show my details", ['tap "Account"'], app="Shop").status == "done"
    phone.do("press back")
    model = Scripted('fail "only a test"')

    phone_on(PracticeDevice(sim), model=model).run("my email has changed", app="Shop")

    assert re.search(r'From here, `tap "Account" exactly` opens .*Email', model.prompts[0].text)


def test_a_record_that_lands_further_down_is_found_and_checked_again():
    app = Contacts()
    app.rows = [(f"Person {number:02}", f"555-01{number:02}") for number in range(20)]
    reply = 'tap "New contact"\ntype "Zed Ash" into "Name"\ntype "555-0900" into "Phone"\ntap "Save"\ndone'

    result = told(app, "add Zed Ash, phone 555-0900", reply).run("add Zoe Fox, phone 555-0901")

    assert (result.status, app.rows[-1]) == ("done", ("Zoe Fox", "555-0901"))
