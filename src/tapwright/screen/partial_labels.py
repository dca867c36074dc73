"""Decides whether some whole words of a label may stand for all of it: only if the rest keeps their meaning."""

import re

from tapwright.language import Point, Role, words
from tapwright.screen.element import HOLDERS, TOGGLES, Element
from tapwright.screen.infer.labels import is_an_action
from tapwright.screen.screen import Screen

_CLAUSE_END = re.compile(r"[.,;:!?()\[\]|·•…/]| - ")
_BETWEEN_CONTROLS = re.compile(r"\s[|/]\s|\s(?:or|and)\s")
_NEGATION_REACH = 4
_MAX_CAPTION_WORDS = 4
_MAX_NAME_WORDS = 4


def is_negated(name: str, part: str) -> bool:
    """Whether a word before the part denies it, as in "Don't allow" or "No results for milk"."""
    before, _ = _around(name, part)
    said = before.split()[-_NEGATION_REACH:]
    if said[:1] == ["no"] and len(said) > 1 and name.istitle():  # a product, such as "No Sugar Jam"
        return False
    return words.contains(" ".join(said), "negator")


def may_stand_for(screen: Screen, element: Element, part: str) -> bool:
    """Whether a step that names a part of an element's label may act on it."""
    if element.role in HOLDERS:
        return True
    names = [name for name in element.names if words.has_words(name, part)] or [element.label.replace(", ", " ")]
    name = min(names, key=len)
    if element.role in TOGGLES:
        return names_the_setting(name, part)
    if not element.is_control and element.role is not Role.ITEM:
        return len(words.split(name)) <= _MAX_CAPTION_WORDS and _names_the_thing(name, part)  # and so is not prose
    if element.has_inferred_label and not element.texts:  # an id has no capitals to show where a name ends
        name = name.title()
    is_shared = _is_one_of_two_controls(name, part) or _is_line_of_merged_controls(screen, element, part)
    return not is_shared and _names_the_thing(name, part)


def names_the_setting(name: str, part: str) -> bool:
    """Whether a switch's label is the part and no more that matters. "Wi-Fi calling" is not "Wi-Fi"."""
    before, after = _around(name, part)
    # A declaration is known by how it opens, as "I agree to the terms of use" is.
    if not before and len(words.split(part)) > 1 and words.fold(part).startswith("i "):
        return True
    rest = words.split(f"{before} {after}")
    return all(word in words.phrases("setting_filler") or word.isdecimal() for word in rest)


def may_be_respelled(element: Element, wanted: str, name: str) -> bool:
    """Whether a control's name is the wanted one in another spelling, as "Wi-Fi" is "wifi".

    A switch that shows its state may have another form of the word too, as "Vibrate" has for "vibration". A button may
    not, since "Following" is what "Follow" turns into.
    """
    if words.split(wanted) and "".join(words.split(wanted)) == "".join(words.split(name)):
        return True
    is_a_state = re.search(r"(ing|ed)$", words.fold(name)) or re.search(r"(ing|ed)$", words.fold(wanted))
    has_own_state = element.role in (*TOGGLES, *HOLDERS)
    return words.are_forms_of_one(wanted, name) and (has_own_state or not is_a_state)


def point_of(element: Element, label: str) -> Point:
    """Says where to touch an element that is named by one of its texts. Two texts side by side may be two controls."""
    named = [span for span in element.spans if words.fold(span.text) == words.fold(label)]
    if not named or element.point != element.bounds.centre or element.role not in (Role.BUTTON, Role.ITEM):
        return element.point
    box = named[0].bounds
    beside = [span for span in element.spans if span.bounds.level_with(box) and not span.bounds.overlaps(box)]
    is_shared = any(is_an_action(span.text) for span in beside) and is_an_action(label)
    return box.centre if is_shared and element.bounds.holds(box.centre) else element.point


def _names_the_thing(name: str, part: str) -> bool:
    before, after = (words.split(side) for side in _around(name, part))
    following = next((word for word in after[:1] if not word.isdecimal()), "")
    if words.starts_with(part, "command"):
        is_its_verb = not before or before[-1] in words.phrases("lead_in") or before[-1] in words.phrases("connective")
        return is_its_verb and following not in words.phrases("scope_changer")
    if not following or following in words.phrases("connective") or len(words.split(name)) > _MAX_NAME_WORDS:
        return True
    # "Ann" is short for "Ann Lee", and "Mute" for "Mute @ann".
    # But a lower-case word or a gerund makes a name of something else.
    is_capitalised = re.search(rf"(?<!@)\b{re.escape(following)}\b", name) is None
    return (is_capitalised and not following.endswith("ing")) or any(map(str.isdigit, part)) or not following.isascii()


def _is_one_of_two_controls(name: str, part: str) -> bool:
    """Whether a part is one side of a text such as "Accept | Decline", with no telling where that half is."""
    sides = _BETWEEN_CONTROLS.split(words.fold(name))
    return len(sides) > 1 and words.fold(part) in sides and all(is_an_action(side) for side in sides)


def _is_line_of_merged_controls(screen: Screen, element: Element, part: str) -> bool:
    """Whether a part is one line of a node that may stand for several controls, with no telling where each is.

    Flutter and canvases merge labels a line each. A list's rows are merged so too, but each is one of many, and its
    other lines are details.
    """
    for text in element.texts:
        lines = [words.fold(line) for line in text.splitlines() if line.strip()]
        are_labels = all(len(line.split()) <= _MAX_CAPTION_WORDS and not re.search(r"\d", line) for line in lines)
        if len(lines) > 1 and are_labels and any(words.has_words(line, part) for line in lines):
            return all(map(is_an_action, lines)) or not _has_merged_fellow(screen, element)
    return False


def _has_merged_fellow(screen: Screen, element: Element) -> bool:
    alike = (other for other in screen.elements if other is not element and other.bounds.width == element.bounds.width)
    return any("\n" in text for other in alike if other.texts != element.texts for text in other.texts)


def _around(name: str, part: str) -> tuple[str, str]:
    """Gives what stands before and after a part, within its own clause."""
    folded = words.fold(name)
    found = re.search(rf"(?<!\w){re.escape(words.fold(part))}(?!\w)", folded) or re.search(
        re.escape(words.fold(part)), folded
    )
    if found is None:
        return "", ""
    return _CLAUSE_END.split(folded[: found.start()])[-1], _CLAUSE_END.split(folded[found.end() :])[0]
