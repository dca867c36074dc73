"""A table's passwords are typed, and are then in no result, question or stored file."""

import pytest

from tapwright.api.tables import results_as_csv
from tests.learning.apps import Diary
from tests.support import phone_on

PASSWORDS = ["walnut", "Quince-77", "Damson-31", "Medlar-58"]


class Accounts(Diary):
    """It lists each login, and never its password."""

    def __init__(self):
        super().__init__("Login", "Password")
        self.keys = []

    def _save(self):
        self.keys.append(self.values.pop("Password"))
        super()._save()


@pytest.mark.parametrize("column", ["password", "second"])
def test_no_password_is_shown_or_stored_whether_or_not_its_row_is_done(column, home, tmp_path):
    app = Accounts()
    phone = phone_on(app)
    lesson = ['type "ann" into "Login"', 'type "Pear-19" into "Password"', 'tap "Save"']
    phone.teach("enrol ann with password Pear-19", lesson)
    table = tmp_path / "users.csv"
    table.write_text(f"login,{column},old_pin\nbo,walnut,Quince-77\n,Damson-31,\nEk, Cy,Medlar-58,1\n")

    result = phone.run(f"enrol {{login}} with password {{{column}}}", each=table)

    stored = [file.read_text("utf-8", "replace") for file in home.rglob("*") if file.is_file()]
    kept = "".join([str(result.to_dict()), results_as_csv(result.items), *stored])
    assert (app.keys[1], result.items[0].values["login"]) == ("walnut", "bo")
    assert [password for password in PASSWORDS if password in kept] == []
