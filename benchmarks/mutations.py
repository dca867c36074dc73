"""Whether the tests notice deliberate breakages of the gate, the guard, the verdict and the learner.

Each is made in a temporary copy of the source, so the checkout is only read. Arguments pick breakages by a part of
their names: `python -m benchmarks.mutations guard: spinner`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Mutation(NamedTuple):
    name: str
    file: str
    """Under src/tapwright."""
    old: str
    new: str
    tests: str
    """The files under tests that should notice, with a space between them."""


MUTATIONS = [
    Mutation(
        "gate: consent to one danger covers them all",
        "runtime/consent_check.py",
        "if risk.danger in scope.consent.allowed:",
        "if scope.consent.allowed:",
        "runtime/test_guard.py",
    ),
    Mutation(
        "gate: the screen is not read again after a yes",
        "runtime/gate.py",
        "self.poller.invalidate()",
        "pass",
        "runtime/test_consent.py",
    ),
    Mutation(
        "gate: an app that came to the front since the aim is not noticed",
        "runtime/gate.py",
        "check_may_use(self._app_under(aimed), self.scope)",
        "check_may_use(aimed.screen.app, self.scope)",
        "runtime/test_scope.py",
    ),
    Mutation(
        "gate: an input goes after a stop that came with its intent",
        "runtime/gate.py",
        "self.poller.check_cancel()  # a listener",
        "pass  # a listener",
        "runtime/test_scope.py",
    ),
    Mutation(
        "gate: a scope without consent keeps what was given in advance",
        "runtime/scope.py",
        "consent=Consent(grants=",
        "consent=Consent(self.consent.allowed, grants=",
        "runtime/test_scope.py",
    ),
    Mutation(
        "guard: only the top control under a point is judged",
        "runtime/guard/judge.py",
        "if e is hit or (e.is_control and e.bounds.holds(point))]",
        "if e is hit]",
        "runtime/test_guard.py",
    ),
    Mutation(
        'guard: a bare "Are you sure?" forgets what was tapped before',
        "runtime/guard/controls.py",
        "(last_tapped and meaning_of(last_tapped.title).danger) or Danger.DELETE",
        "Danger.DELETE",
        "runtime/test_guard.py",
    ),
    Mutation(
        "guard: Enter is harmless where no field is described",
        "runtime/guard/judge.py",
        "if is_undescribed and not (last_tapped and is_about_search(last_tapped)):",
        "if False:",
        "runtime/test_guard.py",
    ),
    Mutation(
        'guard: only the first part of "Save and pay" can be a danger',
        "runtime/guard/labels.py",
        "for meaning in meanings if meaning.danger), None):",
        "for meaning in meanings[:1] if meaning.danger), None):",
        "runtime/test_guard.py",
    ),
    Mutation(
        "guard: a card's last digits are no way to pay",
        "runtime/guard/screen_risk.py",
        "if any(_MASKED_CARD.search(element.label) for element in screen.elements):",
        "if False:",
        "runtime/test_guard.py",
    ),
    Mutation(
        "verdict: a dialog's OK ends the watch on the form behind it",
        "runtime/entries.py",
        "if before.is_modal and not entry.is_in_a_dialog]",
        "if False]",
        "verify/test_recorded.py",
    ),
    Mutation(
        "verdict: a row that a spinner hides has gone",
        "runtime/conditions.py",
        "may_be_hidden = seen.screen.is_loading or (",
        "may_be_hidden = (",
        "verify/test_recorded.py",
    ),
    Mutation(
        "verdict: the checklist goes on after an item that is not proven",
        "agent/loop.py",
        "elif self.doubts and not goal.may_follow_doubt:",
        "elif False:",
        "verify/test_accepted.py",
    ),
    Mutation(
        "verdict: a switch that springs back counts as set",
        "verify/accepted.py",
        "if undone := _undone_setting(screen, inputs):",
        "if undone := None:",
        "verify/test_recorded.py",
    ),
    Mutation(
        "verdict: a model may delete what the task does not ask it to",
        "verify/demands.py",
        "and any(map(_is_a_delete, trail)):",
        "and False:",
        "verify/test_recorded.py",
    ),
    Mutation(
        "learner: a check that passed before the last step is kept",
        "learning/checks.py",
        " and not all(passes(move.before, ()) for move in deciding)",
        "",
        "learning/test_rehearsal.py",
    ),
    Mutation(
        "learner: a lesson that ends on an error is learned",
        "learning/generalising.py",
        "    _check_was_accepted(moves, shown.final)\n",
        "",
        "verify/test_accepted.py",
    ),
    Mutation(
        "learner: a worse lesson replaces a routine",
        "learning/learner.py",
        "if check_of(old) and not can_prove(draft.routine, draft.final):",
        "if False:",
        "learning/test_lessons.py",
    ),
    Mutation(
        "learner: a routine keeps the token in its page's address",
        "learning/first_page.py",
        "if not (_LIKE_A_KEY.search(name) or _LIKE_A_NOTICE.search(name)) and",
        "if not _LIKE_A_NOTICE.search(name) and",
        "learning/test_sites.py",
    ),
    Mutation(
        "learner: a step that misses its target passes the rehearsal",
        "learning/rehearsal.py",
        "if found is None or not is_same_target(found, move.target):",
        "if found is None:",
        "learning/test_rehearsal.py",
    ),
]

_PYTEST_ON_THE_COPY = """
import pathlib, sys, pytest, tapwright
if not pathlib.Path(tapwright.__file__).is_relative_to(sys.argv[1]):
    sys.exit(f"{tapwright.__file__} was imported, and not the copy.")
