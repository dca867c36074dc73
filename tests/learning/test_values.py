"""Every value of a task becomes a slot, however the lesson used it, or the user is told that it is fixed."""

from datetime import date, timedelta

import pytest

from tapwright import UsageError
from tests.learning.apps import Chores, Cities, Club, Diary, Meters
from tests.learning.test_routines import routine_file
from tests.support import Slides, button, dump, node, phone_on, text


def in_days(count):
    return date.today() + timedelta(days=count)


def test_a_name_tapped_in_a_table_is_a_slot_and_its_other_cells_are_in_no_selector(home):
    phone_on(Club()).teach(
        "give Bram Holt locker 52", ['tap "Bram Holt"', 'type "52" into "Locker number"', 'tap "Save"']
    )

    result = phone_on(club := Club()).run("give Yara Wren locker 77")

    assert (result.status, club.saved) == ("done", [("Yara Wren", "77")])
    assert "Locker 114" not in routine_file(home).read_text()


@pytest.mark.parametrize(
    ("taught", "typed", "asked", "entry"),
    [
        ("log 4.20 for bread", ("bread", "4.20 USD"), "log 7.85 for stamps", ("stamps", "7.85 USD")),
        ("Maud scored 48", ("Maud", "48"), "Corin Ash scored 31", ("Corin Ash", "31")),
        ("file milk under milk for Jo", ("milk", "Jo"), "file tea under tea for Al", ("tea", "Al")),
        ("enrol Ann Lee", ("Ann", "Lee"), "enrol Bo Chen", ("Bo", "Chen")),
        ("목록에 우유를 3개 추가해 줘", ("우유", "3"), "목록에 양파를 12개 추가해 줘", ("양파", "12")),
        ("把茶加到小王的清单", ("茶", "小王"), "把牛奶加到老李的清单", ("牛奶", "老李")),
    ],
)
def test_a_typed_value_is_a_slot_wherever_the_task_has_it(taught, typed, asked, entry):
    steps = [f'type "{typed[0]}" into "One"', f'type "{typed[1]}" into "Two"', 'tap "Save"']
    phone_on(Diary("One", "Two")).teach(taught, steps)

    result = phone_on(diary := Diary("One", "Two")).run(asked)

    assert (result.status, diary.saved) == ("done", [(*entry, "today")])


@pytest.mark.parametrize(
    ("taught", "typed", "asked"),
    [
        ("file milk under milk for Jo", ("milk", "Jo"), "file tea under jam for Al"),
        ("enrol Ann Lee", ("Ann", "Lee"), "enrol Mary Jane Roe"),
    ],
)
def test_a_sentence_that_could_be_read_two_ways_is_refused(taught, typed, asked):
    steps = [f'type "{typed[0]}" into "One"', f'type "{typed[1]}" into "Two"', 'tap "Save"']
    phone_on(Diary("One", "Two")).teach(taught, steps)

    with pytest.raises(UsageError, match="nothing was touched"):
        phone_on(Diary("One", "Two")).run(asked)


def test_a_slot_takes_an_item_that_was_not_there_in_the_lesson():
    phone_on(Chores("Air the beds", "Oil the gate")).teach("mark Oil the gate as done", ['tap "Oil the gate"'])
    chores = Chores("Air the beds", "Buy salt", "Buy salt and pepper")

    result = phone_on(chores).run("mark Buy salt and pepper as done")

    assert (result.status, chores.ticked) == ("done", {"Buy salt and pepper"})


@pytest.mark.parametrize(
    ("shown", "asked", "added"),
    [
        ("Lisbon, Portugal", "Nairobi", "Nairobi, Kenya"),
        ("Paris, France", "Perth", "Perth, Australia"),
        ("Paris, Texas", "Paris", "Paris, Texas"),
    ],
)
def test_a_suggestion_is_found_by_the_value_that_was_typed(shown, asked, added):
    city = shown.partition(",")[0]
    phone_on(Cities()).teach(f"add a clock for {city}", [f'type "{city}" into "Find a city"', f'tap "{shown}"'])

    result = phone_on(cities := Cities()).run(f"add a clock for {asked}")

    assert (result.status, cities.saved) == ("done", [added])


@pytest.mark.parametrize("looks", [[], ['read "Kitchen"']])
@pytest.mark.parametrize("unit", ["", " kWh"])
def test_a_value_seen_on_one_page_and_typed_on_another_is_read_afresh(looks, unit):
    steps = [*looks, 'tap "Open the form"', 'type "48213" into "Reading"', 'tap "Save"']
    phone_on(Meters(Kitchen=f"48213{unit}", Garage=f"10577{unit}")).teach("report the Kitchen meter", steps)
    meters = Meters(Kitchen=f"50001{unit}", Garage=f"10912{unit}")

    result = phone_on(meters).run("report the Garage meter")

    assert (result.status, meters.saved) == ("done", ["10912"])


def test_what_could_not_be_tied_to_a_step_is_said_to_be_fixed():
    steps = ['type "run" into "One"', 'type "outdoors" into "Two"', 'tap "Save"']

    reason = phone_on(Diary("One", "Two")).teach("note a run of 5 miles", steps).reason

    assert "What can vary: {one} (run)." in reason
    assert 'What is fixed: "5", "outdoors".' in reason
    assert 'It has worked when "{one}" has appeared.' in reason


