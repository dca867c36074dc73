"""A collected list is exact, or the run is not `done`."""

import random
from dataclasses import replace

import pytest

from tests.learning.toy import Button, Row, Toy
from tests.policies.tables.contacts import Contacts
from tests.policies.tables.test_collect import PEOPLE, browser, cells  # noqa: F401
from tests.support import phone_on

LETTERS = str.maketrans("0123456789", "abcdefghij")


class Coasting(Contacts):
    """Its list has runs of like rows, and goes on by some way after each swipe."""

    def __init__(self, seed):
        super().__init__()
        self._random = random.Random(seed)
        self.rows = [row for row in PEOPLE[:16] for _ in range(self._random.choice([1, 1, 1, 1, 2, 3]))]
        self._most = self._random.choice([0, 300, 1500])

    def touch(self, path, seconds):
        coast = self._random.randint(0, self._most) * (1 if path[-1].y < path[0].y else -1)
        super().touch([*path[:-1], replace(path[-1], y=path[-1].y - coast)], seconds)


def test_views_are_joined_exactly_or_not_at_all_however_a_list_coasts():
    apps = {seed: Coasting(seed) for seed in range(6)}

    results = {seed: phone_on(app).collect() for seed, app in apps.items()}

    done = [seed for seed, result in results.items() if result.status == "done"]
    assert [seed for seed in done if cells(results[seed]) != apps[seed].rows] == []
    assert {result.status for result in results.values()} <= {"done", "unverified"}
    assert len(done) >= 4


@pytest.mark.parametrize(("first", "status"), [(["Name", "Plot"], "done"), (["Crop", "Plot"], "unverified")])
def test_a_first_row_unlike_the_others_is_a_header_or_a_doubt(first, status):
    app = Toy()
    rows = [Row([*row, Button("Water")]) for row in (("Kale", "North"), ("Leek", "South"))]
    app.stack = [(lambda: ["Garden", Row([*first, ""]), *rows], ())]

    result = phone_on(app).collect()

    assert (result.status, cells(result)[-2:]) == (status, [("Kale", "North"), ("Leek", "South")])
    assert (list(result.answer[0]) == first) == (status == "done")


def card(name, phone, height=70):
    return f"<div class=card style='height:{height}px;border:1px solid' onclick=1><b>{name}</b><br><i>{phone}</i></div>"


@pytest.mark.outside
def test_a_list_that_draws_only_the_rows_in_view_loses_none(browser):  # noqa: F811
    rows = [[f"Order {number + 10}", f"{9 if number < 4 else 100 + number} kg"] for number in range(30)]
    page = f"""<h1>Orders</h1><div id=box style="height:400px;overflow:auto">
        <ul id=all style="position:relative;height:1800px;margin:0;list-style:none"></ul></div>
        <script>(box.onscroll = () => all.innerHTML = {rows}.map(([name, weight], at) =>
            Math.abs(at * 60 - box.scrollTop - 170) > 260 ? "" :
            `<li style="position:absolute;top:${{at * 60}}px;height:60px"><b>${{name}}</b> <i>${{weight}}</i>`
        ).join(""))()</script>"""

    result = browser({"/": page}).collect()

    assert (result.status, [" ".join(row) for row in cells(result)]) == ("done", [" ".join(row) for row in rows])


@pytest.mark.outside
def test_rows_that_change_while_they_are_read_are_not_repeated(browser):  # noqa: F811
    rows = "".join(card(name, f"<span>{at * 50}</span> s ago", 130) for at, (name, _) in enumerate(PEOPLE[:18]))
    ages = "onscroll = () => document.querySelectorAll('span').forEach((age) => age.innerText++)"

    result = browser({"/": f"<h1>Calls</h1>{rows}<script>{ages}</script>"}).collect()

    assert (result.status, [row[0] for row in cells(result)]) == ("done", [name for name, _ in PEOPLE[:18]])


@pytest.mark.outside
def test_like_rows_are_not_repeated_where_the_last_swipe_is_cut_short(browser):  # noqa: F811
    rows = PEOPLE[:6] + [PEOPLE[6]] * 30

    result = browser({"/": f"<h1>Calls</h1>{''.join(card(*row) for row in rows)}"}).collect()

    assert (result.status, cells(result)) == ("done", rows)


