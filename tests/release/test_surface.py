"""What a program written against a release may rely on. A later release may add to it, and never take away."""

import dataclasses
import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest

import tapwright
from tapwright.practice.state import State
from tests.cli.test_commands import practice
from tests.release import surface
from tests.support import RICE, ROOT, require

RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))}
WITHDRAWN = {"explore": {"--allow"}}
"""Options that were released and are gone. Each needs an upgrade step in the changelog."""
SEND = ['open "Messages"', 'tap "Dentist"', 'type "Hi" into "Message"', 'tap "Send"']
RESULT_FIELDS = {"status", "reason", "steps", "model_calls", "tokens", "cost", "answer", "trace"}


def each_of(part):
    """Runs a test for each command or call of each release."""
    cases = [
        pytest.param(name, then, id=f"{release}-{name}")
        for release, released in RELEASES.items()
        for name, then in released[part].items()
    ]
    return pytest.mark.parametrize(("name", "then"), cases)


@pytest.fixture(params=RELEASES)
def released(request):
    return RELEASES[request.param]


@each_of("commands")
def test_a_command_keeps_its_flags_and_asks_for_no_more(name, then):
    now = surface.commands()[name]

    assert set(now["switches"]) >= set(then["switches"])
    assert set(now["options"]) >= set(then["options"]) - WITHDRAWN.get(name, set())
    assert now["arguments"] >= then["arguments"]
    assert now["required"] <= then["required"]


def test_each_withdrawn_option_has_an_upgrade_step():
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")

    assert all(f"`{name} {option}`" in changelog for name, options in WITHDRAWN.items() for option in options)


def test_the_public_names_and_result_fields_stay(released):
    fields = [field.name for field in dataclasses.fields(tapwright.Result)]

    assert set(tapwright.__all__) >= set(released["names"])
    assert all(getattr(tapwright, name) for name in tapwright.__all__)
    assert fields[: len(released["result"])] == released["result"]
    assert issubclass(tapwright.UsageError, tapwright.TapwrightError)


@each_of("calls")
def test_a_call_keeps_its_parameters_in_order_and_new_ones_have_defaults(name, then):
    now = surface.calls()[name]

    assert [parameter for parameter in now if parameter in then] == then
    assert all("=" in parameter for parameter in now if parameter not in then)


def test_a_connected_phone_takes_every_parameter_that_is_promised(released):
    with tapwright.connect("practice") as phone:
        assert isinstance(phone, tapwright.Phone)
        for name in released["calls"].keys() - {"connect", "read_screen"}:
            promised = inspect.signature(getattr(tapwright.Phone, name)).parameters
            assert set(inspect.signature(getattr(phone, name)).parameters) >= set(promised) - {"self"}


def test_the_mcp_tools_keep_their_arguments(released):
    require("mcp")
    now = surface.mcp_tools()

    for name, then in released["mcp"].items():
        assert set(now[name]["arguments"]) >= set(then["arguments"])
        assert set(now[name]["required"]) <= set(then["required"])


@pytest.mark.parametrize(
    ("steps", "status", "code"),
    [
        (['open "Clock"'], "done", 0),
        (['tap "Nothing like it"'], "failed", 1),
        (["tap Clock"], None, 2),
        (['tap "9:41"'], "unverified", 3),
        (SEND, "needs_approval", 4),
    ],
)
def test_each_ending_keeps_its_exit_code_and_its_fields(steps, status, code):
    ran = practice("do", *steps, "--json")

    result = json.loads(ran.stdout)
    assert (ran.exit_code, result["status"]) == (code, status)
    assert set(result) >= (RESULT_FIELDS if status else {"status", "reason"})
    assert all(set(step) >= {"step", "change"} for step in result.get("steps", ()))


