"""Numbers as people say them: "25", "1,200.50", "twenty five", "a dozen" and "二十五"."""

import re

from tapwright.language import words

UNITS = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
UNDER_100 = rf"(?:(?:{TENS})(?:[ -](?:{UNITS})\b)?+|{TEENS}|{UNITS})\b"

_SCALE = r"(?:hundred|thousand|million)\b"
_DOZENS = r"half a dozen|a dozen|a couple(?: of)?|a pair(?: of)?|a single|zero"
IN_WORDS = rf"(?:{_DOZENS}|(?:{UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {UNDER_100})?+)*+)"
_HAN_DIGITS = {**{digit: value for value, digit in enumerate("零一二三四五六七八九")}, "〇": 0, "两": 2, "兩": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10_000, "萬": 10_000}
HAN_NUMBER = f"[{''.join(_HAN_DIGITS | _HAN_SCALES)}]{{1,20}}+"
NUMBER = rf"(?:{IN_WORDS}|{HAN_NUMBER}|-?\d{{1,3}}(?:,\d{{2,3}})+\.\d+|-?\d{{1,9}}[.,]\d+|-?\d{{1,9}})"


def in_digits(said: str) -> str | None:
    """Writes a number in digits. One that is in digits already stays as it is, but for its thousands' commas."""
    if said[-1].isdecimal():
        plain = re.sub(r"\d", lambda digit: str(int(digit[0])), said)
        return plain.replace(",", "") if "." in plain else plain
    if re.fullmatch(HAN_NUMBER, said):
        return str(_han_number(said))
    count = words.cardinal(said.lower().removesuffix(" of"))
    if count is None:
        from number_parser.parser import parse_number  # few tasks need it

        count = parse_number(re.sub("^a ", "one ", said.lower()), language="en")
    return None if count is None else str(count)


def whole_number(said: str) -> int | None:
    digits = in_digits(said)
    return int(digits) if digits and digits.isdecimal() else None


def _han_number(said: str) -> int:
    """Reads Chinese and Japanese numerals, which number_parser does not."""
    total = section = digits = 0
    for character in said:
        if character in _HAN_DIGITS:
            digits = digits * 10 + _HAN_DIGITS[character]
        elif (scale := _HAN_SCALES[character]) < 10_000:
            section, digits = section + (digits or 1) * scale, 0
        else:
            total, section, digits = total + (section + digits or 1) * scale, 0, 0
    return total + section + digits
