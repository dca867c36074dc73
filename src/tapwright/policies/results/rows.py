"""Recognises the rows of a list of results, and the controls on each, from structure alone."""

import re
from dataclasses import dataclass, replace

from tapwright.errors import Impossible
from tapwright.language import Direction, Role, Selector, words
from tapwright.policies.results.sizes import Size, sizes_in
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import is_at_top_of, is_in_top_right_corner, is_narrow
from tapwright.screen.lists import reaches_edge
from tapwright.screen.prices import is_priced
from tapwright.screen.resolve import in_reading_order
from tapwright.screen.steppers import Stepper, count_in, raises, steppers


class SoldOut(Impossible):
    pass


@dataclass(frozen=True, slots=True)
class Row:
    screen: Screen
    card: Element
    texts: tuple[str, ...]
    add: Element | None
    stepper: Stepper | None
    quantity: Element | None
    """A field or a drop-down that holds the quantity."""
    remove: Element | None = None
    """A Remove button that stands where Add or a counter would."""
    own_title: str = ""
    """The product's title, where its card has another."""
    is_link: bool = False
    """Whether it is only a link, which may lead to a product's page."""

    @property
    def title(self) -> str:
        return self.own_title or self.card.title

    @property
    def name(self) -> str:
        """The title, and the size if that is written apart."""
        return ", ".join((self.title, *self._size_text))

    @property
    def sizes(self) -> list[Size]:
        return sizes_in(self.name)

    @property
    def all_sizes(self) -> list[Size]:
        """The sizes in any of its texts. A cart's line or a pack may show its own beside others."""
        return sizes_in(" ".join(self.texts))

    @property
    def price(self) -> str:
        """The price on the row's tag, and not a sum in a sentence, as in a banner's "$5 off orders over $40"."""
        tags = (text for text in self.texts if len(words.split(words.PRICE.sub("", text))) < 4)
        prices = (words.PRICE.search(text) for text in tags if " off" not in text.lower())
        return next((price[0] for price in prices if price), "")

    @property
    def count(self) -> int | None:
        """How many the row says are in the cart. A quantity beside an Add button is only a proposal."""
        if self.add:
            return None
        if self.stepper:
            return self.stepper.count
        if self.quantity:
            return count_in(self.quantity)
        if self.remove and len(numbers := [text for text in self.texts if text.isdecimal()]) == 1:
            return int(numbers[0]) if is_cart(self.screen) else None
        said = (re.search(r"\d+", text) for text in self.texts if words.starts_with(text, "quantity"))
        return next((int(number[0]) for number in said if number), None)

    @property
    def is_product(self) -> bool:
        return bool(self.add or self.stepper or self.quantity or self.price or self.is_sold_out)

    @property
    def is_sponsored(self) -> bool:
        return any(words.equals(re.split(r" [-·•|] ", text)[0], "sponsored") for text in self.texts)

    @property
    def is_sold_out(self) -> bool:
        is_marked = any(len(text) < 40 and words.contains(text, "out_of_stock") for text in self.texts)
        return is_marked and not (self.stepper or (self.add and self.add.enabled))

    @property
    def has_options(self) -> bool:
        return any(len(text) < 30 and words.contains(text, "options") for text in self.texts)

    @property
    def is_cut_off(self) -> bool:
        return reaches_edge(self.card, self.card.area, Direction.DOWN)

    def selector(self, control: Element) -> Selector:
        """Makes a selector for a control on this row.

        It names the size too, since the same title in another size may be just out of view.
        """
        selector = selector_for(self.screen, control)
        missing = [text for text in (self.title, *self._size_text) if text not in (selector.label, *selector.within)]
        return replace(selector, within=(*selector.within, *missing)) if not selector.nth else selector

    def on(self, screen: Screen) -> "Row | None":
        """Finds the same row on a later screen."""
        listed = rows_and_links(screen) if self.is_link else rows(screen)
        same = [row for row in listed if (row.name, row.is_sponsored) == (self.name, self.is_sponsored)]
        same.sort(key=lambda row: (row.card.label != self.card.label, row.card.bounds.gap_to(self.card.bounds)))
        return next(iter(same), None)

    @property
    def _size_text(self) -> tuple[str, ...]:
        apart = (text for text in self.texts if len(text) < 25 and sizes_in(text) and not words.PRICE.search(text))
        return () if sizes_in(self.title) else tuple(apart)[:1]


def rows(screen: Screen) -> list[Row]:
    """Returns the products, if there are any, and otherwise the rows of the main list."""
    counters = {stepper.counter.card: stepper for stepper in steppers(screen)}
    cards = [row.head for row in screen.possible_rows if row.head.role is Role.ITEM and row.head.title]
    found = [_row(screen, card, counters.get(card.number)) for card in in_reading_order(cards)]
    if products := [row for row in found if row.is_product and not _is_summary(row)]:
        # A header or a footer can show a price too, but it is not in the list with the Add buttons.
        areas = {row.card.area for row in products if row.add or row.stepper or row.quantity}
        if areas:
            return [row for row in products if row.card.area in areas]
        return [row for row in products if row.card.area] or products
    listed = [row.head for main in screen.collections[:1] for row in main.entries] or _few_results(screen)
    return [_row(screen, card, counters.get(card.number)) for card in listed if card.title]


