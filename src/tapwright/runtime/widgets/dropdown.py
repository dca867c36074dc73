"""Drop-downs, and options that are laid out under a heading."""

import re
from dataclasses import replace

from tapwright.errors import StepError, TargetNotFound
from tapwright.language import Direction, Distance, Key, Role, Select, Selector, quote, words
from tapwright.language.values import same_value
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.inputs import KeyPress, Purpose
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.stability import BRIEF
from tapwright.runtime.widgets.naming import input_named
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import Match, match, matches, resolve, surroundings

_CHOICE_TIMEOUT = 2.0
_MAX_LISTED = 12
_DECORATION = re.compile(r"^[^\w\s]+\s|\([\W\d]*\)|\s\+\s*$")


def locate(screen: Screen, selector: Selector) -> Element:
    return input_named(screen, selector, lambda element: element.role is Role.DROPDOWN)


def locate_option(screen: Screen, selector: Selector) -> Element:
    """Finds an option by its whole name, since "Extra Large" is not "Large"."""

    def is_whole(element: Element) -> bool:
        return not selector.is_by_label or any(_is_option(name, selector.label) for name in element.names)

    return resolve(screen, selector, is_whole)


def holds(dropdown: Element, option: str) -> bool:
    shown = dropdown.value if dropdown.role is Role.DROPDOWN else dropdown.caption and dropdown.label
    return bool(shown) and _is_option(shown, option)


def select(context: StepContext, step: Select) -> Outcome:
    assert step.selector
    before, holder = context.finder.find(step.selector, locate)
    if _is_a_caption_at_the_fold(before, holder) and context.finder.scroller.scroll(Direction.UP, Distance.SHORT):
        before, holder = context.finder.find(step.selector, locate)
    if holds(holder, step.option):
        return Outcome(before, before, f"already {quote(holder.value or holder.label)}", holder)
    choice = _laid_out(before, holder, step.option)
    if choice is None:
        opened_on, _ = context.tap(step.selector, locate)
        await_effect(context.gate, opened_on)
        choice = Selector(step.option)
    try:
        menu, option = context.finder.reach(choice, locate_option)
    except TargetNotFound:
        if (menu := context.poller.current()).is_modal and not before.is_modal:
            raise _no_such_option(step, menu) from None
        raise
    if option.checked and not menu.is_modal:
        return Outcome(before, menu, f"already {quote(step.option)}", holder)
    menu, _ = context.tap(choice, locate_option)

    def is_chosen(after: Screen) -> bool:
        shown = matches(after, Selector(step.option))
        has_menu_closed = after.is_modal == before.is_modal != menu.is_modal
        is_held = (e.role is Role.DROPDOWN or (holder.caption and e.caption == holder.caption) for e in shown)
        return any(is_held) or any(has_menu_closed or element.checked for element in shown)

    outcome = await_effect(context.gate, menu, holder, is_chosen, _CHOICE_TIMEOUT)
    outcome = replace(outcome, before=before, report=str(diff(before, outcome.after)))
    if holder.is_drawn and not outcome.is_proven:  # its menu is only guessed at, so nothing else can vouch for it
        raise StepError(f"{quote(step.option)} was tapped, but {holder.brief()} does not show it.")
    is_back = menu.is_modal and not outcome.after.is_modal and not diff(before, outcome.after).is_new_screen
    if not outcome.is_proven and is_back and option.checked is not None and _is_marked_in_menu(context, step):
        return replace(
            outcome, after=context.poller.current(), report=f"its menu marks {quote(step.option)}", is_proven=True
        )
    return outcome


def _is_option(name: str, option: str) -> bool:
    """True if a name is the option, apart from a picture, a price or a count, as in "Large (+$2)" and "Red (14)"."""
    bare = _DECORATION.sub("", words.PRICE.sub("", name)).rstrip(" -–—·|,:")
    return any(match([text], option) < Match.PART or same_value(option, text) for text in (name, bare))


def _is_marked_in_menu(context: StepContext, step: Select) -> bool:
    """Opens the menu again to read it, since many settings do not show their choice, and then closes it."""
    assert step.selector
    await_effect(context.gate, *context.tap(step.selector, locate))
    menu = context.poller.settled(BRIEF)
    if menu.is_modal:
        context.gate.send(lambda: KeyPress(menu, Key.BACK, purpose=Purpose.CLOSE_POPUP))
        await_effect(context.gate, menu)
    return any(element.checked for element in matches(menu, Selector(step.option)))


def _no_such_option(step: Select, menu: Screen) -> TargetNotFound:
    options = [quote(shorten(element.title, 40)) for element in menu.elements if element.is_control and element.title]
    listed = ", ".join(options[:_MAX_LISTED]) + (", …" if len(options) > _MAX_LISTED else "")
    return TargetNotFound(f"{step.selector} has no option {quote(step.option)}. Its menu shows {listed or 'nothing'}.")


def _is_a_caption_at_the_fold(screen: Screen, element: Element) -> bool:
    """True for the last thing in view of a page that scrolls. What it names may be just below."""
    is_last = not any(other.area and element.bounds.is_above(other.bounds) for other in screen.elements)
    return not element.is_control and element.area is not None and is_last


def _laid_out(screen: Screen, heading: Element, option: str) -> Selector | None:
    """Names the option if it shows already, as a radio button or a chip under a heading does."""
    choice = Selector(option)
    shown = [element for element in matches(screen, choice) if element.is_control and element is not heading]
    if not shown or heading.role not in (Role.TEXT, Role.ITEM):
        return None
    own = [element for element in shown if element in surroundings(screen, heading)]
    return selector_for(screen, own[0]) if len(own) == 1 else choice
