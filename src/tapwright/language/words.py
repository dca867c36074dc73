"""Comparing screen text, and the vocabulary in the TOML files beside this one."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib import resources

from tapwright.language import guard_words

LOOK = "look:"
"""How the id of an icon that is known only by its look begins."""

# Zero-width and direction marks, icon-font glyphs, and the stand-ins for what could not be encoded.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufe0f\ue000-\uf8ff\ufffc\ufffd]")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "—": "-"})
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts in which a word needs no space around it."""
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_LETTER = f"(?:[^\\W_{_UNSPACED}]|[\u0900-\u0dff])"  # \w leaves out the vowel signs of Indic scripts
SPACED_LETTER = f"[^\\W\\d_{_UNSPACED}]"
"""The pattern of a letter that would run on into a word beside it."""
_WORD = re.compile(f"[{_UNSPACED}]|{_LETTER}+")
_CODES = "rp|inr|usd|eur|gbp|aed|chf|cad|aud|jpy|cny|sek|nok|dkk|pln|zar|ngn|mxn|brl|ksh|kč|lei|kr|zł|руб|tl"
CURRENCY = rf"(?:(?:\b(?:R|US))?[$€£¥￥₹₽₩₺₫₪฿₱₦₴₵₸৳]|(?<![^\W\d])(?:rs\.?|{_CODES})(?![^\W\d])|[元円원])"
GROUP_MARKS = " '’\xa0\u2009\u202f٬"
"""What may stand between thousands, besides a point or a comma."""
IN_GROUPS = rf"(?!0)\d{{1,3}}(?:[{GROUP_MARKS}]\d{{3}})+(?:[.,٫]\d+)?(?![.,:]?\d)"
_UNSPACED_FIGURES = r"(?:\d+(?:[.,٫．]\d+)*+|(?<![\w.])\.\d+)(?![:：]?\d)"
FIGURES = rf"(?<!\d)(?<!\d[.,:：٫])(?:{IN_GROUPS}|{_UNSPACED_FIGURES})"
"""The pattern of a number in any script's digits, with the marks within it. `values.numbers` reads it."""
FIGURES_AFTER_CURRENCY = rf"(?:{IN_GROUPS}(?!\s?[^\W\d])|{_UNSPACED_FIGURES})"
"""The same, but that "₹189 500 g" is a price and a weight."""
PRICE = re.compile(rf"{CURRENCY}\s?{FIGURES_AFTER_CURRENCY}|{FIGURES}\s?{CURRENCY}", re.IGNORECASE)


