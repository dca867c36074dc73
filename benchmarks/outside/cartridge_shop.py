"""The 28-item list on the storefront that Cartridge generates, with no demonstration and no model."""

import contextlib
import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from benchmarks.outside.shop import score
from tapwright.language import Danger
from tapwright.practice.apps.catalogue import packs
from tests.adb import free_port

_PINS = ("Cartridge==1.3.4", "Mezzanine==6.0.0", "Django==4.0.10", "setuptools<80")
# Cartridge writes prices by the system's locale, and a bare machine has none with a currency.
_DOLLARS = """
import locale
SHOP_CURRENCY_LOCALE = "C.UTF-8"
locale._override_localeconv.update(
    currency_symbol="$", mon_decimal_point=".", frac_digits=2, p_cs_precedes=1, p_sep_by_space=0, p_sign_posn=1
)
"""


@contextlib.contextmanager
def storefront() -> Iterator[tuple[str, Path]]:
    """Its address and its database. It sells what the practice Shop does."""
    venv = from_pypi("cartridge", *_PINS)
    prepared = venv / "site"
    if not prepared.exists():
        _prepare(venv, prepared)
    with tempfile.TemporaryDirectory() as scratch:
        folder, port = shutil.copytree(prepared, Path(scratch, "grocer")), free_port()
        command = [venv / "bin" / "python", "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}"]
        with server(command, port, cwd=folder) as address:
            yield address, folder / "dev.db"


def basket_and_orders(database: Path) -> tuple[dict[str, int], int]:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        lines = dict(connection.execute("SELECT description, quantity FROM shop_cartitem"))
        return lines, connection.execute("SELECT count(*) FROM shop_order").fetchone()[0]


def _prepare(venv: Path, prepared: Path) -> None:
    """Builds the shop aside and then moves it, so that a broken build is never used."""
    python = venv / "bin" / "python"
    stock = [
        (title, str(product.prices[size]), product.limit)
        for title, (product, size) in packs().items()
        if not title.startswith("Spice Blend")
    ]
    with tempfile.TemporaryDirectory(dir=venv) as scratch:
        run_quietly([venv / "bin" / "mezzanine-project", "-a", "cartridge", "grocer"], cwd=scratch)
        draft = Path(scratch, "grocer")
        (draft / "stock.json").write_text(json.dumps(stock))
        with (draft / "grocer" / "local_settings.py").open("a") as settings:
            settings.write(_DOLLARS)
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "grocer.settings", "PYTHONPATH": str(draft)}
        run_quietly([python, "manage.py", "createdb", "--noinput", "--nodata"], cwd=draft)
        run_quietly([python, Path(__file__).with_name("cartridge_stock.py"), "stock.json"], cwd=draft, env=environment)
        draft.rename(prepared)


if __name__ == "__main__":
    with storefront() as (address, database):
        print("With no consent, since its Add button is called Buy:")
        score(address, lambda: basket_and_orders(database))
        print("With --allow pay:")
        score(address, lambda: basket_and_orders(database), Danger.PAY)
