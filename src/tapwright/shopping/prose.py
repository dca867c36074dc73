"""The entries in a list that was typed, pasted from a chat, or spoken."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from tapwright.language import words
from tapwright.policies.results.sizes import size_pattern
from tapwright.shopping import chat
from tapwright.shopping.amounts import is_amount
from tapwright.shopping.entry import Entry, Unclear, phrase_of
from tapwright.shopping.headings import is_heading, is_section, split_label
from tapwright.shopping.marks import Marked, read_marks

_STAMP = re.compile(
    r"^\[?(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:, [\d./-]+)?\]?(?: -)? [^:]{1,40}: ?"
    r"|^\[[^]]{1,30}\] \[[^]]{0,4}\d\d?:\d\d[^]]{0,4}\] ",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    r"[;，、；。]|,(?!\d)|(?<!\d),|(?<=[!?]) |(?<=\w{3})\.+ (?=\D)|(?<=\d[lLg])\. |(?<=\d)\. (?=\D)"
)
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})\s*")


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    written: str
    marked: Marked
    indent: int


def entries(text: str, ignored: list[str]) -> Iterator[Entry]:
    """Yields the entries in a text. Whatever is passed over is put in `ignored`."""
    written = text.split("\n")
    lines = [_line(number, line) for number, line in enumerate(written, 1) if line.strip()]
    lines = [line for line in lines if not _UNDERLINE.fullmatch(line.written) and line.written]
    for index, line in enumerate(lines):
        is_underlined = line.number < len(written) and written[line.number].strip().startswith("===")
        if is_underlined or not words.split(line.written) or words.contains(line.marked.text, "chat_notice"):
            ignored.append(line.written)
            continue
        try:
            yield from [Entry(line.number, piece) for piece in _wanted(lines, index, ignored)]
        except Unclear as error:
            yield Entry(line.number, line.written, doubt=str(error))


def _line(number: int, written: str) -> _Line:
    tidy = words.tidy(written)
    said = _STAMP.sub("", tidy).replace("<This message was edited>", "")
    return _Line(number, tidy, read_marks(said), len(written) - len(written.lstrip()))


def _wanted(lines: list[_Line], index: int, ignored: list[str]) -> list[str]:
    """Returns what one line asks for."""
    line = lines[index]
    marked = line.marked
    if marked.struck:
        ignored.append(f"{marked.struck} (struck out)")
    if marked.is_ticked:
        products = [clause for clause in _clauses(marked.text) if not words.equals(clause, "ticked_off")]
        if len(products) > 1 and not marked.is_ticked_in_front:
            raise Unclear("it is not clear which of these is ticked off. Write each on its own line")
        ignored.append(f"{marked.text} (ticked off)")
        return []
    if marked.struck and (not words.split(marked.text) or is_amount(marked.text)):
        return []
    if is_heading(marked, index == 0 and len(lines) > 1, _is_over_others(lines, index)):
        ignored.append(line.written)
        return []
    label, said = split_label(marked.text)
    clauses = _clauses(said)
    is_first, is_last = index == 0, index == len(lines) - 1
    wanted = [chat.wanted_in(clause, is_first and place == 0, is_last) for place, clause in enumerate(clauses)]
    pieces = list(filter(None, wanted))
    if not pieces or is_section(said):
        ignored.append(line.written)
        return []
    for before, clause in pairwise(clauses):
        if not chat.is_talk(clause):
            chat.check_not_a_name(before, clause.rstrip(".!"), clause == clauses[-1])
    is_request = any(map(chat.asks, clauses))
    if "?" in said and not is_request:
        raise Unclear("it is a question. Drop the question mark, or put # before it")
    is_sentence = is_request or bool(label) or len(lines) == 1
    if wanted == clauses and not is_sentence:
        _check_comma(pieces, lines)
    ignored += filter(None, (label, *(clause for clause, piece in zip(clauses, wanted, strict=True) if not piece)))
    is_listing = len(pieces) > 1 and (is_sentence or len(pieces) > 2) and ", and " not in said
    *others, last = pieces
    products = [product for piece in others for product in _parted(piece, is_request)]
    return [*products, *_parted(last, is_request, is_listing)]


def _is_over_others(lines: list[_Line], index: int) -> bool:
    """Whether bullets hang from a line: it has none itself, or they are indented under it."""
    line, *below = lines[index : index + 3]
    if not below or not below[0].marked.is_bulleted or below[0].marked.is_ticked_in_front:
        return False
    if line.marked.is_bulleted:
        return below[0].indent > line.indent + 1
    return len(below) == 2 and below[1].marked.is_bulleted


def _clauses(text: str) -> list[str]:
    """Splits a line at its commas and stops. One before a size or a count does not end an entry."""
    clauses: list[str] = []
    guarded = re.sub(rf"(?i)\b({phrase_of('abbreviation')})\. ", "\\1.\xa0", text)
    for clause in filter(None, map(words.tidy, _CLAUSE_END.split(guarded))):
        if clauses and is_amount(clause.rstrip(".")):
            clauses[-1] += f" {clause}" if size_pattern().search(clause) else f", {clause}"
        else:
            clauses.append(clause)
    return clauses


def _check_comma(pieces: list[str], lines: list[_Line]) -> None:
    """Refuses "butter, salted" in a list that otherwise has one item on each line."""
    is_one_a_line = sum("," not in line.written for line in lines) > max(1, len(lines) / 2)
    ends_in_lone_word = len(pieces) == 2 and pieces[1].isalpha() and not words.is_unspaced(pieces[1])
    if is_one_a_line and ends_in_lone_word:
        raise Unclear("it could be one product or two. Drop the comma, or use two lines")


def _parted(piece: str, is_request: bool, ends_a_listing: bool = False) -> list[str]:
    """Splits a piece at "and", where that joins two products and not the halves of one name."""
    counted = rf"(?i) (?:and|&|\+|plus) (?=\d|(?:{phrase_of('cardinal', 'before_a_product')}) (?!half))"
    *others, last = [part.removeprefix("some ").removeprefix("the ") for part in re.split(counted, piece)]
    sides = re.split(r"(?i) and (?!a half)", last)
    if len(sides) == 1 or words.contains(last, "pair") or not (is_request or ends_a_listing):
        return [*others, last]
    could_be_a_flavour = len(sides[0].split()) == 1 and len(sides[-1].split()) > 1
    if could_be_a_flavour and not ends_a_listing and not re.search(r"\d", last):
        raise Unclear('"and" could join two products or be part of one name. Write each on its own line')
    return [*others, *sides]
