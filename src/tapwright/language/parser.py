"""Turns lines into a program, or refuses them with the line at fault and the remedy."""

import contextlib
import difflib
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tapwright.errors import StepSyntaxError
from tapwright.language import shorthand, words
from tapwright.language.comparisons import SIGNS, Comparison
from tapwright.language.conditions import parse_condition
from tapwright.language.program import ForEach, If, ListOf, Mark, Program, Statement, first_of
from tapwright.language.slots import Slot
from tapwright.language.steps import STEP_KINDS, Read, Set, SetTo, Step
from tapwright.language.targets import quote
from tapwright.language.templates import names_in
from tapwright.language.tokens import MAX_LINE_LENGTH, BadLine, Tokens
from tapwright.language.vocabulary import Danger

MODIFIERS = ("optional", "anywhere")
MAX_DEPTH = 20
"""Of blocks within blocks."""
MAX_LINES = 50_000

_EXAMPLES = {keyword: kind.example for keyword, kind in STEP_KINDS.items()} | {
    "if": 'if no "Milk" or if {total} < 15, then its steps, then end, each on a line of its own',
    "for": 'for each item in "Milk", "Eggs", then its steps, then end, each on a line of its own',
    "set": f"{Set.example}, or {SetTo.example}",
    "careful": 'careful delete tap "−" in "Milk"',
    "commit": 'commit tap "Register"',
}


class Line(NamedTuple):
    number: int
    text: str

    @property
    def keyword(self) -> str:
        return re.split(r"""[\s"#]""", self.text.strip(), maxsplit=1)[0].lower()


def numbered(text: str) -> list[Line]:
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise StepSyntaxError(f"The steps have more than the limit of {MAX_LINES:,} lines. Split them up.")
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def parse_step(line: str) -> Step:
    """Parses a line that holds one plain step."""
    try:
        return _step(Tokens(line))
    except BadLine as problem:
        raise StepSyntaxError(_complaint(Line(1, line), problem)) from None


def parse_program(lines: str | Sequence[Line], source: str, params: Mapping[str, Slot] | None = None) -> Program:
    lines = numbered(lines) if isinstance(lines, str) else lines
    return _Parser(lines, source, params or {}).program()


def parse_arguments(arguments: Iterable[str]) -> Program:
    """Parses the lines of a command or a call. An argument may hold several, unless its line end is in a string."""
    texts = [text for argument in arguments for text in _lines_of(argument)]
    return parse_program([Line(number, text) for number, text in enumerate(texts, 1)], "The steps")


def _lines_of(argument: str) -> list[str]:
    with contextlib.suppress(StepSyntaxError):
        parse_step(argument)
        return [argument]
    return [line.text for line in numbered(argument)]


@dataclass(frozen=True, slots=True)
class _Names:
    """The names that have a value at some place in a program."""

    lists: frozenset[str]
    looped: frozenset[str] = frozenset()


