"""AppAgent's form of reply, on which many models are tuned: `Action: tap(5)`."""

import re

from tapwright.errors import StepError
from tapwright.language import Direction, Distance, Key, LongPress, Number, Point, Press, Step, Swipe, Tap, Type
from tapwright.policies.model.decision import Citation, Decision
from tapwright.screen import Bounds
from tapwright.screen.grid import Grid

_HEADING = r"^[\s#>*_-]*{}[\s*_]*(?::|$)[\s*_`:]*"
_FLAGS = re.IGNORECASE | re.MULTILINE
_CALL = re.compile(
    r"(tap|click|text|long_press|swipe|grid|back|enter|home|finish)\s*\(|(?-i:FINISH)\b|finish\W*$", _FLAGS
)
_GIVES_UP = re.compile(
    r"\b(can ?not|can't|unable|impossible|not possible|could not|couldn't|giv(e|ing) up|failed to)\b|无法|不能",
    re.IGNORECASE,
)


def is_its_form(text: str) -> bool:
    return bool(_CALL.match(_action(text)))


def read(text: str, decision: Decision, size: Bounds) -> None:
    """Adds the reply's action to the decision. Adds nothing if the reply is not in this form."""
    action = _action(text)
    call = _CALL.match(action)
    if call is None:
        return
    name = (call[1] or "finish").lower()
    rest = action[call.end() :]
    if name == "finish":
        summary = re.search(_HEADING.format("summary") + r"(.+)", text, _FLAGS)
        prose = re.split(_HEADING.format("thought"), text, flags=_FLAGS)[-1]
        decision.ending = "fail" if _GIVES_UP.search(prose) else "finish"
        decision.message = summary[1].strip() if summary else " ".join(prose.split())[:300]
        decision.citations = [Citation(quoted) for quoted in re.findall(r'["“]([^"”\n]{2,80})["”]', text)]
    elif name == "grid":
        decision.ending = "grid"
    elif name == "text":
        decision.steps.append(Type(_text(rest)))
    elif name in ("back", "enter", "home"):
        decision.steps.append(Press(Key(name)))
    else:
        decision.steps.append(_gesture(name, rest, size))


def scaled(x: int, y: int, size: Bounds) -> Point:
    """Converts a model's point to pixels. It is in thousandths of the screen, whatever the size of the picture."""
    if max(x, y) > 1000:
        raise StepError(
            f"The point {x},{y} is out of range: each number runs from 0 to 999. Prefer an element, or `grid`."
        )
    return Point(min(x, 999) * size.width // 1000, min(y, 999) * size.height // 1000)


def swipe_between(start: Point, end: Point) -> Swipe:
    across, down = end.x - start.x, end.y - start.y
    if abs(across) > abs(down):
        direction = Direction.RIGHT if across > 0 else Direction.LEFT
    else:
        direction = Direction.DOWN if max(across, down, key=abs) > 0 else Direction.UP
    return Swipe(direction, Point(start.x + across // 2, start.y + down // 2))


def _action(text: str) -> str:
    """Returns what follows the last Action heading, or the whole of a reply that has none."""
    parts = re.split(_HEADING.format("action"), text, flags=_FLAGS)
    if len(parts) == 1:
        parts = re.split(r"""["']?\bAction["']?\s*:\s*["'`]?""", text)
    before_summary = re.split(_HEADING.format("summary"), parts[-1], flags=_FLAGS)[0]
    return before_summary.lstrip("`*_ \n").removeprefix("python\n")


def _text(rest: str) -> str:
    """Reads the argument of `text(...)` up to the last closing quote, since the quotes inside are seldom escaped."""
    found = re.match(r"""\s*(?:\w+\s*[=:]\s*)?\\?(["'“])(.*?)\\?["'”]\s*\)(?!.*["'”]\s*\))""", rest, re.DOTALL)
    if found is None:
        raise StepError('The text must be in quotes, as in text("hello").')
    return re.sub(r"""\\(["'\\n])""", lambda escape: "\n" if escape[1] == "n" else escape[1], found[2])


def _gesture(name: str, rest: str, size: Bounds) -> Step:
    """Reads a tap, a long press or a swipe by the shape of its arguments: "n" for a number and "w" for a word."""
    arguments = rest.partition(")")[0]
    values = re.findall(r"-?\d{1,9}|[a-z][a-z-]*", re.sub(r"\w+\s*[=:]", "", arguments.lower()))
    shape = "".join("n" if value[-1].isdigit() else "w" for value in values)
    grid = Grid(size.width, size.height)
    if name != "swipe" and shape in ("n", "nw", "nn"):
        first = int(values[0])
        target: Number | Point
        if shape == "n":
            target = Number(first)
        elif shape == "nw":
            target = grid.point(first, values[1])
        else:
            target = scaled(abs(first), abs(int(values[1])), size)
        return LongPress(target) if name == "long_press" else Tap(target)
    if name == "swipe" and shape in ("nw", "nww") and values[1] in tuple(Direction):
        distance = Distance(values[2]) if shape == "nww" and values[2] in tuple(Distance) else Distance.MEDIUM
        return Swipe(Direction(values[1]), Number(int(values[0])), distance)
    if name == "swipe" and shape == "nwnw":
        return swipe_between(grid.point(int(values[0]), values[1]), grid.point(int(values[2]), values[3]))
    raise StepError(f"{name}({arguments[:60]}) does not name an element by its number.")
