"""One language: each statement does the same in a script, in a routine and in a model's chunk."""

import json

import pytest

from tapwright import UsageError
from tapwright.knowledge.trace import read_trace
from tapwright.practice import PracticeDevice
from tests.cli.test_commands import practice
from tests.front_ends.test_mcp import said, talk
from tests.models.mock import Scripted
from tests.support import Slides, button, dialog, dump, field, listing, phone_on, product, text

ENSURE_PANEER = ['if no "Paneer"', 'tap "ADD" in "Salted Butter"', "else", 'tap "ADD" in "Paneer"', "end"]


@pytest.fixture(params=["script", "version 1 routine", "version 2 routine"])
def perform(request, home):
    """Runs lines on a device, in one of the places where they can be written."""

    def run(device, *lines, package="app"):
        phone = phone_on(device)
        if request.param == "script":
            return phone.do(*lines)
        file = home / "apps" / "app" / "routines" / "lines.toml"
        file.parent.mkdir(parents=True, exist_ok=True)
        head = f"version = {request.param.split()[1]}\npackage = '{package}'\nphrases = ['go through it']"
        file.write_text(f"{head}\nsteps = {json.dumps(lines)}")
        return phone.run("go through it")

    return run


@pytest.fixture
def in_shop(perform, sim):
    sim.launch("dev.tapwright.shop")
    return lambda *lines: perform(PracticeDevice(sim), *lines, package="dev.tapwright.shop")


def form(total="$18.00"):
    def show(device):
        typed = next((sent for sent in reversed(device.inputs) if isinstance(sent, str)), "")
        line = [text(300, "Total", right=300), text(300, total, left=800, right=1000)]
        return dump(*line, field(600, typed, hint="Amount", focused=True), button(900, "Next"))

    return Slides(show)


def test_if_looks_through_the_whole_list(in_shop, sim):
    in_shop(*ENSURE_PANEER, *(line.replace('no "Paneer', 'no "Caviar') for line in ENSURE_PANEER))

    assert sim.state.cart == {"Paneer 200 g": 1, "Salted Butter 250 g": 1}


def test_an_if_with_nothing_to_do_is_done(in_shop, sim):
    result = in_shop('if "Caviar"', 'tap "ADD" in "Caviar"', "end")

    assert (result.status, sim.state.cart) == ("done", {})


def test_a_loop_takes_each_text(in_shop, sim):
    in_shop('for each item in "Paneer", "Salted Butter"', 'tap "ADD" in "{item}"', "end")

    assert sim.state.cart == {"Paneer 200 g": 1, "Salted Butter 250 g": 1}


def test_a_skill_and_a_stepper_can_be_used(in_shop, sim):
    result = in_shop('do "search for rice"', 'tap "ADD" in "Brown Rice"', 'count to "3" with "+" in "Brown Rice"')

    assert (result.status, sim.state.cart) == ("done", {"Brown Rice 1 kg": 3})


def test_expect_no_fails_on_a_row_below_the_fold(in_shop):
    result = in_shop('expect no "Paneer"')

    assert (result.status, "still there" in result.reason) == ("failed", True)


@pytest.mark.parametrize(
    ("after", "status"),
    [
        (dump(text(100, "Pantry"), text(400, "Eggs")), "done"),
        (dialog(text(950, "Sure?"), button(1300, "Yes")), "failed"),
    ],
)
def test_expect_no_holds_once_a_row_has_gone_and_not_while_a_dialog_hides_it(perform, after, status):
    before = dump(text(100, "Pantry"), text(300, "Milk"), button(900, "Use up"))

    assert perform(Slides(lambda d: after if d.taps else before), 'tap "Use up"', 'expect no "Milk"').status == status


def test_what_was_typed_is_not_taken_for_the_apps_own_row(perform):
    device = Slides(dump(field(200, "Milk", hint="Search"), text(500, "Nothing found"), button(900, "New")))

    perform(device, 'if no "Milk"', 'tap "New"', "end")

    assert len(device.taps) == 1


def test_absence_is_not_claimed_of_a_list_that_was_not_seen_to_its_end(perform):
    device = Slides(lambda device: dump(listing(product(300, f"Row {len(device.inputs)}", "$2"))))

    result = perform(device, 'if no "Milk"', 'tap "ADD"', "end")

    assert (result.status, device.taps, "40 swipes" in result.reason) == ("failed", [], True)


def test_a_value_is_carried_to_a_later_line(perform):
    device = form()

    result = perform(
        device, 'read "Total" as total', 'type "Paid {total}" into "Amount"', 'expect "Amount" is "Paid {total}"'
    )

    assert (result.status, device.inputs, result.answer) == ("done", ["Paid $18.00"], "$18.00")


