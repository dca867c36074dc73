"""The tests that a routine must pass on its lesson's own screens."""

import pytest

from tapwright.language import HasValue, Selector, Tap
from tapwright.learning.checks import is_proof
from tapwright.learning.demonstration import Move
from tapwright.learning.rehearsal import repeats
from tests.support import button, field, screen, text


@pytest.mark.parametrize(("held_before", "proves"), [("5", True), ("7", False)])
def test_a_check_that_passed_before_the_last_step_is_no_proof(held_before, proves):
    before, after = (screen(field(300, held, hint="Seats"), button(600, "Go")) for held in (held_before, "7"))
    tap = Move(Tap(Selector("Go")), before, after, before.elements[-1])

    assert is_proof(HasValue(Selector("Seats"), "7"), [tap], after) is proves


@pytest.mark.parametrize(("label", "is_repeated"), [("Save", True), ("Back", False), ("Nowhere", False)])
def test_a_step_repeats_a_move_only_if_it_finds_the_same_target(label, is_repeated):
    form = screen(text(100, "Locker"), button(400, "Back"), button(600, "Save"))
    shown = Move(Tap(Selector("Save")), form, form, form.elements[-1])

    assert repeats(Tap(Selector(label)), shown) is is_repeated
