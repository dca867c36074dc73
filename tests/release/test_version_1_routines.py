"""Each kind of line that a version 1 routine may hold does what it did when it was written."""

import pytest

from tests.support import Slides, button, dump, listing, node, phone_on, product, text


@pytest.fixture
def store(home):
    def write(phrase, steps, slots="", app="App", package="app"):
        file = home / "apps" / "app" / "routines" / "stored.toml"
        file.parent.mkdir(parents=True)
        head = f'version = 1\napp = "{app}"\npackage = "{package}"\nphrases = ["{phrase}"]\n'
        file.write_text(f"{head}steps = '''\n{steps}\n'''\n[slots]\n{slots}\n")
        return file

    return write


def tapped(device):
    return [tap.y for tap in device.taps]


def test_a_label_must_be_whole(store):
    store("ring the bell", 'tap "Ring"')
    device = Slides(dump(text(100, "Door"), button(500, "Ring twice")))

    assert (phone_on(device).run("ring the bell").status, tapped(device)) == ("failed", [])


@pytest.mark.parametrize(("written", "shown"), [("Ring", "Ring twice"), ("Bells 2", "Bells 7")])
def test_loosely_takes_a_part_of_a_label_or_another_count(store, written, shown):
    store("ring the bell", f'loosely tap "{written}"')
    device = Slides(dump(text(100, "Door"), button(500, shown)))

    phone_on(device).run("ring the bell")

    assert tapped(device) == [550]


@pytest.mark.parametrize(("shown", "status"), [("Rung at 6:15 today", "done"), ("Rung at 7:15 today", "failed")])
def test_a_loose_check_takes_a_part_of_a_label_but_no_other_number(store, shown, status):
    store("ring the bell", 'tap "Ring"\nloosely expect "Rung at 6:15"')
    device = Slides(lambda device: dump(text(100, shown if device.taps else "Door"), button(500, "Ring")))

    assert phone_on(device).run("ring the bell").status == status


@pytest.mark.parametrize("control", [button(500, "Chime"), button(500, "Knock", id="app:id/bell")])
def test_or_names_another_label_or_an_id(store, control):
    store("ring the bell", 'tap "Ring"\n    or tap "Chime"\n    or id "app:id/bell"')
    device = Slides(dump(text(100, "Door"), button(300, "Leave"), control))

    phone_on(device).run("ring the bell")

    assert tapped(device) == [550]


@pytest.mark.parametrize(("extra", "taps"), [([], [550]), ([button(900, "Skip tour")], [950, 550])])
def test_optional_skips_a_target_that_is_not_there(store, extra, taps):
    store("ring the bell", 'optional tap "Skip tour"\ntap "Ring"')
    device = Slides(dump(text(100, "Door"), button(500, "Ring"), *extra))

    phone_on(device).run("ring the bell")

    assert tapped(device) == taps


def test_anywhere_looks_behind_each_tab(store):
    def show(device):
        chosen = next((tap.x // 300 for tap in reversed(device.taps) if tap.y < 300), 0)
        tabs = [button(150, name, 300 * n, 300 * n + 290, selected=n == chosen) for n, name in enumerate("ABC")]
        return dump(node((0, 150, 900, 250), *tabs), button(900, ["ivy", "oak", "elm"][chosen]))

    store("plant {tree}", 'anywhere tap "{tree}"', 'tree = { type = "text" }')
    device = Slides(show)

    phone_on(device).run("plant elm")

    assert [(tap.x // 300, tap.y) for tap in device.taps[:-1]] == [(1, 200), (2, 200)]
    assert tapped(device)[-1] == 950


@pytest.mark.parametrize(("before", "after", "status"), [(1, 0, "done"), (2, 1, "done"), (1, 1, "failed")])
def test_absent_holds_once_one_of_them_has_gone(store, before, after, status):
    def show(device):
        rows = [product(300 + 300 * n, "Tea", "$2", control=None) for n in range(after if device.taps else before)]
        return dump(text(100, f"Pantry {len(device.taps)}"), listing(*rows), button(2250, "Use one"))

    store("use some tea", 'tap "Use one"\nabsent expect "Tea"')

    assert phone_on(Slides(show)).run("use some tea").status == status


def test_a_check_that_held_from_the_start_proves_nothing(store):
    store("ring the bell", 'tap "Ring"\nexpect "Rung"')

    assert phone_on(Slides(dump(text(100, "Rung"), button(500, "Ring")))).run("ring the bell").status == "unverified"


def test_a_padded_number_finds_its_plain_label_and_a_case_is_changed(store):
    store(
        "row {n} seat {seat}", 'tap "{n:02}"\ntap "{seat:upper}"', 'n = { type = "number" }\nseat = { type = "text" }'
    )
    device = Slides(dump(text(100, "Rows"), button(500, "6"), button(700, "b"), button(900, "B")))

    phone_on(device).run("row 6 seat b")

    assert tapped(device) == [550, 950]


def test_a_label_that_is_now_another_form_of_its_word_is_still_found(store):
    store("buzz", 'tap "Vibrate"')
    device = Slides(dump(text(100, "Sound"), button(500, "Vibration")))

    phone_on(device).run("buzz")

    assert tapped(device) == [550]


def test_the_examples_own_row_must_be_that_very_row(store):
    store("get {name}", 'tap "ADD" in "{name}"', 'name = { type = "text", example = "Tea", row = ["green"] }')
    device = Slides(dump(listing(product(300, "Tea", "black"), product(600, "Tea", "green"))))

    phone_on(device).run("get Tea")

    assert tapped(device) == [800]


def test_a_list_is_done_for_each_value_and_only_turns_the_others_off(store, phone, sim):
    days = 'days = { type = "list", options = ["Monday", "Tuesday", "Friday", "Sunday"] }'
    steps = 'tap "Add alarm"\nset "Monday" on\nonly set "{days}" on\ntap "Save"'
    store("wake me on {days} (early)", steps, days, "Clock", "dev.tapwright.clock")

    phone.run("wake me on Fri and Sunday (early)")

    assert sim.state.alarms[-1]["days"] == ["Friday", "Sunday"]


def test_do_hands_a_clause_to_a_skill_and_count_to_works_a_stepper(store, phone, sim):
    steps = 'do "search for {item}"\ntap "ADD" in "{item}"\ncount to "{n}" with "+" in "{item}"'
    slots = 'item = { type = "text" }\nn = { type = "number" }'
    store("fetch {n} of {item}", steps, slots, "Shop", "dev.tapwright.shop")

    result = phone.run("fetch three of Brown Rice")

    assert (result.status, sim.state.cart) == ("done", {"Brown Rice 1 kg": 3})
