"""Known shapes of task, done with no model and checked on the screen. They know no app by name."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tapwright.agent import Run, Verdict
from tapwright.errors import StepError
from tapwright.language import Key, quote, words
from tapwright.language.phrases import Phrase
from tapwright.policies.shopping.cart import put_in_cart
from tapwright.policies.shopping.choosing import NoSuchProduct, bring_back, named_row, nth_row
from tapwright.policies.shopping.matching import Wanted
from tapwright.policies.shopping.quantity import MAX_QUANTITY
from tapwright.policies.shopping.results import Row, cart_entry, is_cart, rows
from tapwright.policies.skills import controls
from tapwright.policies.skills.search import search, search_entry


@dataclass(slots=True)
class Topic:
    """What earlier clauses spoke of, for a later one that says "it" or "the first result"."""

    query: str | None = None
    row: Row | None = None


@dataclass(frozen=True, slots=True)
class Skill:
    example: str
    phrases: tuple[str, ...]
    perform: Callable[..., Verdict]
    is_loose: bool = False
    """Its words often mean more than it does, as in "find the cheapest flight", so a model reads them first."""

    is_offered: bool = False
    """Whether a model's checklist may hand it an item. For a single step, the model does as well in its chunk."""

    def match(self, clause: str) -> dict[str, Any] | None:
        found = (Phrase.of(phrase).match(clause) for phrase in self.phrases)
        return next((slots for slots in found if slots is not None and slots.get("count", 0) <= MAX_QUANTITY), None)


def _search(run: Run, topic: Topic, text: str) -> Verdict:
    topic.query, topic.row = text, None
    return search(run, text)


def _add(run: Run, topic: Topic, count: int = 1, nth: int | None = None, name: str | None = None) -> Verdict:
    wanted = Wanted(name or topic.query or "")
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
        count = 1
    return put_in_cart(run, row, count, wanted.size if row.has_options or not row.sizes else None)


def _find_product(run: Run, topic: Topic, wanted: Wanted) -> Row:
    """In the list that is showing, if it may be there, and otherwise by searching."""
    screen = run.settled()
    products = [row for row in rows(screen) if row.is_product]
    if topic.query or any(wanted.fits(row.title, row.sizes) for row in products):
        with contextlib.suppress(NoSuchProduct):
            return named_row(run, wanted)
    if not (products or cart_entry(screen) or is_cart(screen) or topic.query or run.rig.fence):
        raise StepError("This does not look like a shop: there is no cart and no product on the screen.")
    if search_entry(run.screen) or is_cart(run.screen) or not products:
        _search(run, topic, wanted.text)
    return named_row(run, wanted)


def _pick(run: Run, topic: Topic, nth: int) -> Verdict:
    row = topic.row = nth_row(run, nth)
    return controls.tap_element(run, row.selector(row.card), row.name)


def _plain(skill: Callable[..., Verdict], **fixed: object) -> Callable[..., Verdict]:
    return lambda run, topic, **slots: skill(run, **slots, **fixed)


_ROW = "(result|option|item|one|product|match|hit|entry|video|listing)"
_NTH = f"[the] ({{nth:nth}} [[search] {_ROW}]|{_ROW} [number] {{nth:place}}) [(in|from|on) the (list|results)]"
_ADD = "(add|put)"
_COUNT = "{count:count} [x|×|unit|units|pack|packs|piece|pieces|packet|packets|bag|bags|quantity|qty] [of]"
_TIMES = "({count:count} times|{count:times}|(with|in) [a] (quantity|qty) [of] {count:count})"
_CART = "(to|in|into) [the|my] [shopping] (cart|basket|bag|trolley)"
_SET_QUANTITY = "(set|change|make|update) [the|its] (quantity|qty)"
_FIELD = "[the] {name:name} [field|box]"
_SWITCH = "[the] {name:name} [switch|toggle|setting]"
_OPEN = "(open|launch|go to|switch to) [up]"
_CHOOSE = "(pick|choose|select|tap|click) [on]"

