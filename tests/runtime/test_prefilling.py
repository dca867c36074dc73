"""A form that kept its layout in the lesson is filled in between two reads, and no input is trusted to have arrived."""

import pytest

from tapwright.practice import PracticeDevice, PracticePhone
from tests.learning.test_routines import ASKED, STEPS, TAUGHT, routine_file, summary
from tests.support import phone_on

RIGHT = [("12:30 PM", ["Friday", "Sunday"], False)]


@pytest.fixture(autouse=True)
def taught(home):
    phone_on(PracticeDevice(PracticePhone())).teach(TAUGHT, STEPS, app="Clock")


class Clumsy(PracticeDevice):
    """Does something else in the place of its nth touch."""

    def __init__(self, phone, nth, instead):
        super().__init__(phone)
        self.nth, self.instead = nth, instead

    def touch(self, path, seconds):
        self.nth -= 1
        (super().touch if self.nth else self.instead)(path, seconds)


def test_the_alarm_takes_four_reads_and_each_step_still_reports_its_value(adb, wired, sim):
    wired.shell.quirks.dump_seconds = 2.1

    result = phone_on(adb.device(wired)).run(ASKED)

    assert (result.status, summary(sim), wired.shell.dumps) == ("done", RIGHT, 4)
    assert {'"Hour" = "12"', '"Friday" on'} <= {step.change for step in result.steps}


def test_a_routine_that_does_not_say_it_is_steady_reads_after_each_input(adb, wired, sim, home):
    path = routine_file(home)
    path.write_text(path.read_text().replace("steady = true", ""))

    phone_on(adb.device(wired)).run(ASKED)

    assert (summary(sim), wired.shell.dumps > 8) == (RIGHT, True)


@pytest.mark.thorough
@pytest.mark.parametrize("nth", range(2, 8))
def test_a_touch_that_is_lost_is_made_good_before_the_commit(sim, nth):
    result = phone_on(Clumsy(sim, nth, lambda *_: None)).run(ASKED)

    assert (result.status, summary(sim)) == ("done", RIGHT)


def test_a_text_that_lands_in_another_field_stops_the_commit(sim):
    def focus_the_label(*_):
        sim.state.focus = "alarm.label"

    result = phone_on(Clumsy(sim, 3, focus_the_label)).run(ASKED)

    assert (result.status, summary(sim), "nothing was committed" in result.reason) == ("failed", [], True)


def test_nothing_is_sent_blind_once_another_window_has_come(sim):
    sim.apps["Messages"].go("thread", **{"chat.thread": "Dentist"})

    def switch_apps(*_):
        sim.state.app, sim.state.focus = "Messages", "chat.draft"

    result = phone_on(Clumsy(sim, 2, switch_apps)).run(ASKED)

    assert (result.status, sim.state.values.get("chat.draft", ""), len(sim.touched)) == ("failed", "", 1)
