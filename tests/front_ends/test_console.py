"""Running tasks in the console. Each job is judged by the phone's own state."""

import contextlib
import http.client
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tapwright.practice import PracticeDevice, PracticePhone
from tests.adb import wait_until
from tests.cli.test_commands import practice
from tests.front_ends.pages import (
    choose,
    console,
    element,
    faults_of,
    open_tab,
    press,
    result,
    run_task,
    type_in,
)
from tests.models.mock import provider
from tests.policies.wording.test_asking import UNSURE, alarms, teach_the_alarm
from tests.support import ROOT, absent, phone_on
from tests.web import require_browser

TO_CHECKOUT = ['open "Shop"', 'tap "ADD" in "Eggs" and "6 pcs"', 'tap "Cart"', 'tap "Checkout"']


def status_of(url, path, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(
            method, path, '{"line": "open \\"Clock\\""}', {"Content-Type": "application/json", **headers}
        )
        return connection.getresponse().status


def try_model(page, server, key=""):
    press(page, "No model")
    choose(page.get_by_role("combobox", name="Provider"), "OpenAI")
    type_in(page.get_by_label("Address, if"), server.url)
    type_in(page.get_by_label("Key", exact=True), key)
    press(page, "Try it and save")


def test_every_route_needs_the_token_and_its_own_host_and_origin(state):
    source = "".join(file.read_text() for file in ROOT.glob("src/tapwright/console/*routes.py"))
    routes = [("GET", "/"), ("GET", "/docs")]
    routes += [(verb.upper(), f"/api{path}") for verb, path in re.findall(r'router\.(get|post)\("([^"]+)"', source)]
    with console("--device", "practice") as url:
        query = f"?{urlsplit(url).query}"
        for method, path in routes:
            assert [status_of(url, path + given, method) for given in ("", "?token=%C3%A9", query[:-1])] == [401] * 3
            for foreign in {"Host": "evil.example"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}:
                assert status_of(url, path + query, method, **foreign) == 403
        assert (len(routes) > 15, state().app) == (True, "Launcher")

        assert status_of(url, f"/api/step{query}", "POST") == 200
        wait_until(lambda: state().app == "Clock")


@pytest.mark.outside
def test_with_no_phone_every_example_runs_when_it_is_clicked(adb, visit, state):
    page = visit("--no-fast")
    page.get_by_text("No phone or website yet").wait_for()
    assert ("--" in page.inner_text("main"), faults_of(page)) == (False, [])

    for example in page.locator("#examples button").all():
        example.dblclick()
        page.locator("#result").wait_for(state="hidden")
        result(page, "Done")

    assert (state().cart, state().alarms[1]["on"]) == ({"Basmati Rice 1 kg": 2}, True)
    assert (state().values["video.searched"], page.inner_text("#error"), faults_of(page)) == ("jazz piano", "", [])


@pytest.mark.outside
def test_a_task_that_nothing_takes_offers_a_lesson_and_names_no_flag(visit):
    page = visit()
    run_task(page, "wake me at dawn", "Clock")

    said = result(page, "Not started")
    press(page, "Show me how")

    assert not re.search("--|`|QUERY", said)
    assert page.get_by_role("textbox", name="What you will show").input_value() == "wake me at dawn"
    assert page.get_by_role("combobox", name="App").input_value() == "Clock"
    open_tab(page, "History")
    page.locator("#runs summary").filter(has_text="wake me at dawn").click()
    page.locator("#runs").get_by_text("No routine or skill").wait_for()


@pytest.mark.outside
def test_a_question_of_consent_survives_a_reload_and_is_answered_once_across_tabs(visit, state):
    practice("do", *TO_CHECKOUT, "--allow", "pay")
    page = visit()

    element(page, "Place order").click()
    page.get_by_role("alertdialog").get_by_text("$", exact=False).first.wait_for()
    assert faults_of(page) == []
    page.keyboard.press("Enter")
    page.locator("#notice").get_by_text("You declined").wait_for()
    assert state().orders == []

    element(page, "Place order").click()
    page.get_by_role("alertdialog").wait_for()
    page.reload()
    with contextlib.closing(page.context.new_page()) as other:
        other.goto(page.url)
        other.get_by_role("alertdialog").wait_for()
        press(page, "Approve")
        other.get_by_role("alertdialog").wait_for(state="hidden")
    page.locator("#notice").get_by_text("Approved, and done.").wait_for()
    assert len(state().orders) == 1


@pytest.mark.outside
def test_a_card_does_not_outlive_the_console(browser):
    practice("do", *TO_CHECKOUT, "--allow", "pay")
    with console("--device", "practice") as url:
        browser.page.goto(url)
        element(browser.page, "Place order").click()
        browser.page.get_by_role("alertdialog").wait_for()

    browser.page.get_by_role("alertdialog").wait_for(state="hidden")

    assert "has stopped" in browser.page.inner_text("#error")


@pytest.mark.outside
def test_a_wording_is_confirmed_and_a_missing_value_is_given_on_the_card(visit, state):
    teach_the_alarm()
    page = visit()

    run_task(page, UNSURE)
    press(page, "Yes")
    result(page, "Done")
    run_task(page, "set an alarm every Monday")
    type_in(page.get_by_role("textbox", name="Your reply"), "9 pm")
    page.keyboard.press("Enter")
    wait_until(lambda: len(alarms(state())) == 2)

    assert alarms(state()) == [("7:30 AM", ["Friday"]), ("9:00 PM", ["Monday"])]


@pytest.mark.outside
def test_a_model_is_tried_and_saved_and_its_key_is_never_shown(visit, state, home):
    may_answer = threading.Event()

    def thinking(request):
        may_answer.wait(20)
        return 'set "9:30 AM" on\ndone'

    page = visit()
    with provider((401, {"error": {"message": "bad key"}}), "tap [5]", thinking, "") as server:
        try_model(page, server, "sk-tangerine")
        page.get_by_text("Nothing was saved").wait_for()
        assert ((home / "key.toml").exists(), faults_of(page)) == (False, [])
        press(page, "Try it and save")
        page.get_by_text("Saved.").wait_for()
        page.reload()

        run_task(page, "I want the Market alarm to ring again", "Clock")
        page.get_by_text("The model is thinking").wait_for()
        may_answer.set()
        result(page, "Done")
        page.locator("#model").click()
        page.get_by_placeholder("One is kept").wait_for()

    assert (state().alarms[1]["on"], server.requests[2]["headers"]["Authorization"]) == (True, "Bearer sk-tangerine")
    assert "tangerine" not in page.content() + page.get_by_label("Key", exact=True).input_value()
    assert [path.name for path in home.rglob("*.*") if b"tangerine" in path.read_bytes()] == ["key.toml"]
    assert (home / "key.toml").stat().st_mode & 0o077 == 0


@pytest.mark.outside
def test_a_list_is_stopped_and_finished_and_its_table_stays_whole(visit, state):
    page = visit()
    open_tab(page, "Shopping")
    lines = ["saffron", *(f"Spice Blend No. {number} x 2" for number in range(1, 16))]
    type_in(page.get_by_role("textbox", name="Paste"), "\n".join(lines))
    choose(page.get_by_role("combobox", name="App"), "Shop")
    page.reload()
    page.get_by_text("Read as: 1 x saffron").wait_for()
    press(page, "Fill the cart")
    page.locator("#checklist > .added").first.wait_for()

    page.keyboard.press("Escape")
    assert "Not reached" in result(page, "Stopped")
    assert 0 < len(state().cart) < 15
    press(page, "Go on from there")
    said = result(page, "Partly done")
    press(page, "Home")
    element(page, "Weather").wait_for()

    assert (len(state().cart), page.locator("#result tbody tr").count()) == (15, 16)
    assert ("Sold out" in said, "out_of_stock" in said, bool(re.search(r"15 of 16 added, \$\d", said))) == (
        True,
        False,
        True,
    )
    open_tab(page, "History")
    page.locator("#runs summary").first.click()
    page.locator("#runs tbody tr").nth(15).wait_for()
    assert (page.locator("#runs summary strong").count(), faults_of(page)) == (2, [])
    page.goto(page.evaluate("document.querySelector('#runs a[target]').href"))
    assert (faults_of(page), page.get_by_text("evidence", exact=True).count()) == ([], 1)


@pytest.mark.outside
def test_the_list_on_the_screen_is_a_table_to_download(visit):
    practice("do", 'open "Messages"')
    page = visit()

    press(page, "Copy this list to a table")
    result(page, "Done")
    address = page.evaluate("document.querySelector('#result a[download]').href")

    assert "Dentist,Your check-up is on 4 March." in page.request.get(address).text()
    open_tab(page, "History")
    page.locator("#runs").get_by_text("rows, which begins with").wait_for()


@pytest.mark.outside
def test_screen_text_stays_text_and_secrets_stay_out_at_phone_width(visit, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine-77")
    practice("do", 'open "Shop"', 'tap "Account"', 'type "{secret:PIN}" into "Email"')
    page = visit()
    page.set_viewport_size({"width": 360, "height": 740})

    element(page, "Password").wait_for()
    run_task(page, 'type "<img id=x src=x>tangerine-77" into the email')

    result(page, "(Done|Did not work|Not confirmed)")
    assert (page.locator("#x").count(), "tangerine" in page.content()) == (0, False)
    assert "<img id=x" in page.locator("#checklist").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.outside
@pytest.mark.parametrize("way_out", ["Stop the trial", "Close"])
def test_a_trial_that_hangs_is_stopped_and_never_saves_its_model(visit, home, way_out):
    may_answer = threading.Event()
    page = visit()
    with provider(lambda request: may_answer.wait(20) and "tap [5]") as server:
        try_model(page, server)
        wait_until(lambda: server.requests)
        with page.expect_response("**/model/stop"):
            press(page, way_out)
        may_answer.set()
        page.wait_for_timeout(1500)

    assert (page.inner_text("#model"), (home / "settings.toml").exists()) == ("No model", False)


@pytest.mark.outside
def test_a_model_that_refuses_has_a_button_and_its_key_is_not_promised_to_another_address(visit):
    page = visit()
    with provider("tap [5]", (401, {"error": {"message": "expired"}})) as server:
        try_model(page, server, "sk-tangerine")
        page.get_by_text("Saved.").wait_for()
        press(page, "Close")
        run_task(page, "I want the Market alarm to ring again", "Clock")
        press(page, "Choose a model")

    page.get_by_placeholder("One is kept").wait_for()
    type_in(page.get_by_label("Address, if"), "http://127.0.0.1:1")
    assert page.get_by_placeholder("One is kept").count() == 0


@pytest.mark.outside
def test_a_list_with_no_shop_open_leads_to_its_own_choice_of_app(visit, state):
    page = visit()
    open_tab(page, "Shopping")
    type_in(page.get_by_role("textbox", name="Paste"), "6 eggs\nbananas\nmilk 1 L\nrice 1 kg")
    press(page, "Fill the cart")
    assert "may not be a shop" in result(page, "Did not work")
    open_tab(page, "History")

    press(page, "Choose the app")
    page.locator("#shop select:focus").wait_for()
    page.keyboard.type("Shop")
    press(page, "Fill the cart")
    page.locator("#result .badge").get_by_text("Done").wait_for()

    assert len(state().cart) == 4


@pytest.mark.outside
def test_after_a_refusal_only_the_rest_of_a_task_is_tried_again(visit, state):
    page = visit()
    adding = "search for rice 1 kg, then add 2 of the first result to the cart"
    run_task(page, f"{adding}, then open the cart, then tap Checkout, then tap Place order", "Shop")
    page.get_by_role("alertdialog").wait_for()
    press(page, "Decline")
    result(page, "You declined")

    press(page, "Try the rest again")
    press(page, "Approve")
    wait_until(lambda: state().orders)

    assert state().orders == [{"Basmati Rice 1 kg": 2}]


@pytest.mark.outside
def test_a_question_shows_beside_a_long_history_and_a_report_names_no_flag(visit):
    for _ in range(25):
        phone_on(PracticeDevice(PracticePhone())).run("tap Nowhere", app="Clock")
    practice("do", *TO_CHECKOUT, "--allow", "pay")
    page = visit()
    open_tab(page, "History")
    page.locator("#runs summary").nth(1).click()
    report = page.request.get(page.locator("#runs a[target]").evaluate("link => link.href")).text()

    element(page, "Place order").click()
    page.get_by_role("alertdialog").wait_for()
    page.mouse.wheel(0, -5000)

    assert page.locator("#approve").bounding_box()["y"] < page.viewport_size["height"]
    assert ("is not on the screen" in report, "tapwright screen" in report) == (True, False)


@pytest.mark.slow
def test_what_is_said_into_the_microphone_lands_in_the_box(tmp_path, monkeypatch):
    require_browser()
    if not shutil.which("espeak-ng") or not (ROOT / ".cache/whisper").exists():
        absent("espeak-ng or Whisper")
    from playwright.sync_api import sync_playwright

    monkeypatch.setenv("TAPWRIGHT_VOICE_MODEL", str(ROOT / ".cache/whisper"))
    subprocess.run(["espeak-ng", "-s", "130", "-w", tmp_path / "said.wav", "search for brown rice"], check=True)
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags += [f"--use-file-for-fake-audio-capture={tmp_path / 'said.wav'}%noloop"]
    flags += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

    def speak(url):
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
            page.goto(url)
            page.get_by_role("button", name="Speak").click()
            page.wait_for_timeout(4000)
            page.get_by_role("button", name="Speak").click()
            wait_until(page.get_by_role("textbox", name="Task").input_value, 90)
            return page.get_by_role("textbox", name="Task").input_value()

    with console("--device", "practice") as url, ThreadPoolExecutor() as thread:
        assert "rice" in thread.submit(speak, url).result().lower()
