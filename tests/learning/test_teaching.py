import pytest

from tapwright import read_screen
from tapwright.devices.android.touches import Panel, touches
from tapwright.language import Key, Point, Selector
from tapwright.policies.teaching.touches import is_enter_key, is_on_keyboard
from tapwright.practice import PracticeDevice
from tapwright.screen import Bounds, Screen
from tapwright.screen.gestures import FingerTouch, Onset
from tapwright.screen.resolve import resolve
from tests.adb import wait_until
from tests.cli.test_commands import practice
from tests.learning.test_routines import ASKED, STEPS, TAUGHT, routine_file, summary
from tests.models.mock import Scripted
from tests.support import button, dialog, field, phone_on


def test_at_the_prompt_by_number_and_label_with_undo(home, phone, sim):
    lines = [
        "2",
        "undo",
        "Add alarm",
        "nonsense",
        *STEPS[1:3],
        "Monday",
        "undo",
        "undo",
        STEPS[2],
        "Tuesday",
        "Vibrate",
        '"Save"',
        "done",
    ]

    ran = practice("teach", TAUGHT, "--app", "Clock", input="\n".join(lines))
    phone.run(ASKED)

    assert (ran.exit_code, ran.stdout.count("Undone.")) == (0, 3)
    assert '"nonsense" is not on the screen' in ran.stdout
    assert summary(sim) == [("12:30 PM", ["Friday", "Sunday"], False)]


def test_quitting_or_a_failed_step_teaches_nothing(home, phone):
    assert practice("teach", TAUGHT, "--app", "Clock", input="Add alarm\nquit\n").exit_code == 1
    assert phone.teach(TAUGHT, ['tap "Add alarm"', 'tap "Nothing"'], app="Clock").status == "failed"
    assert not list(home.glob("apps/*/routines/*"))


def test_with_a_model_the_notes_are_richer(sim, home):
    phone_on(PracticeDevice(sim), model=Scripted('SUCCESS "Starts a new alarm."')).teach(
        "add one", STEPS[:1], app="Clock"
    )

    assert "Starts a new alarm." in (home / "apps" / "clock" / "notes.toml").read_text()


class Person:
    """Does each thing once the phone has been read a few times since the last, which a person's own pace allows."""

    def __init__(self, daemon, device, *acts):
        self.daemon, self.acts, self.told, self.reads = daemon, acts, [], 0
        read_tree = device.tree

        def counted():
            tree = read_tree()
            self.reads += 1
            return tree

        device.tree = counted

    def tell(self, message):
        self.told.append(message)

    def read(self):
        wait_until(lambda: self.daemon.services.fingers.listeners)
        for acts in self.acts:
            for act in acts.split("|"):
                self.do(act)
            wanted = self.reads + 4
            wait_until(lambda wanted=wanted: self.reads >= wanted)

    def do(self, act):
        fingers = self.daemon.services.fingers
        if act.startswith(">"):
            fingers.type(act[1:])
        elif act == "the Home button":
            fingers.touch(Point(540, 2370))
            self.daemon.shell.phone.press(Key.HOME)
        else:
            fingers.touch(resolve(Screen.of(PracticeDevice(self.daemon.shell.phone).tree()), Selector(act)).point)


def test_by_finger_through_adb_with_typed_text(adb, wired, sim, home):
    device = adb.device(wired)
    person = Person(wired, device, "Search products", ">garlic\n", "ADD")

    result = phone_on(device).take_lesson("I need garlic", "Shop", person, by_finger=True)
    phone_on(PracticeDevice(sim)).run("I need honey")

    assert result.status == "done", result
    assert sim.state.cart == {"Garlic 100 g": 1, "Honey 340 g": 1}, routine_file(home).read_text()


def test_home_on_the_bar_is_known_by_the_screen_that_follows(adb, wired):
    device = adb.device(wired)
    person = Person(wired, device, "Market", "the Home button")

    result = phone_on(device).take_lesson("look at Market", "Clock", person, by_finger=True)

    assert result.steps[-1].step == "press home", result.reason


def test_under_a_dialog_only_the_displays_own_corner_is_the_enter_key():
    box, display = read_screen(dialog(field(1000, focused=True), button(1380, "SAVE"))), Bounds(0, 0, 1080, 2400)
    save, letter, enter = (FingerTouch(at, at, 0.05) for at in (Point(950, 1430), Point(1000, 1700), Point(1000, 2250)))

    assert [is_on_keyboard(touch, box, box.focused_field, display) for touch in (save, letter, enter)] == [
        False,
        True,
        True,
    ]
    assert [is_enter_key(touch, display) for touch in (save, letter, enter)] == [False, False, True]


def test_a_touch_with_no_fresh_frame_is_reported_and_not_guessed_at(adb, wired, home):
    device = adb.device(wired)
    person = Person(wired, device, "Add alarm|Friday|Save")

    result = phone_on(device).take_lesson("add one", "Clock", person, by_finger=True)

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert 'missed a touch that came before the screen could be read (after `tap "Add alarm"`)' in result.reason
    assert result.reason.count("a touch that came before") == 1


@pytest.mark.parametrize(
    ("rotation", "size", "point"), [(0, (1000, 2000), Point(250, 200)), (1, (2000, 1000), Point(200, 750))]
)
def test_raw_touches_are_scaled_and_turned_and_a_second_finger_is_ignored(rotation, size, point):
    events = [
        "TRACKING_ID 00000001",
        "POSITION_X 00000019",
        "POSITION_Y 0000000a",
        "SLOT 00000001",
        "POSITION_X 00000060",
        "SLOT 00000000",
    ]
    lines = [f"[   1.000000] EV_ABS       ABS_MT_{event}" for event in events]
    lines += ["[   1.000000] EV_SYN SYN_REPORT 00000000", "[   1.500000] EV_ABS ABS_MT_TRACKING_ID ffffffff"]

    assert list(touches(lines, {"panel": Panel(range(100), range(100))}, *size, rotation)) == [
        Onset(),
        FingerTouch(point, point, 0.5),
    ]
