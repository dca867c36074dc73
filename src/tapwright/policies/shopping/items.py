"""One entry of a shopping list: a product, perhaps with its pack size, and how many."""

import re
from dataclasses import dataclass

from tapwright.language import words
from tapwright.language.numerals import UNDER_100, whole_number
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
_PLURAL = r"(?i)((?<=o|x)e|(?<=ch|sh)e|(?<![su]))s$"
_MAX_NAME_LENGTH = 120


class Unclear(ValueError):
    """Says what is wrong with an entry, and how to write it."""


@dataclass(frozen=True, slots=True)
class ListItem:
    name: str
    quantity: int = 1


def read_item(text: str, given: int | None = None) -> ListItem:
    """Reads an entry as a product and a quantity, or raises `Unclear`. `given` is from a column of its own."""
    text = _with_digits(words.tidy(text))
    if _is_inexact(text):
        raise Unclear("the quantity is not one whole number")
    if re.search(r"\sor\s", text):
        raise Unclear("it offers a choice. Keep one of the two")
    leading, text = _leading_count(text) if given is None else (None, text)
    trailing = None
    if found := _TRAILING.search(text):
        trailing = int(next(filter(None, found.groups())))
        text = text[: found.start()].strip()
    bare = re.search(r"(?<!\bno\.)(?<!\bno)(?<!\bsize) (\d+)$", text, re.IGNORECASE)
    if bare and leading is None and trailing is None and given is None:
        if not size_pattern().search(text):
            raise Unclear(f"{bare[1]} could be a count or a pack size. Write x {bare[1]}, or {bare[1]} pcs, or add x 1")
        size_before = size_pattern().search(text[: bare.start()])
        if size_before and size_before.end() == bare.start():
            trailing = int(bare[1])
            text = text[: bare.start()]
    counts = {count for count in (leading, trailing, given) if count is not None}
    if len(counts) > 1:
        raise Unclear("it gives two quantities")
    return _checked(_named(text), counts.pop() if counts else 1)


def _with_digits(text: str) -> str:
    """Rewrites amounts in words, such as "a dozen", "half a kilo" and "two litres", in digits."""
    dozen = r"(?i)^(?:(half )?a |one )?dozen (?:of )?"
    text = re.sub(dozen, lambda found: "6 pcs " if found[1] else "12 pcs ", text)
    one_unit = r"(?i)^(half )?an? (?=(?:kilo|kg|litre|liter|pound)\b)"
    text = re.sub(one_unit, lambda found: "0.5 " if found[1] else "1 ", text)
    spoken = rf"(?i)\b({any_of(words.phrases('cardinal') - {'a', 'an'})}) (?={any_of(words.phrases('unit'))}\b(?! of))"
    return re.sub(spoken, lambda found: f"{words.cardinal(found[1])} ", text)


def _is_inexact(text: str) -> bool:
    """Whether an entry begins with a range, a fraction or a negative number."""
    counted = text if re.match(r"\d+[-–]\d", text) else without_size(text)
    return bool(re.match(r"\d+\s?(?:-|–|to|or)\s?\d+\b|\d+[.,/]\d+ ", counted) or re.match(r"-\d", text))


def _leading_count(text: str) -> tuple[int | None, str]:
    """Splits off the count that an entry begins with. Returns it, or None, with the rest of the text."""
    number = rf"\d+|{UNDER_100}|{any_of(words.phrases('cardinal'))}"
    found = re.match(rf"(?i)(?:x(\d+) |({number})(\s?[x×*](?![^\W\d])\s*| ))({_CONTAINERS}|of )?(?=\S)", text)
    if found is None or (size_pattern().match(text) and not re.match(r"(?i)\d+ packs? of ", text)):
        return None, re.sub(r"(?i)^some ", "", text)
    count = words.cardinal(found[1] or found[2]) or whole_number(found[1] or found[2])
    rest = text[found.end() :]
    is_bare = found[3] == " "  # no "x" marks it as a count
    has_trailing_count = _TRAILING.search(rest) is not None
    may_be_size = is_bare and not (found[4] or has_trailing_count or size_pattern().search(rest))
    if count and count > 9 and may_be_size:
        raise Unclear(f"{count} could be a count or a pack size. Write {count} x {rest}, or {rest} {count} pcs")
    if is_bare and has_trailing_count and found[2].isdecimal():
        return None, text
    return count, rest


def _named(text: str) -> str:
    """Returns the product's words and then its size, however they were ordered and spaced."""
    ungrouped = re.sub(r"\b(\d),(\d{3}) ?(?=g|ml)", r"\1\2", text)
    sizes = [_size_text(*found) for found in size_pattern().findall(ungrouped)]
    if len(sizes) > 1:
        raise Unclear("it gives two sizes")
    name = re.sub(rf"(?i)^{_CONTAINERS}", "", without_size(text))
    if not any(map(str.isalpha, name)):
        raise Unclear("it names no product")
    return " ".join([name, *sizes])


def _size_text(amount: str, unit: str, pieces: str) -> str:
    if not amount:
        return f"{pieces} pcs"
    symbol = "L" if unit.lower() == "l" else unit.lower()
    return f"{amount.replace(',', '.')} {symbol}"


def _checked(name: str, quantity: int) -> ListItem:
    if not 1 <= quantity <= MAX_QUANTITY:
        raise Unclear(f"a quantity is from 1 to {MAX_QUANTITY}")
    if len(name) > _MAX_NAME_LENGTH:
        raise Unclear(f"a product's name has at most {_MAX_NAME_LENGTH} characters")
    return ListItem(name, quantity)


def queries(name: str, is_shop_literal: bool = False) -> list[str]:
    """Lists what to search for: the name as written, and then ever shorter, since many shops search literally."""
    noun = without_size(name).split()[-1]
    # Cookies and berries end alike, so each way is tried.
    nouns = [noun[:-1], f"{noun[:-3]}y"] if re.search(r"(?i)[^aeiou]ies$", noun) else [re.sub(_PLURAL, "", noun)]
    forms = [name, *(singular.join(name.rsplit(noun, 1)) for singular in nouns)]
    if is_shop_literal and len(nouns) == 1:
        forms.reverse()  # "tomato" finds all that "tomatoes" would
    forms += [without_size(form) for form in forms]
    return list(dict.fromkeys([*forms, *(singular for singular in nouns if len(singular) > 2)]))