def test_a_lists_items_keep_their_fields():
    with tapwright.connect("practice") as phone:
        (item,) = phone.shop("2 x honey", app="Shop").to_dict()["items"]

    assert set(item) >= {"name", "quantity", "product", "status", "price", "in_cart", "alternatives", "note"}
    assert (item["name"], item["quantity"], item["status"]) == ("honey", 2, "added")


def test_an_element_keeps_its_members():
    with tapwright.connect("practice") as phone:
        phone.run(RICE, app="Shop")
        screen = phone.look()

    button = screen.find("+")[0]
    assert (screen.app, button.role, button.label, button.texts) == ("dev.tapwright.shop", "button", "+", ("+",))
    assert (len(button.bounds), button.checked, button.value) == (4, None, "")
    assert f'[{button.number}] button "+" in [{button.card}]' in str(screen)


def test_every_released_step_line_runs_and_is_reported_as_written(home):
    lines = [
        'open "Clock"',
        "tap at 540,100",
        'tap button "Add alarm"',
        'type "7" into "Hour"',
        'type "8"',
        "press back",
        'set "Vibrate" off',
        'select "Bells" from "Sound"',
        'tap "Save"',
        'wait for "Add alarm"',
        'long press "Alarms"',
        "press home",
        'open "Shop"',
        "swipe up long",
        'scroll to "Paneer"',
        'tap "ADD" in "Paneer" and "200 g"',
        'tap "+" nth 1',
        'swipe down on "Paneer" short',
        'type "rice" into "Search products"',
        "press enter",
        'expect "Brown Rice"',
        'read "Brown Rice"',
    ]
    with tapwright.connect("practice") as phone:
        result = phone.do(*lines)

    state = State.load(home / "practice.json")
    assert [performed.step for performed in result.steps] == lines
    assert (result.status, result.answer[:10]) == ("done", "Brown Rice")
    assert (state.alarms[-1]["time"][:2], state.alarms[-1]["sound"]) == ("8:", "Bells")
    assert state.cart == {"Paneer 200 g": 2}


def test_the_step_lines_of_the_second_release_run(home):
    lines = [
        'open "Clock"',
        'read "Market" as row',
        'tap "Add alarm"',
        'set "Hour" to 7',
        'if no "Market"',
        'type "Early" into "Label"',
        "else",
        'type "Late" into "Label"',
        "end",
        "press back",
        'tap "Save"',
        'expect no "Hour"',
    ]
    with tapwright.connect("practice") as phone:
        result = phone.do(*lines)

    alarm = State.load(home / "practice.json").alarms[-1]
    assert (result.status, alarm["time"], alarm["label"]) == ("done", "7:00 AM", "Early")


def test_a_plan_keeps_its_fields():
    with tapwright.connect("practice") as phone:
        plan = phone.plan(RICE, app="Shop")["plan"]

    assert [(item["by"], item["sure"]) for item in plan] == [("skill", True)] * 2


def test_a_number_from_a_look_holds_for_the_next_call(home):
    with tapwright.connect("practice") as phone:
        phone.do('open "Clock"')
        phone.do(f"tap [{phone.look().find('Add alarm')[0].number}]")

        assert phone.look().find("Hour")[0].role == "field"


def test_the_ask_callback_gets_a_string_that_speaks_of_consent(home):
    questions = []
    with tapwright.connect("practice", ask=lambda question: questions.append(question) or True) as phone:
        phone.do(*SEND)

    assert [(isinstance(question, str), "consent" in question) for question in questions] == [(True, True)]
    assert len(State.load(home / "practice.json").sent) == 1


@pytest.mark.thorough
def test_the_pytest_fixture_keeps_its_name_and_options(tmp_path):
    (tmp_path / "test_it.py").write_text("""def test_it(phone): assert phone.do('open "Clock"').status == "done" """)
    options = ["--phone", "practice", "--phone-allow", "send", "--phone-reports", "reports"]

    ran = subprocess.run([sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True, text=True)

    assert "1 passed" in ran.stdout
