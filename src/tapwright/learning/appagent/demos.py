"""Reads AppAgent's record of a person's demonstration, with the dump that it saved before each step."""

import re
from pathlib import Path

from tapwright.devices.dump import MAX_BYTES, parse_dump
from tapwright.errors import UsageError
from tapwright.knowledge.files import decode, read_bytes, read_text
from tapwright.language import Direction, Key, LongPress, Press, Role, Swipe, Tap, Type
from tapwright.learning.demonstration import Demonstration, Move
from tapwright.screen import Element, Screen
from tapwright.screen.appagent_ids import AppAgentIds
from tapwright.screen.identity import selector_for

_LINE = re.compile(r"(tap|text|long_press|swipe)\((\d+)(?::sep:(.*))?\):::(.+)")


def read_demo(folder: Path, app: str) -> Demonstration:
    if not (folder / "record.txt").is_file():
        raise UsageError("It has no record.txt: it is the log of an exploration, whose findings are in auto_docs.")
    lines = [line.strip() for line in read_text(folder / "record.txt").split("\n") if line.strip()]
    if "stop" not in lines:
        raise UsageError("The recording was never stopped, so it may not reach the end of its task.")
    lines = lines[: lines.index("stop")]
    screens = [_screen(folder, number) for number in range(1, len(lines) + 2)]
    moves = [
        move
        for number, (line, before, after) in enumerate(zip(lines, screens, screens[1:], strict=False), 1)
        for move in _moves(f"Step {number}", line, before, after)
    ]
    task = " ".join(read_text(folder / "task_desc.txt").split())
    return Demonstration(task, app, moves, screens[-1])


def _screen(folder: Path, number: int) -> Screen:
    path = next(folder.glob(f"xml/*_{number}.xml"), None)
    if path is None:
        raise UsageError(f"The dump for step {number} is missing from its xml folder.")
    return Screen.of(parse_dump(decode(read_bytes(path, MAX_BYTES), path.name)))


def _moves(name: str, line: str, before: Screen, after: Screen) -> list[Move]:
    if line in ("enter", "back"):
        return [Move(Press(Key(line)), before, after)]
    found = _LINE.fullmatch(line)
    if found is None:
        raise UsageError(f"{name} is not in a form that AppAgent writes.")
    verb, _, value, element_id = found.groups()
    if verb == "swipe" and value in tuple(Direction):
        return [Move(Swipe(Direction(value)), before, after)]
    target = _element(name, element_id, before)
    if verb != "text":
        gesture = Tap if verb == "tap" else LongPress
        return [Move(gesture(selector_for(before, target)), before, after, target)]
    field = target if target.role is Role.FIELD else before.focused_field or target
    text = (value or "")[1:-1]  # without its quotes
    return [Move(Type(text, selector_for(before, field)), before, after, field)]


def _element(name: str, element_id: str, screen: Screen) -> Element:
    found = AppAgentIds(screen).elements(element_id)
    if len(found) != 1:
        count = "several elements" if found else "no element on the top layer"
        raise UsageError(f"{name} names {element_id}, which fits {count} of its dump.")
    return found[0]
