"""The page, and the routes that serve it alone. They are not a public interface."""

import base64
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from typing import Annotated, Literal

from fastapi import APIRouter, Body, FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse, Response
from jinja2 import Template

from tapwright import report
from tapwright.agent import Result
from tapwright.api.session import Session
from tapwright.api.tables import order_of
from tapwright.console import cards, choices, wording
from tapwright.console.controller import Controller
from tapwright.console.editor import Editor
from tapwright.console.gestures import Click, step_for
from tapwright.console.history import History
from tapwright.errors import TapwrightError, UsageError
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.sheets import as_csv
from tapwright.knowledge.trace import Event
from tapwright.language import parse_step
from tapwright.models import speech
from tapwright.policies.routines.sites import is_site
from tapwright.policies.tables.table import Table, header_of, read_table
from tapwright.shopping.lists import read_list

Text = Annotated[str, Body(embed=True)]
Number = Annotated[int, Body(embed=True)]

_SCRIPTS = "common phone activity commands lesson routines tables editor history choices main"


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
    columns: Mapping[str, str] = field(default_factory=dict)
    table: Upload | None = None
    from_screen: bool = False
    where: Mapping[str, str] = field(default_factory=dict)
    again: bool = False

    @property
    def has_rows(self) -> bool:
        return self.from_screen or self.table is not None


def application(controller: Controller) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_exception_handler(TapwrightError, lambda _, error: JSONResponse(wording.problem(str(error)), 400))
    app.get("/")(_page)
    history = History(controller.home.runs)
    router = APIRouter(prefix="/api")
    for routes in _watching, _acting, _teaching, _choosing, _editing:
        routes(router, controller)
    _routines(router, controller, history)
    _runs(router, history)
    app.include_router(router)
    return app


def _page() -> HTMLResponse:
    """Returns the page with its styles and scripts inline, so that nothing has to be served without the token."""
    web = resources.files(__package__).joinpath("web")
    nonce = secrets.token_urlsafe()
    style = report.theme() + web.joinpath("style.css").read_text("utf-8")
    script = "\n".join(web.joinpath(f"{name}.js").read_text("utf-8") for name in _SCRIPTS.split())
    page = Template(web.joinpath("page.html").read_text("utf-8")).render(
        style=style, script=script, nonce=nonce, words=report.WORDS
    )
    policy = f"default-src 'none'; connect-src 'self'; img-src 'self' data:; script-src 'nonce-{nonce}'"
    return HTMLResponse(page, headers={"Content-Security-Policy": f"{policy}; style-src 'nonce-{nonce}'"})


def _watching(router: APIRouter, controller: Controller) -> None:
    @router.get("/state")
    def state(seen: int = -1) -> Response:
        controller.watch()
        if seen == controller.state.view.version:
            return Response(status_code=204)
        return Response(controller.state.snapshot(), media_type="application/json")

    @router.get("/frames/{number}")
    def frame(number: int) -> Response:
        kept = controller.state.frames.get(number)
        return Response(kept[1], media_type="image/jpeg") if kept else Response(status_code=404)


def _acting(router: APIRouter, controller: Controller) -> None:
    router.post("/stop")(controller.stop)

    @router.post("/run")
    def run(task: Text, app: Text = "") -> None:
        controller.start(lambda phone, _: phone.run(task, app=app or None))

    @router.post("/again")
    def again(resume: Annotated[bool, Body(embed=True)]) -> None:
        controller.repeat(resume)

    @router.post("/collect")
    def collect() -> None:
        controller.start(lambda phone, _: phone.collect())

    @router.post("/step")
    def step(line: Text) -> None:
        controller.perform(parse_step(line))

    @router.post("/click")
    def click(click: Click) -> None:
        screen, _ = controller.state.frames.get(click.frame, (None, b""))
        controller.perform(step_for(click, screen, controller.state.view.task))

    @router.post("/list")
    def preview(text: Text) -> Event:
        listed = read_list(text.encode("utf-8", "replace"), "The list")
        return {"items": [f"{item.quantity} x {item.name}" for item in listed.items], "ignored": listed.ignored}

    @router.post("/shop")
    def shop(text: Text, app: Text = "", resume: Annotated[bool, Body()] = False) -> None:
        items = read_list(text.encode("utf-8", "replace"), "The list").items
        controller.start(lambda phone, goes_on: phone.fill_cart(items, app or None, goes_on), True, resume)

    @router.post("/answer")
    def answer(question: Text, reply: Annotated[str | None, Body()] = None) -> None:
        if not controller.session_thread.answer(question, reply):
            raise UsageError("That question is no longer open.")

    @router.post("/hear")
    async def hear(request: Request) -> str:
        """Transcribes a recording with Whisper, here, since a browser's own recogniser would send the sound away."""
        speech.check_installed()
        sound = await run_in_threadpool(speech.decode, await request.body(), "the recording")
        return await run_in_threadpool(speech.transcribe, sound, controller.session_thread.settings.voice_model)


