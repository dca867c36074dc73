import subprocess
import sys

import pytest

from tapwright import read_screen
from tapwright.errors import AmbiguousTarget, TargetNotFound
from tapwright.language import Selector, parse_step
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.render import listing as budgeted
from tapwright.screen.resolve import resolve
from tests.support import DATA, button, dump, field, listing, needs_data, node, product, screen, text

FULL = (0, 0, 1080, 2400)
SHELF = listing(product(300, "Rice", "1 kg", "$2"), product(600, "Rice", "5 kg", "$9"), product(900, "Beans", "$1"))


def labels(seen):
    return [element.label for element in seen.elements]


def find(seen, target):
    return resolve(seen, parse_step(f"tap {target}").target)


@needs_data
def test_the_real_screens_meet_every_target():
    scorer = subprocess.run(
        [sys.executable, DATA.parent / "tools" / "score_screens.py"], capture_output=True, text=True
    )

    assert scorer.returncode == 0, scorer.stdout + scorer.stderr


def test_a_button_names_its_card():
    seen = screen(listing(product(300, "Basmati Rice", "₹189"), product(600, "Beans", "₹40")))

    assert str(seen).splitlines()[:2] == ['[1] item "Basmati Rice, ₹189"', '[2] button "ADD" in [1]']


def test_a_bare_switch_takes_its_rows_text():
    row = node(
        (0, 300, 1080, 420),
        text(320, "Vibrate"),
        node((900, 310, 1040, 410), kind="Switch", checkable=True, checked=True),
    )

    assert str(screen(row)) == '[1] switch "Vibrate" on'


def test_a_scrim_hides_all_that_is_behind_its_sheet():
    sheet = node((0, 1800, 1080, 2400), text(1850, "Choose a size"), button(2200, "Done"))

    assert labels(screen(SHELF, node(FULL, clickable=True), sheet)) == ["Choose a size", "Done"]


def test_drawing_order_beats_document_order():
    def page(name, layer):
        return node(
            FULL, listing(*(product(300 + 300 * n, f"{name} {n}", control=None) for n in range(6))), drawing_order=layer
        )

    assert all(label.startswith("Top") for label in labels(screen(page("Top", 2), page("Under", 1))))


def test_a_sticky_footer_hides_only_what_it_covers():
    footer = node((0, 1030, 1080, 1200), text(1080, "View cart"), clickable=True, drawing_order=2)

    seen = screen(node(FULL, SHELF, drawing_order=1), footer)

    assert labels(seen).count("ADD") == 2


def test_the_keyboard_and_the_system_bars_are_left_out():
    bar = node((0, 0, 1080, 80), text(0, "9:41"), package="com.android.systemui")
    keys = node((0, 1500, 1080, 2400), button(1500, "q"), package="com.example.inputmethod")
    app = node(FULL, button(300, "Above"), button(2000, "Below"))

    assert labels(read_screen(f"<hierarchy>{keys}{app}{bar}</hierarchy>".encode())) == ["Above"]


def test_a_password_is_masked_but_its_hint_is_not():
    seen = screen(field(300, "hunter2", password=True), field(600, "Enter your password", password=True))

    assert [element.value for element in seen.elements] == ["•••••••", "Enter your password"]
    assert "hunter2" not in repr(seen.elements)


def test_an_exact_label_beats_another_case_which_beats_a_part():
    buttons = [button(300, "Add address"), button(600, "ADD"), button(900, "Add")]

    assert [find(screen(*buttons[:count]), '"Add"').label for count in (3, 2, 1)] == ["Add", "ADD", "Add address"]
    with pytest.raises(TargetNotFound):
        find(screen(button(300, "Address")), '"Add"')


def test_equal_matches_must_be_told_apart():
    with pytest.raises(AmbiguousTarget, match="matches 2"):
        find(screen(SHELF), '"ADD" in "Rice"')
    assert find(screen(SHELF), '"ADD" in "Rice" and "5 kg"').bounds == find(screen(SHELF), '"ADD" nth 2').bounds


def test_a_card_named_exactly_never_gives_way_to_one_like_it():
    seen = screen(listing(product(300, "Rice", "Out of stock", control=None), product(600, "Rice Flour", "$1")))

    with pytest.raises(TargetNotFound, match="That card holds"):
        find(seen, '"ADD" in "Rice"')


def test_an_element_is_found_again_after_its_list_is_sorted_scrolled_and_repriced():
    selector = selector_for(seen := screen(SHELF), find(seen, '"ADD" nth 2'))

    later = screen(
        listing(product(310, "Lentils", "$3"), product(610, "Rice", "1 kg", "$2"), product(910, "Rice", "5 kg", "$8"))
    )

    assert resolve(later, selector).bounds.top == 1060


def test_what_cannot_be_told_apart_is_marked_by_a_count():
    twins = screen(listing(product(300, "Rice", "$2"), product(600, "Rice", "$2")))

    assert selector_for(twins, twins.elements[3]) == Selector("ADD", ("Rice",), nth=2)


def test_a_long_listing_keeps_what_the_goal_needs_and_says_what_it_left_out():
    rows = (
        node((0, 24 * n, 1080, 24 * n + 24), kind="Button", text=f"Channel {n} of the long list") for n in range(99)
    )
    seen = read_screen(dump(*rows, node((0, 2376, 1080, 2400), kind="Button", text="Paneer")))

    short = budgeted(seen.elements, "add paneer", budget=800)

    assert len(short) <= 800
    assert '[100] button "Paneer"' in short
    assert "more left out" in short


def test_a_diff_names_what_came_and_what_changed():
    before = screen(button(100, "Cart 27"), listing(product(300, "Rice", "$2"), product(600, "Beans", "$1")))
    after = screen(
        button(100, "Cart 28"), listing(product(300, "Rice", "$2", control="+"), product(600, "Beans", "$1"))
    )

    assert str(diff(before, after)) == '"Cart 27" -> "Cart 28", "ADD" -> "+"'
    assert not diff(before, before)
    assert diff(before, screen(text(300, "Thank you"))).is_new_screen
