import pytest

from benchmarks.reliability import trial
from tests.support import RICE, Slides, dump, field, listing, phone_on, product, text


def test_running_a_task_twice_leaves_the_same_cart(phone, sim):
    for task in RICE, RICE, "open the cart", RICE:
        assert phone.run(task, app="Shop").status == "done"

    assert sim.state.cart == {"Basmati Rice 1 kg": 2}


def test_a_quantity_is_lowered_to_its_target_too(phone, sim):
    sim.state.cart |= {"Basmati Rice 1 kg": 5, "Honey 340 g": 1}

    phone.run(RICE, app="Shop")

    assert sim.state.cart == {"Basmati Rice 1 kg": 2, "Honey 340 g": 1}


def test_results_are_counted_from_the_top_across_scrolling_and_without_advertisements(phone, sim):
    phone.run("search rice and add the ninth result", app="Shop")
    phone.run("add the first result")
    phone.run("search milk and add the first result")

    assert list(sim.state.cart) == ["Risotto Rice 500 g", "Basmati Rice 1 kg", "Milk Chocolate 100 g"]


def test_each_pack_of_a_product_has_its_own_quantity(phone, sim):
    for task in "add 3 wheat flour 5 kg", "add 2 wheat flour 1 kg", "add 2 wheat flour 5 kg":
        assert phone.run(task, app="Shop").status == "done"

    assert sim.state.cart == {"Wheat Flour 5 kg": 2, "Wheat Flour 1 kg": 2}


@pytest.mark.parametrize(
    ("task", "cause", "cart"),
    [
        ("search saffron and add the first result", "out of stock", {}),
        ("search honey and add the third result", "only 1", {}),
        ("search unicorn and add the first result", "no results", {}),
        ("add basmati rice to the cart", "equally well", {}),
        ("add wheat flour 2 kg to the cart", "10 kg", {}),
        ("add 5 sugar to the cart", "stays at 3", {"Sugar 1 kg": 3}),
    ],
)
def test_what_cannot_be_done_fails_with_its_cause(phone, sim, task, cause, cart):
    result = phone.run(task, app="Shop")

    assert (result.status, sim.state.cart) == ("failed", cart)
    assert cause in result.reason


def test_the_search_button_is_used_when_enter_does_nothing(phone, sim):
    assert phone.run("open Video, search for dog video and play the second result").status == "done"
    assert sim.state.values["video.playing"] == "Ten minutes of dog video"


def test_switches_fields_and_lists_are_worked_by_their_names(phone, sim):
    task = "tap Add alarm, set hour to 6, type Gym into the label, turn on Friday, "
    task += "disable the vibration, select Bells from Sound, tap Save"

    assert phone.run(task, app="Clock").status == "done"
    assert sim.state.alarms[-1] == {
        "time": "6:00 AM",
        "days": ["Friday"],
        "label": "Gym",
        "sound": "Bells",
        "vibrate": False,
        "on": True,
    }


def test_the_budget_of_steps_ends_a_run(phone):
    result = phone.run(RICE, app="Shop", max_steps=2)

    assert (result.status, len(result.steps)) == ("failed", 2)
    assert "--max-steps" in result.reason


@pytest.mark.thorough
@pytest.mark.parametrize("batch", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 10))])
def test_runs_with_random_delays_have_no_wrong_tap_and_no_false_done(batch):
    trials = [trial(seed) for seed in range(20 * batch, 20 * batch + 20)]

    assert [t for t in trials if t.wrong_taps or t.status != "done" or not t.is_right] == []


def results(query, *rows):
    return dump(field(100, query, hint="Search", focused=True), listing(*rows))


def test_the_last_searchs_results_are_not_taken_for_this_ones():
    old = product(300, "Basmati Rice", "1 kg", "$3"), product(600, "Brown Rice", "1 kg", "$2")
    device = Slides(lambda device: results("brown rice" if device.inputs else "rice", *old))

    assert (phone_on(device).run("search brown rice and add the first result").status, device.taps) == ("failed", [])


def test_suggestions_under_no_results_are_not_added():
    device = Slides(
        results("quinoa", text(300, "No results for quinoa"), product(600, "Salt", "$1"), product(900, "Tea", "$2"))
    )

    assert (phone_on(device).run("add the first result").status, device.taps) == ("failed", [])


def test_a_banner_that_names_a_sum_is_not_the_first_result():
    device = Slides(
        results(
            "rice",
            product(300, "Rice Festival", "Flat $5 off orders above $40", control=None),
            product(600, "Rice", "$2"),
        )
    )

    phone_on(device).run("add the first result")

    assert device.taps[0].y == 800
