"""Gives the list on the screen as a table."""

from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.policies.listing import Listing, read_list
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Row, RowKind
from tapwright.screen.columns import tabulate
from tapwright.screen.element import shorten


def collect(run: Runner, max_rows: int) -> Verdict:
    return as_table(read_list(run, max_rows), max_rows, run.screen.locale)


def as_table(listing: Listing, max_rows: int, locale: str) -> Verdict:
    """The verdict is proven only if its answer has each row of the list once, and nothing else."""
    rows, members = listing.rows[:max_rows], listing.members
    if (
        not (rows and members)
        or rows[0].is_note
        or (len(rows) == 1 and rows[0].kind not in (RowKind.TABLE, RowKind.CARD))
    ):
        raise StepError(
            listing.shortfall or "There is no list on this screen. Open the page that shows it, and try again."
        )
    table = tabulate(rows, members.header.cells if members.header else listing.captions[rows[0].shape], locale)
    pages = f" on {listing.pages} pages" if listing.pages > 1 else ""
    read = f"Read {len(table):,} row{'s' if len(table) > 1 else ''}{pages}"
    if listing.shortfall:
        return Verdict(f"{read}. {listing.shortfall}", False, table)
    if members.unsure:
        doubt = f"Check them at {_named(members.unsure[0])}, which may be a row, a heading or another list."
        return Verdict(f"{read}. {doubt}", False, table)
    strays = len(members.strays)
    left_out = f" Left out {strays:,} that {'is' if strays == 1 else 'are'} not laid out as a row." if strays else ""
    return Verdict(f"{read}, to the end of the list.{left_out}", answer=table)


def _named(row: Row) -> str:
    return quote(shorten(", ".join(row.texts), 40))
