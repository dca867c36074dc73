"""Teaching and repeating from pixels, in a real browser with real OCR, judged by the app's own state."""

import contextlib
import io
from pathlib import Path

import pytest
from PIL import Image

from tapwright.devices.browser import Browser
from tapwright.screen.looks import is_a_look
from tests.person import Person, private_display
from tests.support import phone_on, require
from tests.web import require_browser, serving_pages

pytestmark = pytest.mark.outside

DRAWN = Path(__file__).with_name("drawn_app.html").read_text()
MISLEADING = """<meta name=viewport content="width=device-width"><body style="font:18px sans-serif;margin:20px">
<h1>Pantry</h1><p><label>Item<br><input id=item style="font:inherit;padding:10px;width:300px"></label>
<p><button aria-label="x17" style="font:inherit;padding:10px" onclick="save()">Save</button><div id=list></div>
<script>const save = () => (list.innerHTML += `<p style="margin:40px 0">${item.value}`, item.value = "")</script>"""
FORM = """<meta name=viewport content="width=device-width"><body style="font:18px sans-serif;margin:20px">
<style>input, select, button {font:inherit; padding:10px} input, select {display:block; width:300px}</style>
<h1>Pantry</h1><p><label>Name<input id=jar></label><p><label>Origin<input id=land></label>
<p><label>Shelf<select id=shelf><option>Top<option>Middle<option>Bottom</select></label>
<p><button onclick="save()">Save</button><div id=list></div><script>const jars = [];
function save() {
  jars.push([jar.value, land.value, shelf.value]);
  list.innerHTML += `<p style="margin:40px 0">${jar.value}`, jar.value = land.value = "", shelf.value = "Top";
}</script>"""
NAMELESS = """<meta name=viewport content="width=device-width"><h1>Swatches</h1><script>
for (const top of [110, 210, 310]) document.write(`<svg style="position:absolute;left:338px;top:${top}px"
  onclick="this.remove()" width=24 height=24><path d="M0 0 22 6 3 13 3 24 0 24"/></svg>`)
</script>"""
MIXED = """<meta name=viewport content="width=device-width"><body style="margin:0"><h1>Seats</h1>
<button onclick="window.held = seat">Hold seat</button><canvas id=plan width=400 height=600></canvas>
<script>const pen = plan.getContext("2d");
pen.font = "22px sans-serif", pen.fillText("Window", 40, 100), pen.fillText("Aisle", 250, 300);
plan.onclick = ({offsetY}) => pen.fillText(`Chosen: ${(window.seat = offsetY < 200 ? "window" : "aisle")}`, 40, 500);
</script>"""


@pytest.fixture
def opened():
    """Gives a phone that shows a page, and a way to ask that page."""
    require_browser()
    require("rapidocr")
    with serving_pages() as serve, contextlib.ExitStack() as stack:

        def open_page(page, query="", **settings):
            stack.close()
            browser = Browser(f"{serve({'/': page})}?{query}", stays_local=True)
            phone = stack.enter_context(phone_on(browser, ocr=True, **settings))
            return phone, lambda expression: browser.page.evaluate(expression)

        yield open_page


def test_an_icon_is_found_again_in_another_row_at_another_size_and_in_the_dark(opened, home):
    phone, _ = opened(DRAWN)
    assert phone.teach("star Harbour", ["tap at 604,226"]).status == "done"
    (routine,) = home.glob("apps/*/routines/*.toml")
    routine.write_text(routine.read_text().replace('begins_at = "/?"', ""))

    phone, ask = opened(DRAWN, "dark,small")
    result = phone.run("star Market")

    assert (result.status, ask("state.starred")) == ("done", ["Market"]), result.reason


def test_two_icons_that_look_the_same_are_an_error(opened):
    phone, ask = opened(DRAWN, "twins")
    star = next(element for element in phone.look().elements if is_a_look(element.id))

    result = phone.do(f'tap id "{star.id}" in "Harbour"')

    assert (result.status, "matches 2 elements" in result.reason, ask("state.starred")) == ("failed", True, [])


