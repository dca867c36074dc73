"""One test phone for each app, which its tests share."""

import contextlib
import shutil
import subprocess

import pytest

from benchmarks.android_phone import BUILT, SCRIPTS, booted
from benchmarks.java_coverage import RECORDS
from tests.android.handle import Handle, Pantry
from tests.support import absent


@contextlib.contextmanager
def running(apk):
    for program in "mvn", "javac", "aapt2", "enjarify", "bwrap":
        if not shutil.which(program):
            absent(program)
    apk = apk()
    RECORDS.mkdir(parents=True, exist_ok=True)
    with booted(apk, coverage=RECORDS / f"{apk.stem}.exec") as phone:
        yield phone


@pytest.fixture(scope="session")
def pantry_phone():
    with running(lambda: BUILT / "pantry.apk") as phone:
        yield phone


@pytest.fixture(scope="session")
def demos_phone():
    with running(lambda: BUILT / subprocess.check_output(SCRIPTS / "apidemos", text=True).strip()) as phone:
        yield phone


@pytest.fixture(scope="session")
def companion_phone():
    with running(lambda: BUILT / "companion.apk") as phone:
        yield phone


@pytest.fixture
def pantry(pantry_phone, monkeypatch):
    """Our own app, with no records."""
    with Pantry(pantry_phone, "dev.tapwright.pantry", monkeypatch).fresh() as handle:
        handle.stock([])
        yield handle


@pytest.fixture
def demos(demos_phone, monkeypatch):
    """Appium's ApiDemos."""
    with Handle(demos_phone, "io.appium.android.apis", monkeypatch).fresh() as handle:
        yield handle


@pytest.fixture
def companion_app(companion_phone, monkeypatch):
    """The companion, as the only app."""
    with Handle(companion_phone, "dev.tapwright.companion", monkeypatch).fresh() as handle:
        yield handle
