"""The app's own protocol, authentication and tree encoding, on the JVM, against the real client."""

import contextlib
import shutil
import socket
import subprocess
import threading
import time

import pytest

from tapwright.devices.android.process import Packet
from tapwright.devices.android.supervisor import DriverSupervisor
from tapwright.devices.companion import Address, Companion, Link, WrongSecret
from tapwright.devices.companion.channel import Channel
from tapwright.errors import MaybeDelivered, StepError, TargetNotFound
from tapwright.language import Key, Point
from tapwright.screen import Screen
from tests.adb import wait_until
from tests.support import ROOT, absent, phone_on

pytestmark = pytest.mark.outside


class Jvm:
    def __init__(self, process):
        self._process = process
        port, self.secret = process.stdout.readline().split()
        self.address, self.asked = Address(int(port)), []
        threading.Thread(target=lambda: self.asked.extend(map(str.strip, process.stdout)), daemon=True).start()

    def emit(self, *event):
        print(*event, sep="\t", file=self._process.stdin, flush=True)


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    if not shutil.which("javac") or subprocess.run(["javac", "--release", "17", "-version"]).returncode:
        absent("A JDK of version 17 or later")
    sources = [*ROOT.glob("android/core/**/*.java"), *ROOT.glob("android/test/**/*.java")]
    subprocess.run(["javac", "-d", folder := tmp_path_factory.mktemp("classes"), *sources], check=True)
    return folder


@pytest.fixture
def jvm(classes):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["java", "-cp", classes, "dev.tapwright.core.Bench"], **pipes) as process:
        yield Jvm(process)
        process.stdin.close()
        assert process.wait(20) == 0  # so no thread of the server outlives it


@pytest.fixture
def device(jvm):
    with contextlib.closing(Companion(jvm.address, jvm.secret.lower().replace("-", " "))) as companion:
        yield companion


def test_the_tree_has_its_stacking_and_no_password_bar_or_key(device):
    screen = Screen.of(device.tree())

    assert [(e.label, e.value, e.enabled) for e in screen.elements if e.label != "Beneath"] == [
        ("Note", "", True),
        ("Password", "•••••••", True),
        ("Off", "", False),
    ]
    assert (screen.tree.windows[0].children[0].text, screen.keyboard.top) == ("Beneath", 1600)


@pytest.mark.parametrize("text", ['<a href="x">&amp;\t\'', "牛乳 🥛 ñ\nтwo", "x" * 5000])
def test_any_text_goes_there_and_back(device, text):
    device.write(text, 0)

    assert device.tree().windows[1].children[1].text == text


def test_each_request_and_each_way_of_failing(device, jvm):
    device.touch([Point(1, 2), Point(3, 4)], 0.5)
    device.press(Key.BACK)
    with pytest.raises(MaybeDelivered):
        device.touch([Point(0, 9)], 0)
    with pytest.raises(TargetNotFound, match=r"opens no\.such"):
        device.launch("no.such")

    assert (device.apps(), device.size()[2:], device.keyboard_is_open()) == ([("app", "Café")], (1080, 2400), True)
    assert device.screenshot() == bytes(range(256)) * 3 * 2**12
    wait_until(lambda: jvm.asked == ["touch [1, 2, 3, 4, 500]", "press back", "touch [0, 9, 0, 9, 0]"])


def test_events_reach_a_steps_report(device, jvm):
    def announce():
        wait_until(lambda: jvm.asked)
        jvm.emit("announcement", "Note saved")

    threading.Thread(target=announce).start()

    assert phone_on(device).do("press enter", 'wait for "Note saved"').steps[-1].change == 'announcement "Note saved"'


