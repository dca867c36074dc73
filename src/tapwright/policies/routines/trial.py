"""A live trial of a routine, which stops before anything is kept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tapwright.errors import StepError
from tapwright.language import Call, Count, ForEach, If, Program, Read, Statement, Step, Touching
from tapwright.language.program import Simple, mark_of, options_of, simple_statements
from tapwright.language.templates import fill
from tapwright.policies.routines.healing import RoutineHealer
from tapwright.policies.routines.replay import Replay, may_commit_line
from tapwright.policies.routines.spec import spec_of, with_danger_marked
from tapwright.runtime import Runner, Verdict, target_on, views

_MAX_SWIPES = 10


def try_out(replay: Replay, run: Runner) -> Verdict:
    routine, values = replay.routine, replay.values
    spec = spec_of(routine, values)
    program = with_danger_marked(routine.program, spec.danger)
    harmless = _harmless_start(program, routine.effect.writes)
    replay.go_to_start(run)
    run = run.within(run.scope.with_secrets(replay.secrets).without_consent()).anew(spec)
    done = list(run.run(replace(program, body=harmless), values, RoutineHealer(run, routine)))
    if len(harmless) == len(program.body):
        answers = (one.outcome.answer for one in done if one.outcome.answer is not None)
        return Verdict("The task changes nothing, so the trial did all of it.", True, "\n".join(answers) or None)
    following = program.body[len(harmless)]
    steps = options_of(next(simple_statements([following])))
    if not isinstance(following, If | ForEach):  # a block's values are not known until it runs
        known = {one.statement.name: one.outcome.answer or "" for one in done if isinstance(one.statement, Read)}
        steps = fill(steps, {**values, **known})
        _check_target_shows(run, steps)
    return Verdict(f"The trial stopped before `{steps[0]}`, so the task itself is not done. Leave that page unsaved.")


def _harmless_start(program: Program, writes: bool) -> tuple[Statement, ...]:
    """Gives the lines before the first that may keep something. Typing is harmless only where a button saves it."""
    lines = list(simple_statements(program.body))
    inputs = [line for line in lines if not options_of(line)[0].only_looks]
    has_a_button = any(mark_of(line).commits and isinstance(options_of(line)[0], Touching) for line in lines)

    def may_keep(line: Simple) -> bool:
        step = options_of(line)[0]
        is_in_a_row = bool(step.selector and step.selector.within)
        is_kept_at_once = step.reads_back and (is_in_a_row or not has_a_button)
        return may_commit_line(line) or isinstance(step, Call | Count) or is_kept_at_once or line is inputs[-1]

    def is_harmless(statement: Statement) -> bool:
        own = [line for line in simple_statements([statement]) if line in inputs]
        return not any(may_keep(line) if writes else mark_of(line).commits for line in own)

    return tuple(takewhile(is_harmless, program.body))


def _check_target_shows(run: Runner, steps: Sequence[Step]) -> None:
    if steps[0].selector and not any(target_on(view, step) for view in views(run, _MAX_SWIPES) for step in steps):
        raise StepError(f"The trial got as far as `{steps[0]}`, and did not find its target.")
