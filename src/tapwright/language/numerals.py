"""Numbers as people say them: "25", "1,200.50", "twenty five" and "a dozen"."""

import re

from tapwright.language import words

UNITS = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
UNDER_100 = rf"(?:(?:{TENS})(?:[ -](?:{UNITS})\b)?+|{TEENS}|{UNITS})\b"

NUMBER_WORDS = frozenset(f"{UNITS}|{TEENS}|{TENS}".split("|")) - {"one"}
"""These can be nothing but a number."""

_SCALE = r"(?:hundred|thousand|million)\b"
_DOZENS = r"half a dozen|a dozen|a couple(?: of)?|a pair(?: of)?|a single|zero"
IN_WORDS = rf"(?:{_DOZENS}|(?:{UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {UNDER_100})?+)*+)"
NUMBER = rf"(?:{IN_WORDS}|-?[0-9]{{1,3}}(?:,[0-9]{{3}})+\.[0-9]+|-?[0-9]{{1,9}}[.,][0-9]+|-?[0-9]{{1,9}})"


def in_digits(said: str) -> str | None:
    """Writes a number in digits. One that is in digits already stays as it is, but for its thousands' commas."""
    if said[-1].isdigit():
        return said.replace(",", "") if "." in said else said
    count = words.cardinal(said.lower().removesuffix(" of"))
    if count is None:
        from number_parser.parser import parse_number  # few tasks need it

        count = parse_number(re.sub("^a ", "one ", said.lower()), language="en")
    return None if count is None else str(count)


def whole_number(said: str) -> int | None:
    digits = in_digits(said)
    return int(digits) if digits and digits.isdecimal() else None
