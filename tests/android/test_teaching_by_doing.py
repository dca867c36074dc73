"""Lessons that are shown by touching Android's own widgets and keyboard, at a person's speed, with no step written."""

import time
from unittest import mock

import adbutils
import pytest

from tapwright.api.devices import open_device
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import load_settings
from tests.adb import wait_until
from tests.support import phone_on

pytestmark = pytest.mark.android

_BETWEEN_KEYS = 0.15
_BETWEEN_TOUCHES = 0.7


class Person:
    """Touches what has each of these names. One that begins with ">" is typed on the keyboard."""

    def __init__(self, handle, device, *names):
        self._handle, self._names = handle, names
        device.tree = self._reads = mock.Mock(wraps=device.tree)
        server = adbutils.AdbClient("127.0.0.1", int(handle.phone.environment["ANDROID_ADB_SERVER_PORT"]))
        self._adb = server.device(handle.phone.ready["serial"])

    def tell(self, message):
        pass

    def read(self):
        for name in self._names:
            self._pause()
            keys = name[1:] if name.startswith(">") else [name]
            for left, top, right, bottom in [self._handle.box(key) for key in keys]:
                place = f"{(left + right) // 2} {(top + bottom) // 2}"
                self._adb.shell(f"finger {place} {place} 60")
                time.sleep(_BETWEEN_KEYS)
        self._pause()

    def _pause(self):
        """On a busy machine the phone is slower, and so is the person."""
        time.sleep(_BETWEEN_TOUCHES)
        wanted = self._reads.call_count + 2
        wait_until(lambda: self._reads.call_count >= wanted)


@pytest.fixture
def phone(pantry):
    settings = load_settings(Home.locate().settings, {"device": pantry.device("driver")})
    with phone_on(open_device(settings, Home.locate()), allow=["delete"]) as session:
        yield session


def test_a_form_with_the_keyboard_and_a_spinner(pantry, phone):
    person = Person(pantry, phone.device, "Add item", "name", ">rice", "quantity", ">3", "shelf", "Fridge", "save")
    lesson = phone.take_lesson("put 3 of rice in the Fridge", None, person, by_finger=True)

    result = phone.run("put 12 of peas in the Freezer")

    assert pantry.rows("name, quantity, shelf") == [("rice", 3, "Fridge"), ("peas", 12, "Freezer")], lesson.reason
    assert result.status == "done", result.reason


def test_a_delete_with_its_dialog(pantry, phone):
    pantry.stock(["Beans", "Oats", "Rice"])
    lesson = phone.take_lesson(
        "delete Rice", None, Person(pantry, phone.device, "Rice", "DELETE", "DELETE"), by_finger=True
    )

    result = phone.run("delete Beans")

    assert (result.status, pantry.rows()) == ("done", [("Oats",)]), (lesson.reason, result.reason)
