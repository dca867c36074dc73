"""Shops that are built unlike the practice one."""

from functools import partial

import pytest

from tapwright.practice.system import App
from tapwright.practice.views import BODY, SCREEN, Box, View, at, button, card, entry, icon, label, page, toolbar

TITLES = ("Green Tea", "Green Tea Mug", "Mint Tea")


class Store(App):
    """Its results have a plain Add button, and only its cart shows quantities, in a field."""

    label, package, colour, icon = "Store", "org.example.store", "#000", ""
    titles = TITLES

    def show_home(self):
        search = entry(Box(40, 115, 800, 245), "q", "Search", self.setter("searched", "yes"))
        basket = icon(at(900, 110, 140, 140), "cart", "Basket", partial(self.go, "cart"))
        rows = [(300, partial(self.result, title)) for title in self.titles if self.values.get("searched")]
        return page(toolbar("", "#000", None, search, basket), self.listing(BODY, "results", rows))

    def show_cart(self):
        rows = [(300, partial(self.line, title)) for title in self.state.cart]
        return page(toolbar("Your basket", "#000", self.back), self.listing(BODY, "lines", rows))

    def result(self, title, top):
        return self.row(title, top, button(at(700, top + 150, 300, 100), "Add to basket", partial(self.add, title), ""))

    def line(self, title, top):
        def update():
            self.put(title, int(self.values[title]))

        return self.row(
            title,
            top,
            entry(at(500, top + 150, 150, 100), title),
            button(at(700, top + 150, 300, 100), "Update", update, ""),
        )

    def row(self, title, top, *controls, on_tap=None):
        return card(
            at(0, top, 1080, 300),
            label(at(40, top + 20, 900, 80), title),
            label(at(40, top + 150, 300, 80), "£2.00"),
            *controls,
            on_tap=on_tap,
        )

    def stepper(self, top, count, change):
        return [
            icon(at(700, top, 100, 100), "", "Decrease quantity", partial(change, count - 1)),
            label(at(800, top, 100, 100), str(count)),
            icon(at(900, top, 100, 100), "", "Increase quantity", partial(change, count + 1)),
        ]

    def add(self, title, count=1):
        self.put(title, self.state.cart.get(title, 0) + count)

    def put(self, title, count):
        self.state.cart[title], self.values[title] = count, str(count)


class DropDownStore(Store):
    def line(self, title, top):
        shown = label(at(720, top + 150, 200, 100), str(self.state.cart[title]))
        choose = partial(self.go, "menu", chosen=title)
        return self.row(
            title,
            top,
            View(at(700, top + 150, 300, 100), "Spinner", description="Quantity", children=[shown], on_tap=choose),
        )

    def show_menu(self):
        options = [button(at(700, 600 + 110 * n, 300, 100), str(n), partial(self.choose, n), "") for n in range(1, 6)]
        return [self.show_cart(), View(Box(700, 700, 1000, 1300), "ListView", children=options, is_window=True)]

    def choose(self, count):
        self.put(self.values["chosen"], count)
        self.back()


class PageStore(Store):
    """A result only opens its page, which has the stepper and the Add button."""

    def result(self, title, top):
        return self.row(title, top, on_tap=partial(self.go, "product", chosen=title, count="1"))

    def line(self, title, top):
        return self.row(title, top, *self.stepper(top + 150, self.state.cart[title], partial(self.put, title)))

    def show_product(self):
        title, count = self.values["chosen"], int(self.values["count"])
        stepper = self.stepper(1200, count, lambda count: self.values.update(count=str(count)))
        add = button(
            at(40, 2100, 1000, 140), f"Add {count} to basket", lambda: (self.add(title, count), self.back()), ""
        )
        return page(toolbar(title, "#000", self.back), label(at(40, 900, 900, 80), "Loose leaves"), *stepper, add)


class SheetStore(PageStore):
    """The same in a sheet, after which the result has an unlabelled stepper."""

    def result(self, title, top):
        if title not in self.state.cart:
            return self.row(
                title,
                top,
                icon(at(900, top + 150, 100, 100), "plus", "", partial(self.go, "sheet", chosen=title, count="1")),
            )
        controls = self.stepper(top + 150, self.state.cart[title], partial(self.put, title))
        for control in controls:
            control.description = ""
        return self.row(title, top, *controls)

    def show_sheet(self):
        sheet = View(Box(0, 800, 1080, 2400), children=self.show_product().children[1:])
        return page(self.show_home(), View(SCREEN, on_tap=self.back), sheet)


@pytest.mark.parametrize("store", [Store, DropDownStore, PageStore, SheetStore])
def test_a_quantity_is_a_target_whatever_control_holds_it(phone, sim, store):
    sim.apps["Store"] = store(sim.system)

    for count in 3, 3, 2:
        result = phone.run(f"search for tea, then add {count} of the first result to the cart", app="Store")
        assert (result.status, sim.state.cart) == ("done", {"Green Tea": count}), result


class Grocer(Store):
    titles = ("Thums Up", "7 Up", "Salt", "Salt & Pepper", "Limes", "Ice")


@pytest.mark.parametrize(
    ("task", "cart"),
    [
        ("add limes and ice to the cart", {"Limes": 1, "Ice": 1}),
        ("add 2 limes, salt and three ice to the cart", {"Limes": 2, "Salt": 1, "Ice": 3}),
        ("add salt and pepper to the cart", {"Salt & Pepper": 1}),
        ("add 7 Up", {"7 Up": 1}),
        ("add twenty five limes in Store", {"Limes": 25}),
    ],
)
def test_the_shop_says_where_one_product_ends(phone, sim, task, cart):
    sim.apps["Store"] = Grocer(sim.system)

    result = phone.run(task, app=None if "Store" in task else "Store")

    assert (result.status, sim.state.cart) == ("done", cart), result.reason