def test_braces_round_any_other_name_stay_text_and_so_do_those_that_were_read():
    device = form("{total} 5")

    phone_on(device).do('read "Total" as total', 'type "{total} {other}" into "Amount"')

    assert device.inputs == ["{total} 5 {other}"]


def test_a_screen_cannot_have_a_secret_typed_by_showing_its_placeholder(perform, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "80531")
    device = form("{secret:PIN}")

    assert perform(device, 'read "Total" as total', 'type "{total}" into "Amount"').status == "failed"
    assert device.inputs == []


def test_a_value_whose_read_was_skipped_is_not_typed_as_its_name(perform):
    device = form()

    result = perform(device, 'optional read "Tip" as tip', 'type "{tip}" into "Amount"')

    assert (result.status, device.inputs) == ("failed", [])


@pytest.mark.parametrize(
    "line",
    [
        'expect "Tip"',
        'read "Tip"',
        'tap "Tip"',
        'wait for "Tip"',
        'type "5" into "Tip"',
        'set "Tip" on',
        'expect no "Total"',
    ],
)
def test_optional_skips_any_step_that_does_not_apply(perform, line):
    device = form()

    result = perform(device, f"optional {line}", 'type "5" into "Amount"')

    assert (result.status, device.inputs) == ("done", ["5"])


@pytest.mark.parametrize("verb", ["expect", "read", "wait for", "scroll to"])
def test_or_is_tried_after_any_step(perform, verb):
    result = perform(form(), f'{verb} "Sum"', f'or {verb} "Total"', 'type "5" into "Amount"')

    assert (result.status, result.steps[0].step.startswith(f'{verb} "Total"')) == ("done", True)


def test_absent_before_a_tap_is_refused_before_any_input(perform, caplog):
    device = form()

    with pytest.raises(UsageError) as error:
        perform(device, 'tap "Next"', 'absent tap "Next"')

    assert device.inputs == []
    assert "absent tap" in f"{error.value} {caplog.text}"


def test_a_trace_says_that_a_selector_was_exact(perform):
    result = perform(form(), 'tap "Amount" exactly')

    assert [event["step"] for event in read_trace(result.trace) if event["event"] == "step"] == ['tap "Amount" exactly']


@pytest.mark.parametrize("task", ["please", "thanks", "please, please", "just"])
def test_a_task_with_nothing_to_do_is_refused(task):
    ran = practice("run", task)

    assert (ran.exit_code, "Traceback" in ran.output) == (2, False)


def test_a_models_chunk_is_a_program_too(sim):
    model = Scripted("\n".join(ENSURE_PANEER), 'fail "enough"')

    phone_on(PracticeDevice(sim), model=model).run("stock up on cheese", app="Shop")

    assert sim.state.cart == {"Paneer 200 g": 1}


def test_the_command_line_and_mcp_take_blocks(home):
    ran = practice("do", 'open "Shop"', *ENSURE_PANEER)
    (reply,) = talk([("do", {"steps": ['if "Cart 1"', 'read "Paneer" as card', "end"]})])

    assert (ran.exit_code, said(reply).startswith("done: read")) == (0, True)
    assert json.loads((home / "practice.json").read_text())["cart"] == {"Paneer 200 g": 1}


def test_a_lessons_condition_is_kept_with_the_tasks_value_as_a_slot(phone, sim):
    lines = ['if "Salted Butter"', 'tap "ADD" in "Salted Butter"', "else", 'tap "ADD" in "Eggs" and "12 pcs"', "end"]
    phone.teach("fetch Salted Butter or else a dozen", lines, app="Shop")
    sim.state.cart.clear()

    phone.run("fetch Caviar or else a dozen")
    phone.run("fetch Paneer or else a dozen")

    assert sim.state.cart == {"Eggs 12 pcs": 1, "Paneer 200 g": 1}


def test_a_lessons_loop_takes_the_tasks_list(phone, sim):
    lines = ['for each x in "Paneer", "Salted Butter"', 'tap "ADD" in "{x}"', "end"]
    phone.teach("fetch Paneer and Salted Butter", lines, app="Shop")
    sim.state.cart.clear()

    phone.run("fetch Salted Butter")

    assert sim.state.cart == {"Salted Butter 250 g": 1}


def test_a_lessons_read_value_is_read_afresh():
    phone_on(form()).teach("copy the sum over", ['read "Total" as total', 'type "{total}" into "Amount"'])
    device = form("$7.50")

    assert (phone_on(device).run("copy the sum over").status, device.inputs) == ("done", ["$7.50"])


@pytest.mark.parametrize(("shown", "typed"), [("x + 5 = 12", "7"), ("6 boxes of 4", "24")])
def test_a_lesson_that_works_a_number_out_is_not_learned_as_a_constant(shown, typed):
    result = phone_on(form(shown)).teach("fill in the blank", [f'type "{typed}" into "Amount"'])

    assert (result.status, "worked out" in result.reason) == ("failed", True)
