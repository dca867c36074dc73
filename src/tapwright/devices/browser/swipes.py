"""A swipe in a browser: the wheel where the page scrolls, and else the kind of drag that the page listens for."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Page

Place = tuple[float, float]

_MOVES = 10
_MOVE_MILLISECONDS = 20
_WATCH = "window[Symbol.for('tapwright')]"
_THREE_FRAMES = """async () => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(drawn));
    const limit = new Promise((passed) => AbortSignal.timeout(1000).addEventListener("abort", passed));
    await Promise.race([frame().then(frame).then(frame), limit]);
}"""


def swipe(page: "Page", start: Place, end: Place) -> None:
    across, down = end[0] - start[0], end[1] - start[1]
    path = [(start[0] + across * step / _MOVES, start[1] + down * step / _MOVES) for step in range(_MOVES + 1)]
    way = page.evaluate(f"place => {_WATCH}?.wayToSwipe(...place)", start) if abs(across) > abs(down) else None
    if way not in ("finger", "mouse"):
        turn_wheel(page, start, -across, -down)
        return
    (_with_a_finger if way == "finger" else _with_the_mouse)(page, path)
    page.evaluate(_THREE_FRAMES)


def turn_wheel(page: "Page", place: Place, across: float, down: float) -> None:
    page.mouse.move(*place)
    page.mouse.wheel(across, down)
    page.evaluate(_THREE_FRAMES)  # an input returns before the page has moved


def _with_a_finger(page: "Page", path: list[Place]) -> None:
    session = page.context.new_cdp_session(page)
    for place, (x, y) in enumerate(path):
        kind = "touchMove" if place else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(_MOVE_MILLISECONDS * _MOVES)  # a finger that lifts while it moves flings the row away
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def _with_the_mouse(page: "Page", path: list[Place]) -> None:
    page.mouse.move(*path[0])
    page.mouse.down()
    for place in path[1:]:
        page.mouse.move(*place)
        page.wait_for_timeout(_MOVE_MILLISECONDS)
    page.evaluate(f"{_WATCH}.swallowClick()")
    page.mouse.up()