@lru_cache(maxsize=4096)
def tidy(text: str) -> str:
    """Returns text as a person reads it: with no invisible marks, and one kind of space."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Returns text without its letter case, its Latin accents and its typography."""
    text = tidy(text)
    if not text.isascii():
        bare = re.sub("[\u0300-\u036f\u064b-\u0652]", "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare).translate(_PLAIN).replace("ı", "i")
    return text.casefold()


def split(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stem(word: str) -> str:
    """Returns a word's root, unless it is a participle: "salted" is not "salt", and "saving" is not "saved"."""
    return word.removesuffix("s") if word.endswith(("ed", "eds", "ing", "ings")) else root(word)


def are_forms_of_one(one: str, other: str) -> bool:
    """True if two texts are forms of the same words, as "wifi" and "Wi-Fi" are, or "vibration" and "Vibrate"."""
    ones, others = split(one), split(other)
    if "".join(ones) == "".join(others):
        return bool(ones)
    return len(ones) == len(others) and all(root(a) == root(b) for a, b in zip(ones, others, strict=True))


@lru_cache(maxsize=4096)
def root(word: str) -> str:
    """Returns what the forms of an English word share, as "vibration" and "vibrates" do."""
    from snowballstemmer.english_stemmer import EnglishStemmer  # few runs need it, and its package is slow to load

    return str(EnglishStemmer().stemWord(word))


def has_words(text: str, part: str) -> bool:
    """True if the part stands in the text as whole words: "Add" is not in "Address", nor "2" in "2.5"."""
    text, part = fold(text), fold(part)
    start = text.find(part) if part else -1
    while start >= 0:
        end = start + len(part)
        before = text[max(0, start - 2) : start][::-1]  # nearest character first
        if not _joined(part[0], before) and not _joined(part[-1], text[end : end + 2]):
            return True
        start = text.find(part, start + 1)
    return False


def is_unspaced(character: str) -> bool:
    """True for a character of a script in which a word needs no space around it."""
    return bool(_IS_UNSPACED.match(character))


def _joined(edge: str, beyond: str) -> bool:
    """True if the character at the edge of a match runs on into the ones next to it."""
    if edge.isdigit() and len(beyond) == 2 and beyond[0] in ".,:" and beyond[1].isdigit():
        return True
    pair = edge + beyond[:1]
    return len(pair) == 2 and not _IS_UNSPACED.search(pair) and all(map(_WORD.match, pair))


@lru_cache(maxsize=4096)
def id_words(resource_id: str) -> str:
    """Returns the words in an id: "send button" for "app:id/sendButton".

    Generated parts, such as a uuid, are dropped.
    """
    if resource_id.startswith(LOOK):
        return ""
    name = re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "", resource_id.rpartition("/")[2], flags=re.IGNORECASE)
    parts = re.split(r"[\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
    return " ".join(word for part in parts if len(word := part.rstrip("0123456789")) > 1 and word.isalpha())


@cache
def _file(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(resources.files(__package__).joinpath(name).read_text("utf-8"))


def _entries(kind: str) -> dict[str, str]:
    if kind in _file("words.toml"):
        return _file("words.toml")[kind]
    return guard_words.entries(kind) or next(
        _file(name)[kind] for name in ("wordings.toml", "lists.toml") if kind in _file(name)
    )


@cache
def every_word() -> frozenset[str]:
    """Returns each word of each phrase in the vocabulary of screens."""
    of_the_guard = (phrase for kind in guard_words.tables()["en"] for phrase in group(kind, "en") if "*" not in phrase)
    of_controls = (phrase for kind in _file("words.toml") for phrase in phrases(kind))
    return frozenset(word for phrase in (*of_controls, *of_the_guard) for word in split(phrase))


@cache
def group(kind: str, name: str) -> frozenset[str]:
    """Returns the phrases of one entry of the vocabulary."""
    return frozenset(fold(phrase) for phrase in re.split(r"[,\n]", _entries(kind)[name]) if phrase.strip())


def groups(kind: str) -> list[frozenset[str]]:
    return list(named_groups(kind).values())


@cache
def named_groups(kind: str) -> dict[str, frozenset[str]]:
    return {name: group(kind, name) for name in _entries(kind)}


@cache
def phrases(kind: str) -> frozenset[str]:
    return frozenset().union(*groups(kind))


def cardinal(word: str) -> int | None:
    """Returns the count that a word names: 2 for "2", "two" or "a couple"."""
    if word.isdecimal() and len(word) < 7:
        return int(word)
    return _numbers("cardinal").get(fold(word))


def ordinal(word: str) -> int | None:
    """Returns the position that a word names: 2 for "2nd" or "second"."""
    digits = re.fullmatch(r"([1-9][0-9]{0,2})(?:st|nd|rd|th)", word.lower())
    return int(digits[1]) if digits else _numbers("ordinal").get(fold(word))


@cache
def _numbers(kind: str) -> dict[str, int]:
    return {phrase: int(value) for value in _entries(kind) for phrase in group(kind, value)}


def equals(text: str, kind: str) -> bool:
    """True if the whole text is one of the vocabulary's phrases of this kind."""
    folded = fold(text)
    return folded in phrases(kind) or folded.replace(",", "").strip(" .…:!?>›→+") in phrases(kind)


def starts_with(text: str, kind: str) -> bool:
    """True if the text opens with such a phrase, as "Increase by 1 unit" does. A lone symbol must be all of it."""
    folded = fold(text)
    if not folded.startswith(_openings(kind)):
        return False
    return folded in phrases(kind) or any(
        len(phrase) > 1 and folded.startswith(phrase) and has_words(folded[: len(phrase) + 1], phrase)
        for phrase in phrases(kind)
    )


@cache
def _openings(kind: str) -> tuple[str, ...]:
    return tuple(phrases(kind))


def contains(text: str, kind: str) -> bool:
    folded = fold(text)
    return any(phrase in folded and has_words(folded, phrase) for phrase in phrases(kind))


def without(text: str, kind: str) -> str:
    """Returns the folded text, less its phrases of this kind."""
    folded = fold(text)
    for phrase in sorted((phrase for phrase in phrases(kind) if phrase in folded), key=len, reverse=True):
        if has_words(folded, phrase):
            folded = folded.replace(phrase, " ")
    return folded


def squeezed(text: str) -> str:
    """Leaves only letters and figures. It suits whole pages, which `fold` would keep in its cache."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text)).casefold()
