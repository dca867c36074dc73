"""Turns a count of single things, as in "6 eggs", into a count of the shop's packs."""

import math
import re

from tapwright.language import words
from tapwright.policies.results.sizes import sizes_in, without_size
from tapwright.shopping.matching import Wanted

SMALLEST_PACK = 6
"""From here up, a count of a plural is more likely a pack's size than a number of packs."""

_IN_A_TITLE = re.compile(
    r"""(?<![\w.])(\d\d?)\ (?=(?:[a-z]+\ ){0,3}[a-z]+s\b)  # 6 Large Eggs
    | \((\d\d?)\) | (?:\bx\ ?|\bof\ )(\d\d?)\b  # Eggs (6), Eggs x6, box of 6
    | \b(\d\d?)(?:'?s\b|\ ?x\b|개|구|個|入|枚)  # Eggs 6s, 6 x 330 ml""",
    re.IGNORECASE | re.VERBOSE,
)


def is_plural(name: str) -> bool:
    """Whether a product's last word is an English plural. "Hummus" and "Baker's" are not."""
    return bool(re.search(r"(?i)[a-z][a-rtv-z]s$", without_size(name)))


def pieces_in(title: str) -> int | None:
    """Returns how many single things a product says that it holds."""
    if pack := next((size for size in sizes_in(title) if size.unit == "pcs"), None):
        return int(pack.amount) or None
    found = _IN_A_TITLE.search(without_size(title))
    return (int(next(filter(None, found.groups()))) or None) if found else None


def packs_for(pieces: int, title: str) -> int | None:
    """Returns the fewest packs that hold so many things, or None if the title does not say what one holds."""
    if held := pieces_in(title):
        return math.ceil(pieces / held)
    is_single = words.contains(title, "sold_singly") or not is_plural(title)
    return pieces if is_single and not sizes_in(title) else None


def counted(quantity: int, wanted: Wanted, title: str) -> tuple[int, str]:
    """Returns how many of a product make up what was asked for, and a note if that is not plain."""
    if wanted.number and words.has_words(title, f"{wanted.number} {wanted.text.split()[0]}"):
        return 1, f"The {wanted.number} is part of its name."
    if not wanted.pieces:
        return quantity, ""
    packs = packs_for(wanted.pieces, title)
    if packs is None:
        return quantity, f"That is {quantity} packs, since the shop does not say how many one holds."
    held = pieces_in(title)
    return packs, f"A pack holds {held}." if held else ""


def misfit(pieces: int, title: str) -> tuple[int, int]:
    """Scores how badly a product's packs suit a count: by what would be left over, and then by how many it takes."""
    packs = packs_for(pieces, title) if pieces else 0
    if packs is None:
        return pieces, pieces
    return packs * (pieces_in(title) or 1) - pieces, packs
