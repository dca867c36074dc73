"""What Android declares, and how its screens move, on devices that stand in for it."""

from dataclasses import replace

import pytest

from tapwright.clock import VirtualClock
from tapwright.devices import App
from tapwright.devices.protocol import tree_in
from tapwright.language import Point, Selector, SetTo
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.runtime.locating import target_on
from tapwright.screen import Screen
from tests.runtime.test_stability import WithEvents
from tests.support import Slides, button, dialog, dump, field, listing, node, phone_on, product, screen, text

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
        return tree_in([part for shown in self.show(self) for part in shown])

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
    seen = Screen.of(Linked(lambda _: split_screen(active)).tree())

    assert (seen.app, [element.label for element in seen.elements]) == (active, labels)


def test_a_point_in_the_other_half_belongs_to_the_other_app():
    for active in "chat", "app":
        seen = Screen.of(Linked(lambda _, active=active: split_screen(active)).tree())

        assert [seen.owner_at(Point(900, y)) for y in (350, 1550)] == ["chat", "app"]


def test_a_chat_head_hides_only_what_is_under_it():
    page = window("app", DISPLAY, text(100, "Top"), text(1200, "Under", 940, 1060), text(2200, "Foot"), active=True)
    head = window("system", (920, 1150, 1080, 1310), package="com.android.systemui")

    assert [element.label for element in Screen.of(tree_in(page + head)).elements] == ["Top", "Foot"]


def test_the_status_bar_is_left_out_beside_a_menu_near_the_top():
    menu = window("app", (600, 100, 1060, 520), button(120, "Sort"), button(320, "Share"), active=True)
    bar = window("system", (0, 0, 1080, 90), text(10, "9:41"), package="com.android.systemui")

    seen = Screen.of(tree_in(menu + bar))

    assert ([element.label for element in seen.elements], seen.is_modal) == (["Sort", "Share"], True)


@pytest.mark.parametrize(
    ("clicks", "status"),
    [(["1:a"], "done"), (["1:"], "done"), (["1:b"], "failed"), (["2:"], "failed"), ([], "done")],
)
def test_a_tap_fails_if_only_something_else_took_a_click(clicks, status):
    def show(device):
        buttons = [
            button(top, name, key=key, drawing_order="1")
            for top, name, key in ((300, "Next", "1:a"), (500, "Skip", "1:b"))
        ]
        return [window("app", DISPLAY, text(100, f"Page {len(device.taps)}"), *buttons, active=True)]

    device = Linked(show)
    device.after_tap = clicks

    assert (phone_on(device).do('tap "Next"').status, len(device.taps)) == (status, 1)


def test_a_suggestion_that_took_the_tap_is_no_effect_of_the_button():
    def show(device):
        said = "Cambodia" if device.taps else "Ca"
        country = node(
            (40, 100, 1040, 200), kind="AutoCompleteTextView", text=said, hint="Country", focused=True, key="1:a"
        )
        return [window("app", DISPLAY, country, button(300, "Next", key="1:b"), active=True)]

    assert phone_on(Linked(show)).do('tap "Next"').status == "unverified"


def test_a_stray_click_in_a_notification_is_not_quoted():
    page = window("app", DISPLAY, text(900, "Welcome"), button(1000, "Next", key="1:a"), active=True)
    code = text(200, "Your code is 481516", key="2:a", package="systemui")
    device = Linked(lambda _: [page, window("system", (20, 100, 1060, 500), code, package="systemui")])
    device.after_tap = ["2:a"]

    result = phone_on(device).do('tap "Next"')

    assert (result.status, "481516" in result.reason) == ("failed", False)


@pytest.mark.parametrize("box", [(0, 0, 540, 2400), (0, 1200, 1080, 2400)])
def test_half_of_a_split_screen_is_no_dialog(box):
    other = window("app", (540, 0, 1080, 1200), text(100, "Inbox", 600, 900), package="chat")
    own = window("app", box, text(1300, "Draft", 40, 300), button(1500, "Close", 40, 300), active=True)

    assert not Screen.of(tree_in(other + own)).is_modal


