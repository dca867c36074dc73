"""A name in the task that no step chose is checked on the page that it heads."""

import pytest

from tests.learning.toy import Button, Field, Toy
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
