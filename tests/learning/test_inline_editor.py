"""A list whose rows are edited in place, and have a badge only if they have a date."""

import pytest

from tests.support import phone_on

pytestmark = pytest.mark.outside

ROW = """<li><b>Job {0}</b> {1}<br><span class="opener"><button onclick="edit(this.parentNode)">Edit</button></span>"""
BADGE = '<span class="due" id="due">Due in May</span>'
PAGE = f"""
<style>li {{ height: 150px; border: 1px solid }}</style><h1>Jobs</h1>
<ul>{"".join(ROW.format(name, "" if name == "H" else BADGE) for name in "ABCDEFGHIJKLMN")}</ul>
<script>function edit(place) {{ place.innerHTML = '<input aria-label="Remarks"> <button>Save</button>' }}</script>
"""


@pytest.fixture
def jobs(browser, site):
    browser.launch(site({"/": PAGE}))
    return phone_on(browser)


def test_opening_a_rows_editor_is_no_change(jobs):
    result = jobs.do('tap "Edit" in "Job A"')

    assert (result.status, result.changes) == ("done", ())


def test_a_row_that_lacks_the_value_is_not_called_missing(jobs):
    result = jobs.do('read id "due" in "Job H"')

    assert result.status == "failed"
    assert 'That card holds: item "Job H' in result.reason
