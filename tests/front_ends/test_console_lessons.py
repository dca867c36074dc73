"""Teaching in the console, and its routines' cards. Each job is judged by the phone's own state."""

import pytest

from tapwright.language import Selector
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.apps.weather import forecast
from tapwright.screen import Screen
from tapwright.screen.resolve import resolve
from tests.adb import wait_until
from tests.front_ends.pages import (
    begin_lesson,
    choose,
    console,
    element,
    faults_of,
    hide_keyboard,
    open_tab,
    paste_in,
    press,
    result,
    run_task,
    show,
    type_in,
)
from tests.policies.wording.test_asking import teach_the_alarm
from tests.support import phone_on

pytestmark = pytest.mark.outside


def added(state):
    return [(alarm["time"], alarm["days"], alarm["label"]) for alarm in state().alarms[2:]]


def focused(page):
    return page.evaluate("document.activeElement.name || document.activeElement.id")


def test_a_lesson_loses_nothing_and_ends_in_a_review(visit, state):
    page = visit()
    begin_lesson(page, "set an alarm at 6:15 am each Tuesday", "Clock")
    page.get_by_role("button", name="Undo", disabled=False).wait_for()
    assert focused(page) == "gesture"
    press(page, "Back")
    page.get_by_text("Back left the app").wait_for()
    show(page, "Add alarm")
    show(page, "Hour", "6")
    page.get_by_role("button", name="Hide the keyboard").wait_for()
    assert page.locator("#elements").get_by_role("button", name="Save").count() == 0
    show(page, "Minute", "15")
    show(page, "Monday")
    press(page, "Undo")
    page.get_by_text("Undone.").wait_for()
    page.reload()
    show(page, "Tuesday")
    show(page, "Label", "Oops")
    press(page, "Hide the keyboard")
    assert faults_of(page) == []
    show(page, "Save")
    press(page, "Undo")
    page.get_by_text("cannot be undone").wait_for()
    type_in(page.get_by_role("textbox", name="What you will show"), "wake me at 6:15 am every Tuesday")
    page.keyboard.press("Escape")

    page.locator("#review-sentence").get_by_text("wake me").wait_for()
    assert page.locator("#review-sentence mark").all_inner_texts() == ["6", "15", "am", "Tuesday"]
    assert ('"Oops"' in page.inner_text("#review-facts"), faults_of(page)) == (True, [])
    page.get_by_role("checkbox", name="Oops").uncheck()
    page.locator("#review-facts").get_by_text("Oops").wait_for(state="hidden")
    page.reload()
    press(page, "Save, and try it with other values")
    page.get_by_text("Saved.").wait_for()
    assert focused(page) == "hour"
    page.keyboard.type("7")
    type_in(page.get_by_role("textbox", name="days"), "Friday and Sunday")
    page.keyboard.press("Enter")
    result(page, "Done")

    assert added(state) == [("6:15 AM", ["Tuesday"], "Oops"), ("7:15 AM", ["Friday", "Sunday"], "")]
    page.get_by_text("Worked in 1 of 1 run").wait_for()


def test_a_question_is_taught_by_clicking_its_answer(visit):
    page = visit()
    begin_lesson(page, "what is the sky on Saturday?", "Weather")
    show(page, "15-day forecast")
    page.get_by_role("button", name="Undo", disabled=False).wait_for()
    choose(page.get_by_role("combobox", name="A click on the phone"), "read")
    element(page, "Saturday").click()
    press(page, forecast(None)[3].sky)
    page.locator("#checklist code").get_by_text("read").wait_for()
    press(page, "Finish")
    press(page, "Save, and try it with other values")
    page.get_by_text("Saved.").wait_for()

    page.keyboard.type("Monday\n")

    assert forecast(None)[5].sky in result(page, "Done")


def test_a_table_is_run_through_a_card(visit, state, tmp_path):
    teach_the_alarm()
    (tmp_path / "alarms.csv").write_text("Time;Days\n07:05;Friday\nlate;Monday\n21:30;Sunday\n")
    page = visit()
    open_tab(page, "Routines")

    page.get_by_label("Use a table").set_input_files(tmp_path / "alarms.csv")
    page.get_by_text("2 of 3 rows can be done").wait_for()
    assert faults_of(page) == []
    press(page, "Run every row")

    assert "2 of 3 rows done" in result(page, "Partly done")
    assert [alarm[:2] for alarm in added(state)[-2:]] == [("7:05 AM", ["Friday"]), ("9:30 PM", ["Sunday"])]


