"""The command line, as a user's script would call it."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image
from typer.testing import CliRunner

from tapwright.cli import app
from tapwright.models.providers import PROVIDERS
from tapwright.practice.state import State
from tests.adb import wait_until
from tests.models.mock import provider
from tests.support import RICE, ROOT, button, dump, text

TAPWRIGHT = [sys.executable, "-m", "tapwright"]


def tapwright(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def practice(*arguments, **options):
    return tapwright(*arguments, "--device", "practice", **options)


@pytest.fixture
def state(home):
    return lambda: State.load(home / "practice.json")


@pytest.fixture
def no_local_servers(monkeypatch):
    for name in [name for name, entry in PROVIDERS.items() if entry.is_local]:
        monkeypatch.delitem(PROVIDERS, name)


def test_json_is_one_object_and_progress_goes_to_standard_error(state):
    ran = practice("run", RICE, "--app", "Shop", "--json")

    result = json.loads(ran.stdout)
    assert (ran.exit_code, result["status"], state().cart) == (0, "done", {"Basmati Rice 1 kg": 2})
    assert set(result) == {"status", "reason", "steps", "model_calls", "tokens", "cost", "answer", "trace", "changes"}
    assert 'tap "ADD"' in ran.stderr


@pytest.mark.parametrize(
    ("code", "steps"),
    [
        (0, ['open "Clock"']),
        (1, ['tap "Nothing"']),
        (2, ["tap Clock"]),
        (3, ['tap "9:41"']),
        (4, ['open "Messages"', 'tap "Dentist"', 'type "Hi"', "press enter"]),
    ],
)
def test_each_status_has_its_exit_code(code, steps):
    assert practice("do", *steps).exit_code == code


def test_the_practice_phone_keeps_its_state_until_it_is_reset(state):
    practice("do", 'open "Clock"', 'set "Market" on')
    assert '"9:30 AM, Market · Sat" on' in practice("screen").stdout

    tapwright("practice", "--reset")

    assert state() == State()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_steps_loads_as_notepad_saves_it(tmp_path, state, encoding):
    lines = ["# An alarm", "open “Clock”", "", 'tap "Add alarm"', 'type "Café" into "Label"']
    (file := tmp_path / "my steps?.txt").write_bytes("\r\n".join(lines).encode(encoding))

    assert (practice("do", "--file", file).exit_code, state().values["alarm.label"]) == (0, "Café")


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["run", " "], "Say what to do"),
        (["run", "book a flight"], "--model"),
        (["run", "open Clock", "--allow", "all"], "pay,send,delete"),
        (["run", "open Clock", "--max-cost", "-1"], "negative"),
        (["run", "open Clock", "--schema", "{oops"], "not JSON"),
        (["do"], "no steps"),
        (["do", "--file", "missing.txt"], "Check the path"),
        (["screen", "missing.xml"], "Check the path"),
        (["screen", "--image", "out.gif"], ".png"),
    ],
)
def test_bad_input_names_its_remedy_and_leaves_no_run(arguments, remedy, home):
    ran = practice(*arguments, "--json")

    assert (ran.exit_code, json.loads(ran.stdout)["status"]) == (2, None)
    assert remedy in ran.stderr
    assert not list(home.glob("runs/*"))


def test_screen_lists_ranks_and_draws_a_dump(tmp_path):
    (file := tmp_path / "dump.xml").write_bytes(dump(text(300, "[bold]Hi\x9b2J"), button(600, "Sign in")))

    assert tapwright("screen", file).stdout == '[1] text "[bold]Hi\\u009b2J"\n[2] button "Sign in"\n'
    assert (
        tapwright("screen", file, "--find", "log in", "--image", tmp_path / "out.png").stdout
        == '[2] button "Sign in"\n'
    )
    assert Image.open(tmp_path / "out.png").size == (576, 1280)


def test_a_task_that_no_skill_covers_goes_to_any_compatible_server(state):
    with provider('{"lines": ["set \\"Market\\" on", "done \\"Market\\" on"]}') as server:
        ran = practice(
            "run", "I want the Market alarm back", "--app", "Clock", "--model", "openai/m", "--base-url", server.url
        )

    assert (ran.exit_code, state().alarms[1]["on"]) == (0, True)


def test_the_manual_model_shows_the_prompt_and_reads_the_reply(state):
    ran = practice(
        "run",
        "I want the Market alarm back",
        "--app",
        "Clock",
        "--model",
        "manual",
        input='set [5] on\ndone "Market" on\n\n',
    )

    assert (ran.exit_code, state().alarms[1]["on"]) == (0, True)
    assert "You operate a phone" in ran.stderr


def test_bench_scores_by_the_apps_state_not_by_the_claim():
    with provider('tap "Add alarm"\ntap "Save"\ndone "8:00 AM"') as server:
        ran = tapwright(
            "bench", "--model", "openai/m", "--base-url", server.url, "--only", "alarm", "--only", "rice", "--json"
        )

    totals = json.loads(ran.stdout)
    assert (totals["runs"], totals["success"], totals["model_calls"] > 0) == (2, 1, True)


def test_devices_and_doctor_say_what_to_do_with_no_phone(adb, no_local_servers):
    assert "USB debugging" in tapwright("devices").stdout
    ran = tapwright("doctor")

    assert (ran.exit_code, "USB debugging" in ran.stdout) == (2, True)


def test_doctor_passes_a_good_phone_and_names_the_setting_on_one_that_blocks_input(wired, no_local_servers):
    assert tapwright("doctor").exit_code == 0

    wired.shell.quirks.blocks_input = True

    assert "Security settings" in tapwright("doctor").stdout


def test_doctor_notices_a_local_server_then_tries_it_and_saves_it(no_local_servers, monkeypatch, home):
    def ollama(body):
        return "tap [4]" if body else (200, {"models": [{"name": "nomic-embed-text"}, {"name": "qwen3:4b"}]})

    with provider(ollama) as server:
        monkeypatch.setitem(PROVIDERS, "ollama", replace(PROVIDERS["qwen"], base_url=server.url, keys=(), api="ollama"))
        assert "Found ollama/qwen3:4b" in practice("doctor").stdout
        assert not (home / "settings.toml").exists()
        assert "usable reply" in practice("doctor", "--save").stdout

    assert 'model = "ollama/qwen3:4b"' in (home / "settings.toml").read_text()


@pytest.mark.outside
def test_the_served_phone_runs_the_task_through_adb_and_ctrl_c_keeps_the_trace(adb, state, home):
    with subprocess.Popen([*TAPWRIGHT, "practice", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]
            adb.tell(f"connect:{address}")
            wait_until(lambda: "ready" in str(adb.server.attached()[0]))
            command = [*TAPWRIGHT, "run", RICE, "--app", "Shop", "--device", address, "--json"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as first:
                next(line for line in first.stderr if "press enter" in line)
                first.send_signal(signal.SIGINT)
                stopped = json.loads(first.stdout.read())
            assert (stopped["status"], state().cart) == ("failed", {})
            assert '"end"' in next(home.glob("runs/*/trace.jsonl")).read_text()

            subprocess.run(command, check=True, capture_output=True)
        finally:
            adb.tell("disconnect:")
            server.kill()

    assert state().cart == {"Basmati Rice 1 kg": 2}


def test_help_imports_nothing_heavy():
    script = "import sys, tapwright.cli; print(*{name.split('.')[0] for name in sys.modules})"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert not {"lxml", "PIL", "adbutils", "openai", "rich"} & set(loaded)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(source, tmp_path):
    def run(*command):
        subprocess.run(list(map(str, command)), cwd=tmp_path, check=True, env=os.environ | {"PYTHONPATH": ""})

    run(sys.executable, "-m", "venv", "venv")
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run("venv/bin/pip", "install", "--quiet", package)

    run("venv/bin/tapwright", "run", RICE, "--app", "Shop", "--device", "practice")

    assert State.load(tmp_path / "home" / "practice.json").cart == {"Basmati Rice 1 kg": 2}


def test_what_is_piped_is_utf_8_whatever_the_code_page(tmp_path):
    (file := tmp_path / "screen.xml").write_bytes(dump(button(300, "Купить")))

    ran = subprocess.run(
        [*TAPWRIGHT, "screen", file], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )

    assert "Купить" in ran.stdout.decode("utf-8")
