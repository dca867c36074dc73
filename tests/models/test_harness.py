"""The model policy, with scripted replies. Tasks are judged by the practice phone's state."""

import io
import re

import pytest
from PIL import Image

from tapwright import UsageError
from tapwright.models import Reply
from tapwright.practice import PracticeDevice
from tapwright.practice.apps.weather import forecast
from tests.models.mock import Scripted
from tests.support import RICE, phone_on

ALARM = "set an alarm at 12:30 pm every Friday and Sunday, disable the vibration"
PLAN = 'plan "create the alarm" see "12:30 PM"\nplan "save it" see "12:30 PM"\ntap "Add alarm"'
EDIT = (
    'type "12" into "Hour"\ntype "30" into "Minute"\nset "PM" on\nset "Friday" on\nset "Sunday" on\nset "Vibrate" off'
)


@pytest.fixture
def fly(sim):
    def run(task, app, *replies, schema=None, hand_over=None, **settings):
        model = Scripted(*replies)
        phone = phone_on(PracticeDevice(sim), model=model, hand_over=hand_over, learn=False, **settings)
        return phone.run(task, app=app, schema=schema), model.prompts

    return run


def appagent(action, label=""):
    def reply(prompt):
        number = re.search(rf'^\[(\d+)\] \w+ "{label}', prompt, re.MULTILINE)
        return f"Observation: A screen.\nThought: Go on.\nAction: {action.format(number[1])}\nSummary: Did so."

    return reply


def test_the_alarm_takes_two_calls_whose_prompts_start_alike_and_are_short(fly, sim):
    result, prompts = fly(ALARM, "Clock", PLAN, f'{EDIT}\ntap "Save"\ndone "12:30 PM"')

    assert (result.status, result.model_calls, result.tokens) == ("done", 2, 220)
    assert {"time": "12:30 PM", "days": ["Friday", "Sunday"], "vibrate": False}.items() <= sim.state.alarms[2].items()
    assert prompts[0].system == prompts[1].system
    assert all(len(prompt.system + prompt.text) < 3200 and prompt.image is None for prompt in prompts)
    assert 'switch "Vibrate" on' in prompts[1].text
    assert 'tap "Add alarm": new screen' in prompts[1].text


def test_a_task_that_skills_cover_calls_no_model(fly):
    assert fly(RICE, "Shop", "")[0].model_calls == 0


def test_a_checklist_hands_work_to_skills_in_one_call(fly, sim):
    plan = 'plan "search for paneer" see "Paneer"\nplan "add 2 of the first result to the cart" see "2"'

    result, _ = fly("busca paneer y añade 2 al carrito", "Shop", plan)

    assert (result.status, result.model_calls, sim.state.cart) == ("done", 1, {"Paneer 200 g": 2})


def test_a_checklist_that_leaves_out_the_task_is_not_done(fly):
    result, _ = fly(ALARM, None, 'plan "open Clock" see "Alarms"', "done")

    assert result.status == "unverified"


def test_the_model_goes_on_from_where_a_skill_gave_up(fly, sim):
    result, prompts = fly(
        "search rice, then add basmati rice to the cart",
        "Shop",
        'tap "ADD" in "Basmati Rice" and "5 kg"\ndone "Cart 1"',
    )

    assert (result.status, sim.state.cart) == ("done", {"Basmati Rice 5 kg": 1})
    assert "equally well" in prompts[0].text


def test_a_model_is_not_asked_to_get_round_what_is_sold_out(fly):
    assert fly("add saffron to the cart", "Shop", 'tap "ADD"')[0].model_calls == 0


@pytest.mark.parametrize(("hour", "status", "added"), [("6", "done", ["6:00 AM"]), ("8", "unverified", [])])
def test_a_model_that_speaks_only_appagents_form_works(fly, sim, hour, status, added):
    replies = [
        appagent("tap({})", "Add alarm"),
        appagent("tap({})", "Hour"),
        appagent(f'text("{hour}")'),
        appagent("tap({})", "Save"),
        appagent("FINISH"),
    ]

    result, _ = fly("wake me at six", "Clock", *replies)

    assert (result.status, [alarm["time"] for alarm in sim.state.alarms[2:]]) == (status, added)


