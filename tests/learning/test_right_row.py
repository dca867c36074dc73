"""A routine touches the row that its task names, or nothing."""

from functools import partial

import pytest

from tapwright import UsageError
from tapwright.language import Selector, Tap
from tapwright.learning import lines
from tests.cli.test_commands import practice
from tests.learning.apps import Club
from tests.learning.test_lessons import LOCKER, LOCKER_STEPS
from tests.learning.test_routines import ASKED, STEPS, TAUGHT, routine_file, summary
from tests.learning.toy import Box, Button, Field, Row, Toy
from tests.support import Slides, dump, node, phone_on, text


class Tickets(Toy):
    def __init__(self, *names):
        super().__init__()
        self.names, self.stamped = names, []

    def home(self):
        rows = (
            Row([name, "Open", Button("Confirm", partial(self.stamped.append, n))]) for n, name in enumerate(self.names)
        )
        return ["Tickets", *rows, *(f"Confirmed {n}" for n in self.stamped)]


def test_a_row_that_only_its_place_tells_apart_is_refused(home):
    result = phone_on(Tickets("Ticket", "Ticket", "Ticket")).teach("confirm my ticket", ['tap "Confirm" nth 2'])

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert "Nothing but its place" in result.reason


class Captioned(Toy):
    """Each row's title has a caption, and the row has two icons with no name."""

    def __init__(self, *names):
        super().__init__()
        self.names, self.pinned, self.starred = names, [], []

    def home(self):
        def icons(name):
            return [Button("", partial(marked.append, name)) for marked in (self.pinned, self.starred)]

        rows = (Row([f"Title : {name}", *icons(name)]) for name in self.names)
        return [f"{len(self.pinned)} pinned, {len(self.starred)} starred", *rows]


@pytest.mark.parametrize(("verb", "nth", "kept"), [("pin", 1, "pinned"), ("star", 2, "starred")])
def test_one_of_a_rows_icons_is_touched_only_in_the_row_with_the_whole_name(verb, nth, kept):
    others = [f"Errand {letter * 3}" for letter in "abcdefghijkl"]
    app = Captioned("Dentist", "Gifts for Mum", "Twin", "Twin", *others, "Gifts")
    phone = phone_on(app)
    phone.teach(f"{verb} the memo Dentist", [f'tap button "" in "Dentist" nth {nth}'])

    twins = phone.run(f"{verb} the memo Twin")
    phone.run(f"{verb} the memo Gifts")

    assert (twins.status, getattr(app, kept), len(app.pinned + app.starred)) == ("failed", ["Dentist", "Gifts"], 2)


def note_page(*lines):
    return Slides(dump(text(100, "Dentist"), *(text(600 + 110 * place, line) for place, line in enumerate(lines))))


def test_a_heading_is_read_as_the_text_under_it():
    assert phone_on(note_page("Note", "Ask about the guard")).do('read "Note"').answer == "Ask about the guard"


def test_a_lesson_that_reads_only_a_caption_is_refused():
    result = phone_on(note_page("Note")).teach("what did I write down?", ['read "Note"'])

    assert (result.status, "only its own words" in result.reason) == ("failed", True)


def test_a_selector_that_finds_the_lessons_row_for_another_value_is_refused(home, monkeypatch):
    proposed = lines.TargetSelection.steps_for

    def with_a_fixed_fallback(selection, move, step):
        steps = proposed(selection, move, step)
        return [*steps, Tap(Selector("Bram Holt"))] if move.target.title == "Bram Holt" else steps

    monkeypatch.setattr(lines.TargetSelection, "steps_for", with_a_fixed_fallback)

    result = phone_on(Club()).teach(LOCKER, LOCKER_STEPS)

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert 'reached the row of "Bram Holt"' in result.reason


@pytest.mark.parametrize("line", ['tap "Confirm" nth 2', 'tap id "row-17"'])
def test_an_older_routine_that_chooses_by_position_asks_before_its_first_touch(home, line):
    path = home / "apps" / "toy" / "routines" / "confirm.toml"
    path.parent.mkdir(parents=True)
    steps = f"""steps = \'\'\'\n{line}\nexpect "{{name}}"\n\'\'\'"""
    path.write_text(
        f'version = 2\napp = "Toy"\npackage = "app"\nphrases = ["confirm {{name}}"]\n{steps}\n'
        '[slots.name]\ntype = "text"\nexample = "Opera"\n'
    )
    app = Tickets("Ballet", "Opera", "Circus")

    with pytest.raises(UsageError, match="choose by position"):
        phone_on(app).run("confirm Circus")

    assert app.taps == []


def test_a_correction_after_save_is_learned_as_the_right_task(phone, sim, home):
    wrong = [step.replace("Tuesday", "Monday") for step in STEPS]
    phone.teach(TAUGHT, [*wrong, 'tap "6:15"', 'tap "Monday"', 'tap "Tuesday"', 'tap "Save"'], app="Clock")

    result = phone.run(ASKED)

    assert (result.status, summary(sim)[-1]) == ("done", ("12:30 PM", ["Friday", "Sunday"], False)), routine_file(
        home
    ).read_text()


def test_a_trial_fills_the_form_and_saves_nothing():
    app = Club()
    phone_on(app).teach(LOCKER, LOCKER_STEPS)
    other = list(app.lockers)[3]

    result = phone_on(app).try_out(f"give {other} locker 9")

    assert (result.status, app.values["Locker number"], app.saved) == ("done", "9", [("Bram Holt", "52")])
    assert 'stopped before `tap "Save"' in result.reason


