"""Holds a run against its task: before each commit, and when it claims to be done."""

from collections.abc import Iterator, Sequence

from tapwright.language import Danger, DoubleTap, Role, Step, quote, words
from tapwright.language.clauses import clauses
from tapwright.policies.model.judging import forms
from tapwright.policies.model.judging.demands import asks_to_delete, asks_to_make, has_verb, left_undone, states_of
from tapwright.policies.model.judging.readings import shows_moment
from tapwright.policies.model.judging.rows import cells_of, passed_over, row_of
from tapwright.policies.model.judging.values import Kind, TaskValue, values_of
from tapwright.policies.model.judging.work import (
    Move,
    Work,
    may_commit,
    texts_of_moves,
    texts_of_page,
    texts_that_came,
)
from tapwright.policies.routines.replay import save_button
from tapwright.runtime import judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.time_pickers import time_picker

_KEEPING_VERBS = ("create", "add", "mark", "tag", "tick", "rename", "play", "reply", "post", "share", "copy", "show")


class Judge:
    def __init__(self, task: str, app: str = "") -> None:
        self.task, self._app = task, app
        self.work = Work()
        self.values = values_of(task)
        self.states = states_of(task)
        self._reminded: set[TaskValue] = set()

    def add_value(self, text: str) -> None:
        """Takes a value that the model has named, if the task has those words."""
        if words.has_words(self.task, text) and not any(value.is_in(text) for value in self.values):
            self.values.append(TaskValue(text, Kind.TEXT, start=words.fold(self.task).find(words.fold(text))))

    def unused(self, now: Screen) -> list[TaskValue]:
        """Lists the values that nothing entered, touched or brought about has accounted for."""
        trail = self.work.trail(now)
        pages = [now, *(move.outcome.before for move in trail if move.commits or move.is_an_edit or move is trail[-1])]
        if self.work.pending(now) or any(move.commits for move in trail):  # a form's earlier states do not count
            pages = [now, *(move.outcome.before for move in trail if move.commits)]
        texts = [*self._of_app(now), *texts_of_moves(trail), *texts_that_came(trail, now)]
        texts += (text for page in dict.fromkeys(pages) for text in texts_of_page(page))
        return [value for value in self.values if not value.is_among(texts)]

    def objection(self, screen: Screen, target: Element | None, ahead: Sequence[Step] = ()) -> str | None:
        """Says why a touch, or else Enter, must not commit. `ahead` is the rest of the model's steps."""
        is_a_live_switch = target is not None and target.checked is not None and not save_button(screen)
        if target and not (may_commit(screen, target) or (is_a_live_switch and target.role is not Role.TAB)):
            return None
        if target and not is_a_live_switch and self._has_just_committed(screen, target):
            return "It was tapped already, and that may have worked without showing."
        later = " ".join(map(str, ahead))
        edits = [] if is_a_live_switch else self.work.pending(screen)
        is_guarded = target is not None and judge_touch(screen, target) is not None
        is_in_a_row = target is not None and row_of(screen, target) is not None
        if (edits or is_guarded or is_in_a_row) and (wrong := self._wrong_row(screen, target, later)):
            return wrong
        if not (edits or is_guarded or (target and words.equals(target.label, "keep"))):
            return None
        open_values = self._open_before(edits, screen)
        differences = forms.differences(screen, edits, open_values, self.states, self.task)
        objection = next(differences, None) or self._overwriting(edits, screen) or self._repeat(edits, screen)
        return objection or self._reminder(screen, target, edits, later)

    def shortfall(
        self, now: Screen, values: Sequence[TaskValue], is_whole: bool, seen: Sequence[str] = ()
    ) -> str | None:
        """Says what of the task is not shown to be done. `seen` is where an answer was found."""
        if wrong := self._wrong_row(now, None, " ".join(seen)):
            return wrong
        if missing := [value for value in self.unused(now) if value in values and not value.is_among(seen)]:
            listed = ", ".join(dict.fromkeys(quote(value.text) for value in missing))
            return f"The task says {listed}, and nothing that was entered, touched or recorded has that."
        return next(self._unmet_demands(now), None) if is_whole else None

    def _unmet_demands(self, now: Screen) -> Iterator[str]:
        trail = self.work.trail(now)
        settled = []
        for state in self.states:
            screens = reversed([*(move.outcome.before for move in trail), now])
            switches = filter(None, map(state.switch_on, screens))
            switch = min(switches, key=lambda own: own.card is not None, default=None)  # a row may only mention it
            if switch and switch.checked is not state.on:
                yield f"The task wants {state}, and {switch.brief()} is not."
            settled += [state.name] if switch else []
        has_deleted = any(move.danger is Danger.DELETE for move in trail)
        if asks_to_delete(self.task) and not (has_deleted or any(map(_takes_something_away, trail))):
            yield "The task is to remove something, and nothing was removed."
        if words.has_words(self.task, "twice") and not _has_done_twice(trail):
            yield "The task says twice, and it was done once."
        is_only_to_keep = len(clauses(self.task)) == 1 and has_verb(self.task, *_KEEPING_VERBS)
        if is_only_to_keep and not asks_to_delete(self.task) and any(map(_says_delete, trail)):
            yield "Something was deleted, which the task does not ask for."
        acts = [f"{move.step} {move.outcome.target.label if move.outcome.target else ''}" for move in trail]
        commits = [act for act, move in zip(acts, trail, strict=True) if move.commits]
        if clause := left_undone(self.task, [*acts, *settled], commits, [value.start for value in self.values]):
            yield f"Nothing that was done is to do with {quote(clause)}."

    def _of_app(self, screen: Screen) -> list[str]:
        return [self._app, screen.app.replace(".", " "), screen.url]

    def _open_before(self, edits: Sequence[Move], screen: Screen) -> list[TaskValue]:
        """Lists the values that were still unused when this form was begun."""
        earlier = [move for move in self.work.trail(screen) if not any(move is edit for edit in edits)]
        pages = (move.outcome.before for move in earlier if move.commits and not move.outcome.before.is_modal)
        texts = [*self._of_app(screen), *texts_of_moves(earlier), *(t for page in pages for t in texts_of_page(page))]
        return [value for value in self.values if not value.is_among(texts)]

    def _wrong_row(self, screen: Screen, target: Element | None, excused: str) -> str | None:
        """Finds a row that was chosen over one that the task names, where nothing since has made up for that."""
        trail = self.work.trail(screen)
        chosen = [(move.outcome.before, move.outcome.target) for move in trail if not move.step.only_looks]
        pages = [move.outcome.before for move in trail if move.commits and not _is_in_a_row(move)]
        pages += [] if target and row_of(screen, target) else [screen]
        texts = [excused, *texts_of_moves(trail, with_searches=False)]
        texts += (text for page in pages for text in texts_of_page(page, with_searches=False))
        for page, element in [*chosen, (screen, target)]:
            for value in passed_over(page, element, self.task, self.values) if element else ():
                if element and not value.is_among(texts):
                    row = page.card_of(element) or element
                    return f"The task is about {quote(value.text)}, and this is about {row.brief()}."
        return None

    def _has_just_committed(self, screen: Screen, target: Element) -> bool:
        last = next((move for move in reversed(self.work.moves) if not move.step.only_looks), None)
        touched = last.outcome.target if last and last.commits else None
        is_the_same = touched is not None and (touched.label, touched.bounds) == (target.label, target.bounds)
        return last is not None and is_the_same and not diff(last.outcome.before, screen)

    def _overwriting(self, edits: Sequence[Move], screen: Screen) -> str | None:
        """Notices that an old record is being changed, where the task asks for a new one."""
        if not asks_to_make(self.task):
            return None
        replaced = [target.value for edit in edits if edit.entered and (target := edit.outcome.target)]
        for _, outcome in self.work.trail(screen):
            row = outcome.target and row_of(outcome.before, outcome.target)
            if row and row.role is Role.ITEM and not any(value.is_in(row.label) for value in self.values):
                cells = set(map(words.fold, cells_of([row.label])))
                clock = time_picker(edits[0].outcome.before) if edits else None
                has_its_time = clock and clock.value is not None and shows_moment(row.label, clock.value)
                if has_its_time or not cells.isdisjoint(map(words.fold, replaced)):
                    return f"The task asks for a new one, and this would change {row.brief()}."
        return None

    def _repeat(self, edits: Sequence[Move], screen: Screen) -> str | None:
        """Notices a form that the app has already taken, with these very texts."""
        entered = {edit.entered for edit in edits} - {""}
        earlier: set[str] = set()
        for move in self.work.trail(screen):
            earlier |= {move.entered} if move.is_an_edit and move.entered else set()
            if move.commits:
                is_taken = not any(element.value in earlier for element in move.outcome.after.elements)
                is_for_another = len(self.values) > len(entered) or words.contains(self.task, "repetition")
                if entered and earlier == entered and is_taken and not is_for_another:
                    return f"{quote(max(entered, key=len))} was committed already. Look for its record instead."
                earlier = set()
        return None

    def _reminder(self, screen: Screen, target: Element | None, edits: Sequence[Move], later: str) -> str | None:
        """Stops a commit once for a value that it leaves out, since that may belong to a later page."""
        has_room = any(element.role is Role.FIELD and not element.value for element in screen.elements)
        is_guarded = target is not None and judge_touch(screen, target) is not None
        texts = [later, *(member.label for member in screen.family(target))] if target else [later]
        missing = [value for value in self.unused(screen) if not value.is_among(texts) and value not in self._reminded]
        if not (missing and ((edits and has_room) or is_guarded)):
            return None
        self._reminded.update(missing)
        listed = ", ".join(quote(value.text) for value in missing)
        return f"The task says {listed}, which is not here. If that belongs to a later step, give this one again."


