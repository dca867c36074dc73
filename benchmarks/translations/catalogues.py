"""Fetches a package with its registry's own client, and reads the translations in it."""

import io
import json
import re
import struct
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CACHE = Path(__file__).parents[2] / ".cache" / "translations"
_ALIASES = {"no": "nb", "iw": "he", "in": "id"}
_MNEMONIC = re.compile(r"\s?[(（][_&]\w[)）]|[_&](?=\w)")


class Translation(NamedTuple):
    locale: str
    english: str
    text: str

    @property
    def language(self) -> str:
        code = re.split(r"[-_@.]", self.locale)[0]
        return _ALIASES.get(code, code)


def fetch(package: str) -> Path:
    """Downloads "apt:NAME", "pypi:NAME==VERSION" or "npm:NAME@VERSION" once, and returns its archive."""
    registry, _, name = package.partition(":")
    folder = CACHE / re.sub(r"\W+", "-", package)
    folder.mkdir(parents=True, exist_ok=True)
    commands = {
        "apt": ["apt-get", "download", name],
        "pypi": [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--ignore-requires-python",
            "--only-binary",
            ":all:",
            name,
        ],
        "npm": ["npm", "pack", name],
    }
    if not any(folder.iterdir()):
        subprocess.run(commands[registry], cwd=folder, check=True, capture_output=True)
    return next(folder.iterdir())


def files_in(archive: Path, pattern: str) -> Iterator[tuple[re.Match[str], bytes]]:
    """Yields the files of a wheel, a tarball or a Debian package whose paths match a pattern."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as wheel:
            yield from ((found, wheel.read(name)) for name in wheel.namelist() if (found := re.search(pattern, name)))
        return
    is_debian = archive.suffix == ".deb"
    packed = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", archive]) if is_debian else archive.read_bytes()
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        for member in tar:
            if member.isfile() and (found := re.search(pattern, member.name)):
                yield found, tar.extractfile(member).read()


def plain(text: str) -> str:
    """Returns a button's text as it is drawn, without the mark of its shortcut key."""
    return " ".join(_MNEMONIC.sub("", text).split()).rstrip(".…")


def _read_mo(content: bytes) -> list[tuple[str, str]]:
    """Reads a compiled catalogue. The libraries that do so refuse a whole file for a slip in its header."""
    count, sources, targets = struct.unpack_from("<3I", content, 8)

    def text_at(table: int, index: int) -> str:
        length, start = struct.unpack_from("<2I", content, table + 8 * index)
        with_context = content[start : start + length].decode("utf-8", "replace")
        return with_context.rpartition("\x04")[2].partition("\0")[0]

    return [(text_at(sources, index), text_at(targets, index)) for index in range(count)]


def _read_json(content: bytes) -> list[tuple[str, str]]:
    return [(english, texts[0]) for english, texts in json.loads(content).items() if isinstance(texts, list)]


def translations(package: str) -> Iterator[Translation]:
    """Reads gettext's compiled catalogues, and JSON files whose keys are the English texts."""
    pattern = r"/([^/]+)/LC_MESSAGES/[^/]+\.mo$|/languages/(?:admin-)?(\w+)\.mo$|^package/locales/([^/]+)\.json$"
    for found, content in files_in(fetch(package), pattern):
        for english, text in _read_mo(content) if found[0].endswith(".mo") else _read_json(content):
            if english and text and "\ufffd" not in text:
                yield Translation(found[found.lastindex], plain(english), plain(text))
