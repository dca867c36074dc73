"""Lessons with no step written, on small apps that do what real ones were seen to."""

from datetime import date

import pytest

from tapwright import UsageError
from tests.controls.android import Trip
from tests.learning.doing import show
from tests.learning.toy import Button, Field, Row, Toy
from tests.support import listing, node, phone_on, text


class People(Toy):
    """A person's page has no captions, and the form writes a phone number in its own way."""

    def __init__(self):
        super().__init__()
        self.people = {"Ann Lee": ["ann@example.org", "Oslo"], "Bo Ek": ["bo.ek@example.com", "Rome"]}

    def home(self):
        rows = (Row([name], lambda own=name: self.go(self.person, own)) for name in self.people)
        return ["People", Button("New", lambda: self.go(self.form)), *rows]

    def person(self, name):
        return [name, *self.people[name]]

    def form(self):
        return ["New person", Field("Name"), Field("Phone"), Button("Save", self.save)]

    def write(self, text, replacing, slowly=False):
        is_a_number = self.focus == "Phone" and text.isdecimal()
        super().write(f"({text[:3]}) {text[3:6]}-{text[6:]}" if is_a_number else text, replacing)

    def save(self):
        self.people[self.values["Name"]] = [self.values["Phone"]]
        self.back()


def test_a_number_that_its_field_formats_is_a_slot():
    app = People()
    phone = phone_on(app)
    show(phone, "add Cy Day with the number 4085550172", "New", "Name", ">Cy Day", "Phone", ">4085550172", "Save")

    result = phone.run("add Di Fox with the number 6465550115")

    assert (result.status, app.people["Di Fox"]) == ("done", ["(646) 555-0115"])


def test_an_address_with_no_caption_is_read_by_its_shape():
    phone = phone_on(People())
    show(phone, "what is the email of Ann Lee?", "Ann Lee", "ann@example.org")

    assert phone.run("what is the email of Bo Ek?").answer == "bo.ek@example.com"


def test_an_answer_that_only_its_own_words_name_is_refused():
    app = People()
    app.person = lambda name: ["Oslo"]

    lesson = show(phone_on(app), "where is Ann Lee?", "Ann Lee", "Oslo")

    assert (lesson.status, 'Nothing names "Oslo"' in lesson.reason) == ("failed", True)


class Plans(Toy):
    def __init__(self):
        super().__init__()
        self.open, self.archived = ["Core", "Legs", "Arms", "Back pain"], []

    def home(self):
        def row(name):
            return Row([name, Button("", lambda: self.go(self.menu, name), id="app:id/ic_ellipsis")], lambda: None)

        return ["Plans", *map(row, self.open), *(["Archive"] if self.archived else []), *map(row, self.archived)]

    def menu(self, name):
        return ["Options", Button("Put away", lambda: self.put_away(name)), Button("Copy"), Button("Print")]

    def put_away(self, name):
        self.open.remove(name)
        self.archived.append(name)
        self.back()


def test_a_row_that_moves_under_a_heading_is_the_record():
    app = Plans()
    phone = phone_on(app)
    show(phone, "archive the Legs plan", ("ellipsis", "Legs"), "Put away")

    result = phone.run("archive the Arms plan")

    assert (result.status, app.archived) == ("done", ["Legs", "Arms"]), result.reason


class Player(Toy):
    """Its bar of buttons is not declared as tabs, and adding a song shows nothing until the queue is opened."""

    def __init__(self):
        super().__init__()
        self.queue = ["Blue Hour", "Open Road"]

    def bar(self):
        pages = {"Now playing": self.home, "Find": self.find, "About": lambda: ["About", self.bar()]}
        return Row([Button(name, lambda own=page: self.go(own)) for name, page in pages.items()])

    def home(self):
        return ["Now playing", self.bar(), *(Row([song], lambda: None) for song in self.queue)]

    def find(self):
        add = Button("Add to queue", lambda: self.queue.append(self.values.pop("Song")))
        return ["Any song", self.bar(), Field("Song"), add, "Any file", "Any folder", "Any stream"]


def test_the_record_is_sought_behind_the_bar_that_names_the_first_page():
    app = Player()
    phone = phone_on(app)
    show(phone, "queue Tin Roof", "Find", "Song", ">Tin Roof", "Add to queue")

    result = phone.run("queue Salt Air")

    assert (result.status, app.queue[2:]) == ("done", ["Tin Roof", "Salt Air"]), result.reason


class Films(Toy):
    """A new film goes on top, and the list stays where it was."""

    def __init__(self):
        super().__init__()
        self.films, self.kind, self.stars = [(f"Film {letter}", "Movie") for letter in "ABCDEFGHIJKLMNOP"], "", 0

    def home(self):
        rows = [Row(list(film), lambda: None) for film in self.films]
        return ["Watchlist", *rows[:6], Button("New", lambda: self.go(self.form)), *rows[6:]]

    def form(self):
        kinds = [Button(kind, lambda own=kind: setattr(self, "kind", own)) for kind in ("Movie", "Series")]
        stars = [Button(f"Rate {n}", lambda own=n: setattr(self, "stars", own)) for n in range(1, 6)]
        return ["New film", Field("Title"), Row(kinds), Row(stars), Button("Save", self.save)]

    def save(self):
        self.films.insert(0, (self.values["Title"], self.kind))
        self.back()
        self.offset = 180