sys.exit(pytest.main(["-x", "-q", "--tb=no", "-p", "no:cacheprovider", *sys.argv[2:]]))
"""


def run_tests(copy: Path, tests: list[str]) -> subprocess.CompletedProcess[str]:
    scratch = {"PYTHONDONTWRITEBYTECODE": "1", "HYPOTHESIS_STORAGE_DIRECTORY": str(copy.parent / "hypothesis")}
    environment = os.environ | scratch | {"PYTHONPATH": str(copy)}
    command = [sys.executable, "-c", _PYTEST_ON_THE_COPY, str(copy), *tests]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)


def trial(mutation: Mutation) -> tuple[str, str]:
    """Gives the outcome, with the test that noticed or what went wrong."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT / "src", Path(folder, "src")))
        path = copy / "tapwright" / mutation.file
        sound = path.read_text(encoding="utf-8") if path.exists() else ""
        if (count := sound.count(mutation.old)) != 1:
            where = f"is {count} times in" if count else "is no longer found in"
            return "STALE", f"{mutation.old!r} {where} {mutation.file}. Mend its entry in benchmarks/mutations.py."

        path.write_text(sound.replace(mutation.old, mutation.new), encoding="utf-8")
        ran = run_tests(copy, [f"tests/{name}" for name in mutation.tests.split()])
        if ran.returncode == 0:
            return "SURVIVED", f"Nothing failed in {mutation.tests}."
        failed = re.search(r"^FAILED (\S+?::\w+)", ran.stdout, re.MULTILINE)
        if failed is None:
            return "ERROR", f"The tests did not run. {(ran.stdout + ran.stderr).strip()[-400:]}"

        path.write_text(sound, encoding="utf-8")
        if run_tests(copy, [failed[1]]).returncode:
            return "ERROR", f"{failed[1]} fails without the breakage too."
        return "caught", failed[1]


def main() -> None:
    chosen = [mutation for mutation in MUTATIONS if any(part in mutation.name for part in sys.argv[1:] or [""])]
    if not chosen:
        sys.exit("No breakage has that in its name.")
    caught = 0
    for mutation in chosen:
        outcome, detail = trial(mutation)
        caught += outcome == "caught"
        print(f"{outcome:9} {mutation.name}\n{'':9} {detail}", flush=True)
    print(f"\n{caught} of {len(chosen)} caught")
    sys.exit(caught < len(chosen))


if __name__ == "__main__":
    main()
