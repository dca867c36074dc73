"""Nothing that was learned is lost: not to a kill, a full disk, another process or Notepad."""

import errno
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from tapwright import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import Note
from tests.cli.test_commands import tapwright
from tests.learning.test_routines import ASKED, STEPS, TAUGHT, routine_file, summary

NOTE = Note("Alarms", "Add alarm", text="Opens the editor.", by="observation")
WRITER = """
import sys, pathlib
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import Note
for n in range(int(sys.argv[3])):
    Library(pathlib.Path(sys.argv[1])).add_notes("Clock", "", [Note(label=f"{sys.argv[2]}{n}x", text="Does it.")])
    print(flush=True)
"""


@pytest.fixture
def library(home):
    return Library(home / "apps")


@pytest.fixture
def taught(phone, sim, home):
    phone.teach(TAUGHT, STEPS, app="Clock")
    del sim.state.alarms[2:]
    return routine_file(home)


def texts(library):
    return [note.text for book in library.notebooks() for note in book.notes]


def test_new_evidence_refines_a_note_but_a_persons_words_and_comments_stay(library):
    library.add_notes("Clock", "", [NOTE])
    library.add_notes("Clock", "", [replace(NOTE, text="Starts a new alarm.", by="model"), NOTE])
    assert texts(library) == ["Starts a new alarm."]
    file = library.folder / "clock" / "notes.toml"
    file.write_text(file.read_text().replace('Starts a new alarm."', 'Use this one."  # not the other'))

    library.add_notes("Clock", "", [replace(NOTE, text="Something else.", by="model", leads_to="Editor")])

    assert texts(library) == ["Use this one."]
    assert "# not the other" in file.read_text()


def test_two_processes_learning_at_once_lose_nothing(library):
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, library.folder, name, "15"], stdout=subprocess.DEVNULL)
        for name in "ab"
    ]

    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(texts(library)) == 30


def test_a_kill_during_writing_leaves_a_whole_file_and_no_lock(library):
    with subprocess.Popen(
        [sys.executable, "-c", WRITER, library.folder, "a", "9999"], stdout=subprocess.PIPE
    ) as writer:
        for _ in range(5):
            writer.stdout.readline()
        writer.kill()

    library.add_notes("Clock", "", [NOTE])

    assert (len(texts(library)) > 5, library.problems) == (True, [])


def test_a_full_disk_is_named_and_damages_nothing(library, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    library.add_notes("Clock", "", [NOTE])
    monkeypatch.setattr(os, "fsync", full)

    with pytest.raises(UsageError, match="No space left"):
        library.add_notes("Clock", "", [replace(NOTE, label="Other")])
    assert (texts(library), [path.name for path in (library.folder / "clock").iterdir()]) == (
        [NOTE.text],
        ["notes.toml"],
    )


def test_a_routine_from_notepad_in_a_copied_folder_runs(taught, home, phone, sim):
    curly = "".join(part + "“”"[n % 2] for n, part in enumerate(taught.read_text().split('"')))[:-1]
    taught.write_bytes(curly.replace("\n", "\r\n").encode("utf-8-sig"))
    shutil.move(home / "apps" / "clock", home / "apps" / "from a friend")

    phone.run(ASKED)

    assert len(summary(sim)) == 1


@pytest.mark.parametrize(
    ("old", "new"), [('tap "Save"', "tap Save"), ('type = "list"', "type = list"), ('"{hour}" into', '"{our}" into')]
)
def test_a_broken_routine_is_named_with_its_line_and_the_others_still_load(taught, library, old, new):
    broken = taught.read_text().replace(old, new)
    (taught.parent / "broken.toml").write_text(broken)
    line = next(number for number, text in enumerate(broken.split("\n"), 1) if new in text)

    assert [routine.path for routine in library.routines()] == [taught]
    assert "broken.toml" in library.problems[0]
    assert f"line {line}" in library.problems[0]


def test_a_newer_format_is_refused_untouched(taught, library, phone):
    files = [taught, taught.parent.parent / "notes.toml"]
    for file in files:
        file.write_text(file.read_text().replace("version = ", "version = 9"))
    before = [file.read_text() for file in files]

    result = phone.teach(TAUGHT, STEPS, app="Clock")

    assert "upgrade Tapwright" in result.reason
    assert [file.read_text() for file in files] == before


def test_routines_lists_shows_and_removes(taught):
    name = f"clock/{taught.stem}"

    assert name in tapwright("routines").stdout
    assert 'tap "Add alarm"' in tapwright("routines", name).stdout
    assert tapwright("routines", "--remove").exit_code == 2
    assert tapwright("routines", name, "--remove").exit_code == 0
    assert "no routines yet" in tapwright("routines").stdout
