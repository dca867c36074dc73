"""Reads AppAgent's documents on elements as notes."""

import ast
import re
from dataclasses import replace
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode, read_bytes
from tapwright.knowledge.notes import Note
from tapwright.learning.demonstration import Demonstration
from tapwright.screen.appagent_ids import AppAgentIds

_ACTIONS = {"tap": "tap", "text": "type", "v_swipe": "swipe", "h_swipe": "swipe sideways", "long_press": "long press"}
_MAX_BYTES = 2**20


def read_doc(path: Path, demonstrations: list[Demonstration]) -> list[Note]:
    if path.suffix != ".txt" or not re.search(r"[_.]", path.stem):
        raise UsageError("Its name is not that of an element.")
    blank = _blank_note(path.stem, demonstrations)
    said = _texts(decode(read_bytes(path, _MAX_BYTES), path.name).strip())
    notes = [replace(blank, action=action, text=said[key].strip()) for key, action in _ACTIONS.items() if said.get(key)]
    if not notes:
        raise UsageError("It says nothing about a tap, a text, a swipe or a long press.")
    return notes


def _texts(text: str) -> dict[str, str]:
    if not text.startswith("{"):  # a fork writes prose, with each refinement below the last
        latest = re.split(r"\n-{3,}\n(?:Refined[^\n]*\n)?", text)[-1]
        return {"tap": re.sub(r"^UI element \d+\s*(\(.*?\))?:\s*", "", latest)}
    try:
        entries = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise UsageError("It is not a plain dictionary of texts.") from None
    return {key: value for key, value in entries.items() if isinstance(value, str)} if isinstance(entries, dict) else {}


def _blank_note(name: str, demonstrations: list[Demonstration]) -> Note:
    """Makes an empty note on the element with this AppAgent id.

    If a demonstration's dump shows the element, the note gains a label that outlasts the id.
    """
    screens = (move.before for shown in demonstrations for move in shown.moves)
    for screen in screens:
        found = AppAgentIds(screen).elements(name)
        if len(found) == 1 and found[0].is_control and not found[0].has_inferred_label:
            return Note(label=found[0].title, appagent_id=name, by="import")
    return Note(appagent_id=name, by="import")
