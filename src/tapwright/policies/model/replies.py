"""Reads whatever a model writes. What cannot be read is a problem to tell it about, and never a success."""

import contextlib
import json
import re

from tapwright.errors import StepError, StepSyntaxError
from tapwright.language import (
    Call,
    Danger,
    LongPress,
    Open,
    Point,
    Role,
    Statement,
    Step,
    Swipe,
    Tap,
    Type,
    parse_program,
    parse_step,
)
from tapwright.language.program import UNMARKED, Mark
from tapwright.language.steps import STEP_KINDS
from tapwright.policies.model import appagent
from tapwright.policies.model.decision import ChecklistItem, Citation, Decision
from tapwright.policies.skills.tallies import READ_LIST
from tapwright.screen import Bounds
from tapwright.screen.grid import Grid

_MAX_STEPS = 30
_THINKING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|\Z)|\A.*?</think>", re.DOTALL | re.IGNORECASE)
_MARKUP = re.compile(r"<\|[\w ]+\|>|</?(?:answer|action|tool_call)>|^\s*```\w*|```\s*$", re.IGNORECASE | re.MULTILINE)
_LEAD = re.compile(
    r"^[\s>*_`-]*(?:\d+[.)]\s+)?(?:(?:next )?(?:action|steps?|commands?)[*_]*\s*:[\s*_`]*)?", re.IGNORECASE
)
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|“[^”]*”|'.*?'(?=[\s,]|$))"""
_COMMAND = re.compile(
    rf"""(?:{"|".join(STEP_KINDS)}|click|long_press|done|answer|fail|ask|plan|note|value)
    (?:\ (?:press|tap|to|for))?:?\s*
    (?:["'“\[]|(?:at|area)\ [\d(]|\d+(?:\ on|\ off)?$|(?:(?:{"|".join(Role)}|no|fewer|like|id)\ )+["'])
    | (?:swipe|scroll)\ (?:up|down|left|right)\b | press\ \w+$ | (?:done|look|grid|fail)\.?$
    | read\ (?:the\ )?list$ | count\ (?:the\ )?rows\b | add\ up\ ["'“]""",
    re.IGNORECASE | re.VERBOSE,
)
_CAREFUL = re.compile(rf"careful:? \W?({'|'.join(Danger)})\b\W*", re.IGNORECASE)
_BLOCK = re.compile(r"if\s|for each\s|(?:else|end)$", re.IGNORECASE)


def read_reply(text: str, is_cut_off: bool, size: Bounds) -> Decision:
    """Reads a reply as a decision. `size` is the whole screen's, which points and areas refer to."""
    text = _MARKUP.sub("", _THINKING.sub("", text[:20_000])).strip()
    lines = lines_of(text)
    decision = Decision()
    if is_cut_off:
        is_looping = len(lines) > 2 * len(set(lines))
        lines = [] if is_looping else lines[:-1]
    try:
        if not any(_COMMAND.match(_CAREFUL.sub("", line)) for line in lines) or appagent.is_its_form(text):
            appagent.read("\n".join(lines) if text.startswith(("{", "[")) else text, decision, size)
        else:
            _read_lines(lines, decision, size)
    except (StepSyntaxError, StepError) as error:
        decision.problem = str(error)
        decision.ending = None
    if is_cut_off and decision.ending in ("done", "finish"):
        decision.ending = None
    if len(decision.steps) > _MAX_STEPS or _is_stuck(decision.steps):
        decision.steps = []
        decision.ending = None
    if not (decision.steps or decision.ending or decision.checklist or decision.problem):
        decision.problem = "It held no command." if text and not is_cut_off else "It was empty or ran on too long."
    return decision


def lines_of(text: str) -> list[str]:
    """Splits a reply into lines.

    The reply is plain text, or the JSON that a schema asks for, even if that is cut short or badly escaped.
    """
    if wrapped := re.search(r'"lines"\s*:\s*\[(.*)|\A\[(\s*".*)', text, re.DOTALL):
        inner = wrapped[1] or wrapped[2] or ""
        try:
            items = json.JSONDecoder(strict=False).raw_decode(f"[{inner}")[0]
        except ValueError:
            items = re.split(r'"\s*,\s*"(?=[a-z])', inner.replace('\\"', '"').strip().removeprefix('"').rstrip("]} \n"))
            items[-1] = items[-1].removesuffix('"')
        text = "\n".join(map(str, items))
    lines: list[str] = []
    for raw in text.splitlines():
        line = _LEAD.sub("", raw).rstrip(" *`;")
        if lines and lines[-1].lower().startswith('type "') and not re.search(r'[^\\]"( into .*)?$', lines[-1][5:]):
            lines[-1] += "\n" + raw  # a raw newline in the text
        elif line:
            lines.append(line)
    return lines


def _read_lines(lines: list[str], decision: Decision, size: Bounds) -> None:
    """Reads commands, and passes over prose. The steps are parsed as one program, up to the first that is bad."""
    has_blocks = any(line.lower() == "end" for line in lines)  # without one, "If ..." is only prose
    program: list[str] = []
    mark = UNMARKED
    try:
        for line in lines:
            if careful := _CAREFUL.match(line):
                mark, line = Mark(commits=True, danger=Danger(careful[1].lower())), line[careful.end() :]
            if has_blocks and _BLOCK.match(line) and not decision.ending:
                program.append(line)
            elif _COMMAND.match(line) and (step := _read_line(line, decision, size)):
                is_marked = not (step.only_looks or step.is_repeatable or isinstance(step, Swipe | Open))
                program.append(f"{mark}{step}" if is_marked or (careful and not step.only_looks) else str(step))
                mark = UNMARKED if careful else mark  # on a line of its own, it holds for all that follows
    finally:
        if program:
            decision.steps = list(parse_program("\n".join(program), "Your steps").body)


def _read_line(line: str, decision: Decision, size: Bounds) -> Step | None:
    """Returns the line's step. Any other command is noted in the decision."""
    verb = re.split(r"[^a-z]", line.lower())[0]
    rest = line[len(verb) :].strip(" :.")
    texts = [_unquoted(found) for found in re.findall(_STRING, rest)]
    if verb == "plan":
        if texts and texts[0].strip():
            decision.checklist.append(ChecklistItem(*texts[:2]))
    elif verb in ("done", "answer") and decision.ending in (None, "done"):
        if verb == "answer":
            if re.search(r"""["'”] from ["'“\[]""", rest):
                said, _, rest = rest.rpartition(" from ")
            else:
                said, rest = rest, ""
            decision.answer = _unquoted(said)
        decision.ending = "done"
        decision.citations += _citations(rest)
    elif verb == "value":
        decision.values += texts
    elif verb == "note":
        decision.memos.append(_unquoted(rest)[:300])
    elif decision.ending:
        pass  # nothing follows an ending
    elif verb in ("fail", "ask", "look", "grid"):
        decision.ending = verb  # type: ignore[assignment]
        decision.message = _unquoted(rest)
    else:
        return _tally(line, texts) or _step(line, size)
    return None


def _tally(line: str, texts: list[str]) -> Call | None:
    """Reads a command that a skill carries out on the whole list."""
    quoted = [f"“{text}”" for text in texts]
    if re.fullmatch(r"read (the )?list", line, re.IGNORECASE):
        return Call(READ_LIST)
    if re.match(r"count (the )?rows", line, re.IGNORECASE):
        return Call(" with ".join(["count the rows", *quoted[:1]]))
    return Call("add up " + " in the rows with ".join(quoted[:2])) if line.lower().startswith("add up") else None


def _citations(text: str) -> list[Citation]:
    citations = []
    for subject, number, state in re.findall(rf"(?:({_STRING})|\[(\d{{1,6}})\])(?: (?:is )?(on|off|gone)\b)?", text):
        cited = int(number) if number else _unquoted(subject)
        citations.append(Citation(cited, {"on": True, "off": False}.get(state), is_gone=state == "gone"))
    return citations


def _step(line: str, size: Bounds) -> Step:
    """Parses one step, after correcting the ways in which models commonly miswrite one."""
    line = re.sub(r"\s+\([a-z ,;]+\)$", "", line)
    line = re.sub(r"^long_press", "long press", line, flags=re.IGNORECASE)
    line = re.sub(r"^click", "tap", line, flags=re.IGNORECASE)
    line = re.sub(r"^scroll (up|down)$", lambda found: "swipe down" if found[1] == "up" else "swipe up", line)
    if not line.lower().startswith("type"):
        line = re.sub(r'(\[\d+\]) (?!to )(?:[a-z]+ )?"[^"]*"', r"\1", line)  # the listing's whole line, copied
    if area := re.fullmatch(r"(tap|long press) area (\d{1,6})\s*([a-z -]*)", line, re.IGNORECASE):
        point = Grid(size.width, size.height).point(int(area[2]), area[3] or "center")
        return Tap(point) if area[1].lower() == "tap" else LongPress(point)
    try:
        step = parse_step(re.sub(r"(?<= at )\((\d+), ?(\d+)\)", r"\1,\2", line))
    except StepSyntaxError:
        loose = re.fullmatch(r'type "(.*)"( into (?:\[\d+\]|"[^"]*"))|type "(.*)"', line, re.DOTALL | re.IGNORECASE)
        if loose is None:
            raise
        step = parse_step(f"type {json.dumps(loose[1] or loose[3])}{loose[2] or ''}")  # its quotes were not escaped
    if isinstance(target := step.aimed_at, Point):
        return step.with_target(appagent.scaled(target.x, target.y, size))
    return step


def _unquoted(text: str) -> str:
    with contextlib.suppress(ValueError):
        if isinstance(value := json.loads(text, strict=False), str):
            return value
    return text[1:-1] if text[:1] in "\"'“" and text[-1:] in "\"'”" else text


def _is_stuck(steps: list[Statement]) -> bool:
    """Whether one step repeats too often to be meant. A few taps on "+" are meant, but a dozen are not."""
    return any(steps.count(step) > (3 if isinstance(step, Type) else 11) for step in set(steps))
