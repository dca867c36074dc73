"""What a package needs to add a device, a model provider or a skill. docs/extending.md walks through each.

These names are not yet part of the public contract, so a package should pin the release that it was tested with.
"""

from tapwright.api.devices import DeviceKind
from tapwright.api.models import ModelKind
from tapwright.clock import Clock
from tapwright.devices import App, Toast
from tapwright.devices.base import BaseDevice
from tapwright.errors import StepError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Capability, Point, parse_program
from tapwright.models import Prompt, Reply
from tapwright.policies.skills.skill import Skill
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Bounds, Kind, Node, Tree

__all__ = [
    "App",
    "BaseDevice",
    "Bounds",
    "Capability",
    "Clock",
    "DeviceKind",
    "Home",
    "Kind",
    "ModelKind",
    "Node",
    "Point",
    "Prompt",
    "Reply",
    "Runner",
    "Settings",
    "Skill",
    "StepError",
    "Toast",
    "Tree",
    "Verdict",
    "parse_program",
]
