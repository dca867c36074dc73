"""One value is the same in every format and language, and no other value is taken for it."""

import subprocess
import sys
from datetime import date, time
from decimal import Decimal

import pytest
from babel.dates import format_date, format_time
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from tapwright.language.values import Value, find_values, same_value, total_of

LOCALES = st.sampled_from(
    "en_US en_GB en_IN de de_CH fr es it pt_BR nl sv fi pl cs hu ru uk tr el id vi hi ja ko zh".split()  # noqa: SIM905
)
NUMBERS = st.decimals(-9_999_999, 9_999_999, places=2).filter(bool)
DAYS = st.dates(date(1990, 1, 1), date(2060, 12, 31))


@pytest.mark.parametrize(
    ("text", "kind", "meaning"),
    [
        ("1 250,50 €", "amount", Decimal("1250.50")),
        ("CHF 1'250.50", "amount", Decimal("1250.50")),
        ("1.250 €", "amount", 1250),
        ("-$4.20", "amount", Decimal("-4.20")),
        ("1,23,456", "number", 123456),
        ("0,125", "number", Decimal("0.125")),
        ("٤٢", "number", 42),
        ("三百零五", "number", 305),
        ("twenty five", "number", 25),
        ("2.5kg", "quantity", Decimal("2.5")),
        ("an hour and a half", "duration", 5400),
        ("Off", "yes or no", False),
        ("14. März 2027", "date", date(2027, 3, 14)),
        ("3-Apr-27", "date", date(2027, 4, 3)),
        ("2027年3月4日", "date", date(2027, 3, 4)),
        ("Sunday, March 14th, 2027", "date", date(2027, 3, 14)),
        ("8:10:00 AM", "time", time(8, 10)),
        ("7 pm", "time", time(19)),
        ("오후 7:05", "time", time(19, 5)),
        ("Sun cream SPF 50", "text", None),
        ("31 February 2027", "text", None),
        ("25:00", "text", None),
        ("555-0101", "text", None),
        ("007", "text", None),
        ("", "text", None),
    ],
)
def test_a_text_is_read_as_one_value(text, kind, meaning):
    value = Value.parse(text)

    assert (value.kind, value.meaning) == (kind, meaning)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("6:20", "06:20", True),
        ("7:5", "7:05", True),
        ("18:20", "6:20 p.m.", True),
        ("6:20 pm", "6:20 am", False),
        ("10:30", "10:30 PM", False),
        ("5 am", "5 pm", False),
        ("5", "$5.00", True),
        ("5 EUR", "€5", True),
        ("$5", "€5", False),
        ("12,50", "12.5", True),
        ("12,50", "1250", False),
        ("0,125", "0125", False),
        ("1,250", "1.25", False),
        ("1,250", "1.250", False),
        ("5 kg", "5 lb", False),
        ("1.5 kg", "1500 g", True),
        ("5 m", "5 min", False),
        ("5 min", "5 mins", True),
        ("90 minutes", "1:30:00", True),
        ("2027-03-14", "14 March 2027", True),
        ("2027-03-14", "14 March 2026", False),
        ("03/04/2027", "04/03/2027", False),
        ("Sat", "saturday", True),
        ("Ann Lee", "ann  lee", True),
        ("Ann Lee", "Ann", False),
    ],
)
def test_texts_are_compared_as_values(one, other, is_same):
    assert (same_value(one, other), same_value(other, one)) == (is_same, is_same)


@pytest.mark.parametrize(
    ("locale", "text", "right", "wrong"),
    [
        ("en-US", "1,250", "1250", "1.25"),
        ("de", "1,250", "1.25", "1250"),
        ("en-US", "03/04/2027", "2027-03-04", "2027-04-03"),
        ("en-GB", "03/04/2027", "2027-04-03", "2027-03-04"),
        ("hr", "5. listopada 2027", "2027-10-05", "2027-11-05"),
        ("de-XX", "5 Minuten", "5 min", "5 m"),
    ],
)
def test_a_locale_settles_what_is_ambiguous(locale, text, right, wrong):
    value = Value.parse(text, locale)

    assert (value.equals(right), value.equals(wrong)) == (True, False)