def test_a_surprise_ends_the_chunk_and_the_model_is_told(fly, sim):
    _, prompts = fly(ALARM, "Clock", 'tap "Create"\nset "7:00 AM" off', 'fail "lost"')

    assert sim.state.alarms[0]["on"]
    assert 'tap "Create": FAILED' in prompts[1].text


@pytest.mark.parametrize("number", [0, 99])
def test_a_number_that_is_not_there_is_refused_and_the_model_is_told_why(fly, sim, number):
    result, prompts = fly(ALARM, "Clock", f"Action: tap({number})")

    assert (result.status, list(sim.touched)) == ("failed", [])
    assert "numbers run from 1 to" in prompts[1].text


@pytest.mark.parametrize("reply", ["", "Sure! Here is a poem.", Reply("I tap. " * 200, is_cut_off=True)])
def test_unusable_replies_are_asked_for_again_only_a_few_times(fly, reply):
    result, _ = fly(ALARM, "Clock", reply)

    assert (result.status, result.model_calls) == ("failed", 4)


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        (["Action: FINISH"], "No evidence"),
        (['done "12:30 PM"'], "not on the screen"),
        (['done "7:00 AM"'], "did so before"),
        (['answer "It is set" from "7:00 AM"'], "did so before"),
        (['tap "Add alarm"\ntap "Cancel"', 'done "7:00 AM"'], "did so before"),
        (['done "Market" off'], "from the start"),
        (['done "Market" on'], "is not so"),
        (['done "Nothing" gone'], "never seen"),
        (['tap "Add alarm"', 'done "Cancel"'], "nothing was changed"),
        ([f'tap "Add alarm"\n{EDIT}', 'done "Friday" on'], "not saved"),
        (['open "Video"\ntype "12:30" into "Search"', 'done "12:30"'], "what was typed"),
        (['open "Weather"\ntap "15-day forecast"\npress back', 'done "Lisbon"'], "nothing was changed"),
    ],
)
def test_a_claim_that_the_screen_does_not_prove_is_unverified(fly, sim, replies, cause):
    sim.launch("dev.tapwright.clock")

    result, _ = fly(ALARM, None, *replies)

    assert result.status == "unverified"
    assert cause in result.reason


def test_a_sent_message_proves_itself_but_only_with_consent(fly, sim):
    reply = 'tap "Dentist"\ntype "On my way" into "Message"\ntap "Send"\ndone "On my way"'

    assert (fly("tell the dentist On my way", "Messages", reply)[0].status, sim.state.sent) == ("needs_approval", [])
    assert (
        fly("tell the dentist On my way", "Messages", 'tap "Send"\ndone "On my way"', allow="send")[0].status == "done"
    )


@pytest.mark.parametrize("reply", ['type "6" into "Hour"\ntap "Minute"', 'tap "Vibrate"'])
def test_a_cycle_is_named_in_the_prompt_and_then_stopped(fly, reply):
    result, prompts = fly(ALARM, "Clock", 'tap "Add alarm"', reply)

    assert (result.status, "circles" in result.reason) == ("failed", True)
    assert any(re.search("repeating yourself|flipped", prompt.text) for prompt in prompts)
    assert result.model_calls < 8


@pytest.mark.parametrize(
    ("limit", "calls"),
    [
        ({"max_calls": 2}, 2),
        ({"max_tokens": 200}, 2),
        ({"max_cost": 0.25, "input_price": 1000}, 3),
        ({"max_seconds": 1}, 1),
    ],
)
def test_each_budget_ends_the_run(fly, limit, calls):
    result, _ = fly("read it all", "Shop", "swipe up", **limit)

    assert result.status == "failed"
    assert result.model_calls <= calls
    assert f"--{next(iter(limit)).replace('_', '-')}" in result.reason


def test_old_steps_are_compacted_but_never_dropped(fly):
    _, prompts = fly(
        "fill it in",
        "Clock",
        'tap "Add alarm"',
        *(f'type "{n}" into "Minute"' for n in range(10, 40)),
        'fail "x"',
        max_calls=40,
    )

    assert all(f'type "{n}"' in prompts[-1].text for n in range(10, 40))
    assert '"Minute" = "10"' not in prompts[-1].text


