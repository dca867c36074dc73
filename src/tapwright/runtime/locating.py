"""Finds the element that a step would act on, as performing it would, but on a given screen and with no input."""

from tapwright.errors import StepError
from tapwright.language import Select, Set, SetTo, Step, Type
from tapwright.runtime.finder import Locate
from tapwright.runtime.widgets import dropdown, field, setting, toggle
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import resolve

_LOCATORS: dict[type[Step], Locate] = {
    Type: field.locate,
    Set: toggle.locate,
    Select: dropdown.locate,
    SetTo: setting.locate,
}


def target_on(screen: Screen, step: Step) -> Element | None:
    """Returns None where the step would be refused, since nothing fits or several things do."""
    try:
        return _LOCATORS.get(type(step), resolve)(screen, step.selector) if step.selector else None
    except StepError:
        return None
