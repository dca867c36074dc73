"""Debian's Mopidy with a small library of silent songs, for the apps that are its remote controls."""

import contextlib
import os
import shutil
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.chores.chore import Effect, Fact, Site
from benchmarks.chores.effects import edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_SAMPLES_A_SECOND = 1000
_SETTINGS = """
[core]
cache_dir = {folder}/cache
config_dir = {folder}/config
data_dir = {folder}/data
[audio]
output = fakesink sync=true
mixer_volume = 50
[http]
hostname = 127.0.0.1
port = {port}
zeroconf =
[local]
media_dir = {folder}/music
scan_timeout = 10000
[file]
enabled = false
[stream]
enabled = false
"""
# Each song's artist, album and length.
SONGS = {
    "Harbour Lights": ("Nora Vale", "Low Tide", "3:42"),
    "Harbour Lights Reprise": ("Nora Vale", "Low Tide", "2:05"),
    "Paper Boats": ("Nora Vale", "Low Tide", "4:11"),
    "Salt Air": ("Nora Vale", "Low Tide", "3:18"),
    "Night Bus": ("The Lamplighters", "City Limits", "3:55"),
    "Corner Shop": ("The Lamplighters", "City Limits", "2:47"),
    "Last Orders": ("The Lamplighters", "City Limits", "4:36"),
    "Wild Honey": ("Juniper Road", "Orchard", "3:09"),
    "First Frost": ("Juniper Road", "Orchard", "5:02"),
    "Windfall": ("Juniper Road", "Orchard", "3:27"),
    "Blue Hour": ("Omar Reyes", "Slow Motion", "6:14"),
    "Tin Roof": ("Omar Reyes", "Slow Motion", "4:49"),
    "Open Road": ("Kite Club", "Tailwind", "3:33"),
    "Summer Rain": ("Kite Club", "Tailwind", "2:58"),
}


@dataclass(frozen=True)
class Playlist:
    name: str
    songs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Queued:
    song: str


@dataclass(frozen=True)
class Player:
    song: str | None = None
    volume: int = 50


def install_client(name: str, package: str) -> Path:
    if not shutil.which("mopidy"):
        raise RuntimeError(f"{name} needs Debian's packages mopidy and mopidy-local.")
    return from_pypi(name, "--no-deps", package)


@contextlib.contextmanager
def serve_client(client: Path, folder: Path, settings: str = "") -> Iterator[str]:
    port = free_port()
    (folder / "music").mkdir()
    for title in SONGS:
        (folder / "music" / f"{title}.wav").write_bytes(_silence(title))
    (folder / "mopidy.conf").write_text((_SETTINGS + settings).format(folder=folder, port=port))
    command = ["mopidy", "--config", folder / "mopidy.conf"]
    environment = os.environ | {"PYTHONPATH": str(next(client.glob("lib/*/site-packages")))}
    run_quietly([*command, "local", "scan"], env=environment)
    with server(command, port, env=environment) as address:
        yield address


def _silence(title: str) -> bytes:
    """A WAV file with the song's tags and length."""
    artist, album, length = SONGS[title]
    minutes, seconds = map(int, length.split(":"))
    texts = {b"INAM": title, b"IART": artist, b"IPRD": album}
    tags = b"".join(_chunk(name, text.encode() + b"\0") for name, text in texts.items())
    form = struct.pack("<HHIIHH", 1, 1, _SAMPLES_A_SECOND, _SAMPLES_A_SECOND, 1, 8)
    sound = b"\x80" * _SAMPLES_A_SECOND * (60 * minutes + seconds)
    return _chunk(b"RIFF", b"WAVE" + _chunk(b"fmt ", form) + _chunk(b"LIST", b"INFO" + tags) + _chunk(b"data", sound))


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def add(site: Site, facts: Sequence[Fact]) -> None:
    tracks = {track["name"]: track for track in _call(site, "library.search", query={"uri": ["local:"]})[0]["tracks"]}
    for fact in facts:
        if isinstance(fact, Queued):
            _call(site, "tracklist.add", uris=[tracks[fact.song]["uri"]])
        elif isinstance(fact, Playlist):
            playlist = _call(site, "playlists.create", name=fact.name)
            _call(site, "playlists.save", playlist=playlist | {"tracks": [tracks[song] for song in fact.songs]})


def state(site: Site) -> Iterator[Fact]:
    playing = _call(site, "playback.get_current_track") if _call(site, "playback.get_state") == "playing" else None
    yield Player(playing and playing["name"], _call(site, "mixer.get_volume"))
    for track in _call(site, "tracklist.get_tracks"):
        yield Queued(track["name"])
    for playlist in _call(site, "playlists.as_list"):
        items = _call(site, "playlists.get_items", uri=playlist["uri"]) or []
        yield Playlist(playlist["name"], tuple(item["name"] for item in items))


def with_song(facts: Sequence[Fact], song: str, name: str) -> Effect:
    playlist = find(facts, Playlist, name=name)
    return edited(playlist, songs=(*playlist.songs, song))


def length_of(_facts: Sequence[Fact], song: str) -> Effect:
    lengths = {title: length for title, (_, _, length) in SONGS.items()}
    return Effect(answer=lengths.pop(song), decoys=list(lengths.values()))


def _call(site: Site, method: str, **params: object) -> Any:
    request = {"jsonrpc": "2.0", "id": 1, "method": f"core.{method}", "params": params}
    return site.page.request.post(f"{site.address}/mopidy/rpc", data=request).json()["result"]
