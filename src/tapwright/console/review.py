"""A lesson that has ended and is not saved yet. Its words can be changed, and its steps struck out."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from tapwright.console.cards import described
from tapwright.console.wording import plain
from tapwright.errors import StepError, UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.trace import Event
from tapwright.learning.demonstration import Demonstration, read_demonstration
from tapwright.learning.learner import Learner
from tapwright.learning.review import fixed_in, success_of, warnings_of


@dataclass(slots=True)
class Review:
    trace: Path
    task: str
    struck: set[int] = field(default_factory=set)

    def demonstration(self) -> Demonstration:
        shown = read_demonstration(self.trace)
        kept = [move for place, move in enumerate(shown.moves) if place not in self.struck]
        has_answer = any(str(move.action).startswith("read ") for move in kept)
        return replace(shown, task=self.task, moves=kept, has_answer=has_answer)

    def shown(self, library: Library) -> Event:
        """Says what would be learned, or why nothing would."""
        moves = enumerate(read_demonstration(self.trace).moves)
        steps = [
            {"place": at, "step": str(move.action), "is_struck": at in self.struck}
            for at, move in moves
            if move.by == "user"
        ]
        facts = {"task": self.task, "steps": steps}
        try:
            draft = Learner(library).draft(self.demonstration())
        except (StepError, UsageError) as error:
            return facts | {"problem": plain(str(error))}
        fixed = fixed_in(draft.routine, draft).removeprefix("What is fixed: ")
        success = plain(success_of(draft.routine, draft.final))
        return facts | {
            "routine": described(draft.routine),
            "fixed": fixed,
            "success": success,
            "warnings": warnings_of(draft),
        }
