import json
import re
import stat

import pytest

from tapwright.errors import UsageError
from tapwright.practice import PracticeDevice
from tests.support import Slides, button, dump, field, listing, node, phone_on, product, text

SEARCH = ('open "Shop"', 'type "rice" into "Search products"', "press enter")


def test_a_step_reports_what_it_changed(phone):
    result = phone.do(*SEARCH, 'tap "ADD" in "Brown Rice"', 'tap "+" in "Brown Rice"')

    assert 'button "+"' in result.steps[3].change
    assert str(result.steps[4]) == 'tap "+" in "Brown Rice": "Cart 1" -> "Cart 2", "1" -> "2"'


def test_two_equal_matches_are_an_error_that_lists_them(phone, sim):
    result = phone.do(*SEARCH, 'tap "ADD" in "Basmati Rice"')

    assert (result.status, sim.state.cart) == ("failed", {})
    assert "1 kg" in result.reason
    assert "5 kg" in result.reason


def test_a_target_is_scrolled_to_in_either_direction(phone, sim):
    phone.do('open "Shop"', 'tap "ADD" in "Paneer"', 'tap "ADD" in "Salted Butter"')

    assert sim.state.cart == {"Paneer 200 g": 1, "Salted Butter 250 g": 1}


def test_a_miss_says_what_the_card_holds_or_what_was_meant(phone):
    assert "That card holds" in phone.do('open "Shop"', 'tap "ADD" in "Saffron"').reason
    assert 'Did you mean "Add alarm"' in phone.do('open "Clock"', 'tap "Add alarn"').reason


def test_a_list_that_shifts_is_touched_only_where_it_ends_up():
    def show(device):
        late = [product(300, "Sponsored Rice", "$9")] if device.clock.now() > 1.2 else []
        return dump(listing(*late, product(300 + 300 * len(late), "Rice", "$2")))

    device = Slides(show)

    phone_on(device).do('tap "ADD" in "Rice"')

    assert [point.y for point in device.inputs] == [800]


def test_a_part_of_a_label_does_not_win_over_an_exact_one_that_is_on_its_way():
    device = Slides(lambda device: dump(button(100, "Add address"), *[button(900, "Add")] * (device.clock.now() > 1)))

    phone_on(device).do('tap "Add"')

    assert [point.y for point in device.inputs] == [950]


def test_a_slow_cart_still_gets_one_tap(phone, sim):
    sim.system.pace = 60

    assert phone.do('open "Shop"', 'tap "ADD" in "Salted Butter"').status == "done"
    assert sim.state.cart == {"Salted Butter 250 g": 1}


def test_a_surprise_popup_is_closed_and_mentioned(phone, sim):
    result = phone.do(*SEARCH, 'type "tea" into "Search products"', "press enter", 'tap "ADD" in "Black Tea"')

    assert (sim.state.cart, sim.state.orders) == ({"Black Tea 250 g": 1}, [])
    assert 'closed a popup with "Not now"' in result.steps[-1].change


def test_what_lies_under_a_sheet_is_not_touched(phone, sim):
    result = phone.do('open "Shop"', 'tap "ADD" in "Wheat Flour"', 'tap "ADD" in "Eggs" and "12 pcs"')

    assert (result.status, sim.state.cart, sim.app.page) == ("failed", {}, "packs")


def test_set_does_nothing_to_a_switch_that_is_already_so(phone, sim):
    phone.do('open "Clock"', 'tap "Add alarm"', *['set "Friday" on', 'set "Vibrate" off'] * 2, 'tap "Save"')

    assert (sim.state.alarms[-1]["days"], sim.state.alarms[-1]["vibrate"]) == (["Friday"], False)


def test_set_finds_the_switch_of_a_row_by_any_of_its_texts(phone, sim):
    phone.do('open "Clock"', 'set "9:30 AM" on')

    assert sim.state.alarms[1]["on"]


def test_set_refuses_a_control_that_shows_no_state():
    device = Slides(dump(button(500, "Dark mode")))

    assert "Use `tap`" in phone_on(device).do('set "Dark mode" on').reason
    assert not device.inputs


def test_select_chooses_from_a_drop_down(phone, sim):
    assert phone.do('open "Clock"', 'tap "Add alarm"', 'select "Bells" from "Sound"', 'tap "Save"').status == "done"
    assert sim.state.alarms[-1]["sound"] == "Bells"


def test_read_answers_with_the_whole_card(phone):
    result = phone.do('open "Weather"', 'tap "15-day forecast"', 'read "Wed 17 Mar"')

    assert result.answer.startswith("Wed 17 Mar, ")
    assert result.answer.count("°") == 2


