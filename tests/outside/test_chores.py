"""One chore of each main kind, live on other people's web apps. `make slow` has all 80."""

import pytest

from benchmarks.chores.apps import GROUPS
from benchmarks.chores.running import teach_and_repeat
from tests.web import require_browser

pytestmark = pytest.mark.outside

APPS = {app.name: app for app in GROUPS["known"]}


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("django-admin", "add delete"),
        ("todomvc", "add tick"),
        pytest.param("tiddlywiki", "add delete", marks=pytest.mark.slow),
    ],
)
def test_chores_that_are_shown_once_are_right_and_done_with_other_values(name, kinds):
    require_browser()
    app = APPS[name]
    app.install()
    first_of_kind = {chore.kind: chore for chore in reversed(app.chores)}

    for chore in (first_of_kind[kind] for kind in kinds.split() if kind in first_of_kind):
        repeats = teach_and_repeat(app, chore, None).repeats

        assert [(own.status, own.verdict.is_right) for own in repeats] == [("done", True)] * 3, repeats
