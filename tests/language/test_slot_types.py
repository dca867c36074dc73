"""Times, dates, durations and numbers as people say them, and as apps want them written."""

import re
from datetime import date

import pytest

from tapwright.language import Slot, SlotKind
from tapwright.language.slot_types import type_of
from tapwright.language.slots import Either
from tapwright.language.values.formats import written
from tapwright.language.values.spoken_dates import read_date
from tapwright.policies.tables.cells import value_of

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
A_WEDNESDAY = date(2027, 3, 10)


def read(kind, said, **more):
    slot_type = type_of(Slot(SlotKind(kind), **more))
    return slot_type.read(said) if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) else None


@pytest.mark.parametrize(
    ("kind", "said", "value"),
    [
        ("time", "19:30", "19:30"),
        ("time", "7 am", "07:00"),
        ("time", "12:05 a.m.", "00:05"),
        ("time", "quarter to midnight", "23:45"),
        ("time", "six thirty in the evening", "18:30"),
        ("time", "7", Either("07:00", "19:00")),
        ("time", "half past six", Either("06:30", "18:30")),
        ("time", "25:00", None),
        ("time", "19:30 am", None),
        ("duration", "an hour and a half", "5400"),
        ("duration", "half an hour", "1800"),
        ("duration", "2 hours 5 mins", "7500"),
        ("duration", "5 minutes and 3 minutes", None),
        ("number", "twenty five", "25"),
        ("number", "a hundred and two", "102"),
        ("number", "1,200.50", "1200.50"),
        ("number", "a dozen", "12"),
        ("number", "二十五", "25"),
        ("number", "٤٢", "42"),
        ("number", "lots", None),
    ],
)
def test_a_value_is_read_as_people_say_it(kind, said, value):
    assert read(kind, said) == value


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("tomorrow", "2027-03-11"),
        ("Friday", "2027-03-12"),
        ("the twenty first of June", "2027-06-21"),
        ("in two weeks", "2027-03-24"),
        ("25/12/2027", "2027-12-25"),
        ("03/04/2027", Either("2027-03-04", "2027-04-03")),
        ("next Friday", Either("2027-03-19", "2027-03-12")),
        ("14. März 2027", "2027-03-14"),
        ("31 February", None),
    ],
)
def test_a_date_is_counted_from_today_and_may_have_two_readings(said, value):
    assert read_date(said, A_WEDNESDAY) == value


@pytest.mark.parametrize(
    ("said", "days"),
    [
        ("weekdays", DAYS[:5]),
        ("Friday to Monday", ("Fri", "Sat", "Sun", "Mon")),
        ("weekends and Wed", (*DAYS[5:], "Wed")),
    ],
)
def test_several_days_can_be_named_at_once(said, days):
    assert read("list", said, options=DAYS) == days


@pytest.mark.parametrize(
    ("kind", "example", "value", "text"),
    [
        ("time", "6:15 AM", "19:05", "7:05 PM"),
        ("time", "06:15", "19:05", "19:05"),
        ("date", "25.12.2026", "2027-03-04", "04.03.2027"),
        ("date", "Dec 5, 2026", "2027-03-14", "Mar 14, 2027"),
        ("duration", "10:00", "5400", "90:00"),
    ],
)
def test_a_value_is_written_as_its_example_is(kind, example, value, text):
    assert written(Slot(SlotKind(kind), example), value) == text


@pytest.mark.parametrize(
    ("kind", "cell", "value"),
    [
        ("time", "8:10:00 AM", "08:10"),
        ("date", "2027/11/30", "2027-11-30"),
        ("date", "2027年3月4日", "2027-03-04"),
        ("date", "3-Apr-27", "2027-04-03"),
        ("number", "1,23,456", "123456"),
        ("number", "₹500", "500"),
        ("number", "1.250,50 €", "1250.50"),
    ],
)
def test_a_cell_is_read_as_a_spreadsheet_shows_it(kind, cell, value):
    slot = Slot(SlotKind(kind))

    assert value_of(cell, slot, type_of(slot)) == value
