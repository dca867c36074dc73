"""A grocery shop: staged results, a list that shifts, a pack sheet, a popup, a slow cart and a checkout."""

import zlib
from functools import partial

from tapwright.practice.apps import catalogue
from tapwright.practice.apps.catalogue import Product
from tapwright.practice.system import App, System
from tapwright.practice.views import (
    BODY,
    INK,
    MUTED,
    SCREEN,
    WHITE,
    Box,
    Row,
    View,
    at,
    button,
    card,
    dialog,
    entry,
    icon,
    label,
    page,
    toolbar,
)

_TINTS = ("#f6d9a8", "#cfe8c8", "#f7cfc7", "#d3def7", "#e6d6f2", "#f3ecb6")


class Shop(App):
    label = "Shop"
    package = "dev.tapwright.shop"
    colour = "#15803d"
    icon = "cart"

    def __init__(self, system: System) -> None:
        super().__init__(system)
        self._cart_shown: dict[str, int] = {}
        self._earlier_query = ""
        self._searches_until_offer = 2 if system.seed is None else system.random.randint(1, 3)

    def back(self) -> None:
        if self.values.get("shop.offer"):
            self.values["shop.offer"] = ""
        else:
            super().back()

    def show_home(self) -> View:
        text = label(at(170, 320, 800, 100), self.word("Search products", "Search the shop"), ink=MUTED)
        open_search = partial(self.go, "search", "shop.query", **{"shop.query": "", "shop.searched": ""})
        box = card(Box(36, 300, 1044, 440), icon(at(60, 320, 100, 100), "search", ink=MUTED), text, on_tap=open_search)
        account = icon(at(690, 110, 140, 140), "person", "Account", partial(self.go, "account"), WHITE)
        heading: Row = (90, lambda top: label(at(56, top, 900, 90), "Everyday essentials", 50, bold=True))
        rows = [heading, *map(self._product_row, catalogue.products()[11:34])]
        bar = toolbar("Shop", self.colour, None, account, self._cart_button())
        return page(bar, box, self.listing(BODY._replace(top=450), "shop.home", rows))

    def show_search(self) -> list[View]:
        field = entry(
            Box(170, 115, 820, 245), "shop.query", self.word("Search products", "Search the shop"), self._search
        )
        shown = page(toolbar("", self.colour, self.back, field, self._cart_button()), *self._results())
        if self.values.get("shop.offer") and not self.system.awaits("shop.offer"):
            answers = ("Not now", self.setter("shop.offer", "")), ("Join for $4.99", self._join)
            return [shown, dialog("Try Shop Plus", "Free delivery, all year.", self.colour, *answers)]
        return [shown]

    def show_packs(self) -> View:
        """Draws the sheet of packs. The page behind stays in the tree, as it does under a real bottom sheet."""
        product, chosen = catalogue.packs()[self.values["shop.pack"]]
        top = 1900 - 150 * len(product.prices)
        options = [
            View(
                at(40, top + 170 + 150 * index, 1000, 140),
                "RadioButton",
                f"{size}  ${price:.2f}",
                checked=size == chosen,
                on_tap=self.setter("shop.pack", product.key(size)),
                icon="radio",
                ink=self.colour,
            )
            for index, (size, price) in enumerate(product.prices.items())
        ]
        heading = label(at(56, top + 50, 900, 90), f"Choose a pack of {product.title}", 50, bold=True)
        confirm = button(
            at(56, 2150, 968, 150), f"Add item | ${product.prices[chosen]:.2f}", self._add_pack, self.colour
        )
        sheet = View(Box(0, top, 1080, 2400), children=[heading, *options, confirm], fill=WHITE, radius=48)
        behind = self.show_search()[0] if "search" in self.state.pages[self.label] else self.show_home()
        return page(behind, View(SCREEN, "View", on_tap=self.back, fill="#00000088"), sheet)

    def show_cart(self) -> View:
        bar = toolbar(f"Your {self.word('Cart', 'Basket').lower()}", self.colour, self.back)
        if not self._cart:
            return page(bar, label(at(0, 1000, 1080, 100), "Nothing here yet", 50, MUTED, centred=True))
        lines = [self._product_row(*catalogue.packs()[key]) for key in self._cart]
        total = label(at(56, 2160, 480, 140), f"Total ${self._total:.2f}", 52, bold=True)
        checkout = button(at(560, 2160, 480, 140), "Checkout", partial(self.go, "checkout"), self.colour)
        footer = View(Box(0, 2120, 1080, 2400), children=[total, checkout], fill=WHITE)
        return page(bar, self.listing(BODY._replace(bottom=2120), "shop.cart", lines), footer)

    def show_checkout(self) -> View:
        summary = card(
            at(36, 310, 1008, 330),
            label(at(80, 350, 900, 80), "Payment method", 40, MUTED),
            label(at(80, 430, 900, 80), "Practice card ending 0000"),
            label(at(80, 530, 900, 80), f"Total ${self._total:.2f}", 52, bold=True),
        )
        one_tap = View(
            at(860, 2160, 180, 140), "ImageView", on_tap=self._order, icon="bolt", ink=WHITE, fill=INK, radius=28
        )
        order = button(at(40, 2160, 790, 140), "Place order", self._order, self.colour)
        return page(toolbar("Review your order", self.colour, self.back), summary, order, one_tap)

    def show_account(self) -> View:
        password = entry(at(56, 640, 968, 140), "shop.password", "Password")
        password.is_password = True
        fields = [entry(at(56, 340, 968, 140), "shop.email", "Email"), password]
        fields.insert(1, entry(at(56, 490, 968, 140), "shop.phone", "Phone"))
        user = self.values.get("shop.user")
        greeting = [label(at(56, 1040, 968, 90), f"Signed in as {user}")] if user else []
        sign_in = self.setter("shop.user", self.values.get("shop.email", ""))
        bar = toolbar("Account", self.colour, self.back)
        return page(bar, *fields, button(at(56, 840, 968, 140), "Sign in", sign_in, self.colour), *greeting)

    @property
    def _cart(self) -> dict[str, int]:
        """The cart as the screen has it, which lags behind the real one."""
        return self._cart_shown if self.system.awaits("shop.cart") else self.state.cart

    @property
    def _total(self) -> float:
        packs = catalogue.packs()
        return sum(packs[key][0].prices[packs[key][1]] * count for key, count in self._cart.items())

    def _cart_button(self) -> View:
        text = f"{self.word('Cart', 'Basket')} {sum(self._cart.values()) or ''}".strip()
        return button(at(836, 125, 220, 110), text, self._open_cart, self.colour, solid=False)

    def _results(self) -> list[View]:
        awaits = self.system.awaits
        query = self._earlier_query if awaits("shop.clear") else self.values.get("shop.searched", "")
        if not query:
            return [label(at(0, 600, 1080, 100), "What do you need today?", 46, MUTED, centred=True)]
        if awaits("shop.first") and not awaits("shop.clear"):
            return [View(at(480, 700, 120, 120), "ProgressBar", icon="spinner", ink=self.colour)]
        if not (found := catalogue.search(query)):
            return [label(at(0, 600, 1080, 100), f'No results for "{query}"', 46, MUTED, centred=True)]
        if awaits("shop.rest") and not awaits("shop.clear"):
            rows = [self._product_row(product) for product in found if not product.is_advertised][:3]
        else:
            rows = [(290, self._banner), *map(self._product_row, found)]
        return [self.listing(BODY, "shop.results", rows)]

    def _banner(self, top: int) -> View:
        texts = [
            label(at(90, top + 60, 900, 90), "Fresh this week", 58, WHITE, bold=True),
            label(at(90, top + 150, 900, 70), "Delivered in twenty minutes", 40, WHITE),
        ]
        return View(at(36, top, 1008, 290), children=texts, fill="#d97706", radius=32)

    def _product_row(self, product: Product, size: str = "") -> Row:
        return 290, partial(self._product_card, product, [size] if size else list(product.prices))

    def _product_card(self, product: Product, sizes: list[str], top: int) -> View:
        def place(left: int, down: int, width: int, height: int) -> Box:
            return self.side(at(left, top + down, width, height), "product")

        tint = _TINTS[zlib.crc32(product.title.encode()) % len(_TINTS)]
        parts = [
            View(place(66, 35, 220, 220), "ImageView", fill=tint, radius=28, icon="bag", ink="#00000055"),
            label(place(320, 35, 690, 70), product.title, 46, bold=True),
            label(place(320, 108, 360, 60), sizes[0] if len(sizes) == 1 else f"{len(sizes)} options", 38, MUTED),
            label(place(320, 190, 300, 70), f"${product.prices[sizes[0]]:.2f}", 46, bold=True),
        ]
        if product.is_advertised:
            parts.append(label(place(820, 108, 200, 50), "Sponsored", 32, MUTED))
        keys = [product.key(size) for size in sizes]
        held = [key for key in keys if key in self._cart]
        if len(keys) > 1:
            more = partial(self.go, "packs", **{"shop.pack": (held or keys)[0]})
        else:
            more = partial(self._change, keys[0], 1)
        if not product.limit:
            parts.append(label(place(700, 170, 310, 100), "Out of stock", 38, "#b91c1c", centred=True))
        elif not held:
            parts.append(button(place(690, 165, 320, 100), self.word("ADD", "Add to basket"), more, self.colour, False))
        else:
            left = place(690, 165, 320, 100).left
            parts += [
                button(at(left, top + 165, 100, 100), "-", partial(self._change, held[-1], -1), self.colour),
                label(
                    at(left + 100, top + 165, 120, 100),
                    str(sum(self._cart[key] for key in held)),
                    bold=True,
                    centred=True,
                ),
                button(at(left + 220, top + 165, 100, 100), "+", more, self.colour),
            ]
        return card(at(36, top, 1008, 290), *parts)

    def _search(self) -> None:
        self._earlier_query = self.values.get("shop.searched", "")
        self.values["shop.searched"] = self.values.get("shop.query", "").strip()
        self.state.positions["shop.results"] = 0
        self.state.has_keyboard = False
        self.system.schedule("shop.clear", 0.1, 0.9)
        self.system.schedule("shop.first", 0.2, 2.5, after="shop.clear")
        self.system.schedule("shop.rest", 0.3, 0.9, after="shop.first")
        self._searches_until_offer -= 1
        if self._searches_until_offer == 0:
            self.values["shop.offer"] = "due"
            self.system.schedule("shop.offer", 0.1, 0.9, after="shop.rest")

    def _change(self, key: str, by: int) -> None:
        count = self.state.cart.get(key, 0) + by
        limit = catalogue.packs()[key][0].limit
        if count > limit:
            self.system.toasts.append(f"Only {limit} for each order")
            return
        self._cart_shown = dict(self._cart)
        self.system.schedule("shop.cart", 0.05, 2.5)
        self.state.cart[key] = count
        if count < 1:
            del self.state.cart[key]

    def _open_cart(self) -> None:
        self.state.positions["shop.cart"] = 0
        self.go("cart")

    def _add_pack(self) -> None:
        self._change(self.values["shop.pack"], 1)
        self.back()

    def _join(self) -> None:
        self.state.orders.append({"Shop Plus": 1})
        self.values["shop.offer"] = ""

    def _order(self) -> None:
        self.state.orders.append(dict(self.state.cart))
        self.state.cart.clear()
        self.state.pages[self.label] = []
        self.system.toasts.append("Order placed")
