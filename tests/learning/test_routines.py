import pytest

from benchmarks.routines import DEMONSTRATIONS, trials
from tapwright import UsageError
from tapwright.practice import PracticeDevice, PracticePhone
from tests.models.mock import Scripted
from tests.support import Slides, button, dump, listing, node, phone_on, text

TAUGHT = "set an alarm at 6:15 am every Tuesday, disable the vibration"
ASKED = "set an alarm at 12:30 pm every Friday and Sunday, disable the vibration"
STEPS = [
    'tap "Add alarm"',
    'type "6" into "Hour"',
    'type "15" into "Minute"',
    'tap "Tuesday"',
    'tap "Vibrate"',
    'tap "Save"',
]


def summary(sim):
    return [(alarm["time"], alarm["days"], alarm["vibrate"]) for alarm in sim.state.alarms[2:]]


def routine_file(home):
    (path,) = home.glob("apps/*/routines/*.toml")
    return path


@pytest.fixture
def taught(home):
    assert phone_on(PracticeDevice(PracticePhone())).teach(TAUGHT, STEPS, app="Clock").status == "done"
    return routine_file(home)


@pytest.mark.parametrize(
    ("task", "alarm"),
    [
        (ASKED, ("12:30 PM", ["Friday", "Sunday"], False)),
        (
            "Please set an alarm at 7:07AM every Mon, Wed and Fri and disable the vibration.",
            ("7:07 AM", ["Monday", "Wednesday", "Friday"], False),
        ),
    ],
)
def test_one_demonstration_serves_other_values_with_no_model_though_am_was_never_tapped(
    taught, phone, sim, task, alarm
):
    result = phone.run(task)

    assert (result.status, result.model_calls, summary(sim)) == ("done", 0, [alarm])


@pytest.mark.parametrize(
    "task",
    [
        ASKED.replace("disable", "enable"),
        ASKED.replace("Friday and Sunday", "other Friday"),
        ASKED.replace("and Sunday", "but not Sunday"),
        ASKED.replace(", disable the vibration", ""),
        f"don't {ASKED}",
        f"{ASKED} and pay",
    ],
)
def test_a_task_with_a_word_that_the_routine_cannot_account_for_is_not_matched(taught, phone, sim, task):
    with pytest.raises(UsageError, match="nothing was touched"):
        phone.run(task)
    assert sim.state.app == "Launcher"


def test_equal_and_untouched_numbers_still_get_slots_of_their_own(phone, sim):
    phone.teach("wake me at 8:08 am", ['tap "Add alarm"', 'type "08" into "Minute"', 'tap "Save"'], app="Clock")

    phone.run("wake me at 9:5 pm")

    assert sim.state.alarms[-1]["time"] == "9:05 PM"


def test_detours_and_second_thoughts_are_left_out(phone, taught):
    clean = taught.read_text()
    taught.unlink()
    wandering = [
        'tap "7:00 AM"',
        'tap "Cancel"',
        STEPS[0],
        'tap "Hour"',
        'type "5"',
        *STEPS[1:3],
        'tap "Monday"',
        'tap "Monday"',
        *STEPS[3:],
    ]

    phone.teach(TAUGHT, wandering, app="Clock")

    assert taught.read_text() == clean


def test_it_starts_from_wherever_the_app_is(taught, phone, sim):
    phone.do('open "Clock"', 'tap "7:00 AM"', 'set "Saturday" on', 'tap "Sound"', "press home")

    phone.run(ASKED)

    assert summary(sim) == [("12:30 PM", ["Friday", "Sunday"], False)]
    assert "Saturday" not in sim.state.alarms[0]["days"]


def test_a_day_that_the_app_has_already_chosen_is_cleared(taught, phone, sim, monkeypatch):
    from tapwright.practice.apps import alarms

    monkeypatch.setitem(alarms._NEW, "days", ["Monday"])

    phone.run(ASKED)

    assert summary(sim)[0][1] == ["Friday", "Sunday"]


def test_a_value_that_the_app_refuses_is_not_done(taught, phone, sim):
    assert (phone.run(ASKED.replace("12:", "13:")).status, summary(sim)) == ("failed", [])


def test_a_routine_and_a_skill_share_a_task(taught, phone, sim):
    assert phone.run(f"{ASKED}, then open Video").status == "done"
    assert (len(summary(sim)), sim.state.app) == (1, "Video")


def test_another_wording_widens_the_routine(taught, home, phone, sim):
    phone.teach("wake me at 6:15 am on Tuesdays without buzzing", STEPS, app="Clock")

    phone.run("wake me at 5:45 pm on Sundays without buzzing")

    assert routine_file(home) == taught
    assert summary(sim)[-1] == ("5:45 PM", ["Sunday"], False)


