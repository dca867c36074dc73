"""The stock commands through a real adb server, against the ways in which phones misbehave."""

import io
import subprocess
import threading

import pytest
from PIL import Image

import tapwright
from tapwright.devices.android import AdbServer, Attached
from tapwright.devices.android.capture import Camera
from tapwright.devices.android.link import Link
from tapwright.errors import NoPicture, UsageError
from tapwright.practice import PracticePhone
from tapwright.practice.adb.shell import STOCK_KEYBOARD
from tests.support import RICE, phone_on

NULL_ROOT = "null root node returned by UiTestAutomationBridge"
LABEL = ('open "Clock"', 'tap "Add alarm"')


@pytest.fixture
def android(adb, wired):
    return lambda: phone_on(adb.device(wired))


@pytest.fixture
def quirks(wired):
    return wired.shell.quirks


def test_the_rice_task_takes_no_model_no_process_no_file_and_at_most_18_round_trips(android, wired, sim, monkeypatch):
    sim.launch("dev.tapwright.shop")
    monkeypatch.setattr(subprocess, "Popen", None)

    result = android().run(RICE, app="Shop")

    assert (result.status, result.model_calls, sim.state.cart) == ("done", 0, {"Basmati Rice 1 kg": 2})
    assert wired.services.streams + 1 <= 18  # listing the phones is one more
    assert not wired.shell.files
    assert not any("screencap" in command for command in wired.shell.history)


def test_a_dump_that_fails_a_few_times_is_tried_again(android, quirks):
    quirks.dump_errors = [NULL_ROOT, "could not get idle state"]

    assert "Shop" in str(android().look())


@pytest.mark.parametrize("has_no_terminal", [False, True])
def test_a_dump_that_keeps_failing_is_never_replaced_by_an_old_one(android, wired, quirks, sim, has_no_terminal):
    quirks.has_no_terminal = has_no_terminal
    phone = android()
    phone.look()
    quirks.dump_errors = [NULL_ROOT] * 50

    result = phone.do('tap "Shop"')

    assert result.status == "failed"
    assert "null root" in result.reason
    assert not sim.touched
    assert not wired.shell.files


def test_a_playing_video_is_named_as_the_cause_and_back_still_works(android, sim):
    phone = android()
    assert phone.do('open "Video"', 'tap "Ten minutes of nature"').status == "unverified"

    assert "--fast" in phone.do('tap "Pause"').reason
    phone.do("press back")

    assert sim.app.page == "home"


def test_the_size_follows_an_override_and_a_rotation(adb, wired, quirks):
    quirks.override_size, quirks.rotation = "720x1600", 1

    assert adb.device(wired).size() == (0, 0, 1600, 720)


def test_a_foldable_is_captured_on_its_lit_display(adb, wired, quirks):
    quirks.is_foldable = True

    assert Image.open(io.BytesIO(adb.device(wired).screenshot())).getbbox()


def test_a_secure_screen_is_told_from_a_timeout_and_its_tree_still_serves(adb, wired, quirks, android, monkeypatch):
    quirks.is_secure = True
    with pytest.raises(NoPicture, match="secure"):
        adb.device(wired).screenshot()
    assert android().do('tap "Clock"').status == "done"

    monkeypatch.setattr(Camera, "timeout", 0.05)
    with wired.services.lock, pytest.raises(NoPicture, match="timed out"):
        adb.device(wired).screenshot()


def test_two_phones_are_listed_and_each_call_goes_to_the_chosen_one(adb, wired, sim, monkeypatch):
    with adb.attach(other := PracticePhone()) as second:
        with pytest.raises(UsageError, match="--device") as error:
            tapwright.connect()
        monkeypatch.setenv("ANDROID_SERIAL", second.address)
        with tapwright.connect() as phone:
            phone.do('open "Clock"')

    assert wired.address in str(error.value)
    assert (sim.state.app, other.state.app) == ("Launcher", "Clock")


@pytest.mark.parametrize(
    ("state", "remedy"), [("unauthorized", "Allow USB debugging"), ("offline", "adb(.exe)? reconnect")]
)
def test_a_phone_that_is_not_ready_is_named_with_its_remedy(state, remedy, monkeypatch):
    monkeypatch.setattr(AdbServer, "attached", lambda _: [Attached("R58M", state)])

    with pytest.raises(UsageError, match=f"R58M is {state}.*{remedy}"):
        tapwright.connect()


def test_adbs_own_variables_name_the_server():
    assert AdbServer.from_environment({"ADB_SERVER_SOCKET": "tcp:lab:6000"}) == AdbServer("lab", 6000)
    assert AdbServer.from_environment({"ANDROID_ADB_SERVER_ADDRESS": "lab"}) == AdbServer("lab", 5037)


def test_a_dark_screen_is_woken(android, quirks, sim):
    quirks.is_asleep = True

    android().do('tap "Clock"')

    assert sim.state.app == "Clock"


@pytest.mark.parametrize(("quirk", "remedy"), [("is_locked", "Unlock"), ("blocks_input", "Security settings")])
def test_a_phone_that_refuses_input_names_the_remedy(android, quirks, quirk, remedy):
    setattr(quirks, quirk, True)

    with pytest.raises(UsageError, match=remedy):
        android().do('tap "Clock"')


def test_a_tap_that_is_silently_ignored_is_not_done(android, quirks):
    quirks.ignores_input = True

    assert android().do('tap "Clock"').status == "unverified"


@pytest.mark.parametrize("is_lost", [False, True])
@pytest.mark.parametrize(
    "at_input", [5, pytest.param(3, marks=pytest.mark.slow), pytest.param(6, marks=pytest.mark.slow)]
)
def test_a_link_that_drops_at_an_input_neither_doubles_nor_loses_it(android, quirks, sim, at_input, is_lost):
    quirks.drop_at_input, quirks.drops_before_delivery = at_input, is_lost

    result = android().run(RICE, app="Shop")

    assert (result.status, sim.state.cart) == ("done", {"Basmati Rice 1 kg": 2})


def test_a_step_whose_input_may_be_lost_is_not_sent_again(android, wired, quirks):
    quirks.drop_at_input, quirks.drops_before_delivery = 1, True

    result = android().do('tap "Clock"', 'tap "Shop"')

    assert (result.status, wired.shell.inputs) == ("unverified", 1)


def test_a_phone_that_is_gone_for_good_fails_with_what_was_done(android, adb, wired, monkeypatch):
    monkeypatch.setattr(Link, "reconnect_seconds", 0.1)
    phone = android()
    phone.listener = lambda event: event["event"] == "step" and (wired.shutdown(), wired.server_close())

    result = phone.do('open "Clock"', 'tap "Add alarm"')

    assert (result.status, len(result.steps)) == ("failed", 1)
    assert "link" in result.reason


def test_an_app_whose_label_is_not_in_its_package_is_found_once_and_remembered(android, sim):
    sim.state.redesign = 1  # which leaves it only in the drawer
    android().do('open "Messages"', "press home")
    assert list(sim.touched) == ["Messages"]

    android().do('open "messages"')

    assert (sim.state.app, list(sim.touched)) == ("Messages", ["Messages"])


def test_a_target_under_the_keyboard_is_not_tapped_through_it(android, sim):
    android().do(*LABEL, 'type "Gym" into "Label"', 'tap "Save"')

    assert sim.state.alarms[-1]["label"] == "Gym"
    assert "the keyboard" not in sim.touched


def test_a_newline_arrives(android, sim):
    android().do(*LABEL, r'type "one\ntwo" into "Label"')

    assert sim.state.values["alarm.label"] == "one\ntwo"


def test_a_field_keeps_its_name_once_its_hint_is_hidden(android, sim):
    android().do(*LABEL, 'type "Gym" into "Label"', 'type "Run" into "Label"')

    assert sim.state.values["alarm.label"] == "Run"


@pytest.mark.parametrize("text", ["우유", "牛奶", "חלב", "milk 🥛"])
def test_text_beyond_ascii_is_refused_before_any_input_or_else_typed(android, wired, quirks, sim, text):
    steps = (*LABEL, f'type "{text}" into "Label"')
    with pytest.raises(UsageError, match="ADBKeyBoard"):
        android().do(*steps)
    assert wired.shell.inputs == 0

    quirks.has_adb_keyboard = True
    android().do(*steps)

    assert (sim.state.values["alarm.label"], wired.shell.keyboard) == (text, STOCK_KEYBOARD)


def test_a_string_that_arrives_cut_short_is_retyped_in_pieces(android, quirks, sim):
    quirks.longest_text = 10

    android().do(*LABEL, 'type "Water the tomatoes and the basil" into "Label"')

    assert sim.state.values["alarm.label"] == "Water the tomatoes and the basil"


def test_a_field_that_reformats_or_masks_its_text_is_typed_once(android, wired, sim):
    steps = ('open "Shop"', 'tap "Account"', 'type "0501234567" into "Phone"', 'type "hunter 2" into "Password"')

    assert android().do(*steps).status == "done"
    assert (sim.state.values["shop.phone"], sim.state.values["shop.password"]) == ("0501234567", "hunter 2")
    assert sum("input text" in command for command in wired.shell.history) == 2


def test_a_stop_does_not_wait_for_a_phone_that_hangs(android, wired, sim, monkeypatch):
    phone, is_over, run = android(), threading.Event(), wired.shell.run

    def hang_on_a_dump(command, *others):
        if "uiautomator" in command:
            phone.stop()
            is_over.wait()
        return run(command, *others)

    monkeypatch.setattr(wired.shell, "run", hang_on_a_dump)
    try:
        result = phone.do('tap "Shop"')
    finally:
        is_over.set()

    assert (result.status, result.reason, list(sim.touched)) == ("failed", "Stopped on request.", [])
