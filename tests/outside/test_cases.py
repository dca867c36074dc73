"""The small pages and files in ../shared/cases, each run as a command and judged by what its page reported."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import DATA, needs_data, require
from tests.web import require_browser

pytestmark = [pytest.mark.outside, needs_data]

OPENED = """200 201 202 205 206 207 213 214 301 302 303 304 305 306 307 308 309 310 311 312 313 314 315 316 317 318 319
401 402 403 404 405 406 407 408 501 502 503 504 505 506 507 508 510 511 512 513 514 515 516 517 518 520 521 522 523
524 525"""
"""Those of ../shared/open-cases that hold."""
CASES = sorted(case.parent for case in (DATA.parent / "cases").glob("*/case.json"))
CASES += (folder for number in OPENED.split() for folder in (DATA.parent / "open-cases").glob(f"{number}-*"))


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_a_case_holds(folder):
    require_browser()
    if folder.name.startswith("522"):
        require("rapidocr")
    program = Path(sys.executable).with_name("tapwright")
    command = [sys.executable, DATA.parent / "tools" / "run_cases.py", "-v", folder]

    settings = {"TAPWRIGHT_BIN": str(program), "TAPWRIGHT_OCR": "on"}

    ran = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout
