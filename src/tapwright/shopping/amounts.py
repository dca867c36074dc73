"""The amounts in an entry: fractions, ranges, and counts with the word for what they count."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tapwright.language import words
from tapwright.language.phrases import any_of
from tapwright.language.values.numerals import UNDER_100, whole_number
from tapwright.policies.results.sizes import without_size
from tapwright.shopping.entry import Unclear, folded, phrase_of
from tapwright.shopping.pieces import SMALLEST_PACK

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_FRACTION = r"(?<![\d/.])(?:(\d{1,3})(?:[ -]| and ))?([1-7])/([2-8])(?![\d/])"
_MOST_PACKS_AT_THE_END = 9


class Counted(NamedTuple):
    number: int
    rest: str
    is_of_pieces: bool


def in_digits(text: str) -> str:
    """Rewrites amounts such as "½ kg", "half a kilo", "two litres" and "2 dozen" in plain digits."""
    text = re.sub("[¼-¾⅐-⅞]", lambda found: f" {unicodedata.normalize('NFKC', found[0])}", text).replace("⁄", "/")
    text = re.sub(r"(?![0-9])\d", lambda found: str(int(found[0])), text)
    text = re.sub(rf"(?<=[{_UNSPACED}])(?=\d)", " ", text)
    text = words.tidy(re.sub(r"(?i)(?:~ ?|\b(?:about|approx\.?|around|roughly) )(?=\d)(?<!\d~)", "", text))
    unit = rf"(?= ?{phrase_of('unit')})"
    text = _replaced(rf"\ban? ({phrase_of('unit')}) and a half\b", r"1.5 \1", text)
    for fraction, phrases in words.named_groups("fraction_word").items():
        text = _replaced(rf"(?<!\w){any_of(phrases)}(?=[ -]{phrase_of('unit')})[ -]", f"{fraction} ", text)
    for word in words.phrases("cardinal") & set(folded(text).split()):
        text = _replaced(rf"\b{word}(?= and \d/| (?!pack\b){phrase_of('unit')})", str(words.cardinal(word)), text)
    text = re.sub(f"(?i){_FRACTION}{unit}", _decimal, text)
    text = re.sub(rf"(?i)(?<!\S)\.(?=\d+{unit})", "0.", text)
    text = re.sub(r"(?i)^an? (?=\d)", "", text)
    return re.sub(r"(?i)(?:(?<![\w.])(\d{1,2}(?:\.5)?) ?|^)doz(?:en)?\b(?: of)?", _dozens, text)


def check_exact(text: str) -> None:
    """Refuses a range, a fraction of a thing, "a few", and a recipe's spoons."""
    said = folded(text)
    counter = phrase_of("unit", "pack_word", "piece_word")
    for found in re.finditer(r"(?<![\d.-])(\d+(?:\.\d+)?) ?(?:-|~|to|or) ?(\d+(?:\.\d+)?)(?![\d-])", said):
        is_placed_as_amount = found.start() == 0 or re.match(rf"\)?$| ?{counter}", said[found.end() :])
        if is_placed_as_amount and float(found[1]) < float(found[2]):
            raise Unclear("it gives a range. Keep one number")
    if re.search(_FRACTION, said) or re.match(r"\d+[.,]\d+ |-\d|(?:a )?half (?:an?|of) ", without_size(said)):
        raise Unclear("the quantity is not one whole number")
    if re.match(rf"{phrase_of('vague_amount')} ", said):
        raise Unclear("it does not say how many. Write a number")
    if re.search(rf"(?:^(?:\d+|an?) ?|\d ?(?=\S+$)){phrase_of('kitchen_measure')}", said):
        raise Unclear("no shop sells by that measure. Write a weight, or only the product")


def split_counter(text: str) -> Counted | None:
    """Splits off a count that has its own word, as in "2 packets maggi", "biscuits 2 boxes" and "우유 2개"."""
    said = folded(text)
    if few := re.match(r"([23]) pack (?!of)", said):
        raise Unclear(f"that could be {few[1]} packs, or one pack of {few[1]}. Write packs, or pcs")
    leading, trailing = _counters()
    found = leading.match(said) or trailing.search(said)
    if found is None:
        return None
    count = count_of(found["count"])
    is_pack = found["word"] == "pack"  # "6 pack" is a size
    if count is None or (is_pack and count > 1 and not (count < 4 and found.re is leading)):
        return None
    word = found["word"]
    is_piece = words.equals(word, "piece_word")
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" ,:-")
    if found["adjective"]:
        raise Unclear(f"a shop cannot be asked for a {found['adjective']} {word}. Write its size, or drop that word")
    if found.re is leading and words.equals(word, "pack_word_or_name") and found[0].strip().endswith(word):
        raise Unclear(f'"{word}" could be part of the name. Write {count} x {rest}, or {count} x {word} {rest}')
    if found.re is trailing and count > _MOST_PACKS_AT_THE_END and not is_piece:  # tea 80 bags
        raise Unclear(f"{count} could be a count or a pack size. Write {rest} x {count}, or {rest} {count} pcs")
    return Counted(count, rest, is_piece or (count >= SMALLEST_PACK and words.equals(word, "in_multipacks")))


def is_amount(text: str) -> bool:
    """Whether a text is only a size or a count, with no product."""
    text = in_digits(text)
    counted = _counters()[1].fullmatch(folded(text))
    rest = without_size(text)
    return bool(counted or re.fullmatch(r"(?i)(?:[x×]|qty:?)? ?[\d/.-]* ?[x×]?", rest)) and bool(re.search(r"\d", text))


def count_of(said: str) -> int | None:
    foreign = (int(count) for count, phrases in words.named_groups("count_word").items() if said in phrases)
    if said.isdecimal():
        return words.cardinal(said)
    return next(foreign, None) or words.cardinal(said) or whole_number(said)


@cache
def _counters() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns of a count and its word before a product, and after one."""
    number = rf"(?P<count>\d+|{UNDER_100}|{any_of(words.phrases('cardinal') | words.phrases('count_word'))})"
    word = rf"(?P<word>{any_of(words.phrases('pack_word') | words.phrases('piece_word') | {'pack'})})"
    gap = rf"(?:(?<=[\d{_UNSPACED}]) ?| )(?:[x×] |of )?(?:(?P<adjective>{phrase_of('pack_adjective')}) )?"
    leading = rf"{number}{gap}{word}(?:\.? (?:{phrase_of('of')} |d')?|(?<=[\u3040-\u9fff])の?)(?=\S)"
    # A count in letters may touch its product only in Chinese and Japanese, which have no spaces.
    trailing = rf"(?:^|[ (]+[x×]? ?|(?=[\u3400-\u9fff])){number}{gap}{word}\.?\)?$"
    return re.compile(leading), re.compile(trailing)


def _replaced(pattern: str, replacement: str, text: str) -> str:
    """Replaces the first match in the folded text, and leaves the rest as it was written."""
    found = re.search(pattern, folded(text))
    return f"{text[: found.start()]}{found.expand(replacement)}{text[found.end() :]}" if found else text


def _decimal(found: re.Match[str]) -> str:
    whole, above, below = found.groups()
    return f"{round(float(int(whole or 0) + Fraction(int(above), int(below))), 3):g}"


def _dozens(found: re.Match[str]) -> str:
    """Several dozen are so many packs of twelve."""
    dozens = float(found[1] or 1)
    if dozens > 1 and dozens.is_integer():
        return f"{dozens:g} x 12 pcs" if found.start() == 0 else f"12 pcs x {dozens:g}"
    return f"{dozens * 12:g} pcs"
