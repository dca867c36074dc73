"""A lesson whose last screen does not show its record."""

from functools import partial

import pytest

from tests.learning.toy import Button, Field, Row, Tab, Toy
from tests.support import phone_on


class Plants(Toy):
    """A plant's note shows only in its own form. With `saves_itself`, leaving the form saves it."""

    def __init__(self, saves_itself):
        super().__init__()
        self.notes = {"Fern": "shade", "Basil": "sun", "Ivy": "wall", "Aloe": "dry"}
        self.saves_itself, self.loses_saves, self.open = saves_itself, False, None

    def home(self):
        return ["Plants", *(Row([name, "Indoors"], partial(self._open, name)) for name in self.notes)]

    def plant(self):
        return ["Care", Field("Note"), *[Button("Save", self._save)][self.saves_itself :]]

    def back(self):
        if self.saves_itself and self.open:
            self._keep()
        self.open = None
        super().back()

    def _open(self, name):
        self.open, self.values["Note"] = name, self.notes[name]
        self.go(self.plant)

    def _keep(self):
        if not self.loses_saves:
            self.notes[self.open] = self.values["Note"]

    def _save(self):
        self._keep()
        self.back()


@pytest.mark.parametrize("ending", ['tap "Save"', "press back"])
@pytest.mark.parametrize("loses_saves", [False, True])
def test_an_edit_that_the_list_does_not_show_is_checked_by_opening_it_again(ending, loses_saves):
    app = Plants(saves_itself=ending == "press back")
    lesson = phone_on(app).teach("note mist daily for Basil", ['tap "Basil"', 'type "mist daily" into "Note"', ending])
    app.loses_saves = loses_saves

    result = phone_on(app).run("note repot soon for Ivy")

    assert (result.status == "done") is not loses_saves, (lesson.reason, result.reason)
    assert app.notes == {
        "Fern": "shade",
        "Basil": "mist daily",
        "Ivy": "wall" if loses_saves else "repot soon",
        "Aloe": "dry",
    }


class Wishes(Toy):
    def __init__(self):
        super().__init__()
        self.tab, self.saved, self.loses_saves = "Add", ["A kite"], False

    def home(self):
        tabs = Row(
            [Tab(name, name == self.tab, partial(setattr, self, "tab", name)) for name in ("Add", "Help", "All")]
        )
        pages = {"Add": [Field("Wish"), Button("Save", self._save)], "Help": ["Write a wish"], "All": self.saved}
        return ["Wishes", tabs, *pages[self.tab]]

    def _save(self):
        self.saved += [] if self.loses_saves else [self.values["Wish"]]
        self.values.clear()


@pytest.mark.parametrize("loses_saves", [False, True])
def test_a_record_on_another_tab_is_found_there(loses_saves):
    app = Wishes()
    lesson = phone_on(app).teach("wish for Red boots", ['type "Red boots" into "Wish"', 'tap "Save"'])
    app.loses_saves = loses_saves

    result = phone_on(app).run("wish for Blue skates")

    assert (result.status == "done") is not loses_saves, (lesson.reason, result.reason)
    assert app.saved == ["A kite", "Red boots", *["Blue skates"][loses_saves:]]
