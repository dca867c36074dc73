"""What a scope allows, and the gate's last checks before an input goes."""

from tests.models.mock import Scripted
from tests.support import Slides, button, dump, field, node, phone_on, text


def test_a_query_that_is_sent_with_no_read_does_not_go_to_an_app_that_its_tap_opened():
    def show(device):
        if len(device.taps) > 1:
            return dump(field(200, focused=True), package="other")
        is_focused = bool(device.inputs) and device.inputs[-1] != "enter"
        return dump(field(200, hint="Search", focused=is_focused), text(900, f"{device.inputs.count('enter')} found"))

    device = Slides(show)
    phone = phone_on(device, model=Scripted(r'type "jam\n" into "Search"', 'fail "no"'))
    phone.do(r'type "tea\n" into "Search"')  # which shows that this box takes the focus in place

    result = phone.run("jot jam", app="app")

    assert (result.status, len(device.taps)) == ("failed", 2)
    assert [sent for sent in device.inputs if isinstance(sent, str)] == ["tea", "enter"]


def test_a_stop_that_comes_with_the_intent_holds_the_input_back():
    device = Slides(dump(text(200, "Notes"), button(500, "Next")))
    phone = phone_on(device)
    phone.listener = lambda event: event["event"] == "intent" and phone.stop()

    assert (phone.do('tap "Next"').status, device.inputs) == ("failed", [])


def test_reading_a_list_does_not_use_the_consent_that_was_given_in_advance():
    rows = [
        node((0, top, 1080, top + 150), text(top + 20, name, right=300), text(top + 20, price, 400), clickable=True)
        for top, name, price in ((300, "Tea", "$2"), (450, "Jam", "$3"), (600, "Rye", "$1"))
    ]
    paying = text(900, "Card ending 4242"), text(1000, "Total $6"), button(1200, "Next", left=40)
    device = Slides(dump(text(100, "Review your order"), *rows, *paying))

    result = phone_on(device, allow="pay").collect()

    assert (result.status, "may pay" in result.reason, device.taps) == ("unverified", True, [])
