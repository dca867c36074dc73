import io
from itertools import combinations

import pytest
from PIL import Image

from tapwright import read_screen
from tapwright.errors import StepError
from tapwright.language import Point
from tapwright.practice import PracticeDevice
from tapwright.screen.grid import Grid
from tapwright.screen.picture import Picture
from tests.support import DATA, field, needs_data, phone_on, require, screen


def test_a_picture_is_shrunk_to_a_models_budget(phone, sim):
    png = Picture(phone.look(), PracticeDevice(sim).screenshot()).numbered().encode()

    assert Image.open(io.BytesIO(png)).size == (576, 1280)


@needs_data
def test_on_real_screens_every_element_has_a_tag_that_hides_no_other():
    for path in sorted(DATA.glob("screens/*.xml")):
        seen = read_screen(path)
        tags = Picture(seen).tags()

        assert len(tags) == len(seen.elements), path.name
        assert not any(one.overlaps(other) for one, other in combinations(tags.values(), 2))


def test_a_password_field_is_blacked_out():
    Image.new("RGB", (1080, 2400), "white").save(white := io.BytesIO(), "PNG")

    picture = Picture(screen(field(300, "hunter2", password=True)), white.getvalue(), longest=2400)

    assert picture.image.crop((40, 300, 740, 400)).getbbox() is None


def test_the_grid_covers_the_screen_and_refuses_what_it_lacks():
    grid = Grid(1080, 2400)

    assert sum(area.area for area in grid.areas) == 1080 * 2400
    assert (grid.point(1, "top-left"), grid.point(1)) == (Point(38, 37), Point(77, 75))
    for wrong in (0, "center"), (len(grid.areas) + 1, "center"), (1, "middle"):
        with pytest.raises(StepError):
            grid.point(*wrong)


class Treeless(PracticeDevice):
    def tree(self):
        tree = super().tree()
        for window in tree.windows:
            window.children.clear()
        return tree


def test_without_ocr_an_empty_tree_names_the_remedy(phone):
    assert "`ocr` extra" in phone.do('open "Weather"', 'tap "Radar"', 'tap "Wind"').reason


@pytest.mark.outside
def test_steps_work_on_text_read_from_pixels(sim):
    require("rapidocr")

    result = phone_on(PracticeDevice(sim), ocr=True).do('open "Weather"', 'tap "Radar"', 'tap "Wind"')

    assert (result.status, sim.state.values["weather.layer"]) == ("done", "Wind")


@pytest.mark.outside
def test_the_guard_works_on_text_read_from_pixels(sim):
    require("rapidocr")
    sim.launch("dev.tapwright.shop")
    sim.app.go("checkout")

    assert phone_on(Treeless(sim), ocr=True).do("tap at 400,2230").status == "needs_approval"


@pytest.mark.slow
def test_the_skills_work_on_text_read_from_pixels(sim):
    require("rapidocr")

    result = phone_on(Treeless(sim), ocr=True).run("search rice and add two of the second option", app="Shop")

    assert (result.status, sim.state.cart) == ("done", {"Brown Rice 1 kg": 2}), result
