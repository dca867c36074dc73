"""Decides which requests the console answers.

Any page that the user visits can send requests to loopback, and so can any other user's program.
"""

import hmac

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_MAX_BYTES = 16 * 2**20


class AccessControl:
    """Middleware that refuses a request with the wrong host, origin or token, or one that is too large.

    The token is never a cookie, which a browser would hand to every other port on this machine.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(HTTPConnection(scope))
        app = JSONResponse({"text": refusal[1], "buttons": []}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> tuple[int, str] | None:
        headers = request.headers
        if headers.get("host") not in self._hosts or headers.get("origin") not in (None, f"http://{headers['host']}"):
            return 403, "The console answers only its own page, at its own address."
        given = request.query_params.get("token") or headers.get("authorization", "").removeprefix("Bearer ")
        if not hmac.compare_digest(given.encode("utf-8", "replace"), self._token):
            return 401, "Open the whole address that `tapwright console` printed, with its token."
        if int(headers.get("content-length", 0)) > _MAX_BYTES:
            return 413, f"That is larger than the limit of {_MAX_BYTES // 2**20} MB."
        return None