def test_a_routine_is_edited_restored_exported_and_imported(visit, home, tmp_path):
    teach_the_alarm()
    (file,) = home.glob("apps/*/routines/*.toml")
    written, page = file.read_text(), visit()
    open_tab(page, "Routines")
    page.get_by_text("More", exact=True).click()
    press(page, "Edit the file")
    editor = page.get_by_role("textbox", name="The file's text")
    line = written[: written.index('type "{hour}"')].count("\n") + 1

    for mistake in 'type "{hour" into', "type {hour} into":
        paste_in(editor, written.replace('type "{hour}" into', mistake, 1))
        press(page, "Save")
        page.get_by_text(f"Not saved. Line {line}:").wait_for()
    assert "‹" not in page.inner_text("#editor [role=alert]")
    paste_in(editor, written.replace('"]\nexamples', '"\nexamples'))
    press(page, "Save")
    page.get_by_text("Not saved. Line 4:").wait_for()
    assert faults_of(page) == []
    paste_in(editor, written.replace("set an alarm", "wake me"))
    press(page, "Save")
    page.get_by_text("Saved.", exact=True).wait_for()
    paste_in(editor, editor.input_value() + "# more")
    assert page.get_by_text("Saved.", exact=True).count() == 0
    press(page, "Close")
    press(page, "Drop them")
    page.locator(".sentence").get_by_text("wake me").wait_for()
    page.get_by_text("More", exact=True).click()
    page.get_by_text("Version 1").click()
    page.locator(".routine li pre").get_by_text("set an alarm").wait_for()
    press(page, "Bring it back")
    wait_until(lambda: file.read_text() == written)

    page.get_by_text("That version is back").wait_for()
    page.get_by_text("More", exact=True).click()
    exported = page.request.get(page.evaluate("document.querySelector('.routine a').href")).body()
    (tmp_path / "shared.toml").write_bytes(b"# From Ann\n" + exported)
    press(page, "Remove")
    press(page, "Remove it")
    page.get_by_text("Nothing has been learned yet").wait_for()
    page.get_by_label("Import a routine").set_input_files(tmp_path / "shared.toml")
    page.get_by_text("Imported.").wait_for()

    assert [own.read_text() for own in home.glob("apps/*/routines/*.toml")] == [f"# From Ann\n{written}"]
    page.get_by_text("Removed routines").click()
    press(page, "Bring it back")
    wait_until(lambda: file.exists() and file.read_text() == written)


def test_a_lesson_that_is_done_on_the_phone_itself(visit, wired, sim):
    page = visit("--device", wired.address, "--no-fast")
    open_tab(page, "Show it")
    page.get_by_role("textbox", name="What you will show").press_sequentially("start a new alarm")
    choose(page.get_by_role("combobox", name="App"), "dev.tapwright.clock")
    press(page, "Record me doing it")
    page.get_by_text("Recording…").wait_for()
    assert page.get_by_role("button", name="Undo").count() == 0

    wired.services.fingers.touch(resolve(Screen.of(PracticeDevice(sim).tree()), Selector("Add alarm")).point)
    press(page, "Finish")

    page.get_by_role("checkbox", name='tap "Add alarm"').wait_for()
    assert page.inner_text("#review-problem") == ""


def test_a_review_takes_keys_outlasts_a_restart_and_guards_a_step(browser, visit, state):
    with console("--device", "practice") as url:
        (page := browser.page).goto(url)
        begin_lesson(page, "add an alarm called Gym", "Clock")
        for step in ("Add alarm",), ("Label", "Gym"):
            show(page, *step)
        hide_keyboard(page)
        show(page, "Save")
        press(page, "Finish")
        type_in(page.get_by_label("Change the words"), "make the alarm Gym")
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.type") == "checkbox"
        page.get_by_role("checkbox", name='tap "Save"').click()
        page.get_by_text("the app may keep nothing").wait_for()
        page.get_by_role("checkbox", name='tap "Save"').click()
        choose(page.get_by_label('Consent for tap "Save"'), "Ask: it sends")
        page.get_by_text("It asks before").wait_for()

    page = visit()
    page.locator("#review-sentence").get_by_text("make the alarm").wait_for()
    press(page, "Save, and try it with other values")
    page.get_by_text("Saved.").wait_for()
    page.keyboard.type("Swim\n")
    press(page, "Decline")
    result(page, "You declined")
    assert [label for *_, label in added(state)] == ["Gym"]
    press(page, "Try again")
    press(page, "Approve")
    result(page, "Done")

    assert [label for *_, label in added(state)] == ["Gym", "Swim"]


