"""What is made of the shapes in a picture. The shapes are given, so no OCR runs."""

import pytest

from tapwright import UsageError
from tapwright.practice import PracticeDevice
from tapwright.runtime.pixel_reader import PixelReader
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Bounds, Screen, Tree
from tapwright.screen.drawing import Box, Drawing, Icon, Rule, Text
from tapwright.screen.looks import is_same_id, look_of
from tapwright.screen.typed_fields import reads_as
from tests.support import phone_on

BAR = look_of([1 if place % 12 in (5, 6) else 0 for place in range(144)])
WEDGE = look_of([1 if place % 12 < place // 12 else 0 for place in range(144)])


def text(words, left, top, **facts):
    return Text(Bounds(left, top, left + 8 * len(words), top + 14), words, **facts)


class Viewer:
    def __init__(self, **secrets):
        self.reader = PixelReader(Secrets(secrets), lambda *_: self.drawing)

    def see(self, *marks, dialog=None):
        self.drawing = Drawing(Bounds(0, 0, 380, 800), 1, marks, dialog)
        tree = self.reader.in_place_of(Tree((), url="/"), b"")
        self.reader.secrets.scrub_tree(tree)
        return Screen.of(tree)


def listed(screen):
    return [element.line().partition(" ")[2] for element in screen.elements]


def test_lines_that_are_alike_are_rows_and_each_has_its_own_icon():
    names = "Ann Lee", "Bob Ek", "Cy Dunn"
    rows = [(text(name, 20, 100 + 70 * at), text("Leeds", 20, 120 + 70 * at)) for at, name in enumerate(names)]
    icons = [Icon(Bounds(330, 105 + 70 * at, 354, 129 + 70 * at), WEDGE) for at in range(3)]

    screen = Viewer().see(text("People", 20, 20), *(line for row in rows for line in row), *icons)

    assert [row.head.label for row in screen.collections[0].rows] == [f"{name}, Leeds" for name in names]
    assert [screen.card_of(icon).title for icon in screen.elements if icon.id == WEDGE] == list(names)


def test_a_box_is_a_field_only_with_a_hint_or_a_caption():
    def box(top):
        return Box(Bounds(20, top, 360, top + 44))

    screen = Viewer().see(
        *(box(100), text("Search", 30, 115, is_pale=True)),
        *(text("Town", 20, 200), box(222), text("Leeds", 30, 237)),
        *(box(340), text("Delete all", 30, 355)),
        *(box(440), text("Save", 174, 455)),
    )

    assert listed(screen) == [
        'field "Search"',
        'text "Town"',
        'field "Town" = "Leeds"',
        'button "Delete all"',
        'button "Save"',
    ]


def test_a_line_is_a_field_that_is_known_by_its_icon_but_a_divider_is_none():
    lines = Rule(Bounds(70, 200, 360, 202), False), Rule(Bounds(0, 300, 380, 301), False)

    screen = Viewer().see(Icon(Bounds(20, 172, 44, 196), WEDGE), text("0123", 72, 180), text("Notes", 20, 280), *lines)

    assert [(field.id, field.value) for field in screen.elements if field.role == "field"] == [(WEDGE, "0123")]


def test_a_line_that_only_underlines_its_text_is_no_field():
    link = text("Invoices", 40, 100), Rule(Bounds(40, 117, 105, 118), False)
    full_field = text("Invoices for the whole of March", 40, 200), Rule(Bounds(38, 223, 290, 225), False)

    screen = Viewer().see(*link, *full_field)

    assert [field.value for field in screen.elements if field.role == "field"] == ["Invoices for the whole of March"]


def test_only_a_dialog_is_listed_while_it_shows():
    marks = text("Inbox", 20, 20), text("Delete it?", 70, 340), text("Cancel", 150, 420), text("Delete", 250, 420)

    screen = Viewer().see(*marks, dialog=Bounds(50, 320, 330, 450))

    assert (screen.is_modal, listed(screen)) == (True, ['text "Delete it?"', 'button "Cancel"', 'button "Delete"'])


def test_what_was_typed_is_a_field_in_its_place_and_a_record_anywhere_else():
    viewer = Viewer()
    (hint,) = viewer.see(text("Add an item", 20, 700)).elements
    viewer.reader.note_typing(hint, "Olive oil")

    typed = viewer.see(text("0live oil|", 20, 700))
    viewer.reader.note_typing(None, "")
    saved = viewer.see(text("Olive oil", 20, 200), text("Add an item", 20, 700))

    assert listed(typed) == ['field "Add an item" = "Olive oil" focused']
    assert all(element.role != "field" for element in saved.elements)


@pytest.mark.parametrize(("seen", "is_right"), [("350 0", True), ("3500|", True), ("35001", False), ("350", False)])
def test_a_reading_may_differ_only_as_ocr_does(seen, is_right):
    assert reads_as(seen, "3500") is is_right


def test_a_secret_that_is_misread_is_still_hidden():
    screen = Viewer(TAPWRIGHT_SECRET_KEY="hunter-2000-x").see(text("hunter-2OOO-k", 20, 200))

    assert listed(screen) == ['button "{secret:KEY}"']


def test_a_look_is_the_same_with_a_little_noise_and_not_on_a_floating_button():
    noisy = look_of([1 if place % 12 in (5, 6) or place == 40 else 0 for place in range(144)])

    assert [is_same_id(BAR, other) for other in (noisy, WEDGE, BAR.replace(":", ":floating:"), "look:?")] == [
        True,
        False,
        False,
        False,
    ]


def test_working_without_the_tree_names_the_extra_that_it_needs(sim):
    with pytest.raises(UsageError, match="`ocr` extra"):
        phone_on(PracticeDevice(sim), tree=False)


def test_the_open_tab_is_the_underlined_one_at_the_top_and_the_odd_one_at_the_foot():
    top = text("Due", 82, 100), text("Done", 268, 100), Rule(Bounds(0, 126, 190, 129), False)
    foot = text("Home", 47, 770), text("Lists", 170, 770, colour=(0, 90, 200)), text("Profile", 290, 770)

    screen = Viewer().see(text("Tasks", 20, 20), *top, *foot)

    tabs = {element.label: element.checked for element in screen.elements if element.role == "tab"}
    assert tabs == {"Due": True, "Done": False, "Home": False, "Lists": True, "Profile": False}


def test_an_icon_and_the_label_under_it_are_one_button():
    screen = Viewer().see(Icon(Bounds(48, 300, 72, 324), WEDGE), text("Share", 40, 330))

    assert [(element.label, element.id) for element in screen.elements] == [("Share", WEDGE)]


def test_in_a_dialog_a_box_with_only_text_is_a_field():
    marks = text("Rename", 170, 290), Box(Bounds(70, 350, 310, 394)), text("Oat milk", 80, 365), text("OK", 280, 420)

    screen = Viewer().see(*marks, dialog=Bounds(50, 270, 330, 450))

    assert [element.value for element in screen.elements if element.role == "field"] == ["Oat milk"]


def test_typing_that_wraps_is_read_back_whole():
    viewer = Viewer()
    (hint,) = viewer.see(text("Note", 20, 300)).elements
    viewer.reader.note_typing(hint, "Ask about Friday and the keys")

    typed = viewer.see(text("Ask about Friday", 20, 300), text("and the keys", 20, 320))

    assert listed(typed) == ['field "Note" = "Ask about Friday and the keys" focused']


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        (["Write", "to", "Grandma"], ["Write to Grandma"]),
        (["Clean the", "shed"], ["Clean the shed"]),
        (["Milk", "Eggs", "Bread"], ["Milk", "Eggs", "Bread"]),
        (["milk", "eggs", "bread"], ["milk", "eggs", "bread"]),
    ],
)
def test_lines_are_one_text_only_where_a_sentence_goes_on(lines, texts):
    screen = Viewer().see(*(text(line, 20, 300 + 22 * at) for at, line in enumerate(lines)))

    assert [own for element in screen.elements for own in element.texts] == texts


