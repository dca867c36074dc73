"""`--csv FILE` replaces a file only if the user says so."""

import pytest

from tests.cli.test_commands import practice

COMMANDS = [
    ["collect", "--app", "Messages"],
    ["shop", "-", "--app", "Shop"],
    ["run", "search for {item}", "--each", "-", "--app", "Shop"],
]


@pytest.fixture
def kept(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("mine")
    return path


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_file_is_kept_unless_overwrite_is_given(command, kept):
    given = "item\nhoney" if command[0] == "run" else "honey"

    refused = practice(*command, "--csv", kept, input=given)
    assert (refused.exit_code, kept.read_text(), "--overwrite" in refused.stderr) == (2, "mine", True)

    replaced = practice(*command, "--csv", kept, "--overwrite", input=given)
    assert (replaced.exit_code, "," in kept.read_text()) == (0, True)


@pytest.mark.parametrize(("reply", "code"), [("y", 0), ("", 2)])
def test_a_terminal_is_asked(kept, monkeypatch, reply, code):
    monkeypatch.setattr("tapwright.cli.terminal.Terminal.can_ask", True)

    ran = practice(*COMMANDS[0], "--csv", kept, input=f"{reply}\n")

    assert (ran.exit_code, kept.read_text() == "mine") == (code, not reply)
