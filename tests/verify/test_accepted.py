"""`done` needs the app to have accepted what was committed."""

import pytest

from tests.support import Slides, button, dump, field, node, phone_on, text


def form(*answers):
    """A form that shows each of these answers for a few seconds once Save is tapped, and then keeps the last."""

    def show(device):
        typed = "".join(sent for sent in device.inputs if isinstance(sent, str))
        if not device.taps:
            device.saved_at = device.clock.now()
        turn = min(int((device.clock.now() - device.saved_at) / 3), len(answers) - 1)
        said = [text(900, answers[turn])] if device.taps else []
        return dump(text(150, "Contact"), field(300, typed, hint="Phone", focused=True), button(600, "Save"), *said)

    return Slides(show)


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (["Contact saved"], "done"),
        (["Saving…", "Contact saved"], "done"),
        (["Could not save 555 0199"], "failed"),
        (["Saving…", "Something went wrong"], "failed"),
        (["That number belongs to someone else"], "unverified"),
    ],
)
def test_the_apps_answer_to_a_save_decides(answers, status):
    result = phone_on(form(*answers)).run("type 555 0199 into Phone, then tap Save")

    assert result.status == status
    assert answers[-1] in result.reason


def test_a_lesson_that_ends_on_an_error_is_not_learned(home):
    phone = phone_on(form("Something went wrong"))

    result = phone.teach('set the phone to "555 0199"', ['type "555 0199" into "Phone"', 'tap "Save"'])

    assert (result.status, list(home.rglob("routines/*"))) == ("failed", [])


def test_an_item_that_changes_nothing_stops_those_after_it():
    device = Slides(dump(button(200, "Dentist"), field(600, hint="Note", focused=True)))

    result = phone_on(device).run("tap Dentist, then type hello into Note")

    assert (result.status, device.inputs) == ("unverified", device.taps)
    assert "tap Dentist" in result.reason


def test_a_sentence_about_the_query_is_no_answer():
    def show(device):
        said = text(500, "Nobody here goes by Zed Quill. You may know:"), text(580, "Phone"), text(660, "555 0100")
        box = field(300, "".join(device.inputs), hint="Name", focused=True)
        return dump(box, node((0, 480, 1080, 760), *said, clickable=True))

    result = phone_on(Slides(show)).do('type "Zed Quill" into "Name"', 'read "Phone" in "Zed Quill"')

    assert (result.status, result.answer) == ("failed", None)
