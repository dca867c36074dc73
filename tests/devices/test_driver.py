"""Tapwright's own driver, as the practice phone presents it, through a real adb server."""

import json

import pytest

import tapwright
from tapwright.clock import pause
from tapwright.devices.android.supervisor import DriverSupervisor
from tapwright.devices.events import Events
from tests.adb import wait_until
from tests.cli.test_commands import tapwright as command
from tests.support import RICE, phone_on

LABEL = ('open "Clock"', 'tap "Add alarm"')


@pytest.fixture(autouse=True)
def simulated_time(sim, monkeypatch):
    monkeypatch.setattr("tapwright.api.devices.RealClock", lambda: sim.clock)


def stock_dumps(wired):
    return sum("uiautomator dump" in line for line in wired.shell.history)


def is_left_as_it_was(wired):
    return not (wired.shell.files or wired.shell.automation.locked())


def test_by_default_it_reads_and_types_and_gives_toasts_while_taps_stay_on_input(wired, sim):
    with tapwright.connect() as phone:
        result = phone.do(*LABEL, 'type "우유 🥛" into "Label"', 'tap "Save"')

    assert (sim.state.alarms[-1]["label"], 'toast "Saved"' in result.steps[-1].change) == ("우유 🥛", True)
    assert (stock_dumps(wired), sum("input tap" in line for line in wired.shell.history)) == (0, 3)
    assert is_left_as_it_was(wired)


def test_it_reads_a_screen_that_never_goes_idle_and_opens_an_app_by_its_label(wired, sim):
    with tapwright.connect() as phone:
        played = phone.do('open "Video"', 'tap "Ten minutes of nature"', 'tap "Pause"')
        touches = len(sim.touched)
        phone.do('open "Messages"')

    assert (played.status, sim.state.app, len(sim.touched)) == ("done", "Messages", touches)


@pytest.mark.parametrize(
    ("fault", "said", "starts"),
    [
        ("hangs", "did not answer", 1),
        ("exits", "Aborted", 1),
        ("sees_nothing", "makes no sense", 2),
        ("dies", "ended", 2),
    ],
)
def test_after_a_failure_the_run_goes_on_and_only_one_that_never_started_is_remembered(
    wired, sim, fault, said, starts, caplog, monkeypatch
):
    monkeypatch.setattr(DriverSupervisor, "start_seconds", 0.3 if fault == "hangs" else 5)
    wired.shell.quirks.driver_fault = fault

    for _ in range(2):
        with tapwright.connect() as phone:
            result = phone.run(RICE, app="Shop")

    assert (result.status, sim.state.cart) == ("done", {"Basmati Rice 1 kg": 2})
    assert [said in message for message in caplog.messages] == [True] * starts
    assert (sum("app_process" in service for service in wired.services.log), is_left_as_it_was(wired)) == (starts, True)


@pytest.mark.parametrize(("fault", "fast"), [("exits", True), ("is_refused", None)])
def test_it_is_tried_again_on_request_or_if_another_tool_had_the_phone(wired, fault, fast):
    wired.shell.quirks.driver_fault = fault
    with tapwright.connect() as phone:
        phone.look()
    wired.shell.quirks.driver_fault = ""

    with tapwright.connect(fast=fast) as phone:
        phone.look()

    assert stock_dumps(wired) == 1


def test_one_that_has_started_on_this_phone_is_not_given_up_for_one_bad_start(wired):
    for fault in "", "exits", "":
        wired.shell.quirks.driver_fault = fault
        with tapwright.connect() as phone:
            phone.look()

    assert stock_dumps(wired) == 1


def test_a_setting_turns_it_off(wired, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_FAST", "off")

    with tapwright.connect() as phone:
        phone.look()

    assert [service for service in wired.services.log if "sync" in service or "app_process" in service] == []


def test_an_idle_one_lets_go_of_the_phone_and_comes_back(wired, monkeypatch):
    monkeypatch.setattr(DriverSupervisor, "idle_seconds", 0.01)
    with tapwright.connect() as phone:
        phone.look()
        wait_until(lambda: is_left_as_it_was(wired))

        assert ("Shop" in str(phone.look()), stock_dumps(wired)) == (True, 0)


@pytest.mark.parametrize("is_lost", [False, True])
def test_it_comes_back_with_a_link_that_dropped(adb, wired, sim, is_lost):
    wired.shell.quirks.drop_at_input, wired.shell.quirks.drops_before_delivery = 4, is_lost

    with phone_on(adb.device(wired, fast=True)) as phone:
        result = phone.run(RICE, app="Shop")

    assert (result.status, sim.state.cart, stock_dumps(wired)) == ("done", {"Basmati Rice 1 kg": 2}, 0)


@pytest.mark.parametrize(("fault", "optional"), [("", True), ("exits", None)])
def test_the_deep_check_tries_everything_inside_settings_and_reports_no_screen_text(wired, sim, home, fault, optional):
    wired.shell.quirks.driver_fault = fault

    ran = command("doctor", "--deep", "--model", "none")

    report = (home / "self-test.json").read_text()
    outcomes = {check["check"]: check["ok"] for check in json.loads(report)["checks"]}
    assert outcomes == dict.fromkeys(("open", "read", "scroll", "tap", "ascii"), True) | {
        "driver": optional,
        "unicode": optional,
    }
    assert (ran.exit_code, list(sim.touched), sim.state.app) == (0, ["Search Settings"], "Launcher")
    assert not any(text in report for text in ("Search", "Battery", wired.address, str(home)))


def test_a_pause_lasts_its_whole_time_though_the_screen_has_changed():
    events = Events()
    events.hear(["changed"])
    began = events.now()

    pause(events, 0.15)

    assert events.now() - began > 0.14
