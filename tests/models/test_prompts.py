"""What a model is shown, and that it wastes no call. Its replies are scripted."""

import re

from tapwright.language import Point
from tapwright.screen.picture import Picture
from tests.models import apps
from tests.models.mock import Scripted
from tests.policies.tables.contacts import Contacts
from tests.support import Slides, button, dump, field, node, phone_on, screen, text

GIVE_UP = 'fail "only a test"'
PAGE = """
<input placeholder="Your email"><textarea>%s</textarea>
<table><tr><th>Name<th>City<th>Phone<tr><td>Ann<td><td>555-0101<tr><td>Bo<td>Oslo<td>555-0102</table>
<footer><span><strong>3</strong> <span>items</span> left</span></footer>
"""


def prompts_of(device, task, *replies):
    model = Scripted(*replies)
    result = phone_on(device, model=model, learn=False).run(task)
    return result, [prompt.text for prompt in model.prompts]


def test_hints_tables_status_and_long_values_can_be_read(browser, site):
    long = " ".join(f"word{number}" for number in range(150))
    browser.launch(site({"/": PAGE % long}))

    def read_it(prompt):
        return "read [{}]".format(re.search(r'\[(\d+)\] field "[^"]*" = "word0', prompt)[1])

    _, (first, second) = prompts_of(browser, "study this page", read_it, GIVE_UP)

    assert 'field "Your email" (empty)' in first
    assert "(columns: Name | City | Phone)" in first
    assert '"Ann |  | 555-0101"' in first
    assert "3 items left" in first
    assert (long in first, long in second) == (False, True)


def test_a_list_is_read_to_its_end_in_one_step_and_can_be_answered_from():
    app = Contacts()
    app.rows = [(f"Person {number:02}", f"555-01{number:02}") for number in range(40)]

    result, prompts = prompts_of(app, "Which number does Person 39 have?", "read list", 'answer "555-0139"')

    assert all(f"{name} | {phone}" in prompts[1] for name, phone in app.rows)
    assert (result.status, result.model_calls) == ("done", 2)


def test_like_elements_are_tapped_in_one_chunk_though_each_goes():
    left = [0, 1, 2, 3, 4]

    class Dots(Slides):
        def touch(self, path, seconds):
            left.pop((path[0].y - 300) // 200)

    app = Dots(lambda _: dump(text(100, "Dots"), *(button(300 + 200 * at, "Dot") for at in range(len(left)))))

    prompts_of(app, "pop some", f"tap [2]\ntap [4]\ntap [5]\n{GIVE_UP}")

    assert left == [1, 4]


def test_like_elements_are_tapped_in_one_chunk_though_none_shows_it():
    app = Slides(dump(*(button(300 + 200 * at, "Dot") for at in range(3))))

    result, _ = prompts_of(app, "pop some", "tap [1]\ntap [2]\ntap [3]", GIVE_UP)

    assert (len(app.taps), result.model_calls) == (3, 2)


def test_a_point_is_told_back_in_the_unit_that_it_was_given_in():
    app = Slides(dump(text(100, "A map"), node((0, 0, 1080, 2400))))

    _, prompts = prompts_of(app, "find the pin", "tap at 501,333", GIVE_UP)

    assert app.taps == [Point(541, 799)]
    assert "tap at 501,333" in prompts[1]


def test_setting_a_value_again_or_a_refused_step_is_no_cycle():
    again = 'set "Star" in "bins" on'

    _, prompts = prompts_of(apps.chores(), "tidy up", again, again, again, 'tap "Nope"', 'tap "Nope"', GIVE_UP)

    assert not any(re.search("cycle|flipped", prompt) for prompt in prompts)


def test_a_submit_that_leaves_the_page_has_one_ending():
    def form(after):
        def show(app):
            typed = next((own for own in app.inputs if isinstance(own, str)), "")
            if Point(900, 950) in app.taps:
                return dump(text(600, after))
            return dump(text(100, "Join"), field(300, typed, hint="Name", focused=True), button(900, "Submit"))

        return Slides(show)

    reply = 'type "Ann" into "Name"\ntap "Submit"\ndone "Ann"'
    results = [prompts_of(form(after), "sign Ann up", reply)[0] for after in ("Thanks for joining", "Our news")]

    assert [(result.status, result.model_calls) for result in results] == [("done", 1), ("unverified", 1)]


def test_a_number_does_not_hide_a_small_target():
    dots = (node((300 + 60 * at, 500, 340 + 60 * at, 540), desc="Dot", clickable=True) for at in range(6))
    picture = Picture(shown := screen(*dots))

    boxes = [picture._placed(element.bounds) for element in shown.elements]

    assert len(picture.tags()) == 6
    assert not any(tag.overlaps(box) for tag in picture.tags().values() for box in boxes)
