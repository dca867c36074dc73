"""A person's finger on the test phone. It goes by places in the picture, and knows nothing of Tapwright."""

import re
import time
from xml.etree import ElementTree

from benchmarks.android_phone import Phone
from tapwright.devices.android.adb import AdbServer, ask

_BETWEEN_KEYS = 0.15
_BETWEEN_TOUCHES = 1.0
_MAX_GLANCES = 8
_KEYBOARD = "com.android.inputmethod.latin"


class Finger:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._adb = AdbServer.from_environment(phone.environment)

    def perform(self, line: str) -> None:
        match line.strip().split(" "):
            case ["tap", x, y]:
                self._shell(f"finger {x} {y} {x} {y} 60")
            case ["hold", x, y]:
                self._shell(f"finger {x} {y} {x} {y} 900")
            case ["swipe", from_x, from_y, to_x, to_y]:
                self._shell(f"finger {from_x} {from_y} {to_x} {to_y} 400")
            case ["type", *words]:
                self._press([key for letter in " ".join(words) for key in _keys_for(letter)])
            case ["erase", count]:
                self._press(["⌫"] * int(count))
            case ["enter"]:
                self._press(["⏎"])
            case _:
                raise ValueError(f"{line!r} is no touch.")
        self._await_rest()

    def _shell(self, command: str) -> None:
        with self._adb.request(f"host:transport:{self._phone.ready['serial']}") as connection:
            ask(connection, f"shell:{command}")
            connection.makefile("rb").read()

    def _press(self, keys: list[str]) -> None:
        nodes = ElementTree.fromstring(self._phone.ask("dump all")).iter("node")
        boxes = {node.get("text"): node.attrib["bounds"] for node in nodes if node.get("package") == _KEYBOARD}
        for key in keys:
            if key not in boxes:
                raise ValueError(f"No keyboard with the key {key!r} is showing.")
            left, top, right, bottom = map(int, re.findall(r"\d+", boxes[key]))
            place = f"{(left + right) // 2} {(top + bottom) // 2}"
            self._shell(f"finger {place} {place} 40")
            time.sleep(_BETWEEN_KEYS)

    def _await_rest(self) -> None:
        """A person looks for the next thing to touch once the screen has stopped moving."""
        time.sleep(_BETWEEN_TOUCHES / 2)
        for _ in range(_MAX_GLANCES):
            seen = self._phone.ask("dump all")
            time.sleep(_BETWEEN_TOUCHES / 2)
            if self._phone.ask("dump all") == seen:
                return


def _keys_for(letter: str) -> list[str]:
    if letter.isupper():
        return ["⇧", letter.lower()]
    return ["space" if letter == " " else letter]
