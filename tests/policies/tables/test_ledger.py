"""Which rows are skipped, repeated, looked for or asked about, judged by what the app then holds."""

import contextlib
import sqlite3
from functools import partial

import pytest

from tapwright import UsageError
from tapwright.policies.tables.keys import as_if_saved
from tests.cli.test_commands import tapwright
from tests.learning.test_routines import STEPS, TAUGHT
from tests.learning.toy import Box, Button, Field, Row, Toy
from tests.policies.tables.contacts import TASK, Killed, added, table, taught
from tests.policies.tables.served import Fault, Served
from tests.support import phone_on

CY, DI, AL, ED, FLO = (("Cy", "0102"), ("Di", "0103"), ("Al", "0104"), ("Ed", "0105"), ("Flo", "0106"))


def served(*faults, is_a_site=True):
    app, phone = taught(Served(is_a_site))
    app.accounts["mine"].pop()
    left = iter(faults)
    app.next_fault = lambda: (next(left, Fault.NONE), 30)
    return app, phone


def kill_on(phone, kind, step, nth=1):
    def hear(event):
        nonlocal nth
        nth -= event["event"] == kind and event["step"].startswith(step)
        if nth == 0:
            phone.listener = None
            raise Killed

    phone.listener = hear
    return contextlib.suppress(Killed)


def test_a_table_that_is_run_again_skips_its_rows_and_counts_them():
    app, phone = taught()
    phone.run(TASK, each=table(CY, DI))
    app.inputs.clear()

    result = phone.run("please add {who} with phone {tel}", each=[{"tel": tel, "who": who} for who, tel in (DI, CY)])

    assert (result.status, [item.skipped for item in result.items], app.inputs) == ("done", [True, True], [])
    assert "Skipped as done before: 2 of 2" in result.reason


def test_a_corrected_cell_is_the_only_row_that_is_done_again():
    app, phone = taught()
    phone.run(TASK, each=table(CY, ("D\ni", DI[1])))

    phone.run(TASK, each=table(CY, DI))

    assert added(app) == [CY, DI]


def test_again_repeats_the_rows_and_can_be_resumed():
    app, phone = taught()
    phone.run(TASK, each=table(CY, DI))
    with kill_on(phone, "step", 'tap "New', nth=2):
        phone.run(TASK, each=table(CY, DI), again=True)

    phone.run(TASK, each=table(CY, DI), resume=True)

    assert added(app) == [CY, DI, CY, DI]


def test_an_interrupted_repeat_is_finished_by_the_same_command_and_a_finished_one_is_repeated():
    app, phone = taught()
    with kill_on(phone, "step", 'tap "New', nth=2):
        phone.run(TASK, each=table(CY, DI), again=True)

    phone.run(TASK, each=table(CY, DI), again=True)
    assert added(app) == [CY, DI]

    phone.run(TASK, each=table(CY, DI), again=True)
    assert added(app) == [CY, DI, CY, DI]


def test_identical_rows_are_each_done_though_a_filter_takes_one_at_a_time():
    app, phone = taught()
    rows = [{"name": "Cy", "phone": "0102", "site": site} for site in ("North", "South")]

    for where in {"site": "South"}, {"site": "North"}, {"site": "South"}, None:
        phone.run(TASK, each=rows, where=where)

    assert added(app) == [CY, CY]


class Phones(Toy):
    def __init__(self):
        super().__init__()
        self.numbers, self.opened = {"Ann Lee": "0100", "Bo Ek": "0200", "Cy Orr": "0300"}, None

    def home(self):
        if self.opened:
            return [self.opened, Field("Phone"), Button("Save", self.save)]
        return [
            "People",
            *(Row([*pair, Button("Edit", partial(setattr, self, "opened", pair[0]))]) for pair in self.numbers.items()),
        ]

    def save(self):
        self.numbers[self.opened], self.opened = self.values.pop("Phone"), None


def test_a_value_that_is_changed_and_changed_back_is_set_again():
    app = Phones()
    phone = phone_on(app)
    phone.teach(
        "set the phone of Ann Lee to 0101", ['tap "Edit" in "Ann Lee"', 'type "0101" into "Phone"', 'tap "Save"']
    )

    for number in "0202", "0999", "0202":
        rows = table(("Bo Ek", number), ("Cy Orr", "0303"))
        result = phone.run("set the phone of {name} to {phone}", each=rows, resume=True)

    assert (app.numbers["Bo Ek"], [item.skipped for item in result.items]) == ("0202", [False, True])


