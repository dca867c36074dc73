"""The walk-through in docs/start.md, run from the page's own code blocks."""

import re
import shlex

import pytest

from tapwright.practice.state import State
from tests.cli.test_commands import tapwright
from tests.support import ROOT

PAGE = (ROOT / "docs" / "start.md").read_text("utf-8")
PRACTICE_PART = PAGE.partition("\n## On the practice phone\n")[2].partition("\n## ")[0]
TAUGHT = ("6:15 AM", ["Tuesday"])


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PRACTICE_PART, re.MULTILINE | re.DOTALL)


COMMANDS = [shlex.split(line) for block in blocks("sh") for line in block.splitlines()]


@pytest.fixture
def new_alarms(home, monkeypatch):
    monkeypatch.chdir(ROOT)
    before = State().alarms
    return lambda: [
        (alarm["time"], alarm["days"]) for alarm in State.load(home / "practice.json").alarms if alarm not in before
    ]


def test_the_commands_set_the_alarms_that_the_page_promises(new_alarms):
    for program, *arguments in COMMANDS:
        assert (program, "practice" in arguments) == ("tapwright", True)
        ran = tapwright(*arguments)
        assert ran.exit_code == 0, ran.output

    assert new_alarms() == [
        TAUGHT,
        ("12:30 PM", ["Friday", "Sunday"]),
        ("7:30 PM", ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]),
        ("5:45 AM", ["Monday"]),
        ("8:10 AM", ["Wednesday"]),
        ("4:20 PM", ["Thursday"]),
    ]


def test_the_lesson_at_the_prompt_teaches_the_same_task(new_alarms):
    teach, repeat = [command[1:] for command in COMMANDS if command[1] in ("teach", "run")][:2]
    steps = teach.index("--steps")
    (typed,) = [block.replace("> ", "") for block in blocks("text") if block.startswith("> ")]

    tapwright(*teach[:steps], *teach[steps + 2 :], input=typed)
    tapwright(*repeat)

    assert new_alarms() == [TAUGHT, ("12:30 PM", ["Friday", "Sunday"])]


def test_a_lesson_on_a_terminal_ends_with_a_trial_that_saves_nothing(new_alarms, monkeypatch):
    teach, repeat = [command[1:] for command in COMMANDS if command[1] in ("teach", "run")][:2]
    monkeypatch.setattr("tapwright.cli.terminal.Terminal.can_ask", True)

    ran = tapwright(*teach, input=f"{repeat[1]}\n")

    assert "The trial stopped before" in ran.output
    assert new_alarms() == [TAUGHT]


@pytest.mark.parametrize(("name", "language"), [("alarm-steps.txt", "text"), ("alarms.csv", "csv")])
def test_the_page_shows_the_example_files_as_they_are(name, language):
    lines = (ROOT / "examples" / name).read_text("utf-8").splitlines(keepends=True)

    assert "".join(line for line in lines if not line.startswith("#")) in blocks(language)
