"""Mopidy Mobile, an Ionic remote control for a music server."""

from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.chores.apps.mopidy import (
    SONGS,
    Player,
    Playlist,
    Queued,
    add,
    install_client,
    length_of,
    serve_client,
    state,
    with_song,
)
from benchmarks.chores.chore import App, Chore
from benchmarks.chores.effects import added, deleted, edited, find


def install() -> Path:
    return install_client("mopidy-mobile", "Mopidy-Mobile==1.11.0")


def serve(folder: Path) -> AbstractContextManager[str]:
    return serve_client(install(), folder)


SEED = [
    *(Queued(song) for song in SONGS),
    Playlist("Cooking", ("Wild Honey", "Corner Shop")),
    Playlist("Dinner party", ("Blue Hour", "Tin Roof", "Salt Air")),
    Playlist("Focus", ("First Frost",)),
    Playlist("Gym", ("Night Bus", "Open Road")),
    Playlist("Road trip", ("Open Road", "Summer Rain", "Windfall")),
    Playlist("Road trip 2019", ("Last Orders",)),
    Playlist("Sunday morning", ("Paper Boats", "Harbour Lights")),
    Playlist("Wind down", ("Blue Hour",)),
]

CHORES = [
    Chore(
        name="create a playlist",
        kind="add",
        sentence="make a new playlist called {}",
        lesson=("Rainy days",),
        repeats=[("Running",), ("Kids party",), ("Late night jazz",)],
        touches="""
            tap 288 885
            tap 354 22
            tap 354 22
            tap 150 68
            type Rainy days
            tap 50 22
        """,
        effect=lambda facts, name: added(Playlist(name)),
    ),
    Chore(
        name="add a song to a playlist",
        kind="edit",
        sentence="add {} to my {} playlist",
        lesson=("Paper Boats", "Gym"),
        repeats=[("Summer Rain", "Cooking"), ("Harbour Lights", "Road trip"), ("Night Bus", "Wind down")],
        steps="""
            tap "Tracklist"
            tap "More" in "Paper Boats"
            tap "Add to playlist…"
            tap "Gym"
        """,
        touches="""
            tap 123 885
            tap 377 244
            tap 260 260
            tap 100 422
        """,
        effect=with_song,
    ),
    Chore(
        name="play a song",
        kind="tick",
        sentence="play {}",
        lesson=("Night Bus",),
        repeats=[("Tin Roof",), ("Harbour Lights",), ("Wild Honey",)],
        steps="""
            tap "Tracklist"
            tap "Night Bus"
        """,
        touches="""
            tap 123 885
            tap 125 404
        """,
        effect=lambda facts, song: edited(find(facts, Player), song=song),
    ),
    Chore(
        name="delete a playlist",
        kind="delete",
        sentence="delete the {} playlist",
        lesson=("Focus",),
        repeats=[("Road trip",), ("Wind down",), ("Cooking",)],
        touches="""
            tap 288 885
            tap 354 22
            tap 29 215
            tap 272 482
            tap 50 22
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, Playlist, name=name)),
    ),
    Chore(
        name="look up a length",
        kind="look up",
        sentence="how long is {}?",
        lesson=("Paper Boats",),
        repeats=[("Last Orders",), ("Open Road",), ("Harbour Lights",)],
        touches="""
            tap 123 885
            tap 377 244
            tap 260 316
            tap 83 510
        """,
        effect=length_of,
    ),
]

APP = App(
    name="mopidy-mobile",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/mobile/index.html",
)
