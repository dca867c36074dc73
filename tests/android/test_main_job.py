"""A task is taught once, repeated with new values and run for a table, on Android's own widgets."""

import json

import pytest

from tests.android.handle import WAYS
from tests.cli.test_commands import tapwright as command

pytestmark = pytest.mark.android

FOODS = ("apricots", "beans", "corn", "figs", "leeks", "olives", "peas", "plums")
ADDING = [
    'tap "Add item"',
    'type "Rice" into "Name"',
    'type "3" into "Quantity"',
    'select "Fridge" from "Shelf"',
    'tap "Save"',
]


def performer(pantry, way):
    device = pantry.device(way)
    return lambda *arguments: json.loads(command(*arguments, "--device", device, "--json").stdout)


def lesson(tmp_path, steps):
    (file := tmp_path / "lesson.txt").write_text("\n".join(steps))
    return "--steps", str(file)


@pytest.mark.parametrize("way", WAYS)
def test_it_is_taught_once_then_repeated_and_run_for_a_table(pantry, way, tmp_path):
    perform = performer(pantry, way)
    (table := tmp_path / "items.csv").write_text("name,count,shelf\nOats,2,Cupboard\nFish fingers,12,Freezer\n")

    results = [
        perform("teach", "put 3 of Rice in the Fridge", *lesson(tmp_path, ADDING)),
        perform("run", "put 5 of Peas in the Freezer"),
        perform("run", "put {count} of {name} in the {shelf}", "--each", str(table)),
    ]

    assert pantry.rows("name, quantity, shelf") == [
        ("Rice", 3, "Fridge"),
        ("Peas", 5, "Freezer"),
        ("Oats", 2, "Cupboard"),
        ("Fish fingers", 12, "Freezer"),
    ]
    assert [(result["status"], result["model_calls"]) for result in results] == [("done", 0)] * 3


def test_a_button_that_the_keyboard_hid_is_learned_by_its_name_and_not_as_a_result(pantry, tmp_path, home):
    performer(pantry, "driver")("teach", "stock 3 of Rice", *lesson(tmp_path, [*ADDING[:3], ADDING[-1]]))

    (routine,) = home.glob("apps/*/routines/*.toml")
    assert 'commit tap "SAVE" exactly' in routine.read_text()


def test_a_taught_delete_asks_first_and_then_takes_only_its_row(pantry, tmp_path):
    pantry.stock(["Beans", "Oats", "Rice"])
    perform = performer(pantry, "driver")
    steps = lesson(tmp_path, ['tap "Rice"', 'tap "Delete"', 'tap "Delete"'])
    perform("teach", "delete Rice", *steps, "--allow", "delete")

    unasked = perform("run", "delete Beans")
    assert (unasked["status"], pantry.rows()) == ("needs_approval", [("Beans",), ("Oats",)])

    pantry.show()
    allowed = perform("run", "delete Beans", "--allow", "delete")
    assert (allowed["status"], pantry.rows()) == ("done", [("Oats",)])


@pytest.mark.parametrize("way", ["driver", "companion"])
def test_pickers_are_named_by_their_declared_captions(pantry, way):
    result = pantry.do(
        'tap "Add item"',
        'type "Käse 🧀" into "Name"',
        'set "Use by" to "2028-05-04"',
        'set "Reminder" to "6:45 PM"',
        'set "Opened" on',
        'tap "Save"',
        way=way,
    )

    assert pantry.rows("name, use_by, reminder, opened") == [("Käse 🧀", "2028-05-04", "18:45", 1)]
    assert result.status == "done"


def test_a_fields_error_is_read_from_the_field(pantry):
    with pantry.connect() as phone:
        phone.do('tap "Add item"', 'tap "Save"')

        assert 'field "Name" error "Give it a name"' in str(phone.look())


def test_the_list_on_the_screen_is_a_table(pantry, tmp_path):
    names = [f"{kind} {food}" for kind in ("Dried", "Fresh", "Tinned") for food in FOODS]
    pantry.stock([*names, "Rice"])
    perform = performer(pantry, "driver")
    perform(
        "teach", "delete Rice", *lesson(tmp_path, ['tap "Rice"', 'tap "Delete"', 'tap "Delete"']), "--allow", "delete"
    )
    (column, *_) = perform("collect")["answer"][0]
    gone = [names[0], names[11], names[-1]]
    where = [word for name in gone for word in ("--where", f"{column}={name}")]

    result = perform("run", f"delete {{{column}}}", "--from-screen", *where, "--allow", "delete")

    assert pantry.rows() == [(name,) for name in names if name not in gone], result
    assert (result["status"], {change["danger"] for change in result["changes"]}) == ("done", {"delete"}), result


def test_a_table_is_done_once_with_or_without_the_driver(pantry, tmp_path):
    performer(pantry, "driver")("teach", "put 3 of Rice in the Fridge", *lesson(tmp_path, ADDING))
    (table := tmp_path / "items.csv").write_text("name,count\nOats,2\n")

    results = [
        performer(pantry, way)("run", "put {count} of {name} in the Freezer", "--each", str(table))
        for way in ("driver", "stock")
    ]

    assert (pantry.rows(), {result["status"] for result in results}) == ([("Rice",), ("Oats",)], {"done"})
