"""Teaching in the console, and its routines' cards. Each job is judged by the phone's own state."""

import pytest

from tapwright.language import Selector
from tapwright.practice import PracticeDevice
from tapwright.practice.apps.weather import forecast
from tapwright.screen import Screen
from tapwright.screen.resolve import resolve
from tests.adb import wait_until
from tests.front_ends.pages import begin_lesson, element, faults_of, open_tab, press, result, show
from tests.policies.wording.test_asking import teach_the_alarm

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
    page.get_by_role("textbox", name="What you will show").fill("wake me at 6:15 am every Tuesday")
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
    page.get_by_role("textbox", name="days").fill("Friday and Sunday")
    page.keyboard.press("Enter")
    result(page, "Done")

    assert added(state) == [("6:15 AM", ["Tuesday"], "Oops"), ("7:15 AM", ["Friday", "Sunday"], "")]
    page.get_by_text("Worked in 1 of 1 run").wait_for()


def test_a_question_is_taught_by_clicking_its_answer(visit):
    page = visit()
    begin_lesson(page, "what is the sky on Saturday?", "Weather")
    show(page, "15-day forecast")
    page.get_by_role("button", name="Undo", disabled=False).wait_for()
    page.get_by_role("combobox", name="A click on the phone").select_option("read")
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
    page.get_by_text("More").click()
    press(page, "Edit the file")
    editor = page.get_by_role("textbox", name="The file's text")
    line = written[: written.index('type "{hour}"')].count("\n") + 1

    for mistake in 'type "{hour" into', "type {hour} into":
        editor.fill(written.replace('type "{hour}" into', mistake, 1))
        press(page, "Save")
        page.get_by_text(f"Not saved. Line {line}:").wait_for()
    assert faults_of(page) == []
    editor.fill(written.replace("set an alarm", "wake me"))
    press(page, "Save")
    page.get_by_text("Saved.", exact=True).wait_for()
    editor.fill(editor.input_value() + "# more")
    assert page.get_by_text("Saved.", exact=True).count() == 0
    press(page, "Close")
    press(page, "Drop them")
    page.locator(".sentence").get_by_text("wake me").wait_for()
    page.get_by_text("More").click()
    press(page, "Bring it back")
    wait_until(lambda: file.read_text() == written)

    page.get_by_text("That version is back").wait_for()
    page.get_by_text("More").click()
    exported = page.request.get(page.evaluate("document.querySelector('.routine a').href")).body()
    (tmp_path / "shared.toml").write_bytes(exported)
    press(page, "Remove")
    press(page, "Remove it")
    page.get_by_text("Nothing has been learned yet").wait_for()
    page.get_by_label("Import a routine").set_input_files(tmp_path / "shared.toml")
    page.get_by_text("Imported.").wait_for()

    assert [own.read_text() for own in home.glob("apps/*/routines/*.toml")] == [written]


def test_a_lesson_that_is_done_on_the_phone_itself(visit, wired, sim):
    page = visit("--device", wired.address, "--no-fast")
    open_tab(page, "Show it")
    page.get_by_role("textbox", name="What you will show").press_sequentially("start a new alarm")
    page.get_by_role("combobox", name="App").select_option("dev.tapwright.clock")
    press(page, "Record me doing it")
    page.get_by_text("Recording…").wait_for()
    assert page.get_by_role("button", name="Undo").count() == 0

    wired.services.fingers.touch(resolve(Screen.of(PracticeDevice(sim).tree()), Selector("Add alarm")).point)
    press(page, "Finish")

    page.get_by_role("checkbox", name='tap "Add alarm"').wait_for()
    assert page.inner_text("#review-problem") == ""
