"""Who acts, in which apps, with what consent and on what budget. A scope changes only by making another."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tapwright.language import Danger, Step
from tapwright.language.program import Mark
from tapwright.language.spec import TaskSpec
from tapwright.runtime.budget import Budget
from tapwright.runtime.consent import Consent, Question
from tapwright.runtime.transition import ActionClass
from tapwright.screen import Element, Screen

TargetFilter = Callable[[Screen, Element | None], str | None]
"""Gives a reason not to touch an element, or a place that has none."""
InputHook = Callable[[Step, ActionClass, bool], None]
"""Is told of each input just before it goes, and whether its step is marked as a commit. It may raise `StepError`."""


class Actor(StrEnum):
    USER = "user"
    ROUTINE = "routine"
    SKILL = "skill"
    MODEL = "model"
    LIST = "list"
    EXPLORER = "explorer"
    RESTORER = "restorer"
    """Puts back what an exploration changed, or a step that was undone."""


@dataclass(frozen=True, slots=True)
class Scope:
    budget: Budget
    consent: Consent = field(default_factory=Consent)
    by: Actor = Actor.USER
    apps: frozenset[str] = frozenset()
    """The apps that the run is kept inside, by label or package. With none, it may use any."""
    also: frozenset[str] = frozenset()
    """More apps that it may use. They are not trusted with secrets."""
    secrets: frozenset[str] = frozenset()
    """Those that the user has granted to a routine. Any other must be named by the task."""
    may_roam: bool = False
    """Whether it may use any other app in that way, as a person does who is showing a task."""
    target_filter: TargetFilter | None = None
    before_input: InputHook | None = None
    spec: TaskSpec = TaskSpec()  # noqa: RUF009  (it is frozen)
    commits: bool = False
    """Whether the step in hand is marked as a commit."""
    is_searching: bool = False
    """Whether its steps work a search box. A box that holds a query may have lost the name that says so."""
    caution: Danger | None = None
    """What each tap is taken to risk, by a routine's mark or at a model's request."""

    def acting_as(self, actor: Actor) -> "Scope":
        return replace(self, by=actor)

    def with_apps(self, apps: Iterable[str] = (), also: Iterable[str] = ()) -> "Scope":
        """Adds apps that the user has named."""
        return replace(self, apps=self.apps.union(apps), also=self.also.union(also))

    def with_secrets(self, names: Iterable[str]) -> "Scope":
        return replace(self, secrets=frozenset(names))

    def roaming(self) -> "Scope":
        return replace(self, may_roam=True)

    def without_consent(self) -> "Scope":
        """Drops even the consent that was given in advance."""
        return replace(self, consent=Consent(grants=self.consent.grants))

    def asking(self, ask: Callable[[Question], bool]) -> "Scope":
        """Puts the questions of consent another way. With nobody to ask, there is still nobody."""
        return replace(self, consent=replace(self.consent, ask=self.consent.ask and ask))

    def filtered(self, target_filter: TargetFilter | None) -> "Scope":
        return replace(self, target_filter=target_filter)

    def watched(self, before_input: InputHook) -> "Scope":
        return replace(self, before_input=before_input)

    def marked(self, mark: Mark) -> "Scope":
        return replace(self, commits=mark.commits or self.commits, caution=mark.danger or self.caution)

    def searching(self) -> "Scope":
        return replace(self, is_searching=True)

    def held_to(self, spec: TaskSpec) -> "Scope":
        return replace(self, spec=spec)

    def with_budget(self, budget: Budget) -> "Scope":
        return replace(self, budget=budget)
