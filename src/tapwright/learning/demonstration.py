"""A trace, read back as the moves that were made."""

from dataclasses import dataclass, field
from pathlib import Path

from tapwright.knowledge.routines import Action, Do
from tapwright.knowledge.trace import Event, read_trace, screen_of
from tapwright.language import parse_step
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.screen import UNREADABLE


@dataclass(slots=True, eq=False)
class Move:
    action: Action
    before: Screen
    after: Screen
    target: Element | None = None
    by: str = "user"
    is_proven: bool = True
    note: Event | None = None
    """What a model made of it."""

    @property
    def leaves_page(self) -> bool:
        return diff(self.before, self.after).is_new_screen


@dataclass(slots=True)
class Demonstration:
    task: str = ""
    app: str = ""
    moves: list[Move] = field(default_factory=list)
    final: Screen = UNREADABLE
    cited: list[str] = field(default_factory=list)
    """The evidence that a model gave."""
    has_answer: bool = False
    was_helped: bool = False
    """Whether the user did a part of it unseen."""


def read_demonstration(trace: Path) -> Demonstration:
    shown, screens = Demonstration(), {}
    item, first_of_item = {"by": "", "text": ""}, 0
    for event in read_trace(trace):
        match event["event"]:
            case "start":
                shown.task, shown.app = event["task"], event["app"] or ""
            case "screen":
                shown.final = screens[event["number"]] = screen_of(event)
            case "item":
                item, first_of_item = event, len(shown.moves)
            case "step" if event["by"] != "restorer":
                before = screens[event["before"]]
                target = before.elements[event["target"] - 1] if event["target"] else None
                move = Move(
                    parse_step(event["step"]), before, screens[event["after"]], target, event["by"], event["proven"]
                )
                shown.moves.append(move)
            case "note" if shown.moves:
                shown.moves[-1].note = event
            case "undo" if shown.moves:
                shown.moves.pop()
            case "hand_over":
                shown.was_helped = True
            case "verdict" if item["by"] == "skill" and not item["text"].lower().startswith("open "):
                own = shown.moves[first_of_item:]  # a skill does better than any record of its steps
                before, after = (own[0].before, own[-1].after) if own else (shown.final, shown.final)
                shown.moves[first_of_item:] = [Move(Do(item["text"]), before, after, by="skill")]
            case "evidence":
                shown.cited = event["texts"]
            case "end":
                shown.has_answer = event["answer"] is not None
    for move, following in zip(shown.moves, [*(move.before for move in shown.moves[1:]), shown.final], strict=False):
        if move.after.is_loading or not diff(move.before, move.after):  # its effect came later
            move.after = following
    return shown
