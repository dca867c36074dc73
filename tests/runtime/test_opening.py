"""Finding an app by its name, among the labels and in the launcher."""

import pytest

from tapwright.devices import App
from tapwright.devices.companion import Companion
from tapwright.language import Key
from tapwright.runtime.launcher import icon_of
from tests.companion.served import SECRET
from tests.support import Slides, button, dump, needs_data, node, phone_on, real_screen, text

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


def test_a_start_that_the_phone_ignores_through_the_companion_names_xiaomis_setting(served, sim, monkeypatch):
    monkeypatch.setattr("tapwright.runtime.opener._START_SECONDS", 0)
    monkeypatch.setattr(sim, "launch", lambda package: True)

    with phone_on(Companion(served.address, SECRET)) as phone:
        result = phone.do('open "Clock"')

    assert (result.status, "pop-up windows while running in the background" in result.reason) == ("failed", True)


def test_a_clock_that_ticks_is_no_sign_that_an_app_has_opened():
    device = Labelled()
    device.show = lambda _: dump(
        text(300, f"9:{device.clock.now() // 10 + 10:.0f}"), button(600, "A"), button(800, "B")
    )
    device.launch = lambda package: None

    assert phone_on(device).do('open "Apple Music"').status == "failed"


def icon(place, label, *children, kind="TextView"):
    return node((270 * place, 400, 270 * place + 270, 700), *children, kind=kind, desc=label, clickable=True)


class Drawer(Slides):
    """A launcher whose drawer has pages side by side, and opens on the last. The first has one thing more."""

    def __init__(self, thing):
        super().__init__(lambda _: dump(*self.views[self.at], package="mail" if self.at == "mail" else "launcher"))
        self.at, self.page = "home", 1
        self.views = {
            "home": [icon(0, "Telefon"), icon(1, "Kamera")],
            0: [thing, icon(1, "Karten"), icon(2, "Fotos")],
            1: [icon(0, "Uhr"), icon(1, "Wetter")],
            "folder": [icon(0, "Mail"), icon(1, "Drive")],
            "mail": [text(300, "Posteingang")],
        }

    def touch(self, path, seconds):
        start, end = path[0], path[-1]
        if end.y < start.y:
            self.at = self.page if self.at == "home" else "home"
        elif end.x != start.x and self.at in (0, 1):
            self.at = self.page = int(end.x < start.x)
        elif start == end:
            self.inputs.append(start)
            self.at = "mail" if '"Mail"' in self.views[self.at][start.x // 270] else "folder"

    def press(self, key):
        self.at = "home" if key is Key.HOME else self.page


@pytest.mark.parametrize(
    ("thing", "page", "taps"),
    [
        (icon(0, "Mail"), 1, 1),
        (icon(0, "Ordner: Google", kind="FrameLayout"), 0, 2),
        (icon(0, "Google", node((0, 420, 260, 600), id="launcher:id/folder_icon_view"), kind="View"), 0, 2),
    ],
    ids=["on an earlier page", "in a group among plain icons", "in a folder with an id"],
)
def test_an_icon_is_found_in_a_german_drawer(thing, page, taps):
    device = Drawer(thing)
    device.page = page

    phone_on(device).do('open "Mail"')

    assert (device.at, len(device.taps)) == ("mail", taps)


@needs_data
def test_a_folder_on_a_real_xiaomi_is_not_taken_for_an_app_of_its_name():
    home = real_screen("miui-launcher")

    assert [name for name in ("Folder", "Feishu", "Camera") if icon_of(home, name)] == ["Feishu", "Camera"]
