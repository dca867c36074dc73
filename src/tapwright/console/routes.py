"""The page, and the routes that serve it alone. They are not a public interface."""

import secrets
from importlib import resources
from typing import Annotated, Literal

from fastapi import APIRouter, Body, FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse, Response
from jinja2 import Template

from tapwright import report
from tapwright.console.controller import Controller
from tapwright.console.editor import Editor
from tapwright.errors import TapwrightError, UsageError
from tapwright.knowledge.library import Library
from tapwright.language import parse_step
from tapwright.models import speech
from tapwright.policies.shopping.lists import read_list

Text = Annotated[str, Body(embed=True)]
Optional = Annotated[str | None, Body(embed=True)]
Number = Annotated[int, Body(embed=True)]

_SCRIPTS = ("common.js", "phone.js", "activity.js", "commands.js", "library.js", "main.js")


def application(controller: Controller) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_exception_handler(TapwrightError, lambda _, error: JSONResponse({"error": str(error)}, 400))
    app.get("/")(_page)
    for routes in _watching, _acting, _editing:
        router = APIRouter(prefix="/api")
        routes(router, controller)
        app.include_router(router)
    return app


def _page() -> HTMLResponse:
    """Returns the page with its styles and scripts inline, so that nothing has to be served without the token."""
    web = resources.files(__package__).joinpath("web")
    nonce = secrets.token_urlsafe()
    style = report.theme() + web.joinpath("style.css").read_text("utf-8")
    script = "\n".join(web.joinpath(name).read_text("utf-8") for name in _SCRIPTS)
    page = Template(web.joinpath("page.html").read_text("utf-8")).render(style=style, script=script, nonce=nonce)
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

    @router.get("/report")
    def latest_report() -> HTMLResponse:
        trace = report.find_run(controller.home.runs, controller.state.view.run)
        return HTMLResponse(report.page([report.Timeline.of(trace)]))


def _acting(router: APIRouter, controller: Controller) -> None:
    router.post("/stop")(controller.stop)
    router.post("/practice")(controller.use_practice_phone)

    @router.post("/run")
    def run(task: Text, app: Optional = None) -> None:
        controller.start(lambda phone: phone.run(task, app=app or None))

    @router.post("/step")
    def step(line: Text) -> None:
        controller.perform(parse_step(line))

    @router.post("/click")
    def click(frame: Number, number: Number, text: Optional = None) -> None:
        controller.perform(controller.step_for(frame, number, text))

    @router.post("/teach")
    def teach(task: Text, app: Optional = None) -> None:
        controller.teach(task, app or None)

    @router.post("/lesson")
    def lesson(command: Annotated[Literal["undo", "done"], Body(embed=True)]) -> None:
        controller.tell_lesson(command)

    @router.post("/list")
    def preview(text: Text) -> list[str]:
        items = read_list(text.encode("utf-8", "replace"), "The list").items
        return [f"{item.quantity} x {item.name}" for item in items]

    @router.post("/shop")
    def shop(text: Text, app: Optional = None, resume: Annotated[bool, Body()] = False) -> None:
        preview(text)
        controller.start(lambda phone: phone.shop(text, app=app or None, resume=resume))

    @router.post("/answer")
    def answer(question: Text, reply: Optional = None) -> None:
        if not controller.session_thread.answer(question, reply):
            raise UsageError("That question is no longer open.")

    @router.post("/hear")
    async def hear(request: Request) -> str:
        """Transcribes a recording with Whisper, here, since a browser's own recogniser would send the sound away."""
        speech.check_installed()
        sound = await run_in_threadpool(speech.decode, await request.body(), "the recording")
        return await run_in_threadpool(speech.transcribe, sound, controller.session_thread.settings.voice_model)


def _editing(router: APIRouter, controller: Controller) -> None:
    editor = Editor(Library(controller.home.apps))

    @router.get("/files")
    def files() -> list[str]:
        return editor.names()

    @router.post("/files/read")
    def read(name: Text) -> str:
        return editor.read(name)

    @router.post("/files/save")
    def save(name: Text, was: Text, text: Text) -> None:
        editor.save(name, was, text)

    @router.post("/files/remove")
    def remove(name: Text) -> None:
        editor.remove(name)
