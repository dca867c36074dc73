import subprocess
import sys

import pytest
from lxml import etree

from tests.support import ROOT

pytestmark = pytest.mark.outside


@pytest.fixture
def run_pytest(tmp_path):
    def run(source, *options):
        (tmp_path / "test_it.py").write_text(source)
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_unused_it_imports_nothing_and_stores_nothing(run_pytest, home):
    ran = run_pytest(
        "import sys\ndef test_it():\n"
        "    assert [name for name in sys.modules if 'tapwright' in name] == ['tapwright', 'tapwright.pytest_plugin']"
    )

    assert (ran.returncode, home.exists()) == (0, False), ran.stdout


def test_only_a_failure_gets_a_report_which_has_all_of_its_runs(run_pytest, tmp_path):
    source = """
def test_passes(phone):
    assert phone.do('open "Clock"').status == "done"

def test_fails(phone):
    phone.do('open "Shop"')
    assert phone.do('tap "Unicorns"').status == "done"
"""
    ran = run_pytest(source, "--phone", "practice", "--phone-reports", "out", "--junitxml", "junit.xml")

    (page,) = tmp_path.glob("out/*")
    assert ("1 failed, 1 passed" in ran.stdout, f"Report: out/{page.name}" in ran.stdout) == (True, True)
    assert all(text in page.read_text() for text in ("Everyday essentials", "Unicorns"))
    assert etree.parse(tmp_path / "junit.xml").xpath("//property/@value") == [f"out/{page.name}"]


def test_with_no_phone_it_says_what_to_do(run_pytest, adb):
    ran = run_pytest("def test_it(phone): pass")

    assert (ran.returncode, "No phone is attached" in ran.stdout, "Traceback" in ran.stdout) == (1, True, False)


@pytest.mark.parametrize(
    "command",
    [
        ["-m", "pytest", "-p", "no:cacheprovider", "examples", "--phone", "practice"],
        ["examples/teach_once.py"],
        ["-m", "tapwright", "batch", "examples/tasks.txt", "--device", "practice"],
    ],
)
def test_the_examples_run(command):
    ran = subprocess.run([sys.executable, *command], cwd=ROOT, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout + ran.stderr
