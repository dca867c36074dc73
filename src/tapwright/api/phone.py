"""What programs may rely on."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self, runtime_checkable

from tapwright.agent import Result
from tapwright.screen import Screen


@runtime_checkable
class Phone(Protocol):
    """A connected phone, made by `tapwright.connect`. It belongs to one thread, though any thread may call `stop`."""

    def run(
        self,
        task: str,
        *,
        app: str | None = None,
        also: Iterable[str] = (),
        schema: dict[str, Any] | None = None,
        max_steps: int | None = None,
        each: str | os.PathLike[str] | Iterable[Mapping[str, object]] | None = None,
        resume: bool = False,
        again: bool = False,
        from_screen: bool = False,
        where: Mapping[str, str | Iterable[str]] | None = None,
    ) -> Result:
        """Carries out a task.

        With `app`, it opens that app and stays inside it and those in `also`.
        With a JSON `schema`, the result's answer is data that fits it.
        With `each`, a table's path or its rows, it is done once for each row. With `from_screen`, the list on the
        screen is the table. Braces in the task name the columns, `where` picks rows by their values, and the result
        has an item for each row. Rows that are done are skipped, unless `again` is set. `resume` skips them unasked
        even in a table that is mostly new.
        """

    def collect(self, *, app: str | None = None, max_rows: int = 10_000) -> Result:
        """Reads the list on the screen to its end. The answer has each row's cells by column."""

    def plan(self, task: str, *, app: str | None = None) -> dict[str, Any]:
        """Says how a task would be taken, without touching the phone or asking anything.

        Its `plan` has an entry for each item, and is empty if the task would be refused.
        """

    def do(self, *steps: str) -> Result:
        """Performs lines of the step language, and stops at the first that fails."""

    def teach(self, task: str, steps: Iterable[str], *, app: str | None = None) -> Result:
        """Performs the steps, and learns from them a routine for tasks like this one."""

    def explore(self, task: str = "", *, app: str, max_steps: int = 40) -> Result:
        """Tries an app's controls, towards a task or freely, and writes notes on them."""

    def shop(self, shopping_list: str | os.PathLike[str], *, app: str | None = None, resume: bool = False) -> Result:
        """Fills a cart from the text of a list, or from the file that a `Path` names."""

    def look(self) -> Screen:
        """Returns the screen as it is now. Steps may name its elements by number, until another takes its place."""

    def stop(self) -> None:
        """Ends the run in progress before its next input."""

    def close(self) -> None: ...

    def __enter__(self) -> Self: ...

    def __exit__(self, *exception: object) -> None: ...
