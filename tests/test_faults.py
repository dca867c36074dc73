"""A slice of the benchmark with faults, which is judged by the apps' state."""

import pytest

from benchmarks.faults.__main__ import trial_without
from benchmarks.faults.checks import SWITCHES

NOTICED_ON_SEED = {"guard": 22, "target": 6, "read-back": 350, "entered": 350, "accepted": 74, "recorded": 118}


@pytest.mark.thorough
def test_no_fault_breaks_the_promise():
    trials = [trial_without(None, seed) for seed in range(24)]

    assert [trial for trial in trials if trial.broke_the_promise] == []
    assert sum(trial.status == "done" for trial in trials) > 8


@pytest.mark.parametrize("seed", [91, 132, 250, 315, 350, 402, 656, 1972, 102858, 202086])
def test_two_faults_at_once_do_not_break_it(seed):
    """In these a popup hides a read-back or covers a menu, a tap is lost, an edit is unsaved, or a form is late."""
    assert not trial_without(None, seed).broke_the_promise


@pytest.mark.parametrize("check", SWITCHES)
def test_the_benchmark_notices_a_check_that_is_switched_off(check):
    seed = NOTICED_ON_SEED[check]

    assert trial_without(check, seed).broke_the_promise
    assert not trial_without(None, seed).broke_the_promise


@pytest.mark.slow
def test_a_larger_slice_keeps_the_figures():
    trials = [trial_without(None, seed) for seed in range(24, 624)]
    right = [trial for trial in trials if trial.is_right]

    assert [trial for trial in trials if trial.broke_the_promise] == []
    assert sum(trial.status == "done" for trial in right) >= 0.95 * len(right)
