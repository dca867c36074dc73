"""Jupyter's classic file list and text editor, over a folder of notes."""

import contextlib
import os
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_FILES = "files"
# Jupyter can run code, so it gets a real token even on loopback.
_TOKEN = secrets.token_hex()


@dataclass(frozen=True)
class File:
    name: str
    size: int
    folder: str = "."


@dataclass(frozen=True)
class Folder:
    path: str


def install() -> Path:
    return from_pypi("jupyter", "nbclassic==1.3.3", "jupyter_server==2.21.3")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    (folder / _FILES).mkdir()
    port = free_port()
    command = [
        install() / "bin" / "jupyter-nbclassic",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--ServerApp.root_dir={folder / _FILES}",
        "--ServerApp.terminals_enabled=False",
        "--NotebookApp.show_banner=False",
        "--FileContentsManager.delete_to_trash=False",
    ]
    environment = os.environ | {"HOME": str(folder), "JUPYTER_TOKEN": _TOKEN}
    with server(command, port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    root = site.folder / _FILES
    for fact in facts:
        if isinstance(fact, Folder):
            (root / fact.path).mkdir()
        else:
            (root / fact.folder / fact.name).write_text("x" * fact.size)


def state(site: Site) -> Iterator[Fact]:
    root = site.folder / _FILES
    for path in sorted(root.rglob("*")):
        place = path.relative_to(root)
        if ".ipynb_checkpoints" in place.parts:
            continue
        yield Folder(str(place)) if path.is_dir() else File(path.name, path.stat().st_size, str(place.parent))


SEED = [
    Folder("archive"),
    Folder("school"),
    Folder("tax papers"),
    File("agenda.txt", 212),
    File("birds.csv", 348),
    File("budget.csv", 516),
    File("cover letter.txt", 874),
    File("draft.md", 133),
    File("essay.md", 921),
    File("guests.csv", 267),
    File("ideas.txt", 185),
    File("invoice.txt", 402),
    File("journal.md", 759),
    File("menu.txt", 154),
    File("mileage.csv", 631),
    File("old notes.txt", 296),
    File("packing list.txt", 377),
    File("poems.md", 688),
    File("quotes.txt", 443),
    File("rainfall.csv", 805),
    File("recipes.md", 562),
    File("scratch.txt", 119),
    File("timetable.csv", 490),
    File("vocabulary.txt", 726),
    File("wine list.txt", 238),
]

CHORES = [
    Chore(
        name="make a folder",
        kind="add",
        sentence="make a new folder called {}",
        lesson=("photos",),
        repeats=[("letters",), ("holiday plans",), ("work 2027",)],
        steps="""
            tap "New"
            tap "Folder"
            set "Untitled Folder" on
            tap "Rename"
            type "photos" into "Enter a new directory name:"
            tap "Rename"
        """,
        effect=lambda facts, name: added(Folder(name)),
    ),
    Chore(
        name="rename a file",
        kind="edit",
        sentence="Rename {} to {}",
        lesson=("draft.md", "speech.md"),
        repeats=[("ideas.txt", "plans.txt"), ("wine list.txt", "cellar.txt"), ("guests.csv", "party guests.csv")],
        steps="""
            set "draft.md" on
            tap "Rename"
            type "speech.md" into "Enter a new file name:"
            tap "Rename"
        """,
        effect=lambda facts, name, new_name: edited(find(facts, File, name=name), name=new_name),
    ),
    Chore(
        name="move a file",
        kind="edit",
        sentence="{} belongs in the {} folder, move it there",
        lesson=("essay.md", "school"),
        repeats=[("old notes.txt", "archive"), ("vocabulary.txt", "school"), ("payslip.txt", "tax papers")],
        later=[File("payslip.txt", 324)],
        steps="""
            set "essay.md" on
            tap "Move"
            type "school" into "Enter a new destination directory path for this item:"
            tap "Move"
        """,
        effect=lambda facts, name, folder: edited(find(facts, File, name=name), folder=folder),
    ),
    Chore(
        name="delete a file",
        kind="delete",
        sentence="can you delete {} for me",
        lesson=("menu.txt",),
        repeats=[("scratch.txt",), ("cover letter.txt",), ("timetable.csv",)],
        steps="""
            set "menu.txt" on
            tap "Delete"
            tap "Delete"
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, File, name=name)),
    ),
    Chore(
        name="look up a file's size",
        kind="look up",
        sentence="How big is {}?",
        lesson=("budget.csv",),
        repeats=[("journal.md",), ("wine list.txt",), ("survey.csv",)],
        later=[File("survey.csv", 947)],
        steps="""
            read "budget.csv"
        """,
        effect=lambda facts, name: answered(facts, find(facts, File, name=name), "size"),
    ),
]

APP = App(
    name="jupyter",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page=f"/tree?token={_TOKEN}",
)
