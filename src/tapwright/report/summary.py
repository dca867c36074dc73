"""How a run ended, in plain words, with its table and its total. It is made from the trace alone."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from tapwright.api.tables import RESULTS_FILE
from tapwright.errors import Stopped
from tapwright.knowledge.files import read_text
from tapwright.knowledge.sheets import without_guard
from tapwright.knowledge.trace import Event, read_trace
from tapwright.language.templates import number_in
from tapwright.language.values import numbers_in, total_of
from tapwright.policies.tables.rows import SKIPPED
from tapwright.runtime.changes import Change

WORDS = {
    "done": "Done",
    "added": "Added",
    "failed": "Did not work",
    "unverified": "Not confirmed",
    "needs_approval": "Needs your approval",
    "declined": "You declined",
    "stopped": "Stopped",
    "partly": "Partly done",
    "unfinished": "Not finished",
    "unreached": "Not reached",
    "out_of_stock": "Sold out",
    "not_found": "Not found",
}
_UNREACHED = "It was not reached."


@dataclass(slots=True)
class Summary:
    name: str
    command: str = ""
    task: str = ""
    app: str = ""
    time: str = ""
    outcome: str = "unfinished"
    """One of the keys of `WORDS`."""
    reason: str = "The run has no ending: it was killed, or it is still going."
    answer: str = ""
    table: list[list[str]] = field(default_factory=list)
    """Its header, and then a row for each item, each row of a table, or each row that was collected."""
    total: str = ""
    changes: list[str] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)
    """The items of its checklist that it never began."""
    routines: list[tuple[str, bool]] = field(default_factory=list)
    """Each routine that it followed, and whether that was proven."""
    was_asked: bool = False
    """Whether a step needed consent."""

    @classmethod
    def of(cls, trace: Path) -> "Summary":
        summary, events = cls(trace.parent.name), read_trace(trace, with_screens=False)
        purchases: dict[int, Event] = {}
        is_declined = False
        routine = ""
        for event in events:
            match event["event"]:
                case "trace":
                    summary.time = event["time"]
                case "start":
                    summary.command, summary.task, summary.app = event["command"], event["task"], event["app"] or ""
                case "checklist":
                    summary.unreached += event["items"]
                case "item" if event["text"] in summary.unreached:
                    summary.unreached.remove(event["text"])
                case "purchase":
                    purchases[event["place"]] = event["item"]
                case "consent":
                    summary.was_asked, is_declined = True, event["answer"] == "declined"
                case "routine":
                    routine = event["name"]
                case "verdict" | "gave_up" if routine:
                    summary.routines.append((routine, bool(event.get("proven"))))
                    routine = ""
                case "end":
                    summary._take_end(event, is_declined)
        if summary.command == "shop":
            summary._take_purchases([purchases[place] for place in sorted(purchases)])
        elif (results := trace.with_name(RESULTS_FILE)).exists():
            summary._take_rows(read_text(results))
        elif summary.command == "collect" and (rows := summary.table[1:]):
            summary.task = f"A list of {len(rows)} row{'' if len(rows) == 1 else 's'}, which begins with {rows[0][0]}"
        return summary

    @property
    def words(self) -> str:
        return "Trial passed" if (self.command, self.outcome) == ("trial", "done") else WORDS[self.outcome]

    def _take_end(self, end: Event, is_declined: bool) -> None:
        self.outcome, self.reason = end["status"], end["reason"]
        if self.outcome == "needs_approval" and is_declined:
            self.outcome = "declined"
        elif self.reason.startswith(Stopped.ON_REQUEST):
            self.outcome = "stopped"
        self.changes = [str(Change(**change)) for change in end.get("changes", ())]
        answer = end["answer"]
        if isinstance(answer, list) and answer and all(isinstance(row, dict) for row in answer):
            self.table = [list(answer[0]), *([str(row.get(name, "")) for name in answer[0]] for row in answer)]
        elif answer is not None:
            self.answer = str(answer)

    def _take_purchases(self, purchases: list[Event]) -> None:
        rows = [_row_of(purchase) for purchase in purchases]
        waiting = [text for text in self.unreached if re.match(r"\d+ x ", text)]
        rows += ([text, WORDS["unreached"], "", ""] for text in waiting)
        added = [purchase for purchase in purchases if purchase["status"] == "added"]
        self.task = f"A shopping list of {len(rows)} item{'' if len(rows) == 1 else 's'}"
        self.table, self.unreached = [["Asked for", "Result", "Chosen", "Price each"], *rows], []
        self.total = f"{len(added)} of {len(rows)} added{_cost_of(added)}"
        self._note_share(len(added))

    def _take_rows(self, results: str) -> None:
        header, *rows = ([without_guard(cell) for cell in row] for row in csv.reader(io.StringIO(results)))
        done = sum(row[-3] == "done" for row in rows)
        skipped = sum(row[-1].startswith(SKIPPED) for row in rows)
        for row in rows:
            row[-3] = WORDS["unreached" if row[-1] == _UNREACHED else row[-3]]
        self.table, self.unreached = [header, *rows], []
        self.total = f"{done} of {len(rows)} rows done" + (
            f", {skipped} of them before, and skipped" if skipped else ""
        )
        self._note_share(done)

    def _note_share(self, good: int) -> None:
        if self.outcome == "failed" and good:
            self.outcome = "partly"


def _row_of(purchase: Event) -> list[str]:
    nearest = f"Nearest: {'; '.join(purchase['alternatives'])}" if purchase["alternatives"] else ""
    chosen = " · ".join(filter(None, (purchase["product"], purchase["note"], nearest)))
    return [f"{purchase['quantity']} x {purchase['name']}", WORDS[purchase["status"]], chosen, purchase["price"]]


def _cost_of(purchases: list[Event]) -> str:
    """Adds up the prices that the shop showed. It says nothing if they are in several currencies."""
    priced = [(own, number_in(own["price"])) for own in purchases if numbers_in(own["price"])]
    forms = {own["price"].replace(number, "{}", 1) for own, number in priced}
    if len(forms) != 1:
        return ""
    total = total_of([numbers_in(own["price"])[0] for own, _ in priced for _ in range(own["quantity"])])
    some = f" for the {len(priced)} with a price" if len(priced) < len(purchases) else ""
    return f", {forms.pop().replace('{}', f'{total:,}')}{some}"
