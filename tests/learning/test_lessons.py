"""What a lesson keeps, what it drops, how its success is known, and what a second one does."""

from functools import partial

import pytest

from tapwright.devices import Toast
from tapwright.language import Selector, Tap
from tapwright.learning import generalising, lines
from tapwright.practice import PracticeDevice, PracticePhone
from tests.cli.test_commands import tapwright
from tests.learning.apps import Chats, Club, Diary
from tests.learning.test_routines import routine_file
from tests.learning.toy import Box, Button, Field, Row, Toy
from tests.support import Slides, button, dump, node, phone_on, text

LOCKER = "give Bram Holt locker 52"
LOCKER_STEPS = ['tap "Bram Holt"', 'type "52" into "Locker number"', 'tap "Save"']
WRITE = ['type "tea" into "Entry"', 'tap "Save"']


def steps_in(home):
    return routine_file(home).read_text().split("'''")[1]


def test_the_record_is_the_check_and_a_changing_banner_is_not(home):
    diary = Diary()
    phone_on(diary).teach("write tea", WRITE)

    statuses = [phone_on(diary).run(f"write {entry}").status for entry in ("jam", "jam", "rye")]

    assert statuses == ["done"] * 3
    assert steps_in(home).endswith('expect "{entry}" exactly\n')


def test_a_record_below_the_fold_is_found_in_the_lesson_and_in_a_run():
    diary = Diary()
    diary.saved += [(f"entry {letter}", "today") for letter in "abcdefghijklmnop"]
    phone_on(diary).teach("write tea", WRITE)

    assert phone_on(diary).run("write jam").status == "done"


def test_an_edit_that_the_app_loses_is_not_done():
    phone_on(Club()).teach(LOCKER, LOCKER_STEPS)
    club = Club()
    club.loses_saves = True

    assert phone_on(club).run("give Ann Lee locker 19").status == "failed"


def test_a_swipe_keeps_its_row_and_is_guarded():
    def diary():
        made = Diary()
        made.saved += [("tea", "today"), ("jam", "today"), ("rye", "today")]
        return made

    phone_on(diary(), allow="delete").teach("strike out jam", ["swipe left on at 540,1110"])
    unasked, allowed = diary(), diary()

    assert phone_on(unasked).run("strike out rye").status == "needs_approval"
    assert phone_on(allowed, allow="delete").run("strike out rye").status == "done"
    assert (len(unasked.saved), allowed.saved) == (3, [("tea", "today"), ("jam", "today")])


def test_the_wrong_row_opened_and_left_unsaved_is_dropped(home):
    wrong = ['tap "Ann Lee"', 'type "52" into "Locker number"', 'tap "Back"']

    phone_on(Club()).teach(LOCKER, [*wrong, *LOCKER_STEPS])

    assert steps_in(home).count("tap ") == 3  # the row, Save, and Save by its id


def test_a_value_that_the_app_refused_is_dropped():
    phone_on(Diary()).teach("write tea", ['type "??" into "Entry"', 'tap "Save"', *WRITE])

    result = phone_on(diary := Diary()).run("write jam")

    assert (result.status, [sent for sent in diary.inputs if isinstance(sent, str)]) == ("done", ["jam"])


def test_a_typo_that_was_saved_is_left_out_and_the_user_is_told():
    taught = phone_on(Diary()).teach("write tea", ['type "tae" into "Entry"', 'tap "Save"', *WRITE])

    phone_on(diary := Diary()).run("write jam")

    assert diary.saved == [("jam", "today")]
    assert 'with "tae" is left out' in taught.reason


class Settings(Toy):
    def home(self):
        return [
            "Reader",
            Button("Options", partial(self.go, self.options)),
            Button("Today", partial(self.go, self.story)),
        ]

    def options(self):
        return ["Options", Box("Large text"), Box("Night colours"), "Changes apply at once"]

    def story(self):
        return ["Top story", "Rain at last", Button("Comments"), Button("Related")]


def test_a_change_of_settings_is_no_detour():
    steps = ['tap "Options"', 'tap "Large text"', "press back", 'tap "Today"']
    phone_on(Settings()).teach("read the news in big letters", steps)

    phone_on(app := Settings()).run("read the news in big letters")

    assert app.ticked == {"Large text"}


def test_a_lesson_that_stops_before_save_is_said_to_and_never_ends_done():
    taught = phone_on(Club()).teach(LOCKER, LOCKER_STEPS[:2])

    assert 'before "Save" is tapped' in taught.reason
    assert phone_on(Club()).run("give Ann Lee locker 9").status == "unverified"


def test_a_routine_that_does_not_replay_on_its_own_lesson_is_not_learned(home, monkeypatch):
    monkeypatch.setattr(lines.TargetSelection, "steps_for", lambda *_: [Tap(Selector("Back"))])
    monkeypatch.setattr(generalising, "_check_slots_are_used", lambda *_: None)

    result = phone_on(Club()).teach(LOCKER, LOCKER_STEPS)

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert "In rehearsal" in result.reason


