"""What a form is given for the cells that people have, judged by what it saved."""

import itertools
from dataclasses import replace
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from tapwright import UsageError
from tapwright.knowledge.routines import load_routine
from tapwright.language import Slot, SlotKind, parse_program
from tapwright.language.parser import numbered
from tests.policies.tables.contacts import TASK, Contacts, added, taught
from tests.support import phone_on

EXAMPLES = {"number": "18", "date": "2027-03-14", "time": "19:05", "duration": "1:30:00"}


def knowing(home, phrase, typed, **slots):
    """Gives the contacts app, and a phone whose routine types something of these slots into its second field."""
    steps = (
        f'tap "New contact"\ntype "{{name}}" into "Name"\ntype "{typed}" into "Phone"\ncommit tap "Save"\n'
        'expect "{name}"'
    )
    app, _ = taught(Contacts())
    (path,) = home.glob("apps/*/routines/*.toml")
    program = parse_program(numbered(steps), "", {"name": Slot(SlotKind.TEXT, "Ann"), **slots})
    old = load_routine(path)
    path.write_text(str(replace(old, phrases=(phrase,), examples=(), program=program)))
    return app, phone_on(app)


def entered(home, kind, file, example=""):
    app, phone = knowing(home, "add {name} with {it}", "{it}", it=Slot(SlotKind(kind), example or EXAMPLES[kind]))
    result = phone.run("add {who} with {what}", each=file)
    return [value for _, value in added(app)], [item.reason for item in result.items if item.status == "failed"]


def text_file(folder, cells, separator=";"):
    rows = (f'Person {name}{separator}"{cell}"' for name, cell in zip("ABCDEFG", cells, strict=False))
    (file := folder / "table.csv").write_text("\n".join([f"who{separator}what", *rows]), "utf-8")
    return file


@pytest.mark.thorough
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    ("kind", "cells", "values"),
    [
        ("number", ["1,23,456", "₹500", "Rs. 75"], ["123456", "500", "75"]),
        ("number", ["$1,250.00", "($20.00)", "12.5%"], ["1250.00", "-20.00", "12.5"]),
        ("number", ["1.250", "0,125", "1\u202f234,50\xa0€"], ["1250", "0.125", "1234.50"]),
        ("number", ["1,200", "1.005", "0.5"], ["1200", "1.005", "0.5"]),
        ("number", ["007", "110101199003077123", ""], ["007", "110101199003077123", ""]),
        ("date", ["2027/11/30", "2027年3月4日", "3-Apr-27"], ["2027-11-30", "2027-03-04", "2027-04-03"]),
        ("number", ["$(45.00)", "$-", ",5"], ["-45.00", "0", "0.5"]),
        ("date", ["20270305", "2027年3月4日(木)"], ["2027-03-05", "2027-03-04"]),
        ("date", ["03/04/2027", "25/04/2027"], ["2027-04-03", "2027-04-25"]),
        ("date", ["3/4/2027", "12/25/2027 0:00"], ["2027-03-04", "2027-12-25"]),
        ("date", ["04.03.2027", "5 déc. 27", ""], ["2027-03-04", "2027-12-05", ""]),
        ("time", ["8:10:00 AM", "12:00:00 AM", "下午3:30"], ["08:10", "00:00", "15:30"]),
        ("time", ["8h30", "18h", "9.15 Uhr"], ["08:30", "18:00", "09:15"]),
        ("time", ["7:30", "14:00"], ["07:30", "14:00"]),
        ("duration", ["26:15:00", "90 minutes"], ["26:15:00", "1:30:00"]),
    ],
    ids=itertools.count(),
)
def test_a_column_is_entered_by_its_own_conventions(home, tmp_path, kind, cells, values, separator):
    assert entered(home, kind, text_file(tmp_path, cells, separator)) == (values, [])


