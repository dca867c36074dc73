"""Devices, providers and skills from other packages, installed by pip into a folder of the test's own."""

import json
import os
import subprocess
import sys

import pytest

from tests.cli.test_commands import TAPWRIGHT
from tests.support import ROOT, require

pytestmark = pytest.mark.outside

ECHO = """
from tapwright.plugins import ModelKind, Reply

class Echo:
    can_see = False

    def __init__(self, name):
        self.name = f"echo/{name}"

    def complete(self, prompt):
        return Reply('tap "Ring"\\ndone "Rings: 1"')

KIND = ModelKind(lambda name, settings, clock: Echo(name))
"""
ENTRY_POINTS = "[tapwright.providers]\necho = echo:KIND\n[tapwright.skills]\nbroken = echo:MISSING\n"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    require("hatchling")
    folder = tmp_path_factory.mktemp("packages")
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", *install, ROOT / "examples" / "doorbell"], check=True)
    (folder / "echo.py").write_text(ECHO)
    (metadata := folder / "echo-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: echo\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(ENTRY_POINTS)
    return folder


@pytest.fixture
def at_the_door(packages, tmp_path):
    def run(*arguments):
        path = os.pathsep.join(filter(None, [str(packages), os.environ.get("PYTHONPATH")]))
        command = [*TAPWRIGHT, *arguments, "--device", "doorbell:rings.txt", "--json"]
        ran = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True
        )
        rings = tmp_path / "rings.txt"
        return json.loads(ran.stdout), rings.read_text().count("ring") if rings.exists() else 0, ran.stderr

    return run


def test_an_installed_skill_works_an_installed_device_though_another_skill_is_broken(at_the_door):
    result, rings, warnings = at_the_door("run", "ring the bell three times")

    assert (result["status"], rings) == ("done", 3)
    assert "'broken' in tapwright.skills" in warnings


def test_what_that_device_lacks_is_refused(at_the_door):
    result, rings, _ = at_the_door("do", 'tap "Ring"', "swipe up")

    assert (result["status"], rings, "lacks swipe" in result["reason"]) == (None, 0, True)


def test_an_installed_provider_gives_a_model_unless_the_screen_must_stay_here(at_the_door):
    refused, _, _ = at_the_door("run", "announce me", "--model", "echo/one", "--local-only")
    result, rings, _ = at_the_door("run", "announce me", "--model", "echo/one", "--allow", "send")

    assert (refused["status"], result["model_calls"], rings) == (None, 2, 1)  # one call is for other wordings
