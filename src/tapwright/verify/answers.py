"""Checks that an answer was shown, and that it was shown of the task's subject."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tapwright.language import Call, Role, quote, words
from tapwright.language.spec import TaskSpec, TaskValue, content_stems
from tapwright.language.values import Value
from tapwright.runtime import Transition
from tapwright.runtime.transition import contents_of
from tapwright.screen import Element, Screen
from tapwright.verify.subject import cells_of
from tapwright.verify.trail import texts_of_page, texts_of_steps, trail_of

_YES_OR_NO = frozenset({"yes", "no", "none", "nothing", "nobody", "not"})


class Source(NamedTuple):
    """A text that was seen, and that an answer may come from."""

    text: str
    row: tuple[str, ...] = ()
    """The texts of its row, if it is in a list."""
    page: tuple[str, ...] = ()
    is_worked_out: bool = False


class Unfounded(Exception):
    """Says why an answer is not to be trusted."""


class AnswerCheck:
    def __init__(
        self, spec: TaskSpec, values: Sequence[TaskValue], transitions: Sequence[Transition], now: Screen
    ) -> None:
        self._task, self._values = spec.text, values
        self._asked = content_stems(spec.text)
        self._way = list(texts_of_steps([one for one in trail_of(transitions, now) if not one.step.only_looks], False))
        self._sources = list(_sources(transitions, now))
        self._rows = list(dict.fromkeys(source.row for source in self._sources if source.row))

    def sources_of(self, answer: str) -> list[Source]:
        """Finds where each fact of an answer was shown, or raises `Unfounded`."""
        figures = [own for own in _figures(answer) if not own.is_in(self._task)]
        found = [self._source_of_figure(figure) for figure in figures]
        said = [word for word in re.findall(r"[^\W\d_]{3,}", answer) if content_stems(word) - self._asked]
        seen = {word: own for word in said if (own := [s for s in self._sources if words.has_words(s.text, word)])}
        for word, sources in seen.items():
            fitting = next(filter(self._is_of_subject, sources), None)
            if fitting is None and (word[0].isupper() or len(seen) == 1) and word.lower() not in _YES_OR_NO:
                raise Unfounded(self._elsewhere(word, sources[0]))
            found += [fitting] if fitting and (word[0].isupper() or not figures) else []
        if not found and _YES_OR_NO.isdisjoint(words.split(answer)):
            whole = [source for source in self._sources if words.has_words(answer, source.text)]
            found = list(filter(self._is_of_subject, whole))[:1]
            if not found:
                raise Unfounded("No screen showed that answer.")
        return list(dict.fromkeys(found))

    def _source_of_figure(self, value: Value) -> Source:
        figure = value.text
        sources = [source for source in self._sources if value.is_in(source.text)]
        if words.contains(self._task, "reckoning"):
            sources = [source for source in sources if self._is_a_tally(source, figure)]
            if not sources:
                raise Unfounded(f"No screen gave {figure} as that figure. Work it out with `count` or `add up`.")
        if not sources:
            raise Unfounded(f"The answer has the number {figure}, which no screen showed.")
        if (fitting := next(filter(self._is_of_subject, sources), None)) is None:
            raise Unfounded(self._elsewhere(figure, sources[0]))
        return fitting

    def _is_a_tally(self, source: Source, figure: str) -> bool:
        """Whether a figure is a count or a total, and not one that some row happens to have."""
        is_alone = len(words.split(words.PRICE.sub("", source.text).replace(figure, ""))) == 0
        is_captioned = bool(self._asked & content_stems(source.text))
        is_of_a_named_row = bool(self._asked & content_stems(" ".join(source.row)))
        is_one_of_several = sum(self._share(row) >= self._share(source.row) for row in self._rows) > 1
        is_on_its_page = bool(self._asked & content_stems(" ".join(source.page)))
        if not source.row:
            return source.is_worked_out or is_captioned or is_on_its_page
        return is_of_a_named_row and not is_one_of_several and (is_alone or is_captioned)

    def _is_of_subject(self, source: Source) -> bool:
        if source.is_worked_out:
            return True
        context = [source.text, *source.row, *source.page, *self._way]
        if not all(value.is_among(context) for value in self._values):
            return False
        if not source.row:
            return True
        is_by_rank = not words.group("constraint", "choice").isdisjoint(words.split(self._task))
        is_about_it = self._share(source.row) or self._asked & content_stems(" ".join([*self._way, *source.page]))
        rivals = (row for row in self._rows if self._is_better(row, source.row, is_by_rank))
        return bool(is_about_it or is_by_rank) and not any(rivals)

    def _is_better(self, rival: tuple[str, ...], row: tuple[str, ...], is_by_rank: bool) -> bool:
        """Whether another row has more of the task's values or words, or the same words as its whole name."""
        if self._held(rival) != self._held(row):
            return self._held(rival) > self._held(row)
        has_its_name = words.has_words(self._task, cells_of(rival)[0])
        lacks_its_name = not words.has_words(self._task, cells_of(row)[0])
        if is_by_rank or not self._share(rival) - content_stems(" ".join(self._way)):
            return False
        is_as_good = self._share(rival) == self._share(row)
        return self._share(rival) > self._share(row) or (is_as_good and has_its_name and lacks_its_name)

    def _held(self, row: Sequence[str]) -> set[TaskValue]:
        return {value for value in self._values if any(map(value.is_in, row))}

    def _share(self, row: Sequence[str]) -> set[str]:
        return self._asked & content_stems(" ".join(row))

    def _elsewhere(self, fact: str, source: Source) -> str:
        place = quote((source.row[0] if source.row else source.text)[:80])
        return f"The answer's {quote(fact)} is from {place}, and nothing shows that the task is about that."


def _sources(transitions: Sequence[Transition], now: Screen) -> Iterator[Source]:
    """Yields the latest first. What the run itself typed is no source."""
    for one in reversed(transitions):
        if isinstance(one.step, Call) and one.answer and not re.search(r"\n| \| ", one.answer):
            yield from [Source(one.answer, is_worked_out=True)] if one.is_proven else ()
        elif isinstance(one.step, Call) and one.answer:  # a whole list, a row on each line
            for line in one.answer.splitlines():
                yield from (Source(cell, (line,), tuple(texts_of_page(one.before))) for cell in line.split(" | "))
    typed = {one.entered for one in transitions}
    screens = (screen for one in reversed(transitions) for screen in (one.after, one.before))
    for screen in dict.fromkeys([now, *screens]):
        page = tuple(texts_of_page(screen, with_searches=False))
        for element in filter(_tells_something, screen.elements):
            row = screen.row_of(element)
            texts = [element.value] if element.role is Role.FIELD else [*element.texts, element.value, *element.unseen]
            own_row = tuple(contents_of(row)) if row else ()
            shown = (words.tidy(text) for text in texts if text and not (element.value == text and text in typed))
            yield from (Source(text, own_row, page) for text in shown)


def _tells_something(element: Element) -> bool:
    """A button that is only a number is something to press, as a page's number is."""
    return not (element.role is Role.BUTTON and element.label.isdecimal() and not element.card)


def _figures(text: str) -> list[Value]:
    return [Value.parse(figure) for figure in re.findall(r"\d(?:[\d.,:/-]*\d)?", text)]
