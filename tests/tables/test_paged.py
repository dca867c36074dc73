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
