"""One self-contained page. It has no script and can load nothing, and all that a run saw stays text in it."""

import base64
from collections.abc import Callable, Sequence
from functools import cache
from importlib import resources

from jinja2 import Environment, Template

from tapwright.report.summary import WORDS
from tapwright.report.timeline import Timeline


def page(timelines: Sequence[Timeline], worded: Callable[[str], str] = str) -> str:
    """`worded` puts a message's remedies in the words of the front end that shows the page."""
    return _template().render(timelines=timelines, picture=_picture, theme=theme(), words=WORDS, worded=worded)


def theme() -> str:
    """Returns the CSS for the colours and fonts that the console shares."""
    return resources.files(__package__).joinpath("theme.css").read_text("utf-8")


def _picture(timeline: Timeline, screen: int | None, target: int | None = None) -> str:
    picture = timeline.picture(screen, target)
    return f"data:image/jpeg;base64,{base64.b64encode(picture.encode('JPEG')).decode()}" if picture else ""


@cache
def _template() -> Template:
    source = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    return Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