@pytest.mark.parametrize("query", ["", "dark"])
def test_switches_and_boxes_are_read_and_set_only_if_they_differ(opened, query):
    phone, ask = opened(DRAWN, query)

    result = phone.do('set "Wireless" on', 'set "Milk" off', 'set "Wireless" on', 'set "Milk" off')

    assert (result.status, ask("[state.wifi, state.milk]")) == ("done", [True, False]), result.reason


def test_keys_that_show_nowhere_are_sent_once_and_nothing_is_saved(opened):
    phone, ask = opened(DRAWN, "deaf")

    result = phone.do('type "hello" into "Note"', 'tap "Save"')

    assert (result.status, ask("[state.keys, state.notes]")) == ("failed", [5, []])


def test_keys_with_no_field_named_go_to_what_was_tapped_and_never_to_a_guess(opened):
    phone, ask = opened(DRAWN)

    unaimed = phone.do('type "one"')
    phone.do('tap "Note"', 'type "two"', 'tap "Save"')

    assert (unaimed.status, ask("state.notes")) == ("failed", ["two"])


def test_an_icon_on_a_page_that_pays_asks(opened):
    phone, ask = opened(DRAWN, "checkout")

    assert (phone.do("tap at 690,616").status, ask("state.paid")) == ("needs_approval", False)


def test_a_secret_is_in_no_trace_and_is_blacked_out_of_a_picture(opened, monkeypatch, home):
    monkeypatch.setenv("TAPWRIGHT_SECRET_CODE", "Il0ve-Otters")
    phone, ask = opened(DRAWN)

    result = phone.do('type "{secret:CODE}" into "Note"', 'tap "Save"')

    picture = Image.open(io.BytesIO(phone.screenshot())).convert("L")
    assert (result.status, ask("state.notes")) == ("done", ["Il0ve-Otters"]), result.reason
    assert ("tters" in result.trace.read_text(), picture.crop((50, 1160, 200, 1176)).getextrema()) == (False, (0, 0))


def test_a_canvas_is_read_from_pixels_and_the_rest_from_the_tree(opened):
    phone, ask = opened(MIXED)

    result = phone.do('tap "Aisle"', 'tap "Hold seat"')

    drawn = {element.label: element.is_drawn for element in phone.look().elements}
    assert (ask("window.held"), drawn["Window"], drawn["Hold seat"]) == ("aisle", True, False), result.reason


def test_a_routine_remembers_that_it_was_taught_without_the_tree(opened):
    phone, _ = opened(MISLEADING, tree=False)
    assert phone.teach("stock Rice", ['type "Rice" into "Item"', 'tap "Save"']).status == "done"

    phone, ask = opened(MISLEADING)
    result = phone.run("stock Olive oil")

    assert (result.status, ask("list.innerText")) == ("done", "Olive oil"), result.reason


def test_a_lesson_by_doing_keeps_each_field_and_each_choice_apart():
    require_browser()
    require("rapidocr")
    steps = ['type "Rice" into "Name"', 'type "Spain" into "Origin"', 'select "Bottom" from "Shelf"', 'tap "Save"']
    with private_display(), serving_pages() as serve:
        browser = Browser(serve({"/": FORM}), is_shown=True, stays_local=True)
        with phone_on(browser, ocr=True, tree=False) as phone:
            lesson = phone.take_lesson(
                "put Rice from Spain on shelf Bottom", None, Person(browser, steps), by_finger=True
            )
            result = phone.run("put Olive oil from Italy on shelf Middle")
            kept = browser.page.evaluate("jars")

    assert (lesson.status, result.status) == ("done", "done"), (lesson.reason, result.reason)
    assert kept == [["Rice", "Spain", "Bottom"], ["Olive oil", "Italy", "Middle"]]


def test_a_lesson_that_picks_one_of_a_column_of_icons_by_its_place_is_refused(opened):
    phone, _ = opened(NAMELESS, tree=False, allow=["delete"])

    lesson = phone.teach("delete that swatch", ["tap at 690,432"])

    assert (lesson.status, "Nothing but its place" in lesson.reason) == ("failed", True), lesson.reason
