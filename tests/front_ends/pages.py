"""The console as its own process, and its page in a real Chromium."""

import contextlib
import re
import signal
import subprocess

from tests.cli.test_commands import TAPWRIGHT
from tests.support import ROOT, absent, require

AXE = ROOT / ".cache/axe/node_modules/axe-core/axe.min.js"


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


def result(page, words):
    page.locator("#result .badge").filter(has_text=re.compile(f"^{words}$")).wait_for()
    return page.locator("#result").inner_text()


def press(page, name):
    page.get_by_role("button", name=name, exact=True, disabled=False).click()


def type_in(box, text):
    """Replaces a box's text with a click and real keys, since `fill` passes over a page's handlers of keys."""
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.type(text)


def paste_in(box, text):
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.insert_text(text)


def choose(menu, label):
    menu.locator("option", has_text=label).first.wait_for(state="attached")
    menu.press_sequentially(label)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def run_task(page, task, app=None):
    type_in(page.get_by_role("textbox", name="Task"), task)
    if app:
        choose(page.get_by_role("combobox", name="App"), app)
    press(page, "Run")


def element(page, label):
    return page.locator("#elements").get_by_role("button", name=label).first


def begin_lesson(page, task, app=None):
    open_tab(page, "Show it")
    type_in(page.get_by_role("textbox", name="What you will show"), task)
    if app:
        choose(page.get_by_role("combobox", name="App"), app)
    press(page, "Start the lesson")


def show(page, label, text=None):
    page.get_by_role("button", name="Undo", disabled=False).wait_for()
    steps = page.locator("#checklist code").count()
    element(page, label).click()
    if text is not None:
        page.keyboard.type(f"{text}\n")
    page.locator("#checklist code").nth(steps).wait_for()


def hide_keyboard(page):
    press(page, "Hide the keyboard")
    page.locator("#checklist code").get_by_text("press back").last.wait_for()


def save_lesson(page):
    press(page, "Finish")
    press(page, "Save")
    page.get_by_text("Saved.").wait_for()


def choose_site(page, address):
    page.locator("#device").click()
    type_in(page.get_by_label("The website's address"), address)
    page.keyboard.press("Enter")


def faults_of(page):
    """Lists what axe-core finds serious, and any sideways scrolling, in light and dark, wide and narrow."""
    if not AXE.exists():
        absent("axe-core")
    page.evaluate(AXE.read_text())
    size, faults = page.viewport_size, []
    for scheme, width in ("light", 1280), ("dark", 375):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        found = page.evaluate("axe.run()")["violations"]
        faults += [(own["id"], own["nodes"][0]["html"]) for own in found if own["impact"] in ("serious", "critical")]
        faults += ["it scrolls sideways"] if page.evaluate("document.documentElement.scrollWidth") > width else []
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(size)
    return faults
