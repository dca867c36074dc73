"""A page's controls have their standard names and roles, and its lists have their rows."""

import pytest

from tapwright.language import Danger, Role, Selector
from tapwright.runtime.guard import judge_touch
from tapwright.screen import RowKind, Screen
from tapwright.screen.resolve import resolve
from tests.support import phone_on

SLOTTED = """<div><template shadowrootmode=open><label for=a><slot></slot></label><input id=a></template>Town</div>"""
ICON = "<style>i, svg { display: inline-block; width: 20px; height: 20px }</style><p>Draft</p>"


def controls(screen):
    return [(element.role, element.label) for element in screen.elements if element.is_control]


@pytest.mark.parametrize(
    ("html", "role"),
    [
        (SLOTTED, Role.FIELD),
        ("<label><span>Town <input></span></label>", Role.FIELD),
        ("<label for=a><img alt=Town></label><input id=a>", Role.FIELD),
        ("<label for=a>Town<span hidden>is missing</span></label><input id=a>", Role.FIELD),
        ("<label><input type=checkbox hidden>Town</label>", Role.CHECKBOX),
        ("<div role=menuitemradio aria-checked=true>Town</div>", Role.RADIO),
        ("<div role='switch checkbox' aria-checked=true>Town</div>", Role.SWITCH),
        (f"{ICON}<button><svg><title>Town</title><desc>A church and two houses</desc></svg></button>", Role.BUTTON),
    ],
)
def test_a_control_has_its_accessible_name_and_role(show, html, role):
    assert controls(show(html)) == [(role, "Town")]


@pytest.mark.parametrize(
    ("html", "label", "stored"),
    [
        ("<label for=a>Town <b aria-hidden=true>(needed)</b></label><input id=a>", "Town", "Town (needed)"),
        ("<b id=b>Town</b><input aria-label=City aria-labelledby=b>", "Town", "City"),
        (
            f"{ICON}<button class='round active'><i class='fa-solid fa-star'></i>",
            "star",
            "round active fa solid fa star",
        ),
        (f"{ICON}<button class='pin is-active'><svg><path class=primary-path /></svg>", "pin", "pin is active"),
        ("<svg><circle id=B12 class=plot-point cx=20 cy=20 r=12 onclick='go()' /></svg>", "B12", "B12"),
    ],
)
def test_a_control_is_still_found_by_what_its_markup_says(show, html, label, stored):
    screen = show(html)

    assert resolve(screen, Selector(stored)).label == label


@pytest.mark.parametrize("marks", ["", "class=round", "id=action2", "id=rowAction", "id=B12"])
def test_an_icon_is_guarded_by_its_own_name_whatever_its_id_and_classes(show, marks):
    screen = show(f"{ICON}<button {marks}><i class='fa fa-trash'></i></button>")

    assert judge_touch(screen, resolve(screen, Selector("trash"))).danger is Danger.DELETE


def test_an_icons_class_is_guarded_whatever_its_picture(show, browser):
    show(f"{ICON}<button class=delete-draft onclick='remove()'><i class='fa fa-star'></i></button>")

    assert phone_on(browser).do('tap "star"').status == "needs_approval"


def test_the_parts_of_a_web_components_icon_are_no_controls(show):
    icon = "<span><template shadowrootmode=open><svg width=20 height=20><path class=primary-path d='M0 0h20v20H0z' />"

    screen = show(f"<div style='cursor: pointer; padding: 40px'>Lights {icon}</svg></template></span></div>")

    assert controls(screen) == [(Role.BUTTON, "Lights")]


@pytest.mark.parametrize(
    "rows", ["<ol onclick='{}'><li>Oak<li>Elm<li>Ash", "<table onclick='{}'><tr><td>Oak<tr><td>Ash"]
)
def test_each_row_takes_a_touch_where_its_list_has_the_handler(show, browser, rows):
    show("<p id=out>Trees</p>" + rows.format("out.textContent = `Planted ${event.target.textContent}`"))

    phone_on(browser).do('tap "Ash"')

    assert browser.page.inner_text("#out") == "Planted Ash"


def test_a_declared_list_is_one_collection_whatever_the_widths_of_its_rows(show):
    items = "".join(f"<li style='width: {w}px'><b>Crate {w}</b> <i>{w} kg</i>" for w in (150, 220, 300))

    screen = show(f"<h1>Crates</h1><ul>{items}</ul><ul class=foot><li><a href=/a>Help</a><li><a href=/b>Jobs</a></ul>")

    main, foot = screen.collections
    assert [row.texts for row in main.entries] == [[f"Crate {w}", f"{w} kg"] for w in (150, 220, 300)]
    assert [(row.kind, row.texts) for row in foot.rows] == [(RowKind.SIMPLE, ["Help"]), (RowKind.SIMPLE, ["Jobs"])]


def test_a_tables_cell_is_read_by_its_header_though_the_header_is_out_of_line(show, browser):
    show(
        """<table><tr><th>Ship<th style="width: 200px; text-align: right">Pier<th>Crew
        <tr><td>Alba<td>7<td>12<tr><td>Vega<td>3<td>40</table>"""
    )

    assert phone_on(browser).do('read "Pier" in "Vega"').answer == "3"


def test_a_carts_row_is_named_by_its_product_and_not_by_its_quantity(browser, site):
    cells = "<td><a href=/{0}>{0}</a><td>$2<td><input name=quantity value=3 size=2><td><input type=checkbox>"
    browser.launch(site({"/": "<table>" + "".join(f"<tr>{cells.format(name)}" for name in ("Milk", "Honey"))}))

    rows = [row for found in Screen.of(browser.tree()).collections for row in found.rows]

    assert [row.head.title for row in rows] == ["Milk", "Honey"]
