import pytest

from tapwright import UsageError
from tests.learning.toy import Box, Toy
from tests.support import phone_on


class Meter(Toy):
    def __init__(self, reading):
        super().__init__()
        self.reading = reading

    def home(self):
        return ["Meter", f"Level: {self.reading}", Box("Pump")]


def pumps(reading, comparison):
    app = Meter(reading)
    result = phone_on(app).do('read "Level" as level', f"if {{level}} {comparison}", 'set "Pump" on', "end")
    return result.status, "Pump" in app.ticked


@pytest.mark.parametrize(
    ("reading", "comparison", "holds"),
    [
        ("9", "< 15", True),
        ("15", "< 15", False),
        ("15", "<= 15", True),
        ("1,200", "> 999", True),
        ("$12.50", ">= 12.5", True),
        ("Low", '= "low"', True),
        ("Low", '!= "low"', False),
    ],
)
def test_values_are_compared_by_what_they_mean(reading, comparison, holds):
    assert pumps(reading, comparison) == ("done", holds)


def test_what_has_no_order_fails_and_takes_neither_branch():
    assert pumps("unknown", "< 15") == ("failed", False)


def test_a_comparison_with_one_side_is_refused():
    with pytest.raises(UsageError):
        pumps("9", "<")