def test_a_number_dies_with_its_screen(phone, sim):
    clock = phone.look().find("Clock")[0].number

    result = phone.do(f"tap [{clock}]", f"tap [{clock}]")

    assert (result.status, list(sim.touched)) == ("failed", ["Clock"])


@pytest.mark.parametrize("step", ["tap [0]", "tap [99]", "tap at 2000,100"])
def test_a_target_that_cannot_exist_is_refused(phone, sim, step):
    assert phone.do(step).status == "failed"
    assert not sim.touched


def test_nothing_is_typed_while_the_focus_stays_in_another_field():
    device = Slides(dump(field(300, "my essay", hint="Body", focused=True), field(600, hint="Title")))

    assert phone_on(device).do('type "Hello" into "Title"').status == "failed"
    assert "Hello" not in device.inputs


def test_a_field_that_drops_the_text_fails_after_one_more_try():
    device = Slides(dump(field(300, hint="Age", focused=True)))

    assert phone_on(device).do('type "ten" into "Age"').status == "failed"
    assert device.inputs == ["ten", "ten"]


def test_a_disabled_button_is_waited_for_but_never_tapped():
    device = Slides(dump(text(100, "Terms"), button(500, "Next", enabled=False)))

    assert "disabled" in phone_on(device).do('tap "Next"').reason
    assert not device.inputs


def test_a_cancel_during_a_step_comes_before_its_input(sim):
    phone = phone_on(PracticeDevice(sim), allow="send")
    phone.do('open "Messages"', 'tap "Dentist"', 'type "Hi" into "Message"')
    phone.listener = lambda event: event["event"] == "intent" and phone.stop()

    assert (phone.do('tap "Send"').status, sim.state.sent) == ("failed", [])


def test_the_intent_is_on_disk_before_the_input_and_only_its_owner_can_read_it(home):
    def touch(path, seconds):
        (trace,) = home.glob("runs/*/trace.jsonl")
        seen.append((json.loads(trace.read_text().splitlines()[-1])["event"], stat.S_IMODE(trace.stat().st_mode)))

    seen, device = [], Slides(dump(node((0, 0, 9, 9)), button(500, "Next")))
    device.touch = touch

    phone_on(device).do('tap "Next"')

    assert seen == [("intent", 0o600)]


def test_a_secret_is_typed_but_appears_in_no_output(sim, monkeypatch, home):
    monkeypatch.setenv("TAPWRIGHT_SECRET_MAIL", "kim@example.org")
    monkeypatch.setenv("TAPWRIGHT_SECRET_PHONE", "0501234567")
    phone = phone_on(PracticeDevice(sim))

    result = phone.do(
        'open "Shop"',
        'tap "Account"',
        'type "{secret:MAIL}" into "Email"',
        'type "{secret:PHONE}" into "Phone"',
        'tap "Sign in"',
    )

    assert (result.status, sim.state.values["shop.user"]) == ("done", "kim@example.org")
    written = f"{result} {phone.look()} {result.trace.read_text()}"
    assert "Signed in as {secret:MAIL}" in written
    assert "kim@" not in written
    clock_readings = r"\d{8}-\d{6}-\S+|\.\d+"
    assert "345" not in re.sub(clock_readings, "", written.replace(str(result.trace), ""))


def test_a_secret_with_no_value_is_refused_before_any_input(phone, sim):
    with pytest.raises(UsageError, match="TAPWRIGHT_SECRET_PIN"):
        phone.do('open "Shop"', 'type "{secret:PIN}"')
    assert sim.state.app == "Launcher"


def test_a_newline_that_sends_is_never_typed_twice():
    device = Slides(dump(text(300, "Kim"), field(2200, "Message", focused=True)))

    phone_on(device, allow="send").do(r'type "hi\n"')

    assert device.inputs == ["hi\n"]


def test_a_field_that_drops_a_symbol_has_not_merely_reformatted():
    device = Slides(lambda device: dump(field(300, "annxmail.com" * bool(device.inputs), hint="Mail", focused=True)))

    assert phone_on(device).do('type "ann+x@mail.com"').status == "failed"


@pytest.mark.parametrize(("shifts_late", "second_looks"), [(False, 3), (True, 6)])
def test_a_dumps_own_wait_for_idle_is_trusted_only_in_an_app_that_has_never_shifted_after_it(shifts_late, second_looks):
    reads = []

    def show(device):
        device.clock.sleep(2)
        reads.append(len(device.taps))
        is_early = shifts_late and len(reads) == 1
        return dump(listing(product(400 + 300 * is_early, f"Tea {len(device.taps)}", "$2")))

    device = Slides(show)
    device.idle_seconds = 1.0

    phone_on(device).do(*(f'tap "ADD" in "Tea {number}"' for number in range(6)))

    assert {tap.y for tap in device.taps} == {600}
    assert sum(reads.count(number) > 1 for number in range(6)) == second_looks