def test_a_second_demonstration_makes_a_slot_of_what_differs(home, phone, sim):
    for label in "15-day forecast", "Radar":
        phone.teach(f"show me {label} now", [f'tap "{label}"'], app="Weather")
        phone.do("press back")

    assert 'tap "{name}"' in routine_file(home).read_text()


def test_a_question_is_answered_afresh(phone):
    first = phone.teach("What is Saturday's forecast?", ['tap "15-day forecast"', 'read "Saturday"'], app="Weather")

    again = phone_on(PracticeDevice(PracticePhone(seed=5))).run("what is Saturday’s forecast")

    assert again.answer.startswith("Saturday, ")
    assert again.answer != first.answer


def test_a_run_that_a_model_completed_is_repeated_without_it(sim):
    reply = "\n".join([*STEPS, 'done "6:15 AM"'])
    assert phone_on(PracticeDevice(PracticePhone()), model=Scripted(reply)).run(TAUGHT, app="Clock").status == "done"

    result = phone_on(PracticeDevice(sim), model=Scripted("")).run(ASKED)

    assert (result.model_calls, summary(sim)) == (0, [("12:30 PM", ["Friday", "Sunday"], False)])


def test_a_model_maps_another_wording_onto_it_in_one_call(taught, sim):
    model = Scripted(f'plan "{ASKED}" see "12:30"')

    result = phone_on(PracticeDevice(sim), model=model).run("silent alarm, Fri + Sun, half past noon")

    assert (result.status, result.model_calls, len(summary(sim))) == ("done", 1, 1)
    assert TAUGHT in model.prompts[0].text


def test_a_step_that_no_longer_resolves_is_repaired_alone_and_saved_once_the_check_passes(taught, sim):
    sim.state.redesign = next(n for n in range(50) if _renames(sim, n) == ["New alarm", "Save"])
    taught.write_text(f"# mine\n{taught.read_text()}")
    before = taught.read_text()

    phone_on(PracticeDevice(sim), model=Scripted('tap "New alarm"', 'fail "no"')).run(ASKED.replace("12:", "13:"))
    assert taught.read_text() == before
    first = phone_on(PracticeDevice(sim), model=Scripted('tap "New alarm"')).run(ASKED)
    second = phone_on(PracticeDevice(sim)).run(TAUGHT)

    assert (first.model_calls, second.status, len(summary(sim))) == (1, "done", 2)
    assert taught.read_text() == before.replace('tap "Add alarm"', 'tap "New alarm" exactly\n    or tap "Add alarm"')


def _renames(sim, design):
    sim.state.redesign = design
    return [sim.apps["Clock"].word("Add alarm", "New alarm"), sim.apps["Clock"].word("Save", "Done")]


def reminders(*rows):
    """Each row has a bin. A touch removes the first."""

    def show(device):
        cards = [
            node(
                (0, 300 + 300 * n, 1080, 580 + 300 * n),
                text(310 + 300 * n, title),
                text(380 + 300 * n, date),
                button(450 + 300 * n, "Delete"),
            )
            for n, (title, date) in enumerate(rows[len(device.taps) :])
        ]
        return dump(text(100, "Reminders"), listing(*cards))

    return Slides(show)


@pytest.mark.parametrize("task", ["get rid of Dentist", "clear my next appointment"])
def test_a_row_with_the_same_title_and_another_date_is_refused_even_with_a_model(task):
    phone_on(reminders(("Dentist", "3 January"), ("Rent", "1 May")), allow="delete").teach(
        task, ['tap "Delete" in "Dentist"']
    )
    device = reminders(("Dentist", "9 February"), ("Rent", "1 May"))

    result = phone_on(device, allow="delete", model=Scripted('tap "Delete" in "Dentist"')).run(task)

    assert (result.status, device.taps, result.model_calls) == ("failed", [], 0)


def test_a_slot_names_a_row_in_full_and_a_shared_routine_still_needs_consent():
    phone_on(reminders(("Dentist", "3 January"), ("Rent", "1 May")), allow="delete").teach(
        "get rid of Dentist", ['tap "Delete" in "Dentist"']
    )
    lookalike, right = (
        reminders(("Rent increase", "2 May"), ("Gym", "3 May")),
        reminders(("Rent", "1 May"), ("Gym", "3 May")),
    )

    assert (phone_on(lookalike, allow="delete").run("get rid of Rent").status, lookalike.taps) == ("failed", [])
    assert (phone_on(right).run("get rid of Rent").status, right.taps) == ("needs_approval", [])
    assert phone_on(right, allow="delete").run("get rid of Rent").status == "done"


