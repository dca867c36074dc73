"""The sheet or page that a product opens before it can be added: its packs, a quantity, and a button to confirm."""

from urllib.parse import urlsplit

from tapwright.errors import StepError, TargetNotFound
from tapwright.language import Direction, Role, Set, Tap, Type, quote, words
from tapwright.policies.results.rows import Row, SoldOut, cart_entry, is_add, is_cart, rows
from tapwright.policies.results.sizes import Size, sizes_in
from tapwright.runtime import QUIET, FoundStepper, Runner, step_to
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.pages import landmarks
from tapwright.screen.steppers import count_in, steppers
from tapwright.shopping.consent import check_no_order
from tapwright.shopping.quantity import adjust


class NoSuchPack(TargetNotFound):
    def __init__(self, product: Row, size: Size | None, packs: list[str]) -> None:
        self.alternatives = [f"{product.title}, {pack}" for pack in packs]
        problem = "does not come in that size" if size else "needs a choice, so name one"
        super().__init__(f"{quote(product.title)} {problem}. It offers: {'; '.join(map(quote, packs))}.")


def is_sheet(results: Screen, screen: Screen) -> bool:
    """Whether a sheet or a product's page has opened over the results.

    A list that has merely been refreshed does not count: it leaves all around it as it was.
    """
    if screen.is_loading:
        return False
    if screen.is_modal and not results.is_modal:
        return True
    if results.url and screen.url and urlsplit(results.url).path != urlsplit(screen.url).path:
        return True
    is_same_list = len(rows(screen)) > 1 and [e.role for e in landmarks(screen)] == [e.role for e in landmarks(results)]
    return diff(results, screen).is_new_screen and not (is_same_list and screen.lists[:1] == results.lists[:1])


def complete_sheet(run: Runner, results: Screen, product: Row, count: int, size: Size | None) -> Size | None:
    """Adds the product and returns to the results. Gives the size of the pack, if it chose one."""
    sheet = run.settled(0.25 if run.screen.is_modal else QUIET)
    size = size or next(iter(product.sizes), None)
    packs = [row for row in rows(sheet) if (row.add or row.stepper) and row.all_sizes]
    try:
        if repeat := next((e for e in sheet.elements if e.is_control and words.starts_with(e.label, "repeat")), None):
            run.ensure(Tap(selector_for(sheet, repeat)))
        elif any(_is_receipt(element.label, product) for element in sheet.elements):
            pass  # only a receipt, whose Add buttons belong to other products
        elif not sheet.is_modal and not _names_product(sheet, product):
            raise TargetNotFound(
                f"The page that opened is not that of {quote(product.name)}, so nothing was added there."
            )
        elif product.is_link and sum(bool(row.add) for row in rows(sheet)) > 1:
            raise TargetNotFound(f"{quote(product.name)} leads to a list and not to one product, so nothing was added.")
        elif is_cart(sheet):
            return size
        elif len(packs) > 1 and sheet.is_modal:
            _add_pack(run, product, packs, count, size)
        else:
            size = _choose_option(run, product, size)
            _confirm(run, product, count)
    except (TargetNotFound, SoldOut):
        leave(run, results)
        raise
    leave(run, results)
    return size


def leave(run: Runner, results: Screen) -> None:
    """Goes back to the results, unless the app has gone there by itself."""
    for _ in range(2):
        if run.wait(lambda screen: not is_sheet(results, screen) and not screen.is_loading, 1):
            return
        run.go_back()


def _names_product(screen: Screen, product: Row) -> bool:
    title_start = product.title[:40].rsplit(" ", 1)[0]
    return any(words.has_words(element.label, title_start) for element in screen.elements)


def _is_receipt(label: str, product: Row) -> bool:
    return words.starts_with(label, "added") or (
        words.contains(label, "added") and words.has_words(label, product.title)
    )


