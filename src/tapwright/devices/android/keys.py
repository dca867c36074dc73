"""Turns text into shell commands. Nothing typed may be interpreted, by the phone's shell or by `input`."""

import base64
import re
import shlex

ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME"

_MOVE_END = 123
_ENTER = 66
_DELETE = 67
_FORWARD_DELETE = 112
_MAX_PER_COMMAND = 3000  # older phones cut a request at 4,096 bytes


def is_plain(text: str) -> bool:
    """Whether the stock `input text` can type it."""
    return re.fullmatch(r"[ -~\n]*", text) is not None


def erase(count: int, both_ways: bool) -> list[str]:
    """Returns the commands that erase `count` characters.

    Move-to-end stops at the end of a line, so a field of several lines needs erasing both ways.
    """
    if not count:
        return []
    codes = [_MOVE_END] + [_DELETE] * count
    if both_ways:
        codes += [_FORWARD_DELETE] * count
    return [f"input keyevent {' '.join(map(str, codes[at : at + 500]))}" for at in range(0, len(codes), 500)]


def keystrokes(text: str, piece: int) -> list[str]:
    commands = []
    # `input` turns %s into a space and has no escape for it, so the two characters are sent apart.
    for run in filter(None, re.split(r"(\n)|(?<=%)(?=s)", text)):
        if run == "\n":
            commands.append(f"input keyevent {_ENTER}")
        else:
            pieces = (run[at : at + piece].replace(" ", "%s") for at in range(0, len(run), piece))
            commands += (f"input text {shlex.quote(part)}" for part in pieces)
    return commands


def broadcasts(text: str) -> list[str]:
    """Returns the commands that type a text through ADBKeyBoard."""
    pieces = (base64.b64encode(text[at : at + 400].encode()).decode() for at in range(0, len(text), 400))
    return [f"am broadcast -a ADB_INPUT_B64 --es msg {piece}" for piece in pieces]


def batched(commands: list[str]) -> list[str]:
    """Joins commands into as few round trips as will fit."""
    batches: list[str] = []
    for command in commands:
        if batches and len(batches[-1]) + len(command) < _MAX_PER_COMMAND:
            batches[-1] += f"; {command}"
        else:
            batches.append(command)
    return batches
