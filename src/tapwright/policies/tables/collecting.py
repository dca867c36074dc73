"""Gives the list on the screen as a table."""

from tapwright.errors import StepError
from tapwright.policies.listing import read_list
from tapwright.runtime import Runner, Verdict
from tapwright.screen import RowKind
from tapwright.screen.columns import tabulate, without_strays
from tapwright.screen.pagers import is_a_way_on


def collect(run: Runner, max_rows: int) -> Verdict:
    listing = read_list(run, max_rows)
    rows = without_strays([row for row in listing.rows if not is_a_way_on(row)])[:max_rows]
    if not rows or (len(rows) == 1 and rows[0].kind not in (RowKind.TABLE, RowKind.CARD)):
        raise StepError("There is no list on this screen. Open the page that shows it, and try again.")
    table = tabulate(rows, listing.captions[rows[0].shape])
    pages = f" on {listing.pages} pages" if listing.pages > 1 else ""
    read = f"Read {len(table):,} row{'s' if len(table) > 1 else ''}{pages}"
    if listing.shortfall:
        return Verdict(f"{read}. {listing.shortfall}", False, table)
    return Verdict(f"{read}, to the end of the list.", answer=table)
