"""Reading a whole list, on a phone that recycles its rows and on web pages."""

import pytest

from tapwright.devices.browser import Browser
from tests.policies.tables.contacts import Contacts
from tests.support import Slides, button, dump, listing, node, phone_on, text
from tests.web import require_browser, serving_pages

PEOPLE = [(f"Person {number:02}", f"555-01{number:02}") for number in range(45)]
TWO = [(300, ("Apples", "$2")), (450, ("Pears", "$3"))]
WITH_TWINS = sorted([*PEOPLE, *[PEOPLE[8]] * 3, *[PEOPLE[20]] * 14])


def cells(result):
    return [tuple(row.values()) for row in result.answer]


@pytest.mark.parametrize("rows", [PEOPLE[:2], PEOPLE, WITH_TWINS, sorted([*PEOPLE, ("Person 07b", "")])], ids=len)
def test_each_row_is_read_once_from_wherever_the_list_was_left(rows):
    app = Contacts()
    app.rows, app.offset = rows, 1000 * (len(rows) > 20)

    result = phone_on(app).collect()

    assert (result.status, cells(result), list(result.answer[0])) == ("done", rows, ["name", "phone"])


def test_it_says_so_if_it_stopped_at_its_limit():
    app = Contacts()
    app.rows = PEOPLE

    result = phone_on(app).collect(max_rows=20)

    assert (result.status, cells(result), "limit of 20" in result.reason) == ("unverified", PEOPLE[:20], True)


def test_captions_over_the_cells_name_the_columns_and_a_rows_button_is_no_column():
    def line(top, one, other):
        return text(top, one, 40, 300), text(top, other, 400, 700)

    rows = (node((0, top, 1080, top + 150), *line(top + 20, *row), button(top + 20, "Edit")) for top, row in TWO)

    result = phone_on(Slides(dump(*line(220, "Fruit", "Price"), listing(*rows)))).collect()

    assert result.answer == [{"Fruit": "Apples", "Price": "$2"}, {"Fruit": "Pears", "Price": "$3"}]


def test_a_screen_with_no_list_is_refused():
    assert phone_on(Slides(dump(text(300, "Welcome"), button(900, "Start")))).collect().status == "failed"


def test_the_practice_shops_results_are_read_past_their_banner(phone):
    phone.run("search for milk", app="Shop")

    result = phone.collect()

    assert (result.status, len(result.answer) > 2) == ("done", True)
    assert all("Milk" in row[0] for row in cells(result))


def table_rows(rows):
    return "".join(f"<tr><td><input type=checkbox><td>{name}<td>{'wide ' * 20}<td>{phone}" for name, phone in rows)


def paged(rows, pager):
    head = "<thead><tr><th><th style='text-transform:uppercase'>Name<th>Note<th>Phone</thead>"
    chunks = [rows[at : at + 25] for at in range(0, len(rows), 25)]
    return {
        f"/{at}": f"<h1>People</h1><table style='white-space:nowrap' cellpadding=14>{head}{table_rows(chunk)}</table>"
        f"<p>{pager(at, len(chunks))}</p><div style='height:900px'></div><p>About us</p>"
        for at, chunk in enumerate(chunks, 1)
    }


def by_next(at, last):
    return f"<a href=/{min(at + 1, last)}>Next ›</a>"


def by_number(at, last):
    return " ".join(f"<b>{n}</b>" if n == at else f"<a href=/{n}>{n}</a>" for n in range(1, last + 1))


def growing(trigger):
    rows = [list(row) for row in WITH_TWINS]
    return {
        "/": f"""<ul id=list></ul>
        <button id=more onclick="add()" {"hidden" * (trigger == "scroll")}>Load 20 more</button>
        <script>const rows = {rows};
        function add() {{ setTimeout(() => {{
            for (const [name, phone] of rows.splice(0, 20)) list.insertAdjacentHTML("beforeend",
                `<li><p class=name>${{name}}</p><p class=phone>${{phone}}</p><button>Show more</button></li>`);
            if (!rows.length) more.remove(); }}, 100); }}
        const isAtEnd = () => scrollY + innerHeight > document.body.scrollHeight - 5;
        onscrollend = () => more.hidden && isAtEnd() && add();
        add();</script>"""
    }


