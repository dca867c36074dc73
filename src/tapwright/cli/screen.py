"""The `screen` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.api.public import Element, Screen
    from tapwright.api.session import Session

_MAX_FOUND = 10


_PICTURES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def screen(
    dump: Annotated[
        Path | None, Argument(help="A uiautomator dump to read in place of the phone.", show_default=False)
    ] = None,
    find: Annotated[str | None, Option(metavar="PHRASE", help="List the elements that fit this, best first.")] = None,
    image: Annotated[Path | None, Option(metavar="OUT.png", help="Write a picture with the elements numbered.")] = None,
    grid: Annotated[bool, Option("--grid", help="In the picture, number areas and not elements.")] = False,
    screenshot: Annotated[
        Path | None, Option(metavar="FILE", help="The dump's screenshot. The default is one with the dump's name.")
    ] = None,
    device: options.Device = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    as_json: options.Json = False,
) -> None:
    """Show what the agent sees."""
    from tapwright.api.public import UsageError, read_screen

    terminal = Terminal(as_json)
    with terminal.errors():
        if grid and not image:
            raise UsageError("--grid is a kind of picture. Add --image OUT.png.")
        if dump:
            seen = read_screen(sys.stdin.buffer.read() if str(dump) == "-" else dump)
            shot = _saved_screenshot(dump, screenshot, image) if image else None
        else:
            with terminal.phone(device, fast=fast, tree=tree, show=show, profile=profile, model="none") as phone:
                seen, shot = _look(phone, bool(image), terminal)
        if image:
            _write_picture(seen, shot, image, grid)
    shown = seen.elements if find is None else seen.find(find)[:_MAX_FOUND]
    if as_json:
        terminal.emit({"app": seen.app, "elements": [_facts(element) for element in shown]})
    elif find is None:
        terminal.say(str(seen))
    else:
        terminal.say("\n".join(map(str, shown)) or "Nothing on this screen fits that.")


def _facts(element: "Element") -> dict[str, object]:
    public = ("number", "role", "label", "texts", "bounds", "checked", "card", "value")
    return {name: getattr(element, name) for name in public}


def _saved_screenshot(dump: Path, named: Path | None, output: Path) -> bytes | None:
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import read_bytes

    beside = (dump.with_suffix(suffix) for suffix in _PICTURES)
    path = named or next((path for path in beside if path.is_file()), None)
    if path and path.resolve() == output.resolve():
        raise UsageError(f"{output} is this dump's screenshot, and would be lost. Give --image another name.")
    return read_bytes(path, 64 * 2**20) if path else None


def _look(phone: "Session", wants_picture: bool, terminal: Terminal) -> tuple["Screen", bytes | None]:
    from tapwright.errors import NoPicture

    phone.pixels.has_vision = wants_picture
    seen = phone.look()
    try:
        return seen, phone.screenshot() if wants_picture else None
    except NoPicture as error:
        terminal.say(f"{error} The picture is a wireframe.", is_error=True)
        return seen, None


def _write_picture(seen: "Screen", screenshot: bytes | None, path: Path, as_grid: bool) -> None:
    from tapwright.errors import UsageError
    from tapwright.screen.picture import Picture

    if path.suffix.lower() not in _PICTURES:
        raise UsageError(f"{path} is not the name of a picture. End it in .png or .jpg.")
    picture = Picture(seen, screenshot)
    try:
        marked = picture.gridded() if as_grid else picture.numbered()
        path.write_bytes(marked.encode(_PICTURES[path.suffix.lower()]))
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}. Check the path.") from None
