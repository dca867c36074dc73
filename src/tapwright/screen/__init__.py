"""Turns a device's tree into what a person sees. It is pure: nothing here touches a phone or a file."""

from tapwright.screen.collection import Collection, Row, RowKind
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen
from tapwright.screen.tree import Kind, Node, Tree, Write, WriteState

__all__ = ["Bounds", "Collection", "Element", "Kind", "Node", "Row", "RowKind", "Screen", "Tree", "Write", "WriteState"]
