"""What the skills recognise on real apps' screens."""

import pytest

from tapwright.policies.results.rows import cart_entry, is_add, rows
from tapwright.policies.skills.search import search_entry
from tapwright.screen.popups import way_out
from tapwright.screen.steppers import steppers
from tests.support import needs_data, real_screen

pytestmark = needs_data


@pytest.mark.parametrize(
    ("name", "role", "begins"),
    [
        ("swiggy-menu", "button", "Search for dishes"),
        ("swiggy-dish-results", "field", "Search in"),
        ("swiggy-restaurant-results", "field", ""),
        ("ubereats-store", "field", "Search"),
        ("amazon-home", "item", "Search"),
        ("amazon-results-add-to-cart", "item", "Search"),
        ("youtube-home", "button", "Search"),
        ("youtube-results", "button", "believer"),
        ("youtube-suggestions", "field", "search"),
        ("indomaret-results", "field", ""),
    ],
)
def test_the_search_box_is_found_and_not_the_microphone(name, role, begins):
    entry = search_entry(real_screen(name))

    assert (entry.role, entry.label[: len(begins)]) == (role, begins)


@pytest.mark.parametrize("name", ["zomato-coupons", "ubereats-cart-stepper", "swiggy-customise-sheet"])
def test_other_fields_are_not_taken_for_one(name):
    assert search_entry(real_screen(name)) is None


@pytest.mark.parametrize(
    ("name", "first", "can_add"),
    [
        ("swiggy-dish-results", "Hyderabadi chicken", 5),
        ("swiggy-menu", "Tandoori chicken", 2),
        ("swiggy-restaurant-results", "The Empire Nation", 0),
        ("zomato-menu-cart", "Tibetan Bao", 2),
        ("ubereats-store-search", "Apple Pie", 0),
        ("ubereats-upsell-grid", "Sweet N Sour", 2),
        ("amazon-results-add-to-cart", "Hanes", 2),
        ("amazon-results-see-options", "KevaMolly", 1),
        ("youtube-results", "BELIEVER", 0),
        ("indomaret-results", "Indomaret Air Oksi", 0),  # a bare icon in a top corner could as well be a heart
    ],
)
def test_results_are_found_in_order_with_their_add_buttons(name, first, can_add):
    found = rows(real_screen(name))

    assert found[0].title.startswith(first)
    assert sum(row.add is not None for row in found) == can_add


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("swiggy-dish-added", 1),
        ("swiggy-customise-sheet", 1),
        ("zomato-menu-cart", 5),
        ("ubereats-cart-stepper", 1),
        ("ubereats-item-options-stepper", 1),
        ("indomaret-product", 1),
    ],
)
def test_a_stepper_is_found_with_its_count(name, count):
    (stepper,) = steppers(real_screen(name))

    assert stepper.count == count
    assert stepper.fewer.bounds.left < stepper.more.bounds.left


@pytest.mark.parametrize("name", ["clock-timer-keypad", "calendar-tablet-month", "tractorsupply-date-picker"])
def test_a_keypad_or_a_calendar_holds_no_stepper(name):
    assert steppers(real_screen(name)) == []


def test_a_result_that_is_in_the_cart_gives_its_count():
    assert [row.count for row in rows(real_screen("swiggy-dish-added"))] == [1, None, None]


@pytest.mark.parametrize("name", ["swiggy-customise-sheet", "ubereats-item-options-stepper", "amazon-size-sheet"])
def test_a_sheet_has_one_add_button_and_is_not_closed_as_a_popup(name):
    sheet = real_screen(name)

    assert sum(is_add(element) and element.enabled for element in sheet.elements) == 1
    assert way_out(sheet) is None


@pytest.mark.parametrize("name", ["swiggy-dish-added", "amazon-results-add-to-cart", "indomaret-results"])
def test_the_way_to_the_cart_is_found(name):
    seen = real_screen(name)

    assert cart_entry(seen).bounds.top > seen.frame.height * 0.8
