"""Maps and browsers rewrite a query in its box once it is sent, which looks like typing that went wrong."""

from functools import partial

from tapwright.practice.system import App
from tapwright.practice.views import BODY, Box, at, card, entry, icon, label, page, toolbar
from tests.support import SlowToRead, phone_on


class Atlas(App):
    label, package, colour, icon = "Atlas", "org.example.atlas", "#000", ""
    searches = ()

    def show_home(self):
        box = entry(Box(40, 115, 800, 245), "q", "Search", self.search)
        rows = [(300, partial(self.result, title)) for title in ("Corner Diner", "Pier Grill") if self.searches]
        return page(toolbar("", "#000", None, box, *self.buttons()), self.listing(BODY, "results", rows))

    def buttons(self):
        return []

    def search(self):
        self.searches += (self.values["q"],)
        self.values["q"] = "restaurants"

    def result(self, title, top):
        lines = label(at(40, top + 20, 900, 80), title), label(at(40, top + 150, 300, 80), "£12.00")
        return card(at(0, top, 1080, 300), *lines, on_tap=self.back)


class Takeaway(Atlas):
    def buttons(self):
        return [icon(at(900, 110, 140, 140), "cart", "Basket", self.back)]


def test_a_query_is_read_back_before_it_is_sent_and_is_sent_once(sim):
    atlas = sim.apps["Atlas"] = Atlas(sim.system)

    result = phone_on(SlowToRead(sim)).run("search for resturants", app="Atlas")

    assert (result.status, atlas.searches) == ("done", ("resturants",))


def test_a_shop_that_rewrites_a_query_the_same_way_twice_has_answered_it(sim):
    shop = sim.apps["Atlas"] = Takeaway(sim.system)

    result = phone_on(SlowToRead(sim)).run("search for resturants", app="Atlas")

    assert (result.status, shop.searches) == ("done", ("resturants", "resturants"))
