"""Shows a lesson by doing it on any device, with no display: each act is told to the recording as a device would."""

import contextlib
import queue
import threading

from tapwright.language import Selector
from tapwright.screen import Screen
from tapwright.screen.gestures import FingerTouch, Keystroke, Onset
from tapwright.screen.resolve import matches


def show(phone, task, *acts):
    """An act is a label to touch, a pair of a label and its row, or ">" and what the focused field then holds."""
    doer = _Doer(phone.device, acts)
    return phone.take_lesson(task, None, doer, by_finger=True)


class _Doer:
    def __init__(self, device, acts):
        self._device, self._finished = device, threading.Event()
        self._events = (event for act in acts for event in self._perform(act))
        device.watch_touches = lambda: contextlib.nullcontext(self)

    def tell(self, message):
        pass

    def read(self):
        self._finished.wait()

    def get(self, *, timeout):
        for event in self._events:
            return event
        self._finished.set()
        raise queue.Empty

    def _perform(self, act):
        self._device.clock.sleep(0.3)
        tree = self._device.tree()
        yield Onset(tree)
        label, *row = [act] if isinstance(act, str) else act
        if label.startswith(">"):
            self._device.write(label[1:], 40)
            yield Keystroke()
            return
        element = matches(Screen.of(tree), Selector(label, tuple(row)))[0]
        point = next((span.bounds.centre for span in element.spans if span.text == label), element.point)
        self._device.touch([point], 0)
        yield FingerTouch(point, point, 0.05)
