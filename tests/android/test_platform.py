"""Android's windows, events and gestures, through the driver, the stock commands and the companion."""

import pytest

from tests.android.handle import WAYS

pytestmark = pytest.mark.android

MANY = [f"Item {number:02}" for number in range(40)]
LINKED = ("driver", "companion")


def opened(pantry):
    state = pantry.state().splitlines()
    return next((line.partition("text=")[2] for line in state if "#name " in line), state[0])


def labels(screen):
    return " ".join(element.label for element in screen.elements)


@pytest.mark.parametrize("way", LINKED)
def test_a_row_is_opened_after_a_swipe_though_the_app_has_been_calm(pantry, way):
    pantry.stock(MANY)
    with pantry.connect(way) as phone:
        for name in "Item 01", "Item 02", "Item 03", "Item 04":
            phone.do(f'tap "{name}"', "press back")

        result = phone.do("swipe up", 'tap "Item 12"')

    assert (result.status, opened(pantry)) == ("done", "Item 12")


@pytest.mark.parametrize("way", WAYS)
def test_a_row_under_the_navigation_bar_is_not_taken_for_the_home_button(pantry, way):
    pantry.stock(MANY)
    assert pantry.box("Item 10")[1] > 1440

    result = pantry.do('tap "Item 10"', way=way)

    assert (result.status, opened(pantry)) == ("done", "Item 10")


def test_a_frozen_app_does_not_turn_the_driver_off(pantry, caplog):
    with pantry.connect() as phone:
        pantry.ask("freeze 6500")

        assert "Add item" in labels(phone.look())

    assert caplog.messages == []


def test_a_tree_that_comes_late_is_waited_for(pantry):
    pantry.show("LateActivity")

    with pantry.connect() as phone:
        assert "Photo" in labels(phone.look())


@pytest.mark.parametrize("way", LINKED)
@pytest.mark.parametrize("window", ["app 0 780 720 1460", "notification 20 300 700 620"])
def test_another_apps_window_is_neither_listed_nor_touched(pantry, way, window):
    pantry.ask(f"window {window} Private Reply")
    pantry.box("Reply")

    with pantry.connect(way) as phone:
        listed = labels(phone.look())
        result = phone.run("tap Reply", app="dev.tapwright.pantry")

    assert (listed, result.status, pantry.events()) == ("Pantry Add item", "failed", [])


@pytest.mark.parametrize("name", ["Pantry", "pantry"])
def test_an_app_is_opened_by_a_word_of_its_label(pantry, name):
    pantry.ask("key home")

    assert (pantry.do(f'open "{name}"').status, pantry.fact("front")) == ("done", "dev.tapwright.pantry")


@pytest.mark.parametrize("way", LINKED)
def test_a_tap_goes_round_another_services_overlay(pantry, way):
    pantry.stock(["Rice"])
    pantry.ask("window overlay 280 130 440 300 Floating Menu")

    assert (pantry.do('tap "Rice"', way=way).status, opened(pantry)) == ("done", "Rice")


def test_a_change_that_sends_no_event_is_still_seen(pantry):
    pantry.show("OdditiesActivity")

    assert pantry.do('tap "Weigh"', 'wait for "450 grams"').status == "done"


@pytest.mark.parametrize("way", LINKED)
def test_the_status_bar_is_not_listed_while_a_menu_is_open_near_the_top(demos, way):
    demos.ask("bars on")
    try:
        demos.show("view.PopupMenu1")
        demos.press("MAKE A POPUP!")
        demos.box("Search")
        with demos.connect(way) as phone:
            screen = phone.look()
    finally:
        demos.ask("bars off")

    assert (set(labels(screen).split()), screen.frame) == ({"Search", "Add", "Edit"}, (0, 0, 720, 1560))


@pytest.mark.parametrize("way", LINKED)
def test_a_drag_holds_before_it_moves(pantry, way):
    pantry.show("OdditiesActivity")

    result = pantry.do('drag "Jar" to "Basket"', way=way)

    assert "#result text=Carried" in pantry.state(), result.reason


@pytest.mark.parametrize("way", LINKED)
def test_a_double_tap_is_one_gesture(pantry, way):
    pantry.show("OdditiesActivity")

    assert (pantry.do('double tap "Photo"', way=way).status, "#result text=Liked" in pantry.state()) == ("done", True)


@pytest.mark.parametrize("way", LINKED)
def test_enter_reaches_an_app_that_heeds_only_the_keyboards_search_key(pantry, way):
    pantry.show("OdditiesActivity")

    result = pantry.do('type "rice" into "Search"', "press enter", way=way)

    assert (result.status, "#result text=Results for rice\n" in pantry.state()) == ("done", True)


@pytest.mark.parametrize("way", WAYS)
def test_the_phones_language_is_known(pantry, way):
    with pantry.connect(way) as phone:
        assert phone.look().locale == "en-US"


@pytest.mark.parametrize("way", LINKED)
def test_headings_and_live_regions_are_read_as_the_app_declares_them(pantry, way):
    pantry.show("OdditiesActivity")

    with pantry.connect(way) as phone:
        screen = phone.look()

    assert ([e.label for e in screen.elements if e.is_heading], screen.alerts) == (["Oddities"], ("Nothing yet",))


def test_a_field_with_an_error_is_invalid(pantry):
    with pantry.connect() as phone:
        phone.do('tap "Add item"', 'tap "Save"')

        assert [(e.label, e.error) for e in phone.look().elements if e.is_invalid] == [("Name", "Give it a name")]
