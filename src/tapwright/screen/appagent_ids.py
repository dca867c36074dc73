"""The names that AppAgent gives to elements, so that what it learned can be shown on them."""

import re

from tapwright.screen.element import Element
from tapwright.screen.screen import Screen
from tapwright.screen.tree import Node


class AppAgentIds:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._exact: dict[str, list[Node]] = {}
        self._any_size: dict[str, list[Node]] = {}
        for parent in (node for window in screen.tree.windows for node in window.walk()):
            for node in parent.children:
                own = _name(node)
                # The second is the form of a fork that leaves out the index.
                for name in f"{_name(parent)}_{own}_{node.index}", f"{_name(parent)}.{own}":
                    self._exact.setdefault(name, []).append(node)
                    if node.id or 0 < len(node.description) < 20:
                        self._any_size.setdefault(_sizeless(name), []).append(node)

    def nodes(self, name: str) -> list[Node]:
        """Finds the nodes that AppAgent would call by this name.

        Its names hold sizes in pixels. A node that has an id or a description too is found on any size of screen.
        """
        return self._exact.get(name) or self._any_size.get(_sizeless(name), [])

    def elements(self, name: str) -> list[Element]:
        return list(dict.fromkeys(filter(None, map(self.element_of, self.nodes(name)))))

    def element_of(self, node: Node) -> Element | None:
        texts = {text for inner in node.walk() for text in (inner.text, inner.description) if text}
        fitting = [
            element
            for element in self._screen.elements
            if element.bounds.clip(node.bounds).area * 3 > node.bounds.area or element.bounds.contains(node.bounds)
            if texts & set(element.texts)
            or (element.is_control and element.bounds.area < node.bounds.area * 3 and not texts)
        ]
        return min(fitting, key=lambda e: (not e.is_control, abs(e.bounds.area - node.bounds.area)), default=None)


def _name(node: Node) -> str:
    name = node.id.replace(":", ".").replace("/", "_") or f"{node.class_name}_{node.bounds.width}_{node.bounds.height}"
    if 0 < len(node.description) < 20:
        name += "_" + re.sub("[/:]", "_", node.description.replace(" ", ""))
    return name


def _sizeless(name: str) -> str:
    return re.sub(r"(?<=[a-z])_\d+_\d+", "", name)
