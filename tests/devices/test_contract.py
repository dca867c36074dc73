"""What every device must do. Each is shown a form with an Email field behind an Account control, and a long list."""

import io

import pytest
from PIL import Image

from tapwright.devices.companion import Companion
from tapwright.errors import TargetNotFound
from tapwright.language import Key, Point, Selector
from tapwright.practice import PracticeDevice
from tapwright.screen import Screen
from tapwright.screen.resolve import resolve
from tests.companion.served import SECRET

SHOP = "dev.tapwright.shop"
SITE = {
    "/": '<a href="/account">Account</a>' + "".join(f"<p style='height: 90px'>Row {n}</p>" for n in range(40)),
    "/account": "<label>Email <input></label>",
}


@pytest.fixture(params=["practice", "android", "android --fast", "companion", "browser"])
def device(request, sim):
    if request.param == "browser":
        browser, site = request.getfixturevalue("browser"), request.getfixturevalue("site")
        browser.launch(site(SITE))
        yield browser
        return
    if request.param == "practice":
        device = PracticeDevice(sim)
    elif request.param == "companion":
        device = Companion(request.getfixturevalue("served").address, SECRET)
    else:
        daemon = request.getfixturevalue("wired")
        device = request.getfixturevalue("adb").device(daemon, fast="--fast" in request.param)
    device.wake()
    device.launch(SHOP)
    yield device
    device.close()


def see(device):
    return Screen.of(device.tree())


def tap(device, label):
    device.touch([resolve(see(device), Selector(label)).point], 0)


def test_it_opens_an_app_that_it_lists(device):
    assert see(device).app in [app.id for app in device.apps()]


def test_it_refuses_an_app_that_it_lacks(device):
    with pytest.raises(TargetNotFound):
        device.launch("no.such.app")


def test_a_tap_goes_on_and_back_returns(device):
    first = see(device).content

    tap(device, "Account")
    assert see(device).content != first
    device.press(Key.BACK)

    assert see(device).content == first


def test_a_swipe_up_shows_what_is_further_down(device):
    before = {element.title for element in see(device).elements}

    device.touch([Point(500, 1500), Point(500, 600)], 0.5)

    assert {element.title for element in see(device).elements} - before


@pytest.mark.thorough
@pytest.mark.parametrize(
    "text",
    [
        "Salt & Pepper",
        "Baker's",
        "under $5",
        "(a;b)",
        '"x"',
        "100%sure",
        "50% s",
        "a\\b",
        "`id` $(id) *",
        "-n",
        "a" * 300,
    ],
)
def test_writing_replaces_the_text_exactly(device, text):
    tap(device, "Account")
    tap(device, "Email")
    device.write("old", 0)

    device.write(text, 3)

    assert see(device).focused_field.value == text


def test_the_screenshot_has_the_trees_coordinates(device):
    picture = Image.open(io.BytesIO(device.screenshot()))

    assert picture.size == see(device).frame[2:] == device.size()[2:]
