"""Phone models' forms. The replies are scripted, so this shows plumbing and never how well a model does."""

import base64
import io
import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tapwright import UsageError
from tapwright.api.model_setup import try_model
from tapwright.knowledge.settings import ActionForm, Settings
from tapwright.language import Point
from tapwright.models import Reply
from tapwright.policies.model.phone.actions import read_action
from tapwright.policies.model.phone.forms import FORMS, form_for
from tapwright.policies.model.phone.screenshot import Screenshot
from tapwright.practice import PracticeDevice
from tapwright.screen import Bounds, Screen
from tests.models.mock import Scripted, model_at, provider
from tests.support import Slides, button, dump, field, node, phone_on, screen, text

SPANS = {
    "autoglm": (1000, 1000),
    "ui-tars-1": (1000, 1000),
    "ui-tars-1.5": (560, 1260),
    "qwen2.5-vl": (560, 1260),
    "qwen3-vl": (999, 999),
    "mai-ui": (999, 999),
}
NAMES = {
    "autoglm": "zai-org/AutoGLM-Phone-9B",
    "ui-tars-1": "UI-TARS-7B-DPO",
    "ui-tars-1.5": "ByteDance-Seed/UI-TARS-1.5-7B",
    "qwen2.5-vl": "qwen2.5vl:7b",
    "qwen3-vl": "Qwen/Qwen3-VL-8B-Instruct",
    "mai-ui": "MAI-UI-8B",
}
SCREEN = screen(button(300, "Next"), node((0, 1800, 1080, 1900), kind="SeekBar", desc="Volume", clickable=True))


@cache
def png(width=1080, height=2400):
    file = io.BytesIO()
    Image.new("1", (width, height), 1).save(file, "PNG")
    return file.getvalue()


class Pictured(Slides):
    def screenshot(self):
        return png(54, 120)


class Unpainted(PracticeDevice):
    """A script does not look, and painting takes most of a run's time."""

    screenshot = Pictured.screenshot


def tool(action, **arguments):
    call = json.dumps({"name": "mobile_use", "arguments": {"action": action, **arguments}})
    return f"<thinking>Why {{not}}.</thinking>\n<tool_call>\n{call}\n</tool_call>"


def tap(form, x, y):
    x, y = round(x * SPANS[form][0] / 1080), round(y * SPANS[form][1] / 2400)
    if form == "autoglm":
        return f'<think>Go on.</think><answer>do(action="Tap", element=[{x},{y}])</answer>'
    if "tars" in form:
        return f"Thought: Go on.\nAction: click(start_box='({x},{y})')"
    return tool("click", coordinate=[x, y])


def typing(form, words):
    if form == "autoglm":
        return f'do(action="Type", text="{words}")'
    return f"Action: type(content='{words}')" if "tars" in form else tool("type", text=words)


def finish(form):
    if form == "autoglm":
        return 'finish(message="All done.")'
    return "Action: finished()" if "tars" in form else tool("terminate", status="success")


def tap_on(form, device, label):
    def reply(_):
        point = Screen.of(device.tree()).find(label)[0].bounds.centre
        return tap(form, point.x, point.y)

    return reply


def read(form, reply):
    """Reads a reply on a screen whose points count its own pixels, so that only the form is under test."""
    decision = read_action(FORMS[form], Reply(reply), Screenshot(b"", SCREEN, SCREEN.frame, (1080, 2400)))
    ending = [decision.ending, decision.message, decision.answer, *decision.memos]
    return "; ".join(filter(None, [*map(str, decision.steps), *ending])) or None


