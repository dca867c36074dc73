"""Controls that phone apps have, each taught once in Chromium and judged by what the page holds."""

import pytest

from tests.learning.doing import show
from tests.support import phone_on

pytestmark = pytest.mark.outside

HEAD = """<meta name=viewport content="width=device-width"><style>li {padding: 16px; list-style: none}
button {padding: 12px 20px}</style><h1>Notebook</h1>"""
RECORDS = """<ul id=list><li>Nothing before today</li></ul><script>const saved = [];
function save(text) { saved.push(text); list.insertAdjacentHTML("beforeend", `<li>Spent ${text}</li>`); }</script>"""

CENTS = """<label>Amount <input id=sum oninput="value = (value.replace(/\\D/g, '') / 100).toFixed(2)"></label>
<button onclick="save(sum.value); sum.value = ''">Save</button>"""
UNDER_A_FIGURE = """<div onclick="sum.focus()" role=button aria-label=Amount><b id=figure>0</b>
<input id=sum style="position:absolute; width:0; height:0; opacity:0" oninput="figure.innerText = value"></div>
<button onclick="save(sum.value); sum.value = ''; figure.innerText = 0">Save</button>"""
KEYPAD = """<p id=figure>0</p><div id=pad style="display:grid; grid-template-columns: 1fr 1fr 1fr"></div>
<button onclick="save(figure.innerText); figure.innerText = 0">Save</button><script>
pad.innerHTML = [..."123456789.0"].map((key) => `<button>${key}</button>`).join("");
pad.onclick = ({target}) => (figure.innerText = figure.innerText.replace(/^0$/, "") + target.innerText);</script>"""


def taught(browser, site, page, task, steps):
    browser.launch(site({"/": HEAD + page}))
    phone = phone_on(browser, allow=["delete"])
    lesson = phone.teach(task, steps)
    assert lesson.status == "done", lesson.reason
    return phone


@pytest.mark.parametrize(
    ("form", "steps"),
    [
        (CENTS, ['type "4.25" into "Amount"']),
        (UNDER_A_FIGURE, ['tap "Amount"', 'type "4.25"']),
        (KEYPAD, [f'tap button "{key}"' for key in "4.25"]),
    ],
    ids=["fills from the cents", "under a figure", "own keypad"],
)
def test_an_amount(browser, site, form, steps):
    phone = taught(browser, site, form + RECORDS, "log 4.25 as spent", [*steps, 'tap "Save"'])

    result = phone.run("log 130.75 as spent")

    assert (result.status, browser.page.evaluate("saved")) == ("done", ["4.25", "130.75"]), result.reason


NAMES = 'const names = ["Read", "Run", "Stretch", "Floss"];'
IN_FIELDS = f"""<div id=list></div><script>{NAMES}
const draw = () => (list.innerHTML = names.map((name, n) => `<div style="padding:12px">
  <input id=habit-${{n}} value=${{name}}>
  <button id=drop-${{n}} onclick="names.splice(${{n}}, 1); draw()">Delete</button></div>`).join(""));
draw();</script>"""
BEHIND_A_SWIPE = f"""<ul id=list></ul><script>{NAMES}
let from, swiped;
function draw() {{
  const remove = (n) => `names.splice(${{n}}, 1); swiped = null; draw()`;
  const button = (n) => (n === swiped ? `<button onclick="${{remove(n)}}">Delete</button>` : "");
  list.innerHTML = names.map((name, n) => `<li><span>${{name}}</span> ${{button(n)}}<div>Daily</div>`).join("");
  const x = (event) => (event.changedTouches?.[0] ?? event).clientX;
  [...list.children].forEach((row, n) => {{
    row.addEventListener("DOWN", (event) => (from = x(event)));
    row.addEventListener("UP", (event) => from - x(event) > 40 && ((swiped = n), draw()));
  }});
}}
draw();</script>"""
SWIPING = ['swipe left on "Run"', 'tap "Delete"']


