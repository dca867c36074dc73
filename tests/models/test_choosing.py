"""Code proposes whole moves, and a model picks one. The picks here are scripted or random."""

import pytest

from benchmarks.small_model import AtRandom
from tapwright.api.bench import bench
from tapwright.api.model_setup import try_model
from tapwright.knowledge.settings import Settings
from tapwright.practice import PracticeDevice
from tests.models import apps
from tests.models.mock import Scripted, provider
from tests.support import phone_on

SOUND = "my Work alarm should ring with Bells"


def test_the_model_is_held_to_the_moves_and_its_pick_is_made(sim):
    model = Scripted("choose Bells as the Sound")

    result = phone_on(PracticeDevice(sim), model=model, choose=True).run(SOUND, app="Clock")

    assert (result.status, result.model_calls, sim.state.alarms[0]["sound"]) == ("done", 1, "Bells")
    assert model.prompts[0].grammar.lines == ((("type Bells into Label", "choose Bells as the Sound"),),)


def test_a_pick_that_code_cannot_check_is_not_done(sim):
    result = phone_on(PracticeDevice(sim), model=Scripted("type Bells into Label"), choose=True).run(SOUND, app="Clock")

    assert (result.status, sim.state.alarms[0]["label"]) == ("unverified", "Bells")


def test_a_reply_that_is_no_move_makes_none(sim):
    result = phone_on(PracticeDevice(sim), model=Scripted("A poem."), choose=True).run(SOUND, app="Clock")

    assert (result.status, sim.state.alarms[0]["sound"]) == ("failed", "Chimes")


def test_it_fills_a_form_of_another_app_by_the_tasks_own_captions():
    app = apps.contacts()

    phone_on(app, model=AtRandom(0), choose=True).run("add a contact with name Cy Roy, phone 555-0177 and city Bern")

    assert app.rows[3:] == [["Cy Roy", "555-0177", "Bern"]]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [0, 1])
def test_whatever_is_picked_there_is_no_false_done(seed):
    scores = bench(Settings(choose=True, ocr=False), AtRandom(seed), range(seed, seed + 1), [])

    assert [score.task for score in scores if score.false_done] == []


@pytest.mark.parametrize(
    ("reply", "needs_choices"), [('set [5] on\ndone "Market" on', False), ("tap [6]\ntap [2]", True)]
)
def test_a_short_trial_tells_whether_a_local_model_needs_moves(reply, needs_choices):
    with provider(reply) as server:
        finding, choose = try_model(Settings(model="llamacpp/any", base_url=server.url))

    assert (finding.ok, choose) == (True, needs_choices)
