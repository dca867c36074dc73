import json
import subprocess
import sys

import pytest

from tests.support import phone_on

pytestmark = pytest.mark.outside


@pytest.fixture
def visit(browser, site):
    def open_page(html, allow=None, **others):
        browser.launch(site({"/": html, **{f"/{name}": page for name, page in others.items()}}))
        return phone_on(browser, allow=allow)

    return open_page


def labels(phone):
    return [element.label for element in phone.look().elements]


def test_what_is_covered_or_hidden_is_left_out_whatever_the_order_of_the_markup(visit):
    phone = visit(
        """<div style="position: fixed; inset: 0; z-index: 2; background: #0008"><button>On top</button></div>
        <p><button>Under</button></p><p style="opacity: 0">Clear</p><p hidden>Gone</p>"""
    )

    assert labels(phone) == ["On top"]


def test_frames_and_shadow_trees_are_seen_and_typed_into(visit, browser):
    shadow = (
        "<div><template shadowrootmode=open><label>Town <input oninput='top.town = value'></label></template></div>"
    )
    phone = visit(
        f"{shadow}<iframe src=/inner></iframe>", inner="<textarea placeholder=Note oninput='top.note = value'>"
    )

    assert phone.do('type "Évora" into "Town"', r'type "one\ntwo" into "Note"').status == "done"
    assert browser.page.evaluate("[town, note]") == ["Évora", "one\ntwo"]


def test_a_form_is_worked_like_an_apps(visit, browser):
    options = "".join(f"<option>Size {n}" for n in range(60))
    phone = visit(
        f"""<form><p><label>Size <select name=size>{options}</select></label>
        <p><input type=checkbox name=gift id=g><label for=g>Gift wrap</label>
        <p><label>Day <input type=date name=day></label></form>"""
    )

    result = phone.do('select "Size 44" from "Size"', 'set "Gift wrap" on', 'type "03/14/2027" into "Day"')

    assert result.status == "done", result
    assert browser.page.evaluate("[...new FormData(document.forms[0]).values()]") == ["Size 44", "on", "2027-03-14"]


def test_an_unlabelled_icon_is_named_by_its_class_and_guarded(visit):
    phone = visit(
        """<p>Draft <i class="icon-trash" style="display: inline-block; width: 20px; height: 20px"></i>
        <script>document.querySelector("i").addEventListener("click", () => {})</script>"""
    )

    assert phone.do('tap "trash"').status == "needs_approval"


@pytest.mark.parametrize(("allow", "status", "count"), [(None, "needs_approval", 0), ("delete", "done", 1)])
def test_a_scripts_question_is_a_dialog_that_the_guard_judges(visit, browser, allow, status, count):
    page = (
        "<script>var n = 0</script><button onclick=\"if (confirm('Delete it all?')) textContent = ++n\">Tidy</button>"
    )

    assert visit(page, allow).do('tap "Tidy"', 'tap "OK"').status == status
    if not allow:
        phone_on(browser).do('tap "Cancel"')  # the question is still open, and blocks the page
    assert browser.page.evaluate("n") == count


def test_what_raised_a_question_is_done_once(visit, browser):
    page = """<script>var before = 0, after = 0</script>
        <button onclick="before++; if (confirm('Show the rest?')) textContent = ++after">More</button>"""

    assert visit(page).do('tap "More"', 'tap "OK"').status == "done"
    assert browser.page.evaluate("[before, after]") == [1, 1]


def test_results_that_come_late_and_shift_are_waited_for(visit, browser):
    phone = visit(
        """<input placeholder=Search onkeydown="event.key == 'Enter' && find()"><div id=list></div><script>
        var cart = {};
        const row = (name) => `<div><h3>${name}</h3><p>$2.00</p>
          <button onclick="add(this, '${name}')">Add to cart</button></div>`;
        function find() {
          setTimeout(() => list.innerHTML = row("Brown Rice") + row("Wild Rice"), 300);
          setTimeout(() => list.insertAdjacentHTML("afterbegin", row("Basmati Rice")), 1200);
        }
        function add(button, name) { cart[name] = 1; button.outerHTML = "<button>-</button> 1 <button>+</button>" }
        </script>"""
    )

    assert phone.run("search for rice and add the first result").status == "done"
    assert browser.page.evaluate("cart") == {"Basmati Rice": 1}


