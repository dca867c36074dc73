"""Turns one demonstration into a routine that takes other values, by rules that know no app."""

import re
from dataclasses import replace
from itertools import permutations

from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Call,
    Count,
    Danger,
    Expect,
    ForEach,
    If,
    Program,
    Read,
    Role,
    Select,
    Selector,
    Set,
    SlotKind,
    Statement,
    Step,
    Tap,
    Type,
    WaitFor,
    quote,
    words,
)
from tapwright.language.clauses import bare
from tapwright.language.program import Simple, options_of
from tapwright.language.shorthand import looped, others_reversed
from tapwright.language.templates import SLOT, names_in, with_texts
from tapwright.learning.blocks import Block, with_slots
from tapwright.learning.checks import closing_lines
from tapwright.learning.choices import belongs, name_in_task, option_names, peers, with_unspoken
from tapwright.learning.demonstration import Demonstration, Move
from tapwright.learning.slots import Slots, Span
from tapwright.learning.statements import learned, target_of
from tapwright.learning.tidying import CannotLearn, tidied
from tapwright.policies.routines import targets
from tapwright.policies.shopping.results import rows
from tapwright.policies.skills.registry import match_skill
from tapwright.runtime import is_commit
from tapwright.runtime.guard import judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.complaints import error_page, new_complaint
from tapwright.screen.diff import diff
from tapwright.screen.identity import context_of
from tapwright.screen.pages import landmarks
from tapwright.screen.popups import way_out
from tapwright.screen.resolve import Match, match
from tapwright.screen.steppers import steppers

_MAX_NUMBERS_IN_A_SUM = 4


def generalise(shown: Demonstration, package: str, varying: list[Span]) -> Routine:
    """Makes a routine of a demonstration. `varying` is where its task differs from a similar, earlier one."""
    moves = tidied(shown.moves, package)
    own_names = Program(tuple(move.action for move in moves)).bound_names()
    slots = Slots(words.tidy(bare(shown.task)), varying, own_names)
    if not moves and not shown.has_answer:
        raise CannotLearn("No step had an effect in the app, so there is nothing to learn.")
    _check_was_accepted(moves, shown.final)
    moves = with_unspoken(moves, slots)
    lines = _Statements(moves, slots).all()
    lines += closing_lines(shown, moves, lines, slots)
    start = moves[0].before if moves else shown.final
    first = moves[0] if moves else None
    first_target = first.target if first else None
    steady = [e for e in landmarks(start) if e is not first_target and not re.search(r"\d", e.title)]
    open_tab = next((element for element in steady if element.role is Role.TAB and element.checked), None)
    begins_with_set = first is not None and isinstance(first.action, Set)
    if open_tab and not begins_with_set:
        lines.insert(0, learned(Set(Selector(open_tab.title, role=Role.TAB), True), is_optional=True))
    lists = Program((), slots.found).lists()
    body = tuple(line if isinstance(line, If | ForEach) else looped(line, lists) for line in lines)
    begins_on = tuple(dict.fromkeys(element.title for element in steady))[:4]
    routine = Routine(shown.app or package, package, (slots.phrase,), Program(body, slots.found), begins_on)
    return replace(routine, examples=(slots.task,), ends_on_first_page=not diff(start, shown.final).is_new_screen)


def _check_was_accepted(moves: list[Move], final: Screen) -> None:
    """Refuses a lesson that ends on an error, which would otherwise become its sign of success."""
    if not (moves and isinstance(moves[-1].action, Step) and is_commit(moves[-1].action)):
        return
    typed = [move.action.text for move in moves if isinstance(move.action, Type)]
    if complaint := error_page(final) or new_complaint(final, [move.before for move in moves], typed):
        raise CannotLearn(f"The app said {quote(complaint)}, so the task did not succeed. Show it again once it does.")