def test_a_longer_name_is_not_taken_for_that_of_a_row_whose_save_was_lost():
    app, phone = served(Fault.SAVE_LOST)
    app.accounts["mine"].append(("Cy (work)", CY[1]))
    app.reload()

    results = [phone.run(TASK, each=table(CY)) for _ in range(2)]

    assert ([result.status for result in results], CY in app.held()) == (["unverified"] * 2, False)


def test_a_row_that_the_app_took_and_lists_in_another_form_is_not_entered_again():
    app, phone = served()
    app.listed = lambda start, end: [(name[:3], number) for name, number in app.rows[start:end]]

    results = [phone.run(TASK, each=table(("Maria Fernanda", "0102"))) for _ in range(2)]

    assert (results[1].status, len(app.held())) == ("unverified", 1)


def test_an_old_record_is_not_taken_for_that_of_a_repeat_whose_save_was_lost():
    app, phone = served(Fault.NONE, Fault.SAVE_LOST)
    phone.run(TASK, each=table(CY))
    phone.run(TASK, each=table(CY), again=True)

    result = phone.run(TASK, each=table(CY))

    assert (result.status, app.held()) == ("unverified", [CY])


@pytest.mark.parametrize(
    ("answers", "expected"),
    [([True], [CY, DI, AL, ED]), ([False, True], [CY, DI, CY, AL, ED]), ([False, False], None), (None, None)],
)
def test_a_mostly_new_table_with_a_done_row_is_asked_about(answers, expected):
    app, phone = taught(**({"ask": lambda question: answers.pop(0)} if answers else {}))
    phone.run(TASK, each=table(CY, DI))

    with (
        pytest.raises(UsageError, match=r"row 2 .*--resume.*--again") if expected is None else contextlib.nullcontext()
    ):
        phone.run(TASK, each=table(CY, AL, ED))

    assert added(app) == (expected or [CY, DI])


@pytest.mark.parametrize("resume", [True, False])
def test_rows_that_lost_their_zeros_in_saving_stop_the_table(resume):
    app, phone = taught()
    phone.run(TASK, each=table(CY, DI))

    with pytest.raises(UsageError, match=r"2 rows \(2, 3\) may have been done before, and changed in saving"):
        phone.run(TASK, each=table(("Cy", "102"), ("Di", "103"), AL), resume=resume)
    assert added(app) == [CY, DI]


@pytest.mark.parametrize(
    ("first", "saved"),
    [
        ("0171234", "171234"),
        ("+4917612345678", "4917612345678"),
        ("1.50", "1.5"),
        ("1,250.00", "1250"),
        ("110101199003077123", "110101199003077000"),
        ("2027-03-04", "3/4/2027"),
        ("2027-03-04", "04.03.2027"),
        ("2027-03-14", "3/14/27"),
        ("4 March 2027", "4-Mar-27"),
        ("07:30", "7:30:00 AM"),
    ],
)
def test_a_cell_is_known_again_after_a_spreadsheet_has_rewritten_it(first, saved):
    assert as_if_saved(first) == as_if_saved(saved) != as_if_saved("17")


def test_another_fixed_value_or_account_is_another_job():
    app, phone = served()
    for task in "add {name}, phone 555-0001", "add {name}, phone 555-0002":
        phone.run(task, each=table(CY))
    app.profile = "theirs"
    app.reload()

    phone.run(task, each=table(CY))

    assert (app.held(), app.held("theirs")) == ([("Cy", "555-0001"), ("Cy", "555-0002")], [("Cy", "555-0002")])


def test_teaching_the_task_again_keeps_its_job():
    app, phone = taught()
    phone.run(TASK, each=table(CY))
    taught(app)

    phone.run(TASK, each=table(CY))

    assert added(app) == [CY]


def test_a_row_that_was_stored_behind_a_504_is_found_at_once():
    app, phone = served(Fault.ANSWER_LOST)

    result = phone.run(TASK, each=table(CY, DI))

    assert (result.status, app.held()) == ("done", [CY, DI])