@pytest.mark.outside
def test_an_editable_list_has_a_column_for_each_field_of_a_row(browser):  # noqa: F811
    rows = "".join(
        f"<li style='padding:12px'><input id=g-{name[-2:].translate(LETTERS)} aria-label=Guest value='{name}' size=9> "
        f"<input id=f{at} aria-label=Phone value={phone} size=9> <button>Remove</button>"
        for at, (name, phone) in enumerate(PEOPLE[:26])
    )

    result = browser({"/": f"<h1>Guests</h1><ul style='padding:0'>{rows}</ul>"}).collect()

    assert (result.status, result.answer) == ("done", [{"Guest": name, "Phone": phone} for name, phone in PEOPLE[:26]])


@pytest.mark.outside
@pytest.mark.parametrize(("room", "status"), [(0, "unverified"), (100, "done")])
def test_a_last_row_that_a_bar_hides_for_good_is_not_lost_unsaid(browser, room, status):  # noqa: F811
    rows = "".join(card(*person) for person in PEOPLE[:20])
    bar = "<div style='position:fixed;inset:auto 0 0;height:90px;background:white'><button>Home</button></div>"

    result = browser({"/": f"<h1>People</h1><div style='padding-bottom:{room}px'>{rows}</div>{bar}"}).collect()

    assert (result.status, len(result.answer) == 20) == (status, status == "done")


@pytest.mark.outside
@pytest.mark.parametrize("place", [0, 7, 20])
def test_a_banner_is_no_row(browser, place):  # noqa: F811
    rows = [card(*person) for person in PEOPLE[:20]]
    banner = "<h4 style='margin:0'>Go Premium</h4><small>Sync all of your devices</small> <button>Try it</button>"
    rows.insert(place, f"<div style='height:70px;background:gold' onclick=1>{banner}</div>")

    result = browser({"/": f"<h1>People</h1>{''.join(rows)}"}).collect()

    assert (result.status, cells(result)) == ("done", PEOPLE[:20])


@pytest.mark.outside
def test_a_list_that_a_script_slides_and_whose_rows_react_to_the_pointer_is_read_to_its_end(browser):  # noqa: F811
    page = f"""<style>.card:hover b {{ position: relative; top: 2px }}</style><h1>People</h1>
        <div id=box style="position:relative;height:600px;overflow:hidden;user-select:none">
        <div id=all>{"".join(card(*person) for person in PEOPLE[:25])}</div>
        <div style="position:absolute;top:0;right:0;width:3px;height:90px"></div></div>
        <script>let at = 0;
        box.onwheel = (event) => {{ at = Math.max(0, Math.min(at + event.deltaY, all.offsetHeight - 600));
            all.style.transform = `translateY(${{-at}}px)` }}</script>"""

    result = browser({"/": page}).collect()

    assert (result.status, cells(result)) == ("done", PEOPLE[:25])


@pytest.mark.outside
def test_a_cell_behind_an_ellipsis_is_read(browser):  # noqa: F811
    rows = [("Tea", "Order 1"), ("Jam " * 30 + "jar", "Order 2"), ("Oil", "Order 3")]
    style = "<style>li { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; padding: 12px 0 }</style>"
    items = "".join(f"<li><b class=name>{name}</b> <span class=note>{note}</span>" for name, note in rows)

    result = browser({"/": f"{style}<ul>{items}</ul>"}).collect()

    assert (result.status, cells(result)) == ("done", rows)


@pytest.mark.outside
def test_columns_keep_their_headers_where_one_is_hidden_and_a_spacer_comes_first(browser):  # noqa: F811
    rows = "".join(f"<tr><td>Details<td>{name}<td>{phone}" for name, phone in PEOPLE[:3])

    result = browser({"/": f"<table><thead><tr><th hidden><th>Guest<th>Line<tbody><tr></tr>{rows}</table>"}).collect()

    assert result.answer == [{"Guest": name, "Line": phone} for name, phone in PEOPLE[:3]]


@pytest.mark.outside
def test_an_empty_tables_notice_is_no_row(browser):  # noqa: F811
    result = browser({"/": "<table><tr><th>Name<th>Phone<tr><td colspan=2>Nobody yet</table>"}).collect()

    assert (result.status, result.answer) == ("failed", None)
