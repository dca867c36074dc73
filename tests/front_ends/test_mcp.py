"""The MCP server, as its own process, with the SDK's real client."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tapwright.practice.state import State
from tests.cli.test_commands import TAPWRIGHT
from tests.learning.test_routines import ASKED, STEPS, TAUGHT
from tests.policies.wording.test_asking import UNSURE, alarms, teach_the_alarm
from tests.support import RICE, require

pytestmark = pytest.mark.outside

SEND = {"steps": ['open "Messages"', 'tap "Dentist"', 'type "Hi" into "Message"', "press enter"]}


def talk(calls, *options, program=TAPWRIGHT, **client):
    """Makes the calls in order, each a tool's name and its arguments, and returns the replies."""
    require("mcp")
    from mcp import Client, StdioServerParameters

    async def converse():
        arguments = [*program[1:], "mcp", "--device", "practice", *options]
        server = StdioServerParameters(command=program[0], args=arguments, env=dict(os.environ))
        async with Client(server, **client) as connected:
            replies = []
            for call in calls:
                replies.append(await connected.call_tool(*call))
                while call[0] == "wait" and said(replies[-1]).startswith("running"):
                    replies[-1] = await connected.call_tool(*call)
            return replies

    with ThreadPoolExecutor() as thread:  # Playwright may be holding this thread's event loop
        return thread.submit(asyncio.run, asyncio.wait_for(converse(), 60)).result()


def said(reply):
    return reply.content[0].text


@pytest.fixture
def state(home):
    return lambda: State.load(home / "practice.json")


def test_each_action_returns_what_changed_and_errors_are_for_reading(state):
    ran, shopped, looked, numbered, wrong = talk(
        [
            ("run", {"task": RICE, "app": "Shop"}),
            ("shop", {"items": ["2 x milk 1 L", "honey"], "app": "Shop"}),
            ("look", {"picture": True}),
            ("do", {"steps": ["tap [1]"]}),
            ("do", {"steps": ["tap Clock"]}),
        ]
    )

    assert state().cart == {"Basmati Rice 1 kg": 2, "Milk 1 L": 2, "Honey 340 g": 1}
    assert (ran.structured_content["status"], '"Cart 1" -> "Cart 2"' in said(ran)) == ("done", True)
    assert "1 x honey: added" in said(shopped)
    assert ("Your cart" in said(looked), looked.content[1].type) == (True, "image")
    assert (numbered.is_error, state().pages["Shop"]) == (False, ["search"])
    assert (wrong.is_error, "quotes" in said(wrong)) == (True, True)


def test_work_that_outlasts_its_call_goes_on_once_and_can_be_waited_for_or_stopped(state, tmp_path):
    hasty = "import tapwright.cli, tapwright.mcp.calls as calls; calls._CALL_SECONDS = 0; tapwright.cli.main()"
    shop = "shop", {"items": ["2 x milk 1 L", "honey"], "app": "Shop"}
    endless = "run", {"task": "ponder the weather"}  # its model never replies

    began, repeated, ended, _, stopped = talk(
        [shop, shop, ("wait", {}), endless, ("wait", {"stop": True})],
        *("--model", f"manual/{tmp_path}"),
        program=[sys.executable, "-c", hasty],
    )

    assert (began.structured_content["status"], repeated.is_error) == ("running", True)
    assert (ended.structured_content["status"], state().cart) == ("done", {"Milk 1 L": 2, "Honey 340 g": 1})
    assert "Stopped" in said(stopped)


def test_what_was_just_done_becomes_a_routine(state):
    *_, listed, _ = talk(
        [
            ("run", {"task": "search for honey", "app": "Shop"}),
            ("do", {"steps": ['open "Clock"', *STEPS[:2]]}),
            ("do", {"steps": STEPS[2:]}),
            ("save_routine", {"task": TAUGHT}),
            ("routines", {}),
            ("run", {"task": ASKED}),
        ]
    )

    assert "Clock: set an alarm at {" in said(listed)
    assert [(a["time"], a["days"]) for a in state().alarms[3:]] == [("12:30 PM", ["Friday", "Sunday"])]


def test_a_client_cannot_consent_by_itself_but_allow_does(state):
    (stopped,) = talk([("do", {**SEND, "allow": "send", "approve": True})])
    assert (said(stopped).partition(":")[0], state().sent) == ("needs_approval", [])

    talk([("do", {"steps": ["press enter"]})], "--allow", "send")
    assert state().sent == [["Dentist", "Hi"]]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_user_consents_through_elicitation_and_nothing_is_done_twice(state, mode):
    require("mcp")
    from mcp.types import ElicitResult

    answers = [ElicitResult(action="decline")]
    answers += [ElicitResult(action="accept", content={"approve": is_ticked}) for is_ticked in (False, True)]
    asked = []

    async def user(context, request):
        asked.append(request.message)
        return answers[len(asked) - 1]

    again = "do", {"steps": ["press enter", "press back"]}
    replies = talk([("do", SEND), again, again], mode=mode, elicitation_callback=user)

    assert [reply.structured_content["status"] for reply in replies] == ["needs_approval", "needs_approval", "done"]
    assert (state().sent, len(asked), "Hi" in asked[0]) == ([["Dentist", "Hi"]], 3, True)


def test_secrets_do_not_reach_the_client(monkeypatch, state):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine-77")
    steps = ['open "Shop"', 'tap "Account"', 'type "{secret:PIN}" into "Email"', 'read "Email"']

    replies = talk([("do", {"steps": steps}), ("look", {})])

    assert (state().values["shop.email"], "tangerine" in str(replies)) == ("tangerine-77", False)


def test_the_user_confirms_a_wording_and_gives_a_missing_value_through_elicitation(state):
    require("mcp")
    from mcp.types import ElicitResult

    teach_the_alarm()
    answers = [{"approve": True}, {"reply": "9 pm"}]

    async def user(context, request):
        return ElicitResult(action="accept", content=answers.pop(0))

    talk([("run", {"task": task}) for task in (UNSURE, "set an alarm every Monday")], elicitation_callback=user)

    assert alarms(state()) == [("7:30 AM", ["Friday"]), ("9:00 PM", ["Monday"])]
