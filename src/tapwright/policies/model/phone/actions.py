"""Turns a phone model's action into ordinary steps. The families' words do not clash, so one reading serves all."""

from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import (
    Danger,
    Direction,
    Distance,
    DoubleTap,
    Key,
    LongPress,
    Number,
    Open,
    Point,
    Press,
    Role,
    Statement,
    Swipe,
    Tap,
    Type,
    parse_program,
)
from tapwright.language.program import Mark
from tapwright.models import Reply
from tapwright.policies.model.appagent import swipe_between
from tapwright.policies.model.decision import Decision
from tapwright.policies.model.phone.calls import ActionCall
from tapwright.policies.model.phone.forms import PhoneForm
from tapwright.policies.model.phone.screenshot import Screenshot
from tapwright.runtime import danger_of_task
from tapwright.screen import Element, Screen
from tapwright.screen.partial_labels import point_of

_LONGEST_REPLY = 12_000
_START = ("element", "coordinate", "point", "start", "start_box", "start_point", "start_coordinate")
_END = ("coordinate2", "end", "end_box", "end_point", "end_coordinate")
_TEXT = ("text", "content", "message", "app", "app_name", "button")
_TOUCHES = {"tap": Tap, "click": Tap, "long_press": LongPress} | dict.fromkeys(
    ("double_tap", "double_click", "left_double"), DoubleTap
)
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


def read_action(form: PhoneForm, reply: Reply, shot: Screenshot, field: Element | None = None) -> Decision:
    """Reads a reply as a decision. Typing goes to `field`, or else to the one with the focus."""
    if reply.is_cut_off or len(reply.text) > _LONGEST_REPLY:
        return Decision(problem="It ran on too long.")
    try:
        call = form.read(reply.text)
        return _ending(call, shot.screen) or Decision(steps=_steps(call, shot, field))
    except StepError as error:
        return Decision(problem=str(error))


def _ending(call: ActionCall, screen: Screen) -> Decision | None:
    said = str(_given(call, _TEXT) or "")
    match call.name:
        case "terminate" if str(call.arguments.get("status")).lower() != "success":
            return Decision(ending="fail", message=call.thought)
        case "finish" | "finished" | "answer" | "terminate":
            return Decision(ending="done", answer=said or None)
        case "take_over" | "interact" | "call_user" | "ask_user":
            return Decision(ending="ask", message=said or call.thought or "Take over on this screen.")
        case "wait":
            return Decision(ending="look")
        case "note":
            return Decision(ending="look", memos=["; ".join(filter(None, (e.label for e in screen.elements)))])
    return None


def _steps(call: ActionCall, shot: Screenshot, field: Element | None) -> list[Statement]:
    name, text = call.name, _given(call, _TEXT)
    if name in _TOUCHES:
        touch = _TOUCHES[name](_target(shot.screen, shot.point(_given(call, _START))))
        if "message" not in call.arguments:
            return [touch]
        # AutoGLM's way to flag a touch as sensitive. It need not say how, and paying is its first meaning.
        mark = Mark(commits=True, danger=danger_of_task(str(text)) or Danger.PAY)
        return list(parse_program(f"{mark}{touch}", "Your action").body)
    if name in ("swipe", "scroll", "drag"):
        return [_swipe(call, shot)]
    if name in ("type", "type_name") and isinstance(text, str):
        typing = Type(text.removesuffix("\n"), Number(field.number) if field else None)
        # As a step of its own, Enter is held against the task's values. Alone, it must not empty the field.
        return [*([] if text == "\n" else [typing]), *([Press(Key.ENTER)] if text.endswith("\n") else [])]
    if name in ("launch", "open", "open_app") and isinstance(text, str) and text.strip():
        return [Open(text.strip())]
    key = str(text).lower().removeprefix("keycode_") if name in ("system_button", "key") else name
    if key.removeprefix("press_") in tuple(Key):
        return [Press(Key(key.removeprefix("press_")))]
    raise StepError(f"The action {name[:40]!r} cannot be done as it is written. Use one that the instructions show.")


def _given(call: ActionCall, names: tuple[str, ...]) -> object:
    return next((call.arguments[name] for name in names if name in call.arguments), None)


def _target(screen: Screen, point: Point) -> Number | Point:
    """Names the element at a point. The point stays where nothing there is readable, or the very place matters."""
    element = screen.at(point)
    if element is None or any(area and area.holds(point) for area in (screen.keyboard, screen.canvas)):
        return point
    is_readable = bool(element.label) or element.role is Role.FIELD
    has_parts = element.role is Role.SLIDER or any(point_of(element, text) != element.point for text in element.texts)
    return Number(element.number) if is_readable and not has_parts else point


def _swipe(call: ActionCall, shot: Screenshot) -> Swipe:
    start, end = _given(call, _START), _given(call, _END)
    if end is None:
        way = str(call.arguments.get("direction")).lower()
        if way not in _OPPOSITE:
            raise StepError("The action needs a direction, or a point to end at.")
        # A scroll names the side that is to come into view, and a swipe names the finger's way.
        return Swipe(Direction(_OPPOSITE[way] if call.name == "scroll" else way), shot.point(start) if start else None)
    first, last = shot.point(start), shot.point(end)
    if first == last:
        raise StepError("The action must end at another point than it starts at.")
    swipe = swipe_between(first, last)
    width, height = shot.size.size
    one, other, side = (first.x, last.x, width) if swipe.direction.is_sideways else (first.y, last.y, height)
    room = min(one + other, 2 * side - one - other)  # a step's distance is a share of the room round its middle
    return replace(swipe, distance=min(Distance, key=lambda far: abs(far.share * room - abs(other - one))))
