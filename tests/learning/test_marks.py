"""What a lesson keeps of its commits, its effect and its ending, and what it accounts for in its task."""

import pytest

from tapwright.errors import UsageError
from tapwright.knowledge.routines import load_routine
from tests.controls.android import Controls
from tests.support import field, listing, phone_on, product, text
from tests.verify.guests import Guests


def test_a_routine_stores_its_commit_and_its_effect(home):
    app = Guests(commit="Register")
    phone_on(app).teach("add the guest Ann Lee from Lyon", app.steps("Ann Lee", "Lyon"))

    routine = load_routine(next(home.glob("apps/*/routines/*")))

    assert (routine.effect, str(routine.program.body[2])) == ("create", 'commit tap "Register" exactly')


@pytest.mark.parametrize(
    ("steps", "effect", "commits"),
    [
        (['type "Ann" into "Name"', 'tap "Register"', 'expect "Ann"'], "create", ['commit tap "Register"']),
        (['type "Ann" into "Search"', "press enter", 'expect "Results"'], "go", []),
        (['type "Ann" into "Name"', 'tap "Go"', 'read "Phone"'], "read", []),
        (['set "Wi-Fi" on'], "set", []),
    ],
)
def test_a_routine_of_version_2_gains_its_commit_and_its_effect(tmp_path, steps, effect, commits):
    file = tmp_path / "old.toml"
    file.write_text(f"version = 2\napp = 'A'\nphrases = ['do it']\nsteps = '''\n{chr(10).join(steps)}\n'''")

    routine = load_routine(file)
    file.write_text(str(routine))

    assert (routine.effect, [line for line in map(str, routine.program.body) if "commit" in line]) == (effect, commits)
    assert load_routine(file) == routine


def test_a_routine_with_no_test_of_its_sentences_condition_is_refused(home):
    file = home / "apps" / "app" / "routines" / "heat.toml"
    file.parent.mkdir(parents=True)
    file.write_text("""version = 2\napp = "app"\nphrases = ["if it is cold, heat up"]\nsteps = 'tap "Add"'""")
    app = Guests()

    with pytest.raises(UsageError, match="no `if`"):
        phone_on(app).run("if it is cold, heat up")
    assert app.inputs == []


class Lists(Controls):
    """Two tabs that nothing but their colour tells apart, and a page that may lose what is typed."""

    def __init__(self):
        super().__init__()
        self.lists, self.tab, self.draft = {"Work": ["File the report"], "Home": ["Oil the gate"]}, "Work", ""

    def draw(self):
        for left, name in (40, "Work"), (340, "Home"):
            yield self.part((left, 20, left + 280, 120), lambda own=name: setattr(self, "tab", own), text=name)
        yield field(160, self.draft, hint="New item", focused=True)
        yield self.part((760, 160, 1040, 260), self._add, text="Add")
        yield listing(*(product(300 + 300 * n, item, control="Edit") for n, item in enumerate(self.lists[self.tab])))
        yield text(2250, "Two lists")

    def _add(self):
        self.lists[self.tab].append(self.draft)
        self.draft = ""

    def write(self, text, replacing, slowly=False):
        self.draft = text


@pytest.mark.parametrize(("left_on", "named"), [("Home", "Work"), ("Work", "Home")])
def test_the_tab_that_a_task_names_is_opened(left_on, named):
    app = Lists()
    phone_on(app).teach("put Call the bank on my Work list", ['type "Call the bank" into "New item"', 'tap "Add"'])
    app.tab = left_on

    result = phone_on(app).run(f"put Book the room on my {named} list")

    assert (result.status, app.lists[named][-1]) == ("done", "Book the room")


@pytest.mark.parametrize(("clause", "saved"), [("disable the vibration", [False]), ("disable the disco lights", [])])
def test_a_clause_about_the_form_is_done_before_the_commit_or_nothing_is_saved(phone, sim, clause, saved):
    steps = ['tap "Add alarm"', 'type "6" into "Hour"', 'type "15" into "Minute"', 'tap "Save"']
    phone.teach("wake me at 6:15", steps, app="Clock")

    result = phone.run(f"wake me at 9:40, {clause}")

    assert ([alarm["vibrate"] for alarm in sim.state.alarms[3:]], result.status == "done") == (saved, bool(saved))
