"""The scope in which a model's steps run: no commit that differs from the task, and no app that it does not name."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from tapwright.errors import StepError
from tapwright.language import Key, Open, Press, Step, Tap, words
from tapwright.remedies import Remedy
from tapwright.runtime import ActionClass, Runner, Scope
from tapwright.screen import Element, Screen
from tapwright.verify import EntryCheck


def limited(run: Runner, entries: EntryCheck, ahead: Sequence[Step] = ()) -> Scope:
    """`ahead` is the model's steps from the one in hand on, and may shrink meanwhile."""

    def check_touch(screen: Screen, element: Element | None) -> str | None:
        own = run.scope.target_filter and run.scope.target_filter(screen, element)
        return own or (entries.objection(screen, element, ahead[1:]) if element else None)

    def check_input(step: Step, action: ActionClass, is_marked: bool) -> None:
        screen = run.view.peek()
        if not run.scope.apps:  # otherwise the gate keeps the run inside them
            _check_app(entries, step, action, screen)
        if step == Press(Key.ENTER) and (objection := entries.objection(screen, None, ahead[1:])):
            raise StepError(f"Enter was not pressed. {objection}")

    return run.scope.held_to(entries.spec).filtered(check_touch).watched(check_input)


def _check_app(entries: EntryCheck, step: Step, action: ActionClass, screen: Screen) -> None:
    """Keeps a run to the app that it first worked in, and those that the task names."""
    task, done = entries.spec.text, entries.run.transitions
    worked = (one for one in done if one.before.app == one.after.app and (one.edits or isinstance(one.step, Tap)))
    first = done[0].before if done else screen
    home = first.app if first.url else next((one.before.app for one in worked if not one.before.is_system), None)
    openings = ((one.step.name if isinstance(one.step, Open) else one.target and one.target.title, one) for one in done)
    named = {one.after.app for name, one in openings if name and _is_named(task, name)}
    if isinstance(step, Open) and step.is_url:
        may_go = _is_named(task, step.name) or step.app == screen.app
    elif isinstance(step, Open):
        may_go = (
            home is None
            or step.name == home
            or _is_named(task, step.name)
            or home in entries.run.apps_called(step.name)
        )
    else:
        may_go = action is ActionClass.NAVIGATE or home is None or screen.is_system or screen.app in (home, *named)
    if not may_go:
        raise StepError(f"The task does not name that app, so the run stays in {home or screen.app}. {Remedy.APP}")


def _is_named(task: str, app: str) -> bool:
    host = urlsplit(app).hostname if Open(app).is_url else None
    return words.has_words(task, host.removeprefix("www.") if host else app)
