"""Keeps what a run of a list has added in the ledger, so that the run can be finished later."""

import json
import time
from dataclasses import asdict

from tapwright.agent.result import Purchase
from tapwright.knowledge.ledger import Entry, Ledger, State


class Progress:
    def __init__(self, ledger: Ledger, resume: bool) -> None:
        """Forgets the list's last run unless it is resumed, since the same things are bought again next week."""
        self._ledger = ledger
        if not resume:
            ledger.clear()

    def added(self) -> dict[int, Purchase]:
        """Gives the purchases by their places in the list. They are only skipped for now: the cart decides."""
        stored = {int(entry.key): json.loads(entry.answer) for entry in self._ledger.entries() if entry.answer}
        return {index: Purchase(**own | {"alternatives": tuple(own["alternatives"])}) for index, own in stored.items()}

    def save(self, index: int, purchase: Purchase) -> None:
        is_added = purchase.status == "added"
        state, answer = (State.DONE, json.dumps(asdict(purchase))) if is_added else (State.WAITING, None)
        self._ledger.save([Entry(str(index), state=state, time=time.time(), answer=answer)])
