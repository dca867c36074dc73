"""Rows and cells, as they are inferred from a stock dump."""

import pytest

from tapwright.errors import TargetNotFound
from tapwright.language import Selector
from tapwright.screen import RowKind
from tapwright.screen.captions import ValueReader
from tapwright.screen.columns import tabulate
from tapwright.screen.resolve import resolve
from tests.support import button, field, listing, node, product, screen, text


def named(shown, label):
    return next(element for element in shown.elements if label in element.names)


def test_a_rows_controls_are_in_its_row_and_the_pages_own_are_in_none():
    rows = product(300, "Rye", "$2"), product(600, "Oats", "$3", control="Update")
    shown = screen(text(100, "Grains"), listing(*rows), button(2250, "Finish"))

    (main,) = shown.collections

    assert [row.texts for row in main.entries] == [["Rye", "$2", "ADD"], ["Oats", "$3", "Update"]]
    assert shown.row_of(named(shown, "Update")) is main.rows[1]
    assert [shown.row_of(named(shown, label)) for label in ("Grains", "Finish")] == [None, None]


def test_the_numbered_fields_of_an_editable_list_share_one_column():
    def row(place, name, count):
        top = 300 * place
        amount = field(top + 100, count, id=f"app:id/count_{place}")
        return node((0, top, 1080, top + 280), text(top, name), amount, button(top + 100, "Update"))

    (main,) = screen(listing(row(1, "Rye", "4"), row(2, "Oats", "7"))).collections

    assert [list(cells.values()) for cells in tabulate(main.rows)] == [["Rye", "4"], ["Oats", "7"]]


def test_a_column_of_check_boxes_is_a_collection_but_has_no_entries():
    def box(top, name):
        return node((0, top, 1080, top + 100), kind="CheckBox", text=name, checkable=True)

    (main,) = screen(box(300, "Milk"), box(400, "Eggs")).collections

    assert ([row.kind for row in main.rows], main.entries) == ([RowKind.SIMPLE] * 2, [])


def test_a_cell_is_read_alone_though_a_line_of_as_many_texts_follows_its_table():
    def line(top, *cells):
        return [text(top, said, left=left, right=right) for said, left, right in cells]

    shown = screen(
        *line(300, ("Ship", 0, 200), ("Pier", 220, 320), ("Crew", 340, 440)),
        *line(400, ("Vega", 0, 200), ("3", 220, 320), ("40", 340, 440)),
        *line(500, ("Next call", 0, 180), ("Bergen, on Friday", 200, 800), ("Late", 820, 1000)),
    )

    assert ValueReader(Selector("Pier", ("Vega",))).read(shown) == "3"


def merged(top, label):
    return node((0, top, 1080, top + 150), desc=label, clickable=True)


@pytest.mark.parametrize("label", ["Hard\nEasy", "Behalten\nWeg damit", "다시\n알겠어요"])
def test_one_line_of_a_node_that_may_be_two_buttons_is_not_tapped_in_the_middle(label):
    shown = screen(text(300, "la mesa"), merged(900, label))

    with pytest.raises(TargetNotFound, match="only a part"):
        resolve(shown, Selector(label.splitlines()[0]))


def test_a_merged_row_of_a_list_is_still_named_by_its_first_line():
    shown = screen(merged(300, "Ann\nHome"), merged(450, "Bob\nWork"))

    assert resolve(shown, Selector("Bob")).label == "Bob Work"
