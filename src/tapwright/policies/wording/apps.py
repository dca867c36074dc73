"""Finds the app that a task names in place of `--app`, as "search for rice in Shop" does."""

import re
from collections.abc import Callable

from tapwright.language.clauses import bare, clauses

_WITHIN = "(?:in|on|using|via)"
_NAME = r"(?:the |my )?(?P<name>[\w&+.'-]+(?: [\w&+.'-]+){0,2}?)(?: app)?"
_PLACES = (rf"^{_WITHIN} {_NAME}(?:,|$)", rf"^search (?:{_WITHIN} )?{_NAME} for ", rf"^.* {_WITHIN} {_NAME}$")


def app_named_in(task: str, is_an_app: Callable[[str], object]) -> str | None:
    """Gives the one app that a task says to work in, if there is just one."""
    found = (re.match(place, clause.text, re.IGNORECASE) for clause in clauses(task) for place in _PLACES)
    names = {own["name"].casefold(): own["name"] for own in found if own and is_an_app(own["name"])}
    return next(iter(names.values())) if len(names) == 1 else None


def without_app(clause: str, app: str | None) -> str:
    """Removes the app's name, so that "search Shop for rice" and "search for rice in Shop" both search for rice."""
    if not app:
        return clause
    named = rf"(?:the |my )?{re.escape(app)}(?: app)?"
    text = bare(clause)
    shorter = re.sub(rf"^search (?:{_WITHIN} )?{named} for ", "search for ", text, flags=re.IGNORECASE)
    shorter = re.sub(rf"^{_WITHIN} {named}(?:,? |$)|,? {_WITHIN} {named}$", "", shorter, flags=re.IGNORECASE)
    return clause if shorter == text else shorter
