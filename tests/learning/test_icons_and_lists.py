"""Lessons on an app whose button is only an icon, and whose form has a field with no hint."""

import pytest

from tapwright import UsageError
from tests.learning.toy import Button, Field, Row, Toy
from tests.support import Slides, button, dialog, dump, node, phone_on, text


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


def test_plus_is_the_nameless_button_that_floats_in_the_corner():
    app = Slides(
        lambda _: dump(button(100, left=20, right=120), button(2100, left=900, right=1000), text(400, "Goals"))
    )

    phone_on(app).do('tap "+"')

    assert [point.y for point in app.taps] == [2150]


def test_a_card_of_captions_and_figures_is_read_a_line_at_a_time():
    figures = {"Income": "2870.0", "Expense": "1136.0", "Balance": "1734.0"}
    cells = [
        text(900 + 100 * line, words, left=40 + 300 * column, right=300 + 300 * column)
        for line, (name, figure) in enumerate(figures.items())
        for column, words in enumerate((name, ":", figure))
    ]
    app = Slides(lambda _: dump(node((0, 880, 1080, 1250), *cells, clickable=True)))

    assert phone_on(app).do('read "Expense"').answer == "Expense, 1136.0"


@pytest.mark.parametrize(
    ("message", "is_asked"),
    [("Press Confirm to Save", False), ("This will save the order and dispatch a courier.", True)],
)
def test_a_dialog_that_only_asks_again_whether_to_save_needs_no_consent(message, is_asked):
    parts = text(1000, "Save"), text(1100, message), button(1250, "NO", 400, 600), button(1250, "CONFIRM", 620, 940)
    app = Slides(lambda _: dialog(*parts))

    assert (phone_on(app).do('tap "CONFIRM"').status == "needs_approval") is is_asked


def test_icons_that_share_one_description_are_named_by_their_ids():
    icons = [
        button(100, left=left, right=left + 100, desc="Notes", id=f"app:id/image{name}")
        for left, name in ((20, "Back"), (900, "Save"))
    ]
    app = Slides(lambda _: dump(*icons))

    phone_on(app).do('tap "Save"')

    assert [point.x for point in app.taps] == [950]


def test_a_note_that_was_a_number_in_its_lesson_takes_words():
    app = Shopping()
    app.form = lambda: ["Entry", Field("Note"), Button("Save", app.save)]
    phone = phone_on(app)
    phone.teach("make a new entry say 48570", ['tap "New"', 'type "48570" into "Note"', 'tap "Save"'])

    phone.run("make a new entry say Concert tickets")

    assert app.saved[-1] == ["Concert tickets"]


def test_a_bar_whose_actions_are_all_selected_tabs_offers_each():
    names = {128: "Delete", 600: "Redo"}
    tabs = (node((x, 2200, x + 300, 2400), text(2300, name, x, x + 300), selected=True) for x, name in names.items())
    bar = dump(text(100, "History"), node((0, 2200, 1080, 2400), *tabs))
    app = Slides(lambda _: bar)

    phone_on(app).do('tap "Redo"')

    assert [point.x for point in app.taps] == [750]


@pytest.mark.parametrize(
    ("asked", "facts"),
    [
        ("Delete", {"desc": "Empty trash"}),
        ("Trash", {"id": "app:id/delete_all"}),
        ("Add", {"desc": "New folder"}),
        ("+", {"id": "app:id/fab_call"}),
    ],
)
def test_an_icon_that_does_something_else_is_not_taken(asked, facts):
    app = Slides(lambda _: dump(text(400, "Files"), button(2100, left=900, right=1000, **facts)))

    phone_on(app, allow=["delete"]).do(f'tap "{asked}"')

    assert app.taps == []
