"""Points a routine for a web app at the site that the user opened, so that it never goes to another by itself."""

from dataclasses import replace

from tapwright.knowledge.routines import Routine
from tapwright.language import Open, Step
from tapwright.language.program import map_steps


def is_site(app: str) -> bool:
    return Open(app).is_url


def pointed_at(routine: Routine, site: str) -> Routine:
    def moved(step: Step) -> Step:
        is_own = isinstance(step, Open) and step.app == routine.package
        return Open(site + step.name.removeprefix(routine.package)) if isinstance(step, Open) and is_own else step

    program = replace(routine.program, body=map_steps(routine.program.body, moved))
    return replace(routine, app=site, package=site, program=program)
