"""Lengths of time as people say them. A duration's value is its seconds."""

import re
from decimal import Decimal

from tapwright.language.values.numerals import NUMBER, in_digits

SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
"""By the first letter of each unit."""
UNIT = r"(?:days?|h(?:ou)?rs?|min(?:ute)?s?|sec(?:ond)?s?)"

_FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25"), "three quarters": Decimal("0.75")}
_PART = re.compile(
    rf"(?:(?:an? )?(?P<fraction>half|three quarters|quarter)[ -](?:of )?(?:an? )?"
    rf"|(?P<count>{NUMBER}|an?(?= ))(?P<half_before> and a half)?(?: more| extra)?[ -]?)"
    rf"(?P<unit>{UNIT}|(?<=\d)[hms])(?![a-z])(?P<half_after> and a half\b)?",
    re.IGNORECASE,
)
_ONE = re.sub(r"\?P<\w+>", "?:", _PART.pattern)
DURATION = rf"(?:the next )?{_ONE}(?:,? ?(?:and )?{_ONE})*|the next {UNIT}"


def read_duration(said: str) -> str | None:
    total = Decimal()
    units = []
    for part in _PART.finditer(re.sub(rf"(?i)^the next (?={UNIT}$)", "a ", said)):
        count = _FRACTIONS[part["fraction"].lower()] if part["fraction"] else _count(part["count"])
        if part["half_before"] or part["half_after"]:
            count += _FRACTIONS["half"]
        units.append(SECONDS[part["unit"][0].lower()])
        total += count * units[-1]
    is_one_length = units == sorted(set(units), reverse=True)  # as "5 minutes and 3 minutes" is not
    return str(int(total)) if total > 0 and total == int(total) and is_one_length else None


def _count(said: str) -> Decimal:
    return Decimal(re.sub(r",(?=\d{3}$)", "", in_digits(said) or "0").replace(",", "."))
