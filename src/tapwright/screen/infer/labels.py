"""What to call an element, including one that has no text of its own."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tapwright.language import Role, words
from tapwright.language.values import numbers_in
from tapwright.screen.element import HOLDERS, TOGGLES, Element, Span
from tapwright.screen.infer.widgets import Widget, is_code
from tapwright.screen.tree import Node

_MAX_CAPTIONED = 60
_MAX_ACTION_WORDS = 4
_MAX_CAPTION_WORDS = 4


def readable(spans: Sequence[Span]) -> list[str]:
    """Returns the texts worth showing: not those that another one already says, nor codes where there are words."""
    texts = [text for text in dict.fromkeys(words.tidy(span.text) for span in spans) if text.strip(",.•·|")]
    if len(texts) < 2:
        return texts
    texts = [text for text in texts if not is_code(text)] or texts
    if len(texts) > 30:
        return texts
    return [text for text in texts if not any(_repeats(other, text) for other in texts)] or texts[:1]


def _repeats(other: str, text: str) -> bool:
    if len(other) == len(text):
        return other < text and other.casefold() == text.casefold()
    return len(other) > len(text) > 2 and text in other and words.has_words(other, text)


def is_echo(widget: Widget) -> bool:
    """Whether a container's text only repeats what is inside it, as web pages' do."""
    if not widget.controls and widget.texts < 4:
        return False
    inner = "".join(span.text for below in widget.walk() if below is not widget for span in below.spans)
    own = set(words.split(widget.spans[0].text))
    return len(own) > 3 and sum(word in words.fold(inner) for word in own) > len(own) * 0.8


def name(element: Element, node: Node) -> None:
    if element.role is Role.FIELD:
        _name_field(element, node)
    elif element.role is Role.DROPDOWN:
        shown = [words.tidy(span.text) for span in element.spans if span.text != node.description]
        element.value = ", ".join(shown)
        element.label = words.tidy(node.description or node.hint)
    elif element.role is Role.SLIDER:
        _name_slider(element)
    caption = words.tidy(node.caption)
    element.label = element.label or caption
    guesses = (_as_a_place(element), *map(from_id, node.icons), from_id(element.id))
    if not element.label:
        element.label = next(filter(None, guesses), "")
        element.has_inferred_label = True
    element.title = element.title or element.label
    if element.role is Role.DROPDOWN and not element.has_inferred_label:  # its value would change under the name
        element.title = element.label
    names = (element.label, caption, *map(words.tidy, element.texts))
    if node.icons and element.has_inferred_label:
        names += guesses
    if element.role in (Role.TEXT, Role.FIELD, Role.DROPDOWN):
        names += tuple(name.rstrip(":* ") for name in names)
    element.names = tuple(filter(None, dict.fromkeys(names)))


def _name_slider(element: Element) -> None:
    """Keeps a slider's number out of its name."""
    texts = list(map(words.tidy, element.texts))
    element.value = next((text for text in texts if numbers_in(text) and not text[0].isalpha()), "")
    element.label = element.title = ", ".join(text for text in texts if text != element.value)
    element.texts = tuple(text for text in element.texts if words.tidy(text) != element.value)


def _name_field(element: Element, node: Node) -> None:
    """Sets a field's label and value.

    A field's text is its value, or its hint while it is empty. Older dumps do not say which.
    """
    text, hint = words.tidy(node.text), words.tidy(node.hint)
    others = [words.tidy(span.text) for span in element.spans if span.text != node.text]
    element.value = "" if text == hint else text
    element.label = element.title = next(filter(None, (hint, *others)), "")
    if element.password and element.value != element.label and not words.contains(element.value, "password_hint"):
        _mask(element, node.text)
    if hint:
        element.texts = tuple(dict.fromkeys((*element.texts, node.hint)))


def _mask(field: Element, password: str) -> None:
    """Replaces a password with dots, since some toolkits put it in the tree as it was typed."""
    if field.value:
        field.value = "•" * len(field.value)
        field.texts = tuple(field.value if text == password else text for text in field.texts)
        field.spans = tuple(span for span in field.spans if span.text != password)


def from_id(resource_id: str) -> str:
    filler = words.phrases("id_filler")
    return " ".join(word for word in words.id_words(resource_id).split() if word not in filler)


def _as_a_place(element: Element) -> str:
    """Gives a button's id if that is a place, such as "B12" on a plan of seats or "3,4" on a board."""
    is_a_place = re.fullmatch(r"[A-Z]\d{1,3}|\d{1,3}[A-Z]|\(?-?\d{1,3}, ?-?\d{1,3}\)?", element.id)
    return element.id if is_a_place and element.role is Role.BUTTON else ""


