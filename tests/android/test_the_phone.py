"""The test phone confines its app, and behaves as a phone does where the product depends on that."""

import io
import itertools
import os
import socket
import subprocess
import time

import pytest
from PIL import Image

from benchmarks.android_phone import SCRIPTS
from tapwright.devices.companion import Address, Link
from tests.adb import wait_until
from tests.front_ends.pages import console
from tests.support import ROOT
from tests.web import require_browser

pytestmark = pytest.mark.android

MANY = [f"Item {number:02}" for number in range(60)]


def test_an_app_reaches_no_port_of_this_machine_and_none_of_the_users_files(pantry, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        for file in letter, ROOT / "README.md":
            pantry.ask(f"launch reach://{server.getsockname()[1]}{file}")

            assert "text=port false, file false" in pantry.state()

    pantry.ask("companion on")  # and the probe does find what is inside the sandbox
    pantry.ask(f"launch reach://8770{pantry.phone.data}")
    assert "text=port true, file true" in pantry.state()


def test_a_list_coasts_after_a_swipe_and_a_tap_then_only_stops_it(pantry):
    pantry.stock(MANY)

    pantry.ask("swipe 360 1300 360 500 100")
    pantry.ask("tap 360 800")
    pantry.await_rest()

    assert pantry.events() == []
    assert "Item 05" not in pantry.texts()  # the finger alone would leave it in view


def test_a_moving_list_is_reported_far_less_often_than_it_is_drawn(pantry):
    pantry.stock(MANY)
    heard = []
    link = Link(Address.of(pantry.device("companion")), pantry.fact("secret"), lambda _: heard.append(time.monotonic()))

    pantry.ask("swipe 360 1300 360 500 1000")
    link.close()

    bursts = sum(later - earlier > 0.01 for earlier, later in itertools.pairwise(heard))
    assert 1 < bursts < 30  # of 60 frames


def test_the_keyboard_covers_the_form_and_a_tap_on_it_types(pantry):
    pantry.press("Add item")
    left, top, *_ = pantry.box("SAVE")
    pantry.ask("tap 360 240")
    pantry.box("space")

    pantry.ask(f"tap {left + 40} {top + 40}")

    assert (pantry.rows(), "#name text=\n" in pantry.state(), "SAVE" in pantry.texts()) == ([], False, False)


def test_it_has_toasts_bars_and_a_home_screen(pantry):
    pantry.press("Add item")
    pantry.box("SAVE")
    pantry.ask("tap 360 240")
    pantry.box("space")
    pantry.ask("text Rice")
    pantry.ask("key back")
    pantry.press("SAVE")
    pantry.box("Rice")
    picture = Image.open(io.BytesIO(pantry.phone.ask_for_bytes("screenshot"))).convert("L")

    pantry.press("Home")
    pantry.press("Home Pantry")

    assert ("toast\tSaved" in pantry.events(), picture.getpixel((120, 1350)) < 100) == (True, True)
    wait_until(lambda: "activity ListActivity" in pantry.state())


def test_the_console_watches_it(pantry, browser):
    require_browser()
    with console("--device", pantry.device("driver")) as address:
        browser.page.goto(address)

        wait_until(lambda: browser.page.locator("#picture").evaluate("picture => picture.naturalHeight") > 700)
        browser.page.goto("about:blank")


def test_a_file_that_is_no_apk_is_named(pantry_phone, tmp_path):
    (file := tmp_path / "notes.apk").write_text("Not an app")

    ran = subprocess.run([SCRIPTS / "run", file], env=os.environ | {"FOLDER": str(tmp_path)}, capture_output=True)

    assert (ran.returncode, b"is not an APK" in ran.stderr, b"Traceback" in ran.stderr) == (1, True, False)
