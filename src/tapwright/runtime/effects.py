"""Waits for the effect of the input just sent, and says what it was."""

from collections.abc import Callable

from tapwright.errors import NoTree
from tapwright.runtime.clicks import may_have_missed
from tapwright.runtime.gate import Gate
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.poller import TIMEOUT
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.screen import UNREADABLE


def await_effect(
    gate: Gate,
    before: Screen,
    target: Element | None = None,
    is_done: Callable[[Screen], object] | None = None,
    timeout: float = TIMEOUT,
) -> Outcome:
    """Waits for any change, unless `is_done` describes a particular one."""
    poller = gate.poller
    was_cut_off = gate.history.in_doubt

    def has_changed(screen: Screen) -> bool:
        return not may_have_missed(gate, screen) and bool(diff(before, screen))

    def has_answered(screen: Screen) -> bool:
        toasts = poller.collect_toasts()
        if is_done:
            return bool(is_done(screen))
        has_begun_loading = screen.is_loading and not before.is_loading
        return bool(toasts or has_changed(screen)) and not has_begun_loading

    try:
        is_proven = bool(poller.until(has_answered, timeout))
        after = poller.current()
    except NoTree as error:
        return Outcome(before, UNREADABLE, f"its effect cannot be seen. {error}", target, is_proven=False)
    change = diff(before, after)
    is_proven |= has_changed(after) and not is_done
    if timeout and not (is_proven or change or was_cut_off):
        gate.wake()  # a phone that has locked itself swallows input without a word
    in_doubt = was_cut_off and not change
    said = [str(change)] if change or not poller.toasts else []
    said += map(str, poller.toasts)
    if in_doubt:
        said.append("the link dropped as it was sent")
    return Outcome(before, after, ", ".join(said), target, is_proven, in_doubt)
