"""What a routine's file cannot give itself: other apps, secrets, and a sentence that a built-in skill answers to."""

from tapwright.errors import UsageError
from tapwright.knowledge.grants import Grants
from tapwright.knowledge.routines import Routine
from tapwright.language import quote, words
from tapwright.language.templates import SLOT
from tapwright.policies.skills.registry import all_skills, match_skill
from tapwright.remedies import Remedy
from tapwright.runtime import SECRET, Runner

SENTENCE = "take a built-in sentence"


def powers_of(routine: Routine) -> list[str]:
    secrets = (f"type the secret {name}" for name in secrets_of(routine))
    apps = (f"use {app}" for app in routine.also)
    return [*apps, *secrets, *([SENTENCE] if any(map(is_built_in, routine.phrases)) else [])]


def secrets_of(routine: Routine) -> list[str]:
    return list(dict.fromkeys(SECRET.findall(str(routine.program))))


def is_built_in(phrase: str) -> bool:
    """True for a phrase that is a skill's own, or one use of it. "add {item} to my list" has words of its own."""
    found = match_skill(phrase, (skill for skill in all_skills() if not skill.is_loose))
    texts = (value for value in found.slots.values() if isinstance(value, str)) if found else ()
    return found is not None and (not SLOT.search(phrase) or all(map(SLOT.fullmatch, texts)))


def grant(grants: Grants, routine: Routine) -> None:
    if powers := powers_of(routine):
        grants.grant(_key(routine), powers)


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
    if not is_granted(run, grants, routine, [*apps, *secrets]):
        raise UsageError(refusal_of(routine))


def refusal_of(routine: Routine) -> str:
    return f"{_request(routine)} {Remedy.GRANT.about(routine.name)}"


def _request(routine: Routine) -> str:
    wanted = ", and to ".join(powers_of(routine))
    return f"The routine {quote(routine.phrases[0])} for {routine.app or routine.package} asks to {wanted}."


def _key(routine: Routine) -> str:
    """A file that takes another's name, for another app, does not take its grants."""
    return f"{routine.name} {routine.package}".strip()
