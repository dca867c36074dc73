"""The recipe for cron, run as cron would run it: with no terminal, and hardly any environment."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

RICE = "search for rice 1 kg, then add 2 of the first result to the cart"


@pytest.fixture
def from_cron(adb, wired, home):
    def run(task, *flags, path=os.defpath):
        environment = {
            "PATH": path,
            "TAPWRIGHT": str(Path(sys.executable).with_name("tapwright")),
            "TAPWRIGHT_HOME": str(home),
            "TAPWRIGHT_FAST": "off",
            "ANDROID_ADB_SERVER_PORT": str(adb.port),
            "TRIES": "2",
            "PAUSE": "0",
        }
        command = [ROOT / "examples" / "unattended.sh", task, "--app", "Shop", "--device", wired.address, *flags]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.outside
def test_a_sleeping_phone_is_woken_and_a_done_task_prints_nothing(from_cron, wired, sim):
    wired.shell.quirks.is_asleep = True

    ended = from_cron(RICE)

    assert (ended.returncode, ended.stdout, list(sim.state.cart.values())) == (0, "", [2])


@pytest.mark.outside
def test_a_locked_phone_is_tried_again_and_then_named(from_cron, wired, sim, tmp_path):
    wired.shell.quirks.is_locked = True
    (tmp_path / "sleep").write_text(f"#!/bin/sh\necho slept >> {tmp_path}/pauses")
    (tmp_path / "sleep").chmod(0o700)

    ended = from_cron(RICE, path=f"{tmp_path}:{os.defpath}")

    assert (ended.returncode, sim.state.cart, (tmp_path / "pauses").read_text()) == (2, {}, "slept\n")
    assert "Unlock" in ended.stdout


@pytest.mark.outside
def test_a_step_that_needs_consent_ends_the_run(from_cron, sim):
    ended = from_cron(f"{RICE}, then open the cart, then tap Checkout")

    assert (ended.returncode, sim.state.orders) == (4, [])
    assert "--allow pay" in ended.stdout
