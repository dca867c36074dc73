"""Muse, a remote control for a music server in Svelte."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.chores.apps.mopidy import SONGS, Playlist, Queued, add, install_client, serve_client, state
from benchmarks.chores.chore import App, Chore, Effect, Fact
from benchmarks.chores.effects import added, deleted, edited, find


def install() -> Path:
    return install_client("muse", "Mopidy-Muse==0.0.36")


def serve(folder: Path) -> AbstractContextManager[str]:
    # Left alone, the page would look for a Snapcast server on another port.
    return serve_client(install(), folder, "[muse]\nsnapcast_host = 127.0.0.1\nsnapcast_port = {port}\n")


SEED = [
    *(Queued(song) for song in SONGS if song not in {"Windfall", "Tin Roof", "Salt Air", "Corner Shop"}),
    Playlist("Breakfast", ("Wild Honey", "Corner Shop")),
    Playlist("Dinner party", ("Blue Hour", "Tin Roof", "Salt Air")),
    Playlist("Homework", ("First Frost",)),
    Playlist("Jogging", ("Night Bus", "Open Road", "Last Orders", "Windfall")),
    Playlist("Seaside", ("Salt Air", "Summer Rain", "Paper Boats", "Harbour Lights", "Open Road")),
    Playlist("Seaside 2021", ("Last Orders", "Salt Air")),
    Playlist("Sunday", ("Paper Boats", "Harbour Lights", "Blue Hour", "Tin Roof", "Wild Honey", "Windfall")),
    Playlist("Winter", ("Blue Hour", "First Frost")),
]


def _without_song(facts: Sequence[Fact], song: str, name: str) -> Effect:
    playlist = find(facts, Playlist, name=name)
    return edited(playlist, songs=tuple(other for other in playlist.songs if other != song))


def _size(facts: Sequence[Fact], name: str) -> Effect:
    answer = str(len(find(facts, Playlist, name=name).songs))
    sizes = {str(len(fact.songs)) for fact in facts if isinstance(fact, Playlist)}
    return Effect(answer=answer, decoys=sorted(sizes - {answer}))


CHORES = [
    Chore(
        name="create a playlist",
        kind="add",
        sentence="start a playlist named {}",
        lesson=("Barbecue",),
        repeats=[("Long drive",), ("Yoga",), ("Christmas Eve",)],
        steps="""
            tap "Playlists"
            tap "Add"
            type "Barbecue" into "Name"
            tap "Save changes"
        """,
        touches="""
            tap 292 28
            tap 345 109
            tap 190 462
            type Barbecue
            tap 88 543
        """,
        effect=lambda facts, name: added(Playlist(name)),
    ),
    Chore(
        name="queue a song",
        kind="add",
        sentence="find {} and add it to the queue",
        lesson=("Windfall",),
        repeats=[("Tin Roof",), ("Corner Shop",), ("Salt Air",)],
        touches="""
            tap 152 28
            tap 150 170
            type Windfall
            key Return
            tap 339 295
            tap 235 223
        """,
        effect=lambda facts, song: added(Queued(song)),
    ),
    Chore(
        name="take a song off the queue",
        kind="delete",
        sentence="take {} off the queue",
        lesson=("Paper Boats",),
        repeats=[("Summer Rain",), ("Harbour Lights",), ("Wild Honey",)],
        touches="""
            tap 339 502
            tap 238 463
        """,
        allow=["delete"],
        effect=lambda facts, song: deleted(find(facts, Queued, song=song)),
    ),
    Chore(
        name="take a song off a playlist",
        kind="edit",
        sentence="remove {} from the {} playlist",
        lesson=("Tin Roof", "Dinner party"),
        repeats=[("Open Road", "Jogging"), ("Paper Boats", "Seaside"), ("Wild Honey", "Sunday")],
        touches="""
            tap 292 28
            tap 90 216
            tap 339 275
            tap 238 236
            tap 339 275
            tap 171 169
        """,
        allow=["delete"],
        effect=_without_song,
    ),
    Chore(
        name="count a playlist",
        kind="look up",
        sentence="how many songs are in my {} playlist?",
        lesson=("Dinner party",),
        repeats=[("Jogging",), ("Seaside",), ("Sunday",)],
        steps="""
            tap "Playlists"
            read "(3)" in "Dinner party"
        """,
        touches="""
            tap 292 28
            tap 295 216
        """,
        effect=_size,
    ),
]

APP = App(
    name="muse",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/muse/",
)
