"""version_2 is a home as release 4076baa wrote it. Never change it: every later release must open it whole."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tapwright import connect
from tapwright.knowledge.keys import key_for
from tapwright.knowledge.maps import load_map
from tapwright.practice.state import State
from tests.cli.test_commands import TAPWRIGHT, practice, tapwright
from tests.web import require_browser

STORED = Path(__file__).with_name("version_2")
TELL = "tell Book club that I will bring cake"
DELETE = "delete the conversation with Dentist"


@pytest.fixture(autouse=True)
def state(home):
    """Gives a way to read the practice phone, in a copy of the stored home."""
    shutil.copytree(STORED, home)
    return lambda: State.load(home / "practice.json")


def run(task, **settings):
    with connect("practice", **settings) as phone:
        return phone.run(task)


def test_every_routine_and_note_is_listed_with_no_problem():
    routines = json.loads(tapwright("routines", "--json").stdout)
    notes = json.loads(tapwright("notes", "--json").stdout)

    assert (routines["problems"], len(routines["routines"])) == ([], 5)
    assert notes["problems"] == []
    assert {"Add alarm", "Send"} <= {note["label"] for note in notes["notes"]}


def test_a_routine_that_fills_a_form_runs(state):
    result = run("set an alarm at 12:30 pm every Friday and Sunday, disable the vibration")

    alarm = state().alarms[-1]
    assert result.status == "done"
    assert (alarm["time"], alarm["days"], alarm["vibrate"]) == ("12:30 PM", ["Friday", "Sunday"], False)


def test_a_routine_that_counts_runs(state):
    result = run("get 3 of Honey")

    assert result.status == "done"
    assert [count for name, count in state().cart.items() if "Honey" in name] == [3]


def test_a_routine_that_reads_answers():
    result = run("when is the alarm called Market")

    assert result.status == "done"
    assert "9:30 AM" in result.answer


def test_a_routine_that_sends_runs_with_consent(state):
    result = run(TELL, allow=["send"])

    assert (result.status, state().sent[3:]) == ("done", [["Book club", "I will bring cake"]])


def test_a_routine_that_deletes_runs_with_consent(state):
    result = run(DELETE, allow=["delete"])

    assert (result.status, list(state().threads)) == ("done", ["Book club"])


@pytest.mark.parametrize("task", [TELL, DELETE])
def test_a_routine_neither_sends_nor_deletes_unasked(state, task):
    threads = state().threads

    assert (run(task).status, state().threads) == ("needs_approval", threads)


def test_a_finished_table_is_not_sent_again_when_it_is_resumed(state, tmp_path):
    table = tmp_path / "notes.csv"
    table.write_text("who,what\nDentist,see you soon\nBook club,I have the book\nDentist,thank you\n")

    ran = practice("run", "tell {who} that {what}", "--each", table, "--resume", "--allow", "send")

    assert (ran.exit_code, state().sent[3:]) == (0, [["Dentist", "thank you"]])


def test_a_trace_is_reported(tmp_path):
    (folder,) = (STORED / "runs").iterdir()

    reported = tapwright("report", folder.name, "-o", tmp_path / "report.html")

    assert reported.exit_code == 0
    assert "I have the book" in (tmp_path / "report.html").read_text("utf-8")


def test_a_map_keeps_its_pages_and_links(home):
    pages = load_map(home / "apps" / "messages" / "map.toml").pages

    assert list(pages) == ["Messages", "Dentist"]
    assert pages["Messages"].links
    assert set(pages["Messages"].links.values()) == {"Dentist"}


def test_the_key_is_given_only_for_its_own_address(home):
    assert key_for(home / "key.toml", "openai/small", "http://127.0.0.1:9/v1") == "not-a-real-key"
    assert key_for(home / "key.toml", "openai/small", "http://127.0.0.1:10/v1") == ""


def test_a_new_self_test_has_all_that_the_stored_one_has(home):
    then = json.loads((STORED / "self-test.json").read_text())

    practice("doctor", "--deep")

    now = json.loads((home / "self-test.json").read_text())
    assert now.keys() >= then.keys()
    assert all(check.keys() >= then["checks"][0].keys() for check in now["checks"])
    assert {check["check"] for check in now["checks"]} >= {check["check"] for check in then["checks"]}


def test_a_profiles_session_cookies_are_restored(site, monkeypatch):
    require_browser()
    url = site({"/": "<p><script>document.write(document.cookie)</script></p>"})
    monkeypatch.setenv("TAPWRIGHT_PROFILE", "work")

    ran = subprocess.run([*TAPWRIGHT, "screen", "--device", f"browser:{url}"], capture_output=True, text=True)

    assert "session=kim" in ran.stdout


@pytest.mark.parametrize("resume", [True, False])
def test_a_table_that_was_killed_as_it_saved_its_second_row_goes_on(state, home, resume):
    shutil.copytree(STORED.with_name("version_2_table"), home, dirs_exist_ok=True)
    rows = [{"time": f"5:{at}0 am", "day": day} for at, day in enumerate(["Monday", "Friday", "Sunday"], 1)]

    with connect("practice") as phone:
        result = phone.run("set an alarm at {time} every {day}, disable the vibration", each=rows, resume=resume)

    times = [alarm["time"] for alarm in state().alarms if alarm["time"].startswith("5:")]
    assert (result.status, times) == ("done", ["5:10 AM", "5:20 AM", "5:30 AM"])
