"""The companion's set-up screen, bubble and panel, operated as a person would."""

import contextlib
import io
import subprocess
import sys

import pytest
from PIL import Image

from tapwright.devices.companion import Address, Link, WrongSecret
from tapwright.errors import StepError
from tests.adb import wait_until

pytestmark = pytest.mark.android

BOX = "A task. Hold to paste a list."


def link_to(handle):
    address = Address.of(handle.device("companion"))
    return contextlib.closing(Link(address, handle.fact("secret"), lambda event: None))


def await_text(handle, start):
    wait_until(lambda: any(text.startswith(start) for text in handle.texts()), 40)


@contextlib.contextmanager
def engine(pantry):
    command = [sys.executable, "-m", "tapwright", "companion", "--device", pantry.device("companion")]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        try:
            pantry.press("Tapwright")
            await_text(pantry, "Ready.")
            yield
        finally:
            process.kill()


def ask_for(pantry, task, button="Run"):
    pantry.press(BOX)
    pantry.box("space")
    pantry.ask(f"type {task}")
    pantry.press(button)


@pytest.mark.parametrize(
    ("answer", "ending", "left"), [("Approve", "done", []), ("Decline", "needs approval", [("Rice",)])]
)
def test_a_delete_typed_into_the_panel_waits_for_its_answer(pantry, answer, ending, left):
    pantry.stock(["Rice"])
    pantry.press("Rice")
    pantry.press("DELETE")
    with engine(pantry):
        ask_for(pantry, "tap Delete")
        pantry.box(answer)
        assert pantry.rows() == [("Rice",)]

        pantry.press(answer)
        await_text(pantry, ending)

    assert pantry.rows() == left
    await_text(pantry, 'Run "tapwright companion"')


def test_stop_ends_a_task(pantry):
    with engine(pantry):
        ask_for(pantry, "scroll to Christmas")
        pantry.press("Stop")

        await_text(pantry, "failed: Stopped")


def test_the_bubble_makes_way_for_a_touch_and_stays_out_of_pictures(pantry):
    pantry.stock(["Beans", "Rice"])
    with link_to(pantry) as link:
        left, top, right, _ = pantry.box("Tapwright")
        spot = ((left + right) // 2, top + 12)
        seen = Image.open(io.BytesIO(pantry.phone.ask_for_bytes("screenshot"))).convert("L").getpixel(spot)
        sent = Image.open(io.BytesIO(link.read("screenshot")[0])).convert("L").getpixel(spot)

        link.send("touch", *spot, *spot, 0)

    wait_until(lambda: "#name text=Rice" in pantry.state())
    assert (seen < 128 < sent, BOX in str(pantry.nodes())) == (True, False)


def test_the_bubble_is_dragged_and_back_gives_the_app_its_focus(pantry):
    pantry.device("companion")
    left, top, *_ = pantry.box("Tapwright")

    pantry.ask(f"swipe {left + 50} {top + 50} {left + 50} {top + 250} 300")
    wait_until(lambda: abs(pantry.box("Tapwright")[1] - top - 200) < 10)
    pantry.press("Tapwright")
    pantry.press(BOX)
    pantry.box("space")
    pantry.ask("key back")
    pantry.ask("key back")

    wait_until(lambda: (pantry.fact("front"), pantry.fact("keyboard")) == ("dev.tapwright.pantry", "false"))


def test_it_opens_the_app_goes_home_and_is_refused_what_it_cannot_do(pantry):
    result = pantry.do("press home", 'open "Home Pantry"', 'tap "Add item"', "press back", way="companion")
    assert (result.status, "activity ListActivity" in pantry.state()) == ("done", True)

    with link_to(pantry) as link:
        for request in ["launch", "com.example.none"], ["write", "x"], ["act", "1:0", "expand", 0], ["dance"]:
            with pytest.raises(StepError):
                link.send(*request)


def test_a_locked_phone_is_not_read_and_shows_no_bubble(pantry):
    with link_to(pantry) as link:
        pantry.box("Tapwright")
        pantry.ask("lock on")
        pantry.ask("key home")

        with pytest.raises(StepError, match="locked"):
            link.read("windows")

    wait_until(lambda: all(node.get("content-desc") != "Tapwright" for node in pantry.nodes()))


def test_the_set_up_screen_says_what_is_allowed_and_is_out_of_the_agents_reach(companion_app):
    assert {"1. Accessibility: off", "Open App info"} <= set(companion_app.texts())
    companion_app.press("Open the accessibility settings")
    companion_app.press("Open App info")
    wait_until(lambda: "APPLICATION_DETAILS_SETTINGS" in companion_app.ask("events"))

    with link_to(companion_app) as link, pytest.raises(StepError, match="off limits"):
        link.read("screenshot")

    companion_app.show()
    texts = set(companion_app.texts())
    assert {"1. Accessibility: on", "2. Microphone: allowed", companion_app.fact("secret")} <= texts
    assert {"Allow the microphone", "Open App info"}.isdisjoint(texts)


def test_a_new_secret_unpairs_the_old_one(companion_app):
    address, old = Address.of(companion_app.device("companion")), companion_app.fact("secret")

    companion_app.press("Make a new secret, and unpair all")

    wait_until(lambda: companion_app.fact("secret") != old)
    with pytest.raises(WrongSecret):
        Link(address, old, lambda event: None)


@pytest.mark.parametrize(("words", "shown"), [("add rice", "add rice"), ("", "Nothing was understood")])
def test_what_is_spoken_is_put_in_the_box_to_be_checked(companion_app, words, shown):
    companion_app.device("companion")
    companion_app.press("Tapwright")
    companion_app.press("Speak")
    companion_app.await_rest()

    companion_app.ask(f"say {words}")

    await_text(companion_app, shown)


def touch(pantry, name):
    """Touches an app's control through the glass, and waits for the engine to have passed the touch on."""
    before = pantry.nodes()
    pantry.press(name)
    wait_until(lambda: pantry.nodes() != before)
    pantry.await_rest()


def test_a_task_is_recorded_from_the_bubble_and_then_run_from_it(pantry):
    with engine(pantry):
        ask_for(pantry, "stock up on rice", "Record")
        pantry.box("Finish")
        pantry.press("Tapwright")  # which folds the panel away
        touch(pantry, "Add item")
        touch(pantry, "name")
        for key in "rice":
            touch(pantry, key)
        touch(pantry, "⏎")
        touch(pantry, "◀")
        touch(pantry, "save")
        pantry.press("Tapwright")
        pantry.press("Finish")
        await_text(pantry, "done")

        ask_for(pantry, "stock up on peas")
        wait_until(lambda: pantry.rows() == [("rice",), ("peas",)], 40)


def test_a_recording_that_is_stopped_gives_the_screen_back(pantry):
    with engine(pantry):
        ask_for(pantry, "stock up on rice", "Record")
        pantry.box("Finish")
        pantry.press("Stop")
        await_text(pantry, "failed: Stopped")

    touch(pantry, "Add item")
    assert "activity ItemActivity" in pantry.state()
