"""The list on the screen as a table, and rows picked by their values."""

import pytest

from tapwright import UsageError
from tests.cli.test_commands import practice
from tests.learning.toy import Button, Row, Toy
from tests.policies.tables.contacts import TASK, added, table, taught
from tests.policies.tables.test_ledger import kill_on
from tests.support import phone_on

TITLES = "Emma Dune Ulysses Beloved Rebecca Dracula Walden Ivanhoe Kim Lolita Nana Odyssey Roots Shogun Tess".split()  # noqa: SIM905
OVERDUE = ["Dune", "Ulysses", "Shogun"]


class Loans(Toy):
    """A row that is renewed moves to the end. One that is returned goes."""

    def __init__(self):
        super().__init__()
        self.loans = [[title, "Overdue" if title in OVERDUE else "Current"] for title in TITLES]

    def home(self):
        def row(loan):
            return Row([*loan, Button("Delete", lambda: self.drop(loan)), Button("Renew", lambda: self.renew(loan))])

        return ["Loans", Row(["Title", "State", "", ""]), *map(row, self.loans)]

    def drop(self, loan):
        self.saved.append(loan[0])
        self.loans.remove(loan)

    def renew(self, loan):
        self.drop(loan)
        self.loans.append([loan[0], "Renewed"])


def loans(verb="Renew", **given):
    app = Loans()
    lesson = [f'tap "{verb}" in "Tess"', *(['expect "Renewed" in "Tess"'] if verb == "Renew" else [])]
    assert phone_on(app, allow=["delete"]).teach(f"{verb.lower()} Tess", lesson).status == "done"
    app.saved.clear()
    return app, phone_on(app, **given)


def renew(phone, **given):
    return phone.run("renew {Title}", from_screen=True, **{"where": {"state": "overdue"}} | given)


def test_each_matching_row_is_done_once_though_rows_move():
    app, phone = loans()

    result = renew(phone)

    assert (result.status, app.saved, [item.values["Title"] for item in result.items]) == ("done", OVERDUE, OVERDUE)


def test_one_question_lists_the_rows_that_will_go():
    asked = []
    app, phone = loans("Delete", ask=lambda question: asked.append(question) or True)

    result = phone.run("delete {Title}", from_screen=True, where={"State": "Overdue"})

    assert (result.status, app.saved, len(asked)) == ("done", OVERDUE, 1)
    assert '"Dune"; "Ulysses"; "Shogun"' in asked[0]
    assert [(change.danger, change.step.split('"')[3]) for change in result.changes] == [("delete", t) for t in OVERDUE]


def test_an_unfinished_run_is_known_however_its_filter_is_written():
    app, phone = loans()
    with kill_on(phone, "step", 'tap "Renew"', nth=2):
        renew(phone, where={"Title": OVERDUE})

    renew(phone, where={"title": [title.lower() for title in OVERDUE]})

    assert app.saved == OVERDUE


def test_a_row_that_is_like_one_that_was_deleted_is_another():
    app, phone = loans("Delete", allow=["delete"])
    with kill_on(phone, "step", 'tap "Delete"', nth=2):
        phone.run("delete {Title}", from_screen=True, where={"State": "Overdue"})
    app.loans.append(["Dune", "Overdue"])

    phone.run("delete {Title}", from_screen=True, where={"State": "Overdue"})

    assert [loan for loan in app.loans if loan[1] == "Overdue"] == []


def test_a_row_whose_name_another_shows_in_another_column_is_refused():
    app, phone = loans("Delete", allow=["delete"])
    app.loans[0][1] = "Shogun"

    result = phone.run("delete {Title}", from_screen=True, where={"Title": "Shogun"})

    assert (app.saved, "Another row of the list also shows" in result.reason) == ([], True)


def test_an_unfinished_run_goes_on_and_a_finished_one_is_done_afresh():
    app, phone = loans()
    where = {"Title": OVERDUE}
    with kill_on(phone, "step", 'tap "Renew"', nth=2):
        renew(phone, where=where)

    renew(phone, where=where)
    assert app.saved == OVERDUE

    renew(phone, where=where)
    assert app.saved == OVERDUE * 2


def test_a_row_that_another_could_be_taken_for_is_refused():
    app, phone = loans()
    app.loans[0][0] = "Shogun"

    result = renew(phone)

    assert (app.saved, "Another row of the list also shows" in result.items[2].reason) == (OVERDUE[:2], True)


def test_a_value_that_no_row_has_touches_none_and_names_those_there_are():
    app, phone = loans()

    result = renew(phone, where={"State": "Late"})

    assert (result.status, app.saved, '"State" has "Current", "Overdue"' in result.reason) == ("done", [], True)


def test_a_column_that_the_list_lacks_is_named_with_those_it_has():
    app, phone = loans()

    result = renew(phone, where={"Status": "Overdue"})

    assert (result.status, app.saved, '"Title", "State"' in result.reason) == ("failed", [], True)


def test_where_picks_the_rows_of_a_file_by_value():
    app, phone = taught()
    rows = [row | {"owes": owes} for row, owes in zip(table(("Cy", "1"), ("Di", "2")), ["$5.00", "$50"], strict=True)]

    phone.run(TASK, each=rows, where={"owes": 5})

    assert added(app) == [("Cy", "1")]
    with pytest.raises(UsageError, match='no column "due"'):
        phone.run(TASK, each=rows, where={"due": "today"})


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--where", "State=Overdue"], "--each or --from-screen"),
        (["--from-screen", "--where", "State"], "State=Overdue"),
        (["--from-screen", "--where", "State!=Paid"], "State=Overdue"),
        (["--from-screen", "--resume", "--again"], "Leave out one"),
        (["--from-screen", "--dry-run"], "collect"),
    ],
)
def test_options_that_do_not_fit_are_refused(words, said):
    ran = practice("run", "renew {Title}", *words)

    assert (ran.exit_code, said in ran.output) == (2, True)
