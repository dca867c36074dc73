"""All that a policy can do to a phone. Every input that comes of these calls passes the gate."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from tapwright.devices import Toast
from tapwright.errors import TargetNotFound
from tapwright.knowledge.trace import Recorder
from tapwright.language import Capability, Direction, Distance, Program, Selector, Step, Tap, Values
from tapwright.language.spec import TaskSpec
from tapwright.runtime.outcome import Executed, Outcome
from tapwright.runtime.poller import TIMEOUT
from tapwright.runtime.scope import Scope
from tapwright.runtime.stability import QUIET
from tapwright.runtime.transition import Transition
from tapwright.screen import Bounds, Element, Screen, Tree

_T = TypeVar("_T")


class Healer(Protocol):
    """Decides what becomes of a step whose own selector no longer finds its target."""

    def admits(self, step: Step, element: Element) -> bool:
        """Whether an element that was found by its id may take the place of the step's target."""

    def replacement(self, written: Step, filled: Step, error: TargetNotFound) -> Step:
        """Gives a step to try instead, or raises."""


class View(Protocol):
    """The rarer ways to look at the phone. None of them sends an input."""

    @property
    def capabilities(self) -> frozenset[Capability]: ...

    @property
    def is_slow(self) -> bool:
        """Whether a read takes a second or more, as Android's stock one does."""

    @property
    def toasts(self) -> Sequence[Toast]: ...

    def collect_toasts(self) -> Sequence[Toast]:
        """Adds those that have come since they were last collected, and gives them all."""

    def peek(self) -> Screen:
        """Gives the screen, or an empty one where there is no tree."""

    def screen_of(self, tree: Tree) -> Screen:
        """Reads a tree that the device gave by another way, with any secret left out."""

    def ignore_tree_of(self, app: str) -> None:
        """Reads an app from its pixels alone, for the rest of the run."""

    def glimpse(self) -> Callable[[], Screen]:
        """Captures a screen whose pixels are to be read. That is slow, and is done when the result is called."""

    def note_typing(self, field: Element | None, text: str = "") -> None:
        """Says which drawn field keys have gone to, or that the focus has left it."""

    def front_app(self) -> str: ...

    def size(self) -> Bounds: ...

    def keyboard_is_open(self) -> bool: ...

    def screenshot(self) -> bytes: ...

    def invalidate(self) -> None:
        """Makes the next look read the screen afresh, since it may have changed meanwhile."""

    def check_cancel(self) -> None: ...


class ListScroller(Protocol):
    def scroll(
        self, direction: Direction, distance: Distance = Distance.MEDIUM, area: Bounds | None = None
    ) -> Screen | None:
        """Moves the main list, or another area, and returns its new view. Returns None at its end."""

    def scroll_back(self, until: Callable[[Screen], object]) -> bool:
        """Scrolls towards the start of the list until the test passes. Returns whether it moved at all."""

    def close_keyboard(self, screen: Screen) -> bool:
        """Closes the keyboard, and returns whether there was one to close."""

    def rewind(self, max_swipes: int) -> None:
        """Scrolls to the start of the list, unless it is known to be there."""

    def foot_if_lacking(self, text: str) -> tuple[Screen, str] | None:
        """Gives the last view and the whole text of a long list that is known, with no swipes, to lack a text."""

    def note_new_list(self) -> None:
        """Notes that the list in view is at its start, which spares `rewind` a swipe."""


class Runner(Protocol):
    @property
    def task(self) -> str: ...

    @property
    def scope(self) -> Scope: ...

    @property
    def trace(self) -> Recorder: ...

    @property
    def view(self) -> View: ...

    @property
    def scroller(self) -> ListScroller: ...

    @property
    def screen(self) -> Screen: ...

    @property
    def transitions(self) -> Sequence[Transition]:
        """The steps since this runner was made anew, whoever performed them."""

    def anew(self, spec: TaskSpec | None = None) -> "Runner":
        """Gives a runner whose transitions begin here, and that is held to a spec."""

    def within(self, scope: Scope) -> "Runner":
        """Gives a runner for the same run, with another scope."""

    # Acting

    def run(self, program: Program, args: Values | None = None, heal: Healer | None = None) -> Iterator[Executed]:
        """Performs a program, and yields after each step. The rest is left undone if the caller stops there."""

    def do(self, step: Step) -> Transition: ...

    def ensure(self, step: Step) -> Outcome:
        """Performs a step that would show if it arrived, and does so again if a dropped link swallowed it."""

    def tap_unseen(self, step: Tap) -> Outcome:
        """Taps a control that moves nothing, and goes on with the screen as it was. The caller checks it later."""

    def prefill(self, steps: Sequence[Step]) -> None:
        """Gives a head start to the steps that will be done next, on a form where no input moves any control."""

    def go_back(self) -> Outcome:
        """Goes to the page before. Back alone would only close the keyboard, if that is open."""

    def witness(self, step: Step, outcome: Outcome, toasts: Sequence[str]) -> Transition:
        """Records a step that a person took on the phone."""

    # Waiting, which sends nothing

    def wait(self, test: Callable[[Screen], _T | None], timeout: float = TIMEOUT) -> _T | None:
        """Returns the first thing that the test finds on the screen, or None."""

    def settled(self, quiet: float = QUIET) -> Screen:
        """Returns the screen once it has stopped changing."""

    def listed(self, quiet: float) -> Screen:
        """Does the same, and lets later steps name that screen's elements by number."""

    # Bringing things into view

    def close_popup(self) -> bool:
        """Closes a popup that only asks to be closed, and returns whether there was one."""

    def scroll_to(self, target: Selector) -> None: ...

    # Knowing

    def apps_called(self, name: str, loosely: bool = True) -> list[str]:
        """Lists the packages that a name may mean. Match loosely only a name that is known to be an app's."""

    def check_can_type(self, text: str) -> None:
        """Raises `CannotType` for a text that the device has no way to enter."""

    def check_secrets(self, text: str) -> None:
        """Refuses a text that names a secret which has no value."""

    def scrub(self, text: str) -> str:
        """Puts each secret's placeholder back in the place of its value."""
