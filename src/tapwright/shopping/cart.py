"""Brings a product's quantity in the cart to a target. Doing so twice leaves the same cart."""

import re

from tapwright.errors import StepError
from tapwright.language import Distance, Selector, Tap, quote, words
from tapwright.policies.results.paging import pages
from tapwright.policies.results.rows import Row, SoldOut, cart_badge, cart_entry, is_cart
from tapwright.policies.results.sizes import Size, without_size
from tapwright.runtime import CountRefused, Runner, Verdict, views, wait_past_popups
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches
from tapwright.shopping.choosing import bring_back
from tapwright.shopping.quantity import adjust
from tapwright.shopping.sheets import complete_sheet, is_sheet

_COUNTER_TIMEOUT = 3.0
_MAX_SWIPES_TO_THE_FOOT = 6


def keep_in_cart(run: Runner, row: Row, size: Size | None = None) -> Verdict:
    """Makes the cart hold at least one of a product, and takes none out."""
    if row.count and not (row.has_options and size):
        return Verdict(f"The counter on {quote(row.name)} reads {row.count} already.")
    if row.is_sold_out:
        raise SoldOut(f"{quote(row.name)} is out of stock.")
    if row.count:
        return _choose_pack(run, row, 1, size, may_hold_more=True)
    if not row.remove:
        size = _add_one(run, row, 1, size) or size
    if (now := row.on(run.screen)) and now.count:
        adjust(run, now, 1)  # it had none, so more than one is a doubled tap
        return Verdict(f"The counter on {quote(row.name)} reads 1.")
    return _settle_in_cart(run, row, 1, size, may_hold_more=True)


def put_in_cart(run: Runner, row: Row, count: int, size: Size | None = None, is_checked_later: bool = False) -> Verdict:
    """Makes the cart hold `count` of a product. A single one that is checked later needs no visit to the cart now."""
    if row.is_sold_out:
        raise SoldOut(f"{quote(row.name)} is out of stock.")
    if row.count is None and (count == 0 or row.remove):
        return _settle_in_cart(run, row, count, size)
    if row.count is None:
        size = _add_one(run, row, count, size) or size
    elif row.has_options and size:  # its counter adds up all of its packs
        return _choose_pack(run, row, count, size)
    now = row.on(run.screen)
    is_one_tap = row.is_link or (count == 1 and row.add)  # a product's own page takes the count
    if is_checked_later and is_one_tap and (now is None or now.count is None):
        return Verdict(f"Add was tapped on {quote(row.name)}.", False)
    if now is None or now.count is None or (row.has_options and now.count > count):
        return _settle_in_cart(run, row, count, size)
    if now.count != count and not (now.stepper or now.quantity):  # it only says how many
        return _settle_in_cart(run, row, count, size)
    adjust(run, now, count, lambda before: _one_more(run, before, row, size))
    return Verdict(f"The counter on {quote(row.name)} reads {count}.")


def add_unseen(run: Runner, row: Row, count: int) -> None:
    """Adds a product with as few reads as there can be. Only the cart will show whether it worked."""
    assert row.add
    if count == 1:
        run.tap_unseen(Tap(row.selector(row.add)))
        return
    _add_one(run, row, count, None)
    now = row.on(run.screen)
    if not (now and now.stepper and now.count == 1):
        put_in_cart(run, now or row, count)
        return
    for _ in range(count - 1):
        run.tap_unseen(Tap(now.selector(now.stepper.more)))


def open_cart(run: Runner) -> Screen:
    if not wait_past_popups(run, _way_to_cart, 2):
        run.scroller.scroll_back(_way_to_cart)
    to_the_foot = views(run, _MAX_SWIPES_TO_THE_FOOT, distance=Distance.LONG)  # a narrow web page's side bar is there
    if not (entry := next(filter(None, map(_way_to_cart, to_the_foot)), None)):
        raise StepError("There is no counter and no way to the cart on this screen, so the cart cannot be checked.")
    # Its label may carry a count that is about to change.
    plain = Selector(re.split(r"\s*[\d(,]", entry.title)[0] or entry.title)
    run.ensure(Tap(plain if matches(run.screen, plain) == [entry] else selector_for(run.screen, entry)))
    run.scroller.note_new_list()
    return run.settled()


