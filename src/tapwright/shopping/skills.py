"""The skills that put a product in the cart, and take it out."""

import contextlib
import re
from functools import partial

from tapwright.errors import StepError
from tapwright.language import words
from tapwright.language.clauses import QUOTED
from tapwright.language.phrases import Phrase, unquoted
from tapwright.language.slot_types import SEPARATOR, skill_types
from tapwright.policies.results.paging import nth_row
from tapwright.policies.results.rows import Row, cart_entry, is_cart, rows
from tapwright.policies.results.sizes import sizes_in, without_size
from tapwright.policies.skills.search import search, search_entry
from tapwright.policies.skills.skill import NTH_ROW, Skill, Topic
from tapwright.runtime import Runner, Verdict
from tapwright.shopping.cart import keep_in_cart, put_in_cart
from tapwright.shopping.choosing import NoSuchProduct, bring_back, named_row, reach_catalogue
from tapwright.shopping.items import queries
from tapwright.shopping.matching import Wanted
from tapwright.shopping.pieces import SMALLEST_PACK, is_plural, packs_for

_ADD = "(add|put)"
_COUNT = "{count:count} [x|×|unit|units|pack|packs|piece|pieces|packet|packets|bag|bags|quantity|qty] [of]"
_TIMES = "({count:count} times|{count:times}|(with|in) [a] (quantity|qty) [of] {count:count})"
_CART = "(to|in|into) [the|my] [shopping] (cart|basket|bag|trolley)"
_PRODUCT = Phrase(f"[{_COUNT}] [the|some] {{name:product}}", skill_types())
_SET_QUANTITY = "(set|change|make|update) [the|its] (quantity|qty)"


def _add(
    run: Runner, topic: Topic, count: int | None = None, nth: int | None = None, name: str | None = None
) -> Verdict:
    wanted = _wanted(run, name, count) if name else Wanted(topic.query or "")
    if nth:
        row = nth_row(run, nth)
    elif name:
        row = _find_product(run, topic, wanted)
    elif topic.row:
        row = topic.row.on(run.screen) or bring_back(run, topic.row)
    elif topic.query:
        row = nth_row(run, 1)
    elif len(only := [row for row in rows(run.settled()) if row.is_product]) == 1:
        row = only[0]
    else:
        raise StepError('Say which product, as in "add 2 of the first result".')
    topic.row = row
    if name and words.has_words(row.title, f"{count} {name}"):  # as in "add 7 Up"
        count = None
    elif count and wanted.pieces:
        count = packs_for(wanted.pieces, row.name) or count
    size = wanted.size if row.has_options or not row.sizes else None
    return keep_in_cart(run, row, size) if count is None else put_in_cart(run, row, count, size)


def _add_named(run: Runner, topic: Topic, name: str, count: int | None = None) -> Verdict:
    """Adds one product, or each of several. Only the shop can say that "salt and pepper" is one."""
    first, *others = re.split(SEPARATOR, name)
    more = [_PRODUCT.match(other) for other in others]
    is_quoted = any(unquoted(found) == name for found in re.findall(QUOTED, run.task))
    if is_quoted or not more or None in more or _is_one_product(run, topic, name):
        return _add(run, topic, count, name=name)
    verdicts = [_add(run, topic, count, name=first), *(_add(run, topic, **slots) for slots in more if slots)]
    return Verdict(" ".join(own.evidence for own in verdicts), all(own.is_proven for own in verdicts))


def _is_one_product(run: Runner, topic: Topic, name: str) -> bool:
    def spelled_out(text: str) -> str:
        return without_size(text).replace("&", " and ")

    try:
        title = _find_product(run, topic, Wanted(name)).title
    except NoSuchProduct:
        return False
    return words.has_words(spelled_out(title), spelled_out(name)) or " and " not in spelled_out(name)


def _find_product(run: Runner, topic: Topic, wanted: Wanted) -> Row:
    """Finds a product in the list that is showing, if it may be there, and otherwise by searching."""
    screen = run.settled()
    products = [row for row in rows(screen) if row.is_product]
    if topic.query or any(wanted.fits(row.title, row.sizes) for row in products):
        with contextlib.suppress(NoSuchProduct):
            return named_row(run, wanted)
    if not (products or cart_entry(screen) or is_cart(screen) or topic.query or run.scope.apps):
        raise StepError("This does not look like a shop: there is no cart and no product on the screen.")
    is_searched = search_entry(run.screen) or not products or (is_cart(run.screen) and not reach_catalogue(run))
    if is_searched:
        topic.query = wanted.text
        topic.row = None
        search(run, wanted.text)
    try:
        return named_row(run, wanted)
    except NoSuchProduct:
        if not (is_searched and is_plural(wanted.text)):
            raise
    search(run, queries(wanted.text)[1])  # a shop that searches literally has it in the singular
    return named_row(run, wanted)


def _wanted(run: Runner, name: str, count: int | None) -> Wanted:
    """A count right before the name may be part of it, as in "7 Up", or count single things, as in "6 eggs"."""
    if not count or not words.has_words(run.task, f"{count} {name}"):
        return Wanted(name)
    is_of_pieces = count >= SMALLEST_PACK and is_plural(name) and not sizes_in(name)
    return Wanted(name, count if is_of_pieces else 0, count)


CART_SKILLS = (
    Skill(
        "add COUNT of the first result to the cart",
        (
            f"{_ADD} [{_COUNT}] ({NTH_ROW}|it|them|that|those|this) [{_CART}] [{_TIMES}]",
            f"{_ADD} ({NTH_ROW}|it|them|that|those|this) {_TIMES} {_CART}",
            f"{_ADD} {{count:count}} [{_CART}]",
            f"add {_CART}",
            f"{_SET_QUANTITY} [(of|for) {NTH_ROW}] to {{count:count}}",
        ),
        _add,
        uses_topic=True,
        is_offered=True,
    ),
    Skill(
        "add COUNT of PRODUCT to the cart",
        (
            f"{_ADD} [{_COUNT}] [the|some] {{name:product}} {_CART} [{_TIMES}]",
            f"{_SET_QUANTITY} (of|for) [the] {{name:product}} to {{count:count}}",
            "(set|change) [the] {name:product} (quantity|qty) to {count:count}",
        ),
        _add_named,
        uses_topic=True,
        is_offered=True,
    ),
    Skill(
        "add COUNT PRODUCT",
        (f"add [{_COUNT}] [the|some] {{name:product}} [{_TIMES}]",),
        _add_named,
        uses_topic=True,
        is_loose=True,
    ),
    Skill(
        "remove PRODUCT from the cart",
        ("remove [the] {name:product} from [the|my] (cart|basket|bag)",),
        partial(_add, count=0),
        uses_topic=True,
    ),
)