def _teaching(router: APIRouter, controller: Controller) -> None:
    router.post("/lesson/discard")(controller.discard_lesson)

    @router.post("/teach")
    def teach(task: Text, app: Text = "", way: Text = "") -> None:
        controller.teach(task, app or None, by_doing=way == "doing")

    @router.post("/lesson")
    def lesson(command: Annotated[Literal["undo", "done"], Body(embed=True)]) -> None:
        controller.tell_lesson(command)

    @router.post("/lesson/revise")
    def revise(task: Text, struck: Annotated[list[int], Body()]) -> None:
        controller.revise(task, struck)

    @router.post("/lesson/save")
    def save() -> Event:
        learned = controller.save_lesson()
        return {"name": learned.routine.name, "is_worse": learned.is_worse, "replaces": learned.version is not None}


def _choosing(router: APIRouter, controller: Controller) -> None:
    router.get("/phones")(choices.attached_phones)

    @router.post("/phone")
    def phone(name: Text, site: Text = "") -> None:
        controller.configure(lambda settings: choices.with_phone(settings, name, site))

    @router.get("/models")
    def models() -> Event:
        return choices.model_choices(controller.session_thread.settings)

    @router.post("/model")
    def model(provider: Text, name: Text = "", address: Text = "", key: Text = "") -> str:
        said = ""

        def change(settings: Settings) -> Settings:
            nonlocal said
            settings, said = choices.with_model(settings, controller.home, provider, name, address, key)
            return settings

        controller.configure(change)
        return said


def _routines(router: APIRouter, controller: Controller, history: History) -> None:
    library = controller.library

    def read(order: Order) -> tuple[str, str | None, Table | None]:
        routine = cards.find(library, order.name)
        task = cards.task_for(routine, order.values, order.columns if order.has_rows else {})
        app = None if is_site(routine.package) else routine.app
        return task, app, read_table(order.table.data, order.table.source, task) if order.table else None

    @router.get("/routines")
    def routines() -> Event:
        runs = history.summaries()
        listed = [cards.card_of(routine, runs) for routine in library.routines()]
        known = {card["file"] for card in listed}
        return {"cards": listed, "others": [name for name in Editor(library).names() if name not in known]}

    @router.post("/routines/run")
    def run(order: Order) -> None:
        task, app, table = read(order)
        rows: Event = {"each": table, "from_screen": order.from_screen, "where": order.where}

        def job(phone: Session, goes_on: bool) -> Result:
            return phone.run(task, app=app, resume=goes_on, again=order.again and not goes_on, **rows)

        controller.start(job, order.has_rows)

    @router.post("/routines/columns")
    def columns(table: Upload) -> list[str]:
        return header_of(table.data, table.source)

    @router.post("/routines/check")
    def check(order: Order) -> Event:
        task, app, table = read(order)
        rows = order_of(task, table, False, order.where, resume=False, again=False)
        if rows is None or controller.state.view.activity:
            raise UsageError("A table can be checked once the phone is free.")
        preview = controller.session_thread.start(lambda phone: phone.preview(task, rows, app)).result()
        return {
            "said": str(preview),
            "bad": [f"Row {row.row}: {wording.plain(row.reason)}" for row in preview.bad_rows],
        }

    @router.post("/routines/restore")
    def restore(name: Text, number: Number) -> None:
        path = cards.find(library, name).path
        assert path
        library.restore(path, number)


def _editing(router: APIRouter, controller: Controller) -> None:
    editor = Editor(controller.library)

    @router.post("/files/read")
    def read(name: Text) -> str:
        return editor.read(name)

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


def _runs(router: APIRouter, history: History) -> None:
    @router.get("/runs")
    def runs() -> list[Event]:
        """Leaves out the user's own touches, unless one needed consent."""
        listed = (own for own in history.summaries() if own.command != "do" or own.was_asked or "\n" in own.task)
        return [wording.ending(summary) | {"table": [], "changes": []} for summary in listed]

    @router.get("/runs/{name}")
    def run(name: str) -> Event:
        return wording.ending(report.Summary.of(history.trace_of(name)))

    @router.get("/runs/{name}/table")
    def table(name: str) -> Response:
        return Response(as_csv(report.Summary.of(history.trace_of(name)).table), media_type="text/csv")

    @router.get("/runs/{name}/report")
    def page(name: str) -> HTMLResponse:
        return HTMLResponse(report.page([report.Timeline.of(history.trace_of(name))]))
