import contextlib

import pytest

from tapwright.practice.state import State
from tests.front_ends.pages import console


@pytest.fixture
def state(home):
    return lambda: State.load(home / "practice.json")


@pytest.fixture
def visit(browser):
    """Opens a console, and fails the test if its page logs an error or asks anything of another host."""
    page, faults = browser.page, []
    page.set_viewport_size({"width": 1280, "height": 860})
    page.set_default_timeout(60_000)  # a console starts a browser of its own, on a machine that may be busy
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
        "request": lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    with contextlib.ExitStack() as stack:

        def open_console(*options):
            page.goto(stack.enter_context(console(*(options or ("--device", "practice")))))
            stack.callback(page.goto, "about:blank")
            return page

        yield open_console
    page.set_default_timeout(30_000)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []
