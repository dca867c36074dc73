"""The matcher of wordings. It proposes values for a phrase's slots, and is sure only if every word is accounted for."""

from tapwright.language.wording.alignment import Blank
from tapwright.language.wording.implied import command_in
from tapwright.language.wording.matcher import Reading, read
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.phrasing import Phrasing
from tapwright.language.wording.sentence import sentence_of
from tapwright.language.wording.shortlist import has_terms_of, has_words_of, shortlist
from tapwright.language.wording.texts import UNCLEAR_END, Use
from tapwright.language.wording.understanding import Understanding, understand, understand_exactly
from tapwright.language.wording.vetting import asks_for_more, may_mean

__all__ = [
    "UNCLEAR_END",
    "Blank",
    "Pattern",
    "Phrasing",
    "Reading",
    "Understanding",
    "Use",
    "asks_for_more",
    "command_in",
    "has_terms_of",
    "has_words_of",
    "may_mean",
    "read",
    "sentence_of",
    "shortlist",
    "understand",
    "understand_exactly",
]
