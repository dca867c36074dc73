"""Where each read takes seconds, a shop whose Add has proved plain is tapped unseen, and the cart is the check."""

import pytest

from tapwright.practice import PracticePhone
from tests.support import SlowToRead, phone_on

FIRST = "honey\nsugar 1 kg\n"


def reads_for(listed):
    device = SlowToRead(PracticePhone())
    assert phone_on(device).shop(listed, app="Shop").status == "done"
    return device.reads


def test_a_further_item_costs_one_read():
    assert reads_for(f"{FIRST}carrot 500 g\ngarlic 100 g") - reads_for(f"{FIRST}carrot 500 g") == 1


@pytest.mark.parametrize("count", [1, 3])
def test_an_unseen_tap_that_was_lost_is_made_good_from_the_cart(sim, count):
    device = SlowToRead(sim)

    def lose_it_once():
        if sim.state.cart.get("Garlic 100 g") == count:
            sim.state.cart = {key: held - (key == "Garlic 100 g") for key, held in sim.state.cart.items()}
            sim.state.cart = {key: held for key, held in sim.state.cart.items() if held}
            device.after_touch = lambda: None

    device.after_touch = lose_it_once
    result = phone_on(device).shop(f"{FIRST}{count} x garlic 100 g\ncarrot 500 g", app="Shop")

    assert (result.status, sim.state.cart["Garlic 100 g"], len(sim.state.cart)) == ("done", count, 4)


def test_nothing_is_typed_into_a_window_that_an_unseen_tap_opened(sim):
    device = SlowToRead(sim)
    sim.apps["Messages"].go("thread", **{"chat.thread": "Dentist"})

    def switch_apps():
        if "Garlic 100 g" in sim.state.cart:
            sim.state.app, sim.state.focus = "Messages", "chat.draft"
            device.after_touch = lambda: None

    device.after_touch = switch_apps
    phone_on(device).shop(f"{FIRST}garlic 100 g\ncarrot 500 g", app="Shop")

    assert sim.state.values.get("chat.draft", "") == ""