def test_a_switch_in_the_same_place_on_another_page_proves_nothing():
    def show(device):
        title, name = ("Backup options", "Use mobile data") if device.taps else ("Settings", "Backup")
        switch = node((0, 300, 1080, 450), kind="Switch", text=name, checkable=True, checked=bool(device.taps))
        return dump(text(100, title), switch)

    assert phone_on(Slides(show)).do('set "Backup" on').status == "unverified"


def test_a_rating_with_no_stars_declared_is_not_wiped():
    bar = node(
        (40, 300, 540, 400),
        kind="RatingBar",
        desc="Rating",
        key="1:a",
        drawing_order="1",
        range="0 10 6",
        actions="set-progress",
    )
    device = Linked(lambda _: [window("app", DISPLAY, text(100, "Review"), bar, active=True)])

    assert (phone_on(device).do('set "Rating" to 1').status, device.inputs) == ("failed", [])


def test_a_counted_row_at_the_foot_of_a_stock_dump_is_not_scrolled_for():
    class Stock(Slides):
        def tree(self):
            return replace(super().tree(), omits_bars=True)

    rows = [button(top, "Open") for top in (400, 1300, 2210)]
    device = Stock(dump(text(100, "Your files"), node((0, 300, 1080, 2400), *rows, kind="ListView")))

    phone_on(device).do('tap "Open" nth 3')

    assert device.inputs == [Point(900, 2227)]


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


def test_a_button_that_overflows_its_sheet_is_not_touched_through_the_keyboard():
    sheet = node((0, 900, 1080, 1500), field(1200, "250", hint="Amount", focused=True), button(1480, "Add now"))
    keys = node((0, 1500, 1080, 2400), text="9", clickable=True, package="keyboard")
    page = window("app", DISPLAY, text(100, "New loan"), sheet, active=True)
    device = Linked(
        lambda device: [page] if device.inputs else [page, window("keyboard", DISPLAY, keys, package="keyboard")]
    )

    phone_on(device).do('tap "Add now"')

    assert device.inputs == ["back", Point(900, 1530)]


def test_a_button_that_opens_a_picker_does_not_stand_for_the_field_of_its_card():
    parts = [
        text(920, "Add task"),
        field(1020, "Renew"),
        text(1130, "Set a reminder"),
        button(1220, "Select date"),
        button(1360, "Add"),
    ]
    shown = screen(node((20, 900, 1060, 1500), *parts, clickable=True))

    assert shown.elements[-2].card is not None
    assert target_on(shown, SetTo(Selector("Select date"), "2027-03-31")).label == "Select date"


def test_a_wheel_is_named_by_the_caption_above_it():
    wheel = [button(400, "10", 40, 200), field(500, "1", 40, 200), button(600, "2", 40, 200)]

    assert target_on(screen(text(300, "Priority:"), *wheel), SetTo(Selector("Priority"), "8")).value == "1"


def test_a_title_and_a_bare_field_are_no_blank_screen():
    assert not screen(text(100, "Transcript"), field(2200)).is_blank


def test_a_rows_button_is_not_touched_through_a_floating_one():
    rows = [product(top, name, "$2", control="Open") for top, name in ((1500, "Rice"), (1900, "Oats"))]
    floating = node((800, 2040, 1060, 2190), node((880, 2080, 980, 2150)), clickable=True)
    device = Slides(dump(text(100, "Your pantry"), listing(*rows), floating))

    phone_on(device).do('tap "Open" in "Oats"')

    assert device.taps == [Point(780, 2100)]


def test_no_swipe_is_sent_while_a_tap_may_yet_bring_a_dialog():
    class Opening(Slides):
        def touch(self, path, seconds):
            self.tapped_at = self.clock.now()
            super().touch(path, seconds)

    def show(device):
        if len(device.taps) == 1 and device.clock.now() > device.tapped_at + 0.15:
            return dialog(text(950, "Are you sure of this?"), button(1300, "Cancel"))
        rows = [button(300 + 200 * at, f"Show the cancel dialog {at}", left=40) for at in range(9)]
        return dump(text(100, f"Dialogs {len(device.taps)}"), listing(*rows))

    device = Opening(show)
    phone_on(device).do('tap "Show the cancel dialog 1"', 'tap "Cancel"')

    assert device.inputs == [Point(540, 550), Point(900, 1350)]
