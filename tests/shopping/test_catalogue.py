"""A web shop with no search box, judged by the cart that its page stores."""

import json
from pathlib import Path

import pytest

from tests.support import phone_on

PAGE = Path(__file__).with_name("catalogue_shop.html").read_text("utf-8")


@pytest.fixture
def phone(browser, site):
    browser.launch(site({"/": PAGE}))
    browser.page.evaluate("sessionStorage.clear(); cart.clear(); draw()")
    return phone_on(browser)


def stored(browser):
    storage = browser.page.evaluate("({...sessionStorage})")
    assert "ordered" not in storage
    return json.loads(storage["cart"])


@pytest.mark.outside
def test_a_list_is_found_by_scrolling_and_by_titles_alone(phone, browser):
    result = phone.shop("bike light\nlaptop\n2 x backpack")  # the backpack's description has both of the others

    assert [item.status for item in result.items] == ["added", "not_found", "out_of_stock"]
    assert stored(browser) == ["Trail Goods Bike Light", "Trail Goods Backpack"]


@pytest.mark.outside
def test_a_product_that_is_added_twice_stays_in_the_cart_once(phone, browser):
    results = [phone.run("add the red t-shirt to the cart"), phone.shop("red t-shirt\nonesie"), phone.shop("onesie")]

    assert [result.status for result in results] == ["done"] * 3
    assert stored(browser) == ["Walk.allTheHills() T-Shirt (Red)", "Trail Goods Onesie"]


@pytest.mark.outside
def test_a_product_is_taken_out_only_with_consent(phone, browser):
    phone.shop("backpack\nbike light")
    task = "remove the backpack from the cart"

    assert (phone.run(task).status, len(stored(browser))) == ("needs_approval", 2)
    assert phone_on(browser, allow="delete").run(task).status == "done"
    assert stored(browser) == ["Trail Goods Bike Light"]
