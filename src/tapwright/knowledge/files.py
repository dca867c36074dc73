"""Reading files that people have saved, and writing ones that a crash cannot damage."""

import contextlib
import json
import os
import re
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from tapwright.errors import StorageError, UsageError

MAX_TEXT_BYTES = 8 * 2**20

_T = TypeVar("_T")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with _retried(lambda: path.open("rb")) as file:
            return read_stream(file, str(path), limit)
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the path.") from None


def read_stream(stream: BinaryIO, source: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise UsageError(f"{source} is larger than the limit of {limit // 2**20} MB. Is it the right file?")
    return data


def read_text(path: Path) -> str:
    """Reads a text file. TOML and JSON are Unicode by their standards, so settings and routines need no guess."""
    data = read_bytes(path)
    if path.suffix in (".toml", ".json"):
        return _as_text(data, json.detect_encoding(data), str(path))
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """Decodes text as Notepad, Excel or a shell may have saved it."""
    import chardet

    guess = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    return _as_text(data, guess["encoding"], source)


def _as_text(data: bytes, encoding: str | None, source: str) -> str:
    with contextlib.suppress(UnicodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return re.sub(r"\r\n?", "\n", text).removesuffix("\x1a")
    raise UsageError(f"{source} is not a text file in an encoding that can be recognised. Save it as UTF-8.")


@dataclass(frozen=True, slots=True)
class TomlFile:
    text: str
    """As it was parsed: with its quotes straightened, if it could not be parsed otherwise."""
    table: dict[str, Any]
    version: int


def read_toml(path: Path, latest: int) -> TomlFile:
    """Reads a file of any version up to the latest. People write these by hand, so no version means the first."""
    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # No TOML library reads curly quotes, and straightening them first would change those within a valid string.
        try:
            text = _straightened(text)
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            raise UsageError(f"{path} cannot be read: {error}. Mend that line, or remove the file.") from None
    version = table.pop("version", 1)
    check_version(version, latest, path)
    return TomlFile(text, table, version)


def _straightened(text: str) -> str:
    """Undoes what a word processor does to quotes and spaces."""
    return text.translate(str.maketrans("“”‘’\xa0", "\"\"'' "))


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds a lock that keeps other processes out. The system releases it if this process is killed."""
    from filelock import FileLock

    with contextlib.ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            stack.enter_context(FileLock(path, timeout=60))
        except OSError as error:
            raise cannot_write(path, error) from None
        yield


def check_version(found: object, known: int, path: Path) -> None:
    if not isinstance(found, int) or not 0 < found <= known:
        raise UsageError(
            f"{path} has format version {found}, and this Tapwright reads up to {known}. "
            "It was left untouched: upgrade Tapwright to use it."
        )


def write_atomically(path: Path, content: str | bytes, durable: bool = True) -> None:
    """Writes a file so that readers see the old one or the new one, whatever happens meanwhile.

    A durable write survives a power cut too.
    """
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _retried(lambda: Path(draft).replace(path))
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if draft:
            Path(draft).unlink(missing_ok=True)


def _retried(action: Callable[[], _T]) -> _T:
    """Windows refuses to replace a file that another process is reading, or to open one that is being replaced."""
    for _ in range(20):
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(0.05)
    return action()


def check_output(path: Path, source: Path | None = None) -> None:
    """Raises if a result could not be written to this path. Call it before the work whose result would be lost."""
    if path.is_dir() or not path.parent.is_dir() or (source and path.resolve() == source.resolve()):
        raise UsageError(f"The result cannot be written to {path}. Name a new file in a folder that exists.")


def cannot_write(path: Path, error: OSError) -> StorageError:
    is_denied = isinstance(error, PermissionError)
    remedy = "Close any program that has it open, check its permissions" if is_denied else "Free some space"
    return StorageError(
        f"Cannot write {path}: {error.strerror or error}. {remedy}, or set TAPWRIGHT_HOME to another folder."
    )