def test_rows_that_are_filtered_out_still_show_how_a_column_is_read(home, tmp_path):
    app, phone = knowing(home, "add {name} with {it}", "{it}", it=Slot(SlotKind.NUMBER, "18"))

    phone.run("add {who} with {what}", each=text_file(tmp_path, ["1,250", "0,5"], ","), where={"who": "Person A"})

    assert added(app) == [("Person A", "1.250")]


def test_a_decimal_has_the_mark_that_its_lesson_typed(home, tmp_path):
    assert entered(home, "number", text_file(tmp_path, ["0.125"]), example="2,5") == (["0,125"], [])


@pytest.mark.parametrize(
    ("kind", "cell", "cause"),
    [
        ("number", "1.250", "could be 1.250 or 1250"),
        ("number", "2 kg", "must be a number"),
        ("date", "03/04/2027", "could be 2027-03-04 or 2027-04-03"),
        ("date", "2027-02-30", "must be a date"),
        ("time", "25:00", "must be a time"),
        ("duration", "1:30", "could be 5400 or 90 seconds"),
    ],
)
def test_a_cell_with_two_meanings_or_none_is_refused_by_name(home, tmp_path, kind, cell, cause):
    with pytest.raises(UsageError, match=f'row 2: Its "what" is "{cell}".*{cause}'):
        entered(home, kind, text_file(tmp_path, [cell]))


@pytest.mark.parametrize(
    ("kind", "held", "form", "value"),
    [
        ("number", 1.005, "General", "1.005"),
        ("number", 1.005, "0.00", "1.01"),
        ("number", 1250, '#,##0" kg"', "1250"),
        ("date", date(2027, 4, 3), "dd/mm/yy", "2027-04-03"),
        ("date", datetime(2027, 4, 3, 14, 5), "m/d/yy", "2027-04-03"),
        ("time", time(7, 30, 20), "h:mm", "07:30"),
        ("duration", time(1, 30), "h:mm", "1:30:00"),
        ("duration", timedelta(hours=26, minutes=5), "[h]:mm", "26:05:00"),
    ],
)
def test_a_workbooks_cell_has_one_meaning(home, tmp_path, kind, held, form, value):
    book = openpyxl.Workbook()
    book.active.append(["who", "what"])
    book.active.append(["Cy", held])
    book.active["B2"].number_format = form
    book.save(file := tmp_path / "table.xlsx")

    assert entered(home, kind, file) == ([value], [])


@pytest.mark.parametrize("clock", ["{hour}:{minute}", "hour {hour} and minute {minute}"])
def test_an_hour_or_a_minute_that_no_clock_has_is_refused_before_the_first_touch(home, clock):
    slots = {"hour": Slot(SlotKind.NUMBER, "6"), "minute": Slot(SlotKind.NUMBER, "15")}
    app, phone = knowing(home, f"wake {{name}} at {clock}", "{hour} {minute}", **slots)
    events, times = [], [(25, 0), (7, 60), ("", 5), (23, 5)]
    phone.listener = events.append

    phone.run(f"wake {{name}} at {clock}", each=[{"name": "Cy", "hour": h, "minute": m} for h, m in times])

    kinds = [event["event"] for event in events]
    assert (added(app), kinds[: kinds.index("intent")].count("progress")) == ([("Cy", "23 5")], 3)


def test_a_file_with_no_header_loses_no_row(tmp_path):
    app, phone = taught()
    (file := tmp_path / "people.txt").write_text("Cy Dunn, 555-0102\nDi Fox, 555-0103\n")

    assert (phone.run(TASK, each=file).status, added(app)) == (
        "done",
        [("Cy Dunn", "555-0102"), ("Di Fox", "555-0103")],
    )


@pytest.mark.parametrize("text", ["555-0102,Cy Dunn\n555-0103,Di Fox", "17,555-0102\n18,555-0103"])
def test_a_file_with_no_header_is_refused_if_its_order_is_in_doubt(tmp_path, text):
    app, phone = taught()
    (file := tmp_path / "people.txt").write_text(text)

    with pytest.raises(UsageError, match="no header"):
        phone.run(TASK, each=file)
    assert app.inputs == []