def test_a_tap_on_something_unlisted_is_learned_by_its_address():
    def icon_at(left):
        def show(device):
            icon = node((left, 600, left + 100, 700), kind="ImageView", id="app:id/star")
            return dump(text(100, "Gallery"), button(300, "Albums"), icon, *[text(900, "Starred")] * len(device.taps))

        return Slides(show)

    phone_on(icon_at(100)).teach("star it", ["tap at 150,650"])

    result = phone_on(moved := icon_at(700)).run("star it")

    assert (result.status, moved.taps[0].x) == ("done", 750)


class Profile(Toy):
    def home(self):
        return ["Profile", Button("Choose a picture", self._open_gallery), *self.saved]

    def gallery(self):
        return [
            "Pictures",
            *(Row([name, "2 MB"], partial(self._choose, name)) for name in ("Beach", "Forest", "Harbour")),
        ]

    def _open_gallery(self):
        self.package = "other.gallery"
        self.go(self.gallery)

    def _choose(self, name):
        self.package = "app"
        self.saved.append(name)
        self.back()


def test_a_lesson_may_pass_through_another_app():
    phone_on(Profile()).teach("use Beach as my picture", ['tap "Choose a picture"', 'tap "Beach"'], app="Toy")

    result = phone_on(profile := Profile()).run("use Harbour as my picture", app="Toy")

    assert (result.status, profile.saved) == ("done", ["Harbour"])


def test_a_lesson_with_no_app_named_is_found_under_the_apps_label():
    phone_on(Diary()).teach("write tea", WRITE)

    assert phone_on(Diary()).run("write jam", app="Toy").status == "done"


def test_a_worse_lesson_is_said_to_be_and_can_still_be_chosen(home):
    phone_on(Club()).teach(LOCKER, LOCKER_STEPS)
    good = routine_file(home).read_text()

    worse = phone_on(Club()).teach(LOCKER, LOCKER_STEPS[:2])

    assert "worse" in worse.reason
    assert routine_file(home).read_text() == good
    assert tapwright("routines", "give-locker", "--restore", "1").exit_code == 0
    assert "Save" not in routine_file(home).read_text()
    assert "  2  " in tapwright("routines", "give-locker", "--versions").stdout
    assert tapwright("routines", "give-locker", "--restore", "2").exit_code == 0
    assert routine_file(home).read_text() == good


def test_a_version_that_there_is_not_is_refused_with_those_that_there_are():
    phone_on(Club()).teach(LOCKER, LOCKER_STEPS)

    ran = tapwright("routines", "give-locker", "--restore", "7")

    assert (ran.exit_code, "has no version 7" in ran.stderr) == (2, True)


def in_chat(name):
    chats = Chats()
    chats.go(chats.inbox)
    chats.go(chats.chat, name)
    return chats


@pytest.mark.parametrize(
    ("taught", "asked", "to"),
    [
        ("tell Noor that lunch is ready", "tell Noor that I am late", "Noor"),
        ("tell Noor that lunch is ready", "tell Sunniva that I am late", "Sunniva"),
        ("say that lunch is ready", "say that I am late", "Noor"),
    ],
)
def test_a_lesson_begun_in_a_chat_sends_to_its_subject_and_not_to_whoever_is_open(taught, asked, to):
    phone_on(in_chat("Noor"), allow="send").teach(taught, ['type "lunch is ready" into "Message"', 'tap "Send"'])

    result = phone_on(chats := in_chat("Pavel"), allow="send").run(asked)

    assert (result.status, chats.saved) == ("done", [(to, "I am late")])


def test_a_line_break_that_sends_pins_its_chat_as_the_send_button_does():
    phone_on(in_chat("Noor"), allow="send").teach(
        "say that lunch is ready", [r'type "lunch is ready\n" into "Message"']
    )

    phone_on(chats := in_chat("Pavel"), allow="send").run("say that I am late")

    assert chats.saved == [("Noor", "I am late")]


def test_the_map_leads_to_the_subject_from_another_part_of_the_app_and_nothing_is_sent_without_it():
    steps = ['type "lunch is ready" into "Message"', 'tap "Send"']
    phone_on(in_chat("Noor"), allow="send").teach("tell Noor that lunch is ready", steps)
    lost, guided = Chats(), Chats()

    unmapped = phone_on(lost, allow="send").run("tell Pavel that I am late")
    phone_on(guided).do('tap "Inbox"', 'tap "Sunniva"', "press back", "press back", 'tap "Help"')
    mapped = phone_on(guided, allow="send").run("tell Pavel that I am late")

    assert (unmapped.status, lost.saved) == ("failed", [])
    assert (mapped.status, guided.saved) == ("done", [("Pavel", "I am late")])


def test_a_broken_map_is_passed_over_and_left_as_it_is(home, caplog):
    phone_on(Club()).teach(LOCKER, LOCKER_STEPS)
    (path := routine_file(home).parent.parent / "map.toml").write_text("version = 1\n[[page]]\nlabels = 3\n")

    assert phone_on(Club()).run("give Ann Lee locker 9").status == "done"
    assert ("delete it" in caplog.text, "labels = 3" in path.read_text()) == (True, True)


