"""A skill's confidence in a clause. Where there is a model, a skill takes only what it is sure of."""

import re

from tapwright.errors import StepError
from tapwright.language import Selector, quote
from tapwright.language.clauses import QUOTED
from tapwright.language.wording import sentence_of
from tapwright.policies.skills.registry import SkillMatch
from tapwright.runtime import Runner
from tapwright.screen.resolve import Match, match, matches

_MOST_WORDS = 4


def is_sure_of(clause: str, found: SkillMatch) -> bool:
    """A label or a text to type must be in quotes, or else be a few words that do not describe something."""
    if found.skill.uses_topic or found.skill.gives_answer:
        return not found.skill.is_a_question
    quoted = {text[1:-1] for text in re.findall(QUOTED, clause)}
    bare = (value for value in found.slots.values() if isinstance(value, str) and value not in quoted)
    return not any(map(_describes, bare))


def check_target(run: Runner, found: SkillMatch) -> None:
    """Gives up, before any touch, if the screen has the skill's label only as a part of another."""
    name = found.slots.get("name")
    if isinstance(name, str) and not (found.skill.uses_topic or found.skill.opens_app or found.skill.gives_answer):
        near = matches(run.view.peek(), Selector(name))
        if near and not any(match(element.names, name) < Match.PART for element in near):
            raise StepError(f"Nothing is called just {quote(name)}, so nothing was touched.")


def _describes(text: str) -> bool:
    tokens = sentence_of(text).tokens
    return len(tokens) > _MOST_WORDS or bool(re.search(r"[,\"“]", text)) or any(t.is_small for t in tokens[1:-1])