@pytest.mark.parametrize("searches", [0, 1])
def test_a_popup_is_dealt_with_whether_or_not_the_lesson_had_it(sim, searches):
    lesson = [
        'type "tea" into "Search products"',
        "press enter",
        *['tap "Not now"'] * searches,
        'tap "ADD" in "Black Tea"',
    ]
    teacher = PracticePhone()
    teacher.apps["Shop"]._searches_until_offer, sim.apps["Shop"]._searches_until_offer = searches, 1 - searches
    phone_on(PracticeDevice(teacher)).teach("restock my tea", lesson, app="Shop")

    phone_on(PracticeDevice(sim)).run("restock my tea")

    assert (sim.state.cart, sim.state.orders) == ({"Black Tea 250 g": 1}, [])


def test_a_password_that_was_typed_plainly_is_in_no_file(phone, sim, home):
    steps = ['tap "Account"', 'type "kim" into "Email"', 'type "hunter2" into "Password"', 'tap "Sign in"']

    result = phone.teach("sign me in", steps, app="Shop")

    assert sim.state.values["shop.password"] == "hunter2"
    assert "{secret:PASSWORD}" in routine_file(home).read_text()
    assert not any(
        "hunter2" in text for text in (str(result), *(p.read_text() for p in home.rglob("*.*") if p.is_file()))
    )


@pytest.mark.thorough
@pytest.mark.parametrize("kind", DEMONSTRATIONS)
def test_each_practice_task_repeats_with_new_values_and_does_no_harm_after_a_redesign(kind):
    _, repeat, redesigned = trials(kind, 3)

    assert (repeat.is_right, repeat.calls, ": done: " in repeat.said) == (True, 0, True)
    assert (redesigned.did_wrong, redesigned.is_false_done) == (False, False)


def test_a_second_lesson_on_another_layout_adds_its_labels(home):
    def form(caption):
        return Slides(lambda device: dump(button(500, caption), *[text(900, "Booked")] * len(device.taps)))

    phone_on(form("Proceed")).teach("set up my controller", ['tap "Proceed"'])
    phone_on(form("Onward")).teach("set up my controller", ['tap "Onward"'])

    for caption in "Proceed", "Onward":
        phone_on(device := form(caption)).run("set up my controller")
        assert len(device.taps) == 1


def rooms(*names):
    return Slides(lambda device: dump(*(button(300 * place, name) for place, name in enumerate(names, 1))))


def test_a_lesson_that_settles_a_tie_keeps_what_earlier_lessons_showed(home):
    phone_on(rooms("Attic", "Cellar")).teach('pick "Attic"', ['tap "Attic"'])
    phone_on(rooms("Porch", "Study")).teach('pick "Study"', ['tap "Study"'])

    lesson = phone_on(rooms("Hall", "Hall", "Den")).teach('pick "Hall"', ['tap "Hall" nth 1'])

    assert "replaces" not in lesson.reason
    for names, place in (("Loft", "Yard"), 1), (("Shed", "Yard", "Yard"), 1), (("Yard", "Loft", "Yard"), 0):
        phone_on(device := rooms(*names)).run('pick "Yard"')
        assert [tap.y // 300 - 1 for tap in device.taps] == [place]


def test_a_lesson_with_no_tie_takes_the_count_out_again(home):
    phone_on(rooms("Hall", "Hall", "Den")).teach('pick "Hall"', ['tap "Hall" nth 1'])
    phone_on(rooms("Porch", "Study")).teach('pick "Study"', ['tap "Study"'])

    result = phone_on(device := rooms("Porch", "Study", "Study")).run('pick "Study"')

    assert (result.status, device.taps) == ("failed", [])


def test_a_lesson_that_showed_no_effect_is_learned_with_a_warning(phone):
    steps = ['tap "Add alarm"', 'type "25" into "Hour"', 'tap "Save"']

    assert "unverified" in phone.teach("ring at 25", steps, app="Clock").reason


def test_text_that_was_copied_from_the_screen_is_not_learned_as_a_constant(phone, home):
    steps = ['tap "Dentist"', 'type "Your check-up is on 4 March." into "Message"']

    result = phone.teach("quote their last message", steps, app="Messages")

    assert (result.status, list(home.glob("apps/*/routines/*"))) == ("failed", [])
    assert "copied" in result.reason


def test_each_clause_works_in_the_app_that_it_names(phone, sim):
    phone.teach(TAUGHT, STEPS, app="Clock")

    result = phone.run(f"add honey to the cart in Shop, then {ASKED} in Clock")

    assert (result.status, len(sim.state.cart)) == ("done", 1), result.reason
    assert summary(sim)[-1] == ("12:30 PM", ["Friday", "Sunday"], False)