def _add_pack(run: Runner, product: Row, packs: list[Row], count: int, size: Size | None) -> None:
    fitting = [pack for pack in packs if size in pack.all_sizes]
    if not fitting:
        raise NoSuchPack(product, size, [pack.name for pack in packs])
    pack = fitting[0]
    if pack.add:
        run.ensure(Tap(pack.selector(pack.add)))
    counted = run.wait(lambda screen: not screen.is_modal or ((now := pack.on(screen)) and now.stepper and now), 3)
    if isinstance(counted, Row):
        adjust(run, counted, count)


def _choose_option(run: Runner, product: Row, size: Size | None) -> Size | None:
    screen = run.screen
    button = _own_add(screen, product)
    # What scrolls into view below the button, such as a rating's stars, is no option of the product.
    last = button if screen.url and not screen.is_modal else None
    radios = [e for e in screen.elements if e.role is Role.RADIO and not (last and last.bounds.is_above(e.bounds))]
    chips = [e for e in screen.elements if e.is_control and len(e.title) < 25 and sizes_in(e.label) and not is_add(e)]
    options = radios or chips
    chosen = next((option for option in options if option.checked), None)
    if size and any(sizes_in(option.label) for option in options):
        chosen = next((option for option in options if size in sizes_in(option.label)), None)
    if options and chosen is None:
        raise NoSuchPack(product, size, [option.label for option in options])
    if chosen and (not chosen.enabled or words.contains(chosen.label, "out_of_stock")):
        raise SoldOut(f"{quote(product.title)} is out of stock in the size {quote(chosen.title)}.")
    if chosen and not chosen.checked:
        target = selector_for(screen, chosen)
        run.ensure(Tap(target) if chosen.checked is None else Set(target, True))
    return next(iter(sizes_in(chosen.label)), None) if chosen else None


def _confirm(run: Runner, product: Row, count: int) -> None:
    def locate(screen: Screen) -> FoundStepper | None:
        found = steppers(screen)
        return FoundStepper.on(screen, found[0]) if len(found) == 1 else None

    if locate(run.screen):
        step_to(run, product.name, locate, count)
    elif (field := _quantity_field(run.screen)) and count_in(field) != count:
        run.ensure(Type(str(count), selector_for(run.screen, field)))
    button = _own_add(run.screen, product)
    while button is None and not run.screen.is_modal and (further := run.scroller.scroll(Direction.UP)):
        button = _own_add(further, product)
    if button is None:
        if any(words.contains(element.label[:40], "out_of_stock") for element in run.screen.elements):
            raise SoldOut(f"{quote(product.name)} is out of stock.")
        raise TargetNotFound(f"{quote(product.name)} has no Add button.")
    outcome = run.ensure(Tap(selector_for(run.screen, button)))
    if not is_add(button):
        check_no_order(outcome.before, run.settled())
    if not outcome.is_proven and run.screen.is_modal:
        raise StepError(f"{quote(product.name)} needs a choice on its sheet before it can be added.")


def _own_add(screen: Screen, product: Row) -> Element | None:
    """Finds the widest Add button, but never one on the small card of a product that is suggested below."""
    own = [
        button
        for button in screen.elements
        if is_add(button) and button.enabled
        if not (card := screen.card_of(button))
        or not card.area
        or any(words.has_words(member.label, product.title) for member in screen.family(card))
        or screen.is_wide(button)
    ]
    return max(own, key=lambda button: button.bounds.width, default=None) or _buy_button(screen)


def _quantity_field(screen: Screen) -> Element | None:
    fields = [e for e in screen.elements if e.role is Role.FIELD and words.equals(e.label, "quantity")]
    return fields[0] if len(fields) == 1 else None


def _buy_button(screen: Screen) -> Element | None:
    """Finds a plain Buy under a quantity, in a shop that has a cart and nothing called Add."""
    if not (_quantity_field(screen) and cart_entry(screen)) or any(map(is_add, screen.elements)):
        return None
    return next((e for e in screen.elements if e.role is Role.BUTTON and words.equals(e.label, "add_or_pay")), None)
