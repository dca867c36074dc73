"""The console: a page on loopback for watching, commanding and teaching the phone."""

import contextlib
import secrets
import socket
from collections.abc import Callable

import uvicorn

from tapwright.api.models import check_model_name
from tapwright.console.access import AccessControl
from tapwright.console.controller import Controller
from tapwright.console.routes import application
from tapwright.errors import UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings


def serve(settings: Settings, home: Home, is_phone_named: bool, port: int, announce: Callable[[str], None]) -> None:
    check_model_name(settings)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise UsageError(f"Cannot listen on port {port}: {error.strerror}. Choose another, or --port 0.") from None
    token = secrets.token_urlsafe(24)
    port = listener.getsockname()[1]
    controller = Controller(settings, home, is_phone_named)
    with listener, contextlib.closing(controller), contextlib.suppress(KeyboardInterrupt):
        guarded = AccessControl(application(controller), token, port)
        config = uvicorn.Config(guarded, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=1)
        announce(f"http://127.0.0.1:{port}/?token={token}")
        uvicorn.Server(config).run([listener])