@pytest.mark.parametrize("fault", [Fault.SAVE_LOST, Fault.STORED_AFTER_504, Fault.SLOW])
@pytest.mark.parametrize("is_a_site", [True, False])
def test_a_row_with_no_sure_answer_is_looked_for_and_waited_for(fault, is_a_site):
    app, phone = served(fault, is_a_site=is_a_site)
    first = phone.run(TASK, each=table(CY))

    second = phone.run(TASK, each=table(CY))

    assert (first.status != "done", second.status, app.held()) == (True, "done", [CY])


def test_a_list_that_lacks_the_rows_that_are_done_proves_nothing():
    app, phone = served(Fault.NONE, Fault.STORED_AFTER_504)
    phone.run(TASK, each=table(CY, DI))
    app.reload = lambda: setattr(app, "rows", app.accounts["mine"][:2]) or setattr(app, "form", None)

    result = phone.run(TASK, each=table(CY, DI))

    assert (result.status, app.held()) == ("unverified", [CY, DI])


def test_a_row_that_was_surely_refused_is_tried_again_with_no_wait():
    app, phone = served()
    app.refused = ("Cy",)
    phone.run(TASK, each=table(CY))
    app.refused, began = (), app.clock.now()

    phone.run(TASK, each=table(CY))

    assert (app.held(), app.clock.now() - began < 30) == ([CY], True)


def test_a_task_that_only_reads_always_runs():
    app, phone = taught()
    phone.teach("what is the phone of Bo Ek", ['read "555-0007"'])
    phone.run("what is the phone of {who}", each=[{"who": "Zed Ash"}])
    app.rows[1] = ("Zed Ash", "555-0001")

    results = [phone.run("what is the phone of {who}", each=[{"who": "Zed Ash"}], resume=on) for on in (False, True)]

    assert [result.items[0].answer for result in results] == ["Zed Ash, 555-0001"] * 2


def test_skills_that_only_search_always_run_and_those_that_add_do_not(phone, sim):
    for _ in range(2):
        searched = phone.run("search for {what}", each=[{"what": "rice"}], app="Shop")
        phone.run("add 2 {what} to the cart", each=[{"what": "garlic 100 g"}], app="Shop")

    assert (searched.items[0].skipped, sim.state.cart) == (False, {"Garlic 100 g": 2})


class Groceries(Toy):
    def __init__(self):
        super().__init__()
        self.saved = ["Tea", "Jam"]

    def home(self):
        rows = (Row([Box(name), "1 pack"]) for name in self.saved)
        return ["Groceries", Field("Item"), Button("Add", lambda: self.saved.append(self.values.pop("Item"))), *rows]


def test_a_weekly_list_restocks_what_was_ticked_off_or_has_gone():
    app = Groceries()
    phone = phone_on(app)
    phone.teach("put Rice on the list", ['type "Rice" into "Item"', 'tap "Add"'])
    task, rows = "put {item} on the list unless it is already there", [{"item": name} for name in ("Tea", "Jam", "Oil")]
    phone.run(task, each=rows)
    app.ticked.add("Tea")
    app.saved.remove("Oil")

    phone.run(task, each=rows)

    assert app.saved == ["Tea", "Jam", "Rice", "Tea", "Oil"]


def test_the_ledger_holds_no_cell(home):
    _, phone = taught()

    phone.run(TASK, each=table(("Cyrilla", "555-0102")))

    assert not any(cell in (home / "ledger.sqlite3").read_bytes() for cell in (b"Cyrilla", b"555-0102"))


def test_a_ledger_that_is_damaged_or_newer_is_left_alone_and_nothing_is_touched(home):
    app, phone = taught()
    with contextlib.closing(sqlite3.connect(home / "ledger.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")

    with pytest.raises(UsageError, match="upgrade Tapwright"):
        phone.run(TASK, each=table(CY))
    (home / "ledger.sqlite3").write_text("not a database" * 20)
    with pytest.raises(UsageError, match="is damaged"):
        phone.run(TASK, each=table(CY))
    assert app.inputs == []


def test_a_reset_practice_phone_has_no_rows_done(phone, sim):
    phone.teach(TAUGHT, STEPS, app="Clock")
    task, rows = "set an alarm at {at} every Monday, disable the vibration", [{"at": "5:10 am"}]
    phone.run(task, each=rows)

    tapwright("practice", "--reset")

    assert not phone.run(task, each=rows).items[0].skipped
