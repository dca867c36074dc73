"""What a page or an Android app declares about itself reaches the screen, and the trace."""

import pytest

from tapwright.clock import RealClock
from tapwright.devices.dump import parse_dump
from tapwright.knowledge.trace import Trace, read_trace, screen_of
from tapwright.screen import Screen, WriteState


def named(screen, label):
    return next(element for element in screen.elements if label in element.names)


def tap(browser, label):
    browser.touch([named(Screen.of(browser.tree()), label).point], 0)
    return Screen.of(browser.tree())


def test_a_page_gives_its_headings_forms_and_language(show):
    screen = show(
        """<html lang=de-CH><h1>Neuer <b>Kontakt</b></h1><p>Bitte ausfüllen</p>
        <form id=one><input placeholder=Name><button type=button>Hilfe</button></form>
        <form><input placeholder=Suche></form><button form=one>Anlegen</button><button>Menü</button>"""
    )

    assert [e.label for e in screen.elements if e.is_heading] == ["Neuer Kontakt"]
    assert [e.label for e in screen.elements if e.submits] == ["Anlegen"]
    forms = [named(screen, label).form for label in ("Name", "Hilfe", "Anlegen", "Suche", "Menü")]
    assert (forms, screen.locale, screen.http_status) == ([1, 1, 1, 2, None], "de-CH", 200)


def test_the_current_link_is_checked_and_a_breadcrumbs_end_is_plain_text(show):
    screen = show(
        """<nav><a href=/a>Open</a> <a href=/b aria-current=page>Closed</a></nav>
        <ol style="display: flex; gap: 30px"><li><a href=/>Home</a><li aria-current=page>Tickets</ol>"""
    )

    assert [e.label for e in screen.elements if e.checked] == ["Closed"]
    assert not named(screen, "Tickets").is_control


def test_alerts_are_read_in_view_or_not_but_hidden_ones_are_not(show):
    screen = show(
        """<div aria-live=polite><p style="position: fixed; bottom: 0">저장 실패</p></div><p>Plain</p>
        <p role=alert hidden>Old</p><p role=status style="width: 1px; height: 1px; overflow: hidden">Routed</p>
        <div aria-live=polite><h1>Page</h1></div><p role=alert style="margin-top: 3000px">Name is taken</p>"""
    )

    assert screen.alerts == ("저장 실패", "Name is taken")
    assert [e.label for e in screen.elements if e.is_alert] == ["저장 실패"]


def test_a_field_is_invalid_once_the_form_has_refused_it(show, browser):
    screen = show(
        """<form><input placeholder=Name required><button>Add</button></form>
        <input placeholder=Code aria-invalid=true aria-errormessage=why><p id=why>Too short</p>"""
    )
    assert [(e.label, e.error) for e in screen.elements if e.is_invalid] == [("Code", "Too short")]

    name = named(tap(browser, "Add"), "Name")

    assert (name.is_invalid, name.error) == (True, browser.page.evaluate("document.forms[0][0].validationMessage"))


def test_a_required_field_that_a_script_empties_after_saving_is_not_invalid(show, browser):
    show("""<form onsubmit="this[0].value = ''; return false"><input placeholder=Name required><button>Add</button>""")
    tap(browser, "Name")
    browser.write("Ann", 0)

    assert not named(tap(browser, "Add"), "Name").is_invalid


@pytest.mark.parametrize(
    ("html", "is_busy"),
    [
        ("<p aria-busy=true>List</p>", True),
        ("<progress></progress>", True),
        ("<div role=progressbar style='height: 4px'></div>", True),
        ("<progress value=1 max=2></progress>", False),
        ("<progress hidden></progress><p>Loading…</p>", False),
    ],
)
def test_a_page_is_busy_only_if_it_declares_so(show, html, is_busy):
    assert show(html).is_busy is is_busy


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("fetch('/a', {method: 'PUT'})", [("PUT", 200, WriteState.OK)]),
        ("fetch('/a?status=204', {method: 'DELETE'})", [("DELETE", 204, WriteState.OK)]),
        ("x = new XMLHttpRequest; x.open('POST', '/a?status=409'); x.send()", [("POST", 409, WriteState.FAILED)]),
        ("fetch('/a?status=0', {method: 'POST'})", [("POST", 0, WriteState.FAILED)]),
        ("document.forms[0].submit()", [("POST", 500, WriteState.FAILED)]),
        ("fetch('/a'); navigator.sendBeacon('/a', 'seen')", []),
    ],
)
def test_each_write_is_listed_with_how_it_ended(show, browser, script, expected):
    before = show(f"""<form method=post action="/?status=500"></form><button onclick="{script}">Go</button>""")
    last = max((write.number for write in before.writes), default=0)

    after = tap(browser, "Go")
    if "submit" in script:  # which only begins to navigate once the tap has returned
        browser.page.wait_for_url("**status=500")
        after = Screen.of(browser.tree())

    new = [write for write in after.writes if write.number > last]
    assert [(write.method, write.status, write.state) for write in new] == expected
    assert all(write.is_same_site for write in new)
    assert after.http_status == (500 if "submit" in script else 200)


def test_a_write_does_not_stay_pending_after_its_page_has_gone(show, browser):
    show("""<button onclick="fetch('/slow', {method: 'POST'}); location = '/next'">Go</button>""", next="<p>Next")

    after = tap(browser, "Go")

    assert (after.url, after.has_pending_write) == ("/next", False)


def test_android_declares_the_same_facts():
    def view(top, attributes, inner=""):
        return f'<node key="1:{top}" bounds="[0,{top}][1000,{top + 90}]" {attributes}>{inner}</node>'

    views = (
        view(100, 'class="TextView" text="Kontakt" heading="true"'),
        view(300, 'class="EditText" hint="Name" invalid="true" error="Vergeben"'),
        view(500, 'class="ProgressBar"'),
        view(700, 'class="FrameLayout" live="true"', view(700, 'class="TextView" text="Nicht gespeichert"')),
    )
    window = f'<node bounds="[0,0][1000,2000]">{"".join(views)}</node>'

    screen = Screen.of(parse_dump(f'<hierarchy locale="de-DE">{window}</hierarchy>'))

    facts = [(e.is_heading, e.is_invalid, e.is_alert) for e in screen.elements]
    assert facts == [(True, False, False), (False, True, False), (False, False, True)]
    assert (screen.alerts, screen.is_busy, screen.locale) == (("Nicht gespeichert",), True, "de-DE")


def test_declared_facts_survive_the_trace(show, browser, tmp_path):
    show(
        """<html lang=fr><h1>Titre</h1><p role=alert aria-busy=true>Non</p><form onsubmit="return false">
        <input placeholder=Nom aria-invalid=true><button onclick="fetch('/', {method: 'POST'})">Oui</button>"""
    )
    screen = tap(browser, "Oui")
    trace = Trace(tmp_path, RealClock(), str, None)
    trace.screen(screen)

    restored = screen_of(list(read_trace(trace.path))[-1])

    def facts(screen):
        return screen.evidence, screen.locale, [(e.is_heading, e.is_alert, e.form, e.submits) for e in screen.elements]

    assert facts(restored) == facts(screen)
    assert restored.writes[-1].state is WriteState.OK
