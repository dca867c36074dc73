"""You as the model, for debugging: it shows the exact prompt and takes your reply."""

import io
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path
from typing import TextIO

from tapwright.errors import ModelError
from tapwright.models import Prompt, Reply

_MAX_WAIT_SECONDS = 1800


class ManualModel:
    """Reads replies from a terminal or a file. An empty line ends each."""

    name, can_see = "manual", True

    def __init__(self, replies: str | None = None) -> None:
        self._replies: TextIO = sys.stdin if replies is None else io.StringIO(replies)

    def complete(self, prompt: Prompt) -> Reply:
        print(f"\n{'=' * 20} prompt {'=' * 20}\n{_whole(prompt)}", file=sys.stderr)
        if prompt.image:
            with tempfile.NamedTemporaryFile(prefix="tapwright-", suffix=".jpg", delete=False) as picture:
                picture.write(prompt.image)
            print(f"(with the picture {picture.name})", file=sys.stderr)
        print(f"{'=' * 8} your reply, then an empty line {'=' * 8}", file=sys.stderr, flush=True)
        lines = iter(self._replies.readline, "")
        first = next(filter(str.strip, lines), None)
        if first is None:
            raise ModelError("The manual model has no more replies.")
        return Reply(first + "".join(takewhile(str.strip, lines)), cost=0.0)


class FolderModel:
    """Writes prompt-1.txt and waits for reply-1.txt, so that another program can answer."""

    name, can_see = "manual", True

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def complete(self, prompt: Prompt) -> Reply:
        number = len(list(self._folder.glob("prompt-*.txt"))) + 1
        reply, deadline = self._folder / f"reply-{number}.txt", time.monotonic() + _MAX_WAIT_SECONDS
        try:
            if prompt.image:
                (self._folder / f"prompt-{number}.jpg").write_bytes(prompt.image)
            (self._folder / f"prompt-{number}.txt").write_text(_whole(prompt), "utf-8")
            print(f"Waiting for {reply}", file=sys.stderr, flush=True)
            while not (reply.exists() and reply.read_bytes().strip()):
                if time.monotonic() > deadline:
                    raise ModelError(f"Nothing was written to {reply} in half an hour.")
                prompt.check_cancel()
                time.sleep(0.1)
            return Reply(reply.read_text("utf-8-sig", "replace"), cost=0.0)
        except OSError as error:
            raise ModelError(f"Cannot use the folder {self._folder}: {error.strerror}.") from None


def _whole(prompt: Prompt) -> str:
    return f"{prompt.system}\n\n{prompt.text}\n"
