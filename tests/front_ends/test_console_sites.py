"""The console with a website as its phone. Each job is judged by the site's own state."""

import os
import signal
import subprocess

import httpx2
import pytest

from benchmarks.chores.apps import jotter
from tests.adb import free_port
from tests.cli.test_commands import TAPWRIGHT
from tests.front_ends.pages import (
    begin_lesson,
    choose_site,
    console,
    element,
    open_tab,
    press,
    result,
    run_task,
    save_lesson,
    show,
)

pytestmark = pytest.mark.outside

LOGIN = """<h1 id=who></h1><button onclick="document.cookie = 'user=Ann'; location.reload()">Enter</button>
<script>who.textContent = document.cookie ? "Hello Ann" : "Nobody"</script>"""


@pytest.fixture
def default_hangup():
    """Under nohup a child inherits an ignored SIGHUP, and would never end."""
    previous = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, previous)


@pytest.mark.usefixtures("default_hangup")
def test_a_site_and_its_login_outlast_a_terminal_that_is_closed(adb, browser, visit, site):
    host, page = site({"/": LOGIN}).removeprefix("http://").rstrip("/"), browser.page
    command = [*TAPWRIGHT, "console", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            page.goto(process.stdout.readline().strip())
            choose_site(page, f"127.0.0.1:{free_port()}")
            page.get_by_text("connection refused. Check the address.").wait_for()
            choose_site(page, host)
            element(page, "Nobody").wait_for()
            element(page, "Enter").click()
            element(page, "Hello Ann").wait_for()
        finally:
            os.killpg(process.pid, signal.SIGHUP)

    page = visit("--no-fast")

    element(page, "Hello Ann").wait_for()
    assert page.inner_text("#device") == f"Website: {host}"


def test_a_phone_style_app_is_taught_and_then_run_in_other_words_and_from_a_table(adb, browser, visit, tmp_path):
    jotter.install()
    with jotter.serve(tmp_path) as address:

        def titles():
            return sorted(task["title"] for task in httpx2.get(f"{address}/api/tasks", trust_env=False).json())

        with console() as url:
            (page := browser.page).goto(url)
            choose_site(page, address)
            element(page, "Default").click()
            element(page, "Backlog").wait_for()
            begin_lesson(page, "add a task Oil the hinges")
            for step in ("Add Task",), ("What needs to be done", "Oil the hinges"), ("Create Task",):
                show(page, *step)
            save_lesson(page)

        page = visit("--no-fast")
        element(page, "Default").wait_for()
        open_tab(page, "Tell it")
        run_task(page, "please create a task Order compost")
        result(page, "Done")
        (table := tmp_path / "tasks.csv").write_text("title\nWash the windows\nSort the loft\n")
        open_tab(page, "Routines")
        page.get_by_label("Use a table").set_input_files(table)
        page.get_by_text("can be done").wait_for()
        press(page, "Run every row")
        page.locator("#result").get_by_text("2 of 2 rows done").wait_for()

        assert titles() == ["Oil the hinges", "Order compost", "Sort the loft", "Wash the windows"]
