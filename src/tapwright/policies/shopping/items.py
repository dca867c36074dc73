"""One entry of a shopping list: a product, perhaps with its pack size, and how many."""

import re
from dataclasses import dataclass

from tapwright.language import words
from tapwright.language.phrases import any_of
from tapwright.policies.shopping.matching import size_pattern, without_size
from tapwright.policies.shopping.quantity import MAX_QUANTITY

_CONTAINERS = (
    r"(?:(?:packs?|packets?|bags?|bottles?|boxe?s?|cans?|tins?|jars?|cartons?|loaf|loaves|bunch(?:es)?|tubs?) of )"
)
_TRAILING = re.compile(
    r"(?:(?<=\s)[x×*]\s?(\d+)|(?<=[^\W\d]{2}|\d[lLg])[x×](\d+)|\s(\d+)\s?[x×]|\(\s*[x×]?(\d+)[x×]?\s*\)"
    r"|(?:\s[-–—=]|[:,;]|\s(?:qty|quantity):?)\s*[x×]?(\d+))$",
    re.IGNORECASE,
)
_MAX_NAME_LENGTH = 120


class Unclear(ValueError):
    """Says what is wrong with an entry, and how to write it."""


@dataclass(frozen=True, slots=True)
class ListItem:
    name: str
    quantity: int = 1


def read_item(text: str, given: int | None = None) -> ListItem:
    """`given` is a quantity from a column of its own."""
    text = re.sub(
        r"(?i)^(?:(half )?a |one )?dozen (?:of )?", lambda found: "6 pcs " if found[1] else "12 pcs ", words.tidy(text)
    )
    text = re.sub(
        r"(?i)^(half )?an? (?=(?:kilo|kg|litre|liter|pound)\b)", lambda found: "0.5 " if found[1] else "1 ", text
    )
    spoken = rf"(?i)\b({any_of(words.phrases('cardinal') - {'a', 'an'})}) (?={any_of(words.phrases('unit'))}\b(?! of))"
    text = re.sub(spoken, lambda found: f"{words.cardinal(found[1])} ", text)
    if re.match(
        r"\d+\s?(?:-|–|to|or)\s?\d+\b|\d+[.,/]\d+ ", without_size(text) if not re.match(r"\d+[-–]\d", text) else text
    ) or re.match(r"-\d", text):
        raise Unclear("the quantity is not one whole number")
    if re.search(r"\sor\s", text):
        raise Unclear("it offers a choice. Keep one of the two")
    leading, text = _leading_count(text) if given is None else (None, text)
    found = _TRAILING.search(text)
    trailing = int(next(filter(None, found.groups()))) if found else None
    text = text[: found.start()].strip() if found else text
    if (bare := re.search(r"(?<!\bno\.)(?<!\bno)(?<!\bsize) (\d+)$", text, re.IGNORECASE)) and (
        leading,
        trailing,
        given,
    ) == (None,) * 3:
        if not size_pattern().search(text):
            raise Unclear(f"{bare[1]} could be a count or a pack size. Write x {bare[1]}, or {bare[1]} pcs, or add x 1")
        if size_pattern().search(text[: bare.start()] + "$").end() == bare.start():  # type: ignore[union-attr]
            trailing, text = int(bare[1]), text[: bare.start()]
    counts = {count for count in (leading, trailing, given) if count is not None}
    if len(counts) > 1:
        raise Unclear("it gives two quantities")
    return _checked(_named(text), counts.pop() if counts else 1)


def _leading_count(text: str) -> tuple[int | None, str]:
    number = rf"\d+|{any_of(words.phrases('cardinal'))}"
    found = re.match(rf"(?i)(?:x(\d+) |({number})(\s?[x×*](?![^\W\d])\s*| ))({_CONTAINERS}|of )?(?=\S)", text)
    if found is None or (size_pattern().match(text) and not re.match(r"(?i)\d+ packs? of ", text)):
        return None, re.sub(r"(?i)^some ", "", text)
    count, rest = words.cardinal(found[1] or found[2]), text[found.end() :]
    if (
        count
        and count > 9
        and found[3] == " "
        and not found[4]
        and not size_pattern().search(rest)
        and not _TRAILING.search(rest)
    ):
        raise Unclear(f"{count} could be a count or a pack size. Write {count} x {rest}, or {rest} {count} pcs")
    return (None, text) if found[3] == " " and _TRAILING.search(rest) and found[2].isdecimal() else (count, rest)


def _named(text: str) -> str:
    """The words and then the size, however they were ordered and spaced."""
    sizes = [
        f"{amount.replace(',', '.')} {'L' if unit.lower() == 'l' else unit.lower()}" if amount else f"{pieces} pcs"
        for amount, unit, pieces in size_pattern().findall(re.sub(r"\b(\d),(\d{3}) ?(?=g|ml)", r"\1\2", text))
    ]
    if len(sizes) > 1:
        raise Unclear("it gives two sizes")
    name = re.sub(rf"(?i)^{_CONTAINERS}", "", without_size(text))
    if not any(map(str.isalpha, name)):
        raise Unclear("it names no product")
    return " ".join([name, *sizes])


def _checked(name: str, quantity: int) -> ListItem:
    if not 1 <= quantity <= MAX_QUANTITY:
        raise Unclear(f"a quantity is from 1 to {MAX_QUANTITY}")
    if len(name) > _MAX_NAME_LENGTH:
        raise Unclear(f"a product's name has at most {_MAX_NAME_LENGTH} characters")
    return ListItem(name, quantity)


def queries(name: str, singular_first: bool) -> list[str]:
    """As it was written, and then ever shorter, since many shops search literally."""
    noun = without_size(name).split()[-1]
    one = re.sub(r"(?i)((?<=o|x)e|(?<=ch|sh)e|(?<![su]))s$", "", re.sub(r"(?i)(?<=[^aeiou])ies$", "y", noun))
    forms = [name, one.join(name.rsplit(noun, 1))][:: -1 if singular_first else 1]
    return list(dict.fromkeys([*forms, *map(without_size, forms), *([one] if len(one) > 2 else [])]))
