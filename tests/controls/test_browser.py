"""The same steps in Chromium, judged by what the page holds."""

import pytest

from tapwright.devices.browser import Browser
from tests.support import phone_on
from tests.web import require_browser, serving_pages

pytestmark = pytest.mark.outside

FIELDS = """<meta name=viewport content="width=device-width"><h1>Settings</h1>
<p><label>Volume <input id=volume type=range min=0 max=1000 value=20></label>
<p><label>Speed <input id=speed type=range min=0.5 max=3 step=0.25 value=1></label>
<p><label>Due <input id=due type=date></label><p><label>Time <input id=time type=time></label>
<p><label>Starts <input id=starts type=datetime-local></label>
<p><label>Born <input id=born placeholder="dd/mm/yyyy"></label><p><label>Seats <input id=seats type=number></label>
<p><span id=name>Warmth</span><div style="height:20px;background:gray">
<div id=warmth role=slider tabindex=0 aria-labelledby=name aria-valuenow=5 style="width:20px;height:20px"
  onkeydown="this.value = this.ariaValueNow = `${+this.ariaValueNow + (event.key == 'ArrowUp' ? 1 : -1)}`">
</div></div>"""

CALENDAR = """<meta name=viewport content="width=device-width"><h1>Trip</h1>
<label>Leaving <input id=day readonly onclick="draw(0)"></label><div id=box></div><script>
const shown = new Date(2026, 11, 1);
function draw(by) {
  shown.setMonth(shown.getMonth() + by);
  const cell = (at) => {
    const own = new Date(shown.getFullYear(), shown.getMonth(), at + 1 - shown.getDay());
    return `<td onclick="day.value='${own.toLocaleDateString('de')}'; box.innerHTML=''">${own.getDate()}</td>`;
  };
  const weeks = [0, 1, 2, 3, 4, 5].map((w) => `<tr>${[0, 1, 2, 3, 4, 5, 6].map((d) => cell(7 * w + d)).join("")}</tr>`);
  const month = shown.toLocaleDateString("en", {month: "long", year: "numeric"});
  box.innerHTML = `<button onclick="draw(-1)">‹</button> ${month}
    <button onclick="draw(1)">›</button><table cellpadding=10>${weeks.join("")}</table>`;
}</script>"""

BOARD = """<meta name=viewport content="width=device-width"><style>section {width:45%;height:300px;float:left}
p {padding:12px} p button {display:none} p:hover button {display:inline}</style>
<section><h2>To do</h2><p id=milk draggable=true ondragstart="held=this" ondblclick="this.append(' is open')">Milk
<button onclick="milk.remove()">Delete</button></p><p draggable=true ondragstart="held=this">Eggs</p></section>
<section id=done ondragover="return false" ondrop="this.append(held)"><h2>Done</h2></section>"""

FOLDERS = """<meta name=viewport content="width=device-width"><details><summary>Photos</summary>None</details>
<details><summary>Papers</summary><details><summary>Old</summary>
<button onclick="document.title='Taxes'">Taxes</button></details></details>"""

RESULTS = """<meta name=viewport content="width=device-width"><h1>Results</h1><br><br><br><div id=list></div>
<button onclick="draw(++page)">Next</button><script>
let page = 0;
const row = (n) => `<li style="margin:20px"><a href=# onclick="document.title=this.innerText">Result ${n}</a>
  <div>example.org/${n}</div><div>A page about the number ${n}</div></li>`;
const draw = () => (list.innerHTML = [1, 2, 3].map((n) => row(3 * page + n)).join(""));
draw();</script>"""


@pytest.fixture(scope="module")
def browser():
    require_browser()
    with serving_pages() as serve:
        device = Browser(serve({"/": ""}), stays_local=True)

        def opened(html, **settings):
            device.launch(serve({"/": html}))
            return phone_on(device, **settings), device.page

        yield opened
        device.close()


@pytest.mark.parametrize(
    ("name", "value", "held"),
    [
        ("Volume", "837", "837"),
        ("Speed", "1.75", "1.75"),
        ("Warmth", "2", "2"),
        ("Due", '"14 March 2027"', "2027-03-14"),
        ("Time", '"9:40 PM"', "21:40"),
        ("Starts", '"2027-03-14 21:40"', "2027-03-14T21:40"),
        ("Born", '"1990-03-04"', "04/03/1990"),
        ("Seats", "4", "4"),
    ],
)
def test_a_control_takes_its_value(browser, name, value, held):
    phone, page = browser(FIELDS)

    result = phone.do(f'set "{name}" to {value}')

    assert (result.status, page.evaluate(f"document.getElementById('{name.lower()}').value")) == ("done", held)


