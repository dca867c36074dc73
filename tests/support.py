"""Small dumps written for a test, and phones to try things on."""

import gzip
import importlib.util
import os
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

from tapwright import read_screen
from tapwright.api.opening import as_text
from tapwright.api.session import Session
from tapwright.clock import VirtualClock
from tapwright.devices import App
from tapwright.devices.base import BaseDevice
from tapwright.devices.dump import parse_dump
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import load_settings
from tapwright.language import Capability
from tapwright.practice import PracticeDevice
from tapwright.screen import Bounds

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"
RICE = "search for rice 1 kg, then add 2 of the first result to the cart"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real screens are not in ../shared/data")


def absent(what):
    """Skips a test, except in CI, which installs everything."""
    (pytest.fail if os.environ.get("TAPWRIGHT_TEST_EVERYTHING") else pytest.skip)(f"{what} is not installed")


def require(module):
    if importlib.util.find_spec(module) is None:
        absent(module)


def real_screen(name):
    return read_screen(DATA / "screens" / f"{name}.xml")


def real_dumps():
    for path in sorted(DATA.glob("*/*.xml*")):
        yield path.name, gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def phone_on(device, ask=None, model=None, hand_over=None, **settings):
    home = Home.locate()
    return Session(device, load_settings(home.settings, settings), home, ask and as_text(ask), model, hand_over, ask)


def node(box, *children, kind="View", text="", desc="", id="", package="app", **flags):
    attributes = {"class": f"android.widget.{kind}", "text": text, "content-desc": desc, "resource-id": id}
    for name, value in flags.items():
        attributes[name.replace("_", "-")] = value if isinstance(value, str) else str(value).lower()
    attributes |= {"package": package, "bounds": "[{},{}][{},{}]".format(*box)}
    written = " ".join(f"{name}={quoteattr(value)}" for name, value in attributes.items())
    return f"<node {written}>{''.join(children)}</node>"


def text(top, words, left=40, right=700, **more):
    return node((left, top, right, top + 70), kind="TextView", text=words, **more)


def button(top, words="", left=760, right=1040, **more):
    return node((left, top, right, top + 100), kind="Button", text=words, clickable=True, **more)


def field(top, value="", left=40, right=740, **more):
    return node((left, top, right, top + 100), kind="EditText", text=value, clickable=True, **more)


def product(top, title, *details, control="ADD"):
    texts = [text(top + 10 + 70 * index, words) for index, words in enumerate((title, *details))]
    return node((0, top, 1080, top + 280), *texts, *([button(top + 150, control)] if control is not None else []))


def listing(*rows):
    return node((0, 300, 1080, 2200), *rows, kind="RecyclerView", scrollable=True)


def dump(*children, window=(0, 0, 1080, 2400), package="app"):
    return f"<hierarchy rotation='0'>{node(window, *children, package=package)}</hierarchy>".encode()


def dialog(*children, package="app"):
    return dump(*children, window=(20, 900, 1060, 1500), package=package)


def screen(*children):
    return read_screen(dump(*children))


class SlowToRead(PracticeDevice):
    """The practice phone, with reads that take as long as a stock dump."""

    idle_seconds = 1.0
    reads = 0
    after_touch = staticmethod(lambda: None)

    def tree(self):
        self.reads += 1
        self.clock.sleep(2.1)
        return super().tree()

    def touch(self, path, seconds):
        super().touch(path, seconds)
        self.after_touch()


class Slides(BaseDevice):
    """A device that shows a dump, or the one that a function of it gives, and notes the input that it gets."""

    name = "slides"
    capabilities = frozenset(Capability)

    def __init__(self, show):
        self.show, self.clock, self.inputs = show, VirtualClock(), []

    @property
    def taps(self):
        return [sent for sent in self.inputs if not isinstance(sent, str)]

    def tree(self):
        self.clock.sleep(0.05)
        return parse_dump(self.show(self) if callable(self.show) else self.show)

    def touch(self, path, seconds):
        self.inputs.append(path[0] if len(path) == 1 else "swipe")

    def write(self, text, replacing, slowly=False):
        self.inputs.append(text)

    def press(self, key):
        self.inputs.append(key)

    def size(self):
        return Bounds(0, 0, 1080, 2400)

    def apps(self):
        return [App("app")]
