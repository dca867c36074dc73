"""What a routine's file cannot give itself: other apps, secrets, a skill's sentence, and a guess at a row."""

import re

from tapwright.errors import UsageError
from tapwright.knowledge.grants import Grants
from tapwright.knowledge.routines import Routine
from tapwright.language import Fit, Step, quote, words
from tapwright.language.program import Simple, options_of, simple_statements
from tapwright.language.spec import Effect
from tapwright.language.templates import SLOT, names_in
from tapwright.policies.routines.spec import danger_of
from tapwright.policies.skills.registry import all_skills, match_skill
from tapwright.remedies import Remedy
from tapwright.runtime import SECRET, Runner

SENTENCE = "take a built-in sentence"
_GENERATED_ID = re.compile(r"[-_:]\w?\d|\d\d")
_FIRST_VERSION_WITHOUT_GUESSES = 3


def powers_of(routine: Routine) -> list[str]:
    secrets = (f"type the secret {name}" for name in secrets_of(routine))
    apps = (f"use {app}" for app in routine.also)
    return [*apps, *secrets, *_guesses_of(routine), *([SENTENCE] if any(map(is_built_in, routine.phrases)) else [])]


def secrets_of(routine: Routine) -> list[str]:
    return list(dict.fromkeys(SECRET.findall(str(routine.program))))


def steps_by_position(routine: Routine) -> list[Simple]:
    """Lists the lines that lead to a change, and pick one of several like things by its place or a generated id."""
    used = names_in([step for step in routine.program.steps() if not step.only_looks])
    may_change = routine.effect.writes or danger_of(routine) is not None
    is_at_stake = may_change or (routine.effect is not Effect.READ and set(routine.slots) - set(used))
    if not is_at_stake or any(map(words.ordinal, words.split(routine.phrases[0]))):
        return []
    lines = [line for line in simple_statements(routine.program.body) if _is_by_position(options_of(line)[0])]
    # The like fields of a new record's form, such as its first and second amount, hold nothing of another's.
    return [line for line in lines if not (routine.effect is Effect.CREATE and options_of(line)[0].reads_back)]


def _is_by_position(step: Step) -> bool:
    selector = step.selector
    if selector is None or step.only_looks or selector.fit in (Fit.ANY_ROW, Fit.NODE):
        return False
    if names_in(selector):  # only a later one of twin rows is then a guess
        return bool(selector.within) and (selector.nth or 0) > 1
    return bool(selector.nth or (_GENERATED_ID.search(selector.id) and not selector.within))


def _guesses_of(routine: Routine) -> list[str]:
    """Earlier releases learned such lines, even where the task names the row."""
    lines = steps_by_position(routine) if routine.version < _FIRST_VERSION_WITHOUT_GUESSES and routine.slots else []
    return [f"choose by position in `{options_of(line)[0]}`, which may hit another row" for line in lines]


def is_built_in(phrase: str) -> bool:
    """True for a phrase that is a skill's own, or one use of it. "add {item} to my list" has words of its own."""
    found = match_skill(phrase, (skill for skill in all_skills() if not skill.is_loose))
    texts = (value for value in found.slots.values() if isinstance(value, str)) if found else ()
    return found is not None and (not SLOT.search(phrase) or all(map(SLOT.fullmatch, texts)))


def grant(grants: Grants, routine: Routine) -> None:
    if powers := powers_of(routine):
        grants.grant(_key(routine), powers)


def ungranted(grants: Grants, routine: Routine) -> list[str]:
    return [power for power in powers_of(routine) if power not in grants.powers_of(_key(routine))]


def is_granted(run: Runner, grants: Grants, routine: Routine, wanted: list[str]) -> bool:
    """Asks once for all that a routine needs, if any of these has not been granted."""
    if not wanted or set(wanted) <= set(grants.powers_of(_key(routine))):
        return True
    confirm = run.scope.consent.confirm
    if confirm and confirm(f"{_request(routine)} Allow that from now on?"):
        grant(grants, routine)
        return True
    return False


def check_granted(run: Runner, grants: Grants, routine: Routine) -> None:
    """Refuses a routine that needs an app or a secret which the user has neither granted nor named in the task."""
    apps = (f"use {app}" for app in routine.also if not words.has_words(run.task, app))
    secrets = (f"type the secret {name}" for name in secrets_of(routine) if name not in SECRET.findall(run.task))
    if not is_granted(run, grants, routine, [*apps, *secrets, *_guesses_of(routine)]):
        raise UsageError(refusal_of(routine))


def refusal_of(routine: Routine) -> str:
    return f"{_request(routine)} {Remedy.GRANT.about(routine.name)}"


def _request(routine: Routine) -> str:
    wanted = ", and to ".join(powers_of(routine))
    return f"The routine {quote(routine.phrases[0])} for {routine.app or routine.package} asks to {wanted}."


def _key(routine: Routine) -> str:
    """A file that takes another's name, for another app, does not take its grants."""
    return f"{routine.name} {routine.package}".strip()
