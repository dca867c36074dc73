"""`read "Phone" in "Ann Lee"` gives one value, on pages that a real browser lays out."""

import pytest

from tests.support import Slides, dump, listing, node, phone_on, text

PEOPLE = [("Bo Chan", "Porter", "555 0100"), ("Ann Lee", "Cook", "555 0142"), ("Ann Leeds", "Baker", "555 0177")]


def table(people, style="width: 100%"):
    rows = "".join(f"<tr><td>{name}<td>{job}<td>{phone}" for name, job, phone in people)
    return f'<h3>Staff</h3><table style="{style}" cellpadding=8><tr><th>Name<th>Job<th>Phone{rows}</table>'


def each(pattern):
    return "".join(pattern.format(*person) for person in PEOPLE)


FILLER = [(f"Temp {number}", "Runner", f"555 02{number:02}") for number in range(60)]
PAGES = {
    "table": table(PEOPLE),
    "narrow table": table(PEOPLE, ""),
    "header scrolled away": table(FILLER + PEOPLE),
    "empty cell before it": table([PEOPLE[0], ("Ann Lee", "", "555 0142"), PEOPLE[2]]),
    "links": table([(f"<a href=#>{name}</a>", job, f"<a href=#>{phone}</a>") for name, job, phone in PEOPLE]),
    "cards": each("<article><h4>{}</h4><p>Job: {}</p><p>Phone: {}</p><button>Edit</button></article>"),
    "definitions": each("<section><h4>{}</h4><dl><dt>Job<dd>{}<dt>Phone<dd>{}</dl></section>"),
    "flat": each("<h2>{}</h2><div><span>Job</span> <b>{}</b></div><div><span>Phone</span> <b>{}</b></div>"),
    "one record": "<h1>Ann Lee</h1><table><tr><td>Job<td>Cook<tr><td>Phone<td>555 0142</table>",
    "form": '<h1>Ann Lee</h1><label>Job <input value="Cook"></label><br><label>Phone <input value="555 0142"></label>',
}


@pytest.fixture
def visit(browser, site):
    def open_page(html):
        browser.launch(site({"/": f'<meta name="viewport" content="width=device-width">{html}'}))
        return phone_on(browser)

    return open_page


@pytest.mark.parametrize("layout", PAGES)
def test_the_value_under_a_column_or_a_caption_is_read(visit, layout):
    assert visit(PAGES[layout]).do('read "Phone" in "Ann Lee"').answer == "555 0142"


def test_a_header_above_the_view_is_found(visit):
    phone = visit(PAGES["header scrolled away"])

    assert phone.do('scroll to "Ann Leeds"', 'read "Job" in "Ann Lee"').answer == "Cook"


@pytest.mark.parametrize(
    "page",
    [
        table([PEOPLE[0], ("Ann Lee", "Cook", ""), PEOPLE[2]]),
        table([PEOPLE[1], ("Ann Lee", "Porter", "555 0199")]),
        table(PEOPLE[::2]),
        "<h2>Ann Lee</h2><div>Job: Cook</div><h2>Bo Chan</h2><div>Phone: 555 0100</div>",
        "<p>Bo Chan</p><table><tr><td>Phone<td>555 0100</table><p>Ann Lee</p><table><tr><td>Job<td>Cook</table>",
    ],
    ids=["empty", "twins", "nobody", "only the next has one", "only the last has one"],
)
def test_another_value_is_never_given_in_its_place(visit, page):
    result = visit(page).do('read "Phone" in "Ann Lee"')

    assert (result.status, result.answer) == ("failed", None)


@pytest.mark.parametrize(
    "page",
    [
        "<p>Subtotal: $15.00</p><p>Total: $18.00</p>",
        "<p>Total savings $2.00</p><p>Total $18.00</p>",
        "<table><tr><td>Tax<td>$3.00<tr><td>Total<td>$18.00</table>",
        "<table><tr><th>Total<th>Tax<tr><td>$18.00<td>$3.00</table>",
        "<h4>Total</h4><div>$18.00</div><p>Thank you</p>",
    ],
)
def test_a_named_read_gives_the_value_without_its_caption(visit, page):
    assert visit(f"<h1>Bill</h1>{page}").do('read "Total" as total').answer == "$18.00"


def test_a_field_under_a_table_does_not_take_the_last_rows_caption(visit):
    phone = visit("<table><tr><td>Job<td>Cook<tr><td>Town<td>Bath<tr><td>Phone<td>555 0142</table><input>")

    assert phone.do('read "Phone" as number').answer == "555 0142"


def test_a_card_is_still_read_whole_where_the_label_is_no_caption():
    card = node((0, 300, 1080, 600), text(310, "Saturday"), text(380, "21°"), text(450, "Sunny"), clickable=True)
    phone = phone_on(Slides(dump(listing(card))))

    assert phone.do('read "21°" in "Saturday"').answer == "Saturday, 21°, Sunny"
