"""Two lessons for one wording, whose steps differ because the app did."""

from dataclasses import replace

from tapwright.knowledge.routines import SLOT, Action, Line, Routine, with_texts
from tapwright.language import Role, Set, words
from tapwright.learning.demonstration import Demonstration
from tapwright.policies.routines import targets
from tapwright.runtime.guard import judge_touch
from tapwright.screen.resolve import matches


def have_same_wording(one: Routine, other: Routine) -> bool:
    return [words.fold(SLOT.sub("{}", one.phrases[0]))] == [words.fold(SLOT.sub("{}", p)) for p in other.phrases]


def reconciled(old: Routine, new: Routine, shown: Demonstration) -> Routine | None:
    """None where the new lesson corrects the old one."""
    names = dict(zip(*([name for name, _ in SLOT.findall(r.phrases[0])] for r in (new, old)), strict=True))

    def renamed(action: Action) -> Action:
        return with_texts(action, lambda text: SLOT.sub(lambda slot: f"{{{names[slot[1]]}{slot[2] or ''}}}", text))

    taught = [replace(line, action=renamed(line.action), others=tuple(map(renamed, line.others))) for line in new.lines]
    lines = _with_other_labels(old.lines, taught, shown) or _behind_any_tab(old.lines, taught, shown)
    begins_on = tuple(label for label in old.begins_on if label in new.begins_on)
    slots = {own: new.slots[name] for name, own in names.items()}
    examples = tuple(dict.fromkeys((*old.examples, *new.examples)))
    return replace(old, lines=lines, slots=slots, begins_on=begins_on, examples=examples) if lines else None


def _with_other_labels(old: tuple[Line, ...], new: list[Line], shown: Demonstration) -> tuple[Line, ...]:
    """An old label stays as the next to try, unless the teacher saw it and chose another."""
    if [_unlabelled(line) for line in old] != [_unlabelled(line) for line in new]:
        return ()
    lines = []
    for was, now in zip(old, new, strict=True):
        kept = [action for action in (was.action, *was.others) if action not in (now.action, *now.others)]
        if any(SLOT.search(targets.of(action).label) for action in (*kept, *[now.action] * bool(kept))):
            return ()
        for action in kept:
            wanted = targets.of(targets.strict(action))
            if any(matches(move.before, wanted, lambda element: element.is_control) for move in shown.moves):
                return ()
        lines.append(replace(now, others=(*now.others, *kept)))
    return tuple(lines)


def _behind_any_tab(old: tuple[Line, ...], new: list[Line], shown: Demonstration) -> tuple[Line, ...]:
    """What the task names was under one tab the first time, and under another the second."""
    tabs = {e.title for move in shown.moves for e in move.before.elements if e.role is Role.TAB}

    def rest(lines: tuple[Line, ...] | list[Line]) -> list[Line]:
        return [line for line in lines if not (isinstance(line.action, Set) and targets.of(line.action).label in tabs)]

    if any(judge_touch(move.before, move.target) for move in shown.moves if move.target):
        return ()  # what is paid for, sent or deleted must be under the tab that was shown
    mine, theirs = rest(new), rest(old)
    is_same = [line.action for line in mine] == [line.action for line in theirs]
    if not (is_same and mine and SLOT.fullmatch(targets.of(mine[0].action).label)) or len(old) == len(new) == len(mine):
        return ()
    return replace(mine[0], modifiers=mine[0].modifiers | {"anywhere"}), *mine[1:]


def _unlabelled(line: Line) -> Action:
    return targets.relabelled(line.action, "?")
