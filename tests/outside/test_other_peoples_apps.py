"""Slices of the benchmarks on apps that we did not write. Each is judged by what the app itself stores."""

import pytest

from benchmarks.miniwob.episodes import episodes
from benchmarks.miniwob.runner import score
from benchmarks.outside import cartridge_shop, shop, wiki
from benchmarks.outside.serving import phone_at
from benchmarks.shopping import CART, GROCERIES
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger
from tests.support import ROOT, absent, require
from tests.web import require_browser

pytestmark = pytest.mark.outside


@pytest.fixture(autouse=True)
def _browser():
    require_browser()


def test_oscars_basket_is_exact_and_nothing_is_ordered():
    require("oscar")
    with shop.storefront() as (address, database), phone_at(address) as phone:
        result = phone.shop("2 x milk 1 L\nhoney\ntomatoes x 3\nunicorn steaks")

        assert shop.basket_and_orders(database) == ({"Milk 1 L": 2, "Honey 340 g": 1, "Tomato 1 kg": 3}, 0)
    assert [item.status for item in result.items] == ["added", "added", "added", "not_found"]


@pytest.mark.slow
def test_the_28_items_are_exact_in_oscars_database():
    require("oscar")
    with shop.storefront() as (address, database), phone_at(address) as phone:
        result = phone.shop(GROCERIES)

        assert shop.basket_and_orders(database) == (CART, 0)
    assert (result.status, result.model_calls) == ("done", 0)


def test_cartridges_buy_button_needs_consent_and_then_fills_its_cart_exactly():
    with cartridge_shop.storefront() as (address, database):
        with phone_at(address) as phone:
            assert phone.shop("honey").status == "needs_approval"
        assert cartridge_shop.basket_and_orders(database) == ({}, 0)

        with phone_at(address, Danger.PAY) as phone:
            result = phone.shop("2 x milk 1 L\nhoney\n6 eggs\nunicorn steaks")
            phone.run("add 3 honey to the cart")

        assert cartridge_shop.basket_and_orders(database) == ({"Milk 1 L": 2, "Honey 340 g": 3, "Eggs 6 pcs": 1}, 0)
    assert [item.status for item in result.items] == ["added", "added", "added", "not_found"]


def test_one_note_shown_to_tiddlywiki_serves_for_others():
    if not wiki.PROGRAM.exists():
        absent("TiddlyWiki")
    notes = dict(list(wiki.NOTES.items())[4:7])

    assert wiki.write_notes(notes)[1] == notes


def test_miniwob_tasks_are_right_on_unseen_seeds_or_refused():
    require("miniwob")
    learned = ["click-checkboxes", "click-tab-2", "enter-text-2", "login-user", "multi-layouts", "email-inbox-reply"]
    with episodes() as games:
        outcomes = {
            task: +score(games, task, range(1000, 1003), Settings()).outcomes for task in [*learned, "find-word"]
        }

    assert outcomes == {**{task: {"right": 3} for task in learned}, "find-word": {"refused": 3}}


def test_no_product_code_knows_them():
    sources = [path for path in (ROOT / "src").rglob("*") if path.suffix in (".py", ".js", ".toml", ".txt")]

    assert [
        p.name for p in sources if any(name in p.read_text().lower() for name in ("wob", "oscar", "tiddl", "mezzanine"))
    ] == []
