"""One entry of a shopping list: a product, perhaps with its pack size, and how many."""

import re
from dataclasses import dataclass, field

from tapwright.language import words
from tapwright.language.values.numerals import UNDER_100
from tapwright.policies.results.sizes import size_pattern, without_size
from tapwright.policies.skills.skill import MAX_QUANTITY
from tapwright.shopping.amounts import check_exact, count_of, in_digits, is_amount, split_counter
from tapwright.shopping.entry import Unclear, folded, phrase_of
from tapwright.shopping.pieces import SMALLEST_PACK, is_plural

_TRAILING = re.compile(
    r"(?:(?<=\s)[x×*]\s?(\d+)|(?<=[^\W\d]{2}|\d[lLg])[x×*](\d+)|\s(\d+)\s?[x×]|\(\s*[x×]?(\d+)[x×]?\s*\)"
    r"|(?:\s[-–—=]|[:,;]|\s(?:qty|quantity):?)\s*[x×]?(\d+))$",
    re.IGNORECASE,
)
_PLURAL = r"(?i)((?<=o|x)e|(?<=ch|sh)e|(?<![su]))s$"
_MAX_NAME_LENGTH = 120
_MANY = 5
"""Few people buy so many of one thing, and fewer still write it with no x and no plural."""


@dataclass(frozen=True, slots=True)
class ListItem:
    name: str
    quantity: int = 1
    # These are left out of the repr, by which an earlier run of the same list is found.
    pieces: int = field(default=0, repr=False)
    """How many single things the line asks for, as "3 lemons" does. One pack may hold them all."""
    number: int = field(default=0, repr=False)
    """A count that nothing marked as one. The shop may show that it is part of the name."""
    written: str = field(default="", repr=False, compare=False)
    """The list's own words for it."""


def read_item(text: str, given: int | None = None) -> ListItem:
    """Reads an entry as a product and a quantity, or raises `Unclear`. `given` is from a column of its own."""
    text = in_digits(words.tidy(text))
    check_exact(text)
    if re.search(r"(?i)\sor\s", text):
        raise Unclear("it offers a choice. Keep one of the two")
    if (colon := re.search(r"(?<!\d)[:：](.+)", text)) and not is_amount(colon[1].strip()):
        raise Unclear("the words before the colon could be a heading or the product. Write it without the colon")
    counted = split_counter(text)
    text, trailing = _trailing_count(counted.rest if counted else text)
    counts = {count for count in (counted and counted.number, trailing, given) if count is not None}
    leading, is_bare, rest = _leading_count(text)
    if leading is not None and is_bare and not counts:
        return _with_bare_count(leading, rest, text)
    if leading is not None and not is_bare:
        counts.add(leading)
        text = rest
    if len(counts) > 1:
        raise Unclear("it gives two quantities")
    text, count = (text, counts.pop()) if counts else _bare_count_at_end(text)
    name = _named(_with_pack_size(text))
    is_of_pieces = counted.is_of_pieces if counted else count >= SMALLEST_PACK and is_plural(name)
    has_size = size_pattern().search(name)
    return _checked(ListItem(name, count, count if is_of_pieces and not has_size else 0))


def _with_pack_size(text: str) -> str:
    """Reads the inner number of "2 boxes of 6 eggs" as the size of each."""
    found = re.fullmatch(r"(\d\d?) (\D+)", text)
    if (
        found
        and int(found[1]) >= SMALLEST_PACK
        and text.islower()
        and is_plural(text)
        and not size_pattern().search(text)
    ):
        return f"{found[2]} {found[1]} pcs"
    return text


def _trailing_count(text: str) -> tuple[str, int | None]:
    found = _TRAILING.search(text)
    if found is None:
        return text, None
    return text[: found.start()].strip(), int(next(filter(None, found.groups())))


