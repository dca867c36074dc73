"""Which browser is started, and how. Playwright is a stand-in here, so none really is."""

import contextlib
from types import SimpleNamespace

import pytest

import tapwright
from tests.support import require


class Started(Exception):
    pass


@pytest.fixture
def start(monkeypatch):
    require("playwright")
    from playwright.sync_api import Error

    def connect(user=1000, complaint=lambda options: None, **settings):
        """Returns the options of the first launch that meets no complaint."""

        def launch(_profile, **options):
            raise Error(said) if (said := complaint(options)) else Started(options)

        playwright = SimpleNamespace(chromium=SimpleNamespace(launch_persistent_context=launch))
        monkeypatch.setattr("playwright.sync_api.sync_playwright", lambda: contextlib.nullcontext(playwright))
        monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
        monkeypatch.setattr("shutil.which", {"chromium": "/snap/bin/chromium"}.get)
        with pytest.raises(Started) as started:
            tapwright.connect("browser:http://127.0.0.1:1", **settings)
        return started.value.args[0]

    return connect


def test_the_sandbox_is_on_unless_the_user_is_root_or_turns_it_off(start):
    assert start()["chromium_sandbox"] is True
    assert start(user=0)["chromium_sandbox"] is start(sandbox=False)["chromium_sandbox"] is False


def test_a_sandbox_that_cannot_start_is_named_and_never_dropped(start):
    with pytest.raises(tapwright.UsageError, match=r"its sandbox.*TAPWRIGHT_SANDBOX=off"):
        start(complaint=lambda options: options["chromium_sandbox"] and "Closed\nChromium sandboxing failed!")


def test_another_browser_is_tried_when_the_one_on_the_path_cannot_use_the_profile(start):
    def snap(options):
        return "executable_path" in options and "Failed to create a ProcessSingleton for your profile directory."

    assert start(complaint=snap, profile="work")["channel"] == "chrome"
