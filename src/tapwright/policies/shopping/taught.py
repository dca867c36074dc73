"""Adding an item by a routine that was shown for another."""

from dataclasses import dataclass

from tapwright.agent import Run, Verdict
from tapwright.errors import StepError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Kind, Routine
from tapwright.language import quote, words
from tapwright.policies.routines.replay import Replay
from tapwright.policies.shopping.choosing import fit
from tapwright.policies.shopping.items import ListItem, queries
from tapwright.policies.shopping.matching import Wanted, sizes_in
from tapwright.policies.shopping.results import rows
from tapwright.screen import Element, Screen


def adds_a_product(routine: Routine) -> bool:
    kinds = sorted(slot.kind for slot in routine.slots.values())
    says_so = any(words.contains(phrase, "cart") or words.starts_with(phrase, "add") for phrase in routine.phrases)
    removes = any(words.contains(phrase, "delete") or words.contains(phrase, "pay") for phrase in routine.phrases)
    return says_so and not removes and kinds in ([Kind.TEXT], [Kind.NUMBER, Kind.TEXT])


@dataclass(frozen=True, slots=True)
class Taught:
    routine: Routine
    library: Library

    def __call__(self, run: Run, item: ListItem) -> Verdict:
        """A routine knows nothing of sizes and plurals, so each name for the item is tried until one is touched."""
        wanted, touched = Wanted(item.name), list[str]()

        def refuse_others(screen: Screen, element: Element | None) -> str | None:
            products = (row for row in rows(screen) if row.add or (row.is_product and wanted.overlap(row.title)))
            row = next((row for row in products if element in screen.family(row.card)), None)
            if row and (row.is_sponsored or fit(wanted, row) is None):
                return f"{quote(row.name)} is not {quote(item.name)}."
            touched.extend([row.name] if row else [])
            return None

        had_size = any(sizes_in(slot.example) for slot in self.routine.slots.values())
        *others, last = sorted(queries(item.name, False)[:4], key=lambda name: bool(sizes_in(name)) != had_size)
        run.rig.veto = refuse_others
        try:
            for name in others:
                try:
                    return self._replay(run, name, item.quantity)
                except StepError:
                    if touched:
                        raise
            return self._replay(run, last, item.quantity)
        finally:
            run.rig.veto = None

    def _replay(self, run: Run, name: str, quantity: int) -> Verdict:
        slots = self.routine.slots.items()
        values = {key: (str(quantity) if slot.kind is Kind.NUMBER else name,) for key, slot in slots}
        return Replay(self.routine, dict(values), self.library)(run)
