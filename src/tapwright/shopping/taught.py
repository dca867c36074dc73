"""Adds an item by a routine that was shown for another."""

from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.language import SlotKind, quote, words
from tapwright.policies.results.rows import rows
from tapwright.policies.results.sizes import sizes_in
from tapwright.policies.routines.replay import Replay
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.shopping.choosing import fit
from tapwright.shopping.items import ListItem, queries
from tapwright.shopping.matching import Wanted


def adds_a_product(routine: Routine) -> bool:
    kinds = sorted(slot.kind for slot in routine.slots.values())
    says_so = any(words.contains(phrase, "cart") or words.starts_with(phrase, "add") for phrase in routine.phrases)
    removes = any(words.contains(phrase, "delete") or words.contains(phrase, "pay") for phrase in routine.phrases)
    return says_so and not removes and kinds in ([SlotKind.TEXT], [SlotKind.NUMBER, SlotKind.TEXT])


@dataclass(frozen=True, slots=True)
class Taught:
    routine: Routine
    library: Library

    def __call__(self, run: Runner, item: ListItem) -> Verdict:
        """Replays the routine with each name for the item, until a product is touched.

        A routine knows nothing of sizes and plurals.
        """
        wanted = Wanted(item.name)
        touched: list[str] = []

        def refuse_others(screen: Screen, element: Element | None) -> str | None:
            products = (row for row in rows(screen) if row.add or (row.is_product and wanted.overlap(row.title)))
            row = next((row for row in products if element in screen.family(row.card)), None)
            if row and (row.is_sponsored or fit(wanted, row) is None):
                return f"{quote(row.name)} is not {quote(item.name)}."
            if row:
                touched.append(row.name)
            return None

        had_size = any(sizes_in(slot.example) for slot in self.routine.slots.values())
        names = queries(item.name)[:4]
        *others, last = sorted(names, key=lambda name: bool(sizes_in(name)) != had_size)
        run = run.within(run.scope.filtered(refuse_others))
        for name in others:
            try:
                return self._replay(run, name, item.quantity)
            except StepError:
                if touched:
                    raise
        return self._replay(run, last, item.quantity)

    def _replay(self, run: Runner, name: str, quantity: int) -> Verdict:
        slots = self.routine.slots.items()
        values = {key: str(quantity) if slot.kind is SlotKind.NUMBER else name for key, slot in slots}
        return Replay(self.routine, values, self.library, may_open_app=False)(run)
