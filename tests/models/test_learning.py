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


BY_PLACE = """
phrase "{place} 항목을 열어 줘"
slot place ordinal "1st"
means place "첫 번째" "1st"
means place "세 번째" "3rd"
do "open the {place} result"
"""
TRANSLATED = """
phrase "{chore}에 별표를 해 줘"
slot chore text "bins"
means chore "쓰레기통" "bins"
means chore "빨래" "laundry"
set "Star" in "{chore}" on
"""
COUNTED = """
phrase "apunta {amount} euros de {title}"
slot amount number "2"
slot title text "pan"
means amount "dos" "2"
means amount "tres" "3"
tap "New"
type "{title}" into "Title"
type "{amount}" into "Amount"
tap "Save"
expect "{title}"
"""


def test_a_place_in_another_language_becomes_a_slot():
    app = apps.chores()
    phone = told(app, "첫 번째 항목을 열어 줘", 'tap "laundry"\ndone "Details"', BY_PLACE)
    phone.do('tap "Cancel"')

    result = phone.run("세 번째 항목을 열어 줘")

    assert (result.model_calls, app.opened[0]) == (0, "bins")


def test_a_place_that_is_not_the_touched_rows_is_not_kept():
    app = apps.chores()
    phone = told(app, "첫 번째 항목을 열어 줘", 'tap "dishes"\ndone "Details"', BY_PLACE)

    with pytest.raises(UsageError):
        phone.run("세 번째 항목을 열어 줘")


def test_a_translated_value_becomes_a_slot_that_takes_no_unknown_word():
    app = apps.chores()
    phone = told(app, "쓰레기통에 별표를 해 줘", RUN, TRANSLATED)

    assert (phone.run("빨래에 별표를 해 줘").status, app.starred) == ("done", {"bins", "laundry"})
    with pytest.raises(UsageError):
        phone.run("다림질에 별표를 해 줘")


def test_a_count_in_another_languages_words_becomes_a_slot():
    app = apps.expenses()
    run = 'tap "New"\ntype "pan" into "Title"\ntype "2" into "Amount"\ntap "Save"\ndone'
    phone = told(app, "apunta dos euros de pan", run, COUNTED)

    phone.run("apunta tres euros de leche")
    phone.run("apunta 14 euros de queso")

    assert [row[:2] for row in app.rows[-2:]] == [["leche", "3"], ["queso", "14"]]


def test_a_model_compares_a_value_by_code():
    app = apps.expenses()
    reply = 'read "Amount" in "Taxi" as fare\nif {fare} > 20\nset "Star" in "Taxi" on\nend\ndone'

    phone_on(app, model=Scripted(reply, "done", "")).run("star the Taxi if it cost more than 20")

    assert app.starred == {"Taxi"}


def test_a_true_claim_about_a_box_that_was_already_ticked_is_accepted():
    app = apps.chores()
    app.starred = {"bins"}

    result = phone_on(app, model=Scripted('set "Star" in "bins" on\ndone "bins" on', "", "")).run("star the bins")

    assert (result.status, app.starred) == ("done", {"bins"})
