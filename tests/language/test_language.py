import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapwright import language as s
from tapwright.errors import StepSyntaxError
from tapwright.language import parse_arguments, parse_program, parse_step
from tests.language.programs import programs_over, steps_over

names = st.text(min_size=1).filter(str.strip)
steps, _ = steps_over(names, st.text(), st.integers(1, 9999))
LISTS = {"days": s.Slot(s.SlotKind.LIST, options=("Mon", "Tue")), "hour": s.Slot(s.SlotKind.NUMBER)}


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
        'read "Phone" in "Ann Lee"',
        'read "Total" as total',
        'expect no "Milk"',
        'tap "Allow" exactly',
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


@given(programs_over(names, st.text(), st.integers(1, 9999)))
def test_a_program_prints_as_lines_that_parse_back_to_it(program):
    assert parse_program(str(program), "printed") == program


def test_a_line_that_names_a_list_is_looped_over_it():
    program = parse_program('careful send set "{days}" on', "routine", LISTS)

    assert str(program).splitlines() == ["for each {days}", '    careful send set "{days}" on', "end"]
    assert parse_program(str(program), "printed", LISTS) == program


@pytest.mark.parametrize(
    ("lines", "number", "remedy"),
    [
        (['tap "A"', 'careful tap "B"'], 2, "careful delete"),
        (['or tap "A"'], 1, "no step above"),
        (["press back", 'or id "x"'], 2, "has no target"),
        (['tap "A"', 'if "B"', 'tap "B"'], 2, "Add a line `end`"),
        (['tap "A"', "end"], 2, "no `if` above"),
        (['tap "A"', "else"], 2, "no `if` above"),
        (['if "A"', 'tap "A"', "else", "else", "end"], 4, "Put `end` above"),
        (['if "A"', 'tap "A"', "end if"], 3, "left over"),
        (['type "{x}"', 'read "X" as x'], 1, "Move its `read` above"),
        (['read "X" as 2x'], 1, "plain name"),
        (["for each day in {days}", 'tap "A"', "end"], 1, "not a list"),
        (['if "A"'] * 30, 22, "limit of 20"),
    ],
)
def test_a_bad_program_is_refused_with_its_line_and_the_remedy(lines, number, remedy):
    with pytest.raises(StepSyntaxError, match=f"line {number}: ") as error:
        parse_arguments(lines)
    assert remedy in str(error.value)


@pytest.mark.parametrize("lines", [[], [""], ["# a note"], ['if "A"', "end"]])
def test_a_program_with_no_step_is_refused(lines):
    with pytest.raises(StepSyntaxError, match="no steps"):
        parse_arguments(lines)


def test_an_argument_may_hold_several_lines_or_a_string_with_a_line_end():
    program = parse_arguments(['tap "A"  # first\ntap "B"', 'type "one\ntwo"'])

    assert program.body == (s.Tap(s.Selector("A")), s.Tap(s.Selector("B")), s.Type("one\ntwo"))