def test_a_condition_that_the_lesson_does_not_show_is_refused(home):
    result = phone_on(Diary()).teach("write tea unless it is there", ['type "tea" into "Entry"', 'tap "Save"'])

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert '"unless it is there"' in result.reason


class Dial(Slides):
    """A clock's dial, under a display that has the same numbers. The number that is chosen is marked."""

    PLACES = ((4, 0), (6, 1), (7, 2), (8, 4), (7, 6), (6, 7), (4, 8), (2, 7), (1, 6), (0, 4), (1, 2), (2, 1))

    def __init__(self):
        super().__init__(lambda _: dump(*(part for part, _ in self._parts())))
        self.time, self.face, self.alarms = {"hour": "7", "minute": "00", "half": "AM"}, None, []

    def touch(self, path, seconds):
        for part, action in self._parts():
            left, top, right, bottom = map(int, part.split('bounds="[')[1].split(']"')[0].replace("][", ",").split(","))
            if action and len(path) == 1 and left <= path[0].x < right and top <= path[0].y < bottom:
                return action()
        return None

    def _parts(self):
        if self.face is None:
            rows = [(text(300 + 100 * place, alarm), None) for place, alarm in enumerate(self.alarms)]
            return [(text(100, "Alarms"), None), *rows, (button(2000, "Add alarm"), lambda: self._show("hour"))]
        parts = [(text(400, "Select time"), None)]
        for left, name in (100, "hour"), (400, "minute"):
            parts.append(
                (node((left, 500, left + 250, 700), text=self.time[name], clickable=True), lambda n=name: self._show(n))
            )
        for top, half in (500, "AM"), (600, "PM"):
            state = {"checkable": True, "checked": self.time["half"] == half}
            parts.append((button(top, half, **state), lambda half=half: self.time.update(half=half)))
        for place, (x, y) in enumerate(self.PLACES):
            number = str(place or 12) if self.face == "hour" else f"{place * 5:02}"
            box = (90 + x * 100, 800 + y * 100, 190 + x * 100, 900 + y * 100)
            said = {"desc": f"{number} o'clock" if self.face == "hour" else f"{number} minutes"}
            drawn = node(
                box, kind="TextView", text=number, clickable=True, selected=self.time[self.face] == number, **said
            )
            parts.append((drawn, lambda number=number: self._pick(number)))
        return [*parts, (button(1800, "Cancel", 400, 700), lambda: self._show(None)), (button(1800, "OK"), self._save)]

    def _show(self, face):
        self.face = face

    def _pick(self, number):
        self.time[self.face] = number
        self.face = "minute"

    def _save(self):
        self.alarms.append("{hour}:{minute} {half}".format(**self.time))
        self.face = None


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("asked", "status", "alarms"),
    [
        ("9:40 pm", "done", ["9:40 PM"]),
        ("7:00 am", "done", ["7:00 AM"]),
        ("10:10 pm", "done", ["10:10 PM"]),
        ("5:05 am", "done", ["5:05 AM"]),
        ("7:23 am", "failed", []),
    ],
)
def test_a_time_on_a_dial_takes_any_that_is_on_its_face(asked, status, alarms):
    phone_on(Dial()).teach("set an alarm at 6:15 am", ['tap "Add alarm"', 'tap "6"', 'tap "15"', 'tap "OK"'])

    result = phone_on(dial := Dial()).run(f"set an alarm at {asked}")

    assert (result.status, dial.alarms) == (status, alarms)


def test_equal_numbers_go_to_the_fields_that_the_task_names_them_by():
    steps = ['type "5" into "Reps"', 'type "5" into "Sets"', 'type "5" into "Effort"', 'tap "Save"']
    phone_on(Diary("Effort", "Reps", "Sets")).teach("log 5 sets of 5 reps", steps)

    phone_on(diary := Diary("Effort", "Reps", "Sets")).run("log 3 sets of 12 reps")

    assert diary.saved == [("5", "12", "3", "today")]


@pytest.mark.parametrize(
    ("taught", "typed", "asked", "entry"),
    [
        ("log rent due tomorrow", f"{in_days(1):%d.%m.%Y}", "log gas due in 3 days", f"{in_days(3):%d.%m.%Y}"),
        ("log rent due 3 April 2031", "03/04/2031", "log gas due May 9, 2031", "09/05/2031"),
        ("log rent due at 7", "19:00", "log gas due at half past six in the morning", "06:30"),
        ("log rent at 6:15 pm", "6:15 PM", "log gas at 19:30", "7:30 PM"),
        ("log rent for 10 minutes", "00:10:00", "log gas for an hour and a half", "01:30:00"),
    ],
)
def test_a_date_a_time_or_a_duration_is_typed_as_the_lesson_typed_it(taught, typed, asked, entry):
    steps = ['type "rent" into "One"', f'type "{typed}" into "Two"', 'tap "Save"']
    phone_on(Diary("One", "Two")).teach(taught, steps)

    result = phone_on(diary := Diary("One", "Two")).run(asked)

    assert (result.status, diary.saved) == ("done", [("gas", entry, "today")])