@pytest.mark.parametrize(
    ("page", "steps"),
    [
        (IN_FIELDS, ['tap "Delete" nth 2']),
        (BEHIND_A_SWIPE.replace("DOWN", "touchstart").replace("UP", "touchend"), SWIPING),
        (BEHIND_A_SWIPE.replace("DOWN", "mousedown").replace("UP", "mouseup"), SWIPING),
    ],
    ids=["named by a field", "behind a finger's swipe", "behind a mouse's swipe"],
)
def test_a_delete_takes_the_row_that_is_named(browser, site, page, steps):
    phone = taught(browser, site, page, "delete the habit Run", steps)

    result = phone.run("delete the habit Floss")

    assert (result.status, browser.page.evaluate("names")) == ("done", ["Read", "Stretch"]), result.reason


def test_a_yes_or_no_drives_a_box(browser, site):
    form = """<label>Guest <input id=guest></label><p><label><input id=meal type=checkbox> Dinner</label><p>
    <button onclick="save(`${guest.value} ${meal.checked}`); guest.value = ''; meal.checked = false">Save</button>"""
    steps = ['type "Ada" into "Guest"', 'tap "Dinner"', 'tap "Save"']
    phone = taught(browser, site, form + RECORDS, "list Ada, dinner: yes", steps)

    phone.run("list Bram, dinner: no")
    phone.run("list Cleo, dinner: yes")

    assert browser.page.evaluate("saved") == ["Ada true", "Bram false", "Cleo true"]


def test_a_start_and_its_suggestion_are_learned_as_the_whole_value(browser, site):
    form = """<label>Town <input id=town></label><div id=offers></div>
    <button onclick="save(chosen)">Save</button><script>
    let chosen;
    const towns = ["Lisbon", "Lima", "Oslo", "Osaka"];
    town.oninput = () => (offers.innerHTML = towns.filter((name) => name.startsWith(town.value)).map((name) =>
      `<p role=option onclick="chosen = town.value = innerText; offers.innerHTML = ''">${name}`).join(""));</script>"""
    phone = taught(browser, site, form + RECORDS, "visit Lima", ['type "Li" into "Town"', 'tap "Lima"', 'tap "Save"'])

    result = phone.run("visit Osaka")

    assert (result.status, browser.page.evaluate("saved")) == ("done", ["Lima", "Osaka"]), result.reason


def test_a_pickers_button_is_known_by_its_caption_and_not_by_its_old_value(browser, site):
    page = """<div id=view></div><script>const jars = {Rice: "Top", Oats: "Middle", Tea: "Top"};
    const show = (parts) => (view.innerHTML = parts.join(""));
    const list = () => show(Object.keys(jars).map((jar) => `<li onclick="edit('${jar}', jars.${jar})">
      <b>${jar}</b><br>${jars[jar]}`));
    const edit = (jar, shelf) => show([`<div><div>Shelf</div><button onclick="pick('${jar}')">${shelf}</button></div>`,
      `<p><button onclick="jars.${jar} = '${shelf}'; list()">Save</button>`]);
    const pick = (jar) => show(["Top", "Middle", "Bottom", "Door"].map((shelf) =>
      `<li onclick="edit('${jar}', '${shelf}')">${shelf}`));
    list();</script>"""
    phone = taught(browser, site, page, "put Rice on Bottom", ['tap "Rice"', 'tap "Top"', 'tap "Bottom"', 'tap "Save"'])

    result = phone.run("put Oats on Door")

    assert result.status == "done", result.reason
    assert browser.page.evaluate("jars") == {"Rice": "Bottom", "Oats": "Door", "Tea": "Top"}


ICONS = """<script>const done = []</script>
<button style="padding:12px" onclick="done.push('more')">
<i class="fa fa-ellipsis-vertical" style="padding:8px"></i></button>
<button style="padding:12px" onclick="done.push('edit')" class="app-button-icon app-icon-edit">&nbsp;&nbsp;</button>
<div style="cursor:pointer; display:flex; justify-content:space-between; padding:20px" onclick="done.push('open')">
<a>Exercises</a>
<a onclick="done.push('add'); event.stopPropagation()"><i class="fa-plus" style="padding:8px"></i></a></div>"""


