"""Finding an app by its name, among the labels and in the launcher."""

import pytest

from tapwright.devices import App
from tests.support import Slides, button, dump, phone_on, text

APPS = {
    "com.amazon.mShop.android.shopping": "Amazon Shopping",
    "com.android.settings": "Einstellungen",
    "com.google.android.apps.youtube.music": "YouTube Music",
    "com.apple.android.tunes": "Apple Music",
}


class Labelled(Slides):
    def __init__(self):
        super().__init__(lambda _: dump(text(300, self.front), button(600, "Shopping"), package=self.front))
        self.front = "com.example.notes"

    def apps(self):
        return [App(*app) for app in APPS.items()]

    def launch(self, package):
        self.front = package


@pytest.mark.parametrize(("name", "label"), [("Amazon", "Amazon Shopping"), ("Settings", "Einstellungen")])
def test_an_app_is_known_by_part_of_its_label_or_of_its_package(name, label):
    device = Labelled()

    phone_on(device).run("tap Shopping", app=name)

    assert (APPS.get(device.front), len(device.inputs), len(device.taps)) == (label, 1, 1)


def test_an_app_that_is_installed_later_with_the_whole_label_comes_first(monkeypatch):
    device = Labelled()
    phone_on(device).do('open "Amazon"')
    monkeypatch.setitem(APPS, "com.example.river", "Amazon")

    phone_on(device).do('open "Amazon"')

    assert device.front == "com.example.river"


def test_part_of_two_labels_opens_neither():
    device = Labelled()

    result = phone_on(device).do('open "Music"')

    assert (device.front, "YouTube Music, Apple Music" in result.reason) == ("com.example.notes", True)


def test_a_control_on_the_screen_comes_before_part_of_an_apps_label():
    device = Labelled()

    phone_on(device).run("open Shopping")

    assert (device.front, len(device.taps)) == ("com.example.notes", 1)
