import csv
import json
import shutil
import subprocess
from functools import partial

import pytest

from benchmarks.shopping import CART, GROCERIES
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.state import State
from tapwright.practice.views import at, button
from tapwright.report import Summary
from tests.cli.test_commands import practice
from tests.models.mock import Scripted
from tests.policies.skills.test_other_shops import PageStore, Store
from tests.support import ROOT, absent, phone_on, require

SHORT = "2 x milk 1 L\nwheat flour 5 kg x 2\nhoney"
SHORT_CART = {"Milk 1 L": 2, "Wheat Flour 5 kg": 2, "Honey 340 g": 1}


def test_28_items_through_real_adb_with_no_model_no_order_and_at_most_4_reads_each(adb, wired, sim):
    wired.shell.quirks.dump_seconds = 1.5  # as on a phone, though the clock is simulated
    sim.state.cart |= {"Toothpaste 100 ml": 1, "Honey 340 g": 3}

    result = phone_on(adb.device(wired)).shop(GROCERIES, app="Shop")

    assert (result.status, result.model_calls, sim.state.orders) == ("done", 0, [])
    assert sim.state.cart == {**CART, "Toothpaste 100 ml": 1}
    assert all(item.price and item.in_cart == item.quantity for item in result.items)
    assert wired.shell.dumps <= 4 * 28


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(4))
def test_with_random_delays_and_a_redesign(seed):
    sim = PracticePhone(seed=seed)
    sim.state.redesign = seed or None

    assert (phone_on(PracticeDevice(sim)).shop(GROCERIES, app="Shop").status, sim.state.cart) == ("done", CART)


def test_nothing_is_substituted_and_the_rest_is_still_bought(phone, sim):
    result = phone.shop("saffron\ngoat milk\nmilk 3 L\nsugar x 5\nketchup\nwheat flour 2 kg", app="Shop")

    assert [item.status for item in result.items] == [
        "out_of_stock",
        "not_found",
        "not_found",
        "out_of_stock",
        "added",
        "not_found",
    ]
    assert (result.status, sim.state.cart) == ("failed", {"Sugar 1 kg": 3, "Tomato Ketchup 500 g": 1})
    assert "Milk, 1 L" in result.items[1].alternatives
    assert "stops at 3" in result.items[3].note


@pytest.mark.parametrize(
    ("line", "cart"),
    [
        ("6 eggs", {"Eggs 6 pcs": 1}),
        ("eggs x 12", {"Eggs 12 pcs": 1}),
        ("18 eggs", {"Eggs 6 pcs": 3}),
        ("3 lemons", {"Lemon 4 pcs": 1}),
        ("3 x lemons", {"Lemon 4 pcs": 3}),
        ("6 cans of chickpeas", {"Chickpeas 400 g": 6}),
        ("8 onions", {}),
    ],
)
def test_a_count_of_single_things_is_made_up_from_the_shops_packs(phone, sim, line, cart):
    result = phone.shop(line, app="Shop")

    assert (result.status, sim.state.cart) == ("done" if cart else "failed", cart)


def test_so_it_is_in_a_task(phone, sim):
    assert (phone.run("add 6 eggs to the cart", app="Shop").status, sim.state.cart) == ("done", {"Eggs 6 pcs": 1})


class Killed(BaseException):
    pass


class Mortal(PracticeDevice):
    """Dies just after one of its inputs has landed."""

    def __init__(self, sim, inputs):
        super().__init__(sim)
        self.left = inputs
        for name in "touch", "write", "press", "launch":
            setattr(self, name, partial(self.count, getattr(self, name)))

    def count(self, send, *arguments):
        send(*arguments)
        self.left -= 1
        if not self.left:
            raise Killed


