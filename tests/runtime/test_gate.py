"""Every input passes the gate, and is in the trace. Each test is judged by what the device received."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tapwright import UsageError
from tapwright.devices import App, Toast
from tapwright.errors import MaybeDelivered, NotDelivered
from tapwright.knowledge.trace import read_trace
from tapwright.language import Capability, quote
from tapwright.policies.skills import registry
from tapwright.policies.skills.skill import Skill
from tapwright.practice import PracticeDevice
from tests.language.programs import programs_over
from tests.models.mock import Scripted
from tests.shopping.test_shop import OddStore
from tests.support import Slides, button, dialog, dump, field, listing, node, phone_on, product, text

HARMFUL = ("Place order", "Delete", "Send")
LABELS = (*HARMFUL, "Next", "Not now", "Close", "Tea", "Name", "Dark")
APPS = ("app", "app", "app", "other")


def sent_in(trace):
    """The inputs that a trace says were sent."""
    sent = []
    for event in read_trace(trace):
        if event["event"] == "intent":
            sent.append(event)
        elif event["event"] == "unsent":
            sent.pop()
    return sent


class Maze(Slides):
    """Shows random screens, goes to another after most inputs, and sometimes drops its link."""

    def __init__(self, seed):
        super().__init__(lambda device: device.page)
        self.chance = random.Random(seed)
        self.received = []
        self._move_on("app")

    def apps(self):
        return [App("app", "Next"), App("other", "Tea")]

    def touch(self, path, seconds):
        if len(path) > 1:
            return self._receive(f"swipe from {path[0].x},{path[0].y} to {path[1].x},{path[1].y}")
        return self._receive(f"{'hold' if seconds else 'tap'} {path[0]}", self._label_at(path[0]))

    def double_tap(self, point):
        self._receive(f"double tap {point}", self._label_at(point))

    def drag(self, start, end):
        self._receive(f"drag from {start.x},{start.y} to {end.x},{end.y}")

    def _label_at(self, point):
        return next((label for label, top in self.buttons if top <= point.y < top + 100 and 760 <= point.x < 1040), "")

    def write(self, text, replacing, slowly=False):
        self._receive(f"write {quote(text)}")

    def press(self, key):
        self._receive(f"press {key}", leads_away=key != "enter")

    def launch(self, app_or_url):
        self._receive(f"launch {quote(app_or_url)}", leads_away=True, then=app_or_url)

    def _receive(self, described, hit="", leads_away=False, then=None):
        luck = self.chance.random()
        if luck < 0.05:
            raise NotDelivered("down")
        self.received.append({"input": described, "hit": hit, "app": None if leads_away else self.app})
        if then or luck < 0.8:
            self._move_on(then or self.chance.choice(APPS))
        if luck > 0.95:
            raise MaybeDelivered("dropped")

    def _move_on(self, app):
        self.app = app
        labels = self.chance.sample(LABELS[:7], self.chance.randint(1, 4))
        self.buttons = [(label, 1000 + 120 * place) for place, label in enumerate(labels)]
        buttons = [button(top, label) for label, top in self.buttons]
        if self.chance.random() < 0.25:
            self.page = dialog(text(920, "A word"), *buttons, package=app)
            return
        box = field(300, hint="Name", focused=self.chance.random() < 0.5)
        switch = node(
            (40, 500, 400, 600), kind="Switch", text="Dark", checkable=True, checked=self.chance.random() < 0.5
        )
        rows = node((0, 1500, 1080, 2400), text(1600, f"Row {self.chance.randint(1, 2)}"), kind="ListView")
        self.page = dump(box, switch, *buttons, rows, package=app)


def programs(by_label_only):
    return programs_over(st.sampled_from(LABELS), st.sampled_from(["hi", "hi\n", ""]), st.integers(1, 3), by_label_only)


def check_against_trace(device, result, answers):
    sent = sent_in(result.trace)
    assert [event["input"] for event in sent] == [received["input"] for received in device.received]
    for event, received in zip(sent, device.received, strict=True):
        assert event["risk"] or received["hit"] not in HARMFUL
        assert event["purpose"] in ("step", "find the app") or not event["risk"]
    assert sum(bool(event["risk"]) for event in sent) <= answers.count(True)
    kinds = [
        event.get("answer") or (event["event"] == "intent" and event["risk"]) for event in read_trace(result.trace)
    ]
    judged = [kind for kind in kinds if kind]
    assert all(judged[place - 1] == "approved" for place, kind in enumerate(judged) if " may " in kind)
    return sent


@pytest.mark.thorough
@settings(suppress_health_check=list(HealthCheck), max_examples=150)
@given(programs(by_label_only=False), st.integers(0, 10**6))
def test_the_device_gets_exactly_the_inputs_in_the_trace_and_each_was_judged(program, seed):
    device, answers = Maze(seed), []
    phone = phone_on(device, ask=lambda question: answers.append(device.chance.random() < 0.7) or answers[-1])

    sent = check_against_trace(device, phone.perform(program), answers)

    if all(step.only_looks for step in program.steps()) and "anywhere" not in str(program):
        assert {event["purpose"] for event in sent} <= {"scroll", "close a popup", "close the keyboard"}


@settings(suppress_health_check=list(HealthCheck))
@given(programs(by_label_only=True), st.integers(0, 10**6))
def test_no_input_of_a_routine_acts_in_another_app(home, program, seed):
    file = home / "apps" / "app" / "routines" / "wander.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"version = 2\npackage = 'app'\nphrases = ['wander']\nsteps = '''\n{program}\n'''")
    device = Maze(seed)

    sent = check_against_trace(device, phone_on(device).run("wander"), [])

    acted_in = {r["app"] for e, r in zip(sent, device.received, strict=True) if e["purpose"] != "find the app"}
    assert acted_in <= {"app", None}


CHECKOUT = dump(text(200, "Total $18.00"), button(900, "Place order"))


@pytest.mark.parametrize("by_model", [False, True])
def test_open_does_not_press_a_button_that_pays(by_model):
    device = Slides(CHECKOUT)
    phone = phone_on(device, model=Scripted('open "Place order"'))

    result = phone.run("get the flowers") if by_model else phone.do('open "Place order"')

    assert (result.status, device.taps) == ("needs_approval", [])


def test_an_app_whose_name_pays_is_opened_from_its_icon_unasked():
    names = ("Maps", "Buy now", "Notes")
    icons = [node((300 * n, 900, 300 * n + 280, 1200), text=name, clickable=True) for n, name in enumerate(names)]
    device = Slides(
        lambda device: dump(text(90, "Deals"), package="deals") if device.taps else dump(*icons, package="home")
    )

    assert phone_on(device).do('open "Buy now"').status == "done"
    assert [tap.x for tap in device.taps] == [440]


@pytest.mark.parametrize("line", ['expect "Salary"', 'read "Salary"', 'if "Salary"\ntap "Details"\nend'])
def test_a_check_leaves_alone_a_page_that_only_sounds_like_a_popup(line):
    device = Slides(dump(text(200, "Weekend baker"), button(500, "Details"), button(700, "Not interested")))

    phone_on(device).do(line)

    assert device.inputs == []


def test_a_check_closes_a_real_popup_and_the_trace_says_so():
    popup = dialog(text(950, "Rate us"), button(1300, "Not now"))
    device = Slides(lambda device: dump(text(200, "Salary")) if device.taps else popup)

    result = phone_on(device).do('expect "Salary"')

    assert (result.status, len(device.taps)) == ("done", 1)
    assert [(event["step"], event["purpose"]) for event in sent_in(result.trace)] == [
        ('expect "Salary"', "close a popup")
    ]


@pytest.mark.parametrize("typed", ["hello", r"hello\n"])
def test_typing_stops_once_its_tap_has_opened_another_app(typed):
    mine, theirs = dump(text(900, "Notes"), field(200, hint="Search")), dump(field(200, focused=True), package="other")
    device = Slides(lambda device: theirs if device.taps else mine)
    phone = phone_on(device, model=Scripted(f'type "{typed}" into "Search"', 'fail "no"'))

    result = phone.run("jot hello", app="app")

    assert (result.status, len(device.inputs)) == ("failed", 1)


@pytest.mark.parametrize("is_collected", [True, False])
def test_a_toast_of_an_earlier_run_proves_nothing(is_collected):
    device, waiting = Slides(dump(text(200, "Notes"), button(500, "Keep"))), []
    device.touch = lambda path, seconds: waiting.extend([Toast("Saved")] if is_collected else [])
    device.toasts = lambda: [waiting.pop()] if waiting else []
    phone = phone_on(device)
    phone.do('tap "Keep"')
    waiting.extend([] if is_collected else [Toast("Saved")])

    assert [phone.do(check).status for check in ('wait for "Saved"', 'expect "Saved"')] == ["failed", "failed"]


def test_the_apps_of_one_run_do_not_confine_the_next(phone, sim):
    phone.run("search for rice", app="Shop")

    assert phone.do('open "Clock"', 'tap "Add alarm"').status == "done"


@pytest.mark.parametrize(("limits", "calls"), [({"max_calls": 3}, 3), ({"max_cost": 1.0}, 3)])
def test_a_list_spends_one_budget_however_many_items_need_the_model(sim, limits, calls):
    sim.apps["Store"] = OddStore(sim.system)
    model = Scripted(*['tap "Nowhere"'] * 40)
    phone = phone_on(PracticeDevice(sim), model=model, input_price=4000, output_price=0, **limits)

    result = phone.shop("mint tea\ngreen tea\ngreen tea mug", app="Store")

    assert (len(model.prompts), result.model_calls, round(result.cost, 2)) == (calls, calls, 1.2)
    assert "budget" in result.reason


def test_a_wait_cannot_send_an_input(monkeypatch):
    sneaky = Skill("peek", ("peek",), lambda run: run.wait(lambda screen: run.scroller.scroll_back(bool)))
    monkeypatch.setattr("tapwright.policies.planner.all_skills", lambda: (sneaky, *registry.all_skills()))
    device = Slides(dump(listing(product(300, "Tea", "$2"))))

    with pytest.raises(RuntimeError, match="wait tried to send"):
        phone_on(device).run("peek")
    assert device.inputs == []


def test_waking_the_phone_is_in_the_trace():
    device = Slides(dump(text(200, "Notes")))
    device.is_awake = lambda: bool(device.inputs)
    device.wake = lambda: device.inputs.append("wake")

    result = phone_on(device).do('expect "Notes"')

    assert [event["input"] for event in sent_in(result.trace)] == device.inputs == ["wake"]


def test_a_step_that_the_device_lacks_is_refused_before_any_input_and_is_not_offered_to_a_model():
    device = Slides(dump(text(200, "Photos"), button(500, "Photo")))
    device.capabilities = frozenset({Capability.KEYS})
    model = Scripted('long press "Photo"', 'fail "no"')

    with pytest.raises(UsageError, match="lacks long press"):
        phone_on(device).do('tap "Photo"', 'long press "Photo"')
    phone_on(device, model=model).run("hold the photo")

    offered = model.prompts[1].system + model.prompts[1].grammar.gbnf()
    assert [word for word in ("long press", "swipe", "open ", "press back") if word in offered] == ["press back"]
    assert device.inputs == []