class _Statements:
    """Turns moves into a routine's statements, and makes slots of the task's values as it meets them."""

    def __init__(self, moves: list[Move], slots: Slots) -> None:
        self._moves, self._slots = moves, slots
        self._texts: dict[Move, str] = {}
        self._absorbed: set[Move] = set()
        risks = (judge_touch(move.before, move.target) for move in moves if move.target)
        self._is_irreversible = any(risk and risk.danger is not Danger.SEND for risk in risks)

    def all(self) -> list[Statement]:
        entered = [move for move in self._moves if isinstance(move.action, Type | Select | Count)]
        for move in sorted(entered, key=_claiming_order):
            self._texts[move] = self._as_template(move)
        blocks = {m: with_slots(m.action, self._slots) for m in self._moves if isinstance(m.action, Block)}
        statements: list[Statement] = []
        for move in self._moves:
            if move in blocks:
                statements.append(blocks[move])
            elif move not in self._absorbed:
                statements += self._statements(move)
        return [with_texts(line, self._slots.template) if isinstance(line, Call) else line for line in statements]

    def _as_template(self, move: Move) -> str:
        """Gives the text that a move entered, with the task's values in it as slots."""
        text = _entered(move)
        if self._slots.reserved.intersection(names_in(text)):  # it is read afresh on each run
            return self._slots.template(text)
        hint = move.target.label if move.target and not isinstance(move.action, Count) else "count"
        placeholder = self._slots.claim(text, "query" if words.contains(hint, "search") else hint)
        template = placeholder or self._with_quoted(text)
        if not SLOT.search(template):
            _check_is_constant(move, self._slots.task)
        return template

    def _with_quoted(self, text: str) -> str:
        """Returns a typed text as a template, after making a slot of each part of it that the task quotes."""
        for quoted in re.findall(r'["“]([^"”]+)["”]', self._slots.task):
            if words.has_words(text, quoted):
                self._slots.claim(quoted, "text")
        return self._slots.template(text) if len(text) > 3 else text

    def _statements(self, move: Move) -> list[Statement]:
        step, target = move.action, move.target
        assert isinstance(step, Step)
        if isinstance(step, Call):
            return [self._call(step)]
        if isinstance(step, Select):
            step = replace(step, option=self._texts[move])
        elif isinstance(step, Type | Count):
            step = replace(step, text=self._texts[move])
        if isinstance(step, Read):
            return [self._read(step)]
        if isinstance(step, Expect | WaitFor):
            return [learned(with_texts(step, self._slots.template), is_loose=True)]
        if step.selector and self._slots.reserved.intersection(names_in(step.selector)):
            return [learned(step.with_target(with_texts(step.selector, self._slots.template)))]
        if target is None or step.selector is None:
            return [learned(step)]
        if isinstance(step, Tap) and way_out(move.before) is target:
            return [learned(step, is_optional=True)]
        if choice := self._choice(move, step, target):
            return choice
        line = self._nth(move, target) or self._aimed(move, step, target)
        return [line, *self._count_after_add(move, options_of(line)[0])]

    def _call(self, step: Call) -> Call:
        """Makes slots of the values in a skill's clause, and returns the step unchanged."""
        found = match_skill(step.text)
        if found is None:
            return step
        for name, value in found.slots.items():
            if name in ("text", "name", "count"):
                self._slots.claim(str(value), "query" if name == "text" else name)
        return step

    def _read(self, step: Read) -> Simple:
        """Makes a slot of the row that is read, or else of the label."""
        selector = target_of(step)
        rows = [self._slots.claim(text, "name") for text in selector.within]
        if any(rows):
            within = tuple(slot or text for slot, text in zip(rows, selector.within, strict=True))
            return learned(step.with_target(replace(selector, within=within)))
        if label := self._slots.claim(selector.label, "name"):
            return targets.relabelled(step, label)
        return learned(with_texts(step, self._slots.template), is_loose=True)

    def _choice(self, move: Move, action: Step, target: Element) -> list[Statement] | None:
        """Makes a choice or a list of one of several like controls, which the task names."""
        name = name_in_task(target, self._slots)
        is_chip = isinstance(action, Tap) and target.role is Role.BUTTON and not target.card and not move.leaves_page
        if not (isinstance(action, Set) or is_chip) or not name or not self._slots.is_free(name):
            return None
        group = peers(move.before, target)
        if len(group) < 2 or name.isdecimal() or target_of(action).within:
            return None
        is_open = self._slots.is_quoted(self._slots.places(name)[0])
        options = () if is_open else option_names(move.before, target, name)
        on_group = [m for m in self._moves if m.target and belongs(m.target, group)]
        is_exclusive = (
            target.role is Role.RADIO
            or (len(group) == 2 and target.role is not Role.CHECKBOX)
            or (target.role is Role.TAB and len(group) < 7)
        )
        hint = "_".join(options) if len(options) == 2 else "choice"
        if is_exclusive or (is_chip and is_open):
            placeholder = self._slots.claim(name, hint, SlotKind.CHOICE, options)
            return [targets.relabelled(action, placeholder)] if placeholder else None
        together = [other for other in on_group if _is_same_action(other.action, action)]
        named = {m: own for m in together if m.target and (own := name_in_task(m.target, self._slots))}
        if not set(options).issuperset(named.values()):  # the list goes on out of view
            options = ()
        placeholder = self._slots.claim_list(list(named.values()), "choices", options)
        if placeholder is None:
            return None
        cleared = [m for m in on_group if isinstance(m.action, Set) and not m.action.on and m not in together]
        left_on = {e.label for e in peers(on_group[-1].after, target) if e.checked}
        is_row = all(peer.bounds.level_with(target.bounds) for peer in group)
        turns_on = isinstance(action, Set) and action.on
        leaves_only_named = turns_on and len(left_on) == len(named)
        step = targets.relabelled(action, placeholder)
        self._absorbed.update(named)
        if leaves_only_named and options and (is_row or cleared):
            self._absorbed.update(cleared)
            return [step, others_reversed(step, placeholder.strip("{}"))]
        return [step]

    def _nth(self, move: Move, target: Element) -> Call | None:
        """Makes a step that opens a row by its place, if the task gives that place, as in "play the second video"."""
        listed = [row.card for row in rows(move.before) if not row.is_sponsored]
        if target not in listed or not isinstance(move.action, Tap):
            return None
        place = listed.index(target) + 1
        said = next((word for word in words.split(self._slots.task) if words.ordinal(word) == place), None)
        if not said or name_in_task(target, self._slots):
            return None
        placeholder = self._slots.claim(said, "place", SlotKind.ORDINAL)
        return Call(f"open the {placeholder} result") if placeholder else None

    def _aimed(self, move: Move, step: Step, target: Element) -> Simple:
        """Makes a statement of a step, with a selector that will find its target for other values too."""
        screen = move.before
        slots = self._slots
        selector = target_of(step)
        card = screen.card_of(target)
        is_listed_button = target.area is not None and target.role is Role.BUTTON and not card
        is_row = target.role is Role.ITEM or (is_listed_button and len(peers(screen, target)) > 2)
        within = list(selector.within)
        if not within and card and target.area and not selector.nth and selector.label not in card.names:
            within = [card.title]
        family = [name for member in screen.family(target) for name in member.names]
        is_loose = False

        def generalised(text: str, own: list[str], whole: str, may_vary: bool) -> str:
            nonlocal is_loose
            is_part = match(own, text) is Match.PART
            is_marked = any(map(slots.is_marked, slots.places(text)))
            placeholder = slots.claim(text, "name") if may_vary or is_marked else slots.known(text)
            if placeholder or (is_part and re.search(r"\d", whole)):
                is_loose |= is_part
                return placeholder or text
            full_text = whole if is_part else text
            return slots.template(full_text) if may_vary else full_text

        is_on_dial = selector.label.isdecimal() and sum(e.title.isdecimal() for e in screen.elements) > 10
        spoken_name = name_in_task(target, slots) if is_row and not slots.places(selector.label) else None
        names_its_card = card is not None and selector.label in card.names
        label_may_vary = is_row or is_on_dial or names_its_card
        label = generalised(spoken_name or selector.label, list(target.names), target.title, label_may_vary)
        within = [generalised(text, family, card.title if card else text, True) for text in within]
        if (is_row or card) and target.area and not selector.nth:
            within += self._distinguishing_texts(move, target, [label, *within])
        count = re.search(r"(?<=[^\W\d])[ (]+(\d+)(?![^ )])|^(\d+) ", label)  # as on "Cart 2"
        has_count = count is not None and not (is_row or card or slots.places(count[1] or count[2]))
        role = Role.ITEM if target.role is Role.ITEM and not within and not SLOT.search(label) else selector.role
        aimed = step.with_target(Selector(label, tuple(dict.fromkeys(within)), selector.nth, role))
        if is_row or SLOT.search(label):
            return learned(aimed, is_loose)
        names = [
            name
            for name in target.names
            if name not in (label, target.value, target.label) and len(name) > 2 and not card
        ]
        is_id_unique = sum(element.id == target.id for element in screen.elements) == 1
        has_own_id = not card and is_id_unique and not target.id.startswith("android:")
        others = tuple(targets.relabelled(aimed, name) for name in names[:2] if target.role is not Role.FIELD)
        return learned(aimed, is_loose or has_count, others=others, id=target.id if has_own_id else "")

    def _distinguishing_texts(self, move: Move, target: Element, named: list[str]) -> list[str]:
        """Returns the texts that tell this row from a later one with the same title.

        That is its date, or all that it says if the routine cannot be undone. A row that a slot names gets none here:
        its texts are pinned to the slot's example.
        """
        said = [text for text in context_of(move.before, target) if not words.PRICE.search(text) and len(text) < 60]
        buttons = [member.title for member in move.before.family(target) if member.role is Role.BUTTON]
        said = [text for text in said if text not in (*named, *buttons) and self._slots.template(text) == text]
        if placeholder := next((text for text in named if SLOT.fullmatch(text)), None):
            self._slots.pin(placeholder, said[:3] if self._is_irreversible else [])
            return []
        if any(map(SLOT.search, named)):
            return []
        return [text for text in said if self._is_irreversible or _is_a_date(text)][:3]

    def _count_after_add(self, move: Move, add: Step) -> list[Step]:
        """Returns the count step that must follow an Add, so that one tap shown for "1 of" also serves "3 of"."""
        card = move.before.card_of(move.target) if move.target else None
        if card is None:
            return []
        own = [s for s in steppers(move.after) if (now := move.after.card_of(s.more)) and now.title == card.title]
        is_counted = any(isinstance(other.action, Count) for other in self._moves)
        if not own or own[0].count != 1 or is_counted:
            return []
        placeholder = self._slots.claim("1", "count")
        if not placeholder:
            return []
        return [Count(placeholder, Selector(own[0].more.title, target_of(add).within, fit=target_of(add).fit))]


