"""A model writes phrases and maps a wording once, and code tests what it gives. The replies are scripted."""

import pytest

from tapwright import UsageError
from tapwright.errors import ModelError
from tests.learning.apps import Diary
from tests.learning.test_routines import routine_file
from tests.models.mock import Scripted
from tests.policies.wording.routines import write_routine
from tests.support import phone_on

STEPS = ['type "rain" into "Entry"', 'tap "Save"']


def phrases_of(phone):
    return next(routine.phrases for routine in phone.library.routines() if routine.app != "Desk")


def writing(*phrases):
    return Scripted(lambda prompt: "\n".join(phrases) if "For example:" in prompt else "")


def test_only_phrases_with_the_same_slots_and_meaning_are_kept_and_then_need_no_model():
    write_routine("shelve", "shelve {book}", 'tap "{book}"', book=("text", "Emma"))
    offered = [
        "1. jot {entry} in my journal",
        "2. jot something in my journal",
        "3. jot {entry} under {day}",
        "4. delete {entry} from the diary",
        "5. log {entry} every day",
        "6. shelve {entry}",
    ]
    phone_on(Diary(), model=writing(*offered)).teach("log rain in the diary", STEPS)

    phone = phone_on(diary := Diary())
    result = phone.run("jot hail in my journal")

    assert phrases_of(phone) == ("log {entry} in the diary", "jot {entry} in my journal")
    assert (result.model_calls, diary.saved) == (0, [("hail", "today")])


def test_a_lesson_stands_when_the_model_fails(home):
    def fail(prompt):
        raise ModelError("The server is down.")

    result = phone_on(Diary(), model=Scripted(fail)).teach("log rain in the diary", STEPS)

    assert (result.status, "log {entry} in the diary" in routine_file(home).read_text()) == ("done", True)


def mapped(task):
    phone_on(Diary()).teach("log rain in the diary", STEPS)
    model = Scripted('plan "log hail in the diary" see "hail"', 'done "hail"')
    assert phone_on(Diary(), model=model).run(task).status == "done"


def test_a_wording_that_a_model_mapped_is_remembered_after_a_done_run():
    mapped("memorialise hail")

    phone_on(diary := Diary()).run("memorialise sleet")

    assert diary.saved == [("sleet", "today")]


def test_a_wording_from_which_the_model_dropped_a_constraint_is_not():
    mapped("memorialise hail without fuss")

    with pytest.raises(UsageError, match="nothing was touched"):
        phone_on(Diary()).run("memorialise sleet without fuss")
