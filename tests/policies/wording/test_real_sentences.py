"""Real people's sentences for ten routines, each of which knows only the one that it was taught."""

import re
import subprocess
import sys

import pytest

from tests.support import DATA, needs_data

pytestmark = [pytest.mark.outside, needs_data]


def test_most_are_understood_and_none_is_misread_for_sure():
    scorer = [sys.executable, DATA.parent / "tools" / "score_wordings.py", DATA / "wordings"]
    report = subprocess.run(scorer, check=True, capture_output=True, text=True).stdout

    share = {name: int(count) / int(total) for name, count, total in re.findall(r"(\w+): (\d+)/(\d+)", report)}
    assert share["sure_and_right"] >= 0.75
    assert share["offered_right"] >= 0.9
    assert share["sure_but_wrong"] == 0
    assert share["asked_needlessly"] <= 0.15
