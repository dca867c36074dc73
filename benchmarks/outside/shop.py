"""The 28-item list on django-oscar's stock storefront, with no demonstration and no model."""

import contextlib
import csv
import importlib.util
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.outside.serving import phone_at, server
from benchmarks.shopping import CART, GROCERIES
from tapwright.language import Danger
from tapwright.practice.apps.catalogue import packs
from tests.adb import free_port

_ROOT = Path(__file__).parents[2]
_PREPARED = _ROOT / ".cache" / "oscar"
_DJANGO = [sys.executable, "-m", "django"]


@contextlib.contextmanager
def storefront() -> Iterator[tuple[str, Path]]:
    """Its address and its database. It sells what the practice Shop does."""
    if not _PREPARED.exists():
        _prepare()
    with tempfile.TemporaryDirectory() as scratch:
        folder, port = shutil.copytree(_PREPARED, Path(scratch, "shop")), free_port()
        command = [*_DJANGO, "runserver", "--noreload", f"127.0.0.1:{port}"]
        with server(command, port, cwd=_ROOT, env=_environment(folder)) as address:
            yield address, folder / "shop.sqlite3"


def basket_and_orders(database: Path) -> tuple[dict[str, int], int]:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        lines = "SELECT title, quantity FROM basket_line JOIN catalogue_product AS p ON p.id = product_id"
        return dict(connection.execute(lines)), connection.execute("SELECT count(*) FROM order_order").fetchone()[0]


def _prepare() -> None:
    """Builds the shop in a folder of its own, since two tests may do so at once. The first to finish is kept."""
    _PREPARED.parent.mkdir(exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix="oscar-", dir=_PREPARED.parent))
    (draft / "media").mkdir()
    package = Path(importlib.util.find_spec("oscar").origin).parent
    shutil.copy(package / "static/oscar/img/image_not_found.jpg", draft / "media")
    with (draft / "stock.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            ["Grocery", "Groceries", code, title, "NULL", "Grocer", code, product.prices[size], product.limit]
            for code, (title, (product, size)) in enumerate(packs().items(), 1)
            if not title.startswith("Spice Blend")
        )
    for command in ["migrate"], ["oscar_import_catalogue", draft / "stock.csv"], ["rebuild_index", "--noinput"]:
        subprocess.run([*_DJANGO, *command], cwd=_ROOT, env=_environment(draft), check=True, capture_output=True)
    try:
        draft.rename(_PREPARED)
    except OSError:
        shutil.rmtree(draft)


def _environment(folder: Path) -> dict[str, str]:
    return os.environ | {"DJANGO_SETTINGS_MODULE": "benchmarks.outside.oscar_site", "OSCAR_FOLDER": str(folder)}


def score(address: str, stored: Callable[[], tuple[dict[str, int], int]], *allow: Danger) -> None:
    """Shops for the list, and prints how the basket and the orders that the shop has stored compare with it."""
    with phone_at(address, *allow) as phone:
        began = time.monotonic()
        result = phone.shop(GROCERIES)
        basket, orders = stored()
    print(f"{result.status}: {result.reason}")
    print(f"{sum(basket.get(title) == count for title, count in CART.items())} of {len(CART)} lines exact,", end=" ")
    print(f"{len(basket.keys() - CART.keys())} others, {orders} orders, {result.model_calls} model calls,", end=" ")
    print(f"{len(result.steps)} steps, {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    with storefront() as (address, database):
        score(address, lambda: basket_and_orders(database))