def test_a_stranger_gets_nothing_and_cannot_crowd_out_the_owner(jvm):
    with pytest.raises(WrongSecret):
        Companion(jvm.address, "0000-0000-0000-0000-0000")
    with contextlib.ExitStack() as stack:
        strangers = [stack.enter_context(jvm.address.connect()) for _ in range(40)]
        assert len(strangers[-1].recv(37, socket.MSG_WAITALL)) == 37
        jvm.emit("toast", "Your code is 123456")
        strangers[-1].sendall(b"TAPW1" + bytes(64))

        assert strangers[-1].recv(100) == b""
        assert stack.enter_context(contextlib.closing(Companion(jvm.address, jvm.secret))).apps()


def test_a_frame_that_is_replayed_ends_the_connection(jvm, monkeypatch):
    connection, frames = jvm.address.connect(), []
    with contextlib.closing(Channel(connection, jvm.secret)) as channel:
        with monkeypatch.context() as patch:
            patch.setattr(socket.socket, "sendall", lambda _, data: frames.append(data))
            channel.send("press", "home")
        connection.sendall(frames[0])
        assert channel.receive() == [b"ok"]

        connection.sendall(frames[0])
        with pytest.raises(ConnectionError):
            channel.receive()
    wait_until(lambda: jvm.asked)
    assert jvm.asked == ["press home"]


def test_one_client_serves_the_bubble_until_the_secret_changes(jvm):
    heard, overheard = [], []
    engine, other = (Link(jvm.address, jvm.secret, listener.append) for listener in (heard, overheard))
    engine.send("serve")
    with pytest.raises(StepError, match="Another"):
        other.send("serve")

    engine.send("ask", "q1", "Pay $5?", False)
    jvm.emit("answer", "q1", "true", "")
    wait_until(lambda: heard)
    jvm.emit("renew")

    wait_until(lambda: jvm.asked == ["show ready", "ask q1 Pay $5?", "show absent"] and heard[1:] and overheard)
    assert (heard, overheard) == ([["answer", "q1", "true", ""], ["lost"]], [["lost"]])
    with pytest.raises(WrongSecret):
        engine.read("status")


@pytest.mark.parametrize(("state", "after"), [("failed", []), ("working", ["show ready"])])
def test_a_recorder_that_goes_ends_its_recording_and_leaves_a_later_ending_on_show(jvm, state, after):
    engine, recorder = (Link(jvm.address, jvm.secret, lambda event: None) for _ in range(2))
    engine.send("serve")
    recorder.send("watch")
    engine.send("show", state, "Rice")

    recorder.close()
    time.sleep(0.3)
    engine.close()

    wait_until(lambda: "show absent" in jvm.asked)
    assert jvm.asked == ["show ready", "show recording", f"show {state} Rice", *after, "show absent"]


def on_the_jvm(classes, exits):
    """Runs the driver's core in the place of the dex, joined to adb's streams."""

    def run(stream):
        command = ["java", "-cp", classes, "dev.tapwright.core.Bench", "driver"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

            def copy_output():
                while data := process.stdout.read(1000):
                    stream.send(Packet.OUTPUT, data)

            threading.Thread(target=copy_output, daemon=True).start()
            while (packet := stream.receive())[0] == Packet.INPUT:
                process.stdin.write(packet[1])
            process.stdin.close()
            exits.append(process.wait(20))
        return exits[-1]

    return run


def test_the_drivers_end_speaks_with_the_real_client_through_adb(classes, adb, wired, monkeypatch):
    monkeypatch.setattr(DriverSupervisor, "start_seconds", 30)
    wired.services.run_driver = on_the_jvm(classes, exits := [])
    text, toasts = "牛乳 🥛 <&>" * 900, []

    with contextlib.closing(adb.device(wired, fast=True)) as phone:
        phone.write(text, 0)
        wait_until(lambda: toasts.extend(phone.toasts()) or toasts)
        screen, apps = Screen.of(phone.tree()), phone.apps()
    wait_until(lambda: exits)

    assert (screen.tree.windows[1].children[1].text, screen.keyboard.top) == (text, 1600)
    assert ([app.label for app in apps], toasts[0].text[:5], exits) == (["Café"], "Wrote", [0])
