"""What real phones do that a simple driver does not expect, each through a real adb server."""

import tempfile

import pytest

from tapwright.api.ownership import Ownership
from tapwright.errors import PhoneInUse
from tapwright.knowledge.home import Home
from tapwright.practice.adb.quirks import Quirks
from tests.support import phone_on

SHOP = "dev.tapwright.shop"


@pytest.fixture
def android(adb, wired):
    return phone_on(adb.device(wired))


@pytest.fixture
def quirks(wired):
    return wired.shell.quirks


def test_the_frozen_copy_of_a_past_hang_is_neither_the_app_in_front_nor_a_lock(android, quirks, sim):
    android.do('open "Messages"', 'tap "Dentist"')
    quirks.frozen_app = SHOP

    result = android.run("search for rice", app="Shop")

    assert (result.status, sim.state.app, sim.state.values["shop.searched"]) == ("done", "Shop", "rice")


@pytest.mark.parametrize("quirk", ["has_secure_folder", "has_two_icons"])
def test_an_app_is_opened_with_no_search_of_the_launcher(android, quirks, sim, quirk):
    setattr(quirks, quirk, True)

    assert (android.do(f'open "{SHOP}"').status, sim.state.app, list(sim.touched)) == ("done", "Shop", [])


def test_an_app_is_found_in_a_folder_on_a_later_page_of_the_drawer(android, sim):
    sim.state.redesign, sim.system.has_paged_drawer = 1, True

    assert (android.do('open "Messages"').status, sim.state.app) == ("done", "Messages")


@pytest.mark.parametrize("fast", [False, True])
def test_a_phone_that_dozes_off_between_calls_is_woken_though_it_gives_a_tree(adb, wired, quirks, sim, fast):
    with phone_on(adb.device(wired, fast)) as phone:
        phone.look()
        quirks.is_asleep = quirks.is_always_on = True
        sim.clock.sleep(60)

        assert "Shop" in str(phone.look())


def test_a_time_that_was_shown_on_a_dial_is_repeated_with_others(android, sim):
    sim.system.has_dial = True
    android.teach("set an alarm at 6:15 am", ['tap "Add alarm"', 'tap "6"', 'tap "15"', 'tap "OK"'], app="Clock")

    result = android.run("set an alarm at 9:40 pm")

    assert (result.status, [alarm["time"] for alarm in sim.state.alarms[2:]]) == ("done", ["6:15 AM", "9:40 PM"])


def test_a_run_inside_settings_may_use_its_search(android, sim):
    result = android.run("search for battery", app="Settings")

    assert (result.status, sim.state.values["settings.query"]) == ("done", "battery")


@pytest.mark.parametrize("fast", [False, True])
def test_typed_text_is_in_no_command_line_since_phones_log_those(adb, wired, sim, monkeypatch, fast):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine")

    with phone_on(adb.device(wired, fast)) as phone:
        phone.do('open "Shop"', 'tap "Account"', 'type "{secret:PIN}" into "Password"')

    assert (sim.state.values["shop.password"], "tangerine" in str(wired.services.log)) == ("tangerine", False)


@pytest.mark.parametrize("secret", ["{secret:PIN}", "tangerine"])
@pytest.mark.parametrize(("fast", "typed"), [(False, ""), (True, "tangerine")])
def test_android_9_gets_no_secret_as_keys_since_it_logs_those(adb, wired, sim, monkeypatch, secret, fast, typed):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine")
    monkeypatch.setattr(type(wired.shell), "_run_getprop", lambda _, name: "28\n")

    with phone_on(adb.device(wired, fast)) as phone:
        phone.do('open "Shop"', 'tap "Account"', 'type "ann" into "Email"')
        result = phone.do(rf'type "{secret}\n" into "Password"')

    assert "tangerine" not in str(wired.shell.history)
    assert (sim.state.values["shop.email"], sim.state.values.get("shop.password", "")) == ("ann", typed)
    assert ("log each key" in result.reason) == (not fast)


def test_a_phone_too_old_for_streams_still_types(adb, sim):
    with adb.attach(sim, Quirks(has_streams=False)) as daemon:
        phone_on(adb.device(daemon, fast=True)).do('open "Clock"', 'tap "Add alarm"', 'type "Gym" into "Label"')

    assert (sim.state.values["alarm.label"], daemon.shell.files) == ("Gym", {})


def test_two_processes_agree_on_a_phones_lock_whatever_their_temporary_folders(wired, tmp_path, monkeypatch):
    first = Ownership.of(wired.address, Home.locate())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    with first.held(), pytest.raises(PhoneInUse), Ownership.of(wired.address, Home.locate()).held(timeout=0):
        pass


def test_a_search_box_is_typed_into_unseen_only_once_it_has_taken_the_focus_in_place(android, wired):
    def reads_before_typing():
        wired.shell.history.clear()
        android.do('type "rice\\n" into "Search products"')
        lines = list(wired.shell.history)
        tapped, typed = (
            next(at for at, line in enumerate(lines) if verb in line) for verb in ("input tap", "input text")
        )
        return sum("uiautomator" in line for line in lines[tapped:typed])

    android.do('open "Shop"', 'tap "Search products"')
    reads = []
    for _ in range(2):
        wired.shell.phone.state.focus = ""
        reads.append(reads_before_typing())

    assert reads == [1, 0]
