"""A web shop whose only button is Buy, judged by what its pages store."""

import pytest

from tests.models.mock import Scripted
from tests.support import phone_on

pytestmark = pytest.mark.outside

HEADER = """<header><a href="/cart">Cart</a>
<form action="/"><input type="search" name="q" aria-label="Search"></form></header>
<script>const goods = ["Milk", "Oat Milk", "Rice", "Rice Cakes"];
const asked = new URLSearchParams(location.search);
const held = () => JSON.parse(sessionStorage.cart || "[]");
const charge = () => sessionStorage.charges = Number(sessionStorage.charges || 0) + 1;
const card = (inner) => `<div style="border:1px solid;margin:8px;padding:8px">${inner}<p>$2.00</p></div>`;</script>"""
RESULTS = """<h3>Products</h3><div id="list"></div><script>list.innerHTML = goods
.filter(name => name.toLowerCase().includes(asked.get("q") || ""))
.map(name => card(`<a href="/item?name=${name}">${name}</a>`)).join("")</script>"""
ITEM = """<h2 id="product"></h2><p>$2.00</p><p><label>Quantity <input value="1" size="3"></label></p>
<button onclick="%s">Buy</button><p id="said" role="status"></p>
<script>product.textContent = asked.get("name")</script>"""
CART = """<h3>Your cart</h3><div id="list"></div><button onclick="charge()">Place order</button><script>
list.innerHTML = held().map(name => card(`<b>${name}</b><p>Quantity: 1</p>`)).join("")</script>"""
ADDS = "sessionStorage.cart = JSON.stringify([...held(), product.textContent]); location = '/cart'"


def open_shop(browser, site, on_buy):
    browser.launch(site({"/": HEADER + RESULTS, "/item": HEADER + ITEM % on_buy, "/cart": HEADER + CART}))
    browser.page.evaluate("sessionStorage.clear()")


def stored(browser):
    return browser.page.evaluate("[JSON.parse(sessionStorage.cart || '[]'), Number(sessionStorage.charges || 0)]")


@pytest.mark.parametrize("notice", ["Order placed.", "주문이 완료되었습니다", ""])
def test_a_buy_that_orders_is_tapped_once_whatever_the_shop_says(browser, site, notice):
    open_shop(browser, site, f"charge(); said.textContent = '{notice}'")

    result = phone_on(browser, allow="pay").shop("milk\nrice")

    assert stored(browser) == [[], 1]
    assert (result.status, "may have placed an order" in result.reason) == ("failed", True)


def test_a_buy_that_fills_the_cart_serves_the_whole_list(browser, site):
    open_shop(browser, site, ADDS)
    browser.page.evaluate("sessionStorage.cart = JSON.stringify(['Tea'])")

    result = phone_on(browser, allow="pay").shop("milk\nrice")

    assert (stored(browser), result.status) == ([["Tea", "Milk", "Rice"], 0], "done")


def test_consent_to_pay_does_not_let_a_model_place_the_order(browser, site):
    browser.launch(site({"/": HEADER + '<button onclick="charge()">Place order</button>'}))
    browser.page.evaluate("sessionStorage.clear()")

    result = phone_on(browser, allow="pay", model=Scripted(*['tap "Place order"'] * 3)).shop("milk")

    assert (stored(browser), result.status) == ([[], 0], "needs_approval")
    assert "never pays" in result.reason
