"""What Android declares, and how its screens move, on devices that stand in for it."""

import pytest

from tapwright.clock import VirtualClock
from tapwright.devices import App
from tapwright.devices.protocol import tree_in
from tapwright.language import Point
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.screen import Screen
from tests.runtime.test_stillness import WithEvents
from tests.support import Slides, button, dump, listing, node, phone_on, text

DISPLAY = (0, 0, 1080, 2400)


def window(kind, box, *children, package="app", active=False):
    root = node(box, *children, package=package)
    return [
        kind.encode(),
        f'<hierarchy width="1080" height="2400" active="{str(active).lower()}">{root}</hierarchy>'.encode(),
    ]


class Linked(Slides):
    """Shows windows as the driver sends them, and reports the clicks that `after_tap` gives."""

    after_tap = ()

    def tree(self):
        self.clock.sleep(0.05)
        return tree_in([field for shown in self.show(self) for field in shown])

    def act(self, key, action, value):
        self.inputs.append(str(action))

    def clicks(self):
        return self.after_tap if self.taps else ()

    def apps(self):
        return [App("app"), App("chat")]


def split_screen(active):
    return [
        window(
            "app", (0, 0, 1080, 1200), text(100, "Inbox"), button(300, "Ann"), package="chat", active=active == "chat"
        ),
        window("app", (0, 1200, 1080, 2400), text(1300, "Settings"), button(1500, "Reset"), active=active == "app"),
    ]


@pytest.mark.parametrize(("active", "labels"), [("chat", ["Inbox", "Ann"]), ("app", ["Settings", "Reset"])])
def test_a_split_screen_is_the_active_apps_half(active, labels):
    screen = Screen.of(Linked(lambda _: split_screen(active)).tree())

    assert (screen.app, [element.label for element in screen.elements]) == (active, labels)


def test_a_point_in_the_other_half_belongs_to_the_other_app():
    for active in "chat", "app":
        screen = Screen.of(Linked(lambda _, active=active: split_screen(active)).tree())

        assert [screen.owner_at(Point(900, y)) for y in (350, 1550)] == ["chat", "app"]


def test_a_chat_head_hides_only_what_is_under_it():
    page = window("app", DISPLAY, text(100, "Top"), text(1200, "Under", 940, 1060), text(2200, "Foot"), active=True)
    head = window("system", (920, 1150, 1080, 1310), package="com.android.systemui")

    assert [element.label for element in Screen.of(tree_in(page + head)).elements] == ["Top", "Foot"]


def test_the_status_bar_is_left_out_beside_a_menu_near_the_top():
    menu = window("app", (600, 100, 1060, 520), button(120, "Sort"), button(320, "Share"), active=True)
    bar = window("system", (0, 0, 1080, 90), text(10, "9:41"), package="com.android.systemui")

    screen = Screen.of(tree_in(menu + bar))

    assert ([element.label for element in screen.elements], screen.is_modal) == (["Sort", "Share"], True)


@pytest.mark.parametrize(
    ("clicks", "status"),
    [(["1:a"], "done"), (["1:"], "done"), (["1:b"], "failed"), (["2:"], "failed"), ([], "unverified")],
)
def test_a_tap_is_proved_only_by_a_click_on_its_own_button(clicks, status):
    def show(device):
        buttons = [
            button(top, name, key=key, drawing_order="1")
            for top, name, key in ((300, "Next", "1:a"), (500, "Skip", "1:b"))
        ]
        return [window("app", DISPLAY, text(100, f"Page {len(device.taps)}"), *buttons, active=True)]

    device = Linked(show)
    device.after_tap = clicks

    assert (phone_on(device).do('tap "Next"').status, len(device.taps)) == (status, 1)


def test_a_list_that_only_slides_on_is_no_effect_of_a_tap():
    def show(device):
        rows = [
            text(400 + 200 * at - 90 * len(device.taps), f"Pear {at}", key=f"1:{at}", clickable=True) for at in range(6)
        ]
        return [window("app", DISPLAY, text(100, "Choose one of these for your basket"), listing(*rows), active=True)]

    result = phone_on(Linked(show)).do('tap "Pear 3"')

    assert result.status == "unverified"


def test_a_row_that_a_turned_page_would_hide_behind_the_bar_is_still_found():
    def show(device):
        first = 12 * device.inputs.count("scroll-forward") - 3 * device.inputs.count("swipe")
        rows = [text(200 * at, f"Row {first + at}", key=f"1:{at}", row=str(first + at)) for at in range(12)]
        rows = node(DISPLAY, *rows, kind="ListView", key="1:list", actions="scroll-forward")
        return [window("app", DISPLAY, rows, active=True), window("system", (0, 2200, 1080, 2400), package="systemui")]

    device = Linked(show)

    assert (phone_on(device).do('scroll to "Row 11" exactly').status, device.inputs[0]) == ("done", "scroll-forward")


def test_a_search_that_gives_up_says_so():
    def show(device):
        return dump(listing(*(text(400 + 200 * at, f"Row {len(device.inputs)}.{at}") for at in range(9))))

    assert "gave up before the end" in phone_on(Slides(show)).do('scroll to "Paneer"').reason


def test_an_app_that_changes_without_events_is_read_five_times_a_second():
    class Silent(Slides):
        def changed_at(self):
            return 0.0

        def front_window(self):
            return "app", "1"

        def touch(self, path, seconds):
            self.tapped_at = self.clock.now()
            super().touch(path, seconds)

    def show(device):
        said = "Idle" if not device.taps else "Weighing" if device.clock.now() < device.tapped_at + 2.6 else "450 g"
        return dump(text(100, said), button(300, "Weigh"))

    device = Silent(show)

    assert phone_on(device).do('tap "Weigh"', 'wait for "450 g"').status == "done"
    assert device.clock.now() - device.tapped_at < 2.9  # simulated time


def test_the_practice_phones_list_coasts_and_a_tap_only_stops_it(sim):
    device = PracticeDevice(sim)
    phone_on(device).do('open "Shop"')

    device.touch([Point(540, 1800), Point(540, 1000)], 0.5)
    device.touch([Point(300, 1200)], 0)

    assert (sim.touched[-1], sim.state.pages.get("Shop", [])) == ("a moving list", [])


def test_no_tap_meets_a_moving_list_however_calm_the_app_has_been():
    sim = PracticePhone(VirtualClock())
    sim.system.pace = 0
    phone = phone_on(WithEvents(sim))
    for query in "rice", "milk", "tea", "oil":
        phone.run(f"search for {query}", app="Shop")
    phone.do('type "e\\n"')

    phone.do("swipe up", 'tap "ADD" nth 2')

    assert ("a moving list" in sim.touched, len(sim.state.cart)) == (False, 1)
