"""Proposes whole moves from the task's unused values, the screen, the notes and the map. It knows no app."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tapwright.knowledge.maps import AppMap
from tapwright.language import (
    Call,
    Danger,
    Direction,
    Role,
    Select,
    Selector,
    Set,
    SetTo,
    Step,
    Swipe,
    Tap,
    Type,
    words,
)
from tapwright.language.spec import Effect, TaskValue, content_stems
from tapwright.language.values import ValueKind
from tapwright.policies.model.choosing.asked import Asked
from tapwright.policies.results.rows import cart_entry, is_add
from tapwright.policies.skills.search import search_entry
from tapwright.runtime import contents_of, is_about_search, judge_touch, may_commit
from tapwright.screen import Element, Screen
from tapwright.screen.element import shorten
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import goes_on, main_list
from tapwright.screen.pages import signature
from tapwright.screen.time_pickers import time_picker
from tapwright.verify import EntryCheck
from tapwright.verify.demands import words_like
from tapwright.verify.forms import field_for, option_for, switch_for
from tapwright.verify.trail import pending_edits

_MOST_ROWS = 4


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    """As the model reads it."""
    steps: tuple[Step, ...] = ()
    answer: str | None = None
    is_a_guess: bool = False
    """Whether it changes or answers something on the model's word alone. After one, the run cannot be `done`."""
    is_last: bool = False


SCROLL = Choice("scroll down", (Swipe(Direction.UP),))