def test_icons_answer_to_what_a_person_would_call_them(browser, site):
    browser.launch(site({"/": HEAD + ICONS}))

    for name in "More", "Pencil", "+":
        phone_on(browser).do(f'tap "{name}"')

    assert browser.page.evaluate("done") == ["more", "edit", "add"]


def test_a_page_that_a_dialog_has_blocked_offers_only_the_dialog(browser, site):
    dialog = """<body style="pointer-events:none"><button>Playlists</button>
    <div style="position:fixed; top:300px; pointer-events:auto"><button>OK</button></div>"""
    browser.launch(site({"/": HEAD + dialog}))

    assert [element.label for element in phone_on(browser).look().elements] == ["OK"]


def test_opening_an_address_with_a_fragment_again_leaves_the_apps_mode(browser, site):
    address = site({"/": HEAD + """<button onclick="innerText = 'Done'; location.hash = 'edit'">Edit</button>"""})
    browser.launch(address)
    phone = phone_on(browser)

    phone.do('tap "Edit"', f'open "{address}#edit"')

    assert "Edit" in str(phone.look())


def test_a_table_beside_a_bar_of_the_same_shape_is_read_by_its_row(browser, site):
    bar = "<div><b>Zoom level</b> <button>+</button> <button>−</button></div>"
    rows = "".join(f"<tr><td>Week {n}<td>8{n}.5<td><button>Edit</button>" for n in range(1, 4))
    table = f"<div><table width=100%><thead><tr><td>When<td>Weight<td></thead><tbody>{rows}</table></div>"
    browser.launch(site({"/": HEAD + bar + table}))

    assert phone_on(browser).do('read "Weight" in "Week 2"').answer == "82.5"


def test_drawings_with_no_name_are_told_apart_by_their_outlines(browser, site):
    icons = (
        f'<button><svg class=fa width=20 height=20><path d="M0 0h{size}v9z"/></svg></button>' for size in (5, 9, 5)
    )
    browser.launch(site({"/": HEAD + "".join(icons)}))

    first, second, third = (element.label for element in phone_on(browser).look().elements[1:])

    assert first == third != second


def test_a_row_that_is_a_link_is_not_judged_as_a_button(browser, site):
    card = '<a href="#{0}" style="display:block; padding:20px">{0} <button>Mark as done</button></a>'
    browser.launch(site({"/": HEAD + "".join(map(card.format, ["Paint the fence", "Book the dentist", "Mow"]))}))

    result = phone_on(browser).do('tap "Book the dentist"')

    assert (result.status != "needs_approval", "dentist" in browser.page.url) == (True, True)


def test_a_record_in_a_column_to_the_side_is_found(browser, site):
    board = """<input id=task placeholder=Title><button onclick="later.append(row(task.value)); task.value = ''">
    Save</button><div style="display:flex; overflow-x:auto; height:600px">
    <ul style="flex:0 0 380px"><li>Paint the fence<li>Mow</ul><ul id=later style="flex:0 0 380px"><li>Sweep</ul></div>
    <script>const row = (text) => Object.assign(document.createElement("li"), {innerText: text})</script>"""
    phone = taught(browser, site, board, "plan to Oil the hinges", ['type "Oil the hinges" into "Title"', 'tap "Save"'])

    result = phone.run("plan to Order compost")

    assert (result.status, "Order compost" in browser.page.inner_text("#later")) == ("done", True), result.reason


def test_a_caption_that_heads_its_card_gives_what_stands_under_it(browser, site):
    card = (
        """<div onclick="1"><p>Notes <button>Add List</button></p><p style="cursor:pointer">Ask for Martin</p></div>"""
    )
    browser.launch(site({"/": HEAD + card}))

    assert phone_on(browser).do('read "Notes"').answer == "Ask for Martin"


def test_an_icon_fonts_word_names_its_button_and_is_no_text(browser, site):
    icon = '<i style="font-family: Material Icons">{}</i>'.format
    browser.launch(site({"/": f"{HEAD}<p>{icon('place')} Cellar</p><button id=c-12>{icon('arrow_back')}</button>"}))

    assert [element.label for element in phone_on(browser).look().elements] == ["Notebook", "Cellar", "arrow back"]


