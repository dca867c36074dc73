"""The uiautomator2 server: quick dumps, any text, and toasts.

Its own client restarts the server and repeats any call that fails, so this one speaks to it directly.
"""

import contextlib
import http.client
import importlib.util
import json
import time
from pathlib import Path
from typing import Any

from tapwright.cancellation import run_cancellably
from tapwright.devices.android.link import Link
from tapwright.devices.dump import parse_dump
from tapwright.errors import BadDump, DeviceError, NotDelivered
from tapwright.screen import Tree

_JAR = "/data/local/tmp/u2.jar"
_PORT = 9008
_START_SECONDS = 20
_FOCUSED = {"mask": 0x020000, "focused": True, "childOrSibling": [], "childOrSiblingSelector": []}


class ServerFailed(DeviceError):
    pass


class UiAutomatorServer:
    def __init__(self, link: Link) -> None:
        """Starts the server, which runs for as long as its shell stays open."""
        self._link = link
        self._running = contextlib.ExitStack()
        try:
            self._start()
        except BaseException:
            self.stop()
            raise

    def tree(self) -> Tree:
        try:
            return parse_dump(str(self._call("dumpWindowHierarchy", False, 150)).encode("utf-8", "replace"))
        except BadDump as error:
            raise ServerFailed(f"its dump is unreadable: {error}") from None

    def set_text(self, text: str) -> None:
        self._call("setText", _FOCUSED, text)

    def take_toast(self) -> str:
        if toast := self._call("getLastToast"):
            self._call("clearLastToast")
        return str(toast or "")

    def stop(self) -> None:
        with contextlib.suppress(DeviceError), self._link.uninterrupted():
            self._running.close()

    def _start(self) -> None:
        if self._answers():
            return  # another tool's, which is not ours to stop
        self._running.callback(self._link.read, f"rm -f {_JAR}")
        self._push_jar()
        command = f"shell:CLASSPATH={_JAR} app_process / com.wetest.uia2.Main -p {_PORT}"
        deadline = time.monotonic() + _START_SECONDS
        said = b""
        try:
            shell = self._running.enter_context(self._link.stream(command, timeout=0.1))
            self._running.callback(self._http, "GET", "/stop")
            while not self._answers():
                with contextlib.suppress(TimeoutError):
                    chunk = shell.recv(4096)
                    said += chunk
                    if not chunk:  # the shell has ended
                        deadline = 0
                if time.monotonic() > deadline:
                    raise ServerFailed(f"it did not start: {' '.join(said.decode(errors='replace').split())[:200]}")
        except (OSError, NotDelivered) as error:
            raise ServerFailed(f"it did not start: {error}") from None

    def _push_jar(self) -> None:
        import adbutils

        package = importlib.util.find_spec("uiautomator2")
        jar = Path(package.origin if package and package.origin else "").parent / "assets" / "u2.jar"
        client = adbutils.AdbClient(self._link.server.host, self._link.server.port, socket_timeout=30)
        try:
            client.device(self._link.serial).sync.push(jar, _JAR, mode=0o644)
        except (adbutils.AdbError, OSError) as error:
            raise ServerFailed(f"it could not be copied to the phone: {error}") from None

    def _answers(self) -> bool:
        with contextlib.suppress(ServerFailed):
            return self._http("GET", "/ping").strip() == b"pong"
        return False

    def _call(self, method: str, *params: object) -> Any:
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        try:
            reply = json.loads(self._http("POST", "/jsonrpc/0", body))
        except ValueError:
            reply = None
        if not isinstance(reply, dict) or "error" in reply:
            raise ServerFailed(f"it refused {method}")  # its message could quote what was typed
        return reply.get("result")

    def _http(self, verb: str, path: str, body: str | None = None) -> bytes:
        return run_cancellably(lambda: self._exchange(verb, path, body), self._link.check_cancel)

    def _exchange(self, verb: str, path: str, body: str | None) -> bytes:
        try:
            with self._link.stream(f"tcp:{_PORT}") as stream:
                connection = http.client.HTTPConnection("localhost", _PORT)
                connection.sock = stream
                # The server leaks memory when it compresses a reply.
                connection.request(verb, path, body, {"Content-Type": "application/json", "Accept-Encoding": ""})
                return connection.getresponse().read()
        except (OSError, http.client.HTTPException, NotDelivered) as error:
            raise ServerFailed(f"it does not answer: {error}") from None
