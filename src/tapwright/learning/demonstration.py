"""A trace, read back as the moves that were made."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from tapwright.errors import StepError
from tapwright.knowledge.trace import Event, read_trace, screen_of
from tapwright.language import (
    Call,
    Count,
    Danger,
    Key,
    Number,
    Press,
    Read,
    Statement,
    Step,
    Tap,
    Type,
    parse_program,
    parse_step,
    words,
)
from tapwright.language.clauses import bare, without_opening
from tapwright.policies.skills.registry import match_skill
from tapwright.policies.skills.tallies import READ_LIST
from tapwright.runtime.guard import Risk, is_about_search
from tapwright.runtime.transition import ActionClass, classify, risk_of
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.screen import UNREADABLE


@dataclass(eq=False)
class Move:
    action: Statement
    before: Screen
    after: Screen
    target: Element | None = None
    by: str = "user"
    is_proven: bool = True
    note: Event | None = None
    """What a model made of it."""
    toasts: tuple[str, ...] = ()
    copied: str = ""
    """What was copied, if it is a `read … as` that stands for the teacher's own eyes."""
    passed: tuple[Screen, ...] = ()
    """The views that it scrolled past on the way to its target."""
    node: str = ""
    """The address of what lay under its point, if the screen does not list that."""
    is_by_point: bool = False
    """Whether its selector was made for it, so that what it names says nothing of the teacher's meaning."""
    danger: Danger | None = None
    """What its teacher consented to."""
    is_marked: bool = False
    """Whether its teacher marked it as a commit."""

    @property
    def leaves_page(self) -> bool:
        return diff(self.before, self.after).is_new_screen

    @property
    def is_input(self) -> bool:
        return not (isinstance(self.action, Step) and self.action.only_looks)

    @cached_property
    def risk(self) -> Risk | None:
        """What it paid, sent or deleted, as the guard sees it."""
        return risk_of(self.action, self.before, self.target) if isinstance(self.action, Step) else None

    @property
    def kind(self) -> ActionClass:
        if self.is_marked or self.danger or self.risk:
            return ActionClass.COMMIT
        if not isinstance(self.action, Step):
            return ActionClass.NAVIGATE
        return classify(self.action, self.before, self.target, self.after)

    @property
    def commits(self) -> bool:
        return self.kind is ActionClass.COMMIT

    @property
    def edits(self) -> bool:
        return self.kind is ActionClass.EDIT or (self.commits and bool(self.entered))

    @property
    def goes_back(self) -> bool:
        label = self.target.label if self.target and isinstance(self.action, Tap) else ""
        return self.action == Press(Key.BACK) or words.equals(label, "way_back") or words.equals(label, "cancel")

    @property
    def entered(self) -> str:
        """The text that it typed, chose or counted to."""
        return self.action.entered if isinstance(self.action, Step) else ""


class CannotLearn(StepError):
    """Says why a demonstration cannot be made into a routine."""


@dataclass(slots=True)
class Demonstration:
    task: str = ""
    app: str = ""
    moves: list[Move] = field(default_factory=list)
    final: Screen = UNREADABLE
    further: list[Screen] = field(default_factory=list)
    """The later views of the last screen's list, where the record was sought."""
    cited: list[str] = field(default_factory=list)
    """The evidence that a model gave."""
    has_answer: bool = False
    was_helped: bool = False
    """Whether the user did a part of it unseen."""


def without_unused_reads(shown: Demonstration) -> Demonstration:
    """Removes the read steps whose result is not used. A routine reads the answer with a line of its own."""

    def is_unused(move: Move) -> bool:
        is_a_read = isinstance(move.action, Read) and not move.action.name
        is_worked_out = is_a_tally(move) and not (shown.has_answer and move is tallies[-1])
        return is_a_read or is_worked_out or move.action == Call(READ_LIST)

    tallies = list(filter(is_a_tally, shown.moves))
    return replace(shown, moves=[move for move in shown.moves if not is_unused(move)])


def writes(moves: Sequence[Move]) -> bool:
    """True if any move commits or edits, apart from those of a query."""
    queries = {move for pair in pairwise(moves) if is_a_query(pair) for move in pair}
    return any(move.kind is not ActionClass.NAVIGATE for move in moves if move not in queries or move.risk)


def is_a_query(moves: Sequence[Move]) -> bool:
    """True if the last two moves type into a search box and submit it, or type a name and pick its suggestion."""
    if len(moves) < 2 or not isinstance(moves[-2].action, Type) or moves[-2].target is None:
        return False
    typing, following = moves[-2:]
    assert typing.target
    is_submitted = following.action == Press(Key.ENTER) or (following.target and is_about_search(following.target))
    is_picked = (
        following.target is not None
        and following is not typing
        and words.has_words(following.target.label, typing.entered)
    )
    return is_picked or (bool(is_submitted) and is_about_search(typing.target))