def _way_to_cart(screen: Screen) -> Element | None:
    return cart_entry(screen) or cart_badge(screen)


def line_for(run: Runner, title: str, size: Size | None, max_pages: int = 100) -> Row | None:
    """Finds the product's line in the cart, which must be open."""
    for page in pages(run, max_pages):
        for line in page:
            if is_same_title(line.title, title) and (not line.all_sizes or size in (None, *line.all_sizes)):
                return line
    return None


def _add_one(run: Runner, row: Row, count: int, size: Size | None) -> Size | None:
    """Taps Add once, and completes whatever that opens. Returns the size of the pack, if one had to be chosen."""
    if row.stepper or row.quantity:
        adjust(run, row, count)
        row = bring_back(run, row)
    before = run.ensure(Tap(row.selector(row.add or row.card))).before

    def has_answered(screen: Screen) -> bool:
        now = row.on(screen)
        return (now is not None and (now.count is not None or now.remove is not None)) or is_sheet(before, screen)

    wait_past_popups(run, has_answered, _COUNTER_TIMEOUT)
    if not is_sheet(before, run.screen):
        return None
    chosen = complete_sheet(run, before, row, count, size)
    if not row.is_link:  # which never shows a counter
        wait_past_popups(run, has_answered, _COUNTER_TIMEOUT)
    return chosen


def _one_more(run: Runner, before: Screen, row: Row, size: Size | None) -> None:
    if is_sheet(before, run.screen):
        complete_sheet(run, before, row, 1, size)


def _choose_pack(run: Runner, row: Row, count: int, size: Size | None, may_hold_more: bool = False) -> Verdict:
    """Sets the count of one pack size, when some pack of the product is in the cart already.

    Only the cart says which pack that is.
    """
    open_cart(run)
    is_there = line_for(run, row.title, size) is not None
    run.go_back()
    run.wait(row.on)
    if not is_there and (now := bring_back(run, row)).stepper:
        before = run.ensure(Tap(now.selector(now.stepper.more))).before
        if not run.wait(lambda screen: is_sheet(before, screen), _COUNTER_TIMEOUT):
            adjust(run, bring_back(run, row), now.stepper.count)
            raise StepError(f"{quote(row.name)} is in the cart in another size, and offers no choice of a second.")
        complete_sheet(run, before, row, 1, size)
        run.wait(lambda screen: (later := row.on(screen)) and later.count != now.count, _COUNTER_TIMEOUT)
    return _settle_in_cart(run, row, count, size, may_hold_more)


def _settle_in_cart(run: Runner, product: Row, count: int, size: Size | None, may_hold_more: bool = False) -> Verdict:
    """Checks and corrects the count in the cart itself, for shops whose results carry no counter."""
    for _ in range(count + 1):
        is_open = is_cart(run.screen)  # some shops go there by themselves
        if not is_open:
            open_cart(run)
        line = line_for(run, product.title, size or next(iter(product.sizes), None))
        if line is None and count:
            raise StepError(f"{quote(product.name)} is not in the cart, although Add was tapped.")
        held = 0 if line is None else line.count
        if may_hold_more and held:
            count = held
        elif line and (line.stepper or line.quantity):
            adjust(run, line, count, lambda before: _one_more(run, before, product, size))
            held = count
        elif line and line.remove and not count:
            run.ensure(Tap(line.selector(line.remove)))
            held = held if line.on(run.settled()) else 0
        if not is_open:
            run.go_back()
        if held is None:
            return Verdict(f"{quote(product.name)} is in the cart, which does not show how many.", False)
        if held == count:
            return Verdict(f"The cart holds {count} of {quote(product.name)}.")
        if held > count or (again := bring_back(run, product)).remove:  # such a shop sells one of each
            break
        _add_one(run, again, 1, size)
    raise CountRefused(product.name, held or 0, count)


def is_same_title(line: str, product: str) -> bool:
    """Whether a cart's line names a product. A cart may cut a long title short, or add the size to it."""
    short = words.fold(line).rstrip(".… ")
    full = words.fold(product)
    is_cut = len(short) < len(words.fold(line)) and len(short) > 12 and full.startswith(short)
    return is_cut or words.split(without_size(line)) == words.split(without_size(product))