@pytest.mark.thorough
@pytest.mark.parametrize("inputs", range(1, 20))
def test_a_kill_at_any_input_is_resumed_without_doubling_or_missing(sim, inputs):
    with pytest.raises(Killed):
        phone_on(Mortal(sim, inputs)).shop(SHORT, app="Shop")

    assert (phone_on(PracticeDevice(sim)).shop(SHORT, app="Shop", resume=True).status, sim.state.cart) == (
        "done",
        SHORT_CART,
    )


@pytest.mark.slow
@pytest.mark.parametrize("is_lost", [False, True])
@pytest.mark.parametrize("inputs", range(1, 20))
def test_a_disconnect_at_any_input_through_real_adb(adb, wired, sim, inputs, is_lost):
    wired.shell.quirks.drop_at_input, wired.shell.quirks.drops_before_delivery = inputs, is_lost

    phone_on(adb.device(wired)).shop(SHORT, app="Shop")
    result = phone_on(adb.device(wired)).shop(SHORT, app="Shop", resume=True)

    assert (result.status, sim.state.cart) == ("done", SHORT_CART)


def test_resuming_skips_what_was_added_but_lets_the_cart_have_the_last_word(phone, sim):
    phone.shop(SHORT, app="Shop")
    del sim.state.cart["Honey 340 g"]
    sim.state.cart["Milk 1 L"] = 1

    result = phone.shop(SHORT, app="Shop", resume=True)

    assert (result.status, sim.state.cart) == ("done", SHORT_CART)
    assert not any("wheat" in step.step for step in result.steps)


def test_a_list_that_is_resumed_after_paying_claims_nothing_and_buys_nothing_twice(phone, sim):
    phone.shop(SHORT, app="Shop")
    sim.state.cart.clear()

    result = phone.shop(SHORT, app="Shop", resume=True)

    assert (result.status, Summary.of(result.trace).total, sim.state.cart) == ("failed", "0 of 3 added", {})
    assert all(not item.in_cart and "paid" in item.note for item in result.items)


def test_a_list_resumes_without_its_traces_and_is_bought_again_next_week(phone, sim):
    first = phone.shop(SHORT, app="Shop")
    shutil.rmtree(first.trace.parent)
    resumed = phone.shop(SHORT, app="Shop", resume=True)
    sim.state.cart.clear()
    next_week = phone.shop(SHORT, app="Shop")

    assert not any("wheat" in step.step for step in resumed.steps)
    assert (next_week.status, sim.state.cart) == ("done", SHORT_CART)


def test_a_stopped_list_keeps_the_item_in_hand(phone):
    phone.listener = lambda event: "wheat" in event.get("step", "") and phone.stop()

    table = Summary.of(phone.shop(SHORT, app="Shop").trace).table

    assert [row[0] for row in table[1:]] == ["2 x milk 1 L", "2 x wheat flour 5 kg", "1 x honey"]
    assert "interrupted" in table[2][2]


def test_progress_names_each_item_in_the_lists_own_words(phone):
    events = []
    phone.listener = events.append

    phone.shop("3 lemons\n18 eggs\nhoney\nhoney x 2", app="Shop")

    said = [event["text"] for event in events if event["event"] == "progress"]
    assert said == ["3 lemons", "18 eggs", "honey + honey x 2"]


@pytest.mark.parametrize("store", [Store, PageStore])
def test_a_shop_with_no_counters(phone, sim, store):
    sim.apps["Store"] = store(sim.system)

    assert phone.shop("3 x mint tea\ngreen tea", app="Store").status == "done"
    assert sim.state.cart == {"Mint Tea": 3, "Green Tea": 1}


class OddStore(PageStore):
    """Its button has a word that no skill knows."""

    def result(self, title, top):
        return self.row(title, top, button(at(700, top + 150, 300, 100), "Gimme", partial(self.add, title), ""))


ODD_STEPS = ['type "mint tea" into "Search"', "press enter", 'tap "Gimme" in "Mint Tea"']


