"""Teaching and replay on recordings of real Android apps, through a real adb server."""

import json
import subprocess
import sys

import pytest

from tests.support import DATA, needs_data

pytestmark = [pytest.mark.outside, needs_data]


def test_the_recordings_score_no_lower_than_they_have(tmp_path):
    scorer = [sys.executable, DATA.parent / "tools" / "score_episodes.py", DATA / "episodes"]
    subprocess.run([*scorer, "--json", tmp_path / "rows.json"], check=True)
    rows = json.loads((tmp_path / "rows.json").read_text())

    taught = [row for row in rows if row["part"] == "teach" and row["is_right"]]
    right = [row for row in rows if row["part"] == "replay" and row["is_right"]]
    assert len(taught) >= 140
    assert len(right) >= 138
    assert sum(row["status"] == "done" for row in right) >= 0.9 * len(right)
    assert all(row["is_right"] for row in rows if row["part"] == "ignored")
    assert sum(row["is_right"] for row in rows if row["part"] == "search") >= 26