@pytest.mark.parametrize(("day", "held"), [("2027-03-01", "1.3.2027"), ("2026-10-29", "29.10.2026")])
def test_a_calendar_gives_the_day_of_its_own_month_and_not_of_its_neighbour(browser, day, held):
    phone, page = browser(CALENDAR)

    result = phone.do(f'set "Leaving" to "{day}"')

    assert (result.status, page.input_value("#day")) == ("done", held)


def test_a_hover_shows_a_button_and_presses_nothing(browser):
    phone, page = browser(BOARD, allow=["delete"])

    phone.do('hover "Milk"', 'hover "Delete"')
    is_kept = page.locator("#milk").count()
    phone.do('tap "Delete"')

    assert (is_kept, page.locator("#milk").count()) == (1, 0)


def test_a_button_that_appears_under_the_pointer_is_not_pressed(browser):
    phone, page = browser(BOARD)

    phone.do('tap "Milk"')

    assert page.locator("#milk").count() == 1


def test_a_target_is_sought_in_closed_sections(browser):
    phone, page = browser(FOLDERS)

    phone.do('anywhere tap "Taxes"')

    assert page.title() == "Taxes"


def test_a_field_is_copied_with_its_spaces(browser):
    phone, page = browser('<label>From <input value="a  b "></label><label>To <input id=to></label>')

    phone.do('read "From" as text', 'type "{text}" into "To"')

    assert page.input_value("#to") == "a  b "


def test_the_nth_result_is_found_on_a_later_page_and_opened_by_its_link(browser):
    phone, page = browser(RESULTS)

    phone.run("open the 5th result")

    assert page.title() == "Result 5"


def test_a_double_tap_and_a_drag(browser):
    phone, page = browser(BOARD)

    result = phone.do('drag "Eggs" to "Done"', 'double tap "Milk"')

    assert (result.status, "Eggs" in page.inner_text("#done"), "is open" in page.inner_text("#milk")) == (
        "done",
        1,
        1,
    ), result.steps


def test_a_thing_that_hides_the_middle_of_its_destination_is_still_dropped_on_that_middle(browser):
    phone, page = browser(
        """<meta name=viewport content="width=device-width"><style>button {position:absolute}</style>
        <button style="left:100px;top:100px;width:200px;height:200px">Tray</button>
        <button id=chip style="left:170px;top:170px;width:80px;height:80px" onmousedown="onmouseup = event => {
            chip.style.left = event.x - 40 + 'px'; chip.style.top = event.y - 40 + 'px' }">Chip</button>"""
    )

    result = phone.do('drag "Chip" to "Tray"')

    assert (result.status, page.evaluate("[chip.offsetLeft, chip.offsetTop]")) == ("done", [160, 160])


def test_a_result_that_a_long_word_has_made_wider_is_still_counted(browser):
    link = '<a href="#{0}">{0}</a><div>{1}</div><div>A page.</div>'
    rows = ("Ann", "ann.example"), ("Joy", "a" * 38 + ".example"), ("Bob", "bob.example"), ("Cyd", "cyd.example")
    listed = "".join(f'<div style="width: fit-content; min-width: 250px">{link.format(*row)}</div>' for row in rows)
    phone, page = browser(f"<h1>Results</h1><br><br><br><div>{listed}</div>")

    phone.run("open the third result")

    assert page.url.endswith("#Bob")


@pytest.mark.parametrize(
    "shape", ["<select id=size>{}</select>", "<fieldset id=size><legend>Size</legend>{}</fieldset>"]
)
@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        (["Small", "Extra Large"], None),
        (["Small", "Large Tall"], None),
        (["Small", "Extra Large", "large"], "large"),
        (["Small", "Extra Large (3)", "Large (14)"], "Large (14)"),
    ],
)
def test_select_takes_the_option_that_was_asked_for_or_none(browser, shape, options, chosen):
    is_a_list = "select" in shape
    one = "<option>{0}</option>" if is_a_list else "<p><label><input type=radio name=s value='{0}'>{0}</label>"
    caption = "<label for=size>Size</label>" if is_a_list else ""
    control = shape.format("".join(map(one.format, options)))
    phone, page = browser(
        f"<h1>Shirt</h1><form onchange='window.chosen = event.target.value'>{caption}{control}</form>"
    )

    result = phone.do('select "Large" from "Size"')

    assert (result.status, page.evaluate("window.chosen")) == ("done" if chosen else "failed", chosen)
