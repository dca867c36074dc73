"""Messages as the page shows them: in plain words, each with something to click."""

import re
from dataclasses import asdict

from tapwright.knowledge.trace import Event
from tapwright.language.templates import SLOT
from tapwright.remedies import Remedy, advice_in
from tapwright.report import Summary

_BUTTONS = {
    Remedy.TEACH: "teach",
    Remedy.MODEL: "model",
    Remedy.CHECK_MODEL: "model",
    Remedy.OTHER_MODEL: "model",
    Remedy.LOCAL_MODEL: "model",
    Remedy.APP: "app",
    Remedy.OWN_SITE: "app",
    Remedy.PHONE: "phone",
    Remedy.PRACTICE: "practice",
    Remedy.RESUME: "resume",
    Remedy.SECRET: "routines",
    Remedy.GRANT: "routines",
    Remedy.SKILLS: "examples",
}


def without_flags(message: str) -> str:
    return advice_in(message, "console").text


def plain(message: str) -> str:
    text = SLOT.sub(lambda slot: f"‹{slot[1].replace('_', ' ')}›", without_flags(message))
    return re.sub(r"`unverified`", "as not confirmed", text).replace("`", "")


def problem(message: str) -> Event:
    """Gives a message's text, and the names of the buttons that go with it."""
    buttons = (_BUTTONS.get(remedy) for remedy in advice_in(message, "console").remedies)
    return {"text": plain(message), "buttons": list(dict.fromkeys(filter(None, buttons)))}


def refusal(message: str) -> Event:
    """Gives the ending of a request that was not started."""
    return {"outcome": "not_started", "words": "Not started", "table": [], "changes": [], **problem(message)}


def ending(summary: Summary) -> Event:
    table = [[plain(cell) if "--" in cell else cell for cell in row] for row in summary.table]
    return asdict(summary) | problem(summary.reason) | {"words": summary.words, "table": table, "reason": ""}
