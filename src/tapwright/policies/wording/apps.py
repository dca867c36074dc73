"""Finds the app that a task names in place of `--app`, as "search for rice in Shop" does."""

import re
from collections.abc import Callable
from itertools import zip_longest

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


def parts_by_app(task: str, is_an_app: Callable[[str], object]) -> list[tuple[str, str | None]]:
    """Splits a task that names several apps, so that each part has the clauses of one. Otherwise it gives nothing."""
    parts: list[tuple[str, str | None]] = []
    start = 0
    own = clauses(task)
    for clause, following in zip_longest(own, own[1:]):
        text = task[start : clause.end]
        is_only_an_app = not without_app(clause.text, app := app_named_in(text, is_an_app))
        if following is None or (app and not is_only_an_app):
            parts.append((text, app))
            start = following.start if following else 0
    return parts if len({app.casefold() for _, app in parts if app}) > 1 else []