def test_a_field_with_a_hint_is_also_known_by_its_caption(browser, site):
    browser.launch(site({"/": HEAD + '<div>Product *</div><input id=what placeholder="e.g. peas">'}))

    phone_on(browser).do('type "Kale" into "Product"')

    assert browser.page.input_value("#what") == "Kale"


def test_chips_that_wrap_round_are_no_closed_choice(browser, site):
    places = "Fridge", "Cellar", "Pantry", "Garage"
    chips = "".join(f'<button style="width:180px" onclick="place = innerText">{name}</button>' for name in places)
    form = f'<script>let place</script><p>Where</p><div>{chips}</div><p><button onclick="save(place)">Save</button></p>'
    phone = taught(browser, site, form + RECORDS, "put it in the Cellar", ['tap "Cellar"', 'tap "Save"'])

    phone.run("put it in the Garage")

    assert browser.page.evaluate("saved") == ["Cellar", "Garage"]


def test_a_read_that_names_the_answer_itself_reads_another_rows(browser, site):
    rows = {"Eggs": "Fridge", "Milk": "Fridge", "Leeks": "Cellar"}
    page = "".join(f"<li onclick=1><div>{name}</div><div>{place}</div></li>" for name, place in rows.items())
    phone = taught(browser, site, page, "where are the Eggs?", ['read "Fridge" in "Eggs"'])

    assert "Cellar" in phone.run("where are the Leeks?").answer


def test_fields_side_by_side_are_known_by_the_captions_over_them(browser, site):
    pair = (
        '<div style="display:flex"><div>{}<br><input id={} placeholder=0.00></div><div>{}<br><input id={}></div></div>'
    )
    form = pair.format("Budget", "a1", "Actual cost", "a2") + pair.format("Hours", "a3", "Minutes", "a4")
    browser.launch(site({"/": HEAD + form}))

    phone_on(browser).do('type "40" into "Budget"', 'type "7" into "Minutes"')

    assert browser.page.evaluate("[a1, a2, a3, a4].map((field) => field.value)") == ["40", "", "", "7"]


def test_a_touch_on_a_canvas_is_not_learned_as_a_tap_on_its_middle(browser, site):
    canvas = """<body style="margin:0"><canvas id=canvas style="width:100vw; height:99vh"
    onclick="document.body.innerHTML = '<button>Search</button>'"></canvas>"""
    browser.launch(site({"/": canvas}))

    lesson = show(phone_on(browser), "open the menu", "canvas")

    assert (lesson.status, "does not describe" in lesson.reason) == ("failed", True), lesson.reason


def test_a_number_field_that_refills_with_zero_takes_a_value(browser, site):
    browser.launch(site({"/": HEAD + """<input id=sum aria-label=Budget value=0 oninput="value ||= '0'">"""}))

    result = phone_on(browser).do('type "40" into "Budget"')

    assert (result.status, browser.page.input_value("#sum")) == ("done", "40")


@pytest.mark.parametrize("left", ["''", "event.data.slice(-1)"])
def test_keys_that_a_page_keeps_outside_its_field_are_typed_once(browser, site, left):
    prompt = f"""<p>user$ <span id=line></span></p>
    <input aria-label=Command oninput="if (event.data) {{ line.innerText += event.data; value = {left} }}">"""
    browser.launch(site({"/": HEAD + prompt}))

    result = phone_on(browser).do('type "ls" into "Command"')

    assert browser.page.inner_text("#line") == "ls"
    assert (result.status, "outside" in result.reason) == ("failed", True), result.reason


def test_a_sentence_over_a_field_is_not_its_name(browser, site):
    sentence = (
        "To delete the collection Football and all that it holds, please enter the phrase DELETE in the box below:"
    )
    browser.launch(site({"/": f"{HEAD}<div>{sentence}</div><input>"}))

    assert phone_on(browser).look().elements[-1].label == ""
