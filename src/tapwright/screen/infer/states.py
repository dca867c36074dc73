"""Whether a control is on. Apps say so on the control, on a part of it, or only in words."""

import re
from collections.abc import Iterable

from tapwright.language import words
from tapwright.screen.element import TOGGLES
from tapwright.screen.infer.widgets import Widget
from tapwright.screen.tree import Kind


def state_of(control: Widget, parts: Iterable[Widget]) -> bool | None:
    """Returns whether a control is on, or None if it has no state. `parts` are the control and its plain nodes."""
    parts = list(parts)
    if control.node.checkable:
        return control.node.checked or (control.node.selected and control.node.kind is Kind.VIEW)
    label = next((part.node.text for part in parts if part.node.text), "")
    for part in parts:
        if (said := _said(part.node.description.removeprefix(label))) is not None:
            return said
    if any(part.node.selected or part.node.checked for part in parts) and _is_choice(control, parts):
        return True
    return False if control.role in TOGGLES else None


def _is_choice(control: Widget, parts: list[Widget]) -> bool:
    """Whether being selected marks a choice. A scrolling title is marked selected only to make it scroll."""
    texts = [part for part in parts if part.node.text]
    return control.node.selected or len(texts) < 2 or all(part.node.selected for part in texts)


def _said(description: str) -> bool | None:
    clauses = re.split(r"[,.:;()] ?| - ", description) if len(description) < 200 else []
    for kind, state in ("state_off", False), ("state_on", True):
        for clause in filter(None, map(words.fold, clauses)):
            if words.equals(clause, kind):
                return state
            if any(len(said) > 6 and clause.endswith(f" {said}") for said in words.phrases(kind)):
                return state
    return None
