"""A value of the task that no step names is checked on the form, before anything is saved."""

from functools import partial

import pytest

from tests.learning.toy import Button, Field, Row, Toy
from tests.support import phone_on

STEPS = ['tap "Current jar"', 'type "150" into "Sum"', 'tap "Save"']


class Jars(Toy):
    """Its one button opens whichever jar is the current one."""

    jar = "Holiday"

    def __init__(self, heading):
        self.heading = heading
        super().__init__()

    def home(self):
        return ["Jars", Button("Current jar", lambda: self.go(self.form)), *(f"Put in {sum}" for _, sum in self.saved)]

    def form(self):
        return [self.heading.format(self.jar, len(self.saved) + 7), Field("Sum"), Button("Save", self.save)]

    def save(self):
        self.saved.append((self.jar, self.values["Sum"]))
        self.back()


@pytest.fixture(params=["{}", "Current jar · {}", "{}, week {}"])
def taught(request):
    app = Jars(request.param)
    phone = phone_on(app)
    assert phone.teach("put 150 aside for Holiday", STEPS).status == "done"
    return app, phone


def test_it_goes_on_under_the_same_heading(taught):
    app, phone = taught

    assert phone.run("put 40 aside for Holiday").status == "done"

    assert app.saved == [("Holiday", "150"), ("Holiday", "40")]


@pytest.mark.parametrize("other", ["Piano", "Holiday home"])
def test_it_stops_under_another_heading(taught, other):
    app, phone = taught
    app.jar = other

    result = phone.run("put 40 aside for Holiday")

    assert (result.status, app.saved) == ("failed", [("Holiday", "150")])
    assert "Holiday" in result.reason


class Jobs(Toy):
    """A job's level is raised a step at a time, by an arrow beside it or by a tap on the level itself."""

    def __init__(self, scale, has_arrow):
        self.scale, self.has_arrow = scale, has_arrow
        self.levels = {"Dentist": 1, "Picnic": 0, "Laptop": 1}
        super().__init__()

    def home(self):
        rows = (Row([job, self.scale[level]], partial(self.edit, job)) for job, level in self.levels.items())
        return ["Jobs", *rows]

    def edit(self, job):
        self.level = self.levels[job]
        self.go(self.form, job)

    def form(self, job):
        shown = self.scale[self.level]
        parts = [shown, Button("Raise", self.rise)] if self.has_arrow else [Button(shown, self.rise, id="level")]
        return ["Edit", Field("Remarks"), Row(parts), Button("Save", partial(self.save, job))]

    def rise(self):
        self.level += 1

    def save(self, job):
        self.levels[job] = self.level
        self.back()


@pytest.mark.parametrize(
    ("scale", "said", "step"),
    [
        (["Low", "Medium", "High"], "High", 'tap "Raise"'),
        (["Low", "Medium", "High"], "high", 'tap id "level"'),
        (["3 people", "4 people", "5 people"], "5", 'tap "Raise"'),
    ],
)
def test_a_value_that_was_stepped_to_is_saved_only_where_the_same_taps_reach_it(scale, said, step):
    app = Jobs(scale, has_arrow="Raise" in step)
    phone = phone_on(app)
    phone.teach(f"set the level of Dentist to {said}", ['tap "Dentist"', step, 'tap "Save"'])

    results = [phone.run(f"set the level of {job} to {said}").status for job in ("Laptop", "Picnic")]

    assert app.levels == {"Dentist": 2, "Picnic": 0, "Laptop": 2}
    assert results == ["done", "failed"]
