"""A lesson that has ended and is not saved yet. Its words can be changed, and its steps struck out or guarded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tapwright.console.cards import described
from tapwright.console.wording import plain
from tapwright.errors import StepError, UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.trace import Event
from tapwright.language import Danger
from tapwright.learning.demonstration import Demonstration, Move, read_demonstration
from tapwright.learning.learner import Learner
from tapwright.learning.review import fixed_in, guarded_in, success_of, warnings_of


@dataclass(frozen=True, slots=True)
class Revision:
    task: str
    struck: Sequence[int] = ()
    guarded: Mapping[int, Danger] = field(default_factory=dict)
    """The steps that the user says need consent, by their places."""


@dataclass(frozen=True, slots=True)
class Review:
    trace: Path
    revision: Revision

    @classmethod
    def of(cls, stored: Event, runs: Path) -> "Review":
        guarded = {int(place): Danger(danger) for place, danger in stored["guarded"].items()}
        return cls(runs / stored["run"] / "trace.jsonl", Revision(stored["task"], stored["struck"], guarded))

    def stored(self) -> Event:
        guarded = {str(place): str(danger) for place, danger in self.revision.guarded.items()}
        struck = list(self.revision.struck)
        return {"run": self.trace.parent.name, "task": self.revision.task, "struck": struck, "guarded": guarded}

    def demonstration(self) -> Demonstration:
        shown, revision = read_demonstration(self.trace), self.revision
        kept = [
            replace(move, danger=move.danger or revision.guarded.get(place))
            for place, move in enumerate(shown.moves)
            if place not in revision.struck
        ]
        has_answer = any(str(move.action).startswith("read ") for move in kept)
        return replace(shown, task=revision.task, moves=kept, has_answer=has_answer)

    def shown(self, library: Library) -> Event:
        """Says what would be learned, or why nothing would."""
        moves = read_demonstration(self.trace).moves
        steps = [self._step(place, move) for place, move in enumerate(moves) if move.by == "user"]
        facts = {"task": self.revision.task, "steps": steps}
        try:
            draft = Learner(library).draft(self.demonstration())
        except (StepError, UsageError) as error:
            return facts | {"problem": plain(str(error))}
        return facts | {
            "routine": described(draft.routine),
            "fixed": fixed_in(draft.routine, draft).removeprefix("What is fixed: "),
            "guarded": plain(guarded_in(draft.routine).removeprefix("What needs consent: ")),
            "success": plain(success_of(draft.routine, draft.final)),
            "warnings": [*self._lost_commit(moves), *warnings_of(draft)],
        }

    def _step(self, place: int, move: Move) -> Event:
        return {
            "place": place,
            "step": str(move.action),
            "is_struck": place in self.revision.struck,
            "may_be_guarded": move.is_input and not (move.danger or move.risk),
            "danger": self.revision.guarded.get(place, ""),
        }

    def _lost_commit(self, moves: Sequence[Move]) -> list[str]:
        commits = [place for place, move in enumerate(moves) if move.commits]
        if not commits or commits[-1] not in self.revision.struck:
            return []
        return [f"{moves[commits[-1]].action} is struck out. Without that step, the app may keep nothing."]