def test_a_profile_keeps_a_login_between_commands(browser, site, monkeypatch):
    page = """<button onclick="localStorage.user = textContent = 'Kim'; document.cookie = 'session=7'">Enter</button>
        <script>document.write(document.cookie && localStorage.user)</script>"""
    url = site({"/": page})
    monkeypatch.setenv("TAPWRIGHT_PROFILE", "work")

    for step in 'tap "Enter"', 'expect "Kim"':
        ran = subprocess.run(
            [sys.executable, "-m", "tapwright", "do", step, "--device", f"browser:{url}", "--json"], capture_output=True
        )

    assert json.loads(ran.stdout)["status"] == "done"


@pytest.mark.parametrize("covered", [60, 85])
def test_a_button_that_another_overlaps_is_tapped_where_it_shows(visit, browser, covered):
    place = "position: absolute; top: 300px; width: 100px; height: 60px; left:"
    phone = visit(
        f"""<button style="{place} 100px" onclick="hit = 'one'">One</button>
        <button style="{place} {200 - covered}px" onclick="hit = 'two'">Two</button>"""
    )

    phone.do('tap "One"')

    assert browser.page.evaluate("hit") == "one"


@pytest.mark.parametrize("shift", [(-50, 0), (0, -30), (-50, -30), (50, 30)])
def test_a_tap_keeps_clear_of_an_edge_that_runs_through_the_middle_of_its_button(visit, browser, shift):
    def button(name, across, down):
        place = f"left: {100.1 + across}px; top: {300.1 + down}px"
        return f"""<button style="position: absolute; width: 100px; height: 60px; {place}"
            onclick="hit = '{name}'">{name}</button>"""

    phone = visit(button("One", 0, 0) + button("Two", *shift))

    phone.do('tap "One"')

    assert browser.page.evaluate("hit") == "One"


def test_a_box_with_two_labels_is_one_control(visit, browser):
    phone = visit("<label for=s>On sale</label><p><label><input type=checkbox id=s> On sale</label>")

    assert phone.do('set "On sale" on').status == "done"
    assert browser.page.is_checked("#s")


def test_a_rich_editor_has_the_name_of_the_input_that_it_replaces(visit, browser):
    tools = "<p><button>Bold</button><p><button>Italic</button>"
    phone = visit(
        f"<div><label for=m>Message</label><textarea id=m hidden></textarea>{tools}<p contenteditable>.</div>"
    )

    assert phone.do('type "Hello" into "Message"').status == "done"
    assert browser.page.inner_text("[contenteditable]") == "Hello"


def test_a_title_to_drag_a_dialog_by_is_no_button(visit, browser):
    phone = visit(
        """<h4 id=bar style="cursor: move">Archive</h4><button onclick="this.remove(); window.done = 1">Archive</button>
        <script>bar.addEventListener("mousedown", () => {})</script>"""
    )
    phone.do('tap "Archive"')

    assert browser.page.evaluate("window.done") == 1


def test_a_drop_down_is_found_when_only_its_caption_is_above_the_fold(visit, browser):
    phone = visit(
        """<body style="margin: 0"><div style="height: calc(100vh - 20px)">Address</div>
        <label for=c style="display: block; height: 40px">Country</label>
        <select id=c><option>Peru<option>Chile</select><div style="height: 50vh"></div>"""
    )

    assert phone.do('select "Chile" from "Country"').status == "done"
    assert browser.page.input_value("#c") == "Chile"


def test_a_line_that_begins_with_a_link_is_named_by_it_and_so_is_its_box(visit):
    row = "<div><input type=checkbox> <a href=/{0}>{0}</a><span style='float: right'>seconds ago</span></div>"
    phone = visit("".join(row.format(name) for name in ("a.txt", "b.txt", "c.txt")))

    assert [e.title for e in phone.look().elements if e.role == "checkbox"] == ["a.txt", "b.txt", "c.txt"]


@pytest.mark.parametrize("listener", ["window", "document.body", "document.querySelector('input')"])
def test_a_page_that_listens_for_keys_gets_each_one(visit, browser, listener):
    script = f"keys = []; {listener}.addEventListener('keyup', (event) => keys.push(event.key))"
    phone = visit(f"<label>Code <input></label><script>{script}</script>")

    phone.do('type "4821" into "Code"')

    assert browser.page.evaluate("keys") == list("4821")
