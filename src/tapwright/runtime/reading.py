"""The step that reads an answer off the screen."""

import re
from collections.abc import Callable
from dataclasses import replace

from tapwright.errors import TargetNotFound
from tapwright.language import Distance, Read, Role, Selector, quote, words
from tapwright.runtime.conditions import is_apps_own
from tapwright.runtime.context import StepContext
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Element, Screen
from tapwright.screen.captions import ValueReader, line_of_figures, text_under
from tapwright.screen.layout import body_of
from tapwright.screen.lists import swipe_to_uncover
from tapwright.screen.resolve import Match, match, matches, named_card, not_found, only_one, own_names, surroundings

_MAX_WORDS_ROUND_A_NAME = 3


def read(context: StepContext, step: Read) -> Outcome:
    """Reads one value where the step names a row or keeps its answer. Failing that, it reads the whole card."""
    selector = step.selector
    assert selector
    before = context.poller.current()
    has_a_caption = selector.within or step.name or selector.id
    answer = _read_value(context, selector) if has_a_caption else None
    if answer is None:
        answer = _read_card(context, selector)
    _check_is_not_an_echo(context, selector)
    if step.name:
        answer = _verbatim(context.poller.current(), answer)
    return Outcome(before, context.poller.current(), quote(answer), answer=answer)


def _verbatim(screen: Screen, value: str) -> str:
    """Gives a field's text with its spaces as they are, since a copy must be exact."""
    held = (text for field in screen.elements if field.role is Role.FIELD for text in field.texts)
    return next((text for text in held if words.tidy(text) == value and "\n" not in text), value)


def _read_value(context: StepContext, selector: Selector) -> str | None:
    """Returns None if the target is there, and is no caption."""
    reader = ValueReader(selector)
    view_of_row: Screen | None = None

    def is_in_view(screen: Screen) -> bool:
        nonlocal view_of_row
        if named_card(screen, selector):
            view_of_row = screen
        return reader.read(screen) is not None or (not selector.id and bool(matches(screen, selector)))

    # With no row in the selector, the search goes on past the row, to its table's header.
    if not context.finder.search(replace(selector, within=()), is_in_view):
        raise not_found(view_of_row or context.poller.current(), selector)
    value = reader.read(context.poller.settled(0.5))
    if value == "":
        raise TargetNotFound(f"{selector} is empty, so there is nothing to read.")
    return value


def _check_is_not_an_echo(context: StepContext, selector: Selector) -> None:
    """Refuses a row that is named only by a sentence about the run's own query, such as "Nobody goes by Zed"."""
    screen = context.poller.current()
    for query in context.gate.history.typed.intersection(selector.within):
        shown = (text for element in screen.elements if element.role is not Role.FIELD for text in element.texts)
        naming = [words.tidy(text) for text in shown if words.has_words(text, query)]
        if naming and all(_is_a_sentence_about(text, query) for text in naming):
            raise TargetNotFound(f"There is no answer, since the app only says {quote(naming[0])}.")


def _is_a_sentence_about(text: str, name: str) -> bool:
    return len(words.split(text)) > len(words.split(name)) + _MAX_WORDS_ROUND_A_NAME and text.endswith((".", ":", "!"))


def _read_card(context: StepContext, selector: Selector) -> str:
    def locate(screen: Screen, selector: Selector) -> Element:
        """Passes over the run's own query, which its search box still holds."""
        found = matches(screen, selector, lambda element: is_apps_own(element, selector) or not is_typed(element))
        if not found and matches(screen, selector):
            raise TargetNotFound(f"{selector} is only in the field that it was typed into, so there is no answer.")
        return only_one(screen, selector, found)

    def is_typed(element: Element) -> bool:
        return element.role is Role.FIELD and element.value in context.gate.history.typed

    screen, element = context.finder.find(selector, locate)
    if direction := swipe_to_uncover(screen.card_of(element) or element):
        context.finder.scroller.scroll(direction, Distance.SHORT)
    context.poller.settled(0.5)
    screen, element = context.finder.find(selector, locate)
    return answer_at(screen, element, selector, is_typed)


def answer_at(
    screen: Screen, element: Element, selector: Selector, is_typed: Callable[[Element], bool] = lambda _: False
) -> str:
    """Gives what a step reads at an element, where it asks for no one value."""
    if selector.id and not selector.within and not screen.inside(element):
        return element.value or element.label
    if holder := _holder_named(screen, element, selector):
        return ", ".join(holder.contents)
    if line := line_of_figures(screen, element, selector.label):
        return line
    members = [
        other
        for other in surroundings(screen, element)
        if other is element or not (_is_an_action(other) or is_typed(other))
    ]
    answer = ", ".join(dict.fromkeys(text for member in members for text in member.contents))
    if words.fold(answer) != words.fold(selector.label):
        return answer
    body = body_of(screen, element)  # a note may be a button, which opens its editor
    return ", ".join(part.label for part in body) or text_under(screen, element) or answer


def _holder_named(screen: Screen, element: Element, selector: Selector) -> Element | None:
    """Finds the field that a selector names by its caption. The rest of its form is no part of the answer."""
    holders = [e for e in screen.elements if e.role in (Role.FIELD, Role.DROPDOWN) and e.value and not e.password]
    named = [holder for holder in holders if match(own_names(holder), selector.label) < Match.NONE]
    return named[0] if len(named) == 1 and (named[0] is element or element.role is Role.TEXT) else None


def _is_an_action(element: Element) -> bool:
    """Whether an element is only a button. A link that is an address, or has a number in it, is a value too."""
    is_a_value = bool(element.link) and bool(re.search(r"[\d@]|://|\w\.\w", element.label))
    return element.role in (Role.BUTTON, Role.TAB) and not is_a_value
