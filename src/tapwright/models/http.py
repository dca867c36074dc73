"""HTTP for every provider, with a time-out and cancellation, and the one error that it raises."""

import asyncio
import ipaddress
import json
import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from tapwright.cancellation import POLL_SECONDS, CheckCancel, never_cancelled, run_cancellably

TIMEOUT = 300.0
"""A small model on a phone can take minutes over a picture."""
HOSTED_TIMEOUT = 120.0


class Refusal(Exception):
    def __init__(self, status: int, body: str, headers: Mapping[str, str] | None = None) -> None:
        """The status is 0 if there was no answer at all."""
        self.status, self.said = status, _gist(body)
        wait = (headers or {}).get("retry-after") or "".join(re.findall(r'"retryDelay":\s*"([\d.]+)s', body)[:1])
        self.retry_after = float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None
        super().__init__(self.said)


def request(
    url: str,
    body: object = None,
    headers: Mapping[str, str] | None = None,
    timeout: float = TIMEOUT,
    check_cancel: CheckCancel = never_cancelled,
) -> dict[str, Any]:
    """Posts the body, or gets the address if there is none. A stop closes the connection, so the server stops too."""

    async def cancellable() -> dict[str, Any]:
        sending = asyncio.create_task(_exchange(url, body, headers or {}, timeout))
        while not sending.done():
            await asyncio.wait([sending], timeout=POLL_SECONDS)
            check_cancel()
        return sending.result()

    # It needs a thread of its own, since Playwright may be holding this one's event loop.
    # `never_cancelled` itself would not get one, so the check is wrapped.
    return run_cancellably(lambda: asyncio.run(cancellable()), lambda: check_cancel())


async def _exchange(url: str, body: object, headers: Mapping[str, str], timeout: float) -> dict[str, Any]:
    """Makes one request. A redirect is not followed, since it would take the screen along."""
    import httpx2

    content = None if body is None else json.dumps(body).encode()
    sent = {"Content-Type": "application/json", **headers}
    try:
        async with asyncio.timeout(timeout), httpx2.AsyncClient(timeout=None, trust_env=not is_loopback(url)) as client:
            response = await client.request("GET" if body is None else "POST", url, content=content, headers=sent)
    except TimeoutError:
        raise Refusal(0, "timed out") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ImportError) as error:  # the last is for a SOCKS proxy
        raise Refusal(0, _cause_of(error)) from None
    if not response.is_success:
        raise Refusal(response.status_code, response.text[:4000], response.headers)
    return as_object(response.text)


def _cause_of(error: BaseException) -> str:
    """Gives the system's own words for a failure, which httpx2 wraps in vaguer ones."""
    while inner := error.__cause__ or error.__context__ or next(iter(getattr(error, "exceptions", ())), None):
        error = inner
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)
    return str(error) or type(error).__name__


def as_object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except ValueError:
        data = None
    if not isinstance(data, dict):
        raise Refusal(200, text)
    return data


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _gist(body: str) -> str:
    """The message in an error, whether that is JSON or a page of HTML."""
    try:
        said = json.loads(body)
        while not isinstance(said, str):
            said = said[0] if isinstance(said, list) else said.get("error") or said.get("message") or said["detail"]
    except (ValueError, LookupError, AttributeError):
        said = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", body[:20_000])
    return " ".join(said.split())[:300]
