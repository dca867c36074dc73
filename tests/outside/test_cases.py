"""The small pages and files in ../shared/cases, each run as a command and judged by what its page reported."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import DATA, needs_data
from tests.web import require_browser

pytestmark = [pytest.mark.outside, needs_data]

HOLDING = """
01 03 04 05 07 08 11 13 15 16 20 21 22 23 25 27 29 31 32 40 41 42 46 48 49 50 52 53
80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 99
"""


@pytest.mark.parametrize("number", HOLDING.split())
def test_a_case_holds(number):
    require_browser()
    (folder,) = (DATA.parent / "cases").glob(f"{number}-*")
    program = Path(sys.executable).with_name("tapwright")
    command = [sys.executable, DATA.parent / "tools" / "run_cases.py", "-v", folder]

    ran = subprocess.run(command, env=os.environ | {"TAPWRIGHT_BIN": str(program)}, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout
