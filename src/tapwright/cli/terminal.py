"""Talking to the person at the terminal. Screen text is only ever printed as text."""

import contextlib
import json
import logging
import re
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import typer

if TYPE_CHECKING:
    from tapwright.api.public import Result
    from tapwright.api.session import Session
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.settings import Settings
    from tapwright.language import Program
    from tapwright.runtime import Question

ENDINGS = {"done": (0, "green"), "failed": (1, "red"), "unverified": (3, "yellow"), "needs_approval": (4, "yellow")}
_MAX_CHANGES_SHOWN = 10
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Terminal:
    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self._is_asking = False

    def say(self, *parts: str | tuple[str, str], is_error: bool = False) -> None:
        """Prints one line. Each part is a text, or a text and its style."""
        stream = sys.stderr if is_error or self.as_json else sys.stdout
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        styled = [(_CONTROL.sub("\ufffd", text), style) for text, style in styled]
        if not stream.isatty():
            print("".join(text for text, _ in styled), file=stream, flush=True)
            return
        from rich.console import Console
        from rich.text import Text

        Console(file=stream, soft_wrap=True).print(Text.assemble(*styled))

    def emit(self, facts: Mapping[str, object]) -> None:
        if self.as_json:
            print(json.dumps(facts), flush=True)

    def confirm(self, question: str) -> bool:
        return self.prompt(f"{question} [y/N]").lower() in ("y", "yes")

    def ask_consent(self, question: "Question") -> bool:
        if question.mark_harmless is None:
            return self.confirm(str(question))
        answer = self.prompt(f"{question} [y/N, or h if it is harmless and need never be asked about]").lower()
        if answer in ("h", "harmless"):
            question.mark_harmless()
        return answer in ("y", "yes", "h", "harmless")

    def prompt(self, question: str) -> str:
        self.say((question, "bold yellow"), is_error=True)
        return (self.read_line() or "").strip()

    def read_line(self) -> str | None:
        self._is_asking = True
        try:
            return sys.stdin.readline() or None
        finally:
            self._is_asking = False

    def hear(self, recording: Path | None, is_confirmed: bool) -> str:
        """Returns what was said in a recording or into the microphone, after showing it for confirmation."""
        from tapwright.errors import UsageError
        from tapwright.knowledge.files import read_bytes
        from tapwright.models import speech

        speech.check_installed()
        if recording:
            sound = speech.decode(read_bytes(recording, 256 * 2**20), str(recording))
        else:
            sound = speech.record(lambda: self.prompt("Speak, then press Enter."))
        heard = speech.transcribe(sound, self.settings()[0].voice_model)
        self.say("Heard: ", (heard, "bold"))
        if is_confirmed:
            return heard
        if not self.can_ask:
            raise UsageError("What was heard needs confirming, and nobody is at a terminal. To act on it, add --yes.")
        reply = self.prompt("Is that right? [y/N, or type what you meant]")
        if reply.lower() in ("", "n", "no"):
            raise UsageError("Nothing was touched.")
        return heard if reply.lower() in ("y", "yes") else reply

    def read_text(self, file: Path) -> str:
        from tapwright.knowledge.files import decode, read_text

        return decode(self.read_input(), "Standard input") if str(file) == "-" else read_text(file)

    def read_input(self) -> bytes:
        from tapwright.knowledge.files import read_stream

        return read_stream(sys.stdin.buffer, "Standard input")

    def check_export(self, path: Path, may_overwrite: bool, source: Path | None = None) -> None:
        """Settles, before any work, that a table can be written to this path."""
        from tapwright.errors import UsageError
        from tapwright.knowledge.files import check_output

        check_output(path, source)
        if path.is_file() and not (may_overwrite or (self.can_ask and self.confirm(f"{path} exists. Replace it?"))):
            raise UsageError(f"{path} exists, so nothing was touched. Name a new file, or add --overwrite.")

    def save(self, path: Path, text: str) -> bool:
        """Writes a result's file, or says why not. The result itself is still to be shown."""
        from tapwright.errors import StorageError
        from tapwright.knowledge.files import write_atomically

        try:
            write_atomically(path, text)
        except StorageError as error:
            self.say(("Error: ", "bold red"), str(error), is_error=True)
            return False
        return True

    def show_table(self, rows: Sequence[Sequence[str]]) -> None:
        widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
        self.say(*(f"\n{'  '.join(map(str.ljust, row, widths))}".rstrip() for row in rows), "\n")

    def read_program(self, file: Path) -> "Program":
        from tapwright.language import parse_program

        return parse_program(self.read_text(file), str(file))

    @property
    def can_ask(self) -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    @contextlib.contextmanager
    def errors(self) -> Iterator[None]:
        """Turns an error into its message and its exit code."""
        from tapwright.errors import TapwrightError, UsageError

        logging.basicConfig(format="%(message)s")
        try:
            yield
        except TapwrightError as error:
            is_usage = isinstance(error, UsageError)
            self.say(("Error: ", "bold red"), str(error), is_error=True)
            self.emit({"status": None if is_usage else "failed", "reason": str(error)})
            raise typer.Exit(2 if is_usage else 1) from None

    def settings(self, **flags: object) -> tuple["Settings", "Home"]:
        from tapwright.knowledge.home import Home
        from tapwright.knowledge.settings import load_settings

        with self.errors():
            home = Home.locate()
            return load_settings(home.settings, flags), home

    @contextlib.contextmanager
    def phone(self, device: str | None, **flags: object) -> Iterator["Session"]:
        """Opens a session whose progress is shown."""
        from tapwright.api.opening import open_session

        asking = (self.confirm, self._hand_over, self.ask_consent, self.prompt) if self.can_ask else ()
        with self.errors(), open_session(*self.settings(device=device, **flags), *asking) as phone:
            phone.listener = self.show
            with self.interrupts(phone.stop):
                yield phone

    @contextlib.contextmanager
    def interrupts(self, stop: Callable[[], None]) -> Iterator[None]:
        """Makes Ctrl-C stop the work before its next input, and a second Ctrl-C stop it at once."""

        def interrupt(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            stop()
            if self._is_asking:
                raise KeyboardInterrupt

        previous = {number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)

    def require(self, extra: str, *modules: str) -> None:
        from importlib.util import find_spec

        from tapwright.errors import UsageError

        if not all(map(find_spec, modules)):
            raise UsageError(f"This needs the `{extra}` extra. In Tapwright's folder, run: pip install '.[{extra}]'")

    def finish(self, result: "Result", shows_answer: bool = True) -> NoReturn:
        self.report(result, shows_answer)
        raise typer.Exit(ENDINGS[result.status][0])

    def report(self, result: "Result", shows_answer: bool = True) -> None:
        _, colour = ENDINGS[result.status]
        self.say((f"{result.status}: ", f"bold {colour}"), result.reason)
        if result.answer is not None and shows_answer:
            self.say(result.answer if isinstance(result.answer, str) else json.dumps(result.answer, ensure_ascii=False))
        for change in result.changes[:_MAX_CHANGES_SHOWN] if result.items is None else ():
            self.say(("Changed: ", "bold"), str(change))
        if len(result.changes) > _MAX_CHANGES_SHOWN and result.items is None:
            self.say(f"`tapwright report` lists {len(result.changes) - _MAX_CHANGES_SHOWN:,} more changes.")
        spent = [_count(len(result.steps), "step"), _count(result.model_calls, "model call")]
        if result.tokens:
            spent.append(_count(result.tokens, "token"))
        if result.cost:
            spent.append(f"${result.cost:.4f}")
        self.say((f"{', '.join(spent)}. Trace: {result.trace}", "dim"))
        self.emit(result.to_dict())

    def show_plan(self, preview: Mapping[str, Any]) -> None:
        for number, item in enumerate(preview["plan"], 1):
            by = " ".join(filter(None, (item["by"], item.get("routine"))))
            self.say((f"{number}. {item.get('reading', item['text'])}", "bold"), (f" ({by})", "dim"))
            if "doubt" in item:
                self.say((f"   It would ask first, because {item['doubt']}.", "yellow"))
        self.say(preview.get("reason", "Nothing was touched."))
        self.emit(preview)

    def _hand_over(self, request: str) -> str:
        return self.prompt(f"The model asks: {request}\nDo it on the phone and press Enter, or type a reply for it.")

    def show(self, event: dict[str, Any]) -> None:
        if event["event"] == "item" and event["by"] != "user":
            self.say((f"{event['number']}. {event['text']}", "bold"), (f" ({event['by']})", "dim"))
        elif event["event"] == "step":
            self.say("   ", (event["step"], "cyan"), f": {event['change']}")
        elif event["event"] in ("notice", "note") and event["text"]:
            indent = "   " if event["event"] == "note" else ""
            self.say(indent, (event["text"], "dim"))
        elif event["event"] == "ended":
            self.say((f"{event['status']}: ", f"bold {ENDINGS[event['status']][1]}"), event["text"])
        elif event["event"] == "error" and event["by"] in ("model", "explorer"):
            self.say("   ", (event["step"], "cyan"), (f": {event['reason']}", "red"))


def _count(number: int, noun: str) -> str:
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"
