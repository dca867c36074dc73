"""On a device with events, the wait for a list is cut to what its app has been seen to need."""

import pytest

from benchmarks.shopping import CART, GROCERIES
from tapwright.clock import VirtualClock
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.runtime.stability import QUIET, Read, Stability
from tests.support import button, field, listing, phone_on, product, screen, text


def results(*titles):
    return screen(listing(*(product(300 + 300 * place, title, "$1") for place, title in enumerate(titles))))


def watch(stability, lists, gap, has_events=True):
    for number in range(lists):
        began = 10.0 * (number + 1)
        first, whole = results(f"Rice {number}"), results("Offer", f"Rice {number}")
        looks = [(first, began, began + 0.1), (whole, began + gap, began + gap + 0.1), (whole, began + gap, began + 4)]
        for index, (seen, changed_at, now) in enumerate(looks):
            stability.note(seen, Read(now - 0.1, now, 0, changed_at if has_events else None, index > 0))
    return stability.shortened(QUIET, results("Tea"))


@pytest.mark.parametrize(("lists", "gap", "quiet"), [(5, 0.3, 0.6), (5, 0.01, 0.25), (4, 0.3, QUIET), (5, 0.9, QUIET)])
def test_it_takes_five_lists_and_leaves_twice_their_longest_gap(lists, gap, quiet):
    assert watch(Stability(), lists, gap) == pytest.approx(quiet)


def test_without_events_it_is_never_cut():
    assert watch(Stability(), 9, 0.3, has_events=False) == QUIET


class WithEvents(PracticeDevice):
    """Hears of each change as the driver does, in simulated time, and takes as long to read and to tap."""

    def __init__(self, phone):
        super().__init__(phone)
        self.clock, self._time, self._input_at = self, phone.clock, 0.0

    def now(self):
        return self._time.now()

    def sleep(self, seconds):
        coming = [due - self.now() + 0.05 for due in self.phone.system.due.values() if due > self.now()]
        self._time.sleep(min([seconds, *coming]))

    wait = sleep

    def changed_at(self):
        return max([self._input_at, *(due for due in self.phone.system.due.values() if due <= self.now())])

    def tree(self):
        self._time.sleep(0.1)
        return super().tree()

    def touch(self, path, seconds):
        self._time.sleep(0.09)
        super().touch(path, seconds)
        self._input_at = self.now()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 100))])
def test_a_list_is_filled_exactly_though_results_come_in_stages_of_random_length(seed):
    sim = PracticePhone(VirtualClock(), seed=seed)

    result = phone_on(WithEvents(sim)).shop(GROCERIES, app="Shop")

    assert (result.status, sim.state.cart, sim.state.orders) == ("done", CART, [])
    assert {"nothing", "Fresh this week", "Join for $4.99"}.isdisjoint(sim.touched)


FORM = screen(listing(field(400, hint="Name"), button(600, "Save")))
SHIFTED = screen(listing(text(320, "An offer"), field(500, hint="Name"), button(700, "Save")))
ELSEWHERE = screen(button(100, "Add"))


def come_to(stability, now, *looks):
    """Leaves for another page and comes back. Gives the wait for the last element, half a second after each look."""
    stability.note(ELSEWHERE, Read(now - 5, now - 5, 0, None, False))
    waits = []
    for place, seen in enumerate(looks):
        for half in 0, 0.5:
            at = now + place + half
            stability.note(seen, Read(at, at, 0, None, at > now))
        waits.append(max(0, stability.seconds_to_wait(seen, seen.elements[-1], is_sure=True)))
    return waits


def test_a_form_that_has_kept_still_is_not_waited_for_again():
    stability = Stability()

    assert [come_to(stability, 10, FORM, FORM), come_to(stability, 20, FORM)] == [[0.5, 0], [0]]
    assert come_to(stability, 30, SHIFTED) == [0.5]


def test_a_form_that_has_once_shifted_is_always_waited_for():
    stability = Stability()
    come_to(stability, 10, FORM, SHIFTED)
    come_to(stability, 20, FORM, FORM)

    assert come_to(stability, 30, FORM) == [0.5]


def test_a_list_of_results_is_waited_for_each_time():
    stability, found = Stability(), screen(listing(field(320, hint="Search"), product(500, "Rice", "$1")))
    come_to(stability, 10, found, found)

    assert come_to(stability, 20, found) == [1]