@pytest.fixture(scope="module")
def browser():
    require_browser()
    with serving_pages() as serve:
        device = Browser(serve({"/": ""}), stays_local=True)
        yield lambda pages: device.launch(serve(pages)) or phone_on(device)
        device.close()


@pytest.mark.outside
@pytest.mark.parametrize("pager", [by_next, by_number])
def test_a_wide_table_is_read_through_its_pages(browser, pager):
    result = browser(paged(WITH_TWINS, pager)).collect()

    assert (result.status, list(result.answer[0])) == ("done", ["Name", "Note", "Phone"])
    assert [(row["Name"], row["Phone"]) for row in result.answer] == WITH_TWINS


@pytest.mark.outside
@pytest.mark.parametrize("trigger", ["button", "scroll"])
def test_a_list_that_grows_is_read_to_its_end(browser, trigger):
    result = browser(growing(trigger)).collect()

    assert (result.status, list(result.answer[0]), cells(result)) == ("done", ["name", "phone"], WITH_TWINS)


def test_a_plain_list_is_one_column(browser):
    items = [f"Thing number {number}" for number in range(70)]

    result = browser({"/": "<h1>Things</h1><ul>" + "".join(f"<li>{item}" for item in items)}).collect()

    assert cells(result) == [(item,) for item in items]


def test_it_does_not_follow_a_next_that_would_pay(browser):
    rows = "<table><tr><td>Tea<td>$2<tr><td>Jam<td>$3</table>"
    paying = "<p>Card ending 4242</p><p>Total $5</p><button onclick='document.write(1)'>Next"
    page = f"<h1>Review your order</h1>{rows}{paying}"
    phone = browser({"/": page})

    assert (phone.collect().status, "Tea" in str(phone.look())) == ("unverified", True)


def test_the_headings_that_a_table_is_sorted_under_are_a_column(browser):
    groups = {"Family": PEOPLE[:2], "Work": PEOPLE[2:30]}
    rows = "".join(
        f"<tr><th colspan=2>{group}" + "".join(f"<tr><td>{name}<td>{phone}" for name, phone in people)
        for group, people in groups.items()
    )

    result = browser({"/": f"<table cellpadding=14><tr><th>Name<th>Phone{rows}</table>"}).collect()

    assert list(result.answer[0]) == ["Name", "Phone", "Group"]
    assert cells(result) == [(*person, group) for group, people in groups.items() for person in people]


def pager_on_top(last):
    numbers = "".join(f"<li><a href=/page{n}>{n}</a>" for n in range(1, last + 1))
    return f"<ul style='display:flex;gap:40px'>{numbers}</ul>"


def test_a_pager_above_the_rows_is_followed_and_a_column_of_actions_is_left_out(browser):
    def page(rows):
        body = "".join(f"<tr><td><a href=#>Edit</a><td>{name}<td>{phone}" for name, phone in rows)
        return f"{pager_on_top(2)}<table cellpadding=14><tr><th><th>Name<th>Phone{body}</table>"

    pages = {"/": page(PEOPLE[:25]), "/page2": page(PEOPLE[25:30])}

    result = browser(pages).collect()

    assert (result.status, cells(result)) == ("done", PEOPLE[:30])


def test_it_is_not_done_while_the_page_says_that_there_is_more(browser):
    result = browser({"/": f"<p>Showing 1 to 3 of 1,030</p><table>{table_rows(PEOPLE[:3])}</table>"}).collect()

    assert (result.status, len(result.answer), "1,027 more" in result.reason) == ("unverified", 3, True)


def test_a_count_says_whether_it_is_of_whole_cells():
    app = Contacts()
    app.rows = [("Ann", "555-0001"), ("Ann Lee", "555-0002"), ("Bo", "555-0003")]

    result = phone_on(app).run("count the rows with Ann")

    assert (result.answer, "as a whole cell, and 1 more have it within" in result.reason) == ("1", True)
