"""Lines to steps."""

import difflib
import json
import re
from collections.abc import Callable
from enum import StrEnum
from typing import NoReturn, TypeVar

from tapwright.errors import StepSyntaxError
from tapwright.language import steps as actions
from tapwright.language.steps import Direction, Distance, Key, Step
from tapwright.language.targets import Number, Point, Role, Selector, Target, quote

_Choice = TypeVar("_Choice", bound=StrEnum)

# Word processors curl quotes, and Windows shells pass single quotes more readily than double ones.
_TOKEN = re.compile(
    r"""\s*(?:
        "(?P<string>(?:[^"\\]|\\.)*)" | [“„](?P<curled>(?:[^”“\\]|\\.)*)[”“] | ['‘](?P<single>.*?)['’](?=\s|$)
        | \[(?P<number>[0-9]{1,9})\] | (?P<comment>\#.*) | (?P<word>,|[^\s",]+)
    )""",
    re.VERBOSE | re.DOTALL,
)
_EXAMPLES = {
    "open": 'open "Clock"',
    "tap": 'tap "ADD" in "Basmati Rice"',
    "long": 'long press "Photo"',
    "type": 'type "12" into "Hour"',
    "set": 'set "Vibrate" off',
    "swipe": 'swipe up on "Results" long',
    "scroll": 'scroll to "Paneer"',
    "select": 'select "Large" from "Size"',
    "press": "press back",
    "wait": 'wait for "Saved"',
    "expect": 'expect "12:30 PM"',
    "read": 'read "Saturday"',
}


def parse_step(line: str) -> Step:
    return _Parser(line.strip()).step()


def parse_steps(text: str, source: str) -> list[Step]:
    """One step a line. Blank lines and `#` comments are skipped."""
    steps = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                steps.append(parse_step(line))
            except StepSyntaxError as error:
                raise StepSyntaxError(f"{source}, line {number}: {error}") from None
    return steps


class _Parser:
    def __init__(self, line: str) -> None:
        self._line = line
        self._verb = line.split(maxsplit=1)[0].lower() if line else ""
        self._tokens: list[tuple[str, str]] = []
        position = 0
        while position < len(line):
            token = _TOKEN.match(line, position)
            if token is None or token.lastgroup is None:
                self._fail("a quote is never closed")
            if token.lastgroup != "comment":
                self._tokens.append(self._decode(token.lastgroup, token[token.lastgroup]))
            position = token.end()

    def step(self) -> Step:
        rules: dict[str, Callable[[], Step]] = {
            "open": lambda: actions.Open(self._name()),
            "tap": lambda: actions.Tap(self._target()),
            "long": lambda: actions.LongPress(self._after("press")._target()),
            "type": lambda: actions.Type(self._string(), self._element() if self._take("into") else None),
            "set": lambda: actions.Set(self._element(), self._one_of("on", "off") == "on"),
            "swipe": self._swipe,
            "scroll": lambda: actions.ScrollTo(self._after("to")._selector()),
            "select": lambda: actions.Select(self._name(), self._after("from")._element()),
            "press": lambda: actions.Press(Key(self._one_of(*Key))),
            "wait": lambda: actions.WaitFor(self._after("for")._selector()),
            "expect": lambda: actions.Expect(self._selector()),
            "read": lambda: actions.Read(self._element()),
        }
        verb = self._take(*rules)
        if verb is None:
            self._fail(f"a step starts with one of: {', '.join(rules)}")
        self._verb = verb
        step = rules[verb]()
        if self._tokens:
            self._fail(f"{quote(self._tokens[0][1])} is left over at the end")
        return step

    def _swipe(self) -> Step:
        direction = Direction(self._one_of(*Direction))
        target = self._target() if self._take("on") else None
        return actions.Swipe(direction, target, self._optional(Distance) or Distance.MEDIUM)

    def _target(self) -> Target:
        if self._take("at"):
            return Point(self._integer(), self._after(",")._integer())
        return self._element()

    def _element(self) -> Selector | Number:
        if self._tokens and self._tokens[0][0] == "number":
            return Number(self._integer())
        return self._selector()

    def _selector(self) -> Selector:
        role = self._optional(Role)
        label = self._string() if role else self._name()
        within: list[str] = []
        while self._take("and" if within else "in"):
            within.append(self._name())
        nth = self._integer() if self._take("nth") else None
        if nth == 0:
            self._fail("nth counts from 1")
        return Selector(label, tuple(within), nth, role)

    def _name(self) -> str:
        name = self._string()
        return name if name.strip() else self._fail("a name is empty")

    def _string(self) -> str:
        return self._next("string", "text in double quotes")

    def _integer(self) -> int:
        return int(self._next("number", "a whole number"))

    def _next(self, kind: str, wanted: str) -> str:
        if not self._tokens or self._tokens[0][0] != kind:
            self._expected(wanted)
        return self._tokens.pop(0)[1]

    def _take(self, *words: str) -> str | None:
        if self._tokens and self._tokens[0][0] == "word" and self._tokens[0][1].lower() in words:
            return self._tokens.pop(0)[1].lower()
        return None

    def _optional(self, choices: type[_Choice]) -> _Choice | None:
        word = self._take(*choices)
        return choices(word) if word else None

    def _one_of(self, *words: str) -> str:
        return self._take(*words) or self._expected(" or ".join(map(quote, words)))

    def _after(self, word: str) -> "_Parser":
        self._one_of(word)
        return self

    def _decode(self, kind: str, text: str) -> tuple[str, str]:
        if kind in ("word", "number"):
            return ("number" if re.fullmatch("[0-9]{1,9}", text) else "word"), text
        if kind == "single":
            return "string", text
        try:
            return "string", json.loads(f'"{text}"', strict=False)
        except ValueError:
            self._fail(r"strings take JSON escapes, so write a backslash as \\ and a quote as \"")

    def _expected(self, wanted: str) -> NoReturn:
        self._fail(f"expected {wanted}, found {quote(self._tokens[0][1]) if self._tokens else 'the end'}")

    def _fail(self, problem: str) -> NoReturn:
        verb = next(iter(difflib.get_close_matches(self._verb, _EXAMPLES, 1)), "tap")
        shown = quote(self._line[:200])[1:-1].replace('\\"', '"')
        raise StepSyntaxError(f"Cannot read the step `{shown}`: {problem}. For example: {_EXAMPLES[verb]}")
