"""Batches over real adb. Each task adds a product of its own, so the carts tell where and how often it ran."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import etree

from tapwright import UsageError, connect
from tapwright.api.ownership import Ownership
from tapwright.knowledge.home import Home
from tapwright.practice import PracticePhone
from tests.adb import wait_until
from tests.cli.test_commands import TAPWRIGHT, practice, tapwright
from tests.support import ROOT, absent, require

pytestmark = pytest.mark.outside


def write_tasks(file, count):
    file.write_text(
        "".join(f"search for Spice Blend No. {n}, then add the first result\n" for n in range(1, count + 1))
    )
    return file


class TypedOn(PracticePhone):
    def __init__(self):
        super().__init__()
        self.typed = []

    def type(self, text):
        self.typed.append(text)
        super().type(text)


def searches(daemons):
    """How often each task's query was typed."""
    return Counter(int(text.partition("No. ")[2]) for daemon in daemons for text in daemon.shell.phone.typed)


@pytest.fixture
def phones(adb):
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(adb.attach(TypedOn())) for _ in range(3)]
        for daemon in daemons:
            daemon.shell.phone.system.pace = 0
        yield daemons


def carts(daemons):
    return [daemon.shell.phone.state.cart for daemon in daemons]


def test_two_batches_at_once_share_the_phones_and_each_task_runs_once(phones, tmp_path):
    tasks = write_tasks(tmp_path / "all.txt", 6).read_text().splitlines(keepends=True)
    commands = [[*TAPWRIGHT, "batch", "-", "--app", "Shop"]] * 2
    batches = [subprocess.Popen(command, stdin=subprocess.PIPE, text=True) for command in commands]

    for batch, share in zip(batches, (tasks[:3], tasks[3:]), strict=True):
        batch.stdin.write("".join(share))
        batch.stdin.close()

    assert [batch.wait(90) for batch in batches] == [0, 0]
    assert searches(phones) == dict.fromkeys(range(1, 7), 1)
    assert (sum(map(len, carts(phones))), all(carts(phones))) == (6, True)


def test_a_lost_phone_stops_no_other_and_only_an_untouched_task_moves(phones, tmp_path, monkeypatch):
    monkeypatch.setattr("tapwright.devices.android.link.Link.reconnect_seconds", 0.2)
    locked, dying, _ = phones
    locked.shell.quirks.is_locked = True
    run = dying.shell.run

    def run_until_it_types(line):
        output = run(line)
        if "input text" in line:
            dying.shutdown(), dying.server_close()
        return output

    dying.shell.run = run_until_it_types

    ran = tapwright("batch", write_tasks(tmp_path / "t.txt", 4), "--app", "Shop", "--no-fast", "--json")

    results = json.loads(ran.stdout)["results"]
    assert (ran.exit_code, Counter(result["status"] for result in results)) == (1, {"done": 3, "failed": 1})
    assert [result["device"] for result in results if result["status"] == "failed"] == [dying.address]
    assert (searches(phones), list(map(len, carts(phones)))) == (dict.fromkeys(range(1, 5), 1), [0, 0, 3])


def test_junit_passes_only_what_is_done_and_holds_any_text(tmp_path, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine-77")
    text = '# Mine\r\n[Shop]\r\nsearch for "tea <&>"\r\n\r\njuggle \x07tangerine-77\r\n[Messages] # chat\r\n'
    (tmp_path / "t.txt").write_text(text + 'tap Dentist, then type "Hi" into the message, then tap Send', "utf-16")

    ran = practice("batch", tmp_path / "t.txt", "--junit", tmp_path / "junit.xml")

    suite = etree.parse(tmp_path / "junit.xml").find("testsuite")
    assert (ran.exit_code, suite.get("tests"), suite.get("failures")) == (1, "3", "2")
    assert (suite[0].get("name"), suite.xpath("*/failure/@type")) == (
        'search for "tea <&>"',
        ["failed", "needs_approval"],
    )
    assert "tangerine" not in (tmp_path / "junit.xml").read_text() + ran.output


@pytest.mark.parametrize("options", [["--device", "nonesuch"], [], ["--device", "practice", "--junit", "no/such.xml"]])
def test_a_bad_set_up_is_refused_before_any_task(adb, tmp_path, home, options):
    ran = tapwright("batch", write_tasks(tmp_path / "t.txt", 1), *options)

    assert (ran.exit_code, (home / "runs").exists()) == (2, False)


def test_a_phone_that_has_an_owner_is_refused_to_another(monkeypatch):
    monkeypatch.setattr(Ownership.held.__wrapped__, "__defaults__", (0.1,))

    with Ownership.of("practice", Home.locate()).held(), pytest.raises(UsageError, match="Another Tapwright"):
        connect("practice").do('open "Clock"')


def test_a_stop_while_waiting_for_the_phone_is_not_forgotten():
    phone = connect("practice")
    with ThreadPoolExecutor() as thread:
        with Ownership.of("practice", Home.locate()).held():
            phone.stop()
            waiting = thread.submit(phone.do, 'open "Clock"')
            wait_until(lambda: not phone._cancel.is_set())
            phone.stop()

        assert (waiting.result().status, phone.device.phone.state.app) == ("failed", "Launcher")


def test_on_ray_each_phone_is_driven_from_its_own_node(tmp_path):
    """Ray tries outside addresses, so it runs where there is only loopback."""
    require("ray")
    isolated = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "-"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"], capture_output=True).returncode:
        absent("A private network namespace (unshare, and ip from iproute2)")
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    quiet = {"HOME": str(tmp_path), "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    quiet["RAY_USAGE_STATS_REPORT_URL"] = "http://127.0.0.1:9"

    command = [*isolated, sys.executable, "-m", "tests.front_ends.two_nodes", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, env=os.environ | quiet, capture_output=True, text=True, timeout=240)

    assert ran.returncode == 0, ran.stderr
    alarms = json.loads(ran.stdout.splitlines()[-1])
    assert (sorted(time for added in alarms for time in added), all(alarms)) == ([f"{h}:30 PM" for h in "1234"], True)