@dataclass(frozen=True)
class Proposer:
    asked: Asked
    entries: EntryCheck
    screen: Screen
    noted: Sequence[Element]
    """The controls whose notes share a word with the task."""
    app_map: AppMap

    def groups(self) -> Iterator[list[Choice]]:
        """Yields the moves in groups, with the most urgent first. The first group with an untried move is offered."""
        if self.asked.is_question:
            yield list(self._answers())
        else:
            yield list(self._times())
            yield from ([move] for move in self._switches())
            yield list(self._placed_entries())
            yield list(self._commits())
            yield list(self._additions())
        yield [*self._on_rows(), *self._on_buttons(), *self._searches()]
        yield list(self._by_map())
        area = main_list(self.screen)
        yield [SCROLL] if area and goes_on(self.screen, area) else []

    @property
    def _unused(self) -> list[TaskValue]:
        return self.entries.unused(self.screen)

    @property
    def _rows(self) -> list[Element]:
        return [row.head for collection in self.screen.collections for row in collection.rows]

    def _contents(self, head: Element) -> list[str]:
        row = self.screen.row_of(head)
        return contents_of(row) if row else []

    def _name(self, element: Element) -> Selector:
        return selector_for(self.screen, element)

    def _times(self) -> Iterator[Choice]:
        times = [value for value in self._unused if value.value.kind is ValueKind.TIME and time_picker(self.screen)]
        readings = dict.fromkeys(f"{meaning:%H:%M}" for time in times[:1] for meaning in time.value.meanings if meaning)
        for reading in readings:
            step = SetTo(Selector("Time"), reading)
            yield Choice(f"set the time to {reading}", (step,), is_a_guess=len(readings) > 1)

    def _switches(self) -> Iterator[Choice]:
        """Proposes what leaves nothing to choose: the days of the week, and the switches that the task names."""
        for value in self._unused:
            if switch := option_for(self.screen, value):
                yield Choice(f"turn on {value.text}", (Set(self._name(switch), True),))
        for state in self.entries.spec.states:
            if (switch := switch_for(self.screen, state)) and switch.checked is not state.on:
                yield Choice(f"turn {state}", (Set(self._name(switch), state.on),))

    def _placed_entries(self) -> Iterator[Choice]:
        """Proposes each place for the first unused value that a form could take."""
        fields = [e for e in self.screen.elements if e.role is Role.FIELD and not (is_about_search(e) or e.password)]
        picker = time_picker(self.screen)
        fields = [field for field in fields if not picker or field not in (picker.hour, picker.minute)]
        lists = [element for element in self.screen.elements if element.role is Role.DROPDOWN]
        for value in [value for value in self._unused if not _is_a_day_or_time(value)][:1]:
            own = field_for(self.screen, value)
            for field in [own] if own else fields:
                is_a_guess = not own and len(fields) + len(lists) > 1
                step = Type(value.text, self._name(field))
                yield Choice(f"type {value.text} into {field.title}", (step,), is_a_guess=is_a_guess)
            for choices in lists if not own else ():
                yield Choice(f"choose {value.text} as the {choices.title}", (Select(value.text, self._name(choices)),))

    def _commits(self) -> Iterator[Choice]:
        trail = self.entries.trail(self.screen)
        is_asked_to_confirm = self.screen.is_modal and bool(trail) and trail[-1].commits
        if not (pending_edits(trail) or is_asked_to_confirm):
            return
        buttons = (
            e for e in self.screen.elements if e.role is Role.BUTTON and not e.card and may_commit(self.screen, e)
        )
        for button in buttons if is_asked_to_confirm else filter(self._is_wanted, buttons):
            yield Choice(f"tap {button.title}", (Tap(self._name(button)),))

    def _is_wanted(self, element: Element) -> bool:
        """Whether the task asks for what a control risks. Paying is never proposed."""
        risk = judge_touch(self.screen, element)
        if risk is None:
            return True
        is_denied = words.contains(self.asked.task, "negation")
        verbs = {
            Danger.DELETE: ("delete",),
            Danger.SEND: ("message", "email", "reply", "post", "share"),
            Danger.PAY: (),
        }
        return self.asked.says(*verbs[risk.danger]) and not is_denied

    def _additions(self) -> Iterator[Choice]:
        asked = self.asked
        if words.contains(asked.task, "cart") and cart_entry(self.screen) and not asked.is_by_rank:
            for topic in asked.topics:
                product = " ".join(filter(None, (topic, asked.size)))
                clause = " ".join(filter(None, ("add", asked.count, f"“{product}”", "to the cart")))
                yield Choice(f"add {product} to the cart", (Call(clause),), is_a_guess=len(asked.topics) > 1)

    def _best_rows(self) -> list[Element]:
        """Lists the rows with the most of the task's unused values, and then with the most of its words."""
        unused = self._unused

        def fit(row: Element) -> tuple[int, int]:
            held = sum(any(map(value.is_in, self._contents(row))) for value in unused)
            is_named = self.asked.is_about(row.label) or any(
                v.is_in(row.label) for v in unused if v.value.number is None
            )
            return (held, self.asked.share_of(row.label)) if is_named else (0, 0)

        fits = {row: fit(row) for row in self._rows if row.checked is None}
        best = max(fits.values(), default=(0, 0))
        return [row for row, own in fits.items() if own == best and any(best)][:_MOST_ROWS]

    def _answers(self) -> Iterator[Choice]:
        rows = [row for row in self._best_rows() if all(value.is_among([row.label]) for value in self._unused)]
        for row in rows:
            is_a_guess = len(rows) > 1 or not self._unused or self.asked.is_by_rank
            yield Choice(f"answer {shorten(row.label, 80)}", answer=row.label, is_a_guess=is_a_guess, is_last=True)

    def _on_rows(self) -> Iterator[Choice]:
        rows = [] if self.entries.spec.effect is Effect.CREATE else self._best_rows()
        is_a_guess = len(rows) > 1 or self.asked.is_by_rank
        for row in rows:
            name, texts = shorten(row.label, 60), self._contents(row)
            is_all = all(value.is_among(texts) for value in self._unused) and not self.asked.is_question
            controls = [member for member in self.screen.inside(row) if member.is_control and is_all]
            adds = [control for control in controls if is_add(control) and words.contains(self.asked.task, "cart")]
            for control in adds:
                yield Choice(f"add {name}", (Tap(self._name(control)),), is_a_guess=is_a_guess, is_last=True)
            for switch in (c for c in controls if c.checked is not None and not self.asked.says("delete")):
                step = Set(self._name(switch), not switch.checked)
                yield Choice(f"turn {'on' if step.on else 'off'} {name}", (step,), is_a_guess=True, is_last=True)
            if row.is_control and not adds:
                yield Choice(f"open {name}", (Tap(self._name(row)),), is_a_guess=is_a_guess)

    def _on_buttons(self) -> Iterator[Choice]:
        like = words_like(self.asked.task)
        is_to_make = self.entries.spec.effect is Effect.CREATE or (
            self.asked.says("create", "add") and not self._best_rows()
        )
        for button in self.screen.elements:
            if button.role not in (Role.BUTTON, Role.TAB) or button.card or not button.enabled or button.checked:
                continue
            is_named = button in self.noted or not like.isdisjoint(content_stems(button.label))
            opens_a_form = words.starts_with(button.label, "add") or words.has_words(button.label, "new")
            is_idle = is_about_search(button) or button is cart_entry(self.screen)
            is_idle |= any(words.equals(button.label, kind) for kind in ("save", "cancel", "way_back"))
            if (is_to_make if opens_a_form else is_named) and not is_idle and self._is_wanted(button):
                yield Choice(f"tap {button.title}", (Tap(self._name(button)),))

    def _searches(self) -> Iterator[Choice]:
        sought = (one.entered for one in self.entries.run.transitions if not one.edits)
        shown = " ".join([*(row.label for row in self._best_rows()), *sought])
        for topic in self.asked.topics if search_entry(self.screen) else ():
            if not content_stems(topic) <= content_stems(shown):
                yield Choice(f"search for {topic}", (Call(f"search for “{topic}”"),))

    def _by_map(self) -> Iterator[Choice]:
        """Proposes the way to each known page that has a word of the task."""
        here = self.app_map.page_with(signature(self.screen))
        for page in self.app_map.pages.values():
            is_wanted = page is not here and self.asked.share_of(" ".join(page.labels))
            if here and is_wanted and (step := self.app_map.first_step(here, [page.name])):
                yield Choice(f"go to {page.name}", (step,))


def _is_a_day_or_time(value: TaskValue) -> bool:
    return value.value.kind is ValueKind.TIME or words.equals(value.text, "same_name")
