"""What the practice Shop sells, and how its search behaves: literally, as many do."""

import re
from dataclasses import dataclass
from functools import cache

# Title | packs and their prices | limit for one order, where 0 is sold out and "ad" marks an advertisement
_STOCK = """
Basmati Rice | 1 kg 3.80
Brown Rice | 1 kg 3.20
Jasmine Rice | 1 kg 4.10
Basmati Rice | 5 kg 16.50
Rice Flour | 500 g 1.90
Rice Noodles | 250 g 2.10
Rice Vinegar | 250 ml 2.60
Wild Rice | 500 g 6.40
Risotto Rice | 500 g 3.50
Almond Milk | 1 L 2.90 | ad
Milk Chocolate | 100 g 1.80
Milk | 1 L 1.20
Milk | 2 L 2.20
Unsalted Butter | 250 g 3.10
Salted Butter | 250 g 2.90
Peanut Butter | 340 g 3.60
Tomato Ketchup | 500 g 2.40
Tomato | 1 kg 2.70
Red Onion | 1 kg 1.60
Onion | 1 kg 1.30
Sweet Potato | 1 kg 2.50
Potato | 2 kg 2.30
Eggs | 6 pcs 2.10
Eggs | 12 pcs 3.70
Wheat Flour | 1 kg 1.50, 5 kg 6.20, 10 kg 11.00
Olive Oil | 500 ml 6.90, 1 L 11.90
Saffron | 1 g 8.00 | 0
Sugar | 1 kg 1.40 | 3
Paneer | 200 g 2.80
Greek Yogurt | 400 g 2.20
Cheddar Cheese | 200 g 3.30
Wholemeal Bread | 800 g 1.90
Banana | 6 pcs 1.50
Apple | 1 kg 2.90
Lemon | 4 pcs 1.20
Carrot | 500 g 0.90
Spinach | 250 g 1.70
Garlic | 100 g 0.80
Ginger | 100 g 0.70
Red Lentils | 500 g 1.80
Chickpeas | 400 g 0.90
Spaghetti | 500 g 1.30
Rolled Oats | 1 kg 2.00
Black Tea | 250 g 3.40
Ground Coffee | 250 g 5.20
Honey | 340 g 4.30
Salt & Pepper Mix | 100 g 1.60
Baker's Yeast | 50 g 1.10
Sea Salt | 500 g 1.00
Orange Juice | 1 L 2.60
Dish Soap | 500 ml 1.90
Toothpaste | 100 ml 2.30
"""
_BLENDS = 300


@dataclass(frozen=True, slots=True)
class Product:
    title: str
    prices: dict[str, float]
    limit: int = 20
    is_advertised: bool = False

    def key(self, size: str) -> str:
        """Returns the name by which the cart knows one of its packs."""
        return f"{self.title} {size}"


@cache
def products() -> list[Product]:
    found = []
    for line in _STOCK.strip().splitlines():
        title, packs, *note = line.split(" | ")
        prices = {pack.rpartition(" ")[0]: float(pack.rpartition(" ")[2]) for pack in packs.split(", ")}
        is_advertised = note == ["ad"]
        limit = int(note[0]) if note and not is_advertised else 20
        found.append(Product(title, prices, limit, is_advertised))
    return found + [Product(f"Spice Blend No. {number}", {"50 g": 1.5}) for number in range(1, _BLENDS + 1)]


@cache
def packs() -> dict[str, tuple[Product, str]]:
    return {product.key(size): (product, size) for product in products() for size in product.prices}


@cache
def search(query: str) -> list[Product]:
    """Finds the products in whose title each word of the query begins a word, so "onions" finds nothing.

    A size only brings its packs forward.
    """
    size = re.search(r"\b\d[\d.]* ?(kg|g|l|ml|pcs)\b", query.lower())
    wanted = re.findall(r"[\w']+", query.lower().replace(size[0], "") if size else query.lower())

    def fits(product: Product) -> bool:
        said = re.findall(r"[\w']+", product.title.lower())
        return all(any(own == word or (own.startswith(word) and word.isalpha()) for own in said) for word in wanted)

    def lacks_size(product: Product) -> bool:
        return not size or all(pack.lower().replace(" ", "") != size[0].replace(" ", "") for pack in product.prices)

    if not wanted:
        return []
    return sorted(filter(fits, products()), key=lambda p: (not p.is_advertised, lacks_size(p)))