def test_a_first_try_that_saved_the_right_value_on_the_wrong_row_is_left_out():
    wrong = ['tap "Ann Lee"', 'type "52" into "Locker number"', 'tap "Save"']
    restored = ['tap "Ann Lee"', 'type "107" into "Locker number"', 'tap "Save"']
    taught = phone_on(Club()).teach(LOCKER, [*wrong, *restored, *LOCKER_STEPS])

    result = phone_on(club := Club()).run("give Kit Snow locker 19")

    assert (result.status, club.saved) == ("done", [("Kit Snow", "19")])
    assert 'with "Ann Lee" is left out' in taught.reason


def test_a_message_that_went_to_the_wrong_chat_is_not_sent_there_again():
    send = ['type "hello there" into "Message"', 'tap "Send"']
    steps = ['tap "Inbox"', 'tap "Pavel"', *send, "press back", 'tap "Noor"', *send]
    phone_on(Chats(), allow="send").teach("tell Noor that hello there", steps)

    phone_on(chats := Chats(), allow="send").run("tell Sunniva that I am late")

    assert chats.saved == [("Sunniva", "I am late")]


@pytest.mark.parametrize("undoing", [[], ['tap "6:15 AM"', 'tap "Delete"', 'tap "OK"']])
def test_an_alarm_that_was_saved_for_the_wrong_day_is_not_made_again(sim, undoing):
    def alarm_on(day):
        return ['tap "Add alarm"', 'type "6" into "Hour"', 'type "15" into "Minute"', f'tap "{day}"', 'tap "Save"']

    steps = [*alarm_on("Friday"), *undoing, *alarm_on("Tuesday")]
    phone_on(PracticeDevice(PracticePhone()), allow="delete").teach("ring at 6:15 am on Tuesday", steps, app="Clock")

    result = phone_on(PracticeDevice(sim)).run("ring at 8:20 pm on Monday")

    assert (result.status, [(a["time"], a["days"]) for a in sim.state.alarms[2:]]) == (
        "done",
        [("8:20 PM", ["Monday"])],
    )


def test_each_of_two_records_is_checked():
    steps = [*WRITE, 'type "jam" into "Entry"', 'tap "Save"']
    phone_on(Diary()).teach("write tea before jam", steps)
    diary = Diary()
    diary.loses = "oats"

    assert phone_on(diary).run("write oats before rye").status == "failed"


class Files(Toy):
    def __init__(self, *names):
        super().__init__()
        self.names, self.notice = list(names), []

    def home(self):
        rows = (Row([name, Button("Open", partial(self.go, self.file, name))]) for name in self.names)
        return ["Files", *self.notice, *rows]

    def file(self, name):
        return ["File", Field("Folder"), Button("Save", partial(self._move, name))]

    def _move(self, name):
        self.names.remove(name)
        self.saved.append((name, self.values["Folder"]))
        self.back()


def test_a_row_that_leaves_its_list_is_the_record_of_a_move():
    steps = ['tap "Open" in "essay.md"', 'type "school" into "Folder"', 'tap "Save"']
    phone_on(Files("essay.md", "tax.pdf", "cv.doc")).teach("essay.md belongs in school", steps)
    app = Files("essay.md", "tax.pdf", "cv.doc")

    assert phone_on(app).run("tax.pdf belongs in money").status == "done"
    assert app.saved == [("tax.pdf", "money")]
    app._move = lambda name: None
    assert phone_on(app).run("cv.doc belongs in work").status != "done"


class TwoLists(Toy):
    def __init__(self, shown="Home"):
        super().__init__()
        self.shown = shown

    def home(self):
        tabs = Row([Button(name, partial(setattr, self, "shown", name)) for name in ("Home", "Work")])
        items = (item for name, item in self.saved if name == self.shown)
        return ["Lists", tabs, f"{self.shown} list", Field("Item"), Button("Add", self._add), *items]

    def _add(self):
        self.saved.append((self.shown, self.values.pop("Item")))


def test_a_form_that_was_left_on_another_list_is_put_back_on_the_one_that_is_asked_for():
    phone_on(TwoLists()).teach("add milk to the Home list", ['type "milk" into "Item"', 'tap "Add"'])
    app = TwoLists("Work")

    assert phone_on(app).run("add jam to the Home list").status == "done"
    assert app.saved == [("Home", "jam")]


class LateToast(Diary):
    """Shows a toast after each save, some time after the row."""

    due = None

    def _save(self):
        super()._save()
        self.due = self.clock.now() + self.delay

    def toasts(self):
        if self.due is None or self.clock.now() < self.due:
            return ()
        self.due = None
        return [Toast("Page turned")]


def test_a_toast_that_comes_late_in_a_lesson_is_part_of_its_ending():
    slow, quick = LateToast(), LateToast()
    slow.delay, quick.delay = 0.8, 0
    phone_on(slow).teach("write tea", WRITE)

    assert phone_on(quick).run("write jam").status == "done"
