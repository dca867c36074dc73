"""Reads the whole cart, and compares it with the list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tapwright.agent.result import Purchase
from tapwright.errors import StepError
from tapwright.language import words
from tapwright.policies.results.paging import pages
from tapwright.policies.results.rows import Row, is_cart
from tapwright.policies.results.sizes import without_size
from tapwright.runtime import CountRefused, Runner
from tapwright.shopping.cart import is_same_title, line_for, open_cart
from tapwright.shopping.matching import Wanted
from tapwright.shopping.quantity import adjust

_MAX_PAGES = 400


class EmptyCart(StepError):
    """The cart's page has no line, and no price that could be one's."""


def reconcile(run: Runner, purchases: Sequence[Purchase]) -> tuple[list[Purchase], list[int]]:
    """Returns the purchases as the cart shows them, and the indexes of those that it lacks.

    A wrong count is put right on the way.
    """
    if not any(purchase.status == "added" for purchase in purchases):
        return list(purchases), []
    lines = _read_cart(run)
    found = [_line_of(purchase, lines) if purchase.status == "added" else None for purchase in purchases]
    targets: Counter[Row] = Counter()
    for purchase, line in zip(purchases, found, strict=True):
        if line:
            targets[line] += purchase.quantity
    counts = {
        line: line.count if line.count in (None, target) else _corrected(run, line, target)
        for line, target in targets.items()
    }
    checked = list(purchases)
    missing = []
    for index, (purchase, line) in enumerate(zip(purchases, found, strict=True)):
        if line:
            is_right = counts[line] in (None, targets[line])
            seen = replace(
                purchase,
                product=purchase.product or line.name,
                price=purchase.price or line.price,
                in_cart=counts[line],
            )
            if 0 < (counts[line] or 0) < targets[line] and line.stepper:
                note = f"The shop stops at {counts[line]}, which are in the cart."
                seen = replace(seen, status="out_of_stock", note=note)
            elif not is_right:
                seen = replace(seen, status="failed", note=f"The cart holds {counts[line]}.")
            checked[index] = seen
        elif purchase.status == "added":
            checked[index] = replace(purchase, status="failed", in_cart=0, note="It is not in the cart.")
            if purchase.product:  # only the skills can safely be run twice
                missing.append(index)
    return checked, missing


def holds(run: Runner, purchase: Purchase) -> bool:
    return _line_of(purchase, _read_cart(run)) is not None


def _read_cart(run: Runner) -> list[Row]:
    if not is_cart(run.screen):
        open_cart(run)
    listed = [line for page in pages(run, _MAX_PAGES) for line in page]
    # A product that only offers to be added, as under "Buy again", is not in the cart.
    if lines := [line for line in listed if not line.add or line.count or line.remove]:
        return lines
    prices = (price for element in run.screen.elements for price in words.PRICE.findall(element.label))
    if listed or not any(re.search("[1-9]", price) for price in prices):
        raise EmptyCart("Its page shows nothing in it.")
    raise StepError("Its page shows no lines that can be read.")


def _line_of(purchase: Purchase, lines: list[Row]) -> Row | None:
    wanted = Wanted(purchase.product or purchase.name)
    sized = [line for line in lines if not line.all_sizes or wanted.size in (None, *line.all_sizes)]
    if purchase.product:
        return next((line for line in sized if is_same_title(line.title, without_size(purchase.product))), None)
    fitting = [(distance, line) for line in sized if (distance := wanted.distance(line.title)) is not None]
    return min(fitting, key=lambda pair: pair[0])[1] if fitting else None


def _corrected(run: Runner, line: Row, count: int) -> int | None:
    """Tries to set a line's count, and returns the count that it has afterwards."""
    row = line_for(run, line.title, next(iter(line.all_sizes), None), _MAX_PAGES)
    if row is None or not (row.stepper or row.quantity):
        return line.count
    try:
        adjust(run, row, count)
    except CountRefused as error:
        return error.reached
    return count
