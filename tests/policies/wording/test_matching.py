"""How a sentence is taken, as `phone.plan` shows it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.policies.wording.routines import write_routine

MESSAGE = 'type "{person}" into "To"\ntype "{message}" into "Message"\ntap "Send"'


@pytest.fixture(autouse=True)
def library():
    write_routine("timer", "set a timer for {length}", 'type "{length}" into "Length"', length=("duration", "10:00"))
    write_routine("pause", "pause the timer")
    write_routine("todo", "add {item} to my to-do list", 'type "{item}" into "Task"', item=("text", "buy stamps"))
    write_routine("balance", "what is my balance", 'read "Balance"')
    write_routine("tip", "log a tip of {amount}", 'type "{amount}" into "Amount"', amount=("number", "3.50"))
    write_routine("call", "call {person}", 'tap "{person}"', person=("text", "Maria"))
    write_routine("drop", "we no longer stock {name}, delete it", 'tap "{name}"', name=("text", "Flour"))
    write_routine("note", "print the note about {name}", 'tap "{name}"', name=("text", "Vet"))
    write_routine(
        "tag", "tag {name} as {tag}", 'tap "{name}"\ntype "{tag}"', name=("text", "Vet"), tag=("text", "pets")
    )
    write_routine("oven", "heat the oven to {heat} degrees", 'type "{heat}"', heat=("number", "180"))
    write_routine(
        "fare", "show the fare from {a} to {b}", 'type "{a}"\ntype "{b}"', a=("text", "Ely"), b=("text", "Rye")
    )
    write_routine("clock", "what time is it in {city}", 'read "{city}"', city=("text", "Lima"))
    write_routine("pack", "pack {kit} for the trip", 'set "{kit}" on', kit=("list", "maps, rope"))
    write_routine("memo", "start a memo called {title}", 'type "{title}" into "Title"', title=("text", "Gym"))
    write_routine(
        "fault",
        "add a fault {title} with room {room} and remark {remark}",
        'type "{title}" into "Title"\nselect "{room}" from "Room"\ntype "{remark}" into "Remark"',
        title=("text", "Door sticks"),
        room=("text", "hall"),
        remark=("text", "At the top"),
    )
    write_routine(
        "report", "report {title} to the landlord", 'type "{title}" into "Title"', title=("text", "Damp wall")
    )
    write_routine(
        "reach",
        "give {name} the phone {phone}",
        'tap "{name}"\ntype "{phone}" into "Phone"',
        name=("text", "Al"),
        phone=("text", "555-0101"),
    )
    write_routine("text", "text {person} saying {message}", MESSAGE, person=("text", "Al"), message=("text", "I am in"))


def taken(phone, task):
    return [(item.get("routine"), item.get("values"), item["sure"]) for item in phone.plan(task)["plan"]]


@pytest.mark.parametrize(
    ("task", "routine", "values"),
    [
        ("Could you please start a timer for an hour and a half?", "timer", {"length": "5400"}),
        ("I need a 5 minute timer", "timer", {"length": "300"}),
        ("for ten minutes, set a tiemr", "timer", {"length": "600"}),
        ("put oil the gate on my todo list, thanks", "todo", {"item": "oil the gate"}),
        ("add the milk to the to do list in Desk", "todo", {"item": "the milk"}),
        ('add "call Jo if it rains" to my to-do list', "todo", {"item": "call Jo if it rains"}),
        ("What's my balance?", "balance", {}),
        ("show me the balance", "balance", {}),
        ("record a tip of $4.40", "tip", {"amount": "4.40"}),
        ("print my Garden note", "note", {"name": "Garden"}),
        ("to 200, heat my oven", "oven", {"heat": "200"}),
        ("what's the fare between York and Hull?", "fare", {"a": "York", "b": "Hull"}),
        ("tell me the current time in Oslo", "clock", {"city": "Oslo"}),
        ("what time is it in Oslo right now", "clock", {"city": "Oslo"}),
        ("set a timer for the next hour", "timer", {"length": "3600"}),
        ("pack nothing for the trip", "pack", {"kit": []}),
        ("give Jo the phone number 555-0199", "reach", {"name": "Jo", "phone": "555-0199"}),
        ("give Jo the phone +44 20 7946", "reach", {"name": "Jo", "phone": "+44 20 7946"}),
        ("call to mom", "call", {"person": "mom"}),
        ("text Jo saying are you in?", "text", {"person": "Jo", "message": "are you in?"}),
        ("text Jo saying bring it, please", "text", {"person": "Jo", "message": "bring it, please"}),
        ("send a message to Jo that says Got it. Thanks.", "text", {"person": "Jo", "message": "Got it. Thanks."}),
        ("text Jo saying do not wait if it rains", "text", {"person": "Jo", "message": "do not wait if it rains"}),
    ],
)
def test_a_sentence_whose_every_word_is_accounted_for_is_sure(phone, task, routine, values):
    assert taken(phone, task) == [(routine, values, True)]


@pytest.mark.parametrize(
    ("task", "routine", "values"),
    [
        ("stop the timer", "pause", {}),
        ("set a pasta timer for 9 minutes", "timer", {"length": "540"}),
        ("set a timer", "timer", {}),
        ("start a memo called Say thanks", "memo", {"title": "Say thanks"}),
        ("delete the product Eggs", "drop", {"name": "Eggs"}),
        ("can you print my Door code note", "note", {"name": "Door code"}),
        ("text Jo saying come in and open the door", "text", {"person": "Jo", "message": "come in and open the door"}),
    ],
)
def test_a_likely_reading_is_offered_and_is_not_sure(phone, task, routine, values):
    assert taken(phone, task) == [(routine, values, False)]


@pytest.mark.parametrize(
    "task",
    [
        "don't set a timer for 5 minutes",
        "did I set a timer for 5 minutes?",
        "cancel the 5 minute timer",
        "set a timer for 5 minutes every day",
        "add 5 minutes to the timer",
        "add milk to my to-do list unless it is raining",
        "add milk for tomorrow to my to-do list",
        "add an item to my to-do list",
        "take milk off my to-do list",
        "call Maria at 5 pm",
        "call Maria if she is in",
        "call Maria on speaker",
        "make a phone call",
        "get rid of my to-do list",
        "give Ann and Bo a call",
        "heat the oven to 200 kelvin",
        "add the tag health to Dentist",
        "what was my balance last week",
        "give Jo the phone 555-0199 for work",
        "start a memo called Gym and its colour to red",
    ],
)
def test_a_negation_a_question_another_action_or_a_constraint_is_never_sure(phone, task):
    assert [routine for routine, _, is_sure in taken(phone, task) if is_sure] == []


@pytest.mark.parametrize(
    "task",
    [
        "add a fault called Tap drips with room attic and remark Cold side",
        'add a fault titled "Tap drips" with room attic and remark "Cold side"',
        "add a fault about Tap drips with room attic and remark saying Cold side",
        "please create a new fault Tap drips with room attic and remark Cold side",
    ],
)
def test_the_words_that_introduce_a_text_are_not_typed(phone, task):
    assert taken(phone, task) == [("fault", {"title": "Tap drips", "room": "attic", "remark": "Cold side"}, True)]


@pytest.mark.parametrize("lead", ["a fault", "problem", "the defect"])
def test_plain_words_before_a_text_with_a_capital_are_never_typed_unasked(phone, lead):
    readings = taken(phone, f"report {lead} Tap drips to the landlord")

    assert [values for _, values, is_sure in readings if is_sure and values != {"title": "Tap drips"}] == []


def test_a_near_miss_names_the_routine_and_does_not_fall_to_a_skill(phone):
    preview = phone.plan("add milk to my to-do list every day")

    assert [item["by"] for item in preview["plan"]] == []
    assert ("routine todo" in preview["reason"], "add buy stamps to my to-do list" in preview["reason"]) == (True, True)


@pytest.mark.parametrize(
    ("task", "by"),
    [
        ("enter Fed the cat in the remarks", []),
        ("set the mood to sunny", []),
        ("enter Fed the cat in the search box", ["skill"]),
        ("enter Fed the cat in the remarks, then tap Save", ["skill", "skill"]),
    ],
)
def test_a_skill_does_not_do_the_first_half_of_a_routine_that_nearly_fits(phone, task, by):
    write_routine("log", "enter {x} in the logbook", 'type "{x}" into "Remarks"\ntap "Save"', x=("text", "Rain"))
    write_routine("day", "set the day to {x}", 'select "{x}" from "Mood"\ntap "Save"', x=("text", "grey"))

    assert [item["by"] for item in phone.plan(task)["plan"] if item["sure"]] == by


@pytest.mark.parametrize(
    ("taught", "task"),
    [
        ("请给会议室订两把椅子", "请给会议室订五把椅子"),
        ("コーヒーを二杯記録して", "コーヒーを三杯記録して"),
        ("anota sesenta flexiones", "anota setenta flexiones"),
        ("سجل ٢ قهوة", "سجل ٣ قهوة"),
    ],
)
def test_another_numeral_is_never_taken_for_a_slip_of_the_finger(phone, taught, task):
    write_routine("count", taught)

    assert taken(phone, taught) == [("count", {}, True)]
    assert [routine for routine, _, is_sure in taken(phone, task) if is_sure] == []


def test_a_task_has_an_item_for_each_routine_and_skill_and_planning_touches_nothing(phone, sim, home):
    plan = phone.plan("pause my timer, then kindly look for rice")["plan"]

    assert [(item["by"], item["sure"]) for item in plan] == [("routine", True), ("skill", True)]
    assert (sim.state.app, list(home.glob("runs/*"))) == ("Launcher", [])


def test_no_jumble_of_words_breaks_the_matcher_or_gives_a_value_that_was_not_said(phone):
    vocabulary = "set a timer for 5 minutes add to my to-do list text call Jo saying not , ? ' \" {x} and then 's $"

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(vocabulary.split()), max_size=12))
    def check(said):
        task = " ".join(["add", *said])
        texts = [own.get(slot, "") for _, own, _ in taken(phone, task) if own for slot in ("item", "person", "message")]
        assert all(text in task for text in texts)

    check()


def test_a_task_of_many_clauses_has_an_item_for_each_and_a_long_message_is_not_cut(phone):
    message = "come in" + " and open the door" * 8

    assert len(taken(phone, ", then ".join(["pause the timer"] * 30))) == 30
    assert taken(phone, f"text Jo saying {message}") == [("text", {"person": "Jo", "message": message}, False)]
