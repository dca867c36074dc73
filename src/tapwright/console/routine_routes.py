"""The routes behind the routines' cards, and the editor of their files."""

import base64
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.responses import Response

from tapwright.agent import Result
from tapwright.api.session import Session
from tapwright.api.tables import order_of
from tapwright.console import cards, wording
from tapwright.console.controller import Controller
from tapwright.console.editor import Editor
from tapwright.console.history import History
from tapwright.errors import UsageError
from tapwright.knowledge.trace import Event
from tapwright.knowledge.versions import last_version
from tapwright.policies.request import Request
from tapwright.policies.routines import powers
from tapwright.policies.routines.sites import is_site
from tapwright.policies.tables.planning import Preview
from tapwright.policies.tables.table import Table, header_of, read_table

Text = Annotated[str, Body(embed=True)]
Number = Annotated[int, Body(embed=True)]


@dataclass(frozen=True, slots=True)
class Upload:
    source: str
    content: str
    """In base 64."""

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.content)


@dataclass(frozen=True, slots=True)
class Order:
    """What a routine's card asks for: one run with these values, or one for each row of a table."""

    name: str
    values: Mapping[str, str]
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    is_trial: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    table: Upload | None = None
    from_screen: bool = False
    where: Mapping[str, str] = field(default_factory=dict)
    again: bool = False

    @property
    def has_rows(self) -> bool:
        return self.from_screen or self.table is not None


def add_to(router: APIRouter, controller: Controller, history: History) -> None:
    _running(router, controller, history)
    _keeping(router, controller)


def _running(router: APIRouter, controller: Controller, history: History) -> None:
    library = controller.library
    held: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    """The secrets given for each routine and its app. They are never written down."""

    def read(order: Order) -> tuple[str, Request, Table | None, dict[str, str]]:
        routine = cards.find(library.routines(), order.name)
        task = cards.task_for(routine, order.values, order.columns if order.has_rows else {})
        app = None if is_site(routine.package) else routine.app
        table = read_table(order.table.data, order.table.source, task) if order.table else None
        secrets = held[routine.name, routine.package]
        secrets |= {name: value for name, value in order.secrets.items() if value}
        return task, Request(app, is_trial=order.is_trial, routine=routine.path), table, dict(secrets)

    @router.get("/routines")
    def routines() -> Event:
        runs = history.summaries()
        listed = [
            cards.card_of(routine, runs, library) | {"held": list(held[routine.name, routine.package])}
            for routine in library.routines()
        ]
        known = {card["file"] for card in listed}
        others = [name for name in Editor(library).names() if name not in known]
        return {"cards": listed, "others": others, "removed": list(map(cards.described, library.removed()))}

    @router.post("/routines/run")
    def run(order: Order) -> None:
        task, request, table, secrets = read(order)

        def job(phone: Session, goes_on: bool) -> Result:
            rows = order_of(task, table, order.from_screen, order.where, goes_on, order.again and not goes_on)
            with phone.secrets.lent(secrets):
                return phone.run_request(task, request, rows)

        controller.start(job, order.has_rows)

    @router.post("/routines/columns")
    def columns(table: Upload) -> list[str]:
        return header_of(table.data, table.source)

    @router.post("/routines/check")
    def check(order: Order) -> Event:
        task, request, table, secrets = read(order)
        rows = order_of(task, table, False, order.where, resume=False, again=order.again)
        if rows is None or controller.state.view.activity:
            raise UsageError("A table can be checked once the phone is free.")

        def job(phone: Session) -> Preview:
            with phone.secrets.lent(secrets):
                return phone.preview(task, rows, request.app, request.routine)

        preview = controller.session_thread.start(job).result()
        bad = [f"Row {row.row}: {wording.plain(row.reason)}" for row in preview.bad_rows]
        return {"said": str(preview), "bad": bad}


def _keeping(router: APIRouter, controller: Controller) -> None:
    library = controller.library
    editor = Editor(library)

    @router.post("/routines/grant")
    def grant(name: Text, asks_to: Annotated[list[str], Body()]) -> None:
        routine = cards.find(library.routines(), name)
        if powers.ungranted(library.grants, routine) != asks_to:
            raise UsageError("The routine has changed since it was shown. Reload the page, and read it again.")
        powers.grant(library.grants, routine)

    @router.post("/routines/restore")
    def restore(name: Text, number: Number) -> None:
        path = cards.find(library.routines(), name).path
        assert path
        library.restore(path, number)

    @router.post("/routines/bring-back")
    def bring_back(name: Text) -> None:
        path = cards.find(library.removed(), name).path
        if path and (last := last_version(path)):
            library.restore(path, last.number)

    @router.post("/files/read")
    def read(name: Text) -> str:
        return editor.read(name)

    @router.post("/files/version")
    def version(name: Text, number: Number) -> str:
        return editor.read_version(name, number)

    @router.get("/files/export")
    def export(name: str) -> Response:
        return Response(editor.read(name), media_type="application/toml")

    @router.post("/files/import")
    def add(file: Upload) -> str:
        return editor.add(file.data, file.source).name

    @router.post("/files/save")
    def save(name: Text, was: Text, text: Text) -> None:
        editor.save(name, was, text)

    @router.post("/files/remove")
    def remove(name: Text) -> None:
        editor.remove(name)
