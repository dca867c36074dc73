"""version_1 is a home as the first release wrote it. Never change it: every later release must open it whole."""

import json
import shutil
from pathlib import Path

from tapwright import connect
from tapwright.practice.state import State
from tests.cli.test_commands import tapwright


def test_a_home_from_the_first_release_opens_whole(home, tmp_path):
    shutil.copytree(Path(__file__).with_name("version_1"), home)

    reported = tapwright("report", "first", "-o", tmp_path / "report.html")
    notes = json.loads(tapwright("notes", "--json").stdout)
    with connect() as phone:
        phone.run("set an alarm at 12:30 pm every Friday, disable the vibration")

    assert (reported.exit_code, notes["problems"], notes["notes"][0]["label"]) == (0, [], "Add alarm")
    assert [alarm["time"] for alarm in State.load(home / "practice.json").alarms[2:]] == ["6:15 AM", "12:30 PM"]