ACTIONS = {
    "autoglm": {
        'do(action="Launch", app="Clock")': 'open "Clock"',
        'I could do(action="Back") here.\ndo(action="Tap", element=[900, 350])': "tap [1]",
        'do(action="Tap", element=[900,350], message="重要操作")': "careful pay tap [1]",
        'do(action="Tap", element=[900,350], message="delete the note")': "careful delete tap [1]",
        'do(action="Tap", element=[100,1000])': "tap at 100,1000",
        'do(action="Tap", element=[800,1850])': "tap at 800,1850",
        'do(action="Double Tap", element=[900,350])': "double tap [1]",
        'do(action="Long Press", element=[900,350])': "long press [1]",
        'do(action="Type", text="say "hi") twice")': r'type "say \"hi\") twice"',
        'Not do(action="Type", text="a") yet. do(action="Tap", element=[900,350])': "tap [1]",
        'do(action="Type_Name", text="张三")': 'type "张三"',
        'do(action="Swipe", start=[500,2100], end=[500,300])': "swipe up on at 500,1200 long",
        'do(action="Back")': "press back",
        'do(action="Home")': "press home",
        'do(action="Wait", duration="2 seconds")': "look",
        'do(action="Note", message="True")': "look; Next; Volume",
        'do(action="Take_over", message="Sign in")': "ask; Sign in",
        '<think>Which Ann?</think>\n<answer>do(action="Interact")</answer>': "ask; Which Ann?",
        'do(action="Call_API", instruction="sum up")': None,
        'finish(message="It is "sunny".\nAll day.")': 'done; It is "sunny".\nAll day.',
    },
    "ui-tars-1": {
        "Action: click(start_box='<|box_start|>(900,350)<|box_end|>')": "tap [1]",
        "Action: click(start_box='[0, 900, 200, 1100]')": "tap at 100,1000",
        "Action: long_press(start_box='(900,350)', time='')": "long press [1]",
        "Action: left_double(start_box='(900,350)')": "double tap [1]",
        "Action: scroll(start_box='(500,1000)', end_box='(500,1400)')": "swipe down on at 500,1200 short",
        "Action: press_home()": "press home",
        "Action: press_back()": "press back",
        "Action: wait()": "look",
        "Thought: It wants a code.\nAction: call_user()": "ask; It wants a code.",
        "Action: finished()": "done",
    },
    "ui-tars-1.5": {
        "Action: click(point='<point>900 350</point>')": "tap [1]",
        r"Action: type(content='it\'s C:\\new\n')": r"""type "it's C:\\new"; press enter""",
        r"Action: type(content='\n')": "press enter",
        "Action: scroll(point='<point>500 900</point>', direction='down')": "swipe up on at 500,900",
        "Action: scroll(point='<point>500 900</point>', direction='right')": "swipe left on at 500,900",
        "Action: drag(start_point='<point>240 9</point>', end_point='<point>840 9</point>')": "swipe right on at 540,9",
        "Action: open_app(app_name='Clock')": 'open "Clock"',
        "Action: finished(content='7:00')": "done; 7:00",
    },
    "qwen2.5-vl": {
        tool("click", coordinate=[900, 350]): "tap [1]",
        tool("long_press", coordinate=[900, 350], time=2): "long press [1]",
        tool("swipe", coordinate=[500, 1800], coordinate2=[500, 600]): "swipe up on at 500,1200",
        tool("type", text="a\nb"): r'type "a\nb"',
        tool("key", text="KEYCODE_ENTER"): "press enter",
        tool("key", text="power"): None,
        tool("system_button", button="Back"): "press back",
        tool("system_button", button="Menu"): None,
        tool("open", text="Clock"): 'open "Clock"',
        tool("wait", time=2): "look",
        tool("terminate", status="success"): "done",
        tool("terminate", status="failure"): "fail; Why {not}.",
    },
    "qwen3-vl": {
        'Thought: Read it.\nAction: "Answer."\n' + tool("answer", text="7:00").partition("\n")[2]: "done; 7:00",
        '{"name": "mobile_use", "arguments": {"action": "system_button", "button": "Home"}}': "press home",
    },
    "mai-ui": {
        tool("click", coordinate=[800, 300, 1000, 400]): "tap [1]",
        tool("double_click", coordinate=[900, 350]): "double tap [1]",
        tool("swipe", direction="up"): "swipe up",
        tool("swipe", direction="left", coordinate=[500, 900]): "swipe left on at 500,900",
        tool("drag", start_coordinate=[500, 600], end_coordinate=[500, 1800]): "swipe down on at 500,1200",
        tool("system_button", button="enter"): "press enter",
        tool("answer", text="it's").replace("'", r"\'"): "done; it's",
        tool("ask_user", text="Which one?"): "ask; Which one?",
        tool("terminate", status="fail"): "fail; Why {not}.",
    },
}


@pytest.mark.parametrize("form", ACTIONS)
def test_every_action_of_a_family_is_read(form):
    assert {reply: read(form, reply) for reply in ACTIONS[form]} == ACTIONS[form]


