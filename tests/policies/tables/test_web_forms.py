"""Tables that are entered into a form in a real browser, which keeps what the last row left in it."""

import contextlib

import pytest

import tapwright
from tapwright.runtime.scrolling import Scroller
from tests.web import require_browser, serving_pages

pytestmark = pytest.mark.outside

FORM = """<html lang="de"><h3>Guests</h3><p><label>Name <input id="who"></label></p><p><label>Detail {}</label></p>
<button id="add">Add guest</button><ul id="rows"></ul>
<script>const saved = []; add.onclick = () => {{
  saved.push([who.value, detail.value]);
  rows.insertAdjacentHTML("beforeend", `<li>${{who.value}} · ${{detail.value}}</li>`); who.value = "";
}};</script>"""
TASK = "add the guest {name} with {detail}"


@contextlib.contextmanager
def taught(control, example, step):
    require_browser()
    with serving_pages() as serve, tapwright.connect(f"browser:{serve({'/': FORM.format(control)})}") as phone:
        lesson = ['type "Rae Stone" into "Name"', step, 'tap "Add guest"']
        assert phone.teach(f"add the guest Rae Stone with {example}", lesson).status == "done"
        yield phone, lambda: phone.device.page.evaluate("saved")[1:]


def with_a_drop_down(first):
    control = f'<select id="detail">{first}<option>Halal</option><option>Vegan</option></select>'
    return taught(control, "Vegan", 'select "Vegan" from "Detail"')


@pytest.mark.parametrize("label", ["None", "", "---------", "Pick a diet…"])
def test_an_empty_cell_empties_a_drop_down(label):
    rows = [["Ivo Marsh", "Halal"], ["Una Pratt", ""], ["Bo Ek", ""], ["Cy Um", "Vegan"]]
    with with_a_drop_down(f'<option value="">{label}</option>') as (phone, saved):
        result = phone.run(TASK, each=[{"name": name, "detail": diet} for name, diet in rows])

        assert (result.status, saved()) == ("done", rows)


def test_a_drop_down_that_cannot_be_empty_saves_no_other_choice():
    with with_a_drop_down("") as (phone, saved):
        result = phone.run(TASK, each=[{"name": "Una Pratt", "detail": ""}, {"name": "Bo Ek", "detail": "Vegan"}])

        assert ([item.status for item in result.items], saved()) == (["failed", "done"], [["Bo Ek", "Vegan"]])


def test_a_polish_file_with_a_decimal_comma_fills_a_number_field(tmp_path):
    (file := tmp_path / "pl.csv").write_bytes("name;detail\r\nŁukasz Żak;0,125\r\n".encode("cp1250"))
    with taught('<input id="detail" type="number" step="any">', "18", 'type "18" into "Detail"') as (phone, saved):
        assert (phone.run(TASK, each=file).status, saved()) == ("done", [["Łukasz Żak", "0.125"]])


LONG_LIST = """<h3>Guests</h3><p><label>Name <input id="who"></label></p><button id="add">Add guest</button>
<ul id="rows"></ul><script>
const saved = [];
let losesSaves = false;
const list = (name) => rows.insertAdjacentHTML("beforeend", `<li><h4>${name}</h4><p>Invited</p></li>`);
[...Array(60).keys()].forEach((number) => list(number === 50 ? "Una Pratt" : `Guest number ${number}`));
add.onclick = () => {
  if (!(losesSaves && saved.length > 1)) (saved.push(who.value), list(who.value));
  who.value = "";
};</script>"""


@pytest.fixture
def long_list():
    require_browser()
    with serving_pages() as serve, tapwright.connect(f"browser:{serve({'/': LONG_LIST})}") as phone:
        lesson = ['type "Rae Stone" into "Name"', 'tap "Add guest"']
        assert phone.teach("add the guest Rae Stone", lesson).status == "done"
        yield phone


def test_a_long_list_is_looked_through_before_the_first_row_alone(long_list, monkeypatch):
    looks, look = [], Scroller.foot_if_lacking
    monkeypatch.setattr(Scroller, "foot_if_lacking", lambda own, name: looks.append(name) or look(own, name))
    names = ["Ivo Marsh", "Bo Ek", "Cy Um"]

    result = long_list.run("add the guest {name}", each=[{"name": name} for name in names])

    assert (result.status, long_list.device.page.evaluate("saved")[1:], looks) == ("done", names, ["Ivo Marsh"])


@pytest.mark.parametrize("lost", ["Una Pratt", "Ivo Marsh"])
def test_an_older_record_far_down_the_list_is_not_taken_for_a_later_row(long_list, lost):
    long_list.device.page.evaluate("losesSaves = true")

    result = long_list.run("add the guest {name}", each=[{"name": "Ivo Marsh"}, {"name": lost}])

    assert long_list.device.page.evaluate("saved")[1:] == ["Ivo Marsh"]
    assert [item.status for item in result.items] == ["done", "unverified"]
