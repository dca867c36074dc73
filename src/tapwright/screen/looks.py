"""An icon's look, which stands in for its id: a small grid of how much ink there is, whatever its size and colour."""

import base64
import contextlib
import statistics
from collections.abc import Sequence
from functools import lru_cache

from tapwright.language.words import LOOK

SIDE = 12

_FLOATING = f"{LOOK}floating:"
_ALIKE = 0.88
"""The least correlation of two sights of one icon."""


def look_of(ink: Sequence[float], is_floating: bool = False) -> str:
    """Writes a grid of shares, from 0 to 1, with two bits for each. A floating button is no list's icon."""
    number = int("".join(str(round(3 * share)) for share in ink), 4)
    return (_FLOATING if is_floating else LOOK) + base64.urlsafe_b64encode(number.to_bytes(SIDE * SIDE // 4)).decode()


def is_a_look(element_id: str) -> bool:
    return element_id.startswith(LOOK)


def is_same_id(one: str, other: str) -> bool:
    are_of_a_kind = is_a_look(one) and one.rpartition(":")[0] == other.rpartition(":")[0]
    return one == other or (are_of_a_kind and likeness(one, other) >= _ALIKE)


@lru_cache(4096)
def likeness(one: str, other: str) -> float:
    with contextlib.suppress(ValueError):  # a look that was edited, or one of even ink
        return statistics.correlation(_blurred(one), _blurred(other))
    return 0.0


@lru_cache(1024)
def _blurred(look: str) -> list[int]:
    """Spreads each cell to its neighbours, so that a thin stroke may fall a little to one side."""
    grid = [byte >> shift & 3 for byte in base64.urlsafe_b64decode(look.rpartition(":")[2]) for shift in (6, 4, 2, 0)]
    cells = {divmod(place, SIDE): ink for place, ink in enumerate(grid)}
    return [
        3 * ink + sum(cells.get(near, 0) for near in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)))
        for (y, x), ink in cells.items()
    ]
