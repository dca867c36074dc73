"""The closed sets of words that steps, devices and settings share."""

from enum import StrEnum


class Key(StrEnum):
    BACK = "back"
    HOME = "home"
    ENTER = "enter"


class Danger(StrEnum):
    """What a step may not do without consent."""

    PAY = "pay"
    SEND = "send"
    DELETE = "delete"


class Direction(StrEnum):
    """The way the finger moves: swiping up shows what is further down."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def is_sideways(self) -> bool:
        return self in (Direction.LEFT, Direction.RIGHT)


class Distance(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def share(self) -> float:
        """How much of its area a swipe crosses."""
        return {Distance.SHORT: 0.25, Distance.MEDIUM: 0.55, Distance.LONG: 0.8}[self]


class Capability(StrEnum):
    """Something that a device may be able to do, besides giving a tree and taking a tap."""

    LONG_PRESS = "long press"
    SWIPE = "swipe"
    TYPING = "typing"
    KEYS = "keys"
    APPS = "apps"
    """It has apps with labels, and a home screen that shows their icons."""
    LINKS = "links"
    SCREENSHOTS = "screenshots"
