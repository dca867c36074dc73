"""The touches that the companion's cover catches."""

import queue

import pytest

from tapwright.devices.companion.watching import CaughtTouches
from tapwright.screen import Tree


def test_an_impatient_second_touch_is_not_passed_on_to_the_next_page():
    passed = []
    caught = CaughtTouches(lambda: Tree(()), passed.append)
    for _ in range(2):
        caught.hear(["touched", "10", "20", "10", "20", "50"])

    caught.get(timeout=0), caught.get(timeout=0)

    with pytest.raises(queue.Empty):
        caught.get(timeout=0)
    assert len(passed) == 1
