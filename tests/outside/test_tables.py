"""Tables in a real browser and in real processes, on a site whose server is slow or loses its answers."""

import contextlib
import html
import http.server
import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tapwright.knowledge.trace import read_trace
from tests.cli.test_commands import TAPWRIGHT
from tests.front_ends.conftest import visit  # noqa: F401
from tests.front_ends.pages import faults_of, open_tab, press, result
from tests.front_ends.test_mcp import said, talk
from tests.web import require_browser

pytestmark = pytest.mark.outside

TASK = "add the guest {name}"
PAGE = """<!doctype html><meta name=viewport content="width=device-width"><h1>Guests</h1>
<form id=add><label>Name <input name=name></label> <button>Save</button></form><p role=alert id=error></p>
<table cellpadding=10><thead><tr><th>Name<th>State<th></thead><tbody>{rows}</tbody></table>{pager}
<script>
const post = (path, body) => fetch(path, {{method: "POST", body: new URLSearchParams(body)}})
  .then((reply) => reply.ok ? location.reload() : (error.textContent = "Something went wrong"));
add.onsubmit = (event) => (event.preventDefault(), post("/add", new FormData(add)));
</script>"""
ROW = """<tr><td>{0}<td>{1}<td><button onclick="post('/remind', {{name: '{0}'}})">Remind</button>"""
LATE = """<script>add.onsubmit = (event) => {
  const body = new URLSearchParams(new FormData(add));
  document.querySelector("tbody").insertAdjacentHTML("beforeend", `<tr><td>${body.get("name")}<td>Invited<td>`);
  event.preventDefault(), add.reset(), setTimeout(() => fetch("/add", {method: "POST", body}), 4000);
};</script>"""


class Site(http.server.BaseHTTPRequestHandler):
    """A guest's name says what goes wrong with it, the first time."""

    def do_GET(self):
        size, page = self.server.page_size, int(self.path.partition("?page=")[2] or 1)
        rows = [ROW.format(html.escape(name), state) for name, state in self.server.guests]
        links = [("Previous", page - 1)] * (page > 1) + [("Next", page + 1)] * (page * size < len(rows))
        pager = " ".join(f'<a href="/?page={number}">{name}</a>' for name, number in links)
        self._reply(
            200, PAGE.format(rows="".join(rows[(page - 1) * size : page * size]), pager=pager) + self.server.script
        )

    def do_POST(self):
        (name,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["name"]
        if self.server.is_down:
            self._reply(500, "")
            return
        is_first = name not in self.server.posts
        self.server.posts.append(name)
        if self.path == "/remind":
            next(guest for guest in self.server.guests if guest[0] == name)[1] = "Reminded"
        elif "Lost" not in name:
            time.sleep(8 if is_first and "Slow" in name else 0)
            self.server.guests.append([name, "Invited"])
        self._reply(504 if is_first and "Timeout" in name else 200, "")

    def _reply(self, status, body):
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def guests(tmp_path):
    require_browser()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        server.guests, server.posts = [["Bo Ek", "Coming"], ["Zed Ash", "Invited"]], []
        server.device = ["--device", f"browser:http://127.0.0.1:{server.server_port}/"]
        server.folder, server.page_size, server.script, server.is_down = tmp_path, 10_000, "", False
        teach(server, "add the guest Ann Lee", 'type "Ann Lee" into "Name"\ntap "Save"')
        yield server
        server.shutdown()


def start(server, *words):
    command = [*TAPWRIGHT, *map(str, words), *server.device, "--json"]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, process_group=0)


def finish(server, *words):
    return json.loads(start(server, *words).communicate()[0])


def teach(server, task, steps):
    (lesson := server.folder / "lesson.txt").write_text(steps)
    assert finish(server, "teach", task, "--steps", lesson, "--allow", "send")["status"] == "done"
    server.posts.clear()


def table(server, *names):
    (path := server.folder / "guests.csv").write_text("\n".join(["name", *names]))
    return path


def test_a_row_that_is_stored_behind_a_504_is_done_and_never_sent_again(guests):
    results = [finish(guests, "run", TASK, "--each", table(guests, "Tim Timeout", "Al Roe")) for _ in range(2)]

    assert ([own["status"] for own in results], guests.posts) == (["done", "done"], ["Tim Timeout", "Al Roe"])


def test_a_second_process_is_refused_and_a_kill_in_a_slow_save_repeats_nothing(guests):
    words = "run", TASK, "--each", table(guests, "Sue Slow", "Al Roe")
    with start(guests, *words) as first:
        while not guests.posts:
            assert first.poll() is None
            time.sleep(0.05)
        os.killpg(
            first.pid, signal.SIGSTOP
        )  # held still, so that it has the job for as long as the second takes to start
        second = finish(guests, *words)
        os.killpg(first.pid, signal.SIGKILL)

    third = finish(guests, *words)

    assert (second["status"], "Another Tapwright" in second["reason"]) == (None, True)
    assert (third["status"], guests.posts) == ("done", ["Sue Slow", "Al Roe"])