SKILLS = (
    Skill(
        "search for QUERY", ("(search [for]|look up|look for|do a search for) {text:text}",), _search, is_offered=True
    ),
    Skill("find QUERY", ("find [me] {text:text}",), _search, is_loose=True),
    Skill(
        "add COUNT of the first result to the cart",
        (
            f"{_ADD} [{_COUNT}] ({_NTH}|it|them|that|those|this) [{_CART}] [{_TIMES}]",
            f"{_ADD} ({_NTH}|it|them|that|those|this) {_TIMES} {_CART}",
            f"{_ADD} {{count:count}} [{_CART}]",
            f"add {_CART}",
            f"{_SET_QUANTITY} [(of|for) {_NTH}] to {{count:count}}",
        ),
        _add,
        is_offered=True,
    ),
    Skill(
        "add COUNT of PRODUCT to the cart",
        (
            f"{_ADD} [{_COUNT}] [the|some] {{name:product}} {_CART} [{_TIMES}]",
            f"{_SET_QUANTITY} (of|for) [the] {{name:product}} to {{count:count}}",
            "(set|change) [the] {name:product} (quantity|qty) to {count:count}",
        ),
        _add,
        is_offered=True,
    ),
    Skill("add COUNT PRODUCT", (f"add [{_COUNT}] [the|some] {{name:product}} [{_TIMES}]",), _add, is_loose=True),
    Skill(
        "remove PRODUCT from the cart",
        ("remove [the] {name:product} from [the|my] (cart|basket|bag)",),
        partial(_add, count=0),
    ),
    Skill("open the second result", (f"(open|play|watch|view|{_CHOOSE}) {_NTH}",), _pick, is_offered=True),
    Skill("go back", ("(go|press) back",), _plain(controls.press, key=Key.BACK)),
    Skill("go home", ("(go|press) home", "go to the home screen"), _plain(controls.press, key=Key.HOME)),
    Skill("open the APP app", (f"{_OPEN} (the|my) {{name:name}} app",), _plain(controls.open_by_name)),
    Skill(
        "open the PAGE",
        (f"{_OPEN} (the|my) {{name:name}} [page|tab]",),
        _plain(controls.open_by_name, may_be_any_app=False),
    ),
    Skill("open APP", (f"{_OPEN} {{name:name}} [app]",), _plain(controls.open_by_name), is_offered=True),
    Skill(
        "turn SWITCH on",
        (f"(turn|switch|toggle) {{on:state}} {_SWITCH}", f"(turn|switch|toggle|set) {_SWITCH} [to] {{on:state}}"),
        _plain(controls.set_switch),
    ),
    Skill("enable SWITCH", (f"(enable|tick) {_SWITCH}",), _plain(controls.set_switch, on=True)),
    Skill("disable SWITCH", (f"(disable|untick|uncheck) {_SWITCH}",), _plain(controls.set_switch, on=False)),
    Skill(
        "type TEXT into FIELD",
        (f"(type|enter|write) {{text:greedy}} (in|into) {_FIELD}", f"fill [in|out] {_FIELD} with {{text:text}}"),
        _plain(controls.fill),
    ),
    Skill(
        "set FIELD to TEXT",
        (f"(set|change) {_FIELD} to {{text:text}}",),
        _plain(controls.fill, must_be_exact=True),
        is_loose=True,
    ),
    Skill("select OPTION from LIST", (f"{_CHOOSE} {{option:name}} from [the] {{name:name}}",), _plain(controls.choose)),
    Skill("tap LABEL", (f"{_CHOOSE} [the] {{name:name}} [button|tab|result|option]",), _plain(controls.tap)),
    Skill("scroll to LABEL", ("scroll [down|up] to [the] {name:name}",), _plain(controls.scroll_to)),
)


def slots_of(clause: str) -> dict[str, Any] | None:
    return next((slots for skill in SKILLS if (slots := skill.match(clause)) is not None), None)


def perform_clause(run: Run, topic: Topic, clause: str) -> Verdict:
    for skill in SKILLS:
        if (slots := skill.match(clause)) is not None:
            return skill.perform(run, topic=topic, **slots)
    raise StepError(f"No skill matches {quote(clause)}.")
