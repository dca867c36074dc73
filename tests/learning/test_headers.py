"""A word of the task that only heads a column is no subject of the page."""

import pytest

from tests.support import phone_on

pytestmark = pytest.mark.outside

PAGE = """
<table><thead><tr><th>Name<th>Phone<tbody id="rows"><tr><td>Bo Ek<td>555-0007</table>
<p><button onclick="box.hidden = false; hidden = true">New</button>
<div id="box" hidden><label>Name <input id="given"></label><br><label>Phone <input id="number"></label>
<button onclick="rows.insertRow().innerHTML = `<td>${given.value}<td>${number.value}`
    box.hidden = true">Save</button></div>
"""


def test_a_columns_header_does_not_become_a_slot(browser, site):
    browser.launch(site({"/": PAGE}))
    phone = phone_on(browser)
    steps = ['tap "New"', 'type "Ann Lee" into "Name"', 'type "555-0101" into "Phone"', 'tap "Save"']

    assert phone.teach("add Ann Lee, phone 555-0101", steps).status == "done"

    assert [routine.phrases[0] for routine in phone.library.routines()] == ["add {name}, phone {phone}"]


def test_a_value_that_is_copied_from_a_table_is_read_by_its_header_and_the_tasks_row(browser, site):
    books = [("Beloved", "A3"), ("Emma", "B5"), ("Hamlet", "C2")]
    rows = "".join(f"<tr><td>{place}<td>{title}<td>{shelf}" for place, (title, shelf) in enumerate(books))
    page = f"<table><tr><th>id<th>title<th>shelf{rows}</table><input aria-label='New shelf'>"
    browser.launch(site({"/books": page}))
    phone = phone_on(browser)
    phone.teach("use the same shelf as Emma", ['type "B5" into "New shelf"'])

    result = phone.run("use the same shelf as Hamlet")

    assert result.steps[-1].step.startswith('type "C2"')