@pytest.mark.parametrize(
    ("value", "text", "is_in"),
    [
        ("Ann Lee", "Call ann lee, 555-0101", True),
        ("Ann", "Annie", False),
        ("Ann Lee", "Ann Smith, Bob Lee", False),
        ("250", "Rent, 1 250,50 €", False),
        ("5", "Due at 5:30", False),
        ("5", "Seat A5", False),
        ("5", "Balance -5", False),
        ("17", "R-17", True),
        ("3", "咖啡3杯", True),
        ("3", "三明治", False),
        ("189", "₹189 500 g", True),
        ("two", "Eggs, 2", True),
        ("2027-03-14", "Sun, Mar 14", True),
        ("19:05", "Wake up, 7:05 PM, Daily", True),
        ("10 minutes", "Tea, 10:00", True),
    ],
)
def test_a_value_is_found_only_whole(value, text, is_in):
    assert Value.parse(value).is_in(text) is is_in


def test_the_values_of_a_sentence_come_with_their_places():
    task = "Pay Sun Li $1,200 tomorrow at half past six pm for 2 kg"

    found = [(task[slice(*span)], value.kind) for value, span in find_values(task)]

    assert found == [("$1,200", "amount"), ("tomorrow", "date"), ("half past six pm", "time"), ("2 kg", "quantity")]


@pytest.mark.parametrize("text", ["Release v1.2.30", "Server 192.168.1.10", "A one-off", "Sun hat", "May I"])
def test_what_only_looks_like_a_value_is_none(text):
    assert find_values(text) == ()


@given(NUMBERS, LOCALES, st.sampled_from(["", "EUR", "INR"]))
def test_a_number_is_found_however_its_locale_writes_it(number, locale, currency):
    shown = format_currency(number, currency, locale=locale) if currency else format_decimal(number, locale=locale)
    row = f"Rent, {shown}, paid"

    assert Value.parse(str(number)).is_in(row, locale)
    assert not any(Value.parse(str(other)).is_in(row, locale) for other in (-number, number * 100, number + 1))
    assert Value.parse(Value.parse(shown, locale).written(locale), locale).number == number


@given(DAYS, LOCALES, st.sampled_from(["short", "medium", "long", "full"]))
def test_a_date_is_found_however_its_locale_writes_it(day, locale, length):
    row = f"Dentist · {format_date(day, length, locale)}"
    others = [day.replace(day=day.day % 28 + 1), day.replace(year=day.year + 4)]
    others += [day.replace(month=day.day, day=day.month)] if day.month != day.day <= 12 else []

    assert Value.of(day).is_in(row, locale)
    assert not any(Value.of(other).is_in(row, locale) for other in others)


@given(st.builds(time, st.integers(0, 23), st.integers(0, 59)), LOCALES)
def test_a_time_is_found_however_its_locale_writes_it(clock, locale):
    row = f"Alarm, {format_time(clock, 'short', locale=locale)}"

    assert Value.of(clock).is_in(row, locale)
    assert not Value.of(clock.replace(hour=(clock.hour + 12) % 24)).is_in(row, locale)


@given(st.lists(NUMBERS, min_size=1, max_size=5), LOCALES)
def test_amounts_add_up_with_no_locale(numbers, locale):
    cells = [format_currency(number, "EUR", locale=locale) for number in numbers]

    assert total_of([Value.parse(cell) for cell in cells]) == sum(numbers)


def test_one_number_in_a_column_shows_how_the_others_are_read():
    assert total_of([Value.parse("1.250"), Value.parse("30,5")]) == Decimal("1280.5")


@given(st.text("0123456789 .,:-/'apmMay€月日十", max_size=30), st.sampled_from(["", "de", "no such"]))
def test_any_text_is_a_value_that_equals_itself(text, locale):
    assert Value.parse(text, locale).equals(text)


def test_english_with_nothing_ambiguous_does_not_load_babel():
    program = (
        "import sys; from tapwright.language.values import find_values;"
        "find_values('Rice 1 kg, $4.50, 14 March 2027, 7:05 PM', 'en-US'); sys.exit('babel' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
