"""The values that code takes from a task, before any model is asked."""

import pytest

from tapwright.policies.model.spec import values_of


@pytest.mark.parametrize(
    ("task", "values"),
    [
        ("set an alarm at 12:30 pm every Friday and Sunday", ["12:30 pm", "Friday", "Sunday"]),
        ("Add Ann Lee, phone 555-0101, ann@example.org", ["Ann Lee", "555-0101", "ann@example.org"]),
        ('Tell Bo "see you at 6". Then wait.', ["Bo", "see you at 6"]),
        ("start a topic titled Shed key that says who had it", ["Shed key"]),
        ("log 4.50 on 14 March 2027", ["4.50", "14 March 2027"]),
        ("post it to flat 4B, Derby, DE1 2RU", ["4B", "Derby", "DE1 2RU"]),
        ("ring on weekends", ["Saturday", "Sunday"]),
        ("buy rice under $5, but not Basmati", []),
        ("add 3 more, in 10 minutes, if Ann agrees", []),
        ("list every day's high", []),
    ],
)
def test_what_must_be_accounted_for(task, values):
    assert [value.text for value in values_of(task)] == values