class Packing(Toy):
    def home(self):
        return ["Packing", *map(Box, ("Tent", "Stove", "Map", "Torch"))]


def test_a_trial_stops_before_a_tick_which_is_kept_at_once():
    app = Packing()
    phone_on(app).teach("tick off Stove", ['tap "Stove"'])

    results = [phone_on(app).try_out(f"tick off {thing}").status for thing in ("Map", "Kayak")]

    assert (results, app.ticked) == (["done", "failed"], {"Stove"})


def test_a_trial_is_refused_for_what_is_no_routine():
    ran = practice("run", "add rice to the cart", "--app", "Shop", "--trial")

    assert ran.exit_code == 2
    assert "A trial is of one routine" in ran.output


def test_a_logged_out_app_is_reported_as_that():
    app = Club()
    phone_on(app).teach(LOCKER, LOCKER_STEPS)
    app.stack = [
        (lambda: ["Welcome", Field("Email"), Field("Password", is_secret=True), Button("Forgot password?")], ())
    ]

    result = phone_on(app).run(LOCKER)

    assert (result.status, app.taps[3:]) == ("failed", [])
    assert "Log in, and run the task again" in result.reason


class Memos(Toy):
    """Its field has no hint, and an id that is a word of the task."""

    def __init__(self):
        super().__init__()
        self.folders = {"Work": ["Agenda", "Budget"], "Home": ["Paint"], "Trips": ["Visa"]}

    def home(self):
        return ["Folders", *(Row([name, "Folder"], partial(self.go, self.folder, name)) for name in self.folders)]

    def folder(self, name):
        rows = (Row([memo, "Draft"], partial(self.go, self.editor, name, memo)) for memo in self.folders[name])
        return ["Memos", *rows]

    def editor(self, name, memo):
        return ["Edit", Row([Field("", "app:id/memo"), Button("Save", partial(self._save, name, memo))])]

    def _save(self, name, memo):
        self.folders[name][self.folders[name].index(memo)] = self.values[""]
        self.back()


def test_slots_take_the_tasks_nouns_and_an_id_is_no_value():
    app = Memos()
    steps = ['tap "Work"', 'tap "Budget"', 'tap "memo"', 'type "Forecast"', 'tap "Save"']
    phone_on(app).teach("in the folder Work, rename the memo Budget to Forecast", steps)
    task = "in the folder Home, rename the memo Paint to Tiles"

    (planned,) = phone_on(app).plan(task)["plan"]
    result = phone_on(app).run(task)

    assert (result.status, app.folders["Home"]) == ("done", ["Tiles"]), result.reason
    assert sorted(planned["values"].values()) == ["Home", "Paint", "Tiles"]
    assert not any(name[-1].isdecimal() for name in planned["values"]), planned


class Timer(Toy):
    """Its keys fill in the seconds first."""

    def __init__(self):
        super().__init__()
        self.keys = ""

    def home(self):
        figures = self.keys.zfill(4)
        rows = (Row([Button(key, partial(self._press, key)) for key in row]) for row in ("123", "456", "789", "0"))
        return ["Timer", f"{figures[:2]}m {figures[2:]}s", *rows, Button("Start", self._start)]

    def _press(self, key):
        self.keys += key

    def _start(self):
        self.saved.append(self.keys)
        self.keys = ""


def test_keys_that_fill_minutes_and_seconds_are_not_taken_for_typing_the_minutes():
    app = Timer()
    phone_on(app).teach("time 10 minutes", [*(f'tap button "{key}"' for key in "1000"), 'tap "Start"'])

    phone_on(app).run("time 10 minutes")

    assert app.saved == ["1000", "1000"]


def test_a_delete_that_is_shown_only_as_far_as_its_button_is_refused(home):
    app = Club()
    app.member = lambda name: [name, "Member since May", Button("Delete")]

    result = phone_on(app).teach("delete Bram Holt", ['tap "Bram Holt"'])

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert "Show it to the end" in result.reason


class Result(Button):
    """A field that a tap opens."""


class Timesheet(Toy):
    def __init__(self):
        super().__init__()
        self.lengths = {"Invoices": "50 minutes", "Team meeting notes": "25 minutes", "Team meeting": "55 minutes"}

    def home(self):
        query = self.values["Search"]
        found = (name for name in self.lengths if query and query in name)
        return ["Timesheet", Field("Search"), *(Result(name, partial(self.go, self.entry, name)) for name in found)]

    def entry(self, name):
        return ["Entry", Row(["Length", self.lengths[name]])]

    def _node(self, part, box):
        drawn = super()._node(part, box)
        return node(box, kind="EditText", text=part.label, clickable=True) if isinstance(part, Result) else drawn


def test_a_result_that_is_a_field_is_known_by_the_value_that_it_holds():
    steps = ['type "Invoices" into "Search"', 'tap field ""', 'read "Length"']
    phone_on(Timesheet()).teach("how long did I spend on Invoices?", steps)
    app = Timesheet()
    del app.lengths["Team meeting"]

    among_others = phone_on(Timesheet()).run("how long did I spend on Team meeting?")
    only_a_longer_one = phone_on(app).run("how long did I spend on Team meeting?")

    assert (among_others.status, among_others.answer) == ("done", "Length, 55 minutes")
    assert (only_a_longer_one.status, only_a_longer_one.answer) == ("failed", None)
