"""Questions that are answered from the whole list, with no lesson and no model."""

import pytest

from tests.learning.toy import Box, Button, Row, Toy
from tests.support import phone_on

BILLS = [(f"Bill {letter}", "Paid", "$10.00") for letter in "ABCDEFGHIJKL"]
BILLS += [("Oat milk", "Overdue", "$1,250.50"), ("Eggs", "Overdue", "$2.25"), ("Rent of the gar…", "Done", "$9.00")]


class Bills(Toy):
    def __init__(self, rows=BILLS, *more):
        super().__init__()
        self.rows, self.more = rows, more

    def home(self):
        rows = (Row([*row, Button("Done", lambda: self.saved.append("done"))]) for row in self.rows)
        return ["Bills", Row(["Name", "State", "Amount", ""]), *rows, *self.more]


@pytest.mark.parametrize(
    ("question", "status", "answer"),
    [
        ("Is eggs on the list?", "done", "yes"),
        ("is there any jam on the list?", "done", "no"),
        ("how many are overdue?", "done", "2"),
        ("how many rows are there?", "done", "15"),
        ("what is the total amount?", "done", "1381.75"),
        ("what's the largest amount on the list?", "done", "$1,250.50"),
        ("what is the lowest amount?", "done", "$2.25"),
        ("is milk on the list?", "unverified", None),
        ("is an egg on the list?", "unverified", None),
        ("is Rent of the garage on the list?", "unverified", None),
        ("is anything late on the list?", "unverified", None),
        ("how many are over $5?", "unverified", None),
        ("how many are done?", "unverified", None),
        ("what is the total weight?", "failed", None),
        ("what is the largest name?", "failed", None),
    ],
)
def test_a_question_is_answered_only_as_far_as_the_rows_prove(question, status, answer):
    app = Bills()

    result = phone_on(app).run(question)

    assert (result.status, result.answer, app.saved) == (status, answer, [])


@pytest.mark.parametrize("question", ["is jam on the list?", "how many are Paid?", "add up the amount"])
def test_a_list_that_was_not_read_exactly_gives_no_answer(question):
    result = phone_on(Bills(BILLS[:3], "Showing 1 to 3 of 40")).run(question)

    assert (result.status, result.answer, "37 more" in result.reason) == ("unverified", None, True)


def test_a_row_that_sums_the_others_is_not_added_to_them():
    assert phone_on(Bills(BILLS[:3], Row(["Sum", "", "$30.00", ""]))).run("what is the total amount?").answer == "30.00"


def test_ticked_rows_are_counted():
    app = Toy()
    app.home = lambda: ["Chores", *(Row([Box(name), "Today"]) for name in ("Sweep", "Mop", "Dust"))]
    app.stack, app.ticked = [(app.home, ())], {"Mop", "Dust"}

    assert phone_on(app).run("how many are checked?").answer == "2"


def test_a_routine_keeps_its_question_and_leaves_the_others():
    phone = phone_on(Bills(BILLS[-3:]))
    assert phone.teach("is Eggs on the list?", ['read "Eggs"']).status == "done"

    plans = [phone.plan(question)["plan"] for question in ("is Oat milk on the list?", "what is the total amount?")]

    assert [(item["by"], item["sure"]) for (item,) in plans] == [("routine", True), ("skill", True)]
    assert "Overdue" in phone.run("is Oat milk on the list?").answer
