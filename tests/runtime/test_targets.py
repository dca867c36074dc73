"""The right target or none."""

import pytest

from tests.support import Slides, button, dialog, dump, listing, node, phone_on, text


def setting(top, name):
    toggle = node((880, top + 20, 1040, top + 120), kind="Switch", checkable=True, clickable=True)
    return node((0, top, 1080, top + 140), text(top + 20, name), toggle, clickable=True)


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ('tap "Allow"', button(900, "Don't allow")),
        ('tap "Follow"', button(900, "Following")),
        ('tap "Settings"', text(900, "You can change this later in the settings of your phone, if you wish to.")),
        ('set "Wi-Fi" on', setting(900, "Wi-Fi calling")),
        ('expect "Connected"', text(900, "Not connected")),
    ],
)
def test_another_label_is_not_the_target(step, shown):
    device = Slides(dump(text(200, "Phone"), shown))

    assert (phone_on(device).do(step).status, device.inputs) == ("failed", [])


def test_a_result_names_the_label_that_was_touched():
    result = phone_on(Slides(dump(button(900, "Open downloads")))).do('tap "downloads"')

    assert "Open downloads" in result.steps[0].change


def test_a_list_is_not_searched_while_the_last_tap_may_still_bring_a_dialog():
    def show(device):
        if device.taps and device.clock.now() > 2.5:
            return dialog(button(1300, "Cancel"))
        rows = [button(300 + 190 * place, f"Cancel order {place}", left=40) for place in range(10)]
        return dump(button(100, "Open"), *[text(100, "Opening")] * len(device.taps), listing(*rows))

    device = Slides(show)
    device.clock.sleep(1)
    phone_on(device).do('tap "Open"', 'tap "Cancel"')

    assert [getattr(sent, "y", sent) for sent in device.inputs] == [150, 1350]


def test_a_whole_label_further_down_beats_a_part_in_view():
    def show(device):
        last = "Notes" if "swipe" in device.inputs else "Shared notes"
        names = [*(f"Folder {number + 9 * (last == 'Notes')}" for number in range(11)), last]
        tops = range(300, 2400, 175)
        rows = [
            node((0, top, 1080, top + 175), text(top + 20, name), clickable=True)
            for top, name in zip(tops, names, strict=True)
        ]
        return dump(node((0, 300, 1080, 2400), *rows, kind="ListView", scrollable=True))

    device = Slides(show)
    phone_on(device).do('tap "Notes"')

    assert (device.inputs[0], len(device.taps)) == ("swipe", 1)
