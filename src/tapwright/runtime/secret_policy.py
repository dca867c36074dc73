"""Which secrets may be typed, and where. A screen can talk a model into anything, so only the user's words count."""

from tapwright.errors import StepError
from tapwright.language import Open, Step, words
from tapwright.runtime.apps import AppDirectory
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.scope import Actor, Scope
from tapwright.runtime.secrets import PLACEHOLDER


class SecretPolicy:
    def __init__(self, task: str, apps: AppDirectory) -> None:
        self._task = task
        self._apps = apps
        self._trusted_apps: set[str] = set()

    def note_start(self, app: str) -> None:
        """Trusts the app that the run began in."""
        self._trusted_apps.add(app)

    def note_step(self, step: Step, outcome: Outcome) -> None:
        """Trusts an app that was opened by a name which the task holds."""
        if isinstance(step, Open):
            name = step.name
        elif outcome.target and outcome.after.app != outcome.before.app:
            name = outcome.target.title
        else:
            return
        if words.has_words(self._task, name):
            self._trusted_apps.add(outcome.after.app)

    def check(self, text: str, app: str, scope: Scope) -> None:
        if scope.by is Actor.USER:
            return
        unnamed = [name for name in PLACEHOLDER.findall(text) if name not in PLACEHOLDER.findall(self._task)]
        if not scope.secrets.issuperset(unnamed):
            raise StepError(f"The task does not name the secret {unnamed[0]}, so it cannot be typed.")
        if app not in self._trusted_apps and not self._apps.is_among(app, scope.apps):
            raise StepError("A secret is typed only in the app that the run began in, or one that the task names.")
