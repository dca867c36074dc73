"""The console on the test phone, with real clicks and keys."""

import pytest

from tests.front_ends.conftest import visit  # noqa: F401
from tests.front_ends.pages import begin_lesson, element, hide_keyboard, press, result, save_lesson, show, type_in

pytestmark = pytest.mark.android


def test_a_form_is_taught_tried_and_run_from_a_table(pantry, visit, tmp_path):  # noqa: F811
    page = visit("--device", pantry.device("driver"))
    element(page, "Add item").wait_for()
    begin_lesson(page, "stock 3 of Rice")
    for step in ("Add item",), ("Name (field)", "Rice"), ("Quantity (field)", "3"):
        show(page, *step)
    hide_keyboard(page)
    show(page, "Save")
    save_lesson(page)

    type_in(page.get_by_role("textbox", name="name"), "Oats")
    press(page, "Trial")
    assert "The trial stopped" in result(page, "Trial passed")
    (table := tmp_path / "stock.csv").write_text("name,quantity\nTea,5\nFigs,6\n")
    page.get_by_label("Use a table").set_input_files(table)
    page.get_by_text("can be done").wait_for()
    press(page, "Run every row")
    page.locator("#result").get_by_text("2 of 2 rows done").wait_for(timeout=60_000)

    assert pantry.rows("name, quantity") == [("Rice", 3), ("Tea", 5), ("Figs", 6)]
