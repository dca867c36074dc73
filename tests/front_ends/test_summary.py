"""How a run ended, as the history and the report tell it."""

from tapwright.errors import ModelError
from tapwright.practice import PracticeDevice
from tapwright.report import Summary, Timeline, page
from tests.models.mock import Scripted
from tests.support import RICE, phone_on

CHECKOUT = f"{RICE}, then open the cart, then tap Checkout, then go home"


def test_a_declined_step_and_what_was_not_reached_are_in_the_report(sim):
    result = phone_on(PracticeDevice(sim), ask=lambda _: False).run(CHECKOUT, app="Shop")

    summary, report = Summary.of(result.trace), page([Timeline.of(result.trace)])

    assert (summary.words, summary.unreached) == ("You declined", ["go home"])
    assert "consent: declined" in report
    assert 'go home <span class="badge">Not reached' in report


def test_a_failed_model_call_is_in_the_report(sim):
    def fail(prompt):
        raise ModelError("The server is down.")

    result = phone_on(PracticeDevice(sim), model=Scripted(fail)).run("wake me early", app="Clock")

    assert "no reply from scripted</span> The server is down." in page([Timeline.of(result.trace)])


def test_a_list_has_its_total(phone):
    summary = Summary.of(phone.shop("2 x milk 1 L\nsaffron\nhoney", app="Shop").trace)

    assert (summary.words, summary.total) == ("Partly done", "2 of 3 added, $6.70")
    assert [row[1] for row in summary.table[1:]] == ["Added", "Sold out", "Added"]
