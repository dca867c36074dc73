"""The record of a run: one JSON object a line, only ever appended to. docs/files.md describes the events."""

import contextlib
import json
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol

from tapwright.clock import Clock
from tapwright.errors import StorageError, UsageError
from tapwright.knowledge.files import cannot_write, check_version
from tapwright.language import Role
from tapwright.screen import Bounds, Element, Screen, Tree, Write, WriteState
from tapwright.screen.collection import DeclaredRow
from tapwright.screen.element import Span

VERSION = 1
RUNS_KEPT = 200

Event = dict[str, Any]
Listener = Callable[[Event], None]


class Recorder(Protocol):
    """Where a run writes what it does."""

    @property
    def path(self) -> Path: ...

    @property
    def journal(self) -> Sequence[Event]:
        """The events that tell what was tried and what came of it."""

    def record(self, kind: str, **facts: object) -> None: ...

    def screen(self, screen: Screen) -> int:
        """Records a screen, and returns the number by which other events refer to it."""

    def hold_screens(self) -> None:
        """Keeps screens back from now on, since those of a long table would fill a disk."""

    def release_screens(self, keeps: bool) -> None:
        """Writes the screens that were held, or drops them."""

    def scrub_again(self) -> None: ...


class NoTrace:
    """The recorder for a mere look at the screen, which is no run."""

    path = Path(os.devnull)
    journal = ()

    def record(self, kind: str, **facts: object) -> None:
        pass

    def screen(self, screen: Screen) -> int:
        return 0

    def hold_screens(self) -> None:
        pass

    def release_screens(self, keeps: bool) -> None:
        pass

    def scrub_again(self) -> None:
        pass


class Trace:
    def __init__(
        self,
        runs: Path,
        clock: Clock,
        scrub: Callable[[str], str],
        listener: Listener | None,
        camera: Callable[[Screen], bytes | None] | None = None,
    ) -> None:
        now = datetime.now().astimezone()
        self.path = runs / f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}" / "trace.jsonl"
        self._clock, self._began = clock, clock.now()
        self._scrub, self._listener, self._camera = scrub, listener, camera
        self.journal: list[Event] = []
        self._screens = 0
        self._last_screen: Screen | None = None
        self._held: list[Event] | None = None
        self._sealed = 0
        """How many bytes are of rows that have ended, and so cannot hold a later row's password."""
        try:
            self.path.parent.mkdir(parents=True, mode=0o700)
            for old in sorted(runs.glob("*/trace.jsonl"))[: 1 - RUNS_KEPT]:
                shutil.rmtree(old.parent, ignore_errors=True)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self.record("trace", version=VERSION, run=self.path.parent.name, time=now.isoformat(timespec="seconds"))

    def record(self, kind: str, **facts: object) -> None:
        event = self._scrubbed({"event": kind, "at": round(self._clock.now() - self._began, 3), **facts})
        if kind in ("start", "step"):
            event["cpu"] = round(time.process_time(), 3)
        if kind == "screen" and self._held is not None:
            self._held.append(event)
        else:
            _append(self.path, _lines([event]))
        if kind in ("step", "error", "gave_up", "hand_over", "memo"):
            self.journal.append(event)
        if self._listener:
            self._listener(event)

    def hold_screens(self) -> None:
        self._held, self._last_screen = [], None

    def release_screens(self, keeps: bool) -> None:
        held, self._held = self._held or [], None
        if keeps:
            _append(self.path, _lines(map(self._scrubbed, held)))
        else:
            self._last_screen = None
            for event in held if self._camera else ():
                picture_path(self.path, event["number"]).unlink(missing_ok=True)
        self._sealed = self.path.stat().st_size

    def scrub_again(self) -> None:
        """Hides a password that was recognised only once its field was found. Nothing else rewrites a trace."""
        try:
            with self.path.open("r+b") as file:
                file.seek(self._sealed)
                scrubbed = _lines(self._scrubbed(json.loads(line)) for line in file.readlines())
                file.truncate(file.seek(self._sealed))
                file.write(scrubbed)
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def end(self, **facts: object) -> None:
        """Records the end of the run. A full disk must not hide how it ended."""
        with contextlib.suppress(StorageError):
            self.release_screens(keeps=True)
            self.record("end", **facts)

    def screen(self, screen: Screen) -> int:
        """Records a screen unless it is the last one again, and returns the number by which events refer to it."""
        last = self._last_screen
        if last is None or last.evidence != screen.evidence:
            self._screens += 1
            self._last_screen = screen
            elements = [_stored(element) for element in screen.elements]
            facts = {
                "frame": screen.frame,
                "lists": screen.lists,
                "modal": screen.is_modal,
                "spinner": screen.has_spinner,
                "url": screen.url,
                "sideways": screen.sideways,
                "alerts": screen.alerts,
                "rows": screen.declared_rows,
                "system": screen.is_system,
                "busy": screen.is_busy,
                "pixels": screen.is_from_pixels,
                "no_tree": screen.ignores_tree,
                "locale": screen.locale,
                "http_status": screen.http_status,
                "writes": [asdict(write) for write in screen.writes],
            }
            if self._camera and (picture := self._camera(screen)):
                _append(picture_path(self.path, self._screens), picture)
            self.record("screen", number=self._screens, app=screen.app, **facts, elements=elements)
        return self._screens

    def _scrubbed(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._scrub(value)
        if isinstance(value, dict):
            return {key: inner if key == "event" else self._scrubbed(inner) for key, inner in value.items()}
        return [self._scrubbed(inner) for inner in value] if isinstance(value, list | tuple) else value


def _lines(events: Iterable[Event]) -> bytes:
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events).encode("utf-8", "replace")


