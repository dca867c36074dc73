"""Finds one product after another in a shop, and learns from each how the shop is searched."""

from tapwright.errors import StepError
from tapwright.policies.results.rows import Row, is_cart
from tapwright.policies.skills.search import search
from tapwright.runtime import Runner
from tapwright.shopping.choosing import NoSuchProduct, named_row, reach_catalogue
from tapwright.shopping.items import queries
from tapwright.shopping.matching import Wanted


class Finder:
    def __init__(self) -> None:
        self._has_searched = False
        self._has_found = False
        self._is_catalogue = False
        self._is_shop_literal = False
        """Whether a plural has found nothing where its singular did."""

    def find(self, run: Runner, wanted: Wanted) -> Row:
        """Brings the closest product into view, or raises `NoSuchProduct`."""
        if not self._has_searched and (is_cart(run.screen) or not self._is_catalogue):
            self._is_catalogue = reach_catalogue(run)
        row = named_row(run, wanted, may_take_first=True) if self._is_catalogue else self._search(run, wanted)
        self._has_found = True
        return row

    def _search(self, run: Runner, wanted: Wanted) -> Row:
        misses: list[NoSuchProduct] = []
        for query in queries(wanted.text, self._is_shop_literal):
            search(run, query, is_hasty=self._has_searched)
            self._has_searched = True
            try:
                row = named_row(run, wanted, may_take_first=True)
            except NoSuchProduct as error:
                misses.append(error)
                continue
            self._is_shop_literal |= query != wanted.text and query == queries(wanted.text, True)[0]
            return row
        seen = [row for miss in misses for row in miss.seen]
        if seen and not self._has_found and not any(row.is_product or row.card.link for row in seen):
            raise StepError("These results have no price and no Add button that the skills can see.")
        raise NoSuchProduct(wanted, seen)
