"""Finds an icon by what a person would call it. Its own name is hidden from them: "+" may be "Add alarm"."""

from collections.abc import Iterable

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

_WIDEST = 1.5


def icons_called(screen: Screen, label: str, among: Iterable[Element]) -> list[Element]:
    names = {name for icon in words.groups("icon") if words.fold(label) in icon for name in icon}
    icons = [e for e in among if e.role is Role.BUTTON and e.bounds.width < e.bounds.height * _WIDEST]
    is_a_sign = not any(map(str.isalpha, label))
    found = [icon for icon in icons if _is_named(icon, names, is_a_sign)]
    if label != "+":
        return found
    meant = found or [icon for icon in icons if icon.label in ("", "fab")]
    return [icon for icon in meant if _floats_in_the_corner(screen, icon)] or found


def _is_named(icon: Element, names: set[str], is_a_sign: bool) -> bool:
    """A description must be one of the names in whole, unless a sign was asked for: "New folder" is not "Add"."""
    first, *rest = [word for word in words.split(icon.label) if word != "fab"] or [""]
    may_go_on = (is_a_sign or not icon.texts) and words.phrases("scope_changer").isdisjoint(rest)
    return not names.isdisjoint((first, first.removesuffix("s"))) and (may_go_on or names.issuperset(rest))


def _floats_in_the_corner(screen: Screen, icon: Element) -> bool:
    """Whether a button is where Android puts the one that adds."""
    box, frame = icon.bounds, screen.frame
    return box.left * 3 > frame.right * 2 and box.top * 3 > frame.bottom * 2 and not icon.card
