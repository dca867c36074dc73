"""Tells a list's headings from its items."""

import re

from tapwright.language import words
from tapwright.shopping.chat import AS_WRITTEN, asks, is_talk
from tapwright.shopping.entry import Unclear
from tapwright.shopping.marks import Marked


def is_section(text: str) -> bool:
    """Whether a text names aisles or days, as "Dairy" and "Meat & Fish" do. "Fruit & Nut" does not."""
    parts = re.split(r"(?i) ?[&/+] ?| and ", text.rstrip(":"))
    others = [part for part in parts if not words.equals(part, "section")]
    are_aisles_too = all(words.equals(part, "section_too") for part in others) and not text.islower()
    return len(others) < len(parts) and (not others or are_aisles_too)


def is_heading(line: Marked, is_first: bool, is_over_others: bool) -> bool:
    """Whether a line only heads others. `is_over_others` says that those below it are indented or bulleted."""
    text = line.text.rstrip(": ")
    is_title = (
        is_first and words.contains(text, "list_title") and not re.search(r"[:,]| [-–—] \D", text) and not asks(text)
    )
    if line.is_ruled or is_section(text) or (is_title and not line.is_bulleted):
        return True
    has_colon = line.text.endswith(":") and not re.search(r"[,.!?] \S", text)
    if has_colon and _comes_in_kinds(text):
        raise Unclear("the lines below could be kinds of it. Write each in full, or put # before a heading")
    if has_colon:
        return True
    stands_out = is_over_others or (line.is_bold and not line.is_bulleted)
    if stands_out and not (re.search(r"[\d,]", text) or is_talk(text) or asks(text)):
        raise Unclear(f"it could be a heading. If so, put # before it. {AS_WRITTEN}")
    return False


def split_label(text: str) -> tuple[str, str]:
    """Splits "Dairy: milk" or "Kim: can you get milk" into its label and the rest.

    Any other word before a colon may be the product, as in "juice: apple", so it is never just dropped.
    """
    found = re.fullmatch(r"([^:：,]{1,60}?) ?(?:[:：]| [-–—](?= )) ?(\D.*|(?<!\d:)\d.*)", text)
    if found is None:
        return "", text
    label, rest = found.groups()
    is_purpose = bool(re.match(r"(?i)(?:for|from) ", label))
    if is_section(label) or is_talk(label) or words.contains(label, "list_title") or is_purpose:
        return label, rest
    is_speaker = asks(rest) or is_talk(re.split("[,.!]", rest)[0])
    if is_speaker and len(label.split()) < 3 and label[0].isupper() and text[len(label)] == ":":
        return label, rest
    return "", text


def _comes_in_kinds(text: str) -> bool:
    last = " ".join(map(words.stem, words.split(text)[-2:]))
    kinds = (" ".join(map(words.stem, kind.split())) for kind in words.phrases("comes_in_kinds"))
    return not re.match(r"(?i)(?:for|from) ", text) and any(words.has_words(last, kind) for kind in kinds)