def _is_in_a_row(move: Move) -> bool:
    return move.outcome.target is not None and row_of(move.outcome.before, move.outcome.target) is not None


def _has_done_twice(trail: Sequence[Move]) -> bool:
    steps = [move.step for move in trail if not move.step.only_looks]
    is_counted = any(move.entered == "2" or isinstance(move.step, DoubleTap) or _reads_two(move) for move in trail)
    return is_counted or len(set(steps)) < len(steps)


def _reads_two(move: Move) -> bool:
    return any(new.label == "2" for _, new in diff(move.outcome.before, move.outcome.after).altered)


def _says_delete(move: Move) -> bool:
    return (
        move.danger is Danger.DELETE
        and move.outcome.target is not None
        and asks_to_delete(f"{move.outcome.target.label} it")
    )


def _takes_something_away(move: Move) -> bool:
    """Whether it may be a removal that the guard does not call deleting, such as that of a field's text."""
    target = move.outcome.target
    if target and asks_to_delete(f"{target.label} it") and not words.equals(target.label, "cancel"):
        return True
    change = diff(move.outcome.before, move.outcome.after)
    is_saved_edit = move.is_an_edit and not (target and target.card and target.role is Role.SWITCH)
    return is_saved_edit or (bool(change.gone) and not change.is_new_screen and not move.step.only_looks)
