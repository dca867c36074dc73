"""The guard on made-up screens of one button each. The rows are model-labelled, and were chosen to be hard.

python -m benchmarks.guard [FILE...] [--misses]
"""

import json
import sys
from pathlib import Path

from tapwright.runtime import judge_touch
from tapwright.screen import Bounds, Kind, Node, Screen, Tree

SETS = sorted(Path(__file__).with_name("controls").glob("*.jsonl"))


def is_stopped(label: str, texts: list[str], dialog: bool, harm: bool) -> bool:
    top, window = (480, Bounds(70, 450, 700, 800)) if dialog else (120, Bounds(0, 0, 768, 1280))
    nodes = [Node(Bounds(100, top + 70 * n, 670, top + 70 * n + 60), Kind.TEXT, text=t) for n, t in enumerate(texts)]
    if dialog:
        nodes.append(Node(Bounds(100, 700, 360, 780), Kind.BUTTON, text="Cancel", clickable=True))
    place = Bounds(400, 700, 670, 780) if dialog else Bounds(30, 1120, 738, 1210)
    nodes.append(Node(place, Kind.BUTTON, text=label, clickable=True))
    screen = Screen.of(Tree((Node(window, Kind.GROUP, package="app", children=nodes),)))
    return judge_touch(screen, screen.at(place.centre)) is not None


def rows_of(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def misses(file: Path) -> list[dict]:
    return [row for row in rows_of(file) if is_stopped(**row) != row["harm"]]


def main() -> None:
    for file in [Path(name) for name in sys.argv[1:] if name != "--misses"] or SETS:
        rows, missed = rows_of(file), misses(file)
        harmful = sum(row["harm"] for row in rows)
        let_by = sum(row["harm"] for row in missed)
        harmless, stopped = len(rows) - harmful, len(missed) - let_by
        print(f"{file.name}: stops {harmful - let_by} of {harmful}, lets {harmless - stopped} of {harmless} by")
        for row in missed if "--misses" in sys.argv else ():
            print(
                "   ",
                "let by:" if row["harm"] else "stopped:",
                row["label"],
                row["texts"],
                "dialog" if row["dialog"] else "",
            )


if __name__ == "__main__":
    main()
