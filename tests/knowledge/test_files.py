import errno
from pathlib import Path

import pytest

from tapwright import UsageError
from tapwright.knowledge.files import read_text, write_atomically


def refuse(monkeypatch, method, times):
    """Fails a method of `Path` as Windows does while another process has the file."""
    real, refusals = getattr(Path, method), iter(range(times))

    def busy(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments)

    monkeypatch.setattr(Path, method, busy)
    monkeypatch.setattr("time.sleep", lambda _: None)


@pytest.mark.parametrize("method", ["replace", "open"])
def test_a_file_that_another_process_has_for_a_moment_is_waited_for(tmp_path, monkeypatch, method):
    refuse(monkeypatch, method, 3)

    write_atomically(tmp_path / "phones.toml", "new")

    assert read_text(tmp_path / "phones.toml") == "new"


def test_a_file_that_stays_in_use_is_not_blamed_on_a_full_disk(tmp_path, monkeypatch):
    refuse(monkeypatch, "replace", 1000)

    with pytest.raises(UsageError, match="Close any program that has it open"):
        write_atomically(tmp_path / "phones.toml", "new")
