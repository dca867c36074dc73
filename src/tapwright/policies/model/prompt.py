"""The prompt. Its start never changes, and what changes most comes last."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from tapwright.knowledge.trace import Event
from tapwright.language import Direction, Key, Role, Selector, quote
from tapwright.models.grammar import Form, Grammar, Quoted
from tapwright.runtime.finder import main_list
from tapwright.screen import Element, Screen
from tapwright.screen.element import shorten
from tapwright.screen.grid import PARTS
from tapwright.screen.resolve import matches

_TOLD_IN_FULL = 6
_TOLD_IN_BRIEF = 20
_MAX_TARGETS = 80

PLAN_GRAMMAR = Grammar((("plan ", Quoted(100), " see ", Quoted(40)),), max_lines=6)


@cache
def instructions() -> str:
    return resources.files(__package__).joinpath("instructions.txt").read_text("utf-8").strip()


def sections(**parts: str | Sequence[str]) -> str:
    """Each under its name, in the order given. Empty ones are left out."""
    bodies = {name: part if isinstance(part, str) else "\n".join(part) for name, part in parts.items()}
    return "\n\n".join(f"{name.replace('_', ' ').capitalize()}:\n{body}" for name, body in bodies.items() if body)


def planning_request(phrases: Sequence[str]) -> str:
    return (
        "If the task has several parts, first give a short checklist, one line for each:\n"
        'plan "what to do" see "text to expect once it is done, if you can tell"\n'
        "Parts worded exactly as one of these are carried out and checked without you, so use them where they fit:\n"
        f"{'; '.join(phrases)}\n"
        "For anything else, you may give steps or an ending at once, with or without a checklist."
    )


def scroll_hint(screen: Screen) -> str:
    area = main_list(screen)
    inside = [element.bounds for element in screen.elements if area and element.area == area]
    is_full = area and any(box.bottom > area.bottom - area.height * 0.05 for box in inside)
    return "\n(the list may go on below, and its last row may be cut off)" if is_full else ""


def history(journal: Sequence[Event]) -> list[str]:
    """Every step is there. The older it is, the less is said of it."""
    lines = []
    for age, event in zip(range(len(journal), 0, -1), journal, strict=True):
        step = event.get("step", "(a part that was to be done without you)")
        said = event.get("change") or f"FAILED: {event['reason']}"
        width = (
            240
            if age <= _TOLD_IN_FULL or step == "note"
            else 50
            if age <= _TOLD_IN_BRIEF
            else 7
            if "reason" in event
            else 0
        )
        lines.append(shorten(step, 160 if age <= _TOLD_IN_BRIEF else 60) + f": {shorten(said, width)}" * bool(width))
    return lines


def grammar_for(screen: Screen, can_look: bool = False, areas: int = 0) -> Grammar:
    """The lines whose targets are on this screen."""

    def names(*roles: Role, stateful: bool = False) -> tuple[str, ...]:
        fitting = [e for e in screen.elements if e.role in roles or (stateful and e.checked is not None)]
        return tuple(name for element in fitting[:_MAX_TARGETS] for name in _names(screen, element))

    pressable = names(Role.BUTTON, Role.ITEM, Role.TAB, Role.RADIO, Role.DROPDOWN, Role.IMAGE, Role.TEXT)
    anything = names(*Role)
    lines: list[Form] = [
        (("tap ", "long press "), pressable),
        ("type ", Quoted(200), " into ", names(Role.FIELD)),
        ("set ", names(stateful=True), (" on", " off")),
        ("select ", Quoted(40), " from ", names(Role.DROPDOWN)),
        ("swipe ", tuple(Direction)),
        ("press ", tuple(Key)),
        ("tap area ", tuple(map(str, range(1, areas + 1))), " ", PARTS),
    ]
    endings: list[Form] = [
        ("open ", Quoted(40)),
        ("done ", anything),
        ("answer ", Quoted(200), " from ", anything),
        (("fail ", "ask "), Quoted(120)),
        (("look", "grid") if can_look else (),),
    ]
    return Grammar(tuple(lines), tuple(endings))


def _names(screen: Screen, element: Element) -> list[str]:
    """Its number, and its title if that is plain and its own: a small model copies words better than it counts."""
    title = element.title
    is_plain = 0 < len(title) <= 40 and title.isprintable() and not set(title) & set("\"'\\‘’“”")
    is_own = is_plain and matches(screen, Selector(title)) == [element]
    return [f"[{element.number}]", *[quote(title)] * is_own]