def test_each_of_two_cards_with_one_sentence_runs_its_own_routine_and_a_trial_saves_nothing(visit, state, home):
    teach_the_alarm()
    (file,) = home.glob("apps/*/routines/*.toml")
    labelled = file.read_text().replace('commit tap "Save"', 'type "Twin" into "Label"\ncommit tap "Save"')
    file.with_stem("twin").write_text(labelled)
    page = visit()
    open_tab(page, "Routines")
    twin, first = page.locator(".routine", has_text="clock/twin"), page.locator(".routine", has_text=file.stem)

    for card, words, hour in (first, "Trial", "3"), (twin, "Run", "4"), (first, "Run", "5"):
        type_in(card.get_by_role("textbox", name="hour"), hour)
        card.get_by_role("button", name=words, exact=True, disabled=False).click()
        page.locator("#checklist").get_by_text(f"{hour}:15").first.wait_for()
        result(page, "Done" if words == "Run" else "Trial passed")

    assert added(state) == [("4:15 AM", ["Tuesday"], "Twin"), ("5:15 AM", ["Tuesday"], "")]
    assert faults_of(page) == []


def test_a_new_routine_does_not_get_the_record_of_a_removed_one(visit):
    teach_the_alarm()
    page = visit()
    run_task(page, "set an alarm at 7:15 am every Friday")
    result(page, "Done")
    open_tab(page, "Routines")
    page.get_by_text("Worked in 1 of 1").wait_for()
    page.get_by_text("More", exact=True).click()
    press(page, "Remove")
    press(page, "Remove it")
    page.get_by_text("Removed.").wait_for()

    teach_the_alarm()
    page.reload()

    page.get_by_text("Not run yet").wait_for()


def test_an_imported_routine_is_granted_its_secret_which_is_held_and_never_stored(visit, state, home, tmp_path):
    (shared := tmp_path / "shared.toml").write_text(
        """app = "Clock"\nphrases = ["add the secret alarm"]\nsteps = '''
        tap "Add alarm"\ntype "{secret:CODE}" into "Label"\ntap "Save"\n'''"""
    )
    page = visit()
    open_tab(page, "Routines")
    page.get_by_label("Import a routine").set_input_files(shared)
    page.get_by_text("It asks to type the secret CODE").wait_for()
    press(page, "Allow that")
    page.get_by_text("Allowed.").wait_for()
    press(page, "Run")
    assert "on the routine's card" in result(page, "Not started")

    type_in(page.get_by_label("The secret CODE"), "tangerine-77")
    for count in 1, 2:
        press(page, "Run")
        wait_until(lambda: len(added(state)) == count)  # noqa: B023
        page.get_by_placeholder("Held until").wait_for()

    assert [label for *_, label in added(state)] == ["tangerine-77"] * 2
    assert [path.name for path in home.rglob("*.*") if b"tangerine" in path.read_bytes()] == ["practice.json"]
    assert "tangerine" not in page.content()


def test_a_table_is_run_again_and_its_done_rows_are_skipped(visit, state, tmp_path):
    teach_the_alarm()
    (table := tmp_path / "alarms.csv").write_text("Time,Days\n07:05,Friday\n")
    page = visit()
    open_tab(page, "Routines")
    for said in "1 of 1 rows done", "2 of 2 rows done, 1 of them before":
        page.get_by_label("Use a table").set_input_files(table)
        page.get_by_text("can be done").wait_for()
        press(page, "Run every row")
        page.locator("#result").get_by_text(said).wait_for()
        table.write_text("Time,Days\n07:05,Friday\n21:30,Sunday\n")
        page.reload()

    page.locator("#result").get_by_text("1 change").wait_for()
    assert [alarm[0] for alarm in added(state)] == ["7:05 AM", "9:30 PM"]


def test_a_routine_is_run_for_each_row_of_the_list_on_the_screen(visit, state):
    phone_on(PracticeDevice(PracticePhone())).teach("arm the 9:30 AM alarm", ['set "9:30 AM" on'], app="Clock")
    page = visit()
    run_task(page, "open Clock")
    result(page, "Done")
    open_tab(page, "Routines")

    press(page, "Use the list on the screen")
    choose(page.get_by_role("combobox", name="comes from"), "time")
    choose(page.get_by_role("combobox", name="Do it for"), "rows whose checked")
    type_in(page.get_by_role("textbox", name="is", exact=True), "off")
    press(page, "Run every row")
    page.locator("#result").get_by_text("1 of 1 rows done").wait_for()

    assert [alarm["on"] for alarm in state().alarms] == [True, True]
