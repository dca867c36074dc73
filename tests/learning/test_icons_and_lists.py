"""Lessons on an app whose button is only an icon, and whose form has a field with no hint."""

import pytest

from tapwright import UsageError
from tests.learning.toy import Button, Field, Row, Toy
from tests.support import phone_on


class Shopping(Toy):
    def home(self):
        return ["Shopping", Button("", lambda: self.go(self.form), id="app:id/btnNewEntry"), *map(Row, self.saved)]

    def form(self):
        return ["Entry", Field("Item"), Field("", id="app:id/memo"), Button("Save", self.save)]

    def save(self):
        self.saved.append([value for value in self.values.values() if value])
        self.back()

    def enter(self):
        self.focus = ""


def taught(task, *steps):
    app = Shopping()
    phone = phone_on(app)
    assert phone.teach(task, ['tap "New"', *steps, 'tap "Save"']).status == "done"
    return app, phone


def test_a_refusal_lists_the_buttons_that_have_no_text_and_where_they_are():
    result = phone_on(Shopping()).do('tap "Pencil"')

    assert 'These have no text: button "new entry" at the top' in result.reason


def test_a_word_of_the_task_that_is_also_an_id_is_no_second_slot():
    app, phone = taught("add a memo saying call Ann", 'type "call Ann" into "memo"')

    assert (phone.run("add a memo saying buy rice").status, app.saved[-1]) == ("done", ["buy rice"])


def test_two_things_joined_by_and_are_asked_about_unless_they_are_quoted():
    app, phone = taught("add bread to the list", 'type "bread" into "Item"')

    with pytest.raises(UsageError, match="may be several things"):
        phone.run("add milk and eggs to the list")
    phone.run('add "salt and pepper" to the list')

    assert app.saved == [["bread"], ["salt and pepper"]]


def test_an_enter_that_only_goes_to_the_next_field_is_not_learned():
    _, phone = taught("add bread to the list", 'type "bread" into "Item"', "press enter")

    result = phone.run("add rice to the list")

    assert (result.status, "press enter" in str(result.steps)) == ("done", False)


def test_a_question_is_not_learned_from_a_lesson_that_reads_no_answer():
    phone = phone_on(Shopping())

    result = phone.teach("what is the form called?", ['tap "New"'])

    assert (result.status, "end with a `read`" in result.reason) == ("failed", True)
