"""Finds the one call in a phone model's reply. It is matched as text or read as JSON, and never evaluated."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from tapwright.errors import StepError

# A string ends only at a quote that also ends its argument, since the quotes inside it are seldom escaped.
# It never runs on into another call, or one that the model only mentions would swallow the one that it means.
_STRING = r"((?:\\.|(?!\w\(\w+=)[^\\])*?)"
_CLOSE = r"\s*\)[ \t\r`]*(?:$|</answer>)"
_ARGUMENT = rf"""\s*(\w+)\s*=\s*(?:"{_STRING}"|'{_STRING}'|([\[(][^\[\]()]*[\])]|[\w.]+))
    (?:\s*,(?=\s*\w+\s*=)|(?={_CLOSE}))"""
_FLAGS = re.DOTALL | re.MULTILINE | re.VERBOSE | re.ASCII
_CALL = re.compile(rf"\b(\w+)\(((?>{_ARGUMENT})*){_CLOSE}", _FLAGS)
_THINKING = re.compile(r"\A.*?</think(?:ing)?>", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "'": "'", '"': '"', "\\": "\\"}
_NOT_ONE = "It must hold exactly one action, written as the instructions show."


class ActionCall(NamedTuple):
    name: str
    arguments: Mapping[str, object]
    thought: str
    """What the model wrote before it."""


def function_call(reply: str) -> ActionCall:
    """Reads `click(point='...')`, or `do(action="Tap", ...)`, which names its action in an argument."""
    calls = list(_CALL.finditer(reply, _after_thinking(reply)))
    if len(calls) != 1:
        raise StepError(_NOT_ONE)
    (call,) = calls
    arguments = {
        name: re.sub(r"\\(.)", lambda escape: _ESCAPED.get(escape[1], escape[0]), "".join(value))
        for name, *value in re.findall(_ARGUMENT, f"{call[2]})", _FLAGS)
    }
    return _call(arguments.get("action", call[1]), arguments, reply[: call.start()])


def tool_call(reply: str) -> ActionCall:
    """Reads a JSON call of the tool `mobile_use`. A server may have taken its tags away."""
    rest = reply[_after_thinking(reply) :]
    start = rest.find("{", max(rest.find("<tool_call>"), 0))
    written = re.sub(r"\\(.)", lambda escape: "'" if escape[1] == "'" else escape[0], rest[start:])  # MAI-UI writes \'
    try:
        call, end = json.JSONDecoder(strict=False).raw_decode(written)
        json.dumps(call, ensure_ascii=False).encode()  # half of an emoji's escape can be neither typed nor recorded
    except (ValueError, RecursionError):
        raise StepError(_NOT_ONE) from None
    match call:
        case {"name": "mobile_use", "arguments": {"action": str(name)} as given} if "mobile_use" not in written[end:]:
            return _call(name, dict(given), reply.removesuffix(rest[start:]))
    raise StepError(_NOT_ONE)


def _after_thinking(reply: str) -> int:
    thinking = _THINKING.match(reply)
    return thinking.end() if thinking else 0


def _call(name: str, arguments: Mapping[str, object], before: str) -> ActionCall:
    thought = re.sub(r"</?\w+>|\b(?:Thought|Action):", " ", before)
    return ActionCall(name.lower().replace(" ", "_"), arguments, " ".join(thought.split())[-300:])
