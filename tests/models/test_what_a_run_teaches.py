"""The model here is scripted, so these test only what is done with its replies."""

from tapwright.practice import PracticeDevice
from tests.learning.test_right_row import Packing
from tests.models.mock import Scripted
from tests.support import phone_on


def test_a_task_that_the_model_only_split_among_skills_needs_no_model_again(sim):
    model = Scripted('plan "search for honey"\nplan "add the first result to the cart"', "done")
    taught = phone_on(PracticeDevice(sim), model=model).run("we are out of honey", app="Shop")

    result = phone_on(PracticeDevice(sim)).run("we are out of garlic")

    assert (taught.status, result.status) == ("done", "done"), (taught.reason, result.reason)
    assert sim.state.cart == {"Honey 340 g": 1, "Garlic 100 g": 1}


def test_asking_for_a_picture_is_no_idle_turn():
    app, model = Packing(), Scripted("look", "grid", "nonsense", 'tap "Map"\ndone "Map" on')

    result = phone_on(app, model=model).run("I have packed the map")

    assert (result.status, app.ticked) == ("done", {"Map"}), result.reason
