"""The console, as its own process, in a real Chromium."""

import contextlib
import http.client
import re
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tapwright.practice.state import State
from tests.adb import wait_until
from tests.cli.test_commands import TAPWRIGHT, practice
from tests.support import RICE, ROOT, absent, require
from tests.web import require_browser
from tests.wording.test_asking import UNSURE, alarms, teach_the_alarm

TO_CHECKOUT = ['open "Shop"', 'tap "ADD" in "Eggs"', 'tap "Cart"', 'tap "Checkout"']


@contextlib.contextmanager
def console(*options):
    require("fastapi")
    command = [*TAPWRIGHT, "console", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT)
            complaints = process.communicate(timeout=20)[1]
    assert (process.returncode, "Traceback" in complaints) == (0, False), complaints


@pytest.fixture
def state(home):
    return lambda: State.load(home / "practice.json")


@pytest.fixture
def visit(browser):
    """Opens a console, and fails the test if its page logs an error or asks anything of another host."""
    page, faults = browser.page, []
    page.set_viewport_size({"width": 1280, "height": 860})
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
        "request": lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    with contextlib.ExitStack() as stack:

        def open_console(*options):
            page.goto(stack.enter_context(console(*(options or ("--device", "practice")))))
            stack.callback(page.goto, "about:blank")
            return page

        yield open_console
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


def result(page, status):
    page.locator("#result .badge").filter(has_text=re.compile(f"^{status}$")).wait_for()
    return page.locator("#result").inner_text()


def element(page, label):
    return page.locator("#elements").get_by_role("button", name=label).first


def show(page, label, text=None):
    page.get_by_role("button", name="Undo", disabled=False).wait_for()
    steps = page.locator("#checklist code").count()
    element(page, label).click()
    if text is not None:
        page.keyboard.type(f"{text}\n")
    page.locator("#checklist code").nth(steps).wait_for()


def status_of(url, path, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(
            method, path, '{"line": "open \\"Clock\\""}', {"Content-Type": "application/json", **headers}
        )
        return connection.getresponse().status


def test_every_route_needs_the_token_and_its_own_host_and_origin(state):
    source = (ROOT / "src/tapwright/console/routes.py").read_text()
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
def test_with_no_phone_it_offers_the_practice_one_and_a_task_runs_by_keyboard(adb, visit, state):
    page = visit("--no-fast")
    page.get_by_role("button", name="Use the practice phone").press("Enter")
    element(page, "Shop").wait_for()

    page.get_by_role("textbox", name="Task").focus()
    page.keyboard.type(RICE)
    for key in "Tab", "Tab", *"Shop", "Enter":
        page.keyboard.press(key)

    assert "reads 2" in result(page, "done")
    assert (state().cart, page.locator("#checklist > .done").count()) == ({"Basmati Rice 1 kg": 2}, 3)
    assert '"Cart 1" -> "Cart 2"' in page.locator("#checklist").inner_text()


def test_the_approval_card_shows_the_amount_and_only_approve_pays(visit, state):
    practice("do", *TO_CHECKOUT, "--allow", "pay")
    page = visit()

    element(page, "Place order").click()
    page.get_by_role("alertdialog").get_by_text("$", exact=False).first.wait_for()
    page.keyboard.press("Enter")
    assert ("declined" in result(page, "needs approval"), state().orders) == (True, [])

    element(page, "Place order").click()
    page.get_by_role("button", name="Approve").click()
    wait_until(lambda: len(state().orders) == 1)


def test_a_wording_is_confirmed_and_a_missing_value_is_given_on_the_card(visit, state):
    teach_the_alarm()
    page = visit()

    task = page.locator("[name=task]").first
    task.fill(UNSURE)
    task.press("Enter")
    page.get_by_role("button", name="Yes", exact=True).click()
    result(page, "done")
    task.fill("set an alarm every Monday")
    task.press("Enter")
    page.get_by_role("textbox", name="Your reply").fill("9 pm")
    page.keyboard.press("Enter")
    wait_until(lambda: len(alarms(state())) == 2)

    assert alarms(state()) == [("7:30 AM", ["Friday"]), ("9:00 PM", ["Monday"])]


@pytest.mark.outside
def test_a_lesson_by_clicking_gives_a_routine_that_can_be_edited_and_run(visit, state):
    page = visit()
    page.get_by_role("tab", name="Show it").click()
    page.get_by_role("textbox", name="What you will show").fill("set an alarm at 6:15 am every Tuesday")
    page.get_by_role("textbox", name="App").fill("Clock")
    page.get_by_role("button", name="Start the lesson").click()
    for step in ["Add alarm"], ['field "Hour"', "6"], ['field "Minute"', "15"], ["Monday"]:
        show(page, *step)
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("Undone.").wait_for()
    show(page, "Tuesday")
    show(page, "Save")
    page.get_by_role("button", name="Save the routine").click()
    assert "Learned" in result(page, "done")

    page.get_by_role("tab", name="Library").click()
    editor = page.get_by_role("textbox", name="The file's text")
    wait_until(lambda: "phrases" in editor.input_value())
    written = editor.input_value()
    editor.fill(written.replace('tap "Save"', "tap Save"))
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("alert").get_by_text("Not saved").wait_for()
    editor.fill(written.replace("set an alarm at {", "wake me at {"))
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved.", exact=True).wait_for()

    page.get_by_role("tab", name="Tell it").click()
    page.get_by_role("textbox", name="Task").fill("wake me at 7:45 pm every Friday")
    page.keyboard.press("Enter")
    wait_until(lambda: len(state().alarms) == 4)
    assert [(a["time"], a["days"]) for a in state().alarms[2:]] == [("6:15 AM", ["Tuesday"]), ("7:45 PM", ["Friday"])]


def test_a_pasted_list_is_previewed_and_stop_ends_it(visit, state):
    page = visit()
    page.get_by_role("tab", name="Shopping list").click()
    page.get_by_role("textbox", name="Paste").fill("\n".join(f"Spice Blend No. {n} x 2" for n in range(1, 61)))
    page.get_by_text("Read as: 2 x Spice Blend No. 1").wait_for()
    page.get_by_role("textbox", name="App").fill("Shop")
    page.get_by_role("button", name="Fill the cart").click()
    page.locator("#checklist > .added").first.wait_for()

    page.keyboard.press("Escape")

    assert "Stopped" in result(page, "failed")
    assert 0 < len(state().cart) < 60


def test_screen_text_stays_text_and_secrets_stay_out_at_phone_width(visit, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine-77")
    practice("do", 'open "Shop"', 'tap "Account"', 'type "{secret:PIN}" into "Email"')
    page = visit()
    page.set_viewport_size({"width": 360, "height": 740})

    element(page, 'field "Password"').wait_for()
    page.get_by_role("textbox", name="Task").fill('type "<img id=x src=x>tangerine-77" into the email')
    page.keyboard.press("Enter")

    result(page, "(done|failed|unverified)")
    assert (page.locator("#x").count(), "tangerine" in page.content()) == (0, False)
    assert "<img id=x" in page.locator("#checklist").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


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
