"""Stocks Cartridge's shop, under its own Python: python cartridge_stock.py STOCK.json"""

import json
import sys
from pathlib import Path

import django


def main() -> None:
    django.setup()
    from cartridge.shop.models import Category, Product

    category = Category.objects.create(title="Groceries")
    for title, price, limit in json.loads(Path(sys.argv[1]).read_text()):
        product = Product.objects.create(title=title, available=True, content=f"<p>{title}, from our own shelves.</p>")
        product.variations.create(default=True, unit_price=price, num_in_stock=limit)
        product.copy_default_variation()
        product.categories.add(category)


if __name__ == "__main__":
    main()
