"""The texts by which a drop-down says that nothing is chosen. They are all one value."""

import re

from tapwright.language import words

NO_CHOICE = "(no choice)"

_AS_A_PROMPT = re.compile(r"[\W_]*|[-–—].*[-–—]|.*(\.\.\.|…)")
_WORDS = re.compile(
    r"none|n a|not (set|specified|selected)|no (selection|choice)|(please )?(select|choose|pick)( (an?|one|your)\b.*)?"
    r"|keine?( auswahl)?|bitte (aus)?wahlen|aucune?|choisir|ningun[oa]|seleccion(e|ar)|nenhuma?|nessun[oa]|geen"
)


def is_no_choice(text: str) -> bool:
    return bool(_AS_A_PROMPT.fullmatch(words.tidy(text)) or _WORDS.fullmatch(" ".join(words.split(text))))