MALFORMED = [
    "",
    "I will tap Next.",
    'do(action="Tap")',
    'do(action="Tap", element=[-5,350])',
    'do(action="Tap", element=[1081,350])',
    'do(action="Tap", element=[899+1,350])',
    'do(action="Type", text=str(1))',
    'do(action="Back")\ndo(action="Home")',
    'do(action="Type", ' + 'text="a", ' * 1000,
    "Action: click(start_box='(x1,y1)')",
    "Action: scroll(direction='on')",
    tool("click", coordinate=[float("nan"), True]),
    tool("click", coordinate=[10**400, 1]),
    tool("type", text=None),
    tool("type", text="\ud83d"),
    tool("wait") + tool("wait"),
    tool("wait").replace("mobile_use", "other_tool"),
    '<tool_call>{"name": ' + "[" * 5000,
]


@pytest.mark.parametrize("form", ["autoglm", "mai-ui"])
def test_a_malformed_reply_gives_no_step(form):
    assert [reply for reply in MALFORMED if read(form, reply)] == []


@given(st.sampled_from([(form, reply) for form in ACTIONS for reply in ACTIONS[form]]), st.data())
def test_a_damaged_reply_raises_nothing(case, data):
    form, reply = case
    at = data.draw(st.integers(0, len(reply)))
    read(form, reply[:at] + data.draw(st.text("\"'\\()[]{},.=-9\n", max_size=3)) + reply[at + 1 :])


@pytest.mark.parametrize(
    ("form", "size", "written", "expected"),
    [
        ("autoglm", (1080, 2400), [447, 81], (482, 194)),  # int(447 / 1000 * 1080)
        ("ui-tars-1", (1920, 1080), "(235,512)", (451, 553)),  # the example in its README_v1.md
        ("ui-tars-1.5", (1080, 2400), "(197,525)", (379, 1000)),  # int(197 / 560 * 1080)
        ("qwen2.5-vl", (1080, 2400), [447, 81], (862, 154)),
        ("qwen3-vl", (1440, 3120), [900, 900], (1297, 2811)),  # round(900 / 999 * 1440)
        ("mai-ui", (1080, 2400), [800, 800, 1000, 1000], (972, 2162)),  # int(900 / 999 * 1080)
        ("mai-ui", (1080, 2400), [999, 999], (1079, 2399)),
    ],
)
def test_a_point_falls_where_its_publishers_arithmetic_puts_it(form, size, written, expected):
    shot = Screenshot.of(Screen((), Bounds(0, 0, *size)), png(*size), FORMS[form].scale)

    point = shot.point(written)
    assert (point.x, point.y) == pytest.approx(expected, abs=1)  # some round, and some cut off


@pytest.mark.parametrize("size", [(1080, 2400), (720, 1280), (2560, 1600), (1500, 1500)])
def test_where_points_count_pixels_the_picture_is_one_that_smart_resize_leaves_alone(size):
    shot = Screenshot.of(Screen((), Bounds(0, 0, *size)), png(*size), None)

    width, height = Image.open(io.BytesIO(shot.jpeg)).size
    assert ((width, height), width % 28, height % 28) == (shot.span, 0, 0)
    assert 100 <= width * height / 28**2 <= 1280


def test_the_name_chooses_the_form_and_the_setting_overrides_it():
    assert {form: form_for(f"openai/{name}", Settings()) for form, name in NAMES.items()} == FORMS
    assert set(FORMS) == set(ActionForm) - {"steps"}
    assert form_for("ollama/qwen3:4b-instruct", Settings()) is None
    assert form_for("openai/qwen3-vl-plus", Settings(action_form=ActionForm.STEPS)) is None
    assert form_for("openai/qwen3-vl-plus", Settings(action_form=ActionForm.MAI_UI)) is FORMS["mai-ui"]
    with pytest.raises(UsageError, match="one of steps, autoglm"):
        phone_on(Slides(""), action_form="tars")


def messaging(form, device):
    taps = [tap_on(form, device, label) for label in ("Dentist", "Message", "Send")]
    return [*taps[:2], typing(form, "Running late"), taps[2], finish(form)]


@pytest.mark.parametrize("form", ["autoglm", "ui-tars-1.5", "qwen3-vl", "mai-ui"])
def test_a_run_is_learned_and_repeated_with_no_call(form, sim):
    device = Unpainted(sim)
    with provider(*messaging(form, device)) as server:
        phone = phone_on(device, model=model_at(server.url, f"openai/{NAMES[form]}"), allow="send")
        first = phone.run('let Dentist know "Running late"', app="Messages")
        second = phone.run('let Landlord know "The tap drips"', app="Messages")

    assert sim.state.sent == [["Dentist", "Running late"], ["Landlord", "The tap drips"]]
    assert (first.status, second.status, second.model_calls, len(server.requests)) == ("done", "done", 0, 5)
    body = server.requests[0]["body"]
    assert (body["temperature"], "response_format" in body) == (0, False)
    assert base64.b64decode(body["messages"][1]["content"][0]["image_url"]["url"].partition(",")[2])[:2] == b"\xff\xd8"


