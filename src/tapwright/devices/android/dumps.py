"""The tree from the stock `uiautomator dump`, which exits 0 even when it fails."""

import re
import secrets
from dataclasses import replace

from tapwright.devices.android.link import Link
from tapwright.devices.dump import parse_dump
from tapwright.errors import BadDump, NoTree
from tapwright.screen import Tree

_GET_LOCALE = "getprop persist.sys.locale; getprop ro.product.locale"
"""The language that the user chose, if any, and then the one that the phone came with."""
_LOCALE = re.compile(rb"\s*([a-z]{2,3}(?:-\w+)*)\r?\n")


class NeverIdle(NoTree):
    pass


class StockDump:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._needs_file = False
        self._locale: str | None = None

    def read(self) -> Tree:
        output = self._first_dump() if self._locale is None else self._link.read(self._command())
        if not self._needs_file and b"<hierarchy" not in output and b"ERROR: " not in output:
            self._needs_file = True  # some builds cannot write to the terminal
            output = self._link.read(self._command())
        if b"<hierarchy" in output:
            try:
                return replace(parse_dump(output), omits_bars=True, locale=self._locale or "")
            except BadDump as error:
                raise NoTree(f"The phone's description of its screen is unreadable. {error}") from None
        if b"idle state" in output:
            raise NeverIdle("The screen never goes idle, as when a video plays, so the stock dump cannot read it.")
        if b"null root" in output:
            raise NoTree("The phone reports no window to read (null root node). Is its screen on and unlocked?")
        said = " ".join(output.decode("utf-8", "replace").split())[:200]
        raise NoTree(
            f"`uiautomator dump` gave no tree: {said or 'it printed nothing'}. "
            "Only one tool can read the screen at a time, so stop Appium or any other that is running."
        )

    def _first_dump(self) -> bytes:
        """Asks for the phone's language in the same round trip."""
        output = self._link.read(f"{_GET_LOCALE}; {self._command()}")
        tag = _LOCALE.match(output)
        self._locale = tag[1].decode() if tag else ""
        return output[tag.end() :] if tag else output

    def _command(self) -> str:
        if not self._needs_file:
            return "uiautomator dump /dev/tty"
        file = f"/data/local/tmp/tapwright-{secrets.token_hex(4)}.xml"  # a new name can never hold an old screen
        return f"uiautomator dump {file}; cat {file}; rm -f {file}"
