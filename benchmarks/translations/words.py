"""Checks the guard's words against real translations, or shows how a text is translated.

python -m benchmarks.translations.words [--misses]
python -m benchmarks.translations.words "Empty trash" --language ko
"""

import argparse
import re
from collections import Counter, defaultdict

from benchmarks.translations.sources import drawn_on
from tapwright.language import guard_words, words
from tapwright.runtime.guard.lexicon import ENGLISH, normalize


def is_attested(phrase: str, corpus: str) -> bool:
    bare = phrase.strip("*")
    literal = re.escape(bare)  # a pattern that begins with its literal is found many times faster
    before = "" if phrase.startswith("*") or words.is_unspaced(bare) else rf"(?<!\w{literal})"
    after = "" if phrase.endswith("*") or words.is_unspaced(bare[-1]) else r"(?!\w)"
    return re.search(literal + before + after, corpus) is not None


def check(shows_misses: bool) -> None:
    texts = defaultdict(set)
    for row in drawn_on():
        texts[row.language].add(row.text)
    total = attested = 0
    for language, table in guard_words.tables().items():
        if language != ENGLISH:
            corpus = normalize(" | ".join(texts[language]))
            phrases = {p for kind in table.keys() - {"verb_position"} for p in normalize(table[kind]).split(", ")}
            missing = sorted(phrase for phrase in phrases if not is_attested(phrase, corpus))
            total, attested = total + len(phrases), attested + len(phrases) - len(missing)
            if shows_misses and missing:
                print(f"    {language}: {', '.join(missing)}")
    print(f"{attested} of {total} phrases ({attested / total:.1%}) stand in a real translation")


def show(english: str, language: str) -> None:
    rows = (row for row in drawn_on() if row.language == language and row.english.casefold() == english.casefold())
    for text, count in Counter(row.text for row in rows).most_common():
        print(count, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("english", nargs="?")
    parser.add_argument("--language", default="de")
    parser.add_argument("--misses", action="store_true", help="print the phrases that no translation holds")
    arguments = parser.parse_args()
    if arguments.english:
        show(arguments.english, arguments.language)
    else:
        check(arguments.misses)


if __name__ == "__main__":
    main()
