"""A task that is done for each row of a table, judged by what the app then holds."""

import contextlib
import csv
import re

import pytest

from tapwright import UsageError
from tapwright.language import Danger, Program, Selector, Tap
from tapwright.policies.tables.consent import TableConsent
from tapwright.runtime import Question
from tapwright.runtime.guard import Risk
from tests.learning.test_routines import STEPS, TAUGHT, summary
from tests.policies.tables.contacts import TASK, Contacts, Killed, added, table, taught

PEOPLE = [("Cy Dunn", "555-0102"), ("Di Fox", "555-0103"), ("Cy Dunn", "555-0102"), ("Al Roe", "555-0104")]


def statuses(result):
    return [str(item.status) for item in result.items]


def test_a_cell_is_a_value_and_never_language():
    app, phone = taught()
    rows = [("Bo, then open Clock", "1"), ("don't add Cy", "+44 20 7946"), ('Di "{phone}" Fox', "007"), ("Ed.", "")]

    result = phone.run(TASK, each=table(*rows))

    assert (result.status, added(app), result.model_calls) == ("done", rows, 0)


@pytest.mark.parametrize(
    "task", ["add {First Name} {last}, phone {TEL}", "please add {first_name} {last} with phone {tel}"]
)
def test_columns_need_not_be_called_as_the_slots_are(task):
    app, phone = taught()

    phone.run(task, each=[{"Tel": 5550102, "Last": "Dunn", "First name": "Cy"}])

    assert added(app) == [("Cy Dunn", "5550102")]


def test_a_bad_row_is_named_before_the_first_touch_and_the_rest_are_done(phone, sim):
    phone.teach(TAUGHT, STEPS, app="Clock")
    before, events = summary(sim), []
    phone.listener = events.append
    rows = [("07:30", "Monday"), ("7:30", "Monday"), ("soon", "Monday"), ("9:15 pm", "Someday"), ("21:45", "Tue; Fri")]

    result = phone.run(
        "set an alarm at {when} every {days}, disable the vibration",
        each=[{"when": when, "days": days} for when, days in rows],
    )

    assert statuses(result) == ["done", "failed", "failed", "failed", "done"]
    assert [alarm[:2] for alarm in summary(sim) if alarm not in before] == [
        ("7:30 AM", ["Monday"]),
        ("9:45 PM", ["Tuesday", "Friday"]),
    ]
    kinds = [event["event"] for event in events]
    assert kinds[: kinds.index("intent")].count("progress") == 3
    assert "could be 07:30 or 19:30" in result.items[1].reason


@pytest.mark.parametrize("cell", ["two\nlines", "{secret:PIN}", "4.47912E+11", "x" * 2001])
def test_a_cell_that_would_do_more_than_be_typed_is_refused(cell):
    app, phone = taught()

    with pytest.raises(UsageError, match='row 2: Its "phone"'):
        phone.run(TASK, each=table(("Cy", cell)))
    assert app.inputs == []


def test_a_row_that_the_app_refuses_does_not_stop_the_rest_but_three_in_a_row_do():
    app, phone = taught()
    app.refused = ("X",)
    names = ["X", "Al", "X", "X", "X", "Cy"]

    result = phone.run(TASK, each=table(*((name, f"55{at}") for at, name in enumerate(names))))

    assert (added(app), statuses(result)) == ([("Al", "551")], ["failed", "done", *["failed"] * 4])
    assert ("3 rows in a row failed" in result.reason, result.items[-1].reason) == (True, "It was not reached.")


def kill_at(phone, nth):
    def hear(event):
        nonlocal nth
        nth -= 1
        if nth == 0:
            raise Killed

    phone.listener = hear


@pytest.mark.thorough
@pytest.mark.parametrize("nth", range(3, 110, 4))
def test_each_row_is_done_once_wherever_the_run_is_killed(nth):
    app, phone = taught()
    for _ in range(2):  # the run that resumes it is killed too
        kill_at(phone, nth)
        with contextlib.suppress(Killed):
            phone.run(TASK, each=table(*PEOPLE), resume=True)
    phone.listener = None

    result = phone.run(TASK, each=table(*PEOPLE), resume=True)

    assert (result.status, added(app)) == ("done", PEOPLE)


def test_a_table_that_was_corrected_and_sorted_is_resumed_by_its_values():
    app, phone = taught()
    phone.run(TASK, each=table(PEOPLE[0], ("Di\nFox", "555-0103"), PEOPLE[3]))

    result = phone.run(TASK, each=table(PEOPLE[3], PEOPLE[0], PEOPLE[1]), resume=True)

    assert (result.status, added(app)) == ("done", [PEOPLE[0], PEOPLE[3], PEOPLE[1]])


