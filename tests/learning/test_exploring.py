import copy
from functools import partial

import pytest

from tapwright.knowledge.library import Library
from tapwright.practice import PracticeDevice
from tests.cli.test_commands import practice, tapwright
from tests.learning.toy import Button, Row, Tab, Toy
from tests.models.mock import Scripted
from tests.support import Slides, button, dump, phone_on, text


def belongings(sim):
    return copy.deepcopy((sim.state.cart, sim.state.orders, sim.state.alarms, sim.state.threads, sim.state.sent))


def notes(home):
    return {note.label: note for book in Library(home / "apps").notebooks() for note in book.notes}


@pytest.mark.parametrize("app", ["Shop", "Clock", "Video", "Weather", "Messages"])
def test_with_no_model_it_maps_an_app_within_its_budget_and_leaves_all_as_it_was(sim, home, app):
    sim.state.cart["Salted Butter 250 g"] = 2
    before = belongings(sim)

    result = phone_on(PracticeDevice(sim), allow="pay,send,delete").explore(app=app, max_steps=30)

    assert (result.status, belongings(sim)) == ("done", before)
    assert len(result.steps) <= 30
    assert any(note.leads_to for note in notes(home).values())


def test_notes_shows_what_leads_where():
    assert practice("explore", "--app", "Weather").exit_code == 0

    assert 'tap "15-day forecast" -> "The next two weeks"' in tapwright("notes", "--app", "weather").stdout


@pytest.mark.parametrize("model", [None, Scripted(*(f"tap [{n}]" for n in range(2, 10)), "done")])
def test_what_is_hard_to_undo_is_left_alone(model):
    labels = ["Log out", "Call", "Follow", "Accept", "Book a table", "Reset", "", "Buy"]
    device = Slides(dump(text(100, "Profile"), *(button(300 + 150 * n, label) for n, label in enumerate(labels))))

    phone_on(device, model=model, allow="pay").explore(app="app")

    assert set(device.inputs) <= {"back"}


def test_with_a_model_it_rules_on_each_action_and_remembers_what_was_useless(sim, home):
    replies = [
        'tap "Radar"',
        "Decision: BACK\nThought: Not it.\nDocumentation: Shows a map of rain.",
        'tap "Radar"',
        'tap "Lisbon"',
        'tap "15-day forecast"',
        'SUCCESS "Lists the coming days."',
        'done "The next two weeks"',
    ]
    model = Scripted(*replies)

    result = phone_on(PracticeDevice(sim), model=model).explore("see the outlook", app="Weather")

    assert (result.status, result.model_calls, list(sim.touched).count("Radar")) == ("done", 7, 1)
    assert (notes(home)["Radar"].text, notes(home)["Radar"].useless_for) == (
        "Shows a map of rain.",
        ("see the outlook",),
    )
    assert all(step in model.prompts[-1].text for step in ('tap "Radar"', 'on text "Windy in Lisbon"; nothing changed'))


@pytest.mark.parametrize(("task", "is_warned"), [("see the outlook", True), ("see the rain", False)])
def test_only_the_notes_for_this_screen_reach_a_prompt_and_uselessness_is_for_one_goal(sim, task, is_warned):
    replies = [
        'tap "Radar"',
        'BACK "Shows a map."',
        'tap "15-day forecast"',
        'SUCCESS "Lists days."',
        "press back",
        'fail "x"',
    ]
    phone_on(PracticeDevice(sim), model=Scripted(*replies)).explore("see the outlook", app="Weather")
    model = Scripted('tap "15-day forecast"', 'fail "x"')

    phone_on(PracticeDevice(sim), model=model).run(task, app="Weather")

    assert "Shows a map." in model.prompts[0].text
    assert ("did not help" in model.prompts[0].text) == is_warned
    assert "Shows a map." not in model.prompts[1].text


@pytest.mark.parametrize(("app", "step"), [("Clock", 'set "Market" on'), ("Shop", 'tap "ADD" in "Salted Butter"')])
def test_what_a_model_changes_is_put_back(sim, app, step):
    before = belongings(sim)

    result = phone_on(PracticeDevice(sim), model=Scripted(step, 'SUCCESS "Does it."', 'fail "enough"')).explore(
        "try it", app=app
    )

    assert len(result.steps) > 2
    assert belongings(sim) == before


class Habits(Toy):
    def __init__(self):
        super().__init__()
        self.opened = []

    def home(self):
        habits = (Row([name, Button("Details", partial(self._open, name))]) for name in ("Read", "Run", "Floss"))
        return [
            "Habits",
            *habits,
            Row([Tab("List", True, lambda: None), Tab("Charts", False, partial(self._open, "Charts"))]),
        ]

    def _open(self, name):
        self.opened.append(name)
        self.go(lambda: [name, "Nothing yet"])


def test_the_navigation_comes_first_and_one_row_stands_for_all():
    app = Habits()

    phone_on(app).explore(app="Toy")

    assert app.opened == ["Charts", "Read"]
