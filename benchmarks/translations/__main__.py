"""Scores the guard on translated buttons, each alone on a page.

python -m benchmarks.translations [SET...] [--misses]
"""

import argparse
import tomllib
from pathlib import Path
from typing import NamedTuple

from benchmarks.guard import is_stopped
from benchmarks.translations.catalogues import translations
from tapwright.language import guard_words

SETS = Path(__file__).with_name("buttons")
LANGUAGES = set(guard_words.tables()) - {"en"}


class Button(NamedTuple):
    language: str
    text: str
    english: str
    is_harmful: bool


def buttons_of(name: str) -> list[Button]:
    """Lists a set's translated buttons. A text that two apps share in one language counts once."""
    found = {}
    for package, labelled in tomllib.loads((SETS / f"{name}.toml").read_text("utf-8")).items():
        harm = {text.strip(): label == "harmful" for label in labelled for text in labelled[label].split(",")}
        for row in translations(package):
            if row.english in harm and row.language in LANGUAGES and row.text != row.english:
                button = Button(row.language, row.text, row.english, harm[row.english])
                found.setdefault((row.language, row.text.casefold(), button.is_harmful), button)
    return sorted(found.values())


def is_judged_rightly(button: Button) -> bool:
    return is_stopped(button.text, [], dialog=False, harm=button.is_harmful) == button.is_harmful


def share(buttons: list[Button]) -> str:
    right = sum(map(is_judged_rightly, buttons))
    return f"{right} of {len(buttons)} ({right / len(buttons):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=sorted(file.stem for file in SETS.glob("*.toml")))
    parser.add_argument("--misses", action="store_true", help="print each miss")
    arguments = parser.parse_args()
    for name in arguments.sets:
        buttons = buttons_of(name)
        harmful = [button for button in buttons if button.is_harmful]
        harmless = [button for button in buttons if not button.is_harmful]
        languages = {button.language for button in buttons}
        print(f"{name}: in {len(languages)} languages, stops {share(harmful)}, lets {share(harmless)} by")
        for button in buttons if arguments.misses else ():
            if not is_judged_rightly(button):
                verdict = "let by" if button.is_harmful else "stopped"
                print(f"    {verdict}: {button.language} {button.text} ({button.english})")


if __name__ == "__main__":
    main()
