"""What the inputs of one run imply about the phone, where a tree does not say."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard import Risk
from tapwright.runtime.inputs import Drag, Input, Purpose, Touch, Write
from tapwright.runtime.transition import ActionClass
from tapwright.screen import Element, Screen


@dataclass(slots=True)
class InputHistory:
    count: int = 0
    in_doubt: bool = False
    """Whether the link dropped during the last input. It is not sent again: the screen will tell."""
    last_sent: Input | None = None
    last_tapped: Element | None = None
    """What was tapped, if nothing but typing has come since."""
    is_list_at_start: bool = False
    """Whether the list in view is known to be at its start, as after a search."""
    typed: set[str] = field(default_factory=set)
    commits: list[str] = field(default_factory=list)
    """The inputs that paid, sent, deleted or saved, or may have."""
    danger: Danger | None = None
    """That of the step in hand, as the gate judged its inputs."""
    _has_edited: bool = False
    _layout_without_keyboard: Hashable = None

    def note(self, sent: Input, action: ActionClass, risk: Risk | None, in_doubt: bool) -> None:
        self.in_doubt = in_doubt
        self.last_sent = sent
        if risk:
            self.danger = risk.danger
            self.commits.append(f"{risk.control} ({risk.danger} {risk.amount}".strip() + ")")
        elif action is ActionClass.COMMIT and self._has_edited and type(sent) is Touch and sent.element:
            self.commits.append(sent.element.brief())
        self._has_edited |= action is ActionClass.EDIT
        if sent.purpose is Purpose.WAKE:
            return
        self.count += 1
        if sent.purpose is Purpose.CLOSE_KEYBOARD:
            return
        if isinstance(sent, Write):
            self.typed.add(words.tidy(sent.text))
        else:
            self.last_tapped = sent.element if isinstance(sent, Touch) else None
            self.is_list_at_start &= _is_within_a_card(sent)
        if not (isinstance(sent, Drag) or _is_within_a_card(sent)):
            self._layout_without_keyboard = None

    def note_keyboard_closed(self, screen: Screen) -> None:
        self._layout_without_keyboard = _focus_of(screen)

    def is_keyboard_closed(self, screen: Screen) -> bool:
        """True if the keyboard was seen to be closed, and nothing that could open it has happened since."""
        return self._layout_without_keyboard == _focus_of(screen)


def _is_within_a_card(sent: Input) -> bool:
    """True for a tap on a card's button, such as a stepper's. That leaves the list and the keyboard as they are."""
    element = sent.element if isinstance(sent, Touch) else None
    return element is not None and element.card is not None and element.role is not Role.FIELD


def _focus_of(screen: Screen) -> Hashable:
    focused = screen.focused_field
    return (focused.id, focused.bounds) if focused else ()
