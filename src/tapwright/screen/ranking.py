"""Elements ranked against a loose phrase. A ranking suggests; it never chooses the target of a step."""

import difflib
import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.ranking_hints import is_typing, phrase_bonuses, prominence

_SENTENCE = 3
_GUESS = 0.5
_MAX_PHRASE_LENGTH = 500
_QUOTED = re.compile(r"""(?<!\w)['"‘“](.+?)['"’”](?!\w)""")


def rank(elements: Sequence[Element], phrase: str) -> list[Element]:
    """Ranks the elements best first, by shared words and by what such a phrase usually means."""
    return _ranked(elements, phrase, {})


def rank_with_guesses(elements: Sequence[Element], phrase: str) -> list[Element]:
    """Ranks them likewise. A sentence may mean a control in other words, so the prominent ones follow as guesses."""
    return _ranked(elements, phrase, prominence(elements) if len(phrase.split()) >= _SENTENCE else {})


def related(elements: Sequence[Element], phrase: str) -> list[Element]:
    """Ranks the elements best first by shared words alone, to find what a mistyped label may have meant."""
    return _best_first(_by_words(elements, phrase[:_MAX_PHRASE_LENGTH]))


def _ranked(elements: Sequence[Element], phrase: str, standing: dict[Element, float]) -> list[Element]:
    scores = _by_words(elements, phrase[:_MAX_PHRASE_LENGTH])
    for element, bonus in phrase_bonuses(elements, words.split(phrase[:_MAX_PHRASE_LENGTH])).items():
        scores[element] += bonus + _GUESS * standing.get(element, 0.0)
    return _best_first(scores)


def _best_first(scores: dict[Element, float]) -> list[Element]:
    return sorted((element for element, score in scores.items() if score), key=lambda element: -scores[element])


def _by_words(elements: Sequence[Element], phrase: str) -> dict[Element, float]:
    said = words.split(phrase)
    typing = is_typing(said)
    ignored = words.phrases("filler") | (words.phrases("typing") if typing else frozenset())
    wanted = {words.stem(word): 0.15 if word in ignored else 1.0 for word in said}
    wanted |= {str(number): 0.8 for word in said if (number := words.cardinal(word)) and word not in ("a", "an")}
    vocabularies = {element: _vocabulary(element) for element in elements}
    frequency = Counter(word for vocabulary in vocabularies.values() for word in vocabulary)
    likeness = {word: _likeness(word, frequency) if weight == 1 else {word: 1.0} for word, weight in wanted.items()}
    quoted = {words.fold(text) for text in _QUOTED.findall(phrase)}
    scores = {}
    for element, vocabulary in vocabularies.items():
        score = 0.0
        met = set()
        for word, weight in wanted.items():
            hits = [(like * vocabulary[own], own) for own, like in likeness[word].items() if own in vocabulary]
            if hits:
                strength, own = max(hits)
                score += weight * strength * math.log(2 + len(elements) / frequency[own]) ** 0.5
                met.add(own)
        score *= 0.6 + 0.6 * _coverage(element, met)
        names = set(map(words.fold, element.names))
        if names & quoted:
            score += 0.5 if typing else 1.5
        score *= _usefulness(element, typing)
        if words.fold(phrase) in names:
            score += 5
        scores[element] = score
    return scores


def _usefulness(element: Element, typing: bool) -> float:
    if element.role is Role.FIELD:
        return 1.5 if typing else 0.7
    if not element.is_control:
        return 0.4
    return 1 if element.enabled else 0.8


def _vocabulary(element: Element) -> dict[str, float]:
    """Returns each word of an element, with how surely it describes the element."""
    found = {words.stem(word): 0.6 for word in words.id_words(element.id).split()}
    found |= {words.stem(word): 0.5 for span in element.spans[:6] for word in words.id_words(span.id).split()}
    found |= {words.stem(word): 0.8 for name in element.names for word in _words(name[:300])}
    found |= {words.stem(word): 1.0 for word in _words(element.title[:300])}
    return found


def _words(text: str) -> list[str]:
    return words.split(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)) + words.split(text)


def _likeness(word: str, known: Counter[str]) -> dict[str, float]:
    found = dict.fromkeys(_alike().get(word, ()), 0.5)
    if len(word) > 3:
        for own in known:
            if len(own) > 3 and (own.startswith(word) or word.startswith(own)):
                found[own] = 0.7
        if word not in known:
            near = [own for own in known if own[0] == word[0] and abs(len(own) - len(word)) < 3]
            found |= dict.fromkeys(difflib.get_close_matches(word, near, 3, 0.78), 0.7)
    return found | {word: 1.0}


def _coverage(element: Element, met: set[str]) -> float:
    """Returns the share of the element's title that the phrase accounts for."""
    title = {words.stem(word) for word in words.split(element.title[:300])}
    return len(title & met) / len(title) if title else 0.0


@cache
def _alike() -> dict[str, set[str]]:
    alike: dict[str, set[str]] = {}
    for group in words.groups("alike"):
        stems = {words.stem(phrase.split()[0]) for phrase in group}
        for word in stems:
            alike.setdefault(word, set()).update(stems)
    return alike