def _is_same_action(one: object, other: object) -> bool:
    """Whether two actions are of one kind and, if they set a state, set the same one."""
    return type(one) is type(other) and getattr(one, "on", None) == getattr(other, "on", None)


def _check_is_constant(move: Move, task: str) -> None:
    """Raises `CannotLearn` if a typed text was copied or worked out from the screen.

    A routine enters what the task does not give unchanged every time, which would be wrong for such a text.
    """
    text = words.tidy(_entered(move))
    others = (element for element in move.before.elements if element is not move.target and not element.is_control)
    fields = (element.value for element in move.before.elements if element is not move.target)
    is_copied = text in fields or any(len(text) > 2 and text in element.names for element in others)
    is_worked_out = words.contains(task, "reckoning") or _follows_from_numbers(text, move.before)
    if isinstance(move.action, Type) and text and (is_copied or is_worked_out):
        raise CannotLearn(
            f"{quote(text)} was copied or worked out from the screen, and a routine would type it unchanged. "
            "If that is what you want, say it in the task."
        )


def _follows_from_numbers(text: str, screen: Screen) -> bool:
    """Whether it is the sum, difference, product or quotient of two of the few numbers on the screen."""
    texts = (element.label for element in screen.elements if not element.is_control)
    shown = [int(number) for label in texts for number in re.findall(r"\d{1,9}", label)]
    if not re.fullmatch(r"-?\d{1,18}", text) or len(shown) > _MAX_NUMBERS_IN_A_SUM:  # among many, any number follows
        return False
    typed = abs(int(text))
    return any(typed in (a + b, a - b, a * b) or typed * b == a for a, b in permutations(shown, 2))


def _claiming_order(move: Move) -> tuple[int, ...]:
    """Returns the sort key by which entered texts claim slots.

    The longest go first, so that a number in a typed sentence stays part of it. Equal numbers go in reading order.
    """
    box = move.target.bounds if move.target else move.before.frame
    return -max(4, len(_entered(move))), box.top // 100, box.left


def _entered(move: Move) -> str:
    return str(getattr(move.action, "option", None) or getattr(move.action, "text", ""))


def _is_a_date(text: str) -> bool:
    if re.search(r"\d+[/.-]\d+[/.-]\d+|\d/\d", text):
        return True
    return words.contains(text, "same_name") and bool(re.search(r"\d", text))