def _bare_count_at_end(text: str) -> tuple[str, int]:
    """Takes a last number for the count only where it follows a size, as in "milk 1 L 2"."""
    if found := re.search(r" \d+ ?[^\W\da-zA-Z]{1,3}$", without_size(text)):
        raise Unclear(f"{found[0].strip()} could be a count or a pack size. Write x and the count, or add x 1")
    bare = re.search(r"(?<!\bno\.)(?<!\bno)(?<!\bsize) (\d+)$", text, re.IGNORECASE)
    if bare is None:
        return text, 1
    if not size_pattern().search(text):
        raise Unclear(f"{bare[1]} could be a count or a pack size. Write x {bare[1]}, or {bare[1]} pcs, or add x 1")
    size_before = size_pattern().search(text[: bare.start()])
    if size_before and size_before.end() == bare.start():
        return text[: bare.start()], int(bare[1])
    return text, 1


def _leading_count(text: str) -> tuple[int | None, bool, str]:
    """Splits off the count that an entry begins with. Returns it, whether no "x" marks it, and the rest."""
    said = folded(text)
    number = rf"\d+|{UNDER_100}|{phrase_of('cardinal')}"
    found = re.match(rf"(?:x ?(\d+) |({number})(\s?[x×*](?![^\W\d])\s*| ))(?:of |more )?(?=\S)", said)
    is_a_name = re.match(rf"(?:{number}) {phrase_of('after_a_names_number')}|0\d", said)
    if found is None or is_a_name or size_pattern().match(text):
        return None, False, text
    if (count := count_of(found[1] or found[2])) is None:
        raise Unclear(f"a quantity is from 1 to {MAX_QUANTITY}")
    return count, found[3] == " ", text[found.end() :]


def _with_bare_count(count: int, rest: str, whole: str) -> ListItem:
    """Reads "2 milk", "3 lemons" and "6 eggs", and refuses "5 Star chocolate"."""
    name = _named(rest)
    has_size = bool(size_pattern().search(name))
    if count > 1 and is_plural(name) and not has_size:
        if count >= SMALLEST_PACK:
            return _checked(ListItem(f"{name} {count} pcs", 1, count, count))
        return _checked(ListItem(name, count, count, count))
    first, *others = without_size(name).split()
    is_like_a_brand = count > 1 and first.istitle() and is_plural(first) and bool(others)  # 3 Musketeers bar
    is_many = count >= _MANY and not is_plural(name) and not (has_size and first.islower())
    if is_like_a_brand or is_many:
        raise Unclear(f"{count} could be a count or part of the name. Write {count} x {rest}, or 1 x {whole}")
    return _checked(ListItem(name, count, number=count))


def _named(text: str) -> str:
    """Returns the product's words and then its size, however they were ordered and spaced."""
    ungrouped = re.sub(r"\b(\d),(\d{3}) ?(?=g|ml)", r"\1\2", text)
    sizes = [_size_text(*found) for found in size_pattern().findall(ungrouped)]
    if len(sizes) > 1:
        raise Unclear("it gives two sizes")
    name = without_size(text).rstrip(": ")
    container = rf"(?:{phrase_of('pack_word')}|pack) of "
    if size_pattern().match(text):  # "400 g tins tomatoes", "500 g de farine"
        container += rf"|{phrase_of('pack_word', 'of')} "
    if found := re.match(container, folded(name)):
        name = name[found.end() :]
    if not any(map(str.isalpha, name)):
        raise Unclear("it names no product")
    return " ".join([name, *sizes])


def _size_text(amount: str, unit: str, pieces: str) -> str:
    if not amount:
        return f"{pieces} pcs"
    symbol = "L" if unit.lower() == "l" else unit.lower()
    return f"{amount.replace(',', '.')} {symbol}"


def _checked(item: ListItem) -> ListItem:
    if not 1 <= item.quantity <= MAX_QUANTITY or item.pieces > MAX_QUANTITY:
        raise Unclear(f"a quantity is from 1 to {MAX_QUANTITY}. If the number is part of the name, put 1 x before it")
    if len(item.name) > _MAX_NAME_LENGTH:
        raise Unclear(f"a product's name has at most {_MAX_NAME_LENGTH} characters")
    return item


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
