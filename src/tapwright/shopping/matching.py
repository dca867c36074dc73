"""Whether a product is the one that was asked for. Whole words and the size decide, and nothing is substituted."""

import re
from dataclasses import dataclass
from functools import cache

from tapwright.language import words
from tapwright.policies.results.sizes import Size, sizes_in, without_size


@dataclass(frozen=True, slots=True)
class Wanted:
    text: str
    pieces: int = 0
    """How many single things are wanted, in whichever packs suit that best."""
    number: int = 0
    """A count that stood before the text, and may be part of the name, as in "7 Up"."""

    @property
    def size(self) -> Size | None:
        return next(iter(sizes_in(self.text)), None)

    def fits(self, title: str, sizes: list[Size]) -> bool:
        return self.distance(title) is not None and self.size in (None, *sizes)

    def overlap(self, title: str) -> int:
        return len(set(_stems(self.text)) & set(_stems(title)))

    def distance(self, title: str) -> int | None:
        """Scores the words that a title adds to the name. Lower is closer.

        Returns None if the title is another thing, as tomato ketchup is to a tomato.
        """
        asked, said = _stems(self.text), _stems(title)
        if not asked or not set(asked) <= set(said):
            return None
        plain = {words.stem(word) for word in words.phrases("plain_word")}
        head = _stems(re.split(r"[,|/]|\((?!\))| [-–] | with | for | by ", title)[0])
        places = [index for index, word in enumerate(head) if word in asked]
        if not places:
            return None
        is_followed = any(word not in plain and not word.isdecimal() for word in head[places[-1] + 1 :])
        is_changed = any(word not in asked and word in _other_kinds() for word in head[: places[-1]])
        is_reversed = head[places[-1]] != asked[-1] and not _other_kinds().isdisjoint(asked)  # chocolate milk
        if (is_followed or is_changed or is_reversed) and len(asked) < 3:
            return None
        extra = [word for word in said if word not in asked]
        score = sum(1 if word in plain else 2 for word in extra)
        return score + 10 if is_followed else score


def _stems(text: str) -> list[str]:
    said = words.split(without_size(text).replace("'", "").replace("’", ""))
    return [words.stem(word) for word in said if word not in ("of", "the", "and")]


@cache
def _other_kinds() -> frozenset[str]:
    return frozenset(map(words.stem, words.phrases("other_kind")))
