"""Gestures that a person shows with a finger."""

import contextlib
import queue

import pytest

from tapwright.language import Point
from tapwright.policies.teaching.finger import RECORDING
from tapwright.screen.gestures import FingerTouch
from tests.controls.android import Board, Sounds
from tests.support import Slides, button, dump, node, phone_on, text


class Finger:
    """Makes one gesture when the lesson is ready for it, and then ends the lesson."""

    def __init__(self, device, effect, *touches):
        self.effect, self.touches = effect, list(touches)
        self.queue = queue.SimpleQueue()
        device.watch_touches = lambda: contextlib.nullcontext(self.queue)

    def tell(self, message):
        if message == RECORDING:
            self.effect()
            for touch in self.touches:
                self.queue.put(touch)

    def read(self):
        pass


def test_a_drag():
    app, start, end = Board(), Point(270, 450), Point(810, 240)
    finger = Finger(app, lambda: app.drag(start, end), FingerTouch(start, end, 1.5))
    phone_on(app).take_lesson("move Milk to Done", None, finger, by_finger=True)

    result = phone_on(app).run("move Tea to Done")

    assert (result.status, app.columns) == ("done", {"To do": ["Eggs"], "Done": ["Rice", "Milk", "Tea"]})


def test_a_slider():
    app = Sounds()
    finger = Finger(app, lambda: app.values.update(Volume=80), FingerTouch(Point(540, 530), Point(779, 530), 0.4))
    phone_on(app).take_lesson("turn the volume to 80", None, finger, by_finger=True)

    result = phone_on(app).run("turn the volume to 35")

    assert (result.status, app.values) == ("done", {"Volume": 35, "Bass": 3})


@pytest.mark.parametrize(("label", "step"), [("Photo", 'double tap "Photo"'), ("Save", 'tap "Save"')])
def test_a_double_tap_is_kept_unless_it_would_save_twice(label, step):
    said = ["Not liked"]
    app, touch = Slides(lambda _: dump(text(300, said[-1]), button(600, label))), Point(900, 650)
    finger = Finger(
        app, lambda: said.append("Liked"), *(FingerTouch(touch, touch, 0.05, is_repeat) for is_repeat in (False, True))
    )

    result = phone_on(app).take_lesson("like it", None, finger, by_finger=True)

    assert [done.step for done in result.steps] == [step]


@pytest.mark.parametrize(("view", "steps"), [("overview_panel", []), ("workspace", ["press back"])])
def test_recents_is_not_taken_for_back_in_any_language(view, steps):
    shown = [dump(text(300, "Wecker"), button(600, "Neu"))]
    launcher = dump(node((0, 0, 1080, 2200), button(900, "Uhr"), id=f"launcher:id/{view}"), package="launcher")
    app, touch = Slides(lambda _: shown[-1]), Point(850, 2340)
    finger = Finger(app, lambda: shown.append(launcher), FingerTouch(touch, touch, 0.05))

    result = phone_on(app).take_lesson("leave", None, finger, by_finger=True)

    assert [done.step for done in result.steps] == steps
