import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapwright.policies.model.replies import read_reply
from tapwright.screen import Bounds
from tests.support import DATA, needs_data


def read(text, is_cut_off=False):
    return read_reply(text, is_cut_off, Bounds(0, 0, 1080, 2400))


def steps(text):
    return [str(step) for step in read(text).steps]


@pytest.mark.parametrize(
    "reply",
    [
        "tap [5]",
        "1. Tap 5",
        'tap [5] button "ADD"',
        "I will tap the button now.\n- `tap [5]`",
        "```text\ntap [5]\n```",
        '<think>Maybe tap [9]\ntap [9]</think>{"lines": ["tap [5]"]}',
        '```json\n{"lines":["tap [5]"]}\n```',
        "Observation: A list.\nThought: tap(4) is wrong.\nAction: tap(5)\nSummary: I tapped.",
        "**Observation:** A list.\n\n**Action:** `tap(5)`\n\n**Summary:** Tapped.",
        "### Action\n```python\ntap(5)\n```",
        "Thought: Go on.\nAction:\ntap(element=5)",
        "Action: <|begin_of_box|>tap(5)<|end_of_box|>",
        "<think>so</think><answer>tap(5)</answer>",
        '{"Thought": "go", "Action": "tap(5)"}',
        '{"lines": ["tap(5)"]}',
    ],
)
def test_one_tap_is_understood_in_any_dress(reply):
    assert (steps(reply), read(reply).ending, read(reply).problem) == (["tap [5]"], None, "")


@pytest.mark.parametrize(
    ("reply", "step"),
    [
        ('Action: text("FINISH tablets")', 'type "FINISH tablets"'),
        ('Action: text("say "hi" (twice)")\nSummary: Typed ("hi").', r'type "say \"hi\" (twice)"'),
        ('Action: text("one\ntwo")', r'type "one\ntwo"'),
        ('type "say "hi" now" into [2]', r'type "say \"hi\" now" into [2]'),
        ('type "one\ndone" into [2]', r'type "one\ndone" into [2]'),
        ('{"lines": ["type "rice" into [2]"]}', 'type "rice" into [2]'),
        ("""{"lines": ["type 'Baker's' into 'Name'"]}""", 'type "Baker\'s" into "Name"'),
        ("Action: long_press(3)", "long press [3]"),
        ('Action: swipe(21, "up", "long")', "swipe up on [21] long"),
        ('Action: tap(1, "top-left")', "tap at 38,37"),
        ('Action: swipe(60, "center", 18, "center")', "swipe up on at 539,825"),
        ("tap area 1 top-left", "tap at 38,37"),
        ("tap at 500,999", "tap at 540,2397"),
        ("scroll down", "swipe up"),
    ],
)
def test_each_kind_of_step_is_understood(reply, step):
    assert (steps(reply), read(reply).ending) == ([step], None)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "<think>never closed",
        "I am done thinking about it.",
        "Action: text(hello)",
        "tap at 540,1900",
        "tap area 999",
        "Action: tap(the button)",
        "tap [5]\n" * 40,
    ],
)
def test_what_cannot_be_used_is_a_problem_and_never_a_success(reply):
    decision = read(reply)

    assert decision.ending is None
    assert decision.problem


def test_a_reply_that_ran_to_the_token_limit_ends_nothing():
    assert read("I will finish.\n" * 50 + "Action: FINISH\nI will", is_cut_off=True).ending is None
    assert [str(step) for step in read('tap [1]\ntype "half of a sen', is_cut_off=True).steps] == ["tap [1]"]


def test_endings_carry_their_evidence():
    assert read('tap [1]\ndone "12:30 PM", "Vibrate" off').citations == [
        ("12:30 PM", None, False),
        ("Vibrate", False, False),
    ]
    answered = read('answer "Rain from noon" from [4]')
    assert (answered.answer, answered.citations) == ("Rain from noon", [(4, None, False)])
    assert read("Thought: I cannot find the app.\nAction: FINISH").ending == "fail"


@given(
    st.lists(
        st.sampled_from(
            [
                "tap",
                "Action:",
                "(",
                ")",
                '"',
                "[",
                "]",
                "5",
                "\n",
                " ",
                "swipe",
                "type ",
                "done ",
                "plan ",
                '{"lines":',
                ",",
            ]
        )
        | st.text(max_size=3)
    ),
    st.booleans(),
)
def test_any_reply_gives_a_decision(pieces, is_cut_off):
    decision = read("".join(pieces), is_cut_off)

    assert decision.steps or decision.ending or decision.checklist or decision.problem


@needs_data
def test_every_real_reply_in_appagents_logs_is_understood():
    checked = 0
    for log in DATA.glob("appagent/**/log*.txt"):
        for line in filter(str.strip, log.read_text("utf-8").splitlines()):
            reply = json.loads(line).get("response")
            action = re.search(r"Action\W*(tap|text|long_press|swipe|grid|enter|FINISH)", str(reply))
            if action:
                decision, checked = read(reply), checked + 1
                verb = {"text": "type", "long_press": "long", "enter": "press"}.get(action[1], action[1].lower())
                assert (decision.ending or str(decision.steps[0]).split()[0]) == verb, reply

    assert checked > 50


def test_a_numbered_control_is_set_to_a_quoted_value():
    decision = read('set [1] to "2018-06-12"')

    assert list(map(str, decision.steps)) == ['set [1] to "2018-06-12"']