def is_a_tally(move: Move) -> bool:
    found = match_skill(move.action.text) if isinstance(move.action, Call) else None
    return found is not None and found.skill.gives_answer


def task_of(shown: Demonstration) -> str:
    """Gives the task without its courtesies and its last mark, unless the lesson typed those too."""
    whole, task = words.tidy(without_opening(shown.task)), words.tidy(bare(shown.task))
    typed = (words.tidy(move.entered) for move in shown.moves if isinstance(move.action, Type))
    ends = (whole.rfind(text) + len(text) for text in typed if text and 0 <= whole.rfind(text) < len(task))
    return whole[: max([len(task), *ends])]


def read_demonstration(trace: Path) -> Demonstration:
    shown, screens = Demonstration(), {}
    item, first_of_item = {"by": "", "text": ""}, 0
    written, first_of_statement = "", 0
    has_ended = is_watched = False
    passed: tuple[Screen, ...] = ()
    looks: list[Move] | None = None  # the steps that were taken to find the record, once that has begun
    for event in read_trace(trace):
        match event["event"]:
            case "start":
                shown.task, shown.app = event["task"], event["app"] or ""
            case "screen":
                screens[event["number"]] = screen_of(event)
                if not has_ended:
                    shown.final = screens[event["number"]]
                elif looks is None:
                    shown.further.append(screens[event["number"]])
            case "intent" if event.get("purpose") == "scroll" and event.get("screen"):
                passed = (*passed, screens[event["screen"]])
            case "lesson_end":
                has_ended = True
                for move in [move for move in shown.moves if move.is_input][-1:]:  # a toast may come after its step
                    move.toasts = tuple(dict.fromkeys((*move.toasts, *event.get("toasts", ()))))
            case "record_search":
                looks = []
            case "step" if looks is not None:
                looks.append(replace(_move_of(event, screens), by="user", is_by_point=is_watched))
            case "record_found" if looks is not None:
                way = looks[len(looks) - event["steps"] :]
                shown.moves += way
                shown.final = way[-1].after if way else shown.final
                has_ended, shown.further, looks = not way, [], None
            case "watching":
                is_watched = True
            case "item":
                item, first_of_item = event, len(shown.moves)
            case "step" if event["by"] != "restorer":
                if has_ended:  # a model went on, after its record had been sought in vain
                    has_ended, shown.further, shown.final = False, [], screens[event["after"]]
                shown.moves.append(replace(_move_of(event, screens), passed=passed, is_by_point=is_watched))
                passed = ()
            case "statement" if event["by"] == "user" or (event["by"] == "model" and event["text"].startswith("do ")):
                written, first_of_statement = event["text"], len(shown.moves)
            case "statement_end" if written:
                own = shown.moves[first_of_statement:]
                shown.moves[first_of_statement:] = [_as_written(written, own, shown.final)]
                written = ""
            case "note" if shown.moves:
                shown.moves[-1].note = event
            case "undo" if shown.moves:
                shown.moves.pop()
            case "hand_over":
                shown.was_helped = True
            case "verdict" if item["by"] == "skill" and not item["text"].lower().startswith("open "):
                own = shown.moves[first_of_item:]  # a skill does better than any record of its steps
                shown.moves[first_of_item:] = [_spanning(Call(item["text"]), own, shown.final, by="skill")]
            case "evidence":
                shown.cited = event["texts"]
            case "end":
                shown.has_answer = event["answer"] is not None
    for move, following in zip(shown.moves, [*(move.before for move in shown.moves[1:]), shown.final], strict=False):
        if move.after.is_loading or not diff(move.before, move.after):  # its effect came later
            move.after = following
    return shown


def _move_of(event: Event, screens: dict[int, Screen]) -> Move:
    before = screens[event["before"]]
    return Move(
        parse_step(event["step"]),
        before,
        screens[event["after"]],
        before.elements[event["target"] - 1] if event["target"] else None,
        event["by"],
        event["proven"],
        toasts=tuple(event.get("toasts", ())),
        node=event.get("node", ""),
        danger=Danger(event["danger"]) if "danger" in event else None,
        is_marked="marked" in event,
    )


def _as_written(text: str, moves: list[Move], screen: Screen) -> Move:
    """Makes one move of the steps that a block, a skill or a line with a value in it came to."""
    (statement,) = parse_program(text, "The trace").body
    if isinstance(statement, Call | Count) or not isinstance(statement, Step) or not moves:
        return _spanning(statement, moves, screen, by="user")
    performed = moves[-1].action
    if isinstance(statement.aimed_at, Number) and isinstance(performed, Step) and performed.selector:
        statement = statement.with_target(performed.selector)
    return replace(moves[-1], action=statement)


def _spanning(statement: Statement, moves: list[Move], screen: Screen, by: str) -> Move:
    before, after = (moves[0].before, moves[-1].after) if moves else (screen, screen)
    return Move(statement, before, after, by=by)
