"""What a task asks for besides its values: a switch's state, a removal, and something for each of its words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tapwright.language import Danger, Role, quote, words
from tapwright.language.clauses import clauses
from tapwright.language.spec import Effect, TaskSpec, content_stems, has_verb
from tapwright.runtime import Transition
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.verify.forms import is_from_task, switch_for, unmet_states


def unmet_demands(spec: TaskSpec, trail: Sequence[Transition], now: Screen) -> Iterator[str]:
    screens = [*(one.before for one in trail), now]
    yield from unmet_states(spec, screens)
    if spec.effect is Effect.DELETE and not any(map(_takes_something_away, trail)):
        yield "The task is to remove something, and nothing was removed."
    if spec.effect in (Effect.CREATE, Effect.UPDATE, Effect.GO) and any(map(_is_a_delete, trail)):
        yield "Something was deleted, which the task does not ask for."
    if words.has_words(spec.text, "twice") and not _has_done_twice(trail):
        yield "The task says twice, and it was done once."
    settled = [state.name for state in spec.states if any(switch_for(screen, state) for screen in screens)]
    if clause := _left_undone(spec, trail, settled):
        yield f"Nothing that was done is to do with {quote(clause)}."
    yield from uncovered_words(spec, trail, now)


def uncovered_words(spec: TaskSpec, trail: Sequence[Transition], now: Screen) -> Iterator[str]:
    """Finds a word of the task that is no verb, no value and no word of the app, where it may be a missed value.

    That is so if the run entered a text that the task lacks, or left a field empty and a preposition marks the word.
    """
    edits = [one for one in trail if one.edits and one.entered]
    screens = [*(one.before for one in trail), now]
    met = content_stems(" ".join([*spec.texts, *(text for s in screens for e in s.elements for text in e.contents)]))
    met |= content_stems(" ".join(one.entered for one in trail))
    earlier = {text for one in trail for element in one.before.elements for text in element.texts}
    texts = (one.entered for one in edits if not is_from_task(spec, one.entered) and one.entered not in earlier)
    asked = content_stems(spec.text)
    invented = [text for text in texts if any(map(str.isalpha, text)) and asked.isdisjoint(content_stems(text))]
    forms = [one.before for one in trail if one.commits] or [now]
    has_room = bool(edits) and any(e.role is Role.FIELD and not e.value for form in forms for e in form.elements)
    for clause in clauses(spec.text):
        said = words.split(clause.text)
        for before, word in pairwise(said):
            is_marked = has_room and words.equals(before, "preposition") and word == said[-1]
            if (invented or is_marked) and content_stems(word) and not (words_like(word) & met or _is_stock(word)):
                instead = f", and {quote(invented[0])} is not in the task" if invented else ""
                yield f"The task says {quote(word)}, which nothing has used{instead}."


def words_like(text: str) -> set[str]:
    """Gives the stems of a text's words, and of those that a control may have in their place."""
    groups = (group for kind in ("alike", "verb", "noun") for group in words.groups(kind))
    alike = (" ".join(group) for group in groups if any(words.has_words(text, phrase) for phrase in group))
    return content_stems(" ".join([text, *alike]))


def _is_stock(word: str) -> bool:
    return any(
        words.equals(word, kind) for kind in ("cardinal", "verb", "noun", "command", "preposition", "plain_word")
    )


def _left_undone(spec: TaskSpec, trail: Sequence[Transition], settled: Sequence[str]) -> str | None:
    """Finds a later clause that has no value, and no word like those of any step."""
    acts = {one: f"{one.step} {one.target.label if one.target else ''}" for one in trail}
    done = content_stems(" ".join([*settled, *(act for one, act in acts.items() if not one.commits)]))
    committed = content_stems(" ".join(act for one, act in acts.items() if one.commits))
    for clause in clauses(spec.text)[1:]:
        has_a_value = any(clause.start <= value.start < clause.end for value in spec.values)
        is_an_act = words.starts_with(clause.text, "command") and not words.starts_with(clause.text, "no_act")
        is_to_commit = words.contains(clause.text, "committing") or has_verb(clause.text, "delete", "post", "add")
        is_committed = content_stems(clause.text) & committed or (committed and is_to_commit)
        if is_an_act and not (has_a_value or is_committed or done & words_like(clause.text)):
            return clause.text
    return None


def _has_done_twice(trail: Sequence[Transition]) -> bool:
    steps = [one.step for one in trail if not one.step.only_looks]
    counters = (new.label for one in trail for _, new in diff(one.before, one.after).altered)
    is_counted = "2" in (*counters, *(one.entered for one in trail))
    return is_counted or len(set(steps)) < len(steps)


def _is_a_delete(one: Transition) -> bool:
    return one.danger is Danger.DELETE and one.target is not None and has_verb(one.target.label, "delete")


def _takes_something_away(one: Transition) -> bool:
    """True for a delete, and for a removal that needs no consent, such as that of a field's text."""
    if one.danger is Danger.DELETE or (one.target and has_verb(one.target.label, "delete")):
        return not (one.target and words.equals(one.target.label, "cancel"))
    is_saved_edit = one.edits and not (one.target and one.target.card and one.target.role is Role.SWITCH)
    return is_saved_edit or (bool(diff(one.before, one.after).gone) and not one.leaves_page and not one.step.only_looks)