def _few_results(screen: Screen) -> list[Element]:
    """Finds results that are too few, or too plain, to show that they are a list."""
    heads = (row.head for row in screen.possible_rows if not is_narrow(screen, row.head))
    body = [head for head in heads if head.area or not screen.is_in_top_bar(head)]
    body = [head for head in body if head.area] or body
    buttons = [head for head in body if head.role is Role.BUTTON]
    return [head for head in body if head.role is Role.ITEM] or (buttons if len(buttons) > 1 or screen.lists else [])


def rows_and_links(screen: Screen) -> list[Row]:
    """Returns the products, or else the rows and every link, since some shops' results are bare links."""
    found = rows(screen)
    if any(row.is_product for row in found):
        return found
    cards = [row.card for row in found]
    links = [e for e in screen.elements if e.link and e.title and e.role is Role.BUTTON and e not in cards]
    return [*found, *(Row(screen, link, (link.title,), None, None, None, is_link=True) for link in links)]


def is_empty(screen: Screen) -> bool:
    return any(words.contains(e.label[:120], "no_results") for e in screen.elements if not e.is_control and not e.card)


def is_add(element: Element) -> bool:
    if element.role not in (Role.BUTTON, Role.ITEM) or words.contains(element.label[:30], "not_the_cart"):
        return False
    if any(re.fullmatch(r"add .+ to (your )?(cart|basket|bag|trolley)", words.fold(name)) for name in element.names):
        return True
    openings = (re.split(r"[,|·・•]", words.PRICE.sub("", name[:80]))[0] for name in element.names)
    return any(words.equals(" ".join(re.sub(r"\d+", "", opening).split()), "add") for opening in openings)


def cart_entry(screen: Screen) -> Element | None:
    """Finds the control that opens the cart."""
    named = [
        element
        for element in screen.elements
        if element.is_control and words.contains(element.label[:90], "cart") and not is_add(element)
        if not (element.area and is_priced(screen, element))
        or (not element.card and words.starts_with(element.title, "cart"))
        or (element.link and re.match(r"\d+ items? ", element.label))
        if not words.starts_with(element.label, "delete")
    ]
    return min(named, key=lambda element: len(element.label), default=None)


def cart_badge(screen: Screen) -> Element | None:
    """Finds a cart that has no name, and shows only its count in the top right corner."""
    in_corner = (element for element in screen.elements if is_in_top_right_corner(screen, element))
    badges = [e for e in in_corner if e.role is Role.BUTTON and e.label.isdecimal() and not e.card]
    return badges[0] if len(badges) == 1 else None


def is_cart(screen: Screen) -> bool:
    """Whether the screen's heading says that it is the cart.

    Results can mention the cart too, but only on a control.
    """
    headings = (e.label for e in screen.elements if e.role is Role.TEXT and screen.is_near_top(e))
    is_headed = any(
        len(text) < 25 and words.contains(text, "cart") and not words.contains(text, "added") for text in headings
    )
    return is_headed or any(_holds_cart_heading(screen, element) for element in screen.elements)


def _holds_cart_heading(screen: Screen, block: Element) -> bool:
    """Whether the cart's heading has been read as one block with what is round it, such as its breadcrumbs."""
    if block.role is not Role.ITEM or not screen.is_near_top(block):
        return False
    return any(words.equals(text, "cart_heading") for text in block.texts) and bool(screen.inside(block))


def _row(screen: Screen, card: Element, stepper: Stepper | None) -> Row:
    inside = screen.inside(card)
    texts = tuple(dict.fromkeys(filter(None, (words.tidy(text) for e in (card, *inside) for text in e.texts))))
    parts = (stepper.fewer, stepper.counter, stepper.more) if stepper else ()
    # A stepper is sometimes drawn inside the Add button that it replaced.
    loose = [e for e in inside if e not in parts and not (stepper and e.bounds.holds(stepper.counter.bounds.centre))]
    inputs = [element for element in loose if element.role in (Role.FIELD, Role.DROPDOWN)]
    quantity = next((element for element in inputs if count_in(element) is not None), None)
    add = next(filter(is_add, loose), None)
    if not (add or stepper):
        add = next(filter(raises, loose), None)
    remove = None
    if not (add or stepper or quantity) and is_priced(screen, card):
        remove = next((e for e in loose if e.is_control and words.equals(e.label, "take_out")), None)
        add = None if remove else _bare_add(loose, card)
    # A cart's only line has no fellow to mark its edges, so it can be read as one block with the heading.
    is_whole_cart = remove and words.equals(card.title, "cart_heading")
    own_title = next((e.title for e in loose if e is not remove), "") if is_whole_cart else ""
    return Row(screen, card, texts, add, stepper, quantity, remove, own_title)


def _bare_add(controls: list[Element], card: Element) -> Element | None:
    """Finds a product's only unlabelled icon, unless it sits in the top corner, where the heart goes."""
    icons = [e for e in controls if e.role is Role.BUTTON and not e.label and e.bounds.area * 4 < card.bounds.area]
    if len(icons) != 1:
        return None
    return None if is_at_top_of(icons[0], card) else icons[0]


def _is_summary(row: Row) -> bool:
    """Whether a row is a bar such as "2 items, $9, View cart", or a bill's total."""
    if row.add or row.stepper or row.quantity or row.remove:
        return False
    is_cart_bar = words.contains(row.card.label, "cart") and not row.card.area
    return is_cart_bar or words.starts_with(row.title, "cart") or words.starts_with(row.title, "payment_screen")
