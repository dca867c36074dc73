"""On a device with events, the wait for a list is cut to what its app has been seen to need."""

import pytest

from tapwright.runtime.stillness import QUIET, Read, Stillness
from tests.support import listing, product, screen


def results(*titles):
    return screen(listing(*(product(300 + 300 * place, title, "$1") for place, title in enumerate(titles))))


def watch(stillness, lists, gap, has_events=True):
    for number in range(lists):
        began = 10.0 * (number + 1)
        first, whole = results(f"Rice {number}"), results("Offer", f"Rice {number}")
        looks = [(first, began, began + 0.1), (whole, began + gap, began + gap + 0.1), (whole, began + gap, began + 4)]
        for index, (seen, changed_at, now) in enumerate(looks):
            stillness.note(seen, Read(now - 0.1, now, 0, changed_at if has_events else None, index > 0))
    return stillness.shortened(QUIET, results("Tea"))


@pytest.mark.parametrize(("lists", "gap", "quiet"), [(3, 0.3, 0.65), (2, 0.3, QUIET), (3, 0.9, QUIET)])
def test_it_takes_three_lists_and_leaves_twice_their_longest_gap(lists, gap, quiet):
    assert watch(Stillness(), lists, gap) == pytest.approx(quiet)


def test_without_events_it_is_never_cut():
    assert watch(Stillness(), 5, 0.3, has_events=False) == QUIET
