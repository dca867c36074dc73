"""A field may reformat what is typed, but it may not make another value of it."""

import pytest

from tests.support import Slides, dump, field, phone_on, text


def status_of(typed, shown):
    app = Slides(lambda app: dump(text(100, "Form"), field(500, shown if app.inputs else "", hint="Box", focused=True)))
    return phone_on(app).do(f'type "{typed}" into "Box"').status


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1250.5", "1 250,50 €"),
        ("5", "5 Stk."),
        ("0501234567", "+971 50 123 4567"),
        ("4111111111111111", "4111 1111 1111 1111"),
        ("2027-03-14", "14. März 2027"),
        ("ab12 3cd", "AB123CD"),
    ],
)
def test_the_same_value_in_the_fields_own_format_is_accepted(typed, shown):
    assert status_of(typed, shown) == "done"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Kingston", "Kingston upon Hull"),
        ("Hampton", "East Hampton"),
        ("lee@example.co", "lee@example.com"),
        ("555 0101", "555 0101 22"),
        ("2001234", "20012345"),
        ("1250", "12.50"),
        ("0,125", "0125"),
    ],
)
def test_a_value_that_the_field_completed_or_changed_is_refused(typed, shown):
    assert status_of(typed, shown) == "failed"
