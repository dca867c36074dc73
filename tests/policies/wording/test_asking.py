"""An unsure reading is put to the user once. Tasks are judged by the app's state."""

import json

import pytest

from tapwright import UsageError
from tapwright.practice import PracticeDevice, PracticePhone
from tests.cli.test_commands import practice
from tests.learning.apps import Chats
from tests.learning.test_routines import routine_file
from tests.support import phone_on

STEPS = ['tap "Add alarm"', 'type "6" into "Hour"', 'type "15" into "Minute"', 'tap "Tuesday"', 'tap "Save"']
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
UNSURE = "set a gym alarm at 7:30 am every Friday"


def teach_the_alarm():
    phone_on(PracticeDevice(PracticePhone())).teach("set an alarm at 6:15 am every Tuesday", STEPS, app="Clock")


def alarms(state):
    return [(alarm["time"], alarm["days"]) for alarm in state.alarms[2:]]


class User:
    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    def __call__(self, question):
        self.asked.append(question)
        return self.answers.pop(0)


@pytest.mark.parametrize(
    ("task", "alarm"),
    [
        ("set an alarm for 7:30 am every Friday", ("7:30 AM", ["Friday"])),
        ("set alarm at 7 am on weekdays", ("7:00 AM", WEEKDAYS)),
        ("set an alarm at 19:30 Monday to Friday", ("7:30 PM", WEEKDAYS)),
        ("every Sunday, set an alarm for noon", ("12:00 PM", ["Sunday"])),
    ],
)
def test_one_lesson_serves_other_wordings_with_nobody_to_ask(phone, sim, task, alarm):
    teach_the_alarm()

    assert (phone.run(task).status, alarms(sim.state)) == ("done", [alarm])


def test_a_yes_is_remembered_so_that_the_wording_is_asked_about_once(sim):
    teach_the_alarm()
    phone = phone_on(PracticeDevice(sim), ask=(user := User(True)))

    phone.run(UNSURE)
    phone.run("set a gym alarm at 8 pm every Monday")

    assert alarms(sim.state) == [("7:30 AM", ["Friday"]), ("8:00 PM", ["Monday"])]
    assert ["set an alarm at 7:30 am every Friday" in question for question in user.asked] == [True]


def test_a_no_touches_nothing_and_is_not_remembered(sim, home):
    teach_the_alarm()
    before = routine_file(home).read_text()

    with pytest.raises(UsageError, match="was not confirmed"):
        phone_on(PracticeDevice(sim), ask=User(False)).run(UNSURE)

    assert (alarms(sim.state), routine_file(home).read_text()) == ([], before)


def test_a_time_that_could_be_morning_or_evening_is_asked_about_every_time(sim):
    teach_the_alarm()
    phone = phone_on(PracticeDevice(sim), ask=User(False, True, True))

    for _ in range(2):
        phone.run("set an alarm for half past six every Friday")

    assert [time for time, _ in alarms(sim.state)] == ["6:30 PM", "6:30 AM"]


def test_a_missing_value_is_asked_for_and_again_if_the_answer_is_not_one(sim):
    teach_the_alarm()
    user = User("whenever", "9:45 pm")

    phone_on(PracticeDevice(sim), ask=User(), hand_over=user).run("set an alarm every Friday")

    assert (alarms(sim.state), 'cannot take "whenever"' in user.asked[1]) == ([("9:45 PM", ["Friday"])], True)


def test_with_nobody_to_ask_it_exits_2_with_a_wording_that_works():
    teach_the_alarm()

    refused = practice("run", UNSURE, "--json")

    reason = json.loads(refused.stdout)["reason"]
    assert (refused.exit_code, "the routine set-an-alarm" in reason) == (2, True)
    assert practice("run", reason.partition("say: ")[2]).exit_code == 0


def test_a_dry_run_prints_the_plan_that_python_gives(phone, home):
    teach_the_alarm()
    runs = list(home.glob("runs/*"))

    unsure, unknown = (practice("run", task, "--dry-run", "--json") for task in (UNSURE, "water the ferns"))

    assert (unsure.exit_code, json.loads(unsure.stdout)) == (0, phone.plan(UNSURE))
    assert ("It would ask first" in unsure.stderr, json.loads(unknown.stdout)["plan"]) == (True, [])
    assert list(home.glob("runs/*")) == runs


@pytest.mark.parametrize("shown", ["on my way", "are you in?", "Got it. Thanks."])
@pytest.mark.parametrize("message", ["is it late?", "bring it, please", "Sure. Thanks."])
def test_a_message_is_typed_to_its_last_mark(shown, message):
    steps = ['tap "Inbox"', 'tap "Noor"', f'type "{shown}" into "Message"', 'tap "Send"']
    phone_on(Chats(), allow=["send"]).teach(f"tell Noor: {shown}", steps)

    phone_on(chats := Chats(), allow=["send"]).run(f"tell Pavel: {message}")

    assert chats.saved == [("Pavel", message)]


def test_a_message_whose_end_is_unclear_is_not_sent_until_it_is_confirmed():
    steps = ['tap "Inbox"', 'tap "Noor"', 'type "on my way" into "Message"', 'tap "Send"']
    phone_on(Chats(), allow=["send"]).teach("text Noor saying on my way", steps)
    task = "text Pavel saying come up and open the door"

    with pytest.raises(UsageError, match="where the text ends"):
        phone_on(chats := Chats(), allow=["send"]).run(task)
    phone_on(chats, User(True), allow=["send"]).run(task)

    assert chats.saved == [("Pavel", "come up and open the door")]
