"""What a task is about, as far as its words alone say."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from tapwright.language import words
from tapwright.language.clauses import QUOTED
from tapwright.language.spec import content_stems
from tapwright.language.values import numbers_in
from tapwright.policies.model.spec import is_question

_NOT_A_THING = ("verb", "command", "cart", "search", "add", "wish", "opening", "constraint", "denial", "preposition")
_ALSO_NO_THING = ("unit", "plain_word", "cardinal", "asked_for", "state", "no_name", "naming", "same_name", "row_noun")


@dataclass(frozen=True)
class Asked:
    task: str

    @cached_property
    def topics(self) -> list[str]:
        """Lists the runs of words that name things, such as "wheat flour". Any of them may be worth a search."""
        phrases = (phrase for kind in (*_NOT_A_THING, *_ALSO_NO_THING) for phrase in words.phrases(kind))
        idle = {word for phrase in phrases for word in words.split(phrase) if phrase == word or " " in phrase}
        tokens = re.findall(r"[^\W\d_]+|\S", re.sub(QUOTED, '"', self.task))

        def is_a_thing(token: str) -> bool:
            return len(token) > 2 and bool(content_stems(token)) and words.fold(token) not in idle

        return [" ".join(run) for is_thing, run in groupby(tokens, is_a_thing) if is_thing]

    @cached_property
    def size(self) -> str:
        return next((value.text for value in numbers_in(self.task) if value.unit), "")

    @cached_property
    def count(self) -> str:
        return next((value.text for value in numbers_in(self.task) if not value.unit), "")

    @cached_property
    def is_question(self) -> bool:
        return is_question(self.task)

    @cached_property
    def is_by_rank(self) -> bool:
        """True if the task asks for the cheapest, the latest or the like, which code cannot check."""
        return not words.group("constraint", "choice").isdisjoint(words.split(self.task))

    def says(self, *meanings: str) -> bool:
        """True if the task has a verb with one of these meanings."""
        plain = re.sub(QUOTED, "", self.task)
        return any(words.has_words(plain, verb) for meaning in meanings for verb in words.group("verb", meaning))

    def is_about(self, text: str) -> bool:
        return not content_stems(" ".join(self.topics)).isdisjoint(content_stems(text))

    def share_of(self, text: str) -> int:
        return len(content_stems(self.task) & content_stems(text))
