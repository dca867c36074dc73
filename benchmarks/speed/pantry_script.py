"""What a tester would have written for the test phone. It reads through Tapwright's driver, and taps through adb.

It fills each field, reads it back, saves, and scrolls to the new row.

    python -m benchmarks.speed.pantry_script SERIAL TABLE
"""

import csv
import html
import re
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.speed.floor import DriverScript, tap, write

Node = dict[str, str]

_PACKAGE = "dev.tapwright.pantry"


class Pantry(DriverScript):
    def nodes(self) -> list[Node]:
        tags = re.findall(rf'<node [^>]*package="{_PACKAGE}"[^>]*>', self.windows().decode(errors="replace"))
        return [{name: html.unescape(text) for name, text in re.findall(r'([\w-]+)="([^"]*)"', tag)} for tag in tags]

    def wait_for(self, id_name: str, test: Callable[[Node], object] = bool) -> Node:
        while True:
            for node in self.nodes():
                if node.get("resource-id", "").endswith(f"/{id_name}") and test(node):
                    return node

    def press(self, id_name: str) -> None:
        left, top, right, bottom = map(int, re.findall(r"\d+", self.wait_for(id_name)["bounds"]))
        self.act(tap(((left + right) // 2, (top + bottom) // 2)))

    def fill(self, id_name: str, text: str) -> None:
        self.press(id_name)
        self.wait_for(id_name, lambda node: node.get("focused"))
        self.act(write(text, erase=0))
        self.wait_for(id_name, lambda node: node.get("text") == text)

    def names_at_rest(self) -> list[str]:
        last = None
        while (rows := [node for node in self.nodes() if node.get("resource-id") == "android:id/text1"]) != last:
            last = rows
        return [row["text"] for row in rows]

    def add_item(self, name: str, count: str) -> None:
        self.press("add")
        self.fill("name", name)
        self.fill("quantity", count)
        self.act("input keyevent 4")  # the keyboard covers the button
        self.press("save")
        self.wait_for("items")
        while name not in (names := self.names_at_rest()):
            self.act("input swipe 360 1200 360 500 300" if name > names[-1] else "input swipe 360 500 360 1200 300")


if __name__ == "__main__":
    pantry = Pantry(sys.argv[1])
    _, *table = csv.reader(Path(sys.argv[2]).read_text("utf-8").splitlines())
    for row in table:
        pantry.add_item(*row)
