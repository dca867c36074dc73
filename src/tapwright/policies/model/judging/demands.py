"""What a task asks for besides its values: a switch's state, a removal, and something for each of its clauses."""

from collections.abc import Sequence
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.language.clauses import clauses
from tapwright.policies.model.judging.values import telling_words
from tapwright.policies.skills.registry import switch_in
from tapwright.screen import Element, Screen


class State(NamedTuple):
    name: str
    on: bool

    def switch_on(self, screen: Screen) -> Element | None:
        """Finds the one switch whose label has the most of its words."""
        wanted = set(map(words.root, words.split(self.name))) - words.phrases("filler")
        switches = [e for e in screen.elements if e.checked is not None and e.role is not Role.TAB]
        shares = [len(wanted.intersection(map(words.root, words.split(e.label)))) for e in switches]
        best = max(shares, default=0)
        return switches[shares.index(best)] if best and shares.count(best) == 1 else None

    def __str__(self) -> str:
        return f"{self.name} {'on' if self.on else 'off'}"


def states_of(task: str) -> list[State]:
    return [State(*asked) for clause in clauses(task) if (asked := switch_in(clause.text))]


def has_verb(task: str, *meanings: str) -> bool:
    """Whether a clause of the task opens with a verb that has one of these meanings."""
    verbs = [verb for meaning in meanings for verb in words.group("verb", meaning)]
    return any(words.fold(f"{clause.text} ").startswith(f"{verb} ") for clause in clauses(task) for verb in verbs)


def asks_to_delete(task: str) -> bool:
    return has_verb(task, "delete")


def asks_to_make(task: str) -> bool:
    """Whether it is to make a new thing, as "set an alarm" is and "set the price" is not."""
    return has_verb(task, "create") and not {"a", "an", "new", "another"}.isdisjoint(words.split(task)[1:4])


def left_undone(task: str, acts: Sequence[str], commits: Sequence[str], starts_of_values: Sequence[int]) -> str | None:
    """Finds a later clause that has no value, and no word like those of any act. `commits` are some of the acts."""
    done = telling_words(" ".join(act for act in acts if act not in commits))
    for clause in clauses(task)[1:]:
        has_a_value = any(clause.start <= start < clause.end for start in starts_of_values)
        is_an_act = words.starts_with(clause.text, "command") and not words.starts_with(clause.text, "no_act")
        is_to_commit = words.contains(clause.text, "committing") or has_verb(clause.text, "delete", "post", "add")
        is_committed = telling_words(clause.text) & telling_words(" ".join(commits)) or (commits and is_to_commit)
        is_done = has_a_value or is_committed or done & words_like(clause.text)
        if is_an_act and not is_done:
            return clause.text
    return None


def words_like(text: str) -> set[str]:
    """Gives the stems of a text's words, and of those that a control may have in their place."""
    groups = (group for kind in ("alike", "verb", "noun") for group in words.groups(kind))
    alike = (" ".join(group) for group in groups if any(words.has_words(text, phrase) for phrase in group))
    return telling_words(" ".join([text, *alike]))