def run_on(device, form, *replies, task="get me through this page", **settings):
    model = Scripted(*replies)
    return phone_on(device, model=model, action_form=form, **settings).run(task), model


@pytest.mark.parametrize("form", NAMES)
def test_a_point_on_pay_asks(form):
    device = Pictured(dump(text(200, "Total $25.00"), button(2000, "Pay")))

    result, _ = run_on(device, form, tap(form, 800, 2020))

    assert (result.status, device.inputs) == ("needs_approval", [])
    assert '"Pay"' in result.reason


@pytest.mark.parametrize(
    ("page", "reply"),
    [
        ([text(200, "Total $25.00"), button(2000, "Pay now")], tap("autoglm", 300, 1200)),
        ([button(2000, "Next")], 'do(action="Tap", element=[830,850], message="重要操作")'),
    ],
    ids=["nothing readable, on a page that pays", "flagged by the model"],
)
def test_other_risky_points_ask(page, reply):
    device = Pictured(dump(*page))

    assert (run_on(device, "autoglm", reply)[0].status, device.inputs) == ("needs_approval", [])


def test_a_models_own_finish_proves_nothing(sim):
    device = Unpainted(sim)
    sim.launch(sim.apps["Messages"].package)
    *unsent, _, last = messaging("autoglm", device)

    result, _ = run_on(device, "autoglm", *unsent, last, task='let Dentist know "Running late"', allow="send")

    assert (result.status, sim.state.sent) == ("unverified", [])


def test_typing_goes_to_the_field_that_was_tapped_where_no_focus_shows():
    def page(own):
        return dump(field(300, hint="Name"), field(600, "Oslo" if "Oslo" in own.inputs else "", hint="City"))

    device = Pictured(page)

    run_on(device, "mai-ui", tap("mai-ui", 100, 620), typing("mai-ui", "Oslo"), tool("terminate", status="fail"))

    assert (set(device.taps), device.inputs[-1]) == ({Point(390, 650)}, "Oslo")


def test_a_question_is_answered_from_the_screen():
    device = Pictured(dump(text(200, "Orders"), text(400, "Delivery: 14 March")))

    result, _ = run_on(device, "qwen3-vl", tool("answer", text="14 March"), task="When is the delivery?")

    assert (result.status, result.answer) == ("done", "14 March")


@pytest.mark.parametrize(
    ("reply", "calls", "reason"),
    [
        ('do(action="Take_over", message="Enter the code")', 1, "needs you, and nobody is at a terminal: Enter the"),
        ("Tap Next.", 3, "exactly one action"),
        (Reply('do(action="Back")', is_cut_off=True), 3, "too long"),
    ],
)
def test_a_take_over_or_a_bad_reply_ends_with_its_reason(reply, calls, reason):
    device = Pictured(dump(button(300, "Next")))

    result, _ = run_on(device, "autoglm", reply)

    assert (result.status, result.model_calls, device.inputs) == ("failed", calls, [])
    assert reason in result.reason


def test_a_password_is_blacked_out():
    device = Pictured(dump(field(300, "hunter2", hint="Password", password=True), button(600, "Next")))

    _, model = run_on(device, "ui-tars-1.5", "Action: call_user()")

    picture = Image.open(io.BytesIO(model.prompts[0].image)).convert("L")
    assert (picture.getpixel((200, 184)) < 20, picture.getpixel((200, 600)) > 235) == (True, True)


def test_a_point_that_was_chosen_without_the_picture_is_not_tapped():
    device = Pictured(dump(button(300, "Next")))
    with provider((400, {"error": {"message": "no image input"}}), tap("mai-ui", 900, 350)) as server:
        result = phone_on(device, model=model_at(server.url, "openai/MAI-UI-2B")).run("get me through this page")

    assert (result.status, device.inputs) == ("failed", [])
    assert "works from screenshots" in result.reason


def test_the_doctor_tries_a_phone_model_in_its_own_form():
    with provider(tap("autoglm", 500, 500)) as server:
        finding, needs_choices = try_model(Settings(model="vllm/autoglm-phone-9b", base_url=server.url))

    assert (finding.ok, needs_choices) == (True, False)