class _Parser:
    def __init__(self, lines: Sequence[Line], source: str, params: Mapping[str, Slot]) -> None:
        self._lines = deque(line for line in lines if line.text.strip() and not line.text.lstrip().startswith("#"))
        self._source = source
        self._params = params
        self._read: set[str] = set()
        self._used_unread: dict[str, Line] = {}
        """The first line to use each name that had no value there. Its braces are text, unless it is read later."""

    def program(self) -> Program:
        body = self._block(_Names(frozenset(Program((), self._params).lists())), depth=0)
        if self._lines:
            stray = self._lines[0]
            raise self._error(stray, f"`{stray.keyword}` has no `if` above it. Remove it, or add the `if`.")
        for name, line in self._used_unread.items():
            if name in self._read:
                raise self._error(line, f"{{{name}}} is used before it is read. Move its `read` above this line.")
        program = Program(body, self._params)
        if not any(program.steps()):
            raise StepSyntaxError(f'{self._source}: there are no steps. Write one a line, as in: open "Clock"')
        return program

    def _block(self, names: _Names, depth: int) -> tuple[Statement, ...]:
        """Parses statements up to an `else`, an `end` or the last line."""
        body: list[Statement] = []
        while self._lines and self._lines[0].keyword not in ("else", "end"):
            line = self._lines.popleft()
            if depth > MAX_DEPTH:
                raise self._error(line, f"Blocks are nested deeper than the limit of {MAX_DEPTH}. Split it up.")
            self._note_uses(line, names)
            if line.keyword == "if":
                body.append(self._if(line, names, depth))
            elif line.keyword == "for":
                body.append(self._for_each(line, names, depth))
            else:
                body.append(self._simple(line, names))
        return tuple(body)

    def _if(self, line: Line, names: _Names, depth: int) -> If:
        with self._reading(line) as tokens:
            tokens.require("if")
            condition = Comparison.parse(tokens) if tokens.has_word(*SIGNS) else parse_condition(tokens)
            unread = set(names_in(condition)).intersection(self._used_unread)
            if unread and isinstance(condition, Comparison):
                raise BadLine(f'{{{min(unread)}}} has no value. Read it first, as in: read "Total" as total')
            if listed := names.lists.intersection(names_in(condition)):
                raise BadLine(f"{{{min(listed)}}} is a list, so this must stand inside `for each {{{min(listed)}}}`")
        then = self._block(names, depth + 1)
        otherwise = self._block(names, depth + 1) if self._take("else") else ()
        self._require_end(line)
        return If(condition, then, otherwise)

    def _for_each(self, line: Line, names: _Names, depth: int) -> ForEach:
        with self._reading(line) as tokens:
            tokens.require("for")
            tokens.require("each")
            name, source = _loop_head(tokens)
            if isinstance(source, ListOf) and source.name not in names.lists:
                raise BadLine(f"{{{source.name}}} is not a list")
        body = self._block(_Names(names.lists - {name}, names.looped | {name}), depth + 1)
        self._require_end(line)
        return ForEach(name, source, body)

    def _simple(self, line: Line, names: _Names) -> Statement:
        """Parses a step with its modifiers, and the `or` lines below it."""
        with self._reading(line) as tokens:
            if tokens.take("or"):
                raise BadLine("`or` has no step above it")
            modifiers = set(iter(lambda: tokens.take(*MODIFIERS), None))
            mark = _mark(tokens)
            options = [_step(tokens)]
        while self._lines and self._lines[0].keyword == "or":
            options.append(self._alternative(self._lines.popleft(), options[0], names))
        self._read.update(step.name for step in options if isinstance(step, Read))
        statement = first_of(options, "optional" in modifiers, "anywhere" in modifiers, mark)
        return shorthand.looped(statement, names.lists)

    def _alternative(self, line: Line, first: Step, names: _Names) -> Step:
        self._note_uses(line, names)
        with self._reading(line) as tokens:
            tokens.require("or")
            if not tokens.take("id"):
                return _step(tokens)
            if first.aimed_at is None:
                raise BadLine("the step above it has no target")
            return shorthand.by_id(first, tokens.name())

    def _take(self, keyword: str) -> bool:
        if not self._lines or self._lines[0].keyword != keyword:
            return False
        with self._reading(self._lines.popleft()) as tokens:
            tokens.require(keyword)
        return True

    def _require_end(self, opening: Line) -> None:
        if self._take("end"):
            return
        if self._lines:
            raise self._error(self._lines[0], "This `else` has no `if` of its own. Put `end` above it, or remove it.")
        raise self._error(opening, f"This `{opening.keyword}` is never closed. Add a line `end` after its steps.")

    def _note_uses(self, line: Line, names: _Names) -> None:
        for name in set(names_in(line.text[:MAX_LINE_LENGTH])) - {*self._params, *self._read, *names.looped}:
            if not re.search(rf"\bas\s+\{{{name}\}}", line.text, re.IGNORECASE):
                self._used_unread.setdefault(name, line)

    @contextlib.contextmanager
    def _reading(self, line: Line) -> Iterator[Tokens]:
        try:
            tokens = Tokens(line.text)
            yield tokens
            tokens.finish()
        except BadLine as problem:
            raise self._error(line, _complaint(line, problem)) from None

    def _error(self, line: Line, message: str) -> StepSyntaxError:
        return StepSyntaxError(f"{self._source}, line {line.number}: {message}")


def _step(tokens: Tokens) -> Step:
    keyword = tokens.take(*STEP_KINDS)
    if keyword is None:
        raise BadLine(f"a step starts with one of: {', '.join(STEP_KINDS)}")
    step = STEP_KINDS[keyword].parse(tokens)
    tokens.finish()
    return step


def _mark(tokens: Tokens) -> Mark:
    if tokens.take("careful"):
        return Mark(commits=True, danger=Danger(tokens.require(*Danger)))
    return Mark(commits=bool(tokens.take("commit")))


def _loop_head(tokens: Tokens) -> tuple[str, ListOf | tuple[str, ...]]:
    """Parses what follows `for each`: a list, or a name and `in` before a list or some texts."""
    first = _list(tokens)
    if first.is_inverted or not tokens.take("in"):
        return first.name, first
    if not tokens.is_at("string"):
        return first.name, _list(tokens)
    texts = [tokens.name()]
    while tokens.take(",", "and"):
        texts.append(tokens.name())
    return first.name, tuple(texts)


def _list(tokens: Tokens) -> ListOf:
    is_inverted = bool(tokens.take("other"))
    return ListOf(tokens.variable(), is_inverted)


def _complaint(line: Line, problem: BadLine) -> str:
    nearest = next(iter(difflib.get_close_matches(line.keyword[:20], _EXAMPLES, 1)), "tap")
    shown = quote(line.text.strip()[:200])[1:-1].replace('\\"', '"')
    if line.keyword == "type" and words.contains(shown, "secret_field"):
        cause = "Cannot read this `type` step, which is not shown since it may hold a password."
        return f"{cause} For example: {_EXAMPLES['type']}"
    return f"Cannot read the step `{shown}`: {problem}. For example: {_EXAMPLES[nearest]}"