def test_grey_rows_that_share_their_borders_are_no_fields():
    rows = [
        (Box(Bounds(8, top, 372, top + 39)), text(name, 20, top + 12, is_pale=True))
        for name, top in [("Savings", 200), ("Wallet", 240)]
    ]
    pencils = [Icon(Bounds(340, top, 356, top + 16), WEDGE) for top in (212, 252)]

    screen = Viewer().see(*(mark for row in rows for mark in row), *pencils)

    assert [screen.card_of(icon).title for icon in screen.elements if icon.id == WEDGE] == ["Savings", "Wallet"]


def test_a_label_in_a_notch_makes_a_field_of_a_tall_box():
    screen = Viewer().see(Box(Bounds(20, 200, 360, 310)), text("Notes", 36, 193), text("Cell division", 36, 222))

    assert listed(screen) == ['field "Notes" = "Cell division"']


def test_a_row_has_the_lines_that_are_nearer_to_it_than_to_the_next():
    def row(name, top):
        return text(name, 20, top), text("12 March", 20, top + 30), Icon(Bounds(330, top, 354, top + 14), WEDGE)

    screen = Viewer().see(*row("Essay", 200), *row("Quiz", 290))

    assert [row.head.label for row in screen.collections[0].rows] == ["Essay, 12 March", "Quiz, 12 March"]


def test_cards_side_by_side_are_not_part_of_one_another():
    def card(name, left, top):
        icon = Icon(Bounds(left + 130, top + 50, left + 150, top + 70), WEDGE)
        return Box(Bounds(left, top, left + 165, top + 90)), text(name, left + 10, top + 10), icon

    cards = card("Quiz", 15, 200), card("Shoes", 200, 200), card("Garden", 15, 310), card("Gifts", 200, 310)

    screen = Viewer().see(*(mark for marks in cards for mark in marks))

    items = [element for element in screen.elements if element.role == "item"]
    assert [(item.title, item.card) for item in items] == [(own[1].text, None) for own in cards]


def test_each_line_of_a_menu_that_dims_nothing_is_a_button_and_in_no_row():
    rows = [text(name, 20, 275 + 40 * at) for at, name in enumerate(["Salt Air", "Night Bus", "Tin Roof"])]
    menu = Box(Bounds(150, 300, 340, 390)), text("Play", 180, 315), text("Remove track", 180, 355)

    screen = Viewer().see(*rows, *menu)

    assert listed(screen)[-2:] == ['button "Play"', 'button "Remove track"']
