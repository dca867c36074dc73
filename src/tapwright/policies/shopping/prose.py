"""The entries in a list that was typed, pasted from a chat, or spoken."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tapwright.language import words
from tapwright.language.phrases import any_of
from tapwright.policies.shopping.matching import size_pattern, without_size

_STAMP = re.compile(
    r"^\[?(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:, [\d./-]+)?\]?(?: -)? [^:]{1,40}: ?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[-*+•◦‣·▪●○–—>](?!\d)\s*|\(?\d{1,3}[.)](?!\d)\s*|\d{1,3} - (?=\D))+")
_BOX = re.compile(r"^(?:(\[[xX✓]\]|[☑☒✅✓✔])|\[ ?\]|[☐□◻⬜])\s*")
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf]")


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    text: str
    quantity: str = ""
    is_ticked: bool = False
    doubt: str = ""


def entries(text: str, ignored: list[str]) -> Iterator[Entry]:
    """Yields the entries in a text. A line that is passed over is put in `ignored`."""
    lines = [(number, words.tidy(line)) for number, line in enumerate(text.split("\n"), 1) if words.split(line)]
    is_one_a_line = sum("," not in line for _, line in lines) > max(1, len(lines) / 2)
    for index, (number, written) in enumerate(lines):
        line = _STAMP.sub("", written)
        is_bulleted = bool(_BULLET.match(line) or _BOX.match(line))
        line = _BULLET.sub("", line)
        box = _BOX.match(line)
        line = _EMOJI.sub("", _BOX.sub("", line)).strip()
        is_first_of_several = index == 0 and len(lines) > 1
        is_title = is_first_of_several and words.contains(line, "list_title") and ":" not in line and "," not in line
        if not is_bulleted and (is_title or line.startswith("#") or line.endswith(":")):
            ignored.append(written)
            continue
        said = line.rstrip(".") if is_bulleted else _without_chat(line)
        pieces = _pieces(said, is_sentence=said != line.rstrip(".") or len(lines) == 1)
        if not pieces:
            ignored.append(written)
        is_ticked = bool(box and box[1])
        ends_in_lone_word = len(pieces) == 2 and len(pieces[1].split()) == 1 and not re.search(r"\d", pieces[1])
        if is_one_a_line and said == line and ends_in_lone_word:
            doubt = "it could be one product or two. Drop the comma, or use two lines"
            yield Entry(number, said, is_ticked=is_ticked, doubt=doubt)
        else:
            yield from (Entry(number, piece, is_ticked=is_ticked) for piece in pieces)


def _without_chat(line: str) -> str:
    """Drops greetings, thanks, and the words that lead in to the list."""
    chat = any_of(words.phrases("small_talk"))
    asking = any_of(words.phrases("asking_for"))
    line = re.sub(r"^[^:,\d]{1,60}: (?!\s*[x×]?\d+$)(?![\d.,]+ ?\w{1,3}$)", "", line)
    line = re.sub(rf"(?i)^(?:{chat}\b(?: [\w']+(?=[,!]|$))?[\s,.!]*)+", "", line)
    closing = rf"{chat}|please|from the (?:shop|store)|on (?:the|your) way(?: home| back)?"
    line = re.sub(rf"(?i)(?:[\s,.!?]*\b(?:{closing})\b(?: so much| a lot| xx+)?)*[\s.!?]*$", "", line)
    return re.sub(rf"(?i)(?:^|(?<=[.!?] ))(?:(?:{asking})\b[\s:,]*)+", "", line)


def _pieces(line: str, is_sentence: bool) -> list[str]:
    """Splits a line into entries.

    A comma before a size or a count does not end an entry, and "and" does so only in a sentence.
    """
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, re.split(r";|,(?!\d)|(?<!\d),|(?<![Nn]o)[.!?] (?=\D)", line))):
        is_detail = re.fullmatch(r"(?i)[x×]? ?\d* ?[x×]?", without_size(piece)) is not None
        if pieces and is_detail:
            pieces[-1] += f" {piece}" if size_pattern().search(piece) else f", {piece}"
        else:
            pieces.append(re.sub(r"(?i)^(?:and|plus|also) ", "", piece))
    if pieces and (is_sentence or len(pieces) > 2):
        counted = rf"(?i) and (?=\d|{any_of(words.phrases('cardinal'))} |some )"
        pieces = [part for piece in pieces for part in re.split(counted, piece)]
        is_listing = len(pieces) > 1 and not re.search(r", and ", line) and " and " + pieces[-1] not in line
        if is_listing:
            pieces[-1:] = pieces[-1].split(" and ", 1)
    return pieces
