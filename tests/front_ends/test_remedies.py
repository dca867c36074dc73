"""A remedy is worded for each front end's own user."""

import re

import pytest

from tapwright import UsageError
from tapwright.remedies import Remedy, advice_in


@pytest.mark.parametrize("remedy", Remedy)
@pytest.mark.parametrize("audience", ["console", "bubble"])
def test_neither_the_console_nor_the_bubble_names_a_flag(remedy, audience):
    advice = advice_in(f"It failed. {remedy.about('https://a.example')} Nothing was lost.", audience)

    assert advice.remedies == [remedy]
    assert re.fullmatch(r"It failed\.( [^-`]+)? Nothing was lost\.", advice.text)


def test_an_error_has_its_remedies_as_data(phone):
    with pytest.raises(UsageError) as refusal:
        phone.run("fly me to the moon")

    assert refusal.value.remedies == [Remedy.TEACH, Remedy.MODEL, Remedy.SKILLS]
    assert "`tapwright teach`" in str(refusal.value)
    assert "`save_routine`" in advice_in(str(refusal.value), "mcp").text
