"""What must hold before a commit, and after it, for a run to be `done`."""

import pytest

from tapwright.language import Absent, Selector
from tapwright.runtime import Observation, evidence_for
from tests.models.apps import chores
from tests.models.mock import Scripted
from tests.support import Slides, button, dialog, dump, field, node, phone_on, screen, text


@pytest.mark.parametrize(("is_lost", "status", "saves"), [(False, "done", 1), (True, "failed", 0)])
def test_a_value_that_is_lost_after_a_dialogs_ok_stops_the_forms_own_commit(is_lost, status, saves):
    def show(device):
        if len(device.taps) < 2:
            device.closed_at = device.clock.now()
        if len(device.taps) == 1:
            return dialog(text(950, "Pick a colour"), button(1300, "OK"))
        if len(device.taps) == 3:
            return dump(text(150, "Contacts"), text(300, "Contact saved"))
        typed = "".join(sent for sent in device.inputs if isinstance(sent, str))
        is_redrawn = device.clock.now() - device.closed_at > 0.8
        box = field(300, "" if is_lost and is_redrawn else typed, hint="Phone", focused=True)
        return dump(text(150, "Contact"), box, button(450, "Colour"), button(600, "Save"))

    device = Slides(show)
    result = phone_on(device).run("type 555 0199 into Phone, then tap Colour, then tap OK, then tap Save")

    assert (result.status, [tap.y for tap in device.taps].count(650)) == (status, saves), result.reason


@pytest.mark.parametrize(("instead", "has_gone"), [("Eggs", True), ("Loading…", False)])
def test_a_row_has_not_gone_while_its_page_is_loading(instead, has_gone):
    before, after = (screen(text(100, "Pantry"), text(300, row)) for row in ("Milk", instead))

    assert bool(evidence_for(Absent(Selector("Milk")), Observation(after, earlier=[before]))) is has_gone


@pytest.mark.parametrize(("stays_for", "status"), [(60, "done"), (0.8, "failed")])
def test_a_switch_that_springs_back_is_not_set(stays_for, status):
    def show(device):
        if not device.taps:
            device.off_at = device.clock.now()
        is_on = bool(device.taps) and device.clock.now() - device.off_at < stays_for
        switch = node((40, 500, 1040, 600), kind="Switch", text="Backup", checkable=True, checked=is_on)
        return dump(text(150, "Options"), switch)

    result = phone_on(Slides(show)).run("turn on Backup")

    assert (result.status, "has gone back to off" in result.reason) == (status, status == "failed")


@pytest.mark.parametrize(("also", "status"), [("", "done"), ('tap "bins"\ntap "Delete"\n', "unverified")])
def test_a_model_that_also_deletes_what_it_was_not_asked_to_is_not_done(also, status):
    model = Scripted(f'set "Star" in "dishes" on\n{also}done', "done")

    result = phone_on(chores(), model=model, allow="delete").run("mark the dishes with a star")

    assert (result.status, "Something was deleted" in result.reason) == (status, bool(also))