def test_a_record_above_the_view_is_found_and_a_star_is_a_slot():
    app = Films()
    phone = phone_on(app)
    show(phone, "add the series Dark with 4 stars", "New", "Title", ">Dark", "Series", "Rate 4", "Save")

    result = phone.run("add the series Fargo with 2 stars")

    assert (result.status, app.films[0], app.stars) == ("done", ("Fargo", "Series"), 2), result.reason


class Errands(Toy):
    """Its pencil shows or hides each row's star, and stays as it was left."""

    def __init__(self):
        super().__init__()
        self.is_editing, self.errands = False, dict.fromkeys(["Post office", "Bank", "Chemist"], "Whenever")

    def home(self):
        def row(name):
            star = Button("Hurry", lambda: self.errands.update({name: "Urgent"}))
            return Row([name, self.errands[name], *[star][: self.is_editing]], lambda: None)

        pencil = Button("Arrange", lambda: setattr(self, "is_editing", not self.is_editing))
        return ["Errands", pencil, *map(row, self.errands)]


@pytest.mark.parametrize("is_left_editing", [True, False])
def test_a_mode_that_the_lesson_left_on_is_not_switched_off_by_the_next_run(is_left_editing):
    app = Errands()
    phone = phone_on(app)
    show(phone, "hurry up the Bank errand", "Arrange", ("Hurry", "Bank"))
    app.is_editing = is_left_editing

    result = phone.run("hurry up the Chemist errand")

    assert (result.status, app.errands["Chemist"]) == ("done", "Urgent"), result.reason


class Deadlines(Trip):
    """Each row's pencil stands outside its card. The form's button shows a date, and has no caption and no id."""

    def __init__(self):
        super().__init__()
        self.due, self.opened = {"Essay": date(2027, 1, 15), "Quiz": date(2027, 2, 18), "Lab": date(2027, 3, 2)}, None

    def draw(self):
        if self.picker:
            yield from self.picker()
        elif self.opened:
            yield self.part(
                (40, 600, 1040, 700), lambda: setattr(self, "picker", self._months), text=self.shown(self.day)
            )
            yield self.part((40, 2000, 1040, 2100), self.save, text="Save")
        else:
            yield text(120, "Deadlines")
            yield listing(*(part for at, name in enumerate(self.due) for part in self.row(400 + 300 * at, name)))

    def row(self, top, name):
        yield node(
            (0, top, 800, top + 250), text(top, name), text(top + 100, self.shown(self.due[name])), clickable=True
        )
        yield self.part((850, top, 950, top + 100), lambda: self.open(name), desc="Edit")

    def shown(self, day):
        return f"{day:%b %d, %Y} 09:00"

    def open(self, name):
        self.opened, self.day = name, self.due[name]

    def save(self):
        self.due[self.opened], self.opened = self.day, None


def test_a_button_that_only_shows_a_date_is_known_by_its_shape_and_the_row_is_checked():
    app = Deadlines()
    phone = phone_on(app)
    show(phone, "move Quiz to Feb 25, 2027", ("Edit", "Quiz"), "Feb 18, 2027 09:00", "25 February 2027", "OK", "Save")

    result = phone.run("move Lab to Apr 13, 2027")

    assert (result.status, app.due["Lab"]) == ("done", date(2027, 4, 13)), result.reason


def test_a_choice_on_a_form_is_never_taken_for_a_mode():
    app = Films()
    app.form = lambda: [
        "New film",
        Field("Title"),
        Button("Owned", lambda: setattr(app, "kind", "Owned")),
        Button("Borrowed", lambda: setattr(app, "kind", "Borrowed")),
        *([Button("Save", lambda: app.films.append((app.values.pop("Title"), app.kind)))] if app.kind else []),
        *(film[0] for film in app.films[16:]),
    ]
    phone = phone_on(app)
    show(phone, "file Dark", "New", "Title", ">Dark", "Owned", "Save")
    app.kind = "Borrowed"

    phone.run("file Heat")

    assert app.films[-1] == ("Heat", "Owned")


def test_a_name_that_holds_the_phrases_own_word_is_asked_about():
    app = People()
    app.person = lambda name: [name, Field("Name"), Button("Save", app.save)]
    phone = phone_on(app)
    show(phone, "rename Bo Ek to Bob Ek", "Bo Ek", "Name", ">Bob Ek", "Save")

    with pytest.raises(UsageError, match="not clear where the text ends"):
        phone.run("rename Ann Lee to Do to Ann Best")


def test_the_search_for_a_record_presses_no_bar_of_actions():
    app, pressed = People(), []
    actions = [Button(name, lambda own=name: pressed.append(own)) for name in ("Duplicate", "Clock out")]
    app.stack = [(lambda: ["Shifts", Row([Button("Write", lambda: app.go(app.form)), *actions])], ())]

    show(phone_on(app), "note Cy Day", "Write", "Name", ">Cy Day", "Save")

    assert ("Cy Day" in app.people, pressed) == (True, [])
