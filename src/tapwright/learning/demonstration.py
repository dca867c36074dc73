"""A trace, read back as the moves that were made."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from tapwright.errors import StepError
from tapwright.knowledge.trace import Event, read_trace, screen_of
from tapwright.language import (
    Call,
    Count,
    DragTo,
    Hover,
    Key,
    Number,
    Press,
    Read,
    Role,
    Select,
    Selector,
    SetTo,
    Statement,
    Step,
    Swipe,
    Tap,
    Type,
    parse_program,
    parse_step,
    words,
)
from tapwright.language.clauses import bare, without_opening
from tapwright.policies.shopping.results import is_add
from tapwright.policies.skills.registry import match_skill
from tapwright.policies.skills.tallies import READ_LIST
from tapwright.runtime import is_commit_label
from tapwright.runtime.guard import Risk, is_about_search, judge_drop, judge_enter, judge_swipe, judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.resolve import matches
from tapwright.screen.screen import UNREADABLE


@dataclass(slots=True, eq=False)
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

    @property
    def leaves_page(self) -> bool:
        return diff(self.before, self.after).is_new_screen

    @property
    def is_input(self) -> bool:
        return not (isinstance(self.action, Step) and self.action.only_looks)

    @property
    def risk(self) -> Risk | None:
        """What it paid, sent or deleted, as the guard sees it."""
        if isinstance(self.action, Swipe):
            is_across_a_row = self.target is not None and self.action.direction.is_sideways
            return judge_swipe(self.before, self.target.point, self.target) if self.target and is_across_a_row else None
        if isinstance(self.action, DragTo) and self.target and isinstance(self.action.destination, Selector):
            drops = (
                judge_drop(self.before, self.target, e.point) for e in matches(self.before, self.action.destination)
            )
            return next(drops, None)
        if isinstance(self.action, Step) and self.action.presses_enter:
            return judge_enter(self.before, self.target if isinstance(self.action, Type) else None)
        return judge_touch(self.before, self.target) if self.target and not isinstance(self.action, Hover) else None

    @property
    def commits(self) -> bool:
        """Whether it may have made the app keep something."""
        if self.target and isinstance(self.action, Tap):
            is_named_so = is_commit_label(self.target.label) or is_add(self.target)
            return is_named_so or self.risk is not None or self._takes_a_form(self.target)
        return self.action == Press(Key.ENTER) or self.risk is not None

    def _takes_a_form(self, button: Element) -> bool:
        """Whether a button, whatever it is called, took away what had been typed on its page."""
        fields = (e for e in self.before.elements if e.role is Role.FIELD and e.value and not is_about_search(e))
        typed = [field.value for field in fields if field.value != field.label]
        is_a_suggestion = any(words.has_words(button.label, text) for text in typed)
        if not typed or button.role is not Role.BUTTON or button.link or is_a_suggestion or self.goes_back:
            return False
        return not self.after.is_modal and not any(element.value in typed for element in self.after.elements)

    @property
    def goes_back(self) -> bool:
        label = self.target.label if self.target and isinstance(self.action, Tap) else ""
        return self.action == Press(Key.BACK) or words.equals(label, "way_back") or words.equals(label, "cancel")

    @property
    def entered(self) -> str:
        """The text that it typed, chose or counted to."""
        if isinstance(self.action, Select):
            return self.action.option
        return self.action.text if isinstance(self.action, Type | Count | SetTo) else ""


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


def without_glances(shown: Demonstration) -> Demonstration:
    """Drops what a model read only for its own eyes. A routine reads the answer with a line of its own."""

    def is_a_glance(move: Move) -> bool:
        is_a_read = isinstance(move.action, Read) and not move.action.name
        is_worked_out = is_a_tally(move) and not (shown.has_answer and move is tallies[-1])
        return is_a_read or is_worked_out or move.action == Call(READ_LIST)

    tallies = list(filter(is_a_tally, shown.moves))
    return replace(shown, moves=[move for move in shown.moves if not is_a_glance(move)])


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
    has_ended = False
    passed: tuple[Screen, ...] = ()
    for event in read_trace(trace):
        match event["event"]:
            case "start":
                shown.task, shown.app = event["task"], event["app"] or ""
            case "screen":
                screens[event["number"]] = screen_of(event)
                if has_ended:
                    shown.further.append(screens[event["number"]])
                else:
                    shown.final = screens[event["number"]]
            case "intent" if event.get("purpose") == "scroll" and event.get("screen"):
                passed = (*passed, screens[event["screen"]])
            case "lesson_end":
                has_ended = True
            case "item":
                item, first_of_item = event, len(shown.moves)
            case "step" if event["by"] != "restorer":
                if has_ended:  # a model went on, after its record had been sought in vain
                    has_ended, shown.further, shown.final = False, [], screens[event["after"]]
                before = screens[event["before"]]
                target = before.elements[event["target"] - 1] if event["target"] else None
                move = Move(
                    parse_step(event["step"]), before, screens[event["after"]], target, event["by"], event["proven"]
                )
                move.toasts, move.node = tuple(event.get("toasts", ())), event.get("node", "")
                move.passed, passed = passed, ()
                shown.moves.append(move)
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
