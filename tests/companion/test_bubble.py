"""The companion device and `tapwright companion`, against the practice phone. The engine runs without pydantic."""

import socket
import threading
import time

import pytest

from tapwright import UsageError, connect
from tapwright.api.devices import pair
from tapwright.clock import RealClock
from tapwright.devices.companion import Address, Companion, WrongSecret
from tapwright.devices.events import Events
from tapwright.knowledge.home import Home
from tapwright.practice import PracticePhone
from tests.adb import free_port, wait_until
from tests.cli.test_commands import tapwright
from tests.companion.served import SECRET, Served
from tests.models.mock import provider
from tests.policies.wording.test_asking import UNSURE, alarms, teach_the_alarm
from tests.support import RICE

pytestmark = pytest.mark.outside


@pytest.fixture
def sim():
    return PracticePhone(RealClock())


def test_the_rice_task_and_a_list_run_from_the_bubble(served, sim):
    sim.launch("dev.tapwright.shop")
    with served.engine_running():
        served.command(RICE)
        assert served.await_ending() == ["done", 'The counter on "Basmati Rice, 1 kg" reads 2.']
        assert any('"Cart 1" -> "Cart 2"' in shown[2] for shown in served.panel)

        served.command("honey\ngarlic")
        assert served.await_ending()[0] == "done"
    assert sim.state.cart == {"Basmati Rice 1 kg": 2, "Honey 340 g": 1, "Garlic 100 g": 1}


def test_a_local_models_send_waits_for_approve_and_stop_declines_it(served, sim):
    sim.launch(sim.apps["Messages"].package)
    replies = 'tap "Dentist"\ntype "Hi" into "Message"\npress enter', 'press enter\ndone "Hi"', 'done "Hi"'

    def question():
        wait_until(lambda: served.panel and served.panel[-1][0] == "ask")
        return served.panel[-1][1]

    with (
        provider(*replies) as model,
        served.engine_running("--model", "llamacpp", "--base-url", model.url, "--local-only"),
    ):
        served.command("greet my dentist")
        first = question()
        served.engine.send("stop")
        assert (served.await_ending()[0], sim.state.sent) == ("needs_approval", [])

        served.command("greet my dentist")
        second = question()
        served.engine.send("answer", first, False, "")  # it names a question that has closed, so it declines nothing
        served.engine.send("answer", second, True, "")
        served.await_ending()
    assert sim.state.sent == [["Dentist", "Hi"]]


def test_a_wording_is_confirmed_on_the_bubble(served, sim):
    teach_the_alarm()

    with served.engine_running():
        served.command(UNSURE)
        wait_until(lambda: served.panel and served.panel[-1][0] == "ask")
        served.engine.send("answer", served.panel[-1][1], True, "")
        served.await_ending()

    assert alarms(sim.state) == [("7:30 AM", ["Friday"])]


def test_the_engine_comes_back_after_the_app_restarts(sim, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_PAIRING", SECRET)
    with (first := Served(sim)).engine_running():
        first.command("open Weather")
        first.await_ending()
        first.__exit__()
        with Served(sim, first.address.port) as second:
            wait_until(lambda: second.engine and second.panel)
            second.command("open Clock")

            assert (second.await_ending()[0], sim.state.app) == ("done", "Clock")


def test_a_wait_asks_for_nothing_until_an_event_comes(served, sim):
    def change():
        time.sleep(1.5)
        sim.launch("dev.tapwright.clock")
        served.channels[0].send("changed")

    with connect(str(served.address)) as phone:
        threading.Thread(target=change).start()

        assert phone.do('wait for "Add alarm"').status == "done"
    assert served.requests.count("windows") == 2


def test_an_event_ends_a_sleep():
    events = Events()
    threading.Timer(0.05, events.hear, [["text"]]).start()

    began = events.now()
    events.sleep(30)

    assert events.now() - began < 20


def test_an_input_whose_reply_is_lost_is_not_sent_again(served, sim):
    answer = served.answer

    def drop_after_a_touch(channel, request):
        reply = answer(channel, request)
        if request[0] == "touch":
            channel.close()
        return reply

    served.answer = drop_after_a_touch
    with connect(str(served.address)) as phone:
        result = phone.do('open "Shop"', 'tap "ADD" in "Eggs" and "6 pcs"')

    assert (result.status, list(sim.state.cart.values())) == ("done", [1])


def test_an_older_companion_still_works_and_asks_to_be_updated_for_what_it_lacks(served, sim):
    answer = served.answer
    unknown = ("refused", "This companion does not know `double-tap`. Install its latest version.")
    served.answer = lambda channel, request: unknown if request[0] == "double-tap" else answer(channel, request)

    with connect(str(served.address)) as phone:
        result = phone.do('open "Clock"', 'double tap "Add alarm"')

    assert (sim.state.app, result.status, "Install its latest" in result.reason) == ("Clock", "failed", True)


def test_from_a_computer_it_goes_through_adb(served, sim, wired):
    wired.services.ports["tcp:8770"] = lambda stream: served.finish_request(stream, None)

    with connect(f"companion:{wired.address}") as phone:
        phone.do('open "Messages"')

    assert (sim.state.app, list(wired.shell.history)) == ("Messages", [])


def test_an_impostor_on_the_port_learns_no_secret_and_is_asked_nothing():
    got = []

    def pose():
        with listener.accept()[0] as client:
            client.sendall(b"TAPW1" + bytes(32))
            got.append(client.recv(69, socket.MSG_WAITALL))
            client.sendall(got[0][-32:])  # the client's own proof, reflected
            got.append(client.recv(1000))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        (impostor := threading.Thread(target=pose)).start()
        with pytest.raises(WrongSecret):
            Companion(Address(listener.getsockname()[1]), SECRET)
        impostor.join()

    assert (SECRET[:4].encode() in got[0], got[1]) == (False, b"")


def test_a_typed_secret_is_kept_for_its_owner_only_if_it_is_right(served, home, monkeypatch):
    monkeypatch.delenv("TAPWRIGHT_PAIRING")
    with pytest.raises(UsageError, match="missing or wrong"):
        pair(str(served.address), Home.locate(), lambda: "guess")
    assert not (home / "phones.toml").exists()

    pair(str(served.address), Home.locate(), lambda: SECRET.lower().replace("0", "o"))

    assert tapwright("doctor", "--device", served.address, "--model", "none").exit_code == 0
    assert (home / "phones.toml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([], "accessibility service"),
        (["--local-only", "--model", "openai/m", "--base-url", "http://a.example"], "not on this machine"),
    ],
)
def test_a_bad_set_up_is_named(options, complaint):
    ran = tapwright("companion", "--device", f"companion:{free_port()}", *options)

    assert (ran.exit_code, complaint in ran.stderr) == (2, True)