def test_the_model_can_hand_over_to_the_user(fly):
    _, prompts = fly(
        "sign me in", "Shop", 'ask "Which account?"', 'fail "x"', hand_over=lambda request: f"Not {request}"
    )

    assert 'the owner says "Not Which account?"' in prompts[1].text
    assert "Which account?" in fly("sign me in", "Shop", 'ask "Which account?"')[0].reason


def test_a_question_is_answered_but_not_with_an_invented_number(fly):
    high = forecast(None)[3].high

    right, _ = fly(
        "What is Saturday's forecast?", "Weather", 'tap "15-day forecast"', f'answer "{high}°" from "Saturday"'
    )
    wrong, _ = fly("What is Saturday's forecast?", "Weather", 'answer "77°" from "Saturday"')

    assert (right.status, right.answer, wrong.status) == ("done", f"{high}°", "unverified")


def test_data_is_gathered_across_scrolling_without_duplicates_and_validated(fly):
    def rows(prompt):
        return str(
            [{"day": day, "high": int(high)} for day, high in re.findall(r"^(.+?), \w+, (\d+)°", prompt, re.MULTILINE)]
        ).replace("'", '"')

    schema = {"type": "array", "items": {"type": "object", "required": ["day", "high"]}}

    result, _ = fly(
        "list every day's high", "Weather", 'tap "15-day forecast"\ndone "Today"', "[{}]", rows, schema=schema
    )

    assert (result.status, result.answer) == ("done", [{"day": day.name, "high": day.high} for day in forecast(None)])


def test_a_schema_that_is_not_one_is_refused_before_any_input(fly, sim):
    with pytest.raises(UsageError, match="not valid"):
        fly("list the days", "Weather", "", schema={"type": "list"})
    assert sim.state.app == "Launcher"


def test_a_picture_is_sent_when_asked_for_or_when_there_is_no_tree(fly, sim):
    _, prompts = fly("show the wind map", "Weather", "look", 'tap "Radar"', "tap area 102", 'fail "x"')

    assert [prompt.image is not None for prompt in prompts] == [False, True, True, True]
    assert max(Image.open(io.BytesIO(prompts[1].image)).size) == 1280
    assert sim.state.values["weather.layer"] == "Wind"
    assert fly("show the wind map", "Weather", "look", 'fail "x"', vision=False)[1][1].image is None


def test_a_run_stays_inside_its_app(fly, sim):
    _, prompts = fly(ALARM, "Clock", 'open "Messages"', 'press home\ntap "Messages"', 'fail "x"')

    assert (sim.state.app, list(sim.touched)) == ("Launcher", [])
    assert "kept inside" in prompts[1].text


def test_a_secret_reaches_no_prompt_and_no_other_app(fly, sim, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_MAIL", "kim@example.org")
    monkeypatch.setenv("TAPWRIGHT_SECRET_BANK", "open sesame")
    sim.launch("dev.tapwright.shop")
    replies = [
        'tap "Account"\ntype "{secret:MAIL}" into "Email"\ntype "{secret:BANK}" into "Phone"',
        'open "Messages"\ntap "Dentist"\ntype "{secret:MAIL}" into "Message"',
        'fail "x"',
    ]

    result, prompts = fly("sign in as {secret:MAIL}", None, *replies)

    assert [value for value in sim.state.values.values() if "kim@" in value or "sesame" in value] == ["kim@example.org"]
    assert "kim@" not in f"{prompts} {result} {result.trace.read_text()}"


def test_a_request_that_is_worded_as_a_question_is_not_done_by_an_answer(fly):
    assert fly("Can you text the dentist?", "Messages", 'answer "Sent it" from "Dentist"')[0].status == "unverified"


def test_a_deletion_and_a_draft_can_be_proven(fly):
    deleted, _ = fly(
        "bin the Market alarm", "Clock", 'tap "Market"\ntap "Delete"\ntap "OK"\ndone "Market" gone', allow="delete"
    )
    drafted, _ = fly('write "Hi" to my dentist, but do not send it', "Messages", 'tap "Dentist"\ntype "Hi"\ndone "Hi"')

    assert (deleted.status, drafted.status) == ("done", "done")
