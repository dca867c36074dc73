import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapwright import language as s
from tapwright.errors import StepSyntaxError
from tapwright.language import parse_program, parse_step

names = st.text(min_size=1).filter(str.strip)
counts = st.integers(1, 9999)
selectors = st.builds(
    s.Selector, names, st.lists(names, max_size=2).map(tuple), st.none() | counts, st.none() | st.sampled_from(s.Role)
)
elements = selectors | st.builds(s.Number, counts)
targets = elements | st.builds(s.Point, counts, counts)
steps = st.one_of(
    st.builds(s.Open, names),
    st.builds(s.Tap, targets),
    st.builds(s.LongPress, targets),
    st.builds(s.Type, st.text(), st.none() | elements),
    st.builds(s.Set, elements, st.booleans()),
    st.builds(s.Swipe, st.sampled_from(s.Direction), st.none() | targets, st.sampled_from(s.Distance)),
    st.builds(s.ScrollTo, selectors),
    st.builds(s.Select, names, elements),
    st.builds(s.Press, st.sampled_from(s.Key)),
    st.builds(s.WaitFor, selectors),
    st.builds(s.Expect, st.builds(s.Visible, selectors)),
    st.builds(s.Read, elements),
)


@given(steps)
def test_a_step_prints_as_one_line_that_parses_back_to_it(step):
    assert parse_step(str(step)) == step
    assert len(str(step).splitlines()) == 1


@given(
    st.lists(st.sampled_from(["tap", "type", '"a"', '"', "in", "nth", "0", "at", ",", "[1]", "\\", "#"]) | st.text())
)
def test_any_line_is_a_step_or_a_syntax_error(words):
    with contextlib.suppress(StepSyntaxError):
        step = parse_step(" ".join(words))
        assert parse_step(str(step)) == step


@pytest.mark.parametrize(
    "line",
    [
        'open "Clock"',
        'tap "ADD" in "Basmati Rice"',
        'tap "ADD" nth 2',
        "tap at 540,1200",
        'long press "Photo"',
        'type "12" into "Hour"',
        'set "Vibrate" off',
        'swipe up on "Results" long',
        'scroll to "Paneer"',
        'select "Large" from "Size"',
        "press back",
        'wait for "Saved"',
        'expect "12:30 PM"',
        'read "Saturday"',
    ],
)
def test_the_documented_lines_print_as_written(line):
    assert str(parse_step(line)) == line


@pytest.mark.parametrize("line", ['TAP "Add" IN "Rice"', "tap “Add” in “Rice”", "tap 'Add' in 'Rice'  # the big bag"])
def test_letter_case_quote_style_and_comments_do_not_matter(line):
    assert parse_step(line) == s.Tap(s.Selector("Add", ("Rice",)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tap Add", "text in double quotes"),
        ('tap "Add', "never closed"),
        ('tapp "Add"', "starts with one of"),
        ('tap "Add" nth 0', "counts from 1"),
        ('set "Vibrate" maybe', '"on" or "off"'),
        (r'type "C:\users"', "JSON escapes"),
    ],
)
def test_a_mistake_is_named_with_an_example(line, cause):
    with pytest.raises(StepSyntaxError, match="For example") as error:
        parse_step(line)
    assert cause in str(error.value)


def test_a_mistake_in_a_file_is_named_with_its_line():
    with pytest.raises(StepSyntaxError, match=r"alarm\.steps, line 4"):
        parse_program('# An alarm\r\n\r\nopen "Clock"\r\ntap\r\n', "alarm.steps")
