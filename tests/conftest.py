import contextlib
import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tapwright.devices.browser import Browser
from tapwright.practice import PracticeDevice, PracticePhone
from tests.adb import PrivateAdb
from tests.companion.served import SECRET, Served
from tests.support import phone_on
from tests.web import require_browser, serving_pages

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the test modules again


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test from the settings, phones and keys of whoever runs it."""
    for name in list(os.environ):
        is_ours = name.startswith("TAPWRIGHT_") and not name.startswith("TAPWRIGHT_TEST_")
        if is_ours or name.startswith(("ANDROID_", "ADB_", "OPENAI_", "OLLAMA_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TAPWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TAPWRIGHT_OCR", "off")
    return tmp_path / "home"


@pytest.fixture
def sim():
    """The practice phone itself, whose state is what tests judge by."""
    return PracticePhone()


@pytest.fixture
def phone(sim):
    return phone_on(PracticeDevice(sim))


@pytest.fixture(scope="session")
def adb_process(tmp_path_factory):
    with PrivateAdb(tmp_path_factory.mktemp("adb")) as server:
        yield server


@pytest.fixture
def adb(adb_process, monkeypatch):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(adb_process.port))
    return adb_process


@pytest.fixture
def wired(adb, sim):
    """The practice phone, attached to a real adb server."""
    with adb.attach(sim) as daemon:
        yield daemon


@pytest.fixture
def served(sim, monkeypatch):
    """The practice phone, behind the companion's protocol."""
    monkeypatch.setenv("TAPWRIGHT_PAIRING", SECRET)
    with Served(sim) as server:
        yield server


@pytest.fixture(scope="session")
def site():
    """Serves some pages, by their paths, in place of the last, and gives the address of the first."""
    with serving_pages() as serve:
        yield serve


@pytest.fixture(scope="module")
def browser(site):
    require_browser()
    with contextlib.closing(Browser(site({"/": ""}), stays_local=True)) as device:
        yield device
