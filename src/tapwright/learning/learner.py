"""Learns notes, a map and a routine from one finished run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tapwright.knowledge.files import read_text
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import Note
from tapwright.knowledge.routines import Routine, Summary
from tapwright.knowledge.versions import keep_version
from tapwright.language import (
    Open,
    Role,
    Select,
    Set,
    SetTo,
    Step,
    Type,
    words,
)
from tapwright.learning import proposals
from tapwright.learning.checks import check_of
from tapwright.learning.demonstration import Demonstration, Move, task_of
from tapwright.learning.generalising import Draft, generalise
from tapwright.learning.mapping import with_moves
from tapwright.learning.merging import merged, varying_parts
from tapwright.learning.rehearsal import rehearse
from tapwright.learning.review import Learned, can_prove
from tapwright.learning.variants import have_same_wording, reconciled
from tapwright.models import Prompt
from tapwright.policies.routines.powers import grant
from tapwright.policies.routines.sites import is_site
from tapwright.screen.diff import diff
from tapwright.screen.pages import page_name

_MAX_COMPARED = 30


@dataclass(frozen=True, slots=True)
class Learner:
    library: Library

    def notes(self, shown: Demonstration) -> int:
        """Saves a note on each element that was used. Returns how many were written or refined."""
        package = main_app(shown)
        notes = [note for move in shown.moves if move.before.app == package and (note := _note(move, shown.task))]
        self.library.add_notes(_label(shown, package), package, notes)
        return len({note.key for note in notes})

    def map(self, shown: Demonstration) -> None:
        for package in dict.fromkeys(move.before.app for move in shown.moves if move.target):
            own = [move for move in shown.moves if move.before.app == package]
            self.library.extend_map(package, partial(with_moves, moves=own))

    def routine(self, shown: Demonstration, may_replace: bool, may_rival: bool = False) -> Learned:
        """Learns a routine, rehearses it and saves it, merged with a known one where that is possible.

        A lesson replaces a routine for the same task (`may_replace`), unless it is worse. A run that merely ended well
        never does, and an import may stand beside it (`may_rival`).
        """
        package = main_app(shown)
        shown = replace(shown, app=_label(shown, package))
        library = self.library
        with library.lock():
            known = library.load(_nearest(library.summaries(), package, shown.task))
            draft = generalise(shown, package, varying_parts(task_of(shown), known))
            new = draft.routine
            rehearse(new, draft.lines)
            if wider := next(filter(None, (merged(old, draft) for old in known)), None):
                return Learned(wider if wider in known else self._saved(wider), draft)
            rival = next((old for old in known if have_same_wording(old, new)), None)
            if rival and (both := reconciled(rival, new, shown)):
                return Learned(self._saved(both), draft)
            if may_rival or rival is None:
                return Learned(self._saved(new), draft)
            return self._in_place_of(rival, draft) if may_replace else Learned(rival, draft)

    def draft(self, shown: Demonstration) -> Draft:
        """Makes and rehearses the routine that a lesson would give by itself, and saves nothing."""
        package = main_app(shown)
        draft = generalise(replace(shown, app=_label(shown, package)), package, [])
        rehearse(draft.routine, draft.lines)
        return draft

    def proposed(self, shown: Demonstration, ask: Callable[[Prompt], str], in_place_of: Path | None) -> Learned:
        """Has a model write a run's routine, tests that on the recorded screens, and saves it."""
        package = main_app(shown)
        shown = replace(shown, app=_label(shown, package))
        moves = proposals.moves_of(shown, package)
        draft = proposals.tested(ask(proposals.request_for(shown, moves)), shown, moves, package)
        with self.library.lock():
            return Learned(self._saved(replace(draft.routine, path=in_place_of)), draft)

    def _saved(self, routine: Routine) -> Routine:
        """What the user has shown, the user has granted."""
        saved = self.library.save(routine)
        grant(self.library.grants, saved)
        return saved

    def _in_place_of(self, old: Routine, draft: Draft) -> Learned:
        assert old.path
        if check_of(old) and not can_prove(draft.routine, draft.final):
            return Learned(old, draft, is_worse=True, version=keep_version(old.path, str(draft.routine)).number)
        version = keep_version(old.path, read_text(old.path))
        return Learned(self._saved(replace(draft.routine, path=old.path)), draft, version=version.number)


def main_app(shown: Demonstration) -> str:
    """Returns the package that was opened first, or else the one in which the lesson began to work."""
    for move in shown.moves[:1]:
        if isinstance(move.action, Open):
            is_to_another_site = move.action.is_url and move.by == "user" and is_site(move.before.app)
            return move.before.app if is_to_another_site else move.after.app
    worked = (move.after.app for move in shown.moves if not move.after.is_system)
    return next(worked, shown.final.app)


def _nearest(summaries: list[Summary], package: str, task: str) -> list[Summary]:
    """Picks the app's routines that a lesson is compared with."""
    said = set(words.split(task))
    own = (summary for summary in summaries if summary.package == package)
    return sorted(own, key=lambda summary: -len(said & set(words.split(" ".join(summary.phrases)))))[:_MAX_COMPARED]


def _label(shown: Demonstration, package: str) -> str:
    opened = (move.action.name for move in shown.moves if isinstance(move.action, Open) and move.after.app == package)
    return shown.app or next((name for name in opened if not Open(name).is_url), package)


def _note(move: Move, task: str) -> Note | None:
    step = move.action
    if (
        move.target is None
        or not isinstance(step, Step)
        or step.only_looks
        or not (move.target.title or move.target.id)
    ):
        return None
    note = Note.on(move.before, move.target, step.verb())
    change = diff(move.before, move.after)
    leads_to = (page_name(move.after) or "another page") if change.is_new_screen else ""
    if move.note:
        useless = (words.fold(task),) if task and move.note["ruling"] != "SUCCESS" else ()
        note = replace(note, useless_for=useless, text=move.note["text"], by=move.note["by"])
    if note.text:
        return replace(note, leads_to=leads_to)
    if leads_to:
        controls = [e.title for e in move.after.elements if e.is_control and e.title and e.role is not Role.ITEM]
        offers = ", ".join(controls[:8])
        text = f"Opens {leads_to}, with: {offers}." if offers else f"Opens {leads_to}."
    elif isinstance(move.action, Type | Set | Select | SetTo) and not (change.new or change.gone):
        return None  # the listing says as much
    else:
        text = f"Seen to do: {change}." if change else "Seen to do nothing."
    return replace(note, text=text, leads_to=leads_to, by="observation")
