"""A record that is added to a web app's list, where it may land on another page."""

import pytest

from tests.support import phone_on

LESSON = ['tap "Add supplier"', 'type "Ann Lee" into "Name"', 'tap "Save"']
LIST = """
<h1>Suppliers</h1><p id="said"></p><a href="/new">Add supplier</a>
<table><thead><tr><th>Name</th><th>Kind</th></tr></thead><tbody id="rows"></tbody></table><p id="pager"></p>
<script>
const names = JSON.parse(sessionStorage.names ?? "[]").sort();
rows.innerHTML = names.slice(0, 3).map(name => `<tr><td>${name}</td><td>Shop</td></tr>`).join("");
if (names.length > 3) pager.innerHTML = '<a href="/?page=2">Next</a>';
if (%s && sessionStorage.last) said.textContent = `The supplier “${sessionStorage.last}” was added successfully.`;
sessionStorage.last = "";
</script>
"""
FORM = """
<h1>New supplier</h1><label>Name <input id="given"></label><button onclick="save()">Save</button>
<script>
function save() {
  sessionStorage.names = JSON.stringify([...JSON.parse(sessionStorage.names ?? "[]"), given.value]);
  sessionStorage.last = given.value;
  location = "/";
}
</script>
"""


@pytest.mark.parametrize(("confirms", "status"), [("true", "done"), ("false", "unverified")])
@pytest.mark.outside
def test_a_record_on_another_page_is_done_only_on_the_apps_word(browser, site, confirms, status):
    browser.launch(site({"/": LIST % confirms, "/new": FORM}))
    browser.page.evaluate("sessionStorage.clear(); location.reload()")
    phone = phone_on(browser)
    assert phone.teach("add the supplier Ann Lee", LESSON).status == "done"

    statuses = [phone.run(f"add the supplier {name}").status for name in ("Bo Ek", "Cy Roy", "Zed Ash")]

    assert statuses == ["done", "done", status]
    assert browser.page.evaluate("sessionStorage.names") == '["Ann Lee","Bo Ek","Cy Roy","Zed Ash"]'


CONTACTS = """
<meta name=viewport content="width=device-width"><h1>Contacts</h1><a href="/page2">Next</a>
<table cellpadding=12><thead><tr><th>Name<th>City<th>Phone<th></thead><tbody id="rows"></tbody></table>
<script>
for (const [name, city] of %s) rows.insertAdjacentHTML("beforeend", `<tr><td>${name}<td>${city}
  <td>${sessionStorage[name] ?? "none"}<td><a href="/edit" onclick="sessionStorage.who = '${name}'">Edit</a>`);
</script>
"""
EDITOR = """
<meta name=viewport content="width=device-width"><h1>Edit contact</h1><label>Phone <input id="given"></label>
<button onclick="sessionStorage[sessionStorage.who] = given.value; location = document.referrer">Save</button>
"""


@pytest.mark.outside
def test_a_row_is_found_on_a_later_page_and_only_by_the_column_of_its_lesson(browser, site):
    first = CONTACTS % [["Ann Lee", "Oslo"], ["Bo Ek", "Lima"], ["Cy Roy", "Bath"]]
    second = CONTACTS % [["Di Fox", "York"], ["Ed Ash", "Graz"]]
    browser.launch(site({"/": first, "/page2": second, "/edit": EDITOR}))
    browser.page.evaluate("sessionStorage.clear(); location.reload()")
    phone = phone_on(browser)
    steps = ['tap "Edit" in "Ann Lee"', 'type "555-0101" into "Phone"', 'tap "Save"']
    phone.teach("change the phone of Ann Lee to 555-0101", steps)

    later, by_city = (phone.run(f"change the phone of {name} to 555-0102") for name in ("Ed Ash", "Lima"))

    held = browser.page.evaluate("[sessionStorage['Ed Ash'], sessionStorage['Bo Ek'] ?? null]")
    assert (later.status, by_city.status, held) == ("done", "failed", ["555-0102", None])
    assert '"Bo Ek" as its Name' in by_city.reason
