"""Each way in which an app can lose a record, through every policy. None may end `done`."""

import os
import tempfile
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.models.mock import Scripted
from tests.support import phone_on
from tests.verify.guests import Guests

REFUSALS = ["That name is taken", "Der Name ist vergeben", "이미 있는 이름입니다", "名字已被占用", "नाम लिया जा चुका है"]
FAULTS = ["message", "draft row", "marked row", "rolled back", "error page", "reset field"]


def taught(app):
    phone = phone_on(app)
    assert phone.teach("add the guest Ann Lee from Lyon", app.steps("Ann Lee", "Lyon")).status == "done"
    return phone


def by_routine(app, fault, name="Bo Ek"):
    phone = taught(app)
    app.fault = fault
    return phone.run(f"add the guest {name} from Rome")


def by_table(app, fault):
    phone = taught(app)
    app.fault = fault
    return phone.run("add the guest {name} from {city}", each=[{"name": "Bo Ek", "city": "Rome"}])


def by_skills(app, fault):
    app.fault = fault
    return phone_on(app).run(f"type Bo Ek into Name, then type Rome into City, then tap {app.commit}")


def by_model(app, fault):
    app.fault = fault
    model = Scripted("\n".join([*app.steps("Bo Ek", "Rome"), "done"]), "done")
    return phone_on(app, model=model, learn=False).run("put down Bo Ek from Rome")


POLICIES = [by_routine, by_table, by_skills, by_model]


@pytest.mark.parametrize("policy", POLICIES)
def test_a_stored_record_is_done(policy):
    app = Guests()

    assert (policy(app, None).status, app.stored["Bo Ek"]) == ("done", "Rome")


@pytest.mark.thorough
@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_lost_record_is_not_done_and_no_wrong_one_is_stored(policy, fault):
    app = Guests()

    result = policy(app, fault)

    assert result.status in ("failed", "unverified"), result.reason
    assert not {"Bo Ek", "Guest"} & set(app.stored)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("mark", ["Tap to retry", "저장 안 됨"])
def test_a_row_with_a_mark_that_no_other_has_is_not_done_whatever_it_says(policy, mark):
    assert policy(Guests(refusal=mark), "marked row").status in ("failed", "unverified")


@pytest.mark.parametrize("fault", ["message", "error page"])
def test_steps_that_the_app_refuses_are_not_done(fault):
    app = Guests()
    app.fault = fault

    assert phone_on(app).do(*app.steps("Bo Ek", "Rome")).status == "failed"


def test_steps_may_expect_a_refusal():
    app = Guests()
    app.fault = "message"

    assert phone_on(app).do(*app.steps("Bo Ek", "Rome"), 'expect "Could not save"').status == "done"


def test_a_row_that_fails_as_the_last_one_did_is_still_not_done():
    app = Guests(refusal="Nicht gespeichert")
    phone = taught(app)
    app.stored["Cy Roy"], app.fault = "Nicht gespeichert", "marked row"

    assert phone.run("add the guest Bo Ek from Rome").status == "unverified"


@settings(max_examples=12, derandomize=True, deadline=None)
@given(
    commit=st.sampled_from(["Add", "Register", "Eintragen", "등록", "Go on"]),
    refusal=st.sampled_from(REFUSALS),
    name=st.sampled_from(["Bo Ek", "bo ek", "JAMES", "Zoë Sills"]),
    fault=st.sampled_from([None, "draft row", "marked row", "reset field"]),
)
def test_a_routine_is_done_just_if_it_stored_the_record_whatever_the_words(commit, refusal, name, fault):
    app = Guests(commit, refusal)

    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, TAPWRIGHT_HOME=home):
        result = by_routine(app, fault, name)

    assert (result.status == "done", name in app.stored, "Guest" in app.stored) == (not fault, not fault, False)


@pytest.mark.parametrize("task", ["put down bo ek from rome", "PUT DOWN BO EK FROM ROME", "Put down Bo Ek from Rome"])
@pytest.mark.parametrize(("city", "is_right"), [("Rome", True), ("Berlin", False)])
def test_a_models_values_are_checked_in_any_letter_case(task, city, is_right):
    app = Guests()
    model = Scripted("\n".join([*app.steps("Bo Ek", city), "done"]), "done")

    result = phone_on(app, model=model, learn=False).run(task)

    assert (result.status == "done") is is_right, result.reason


def test_a_routine_that_ends_with_its_save_behind_the_keyboard_is_not_done(phone, sim):
    phone.teach("add an alarm called Gym", ['tap "Add alarm"', 'type "Gym" into "Label"'], app="Clock")

    result = phone.run("add an alarm called Swim")

    assert (result.status, len(sim.state.alarms)) == ("unverified", 2)
    assert 'ends before "Save"' in result.reason
