"""A browser knows how each writing request ended, whatever the page then shows."""

import pytest

from tests.support import phone_on

PAGE = """<h3>Books</h3><input id="title" aria-label="Title"> <button id="go">Shelve</button><ul id="list"><li>Emma</ul>
<script>go.onclick = () => {
  fetch(title.value === "Ulysses" ? "/store" : "%s", {method: "POST"}).catch(() => {});
  list.insertAdjacentHTML("beforeend", `<li>${title.value}`); title.value = "";
};</script>"""


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("address", "status", "said"),
    [("/slow", "done", "Dune"), ("/slow?status=504", "unverified", "504"), ("/?status=409", "unverified", "409")],
)
def test_a_row_that_shows_at_once_counts_only_if_its_write_succeeds(browser, site, address, status, said):
    browser.launch(site({"/books": PAGE % address}))
    phone = phone_on(browser)
    phone.teach("shelve the book Ulysses", ['type "Ulysses" into "Title"', 'tap "Shelve"'])

    result = phone.run("shelve the book Dune")

    assert (result.status, said in result.reason) == (status, True), result.reason


def test_a_sign_in_is_not_in_doubt_for_what_its_next_page_asks_the_server(browser, site):
    page = """<input aria-label="User"><input aria-label="Password" type="password">
    <button onclick="fetch('/?status=404', {method: 'POST'}); document.body.innerText = 'Calendars'">Next</button>"""
    browser.launch(site({"/login": page}))

    result = phone_on(browser).do('type "ann" into "User"', 'type "north wind" into "Password"', 'tap "Next"')

    assert result.status == "done"
