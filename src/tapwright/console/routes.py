"""The page, and the routes that serve it alone. They are not a public interface."""

import secrets
from importlib import resources
from typing import Annotated, Literal

from fastapi import APIRouter, Body, FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse, Response
from jinja2 import Template

from tapwright import report
from tapwright.console import choices, routine_routes, wording
from tapwright.console.controller import Controller
from tapwright.console.editor import BadFile
from tapwright.console.gestures import Click, step_for
from tapwright.console.history import History
from tapwright.console.review import Revision
from tapwright.console.routine_routes import Text
from tapwright.errors import TapwrightError, UsageError
from tapwright.knowledge.sheets import as_csv
from tapwright.knowledge.trace import Event
from tapwright.language import parse_step
from tapwright.models import speech
from tapwright.shopping.lists import read_list

_SCRIPTS = "common phone activity commands lesson routines tables editor history choices main"


def application(controller: Controller) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_exception_handler(TapwrightError, lambda _, error: JSONResponse(wording.problem(str(error)), 400))
    app.add_exception_handler(BadFile, lambda _, error: JSONResponse({"text": str(error).replace("`", "")}, 400))
    app.get("/")(_page)
    history = History(controller.home.runs)
    router = APIRouter(prefix="/api")
    for routes in _watching, _acting, _teaching, _choosing:
        routes(router, controller)
    routine_routes.add_to(router, controller, history)
    _runs(router, controller, history)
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
    router.post("/rest")(controller.finish_task)

    @router.post("/run")
    def run(task: Text, app: Text = "") -> None:
        controller.start_task(task, app or None)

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
    def revise(revision: Revision) -> None:
        controller.revise(revision)

    @router.post("/lesson/save")
    def save() -> Event:
        learned = controller.save_lesson()
        return {"name": learned.routine.name, "is_worse": learned.is_worse, "replaces": learned.version is not None}


def _choosing(router: APIRouter, controller: Controller) -> None:
    router.get("/phones")(choices.attached_phones)
    router.post("/model/stop")(controller.stop_model_trial)

    @router.post("/phone")
    def phone(name: Text, site: Text = "") -> None:
        controller.choose_phone(choices.with_phone(controller.session_thread.settings, name, site))

    @router.get("/models")
    def models() -> Event:
        return choices.model_choices(controller.session_thread.settings)

    @router.post("/model")
    def model(provider: Text, name: Text = "", address: Text = "", key: Text = "") -> str:
        return controller.choose_model(
            lambda settings: choices.tried_model(settings, controller.home, provider, name, address, key)
        )


def _runs(router: APIRouter, controller: Controller, history: History) -> None:
    @router.get("/runs")
    def runs() -> list[Event]:
        """Leaves out the user's own touches, unless one needed consent."""
        listed = (own for own in history.summaries() if own.command != "do" or own.was_asked or "\n" in own.task)
        kept: list[Event] = [wording.ending(summary) | {"table": [], "changes": []} for summary in listed]
        refused = [own | wording.refusal(own["reason"]) for own in controller.memory.refusals]
        return sorted(kept + refused, key=lambda run: run["time"], reverse=True)

    @router.get("/runs/{name}")
    def run(name: str) -> Event:
        return wording.ending(report.Summary.of(history.trace_of(name)))

    @router.get("/runs/{name}/table")
    def table(name: str) -> Response:
        return Response(as_csv(report.Summary.of(history.trace_of(name)).table), media_type="text/csv")

    @router.get("/runs/{name}/report")
    def page(name: str) -> HTMLResponse:
        return HTMLResponse(report.page([report.Timeline.of(history.trace_of(name))], wording.without_flags))