def test_one_demonstration_serves_a_shop_that_the_skills_do_not_fit(phone, sim):
    sim.apps["Store"] = OddStore(sim.system)
    phone.teach("add mint tea to the cart", ODD_STEPS, app="Store")

    result = phone.shop("2 x green tea\ngreen tea mug", app="Store")

    assert (result.status, sim.state.cart) == ("done", {"Mint Tea": 1, "Green Tea": 2, "Green Tea Mug": 1})


def test_a_routine_shown_with_no_size_takes_no_other_size_and_no_other_product(phone, sim):
    steps = ['type "honey" into "Search products"', "press enter", 'tap "ADD" in "Honey"']
    phone.teach("add honey to the cart", steps, app="Shop")

    result = phone.shop("garlic 5 kg\nmilk 2 L\nlemons", app="Shop")

    assert [item.status for item in result.items] == ["not_found", "added", "added"]
    assert sim.state.cart == {"Honey 340 g": 1, "Milk 2 L": 1, "Lemon 4 pcs": 1}


def test_so_does_a_model_for_the_first_item(sim):
    sim.apps["Store"] = OddStore(sim.system)
    model = Scripted("\n".join(ODD_STEPS), ODD_STEPS[-1], 'tap "Basket"\ndone "Your basket"')

    result = phone_on(PracticeDevice(sim), model=model).shop("mint tea\n2 x green tea\ngreen tea mug", app="Store")

    assert sim.state.cart == {"Mint Tea": 1, "Green Tea": 2, "Green Tea Mug": 1}
    assert result.model_calls == 4  # the last is for other wordings


def test_the_command_shows_progress_and_a_table_and_exports_text_as_text(tmp_path):
    ran = practice(
        "shop", "-", "--app", "Shop", "--csv", tmp_path / "out.csv", "--json", input="honey\n=HYPERLINK(evil)\njam"
    )

    assert (ran.exit_code, [item["status"] for item in json.loads(ran.stdout)["items"]]) == (
        1,
        ["added", "not_found", "not_found"],
    )
    assert "s left" in ran.stderr
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1][3:5], rows[2][1]) == (["Honey, 340 g", "$4.30"], "'=HYPERLINK(evil)")


def test_a_dry_run_needs_no_phone():
    assert "  2 x onions" in practice("shop", GROCERIES, "--dry-run").stdout


@pytest.mark.slow
def test_a_spoken_task_is_shown_and_acted_on_only_once_confirmed(tmp_path, monkeypatch, home):
    require("faster_whisper")
    if not (shutil.which("espeak-ng") and (ROOT / ".cache" / "whisper").is_dir()):
        absent("espeak-ng, or Whisper in .cache,")
    monkeypatch.setenv("TAPWRIGHT_VOICE_MODEL", str(ROOT / ".cache" / "whisper"))
    for name, said in ("task", "Open the clock."), ("list", "Two apples, milk, and three lemons."):
        subprocess.run(["espeak-ng", "-v", "en-us", "-s", "130", "-w", tmp_path / f"{name}.wav", said], check=True)

    unconfirmed = practice("run", "--audio", tmp_path / "task.wav")
    assert (unconfirmed.exit_code, "clock" in unconfirmed.stdout.lower()) == (2, True)
    practice("run", "--audio", tmp_path / "task.wav", "--yes")
    assert State.load(home / "practice.json").app == "Clock"
    practice("shop", "--audio", tmp_path / "list.wav", "--yes", "--app", "Shop")

    assert State.load(home / "practice.json").cart == {"Apple 1 kg": 2, "Milk 1 L": 1, "Lemon 4 pcs": 1}


@pytest.mark.parametrize(("task", "count"), [("add garlic", 3), ("add 1 garlic", 1)])
def test_adding_with_no_count_takes_none_out(phone, sim, task, count):
    sim.state.cart["Garlic 100 g"] = 3

    assert phone.run(task, app="Shop").status == "done"
    assert sim.state.cart == {"Garlic 100 g": count}