def test_mcp_skips_and_repeats_rows_and_works_over_the_screen(guests):
    teach(guests, "remind Ann Lee", 'tap "Remind" in "Ann Lee"')
    add = {"task": TASK, "each": [{"name": "Al Roe"}]}
    remind = {"task": "remind {Name}", "from_screen": True, "where": {"State": "Invited"}}

    calls = [("run", add), ("run", add), ("run", remind), ("run", add | {"again": True})]
    added, skipped, *_ = talk(calls, *guests.device, "--allow", "send")

    assert guests.posts == ["Al Roe", "Zed Ash", "Al Roe", "Al Roe"]
    assert added.structured_content["changes"][0]["values"] == {"Name": "Al Roe"}
    assert "give `again`" in said(skipped)


def test_the_console_skips_and_repeats_rows_and_works_over_the_screen(guests, visit):  # noqa: F811
    teach(guests, "remind Ann Lee", 'tap "Remind" in "Ann Lee"')
    page = visit(*guests.device, "--allow", "send")
    open_tab(page, "Routines")
    adding, reminding = (page.locator("article").filter(has_text=words) for words in ("add the guest", "remind"))
    adding.get_by_label("Use a table").set_input_files(table(guests, "Al Roe"))
    for total in "1 of 1 rows done", "1 of them before, and skipped":
        press(page, "Run every row")
        page.locator("#result").filter(has_text=total).wait_for()
    adding.get_by_label("Repeat rows that are done").click()
    press(page, "Run every row")
    page.locator("#result").filter(has_text="1 change").wait_for()
    press(page, "Put it away")
    del guests.guests[-1]

    reminding.get_by_role("button", name="Use the list on the screen", disabled=False).click()
    reminding.get_by_label("Do it for").select_option("State")
    reminding.get_by_label("is", exact=True).click()
    page.keyboard.type("Coming\n")
    page.locator("#result").filter(has_text="1 of 1 rows done").wait_for()

    assert ("Bo Ek" in result(page, "Done"), guests.posts) == (True, ["Al Roe", "Al Roe", "Bo Ek"])
    assert faults_of(page) == []


def test_rows_at_the_end_of_a_very_long_list_take_no_more_inputs_and_an_old_one_is_not_taken_for_new(guests):
    guests.guests += [*([f"Old {number}", "Coming"] for number in range(2000)), ["Lou Lost", "Coming"]]

    ended = finish(guests, "run", TASK, "--each", table(guests, "Al Roe", "Cy Dunn", "Di Fox"))
    inputs = sum(event["event"] == "intent" for event in read_trace(Path(ended["trace"])))
    lost = finish(guests, "run", "add the guest Lou Lost")

    assert (ended["status"], guests.posts[:3], inputs < 36) == ("done", ["Al Roe", "Cy Dunn", "Di Fox"], True)
    assert lost["status"] == "unverified"


def test_the_rows_that_match_are_done_on_every_page_of_a_list(guests):
    teach(guests, "remind Ann Lee", 'tap "Remind" in "Ann Lee"')
    guests.guests += [[f"Guest {letter}{letter}", "Invited" if letter in "cgh" else "Coming"] for letter in "abcdefghi"]
    guests.page_size = 4

    ended = finish(guests, "run", "remind {Name}", "--from-screen", "--where", "State=Invited", "--allow", "send")

    assert (ended["status"], guests.posts) == ("done", ["Zed Ash", "Guest cc", "Guest gg", "Guest hh"]), ended


def test_a_value_in_another_column_of_an_earlier_row_is_not_taken_for_the_row(guests):
    teach(guests, "remind Ann Lee", 'tap "Remind" in "Ann Lee"')
    guests.guests += [["Cy Dunn", "Emma"], *([f"Old {number}", "Coming"] for number in range(30)), ["Emma", "Invited"]]

    ended = finish(guests, "run", "remind Emma", "--allow", "send")

    assert (ended["status"], guests.posts) == ("done", ["Emma"])


def test_a_page_that_shows_a_row_before_it_sends_it_is_waited_for(guests):
    guests.script = LATE

    ended = finish(guests, "run", TASK, "--each", table(guests, "Al Roe", "Cy Dunn"))

    assert (ended["status"], guests.posts) == ("done", ["Al Roe", "Cy Dunn"])


def test_a_namesake_on_another_page_is_not_taken_for_a_repeat_that_was_refused(guests):
    finish(guests, "run", TASK, "--each", table(guests, "Al Roe"))
    guests.page_size, guests.is_down = 2, True

    statuses = [
        finish(guests, "run", TASK, "--each", table(guests, "Al Roe"), *more)["status"] for more in (["--again"], [])
    ]

    assert "done" not in statuses