def is_bare(toggle: Element) -> bool:
    return all(is_code(text) or says_nothing(text) for text in toggle.texts)


def says_nothing(text: str) -> bool:
    """Whether a toggle's text leaves open what the toggle is for."""
    is_test_tag = "_" in text and is_code(text)
    return is_test_tag or not words.tidy(text) or words.equals(text, "state_on") or words.equals(text, "state_off")


def take_label(element: Element, source: Element) -> None:
    element.label, element.title = source.label, source.title
    element.has_inferred_label = True
    element.texts = tuple(dict.fromkeys((*element.texts, *source.texts)))
    element.names = tuple(dict.fromkeys((*source.names, *element.names)))


def retitle(card: Element, title: str) -> None:
    card.title = title
    card.has_inferred_label = True
    if not card.texts:
        card.label = title
    elif not words.has_words(card.label, title):
        card.label = f"{title}, {card.label}"
    card.names = (card.label, title, *card.names[1:])


def infer_from_captions(elements: list[Element]) -> None:
    """Labels each input that has no label with the text that stands just before it."""
    inputs = (Role.FIELD, Role.DROPDOWN, Role.SLIDER, *TOGGLES)
    unnamed = [
        (index, element)
        for index, element in enumerate(elements)
        if element.role in inputs and element.has_inferred_label and (element.role not in TOGGLES or is_bare(element))
    ]
    for index, element in unnamed[:_MAX_CAPTIONED]:
        near = [other for other in elements[max(0, index - 3) : index + 3] if _is_caption(other, element)]
        if near:
            box = element.bounds
            nearest = min(near, key=lambda text: (not text.bounds.level_with(box), text.bounds.gap_to(box)))
            take_label(element, nearest)
        elif element.role in HOLDERS and (caption := caption_above(elements, element)):
            element.label = element.title = caption
            element.names = tuple(dict.fromkeys((caption, caption.rstrip(":* "), *element.names)))


def caption_above(elements: Sequence[Element], control: Element) -> str:
    """Finds the text that stands right over an input and begins where it does. One card may hold several of those."""
    box = control.bounds
    holders = (element for element in elements if not (element.is_control or _is_another_row(element, control)))
    spans = (span for element in holders for span in element.spans)
    above = (span for span in spans if 0 <= box.top - span.bounds.bottom < 2 * span.bounds.height)
    captions = (span for span in above if abs(span.bounds.left - box.left) < span.bounds.height)
    nearest = max(captions, key=lambda span: span.bounds.bottom, default=None)
    is_short = nearest and len(nearest.text.split()) <= _MAX_CAPTION_WORDS  # a sentence may name today's record
    return words.tidy(nearest.text) if nearest and is_short else ""


def _is_another_row(element: Element, control: Element) -> bool:
    """True for a row with several texts that does not hold the control. Its caption has its own value."""
    return element.role is Role.ITEM and len(element.spans) > 1 and not element.bounds.overlaps(control.bounds)


def tell_icons_apart(elements: list[Element]) -> None:
    """Names icons by their ids where different ones share a description, as when an app gives each its own name."""
    icons = [e for e in elements if e.role is Role.BUTTON and e.texts and e.bounds.width < e.bounds.height * 1.5]
    names: dict[str, set[str]] = defaultdict(set)
    for icon in icons:
        names[icon.label].add(from_id(icon.id))
    for icon in icons:
        own = from_id(icon.id)
        if own and len(names[icon.label] - {""}) > 1 and len(icon.label) > 2 and not is_an_action(icon.label):
            icon.label = icon.title = own
            icon.names = (own, *icon.names)
            icon.has_inferred_label = True


def note_captions_of_buttons(elements: list[Element]) -> None:
    for text, button in pairwise(elements):
        is_its_box = button.card == text.number and not text.is_control and len(text.texts) == 1
        is_before_it = is_its_box or (_is_caption(text, button) and not text.is_heading)
        if (
            is_before_it
            and button.role is Role.BUTTON
            and not (button.submits or button.link or is_an_action(button.label))
        ):
            button.caption = text.label.rstrip(":* ")


def is_an_action(text: str) -> bool:
    kinds = ("command", "confirm", "away", "off_limits")
    return len(text.split()) < _MAX_ACTION_WORDS and any(words.starts_with(text, kind) for kind in kinds)


def _is_caption(text: Element, control: Element) -> bool:
    if text.role is not Role.TEXT or len(text.label) > 80 or not any(map(str.isalpha, text.label)):
        return False
    here, there = text.bounds, control.bounds
    if here.level_with(there):
        return control.role in TOGGLES or here.left <= there.left + there.height
    is_above = -here.height < there.top - here.bottom < max(here.height, there.height // 2)
    return control.role not in TOGGLES and is_above and here.left < there.right and there.left < here.right
