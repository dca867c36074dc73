"""Where a routine or a skill is unsure or proves nothing, the model carries on. Its replies are scripted."""

import pytest

from tapwright.errors import CannotType
from tapwright.language import Point
from tests.models import apps
from tests.models.mock import Scripted
from tests.support import Slides, button, dump, field, phone_on, text

ADD = 'tap "New"\ntype "Cy Roy" into "Name"\ntap "Save"'


def test_a_skill_that_proves_nothing_hands_over():
    app = Slides(
        lambda own: dump(button(300, "Play"), button(600, "Start"), text(900, "Going" if own.taps[1:] else ""))
    )
    model = Scripted('tap "Start"\ndone "Going"')

    result = phone_on(app, model=model, learn=False).run("tap Play")

    assert (result.status, app.taps) == ("done", [Point(900, 350), Point(900, 650)])
    assert 'tap "Play": nothing changed' in model.prompts[0].text


def test_the_doubt_stands_if_the_model_adds_nothing():
    result = phone_on(Slides(dump(button(300, "Play"))), model=Scripted('fail "no idea"')).run("tap Play")

    assert (result.status, result.model_calls) == ("unverified", 1)


@pytest.mark.parametrize(
    "task", ["type the name of the city into Answer", 'type "oslo" in capitals into Answer', "tap Red, Blue", "tap Red"]
)
def test_with_a_model_a_skill_takes_only_what_it_is_sure_of(task):
    app = Slides(dump(field(300, hint="Answer"), button(600, "Red wine"), button(900, "Blue")))

    result = phone_on(app, model=Scripted('fail "only a test"')).run(task)

    assert (app.inputs, result.model_calls) == ([], 1)


def test_a_record_that_a_routine_could_not_prove_is_not_made_again(home):
    file = home / "apps" / "app" / "routines" / "add.toml"
    file.parent.mkdir(parents=True)
    file.write_text(f"version = 2\npackage = 'app'\nphrases = ['add Cy Roy']\nsteps = '''\n{ADD}\n'''")
    app = apps.contacts()

    repeated = phone_on(app, model=Scripted(ADD, 'fail "it is there"')).run("add Cy Roy")
    assert (repeated.status, [row[0] for row in app.rows].count("Cy Roy")) == ("failed", 1)

    assert phone_on(apps.contacts(), model=Scripted("done")).run("add Cy Roy").status == "done"


def test_text_that_cannot_be_typed_is_a_failed_step():
    app = apps.contacts()

    def only_ascii(typed):
        if not typed.isascii():
            raise CannotType("This phone types only ASCII.")

    app.prepare_to_write = only_ascii
    model = Scripted('tap "New"\ntype "Zoë" into "Name"', 'type "Zoe" into "Name"\ntap "Save"\ndone')

    result = phone_on(app, model=model, learn=False).run("make a card for Zoe")

    assert (result.status, app.rows[-1][0]) == ("done", "Zoe")
    assert "only ASCII" in model.prompts[1].text


def test_a_plan_that_changes_the_time_is_not_handed_to_a_routine(phone, sim):
    steps = ['tap "Add alarm"', 'set "Time" to "6:15 am"', 'tap "Save"']
    assert phone.teach("set an alarm at 6:15 am", steps, app="Clock").status == "done"
    model = Scripted('plan "set an alarm at 9:40 am"', 'fail "only a test"')

    phone_on(phone.device, model=model).run("bitte um 9:40 pm wecken", app="Clock")

    assert len(sim.state.alarms) == 3
    assert "another time" in model.prompts[1].text


def test_the_first_reply_can_add_a_value_but_only_from_the_task():
    reply = 'value "windows"\nvalue "doors"\ntap "New"\ntype "{}" into "Title"\ntap "Save"\ndone'

    def status(typed):
        model = Scripted(reply.format(typed), "done")
        return phone_on(apps.chores(), model=model, learn=False).run("jot windows down").status

    assert (status("windows"), status("window cleaning")) == ("done", "unverified")


def test_a_commit_that_showed_nothing_is_not_sent_again():
    app = Slides(dump(field(300, "Ann", hint="Name"), button(600, "Submit")))

    result = phone_on(app, model=Scripted('tap "Submit"', "done")).run("tap Submit")

    assert (result.status, len(app.taps)) == ("unverified", 1)


def test_after_a_part_that_nothing_proves_only_the_model_goes_on():
    def run(*replies):
        app = Slides(dump(button(300, "One"), button(600, "Two")))
        return phone_on(app, model=Scripted(*replies)).run("tap One, then tap Two").status, len(app.taps)

    assert run("done", "done", 'tap "Two"\ndone', "done") == ("unverified", 2)
    assert run('fail "it did nothing"') == ("unverified", 1)
