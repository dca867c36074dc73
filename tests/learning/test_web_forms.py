"""A lesson on a form that is laid out as a table, with drop-downs that have no label of their own."""

import pytest

from tapwright.devices.browser import Browser
from tests.support import phone_on
from tests.web import require_browser, serving_pages

OPTIONS = "<option>- none -<option>bug<option>wish"
FORM = f"""<meta name=viewport content="width=device-width"><h1>New ticket</h1><table cellpadding=8>
<tr><th>Title<td colspan=3><input id=subject></tr>
<tr><th>Priority<td><select name=priority>{OPTIONS}</select></tr>
<tr><th>Kind<td><select name=kind>{OPTIONS}</select></tr>
<tr><th>Note<td colspan=3><input id=note></tr></table><button onclick="save()">Submit</button><ul id=notes></ul>
<script>const saved = [];
function save() {{
  saved.push([subject.value, document.querySelector("select").value, note.value]);
  notes.insertAdjacentHTML("beforeend", `<li>${{note.value}}`);
}}</script>"""
STEPS = ['type "Lamp out" into "Title"', 'select "bug" from "Priority"', 'type "Top floor" into "Note"', 'tap "Submit"']


@pytest.fixture
def taught():
    require_browser()
    with serving_pages() as serve:
        device = Browser(serve({"/": FORM}), stays_local=True)
        phone = phone_on(device, allow="send")
        phone.teach("add a ticket Lamp out with priority bug and note Top floor", STEPS)
        yield phone, lambda: device.page.evaluate("saved")[1:]
        device.close()


@pytest.mark.outside
def test_a_caption_is_no_slot_and_a_row_may_lack_the_value_that_is_the_proof(taught):
    phone, saved = taught
    rows = [{"what": "Tap drips", "level": "wish", "more": ""}, {"what": "Door", "level": "high", "more": "Back"}]

    result = phone.run("add a ticket {what} with priority {level} and note {more}", each=rows)

    assert sorted(phone.library.routines()[0].slots) == ["note", "priority", "title"]
    assert (saved(), [item.status for item in result.items]) == ([["Tap drips", "wish", ""]], ["unverified", "failed"])
    assert 'no option "high". Its menu shows "- none -", "bug", "wish".' in result.reason