def picture_path(trace: Path, screen: int) -> Path:
    return trace.with_name(f"screen-{screen}.jpg")


def _append(path: Path, data: bytes) -> None:
    try:
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
    except OSError as error:
        raise cannot_write(path, error) from None


def read_trace(path: Path, with_screens: bool = True) -> Iterator[Event]:
    """Yields a trace's events, without a last line that a kill cut short. The screens are slow to read."""
    try:
        with path.open("rb") as file:
            for line in file:
                if line.endswith(b"\n") and (with_screens or not line.startswith(b'{"event": "screen"')):
                    event = json.loads(line)
                    if event["event"] == "trace":
                        check_version(event["version"], VERSION, path)
                    yield event
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise UsageError(f"{path} cannot be read as a trace: {error}. Check the path.") from None


def earlier_runs(runs: Path, command: str) -> Iterator[tuple[Path, Event, Iterator[Event]]]:
    """Yields each run of a command, from the newest: its folder, its start and its later events."""
    for path in sorted(runs.glob("*/trace.jsonl"), reverse=True):
        events = read_trace(path)
        try:
            start = next((event for event in events if event["event"] == "start"), None)
        except UsageError:
            continue
        if start and start["command"] == command:
            yield path.parent, start, events


def screen_of(event: Event) -> Screen:
    """Restores a recorded screen. An older trace lacks some of the facts."""
    tree = Tree(
        (),
        url=event.get("url", ""),
        locale=event.get("locale", ""),
        http_status=event.get("http_status", 0),
        writes=tuple(Write(**write | {"state": WriteState(write["state"])}) for write in event.get("writes", ())),
    )
    return Screen(
        tuple(map(_restored, event["elements"])),
        Bounds(*event["frame"]),
        event["app"],
        lists=tuple(Bounds(*area) for area in event["lists"]),
        is_modal=event["modal"],
        has_spinner=event["spinner"],
        tree=tree,
        sideways=tuple(Bounds(*area) for area in event.get("sideways", ())),
        alerts=tuple(event.get("alerts", ())),
        declared_rows=tuple(DeclaredRow(name, Bounds(*box), *table) for name, box, *table in event.get("rows", ())),
        is_system=event.get("system", False),
        is_busy=event.get("busy", False),
        is_from_pixels=event.get("pixels", False),
        ignores_tree=event.get("no_tree", False),
    )


_PLAIN_FIELDS = ("number", "label", "title", "value", "id", "checked", "card", "enabled", "focused", "password")
_RARE_FIELDS = {
    "link": "",
    "error": "",
    "caption": "",
    "is_invalid": False,
    "is_heading": False,
    "is_alert": False,
    "form": None,
    "submits": False,
    "is_default": False,
    "is_drawn": False,
}
"""Each is stored only where it differs from this default."""


def _stored(element: Element) -> Event:
    return {
        **{name: getattr(element, name) for name in _PLAIN_FIELDS},
        "role": element.role,
        "texts": element.texts,
        "names": element.names,
        "spans": element.spans,
        **{name: value for name, default in _RARE_FIELDS.items() if (value := getattr(element, name)) != default},
        **({"unseen": element.unseen} if element.unseen else {}),
        **({"cells": element.cells} if element.cells else {}),
        "bounds": element.bounds,
        "area": element.area,
        "control": element.is_control,
        "borrowed": element.has_inferred_label,
    }


def _restored(stored: Event) -> Element:
    return Element(
        **{name: stored[name] for name in _PLAIN_FIELDS},
        **{name: stored[name] for name in _RARE_FIELDS if name in stored},
        role=Role(stored["role"]),
        texts=tuple(stored["texts"]),
        names=tuple(stored["names"]),
        spans=tuple(Span(text, Bounds(*bounds), *names) for text, bounds, *names in stored.get("spans", ())),
        unseen=tuple(stored.get("unseen", ())),
        cells=tuple((header, text) for header, text in stored.get("cells", ())),
        bounds=Bounds(*stored["bounds"]),
        point=Bounds(*stored["bounds"]).centre,
        area=Bounds(*stored["area"]) if stored["area"] else None,
        is_control=stored["control"],
        has_inferred_label=stored["borrowed"],
    )
