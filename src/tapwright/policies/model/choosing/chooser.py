"""The turns of a model that only picks among moves."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from tapwright.errors import CannotType, ModelError, StepError
from tapwright.language import Call, Program, Selector, Visible, words
from tapwright.language.spec import content_stems
from tapwright.models import Prompt
from tapwright.models.grammar import Grammar
from tapwright.policies.model.choosing.asked import Asked
from tapwright.policies.model.choosing.moves import SCROLL, Choice, Proposer
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.limits import limited
from tapwright.policies.model.prompt import sections
from tapwright.policies.model.replies import lines_of
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Screen
from tapwright.screen.pages import page_name
from tapwright.verify import Claim, verify
from tapwright.verify.trail import pending_edits, texts_of_page, texts_of_steps

_INSTRUCTIONS = """\
You operate a phone for its owner. Of the moves listed, reply with the one that does what the owner wants.

Moves:
- open Flight mode
- turn off Flight mode
The owner says: I have landed, so I need the network back
Move: turn off Flight mode

Moves:
- type Large into Note
- choose Large as the Size
The owner says: the shirt should be Large
Move: choose Large as the Size"""

_MOST_OFFERED = 6
_MAX_MOVES = 24
_FINISH = Choice("finish", is_last=True)


class Chooser:
    def __init__(self, client: ModelClient, run: Runner, claim: Claim, item_run: Runner) -> None:
        self._client, self._run, self._claim, self._entries = client, run, claim, claim.entries
        self._item_run = item_run
        self._asked = Asked(run.task)
        self._made: list[Choice] = []
        self._tried: set[str] = set()
        self._by_skill: Verdict | None = None
        """The verdict of the skill that made the last move, if one did."""

    def pursue(self) -> Verdict:
        for _ in range(_MAX_MOVES):
            screen = self._run.settled(1.0)
            moves = self._offered(screen)
            if not moves:
                break
            move = moves[0] if len(moves) == 1 else self._picked(moves, screen)
            self._tried.add(self._key(move, screen))
            if self._make(move) and (move.is_last or self._is_over()):
                break
        if not any(move.steps or move.answer for move in self._made if move is not SCROLL):
            raise StepError("None of the moves that fit the task's words could be made here. Try a larger model.")
        return self._verdict()

    def _offered(self, screen: Screen) -> list[Choice]:
        numbers = (re.match(r"[a-z ]+\[(\d+)\]: (.*)", note) for note in self._client.notes(screen))
        noted = [screen.elements[int(found[1]) - 1] for found in numbers if found and self._asked.share_of(found[2])]
        proposer = Proposer(self._asked, self._entries, screen, noted, self._client.map_of(screen.app))
        groups = ([m for m in group if self._key(m, screen) not in self._tried] for group in proposer.groups())
        moves = list({_plain(move.text): move for move in next(filter(None, groups), [])}.values())[:_MOST_OFFERED]
        has_acted = any(move is not SCROLL for move in self._made)
        may_finish = has_acted and not (self._asked.is_question or screen.is_modal or self._entries.unused(screen))
        if may_finish and not pending_edits(self._entries.trail(screen)):
            return [*(move for move in moves if move is not SCROLL), _FINISH]
        return moves

    def _key(self, move: Choice, screen: Screen) -> str:
        """A move is made once. A tap may be made again on another page, and a scroll on another view."""
        if move is SCROLL:
            return repr(screen.content)
        return f"{move.text} {page_name(screen)} {screen.is_modal}" if move.text.startswith("tap ") else move.text

    def _picked(self, moves: Sequence[Choice], screen: Screen) -> Choice:
        texts = [_plain(move.text) for move in moves]
        text = sections(
            done_so_far=[_plain(move.text) for move in self._made],
            page=page_name(screen),
            moves=[f"- {own}" for own in texts],
            the_owner_says=self._run.task,
        )
        grammar = Grammar(((tuple(texts),),), max_lines=1)
        reply = self._client.ask(
            self._run, Prompt(_INSTRUCTIONS, f"{text}\n\nWhich move?", grammar=grammar, max_tokens=60)
        )
        said = next(iter(lines_of(reply.text)), "")
        if not (nearest := get_close_matches(said, texts, 1)):
            raise ModelError("The model's reply was none of the moves that it was offered.")
        return moves[texts.index(nearest[0])]

    def _make(self, move: Choice) -> bool:
        """Returns whether the move could be made. Its failure is in the trace."""
        run = self._run.within(limited(self._run, self._entries))
        with contextlib.suppress(StepError, CannotType):
            executed = list(run.run(Program(move.steps)))
            for step, outcome, *_ in executed:
                self._by_skill = Verdict(outcome.report, outcome.is_proven) if isinstance(step, Call) else None
            self._made.append(move)
            return True
        self._run.close_popup()
        return False

    def _is_over(self) -> bool:
        """Whether a commit has used the last of the task's values, and the app has nothing more to ask."""
        moves, screen = self._item_run.transitions, self._run.settled(1.0)
        has_committed = bool(moves) and moves[-1].commits and any(m.edits or m.danger for m in moves)
        return has_committed and not screen.is_modal and not self._entries.unused(screen)

    def _verdict(self) -> Verdict:
        last, screen = self._made[-1], self._run.view.peek()
        has_added = self._by_skill is not None and any(move.text.endswith("to the cart") for move in self._made)
        if self._by_skill and has_added and not self._entries.shortfall(screen, self._claim.values, is_whole=False):
            verdict = verify(self._item_run, self._by_skill)
        else:
            drafts = [
                Visible(Selector(edit.entered)) for edit in pending_edits(self._entries.trail(screen)) if edit.entered
            ]
            verdict = verify(self._item_run, replace(self._claim, cited=drafts, answer=last.answer))
        guess = next((move.text for move in self._made if move.is_a_guess), None) or self._unheeded(screen, last)
        if verdict.is_proven and guess:
            return Verdict(
                f"{verdict.evidence} But code cannot tell if that was meant: {guess}.", False, verdict.answer
            )
        return verdict

    def _unheeded(self, screen: Screen, last: Choice) -> str | None:
        """Finds a thing that the task names, and that no move had anything to do with."""
        moves = self._entries.trail(screen)
        pages = (text for page in (screen, *(move.before for move in moves)) for text in texts_of_page(page))
        met = set(map(words.root, content_stems(" ".join([*texts_of_steps(moves), *pages, last.answer or ""]))))
        topics = (topic for topic in self._asked.topics if met.isdisjoint(map(words.root, content_stems(topic))))
        return next((f"the task also says {topic}" for topic in topics), None)


def _plain(text: str) -> str:
    """Takes out the marks that a runtime's grammar cannot hold."""
    return " ".join(re.sub(r"""["'\\‘’“”]""", "", text).split())
