"""A stop ends the run while a server hangs or a back-off lasts, and nothing is sent after it."""

import threading

import pytest

from tapwright.api.models import open_model
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import load_settings
from tapwright.practice import PracticeDevice
from tests.models.mock import provider


@pytest.mark.parametrize("model", ["llamacpp", "ollama/small", "anthropic/claude-sonnet-4-5"])
@pytest.mark.parametrize("is_hanging", [True, False], ids=["hang", "back-off"])
def test_a_stop_does_not_wait_for_the_model(sim, model, is_hanging, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    is_over, asked = threading.Event(), []

    def reply(body):
        if "messages" not in (body or {}):
            return 200, {}
        asked.append(body)
        threading.Timer(0.1, phone.stop).start()
        if is_hanging:
            is_over.wait()
        return 429, {"error": "busy"}, ("Retry-After", "50")

    with provider(reply) as server:
        home = Home.locate()
        settings = load_settings(home.settings, {"model": model, "base_url": server.url, "ocr": False})
        phone = Session(PracticeDevice(sim), settings, home, model=open_model(settings))
        try:
            result = phone.run("see the outlook", app="Weather")
        finally:
            is_over.set()

    assert (result.status, len(asked), list(sim.touched)) == ("failed", 1, [])
    assert "Stopped on request" in result.reason
