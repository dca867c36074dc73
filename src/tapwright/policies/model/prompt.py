"""The prompt. Its start never changes, and what changes most comes last."""

import math
import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

from tapwright.knowledge.trace import Event
from tapwright.language import Capability, Danger, Direction, Key, Role, Selector, quote
from tapwright.language.steps import TOUCH_KINDS
from tapwright.models.grammar import Form, Grammar, Quoted
from tapwright.remedies import advice_in
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.element import shorten
from tapwright.screen.grid import PARTS
from tapwright.screen.resolve import matches

_TOLD_IN_FULL = 6
_TOLD_IN_BRIEF = 20
_MAX_TARGETS = 80
_LONGEST_READING = 6000

PLAN_GRAMMAR = Grammar((("plan ", Quoted(100), " see ", Quoted(40)),), max_lines=6)


@cache
def instructions(capabilities: frozenset[Capability] = frozenset(Capability)) -> str:
    """Gives the fixed part of the prompt. A line that ends in `@capability` is left out where the device lacks that."""
    written = resources.files(__package__).joinpath("instructions.txt").read_text("utf-8").strip()
    lines = (line.partition(" @") for line in written.split("\n"))
    return "\n".join(text for text, _, needed in lines if not needed or needed in capabilities)


def sections(**parts: str | Sequence[str]) -> str:
    """Joins the parts, each under its name, in the order given. Empty ones are left out."""
    bodies = {name: part if isinstance(part, str) else "\n".join(part) for name, part in parts.items()}
    return "\n\n".join(f"{name.replace('_', ' ').capitalize()}:\n{body}" for name, body in bodies.items() if body)


def planning_request(phrases: Sequence[str], values: Sequence[str]) -> str:
    return (
        f"Your work is checked for the task's values: {', '.join(map(quote, values)) or 'none were found'}. "
        'Add any other that it must enter or pick, in its own words: value "milk"\n'
        'If a part of the task can be worded exactly as one of these, give every part as a line: plan "the part"\n'
        f"{'; '.join(phrases)}\n"
        "Those are done without you. Otherwise give your steps."
    )


def history(journal: Sequence[Event], size: Bounds, span: tuple[int, int] = (1000, 1000)) -> list[str]:
    """Lists every step so far, with points out of `span`. The older a step is, the less is said of it."""

    def rescaled(point: re.Match[str]) -> str:
        x, y = int(point[2]) * span[0] / max(size.width, 1), int(point[3]) * span[1] / max(size.height, 1)
        return f"{point[1]}{math.ceil(x)},{math.ceil(y)}"

    lines = (_told(event, age) for age, event in zip(range(len(journal), 0, -1), journal, strict=True))
    return [re.sub(r"^([a-z ]+ at )(\d+),(\d+)", rescaled, line) for line in lines]


def _told(event: Event, age: int) -> str:
    step = event.get("step", "(a part that was to be done without you)")
    said = event.get("change") or f"FAILED: {advice_in(event['reason'], 'console').text}"  # a model has no flags
    shown = shorten(step, 160 if age <= _TOLD_IN_BRIEF else 60)
    if age <= _TOLD_IN_FULL and step.startswith("read "):
        return f"{shown}: {shorten(said, _LONGEST_READING)}"
    if age <= _TOLD_IN_FULL or step == "note":
        return f"{shown}: {shorten(said, 300)}"
    if age <= _TOLD_IN_BRIEF:
        return f"{shown}: {shorten(said, 50)}"
    return f"{shown}: FAILED…" if "reason" in event else shown


def grammar_for(
    screen: Screen, can_look: bool = False, areas: int = 0, capabilities: frozenset[Capability] = frozenset(Capability)
) -> Grammar:
    """Gives the lines whose targets are on this screen, and that the device can perform."""

    def names(*roles: Role, stateful: bool = False) -> tuple[str, ...]:
        fitting = [e for e in screen.elements if e.role in roles or (stateful and e.checked is not None)]
        return tuple(name for element in fitting[:_MAX_TARGETS] for name in _names(screen, element))

    def given(capability: Capability, *choices: str) -> tuple[str, ...]:
        return choices if capability in capabilities else ()  # a line with an empty choice is left out

    pressable = names(Role.BUTTON, Role.ITEM, Role.TAB, Role.RADIO, Role.DROPDOWN, Role.IMAGE, Role.TEXT)
    anything = names(*Role)
    lines: list[Form] = [
        (tuple(f"{kind.verb()} " for kind in TOUCH_KINDS if kind.needs in (None, *capabilities)), pressable),
        ("careful ", tuple(Danger), " tap ", pressable),
        ("type ", Quoted(200), " into ", given(Capability.TYPING, *names(Role.FIELD))),
        ("set ", names(stateful=True), (" on", " off")),
        ("set ", names(Role.SLIDER), " to ", Quoted(12)),
        ("select ", Quoted(40), " from ", names(Role.DROPDOWN)),
        ("swipe ", given(Capability.SWIPE, *Direction)),
        ("press ", given(Capability.KEYS, *Key)),
        ("tap area ", tuple(map(str, range(1, areas + 1))), " ", PARTS),
    ]
    endings: list[Form] = [
        (given(Capability.APPS, "open ") or given(Capability.LINKS, "open "), Quoted(40)),
        ("done ", anything),
        (("done", "read list", "count rows"),),
        ("answer ", Quoted(200), " from ", anything),
        (("fail ", "ask "), Quoted(120)),
        (("look", "grid") if can_look else (),),
    ]
    return Grammar(tuple(lines), tuple(endings))


def _names(screen: Screen, element: Element) -> list[str]:
    """Returns what a model may call an element: its number, and its title if that is plain and unique.

    A small model copies words better than it counts.
    """
    title = element.title
    is_plain = 0 < len(title) <= 40 and title.isprintable() and not set(title) & set("\"'\\‘’“”")
    is_own = is_plain and matches(screen, Selector(title)) == [element]
    number = f"[{element.number}]"
    return [number, quote(title)] if is_own else [number]