def test_a_row_that_may_have_been_done_and_cannot_be_looked_for_is_not_repeated(home):
    app, phone = taught()
    (path,) = home.glob("apps/*/routines/*.toml")
    path.write_text(re.sub(r"expect .*", 'expect "New contact"', path.read_text()))
    phone.listener = lambda event: (
        event.get("step") == 'tap "Save" exactly' and event["event"] == "step" and phone.stop()
    )
    phone.run(TASK, each=table(PEOPLE[0]))
    phone.listener = None

    result = phone.run(TASK, each=table(PEOPLE[0]), resume=True)

    assert (statuses(result), added(app)) == (["unverified"], PEOPLE[:1])


@pytest.mark.parametrize("answer", [True, False])
def test_one_question_states_the_whole_table(answer):
    asked = []
    app, phone = taught(Contacts(save="Send invitation"), ask=lambda question: asked.append(question) or answer)

    result = phone.run(TASK, each=table(*PEOPLE))

    assert (len(asked), added(app)) == (1, PEOPLE if answer else [])
    assert result.status == ("done" if answer else "needs_approval")
    assert all(part in asked[0] for part in ("4 rows", "Di Fox, 555-0103", "Al Roe"))


@pytest.mark.parametrize(
    ("later", "questions"),
    [
        (Risk(Danger.PAY, "Go", amount="$5"), 1),
        (Risk(Danger.PAY, "Go", amount="$7"), 1),  # the row's own sum
        (Risk(Danger.PAY, "Go", amount="$70"), 2),
        (Risk(Danger.PAY, "Go", amount="$5", count=3), 2),
        (Risk(Danger.DELETE, "Go"), 2),
    ],
)
def test_the_yes_for_a_table_does_not_cover_a_step_that_has_come_to_risk_something_else(later, questions):
    asked, step = [], Tap(Selector("Go"))
    consent = TableConsent(lambda question: asked.append(question) or True, "people")

    for values, risk in ({"sum": "5"}, Risk(Danger.PAY, "Go", amount="$5")), ({"sum": "7"}, later):
        consent.for_row(Program((step,)), values, lambda: ["5", "7"])(Question(risk, step))

    assert len(asked) == questions


def test_a_table_does_not_go_on_with_a_button_that_has_come_to_pay():
    asked = []
    app, phone = taught(Contacts(save="Send invitation"), ask=lambda question: asked.append(question) or len(asked) < 2)
    phone.listener = lambda event: event["event"] == "progress" and setattr(app, "save", "Send invitation and pay $5")

    result = phone.run(TASK, each=table(*PEOPLE))

    assert (result.status != "done", added(app)) == (True, PEOPLE[:1])


def test_a_look_up_fills_a_column_of_the_results():
    _, phone = taught()
    phone.teach("what is the phone of Bo Ek", ['read "555-0007"'])

    result = phone.run("what is the phone of {who}", each=[{"who": "Zed Ash"}, {"who": "Bo Ek"}])

    with result.trace.with_name("results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["who"], row["status"], row["answer"]) for row in csv.DictReader(file)]
    assert rows == [("Zed Ash", "done", "Zed Ash, 555-0009"), ("Bo Ek", "done", "Bo Ek, 555-0007")]


def test_skills_take_a_table_too(phone, sim):
    rows = [{"what": "garlic 100 g", "n": 2}, {"what": "carrot 500 g", "n": 1}]

    result = phone.run("add {n} {what} to the cart", each=rows, app="Shop")

    assert (result.status, sim.state.cart) == ("done", {"Garlic 100 g": 2, "Carrot 500 g": 1})


def test_a_task_that_nothing_takes_is_refused_with_the_nearest_phrase():
    app, phone = taught()

    with pytest.raises(UsageError, match="tapwright teach"):
        phone.run("remove {name}, phone {phone}", each=table(*PEOPLE))
    assert app.inputs == []


@pytest.mark.parametrize("ending", [" unless it is already there", ", unless it's there.", " if it isn't there yet"])
def test_a_routine_skips_what_is_already_there_even_far_down_its_list(ending):
    app, phone = taught()
    app.rows += [(f"Person {number}", f"555-1{number}") for number in range(30)]
    before = list(app.rows)

    results = [phone.run(f"add {name}, phone 555-0009{ending}") for name in ("Zed Ash", "Zed")]

    assert ([result.status for result in results], app.rows) == (["done", "done"], [*before, ("Zed", "555-0009")])


def test_a_table_skips_what_is_already_there():
    app, phone = taught()

    phone.run(f"{TASK} unless it is already there", each=table(("Bo Ek", "555-0007"), *PEOPLE))

    assert added(app) == [PEOPLE[0], PEOPLE[1], PEOPLE[3]]
