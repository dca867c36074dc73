"""Learns notes and a routine from one finished run."""

from collections import Counter
from dataclasses import dataclass, replace

from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import Note
from tapwright.knowledge.routines import Routine
from tapwright.language import LongPress, Open, Role, Select, Set, Swipe, Tap, Type, words
from tapwright.language.clauses import bare
from tapwright.learning.demonstration import Demonstration, Move
from tapwright.learning.generalising import generalise
from tapwright.learning.merging import merged, varying_parts
from tapwright.learning.tidying import CannotLearn
from tapwright.learning.variants import have_same_wording, reconciled
from tapwright.screen.diff import diff
from tapwright.screen.pages import page_name

_ACTIONS: dict[type, str] = {
    Tap: "tap",
    LongPress: "long press",
    Type: "type",
    Set: "set",
    Select: "select",
    Swipe: "swipe",
}


@dataclass(frozen=True, slots=True)
class Learner:
    library: Library

    def notes(self, shown: Demonstration) -> int:
        """Saves a note on each element that was used. Returns how many were written or refined."""
        package = main_app(shown)
        notes = [note for move in shown.moves if move.before.app == package and (note := _note(move, shown.task))]
        self.library.add_notes(_label(shown, package), package, notes)
        return len({note.key for note in notes})

    def routine(self, shown: Demonstration, may_replace: bool, may_rival: bool = False) -> Routine:
        """Learns a routine and saves it, merged with a known one where that is possible.

        A lesson replaces a routine for the same task (`may_replace`). A run that merely ended well never does, and an
        import may stand beside it (`may_rival`).
        """
        package = main_app(shown)
        shown = replace(shown, app=_label(shown, package))
        with self.library.lock():
            known = [routine for routine in self.library.routines() if routine.package == package]
            new = generalise(shown, package, varying_parts(words.tidy(bare(shown.task)), known))
            if new.values_for(shown.task) is None:
                raise CannotLearn("The task's wording could not be made into a phrase. Put its values in quotes.")
            if wider := next(filter(None, (merged(old, new) for old in known)), None):
                return wider if wider in known else self.library.save(wider)
            rival = next((old for old in known if have_same_wording(old, new)), None)
            if rival and (both := reconciled(rival, new, shown)):
                return self.library.save(both)
            if may_rival:
                return self.library.save(new)
            if rival and not may_replace:
                return rival
            return self.library.save(replace(new, path=rival.path if rival else None))


def main_app(shown: Demonstration) -> str:
    """Returns the package that was opened first, or else the one in which most was done."""
    opened = (move.after.app for move in shown.moves[:1] if isinstance(move.action, Open))
    worked = Counter(move.after.app for move in shown.moves if not move.after.is_system)
    return next(opened, None) or next((app for app, _ in worked.most_common(1)), shown.final.app)


def _label(shown: Demonstration, package: str) -> str:
    opened = (move.action.name for move in shown.moves if isinstance(move.action, Open) and move.after.app == package)
    return shown.app or next((name for name in opened if not Open(name).is_url), package)


def _note(move: Move, task: str) -> Note | None:
    action = _ACTIONS.get(type(move.action))
    if move.target is None or action is None or not (move.target.title or move.target.id):
        return None
    note = Note.on(move.before, move.target, action)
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
    elif isinstance(move.action, Type | Set | Select) and not (change.new or change.gone):
        return None  # the listing says as much
    else:
        text = f"Seen to do: {change}." if change else "Seen to do nothing."
    return replace(note, text=text, leads_to=leads_to, by="observation")
