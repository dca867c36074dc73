"""What a stream to the practice phone can be for: a command, a file, or the uiautomator2 server."""

import http.server
import json
import socket
import struct
import threading
from collections.abc import Callable
from typing import Any

from tapwright.practice.adb.fingers import Fingers
from tapwright.practice.adb.shell import Shell
from tapwright.practice.dump import dump

_SERVER_MAIN = "com.wetest.uia2.Main"


class Services:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.fingers = Fingers(shell.phone)
        self.lock = threading.Lock()
        """The phone does one thing at a time."""
        self.streams = 0
        self.ports: dict[str, Callable[[socket.socket], None]] = {}
        """What else listens on the phone's loopback, by names such as "tcp:8770"."""

    def offers(self, service: str) -> bool:
        is_open = service in self.ports or (service == "tcp:9008" and self.shell.has_server)
        return is_open or service.startswith(("shell:", "exec:", "sync:"))

    def serve(self, service: str, stream: socket.socket) -> None:
        self.streams += 1
        kind, _, command = service.partition(":")
        if service in self.ports:
            self.ports[service](stream)
        elif kind == "sync":
            self._receive_files(stream)
        elif kind == "tcp":
            _Rpc(stream, ("", 0), self)  # type: ignore[arg-type]
        elif command.startswith("getevent -lt"):
            self.fingers.listeners.append(stream)
            stream.recv(1)
            self.fingers.listeners.remove(stream)
        elif _SERVER_MAIN in command:
            self._host_server(command, stream)
        else:
            with self.lock:
                output = self.shell.run(command)
            stream.sendall(output)

    def call(self, method: str, params: list[Any]) -> object:
        phone = self.shell.phone
        with self.lock:
            if method == "dumpWindowHierarchy":
                self.shell.dumps += 1
                phone.clock.sleep(self.shell.quirks.server_dump_seconds)
                return dump(phone, is_from_server=True).decode()
            if method == "setText":
                phone.erase(10**6)
                phone.type(params[1])
            if method == "clearLastToast":
                phone.system.toasts.clear()
            return next(reversed(phone.system.toasts), None) if method == "getLastToast" else None

    def _host_server(self, command: str, stream: socket.socket) -> None:
        jar = command.split()[0].removeprefix("CLASSPATH=")
        if self.shell.quirks.server_fails or jar not in self.shell.files:
            stream.sendall(b"java.lang.IllegalStateException: UiAutomationService already registered!\n")
            return
        self.shell.phone.system.toasts.clear()
        self.shell.has_server = True
        try:
            stream.recv(1)
        finally:
            self.shell.has_server = False

    def _receive_files(self, stream: socket.socket) -> None:
        path = ""
        reader = stream.makefile("rb")
        while len(header := reader.read(8)) == 8:
            verb, length = struct.unpack("<4sI", header)
            if verb == b"DONE":
                stream.sendall(b"OKAY" + bytes(4))
            elif verb == b"SEND":
                path = reader.read(length).decode().rpartition(",")[0]
                self.shell.files[path] = b""
            elif verb == b"DATA":
                self.shell.files[path] += reader.read(length)[:1]  # what it holds is never looked at
            elif verb == b"STAT":
                is_there = reader.read(length).decode() in self.shell.files
                mode = 0o100644 if is_there else 0
                stream.sendall(struct.pack("<4s3I", b"STAT", mode, 0, 0))
            else:
                return


class _Rpc(http.server.BaseHTTPRequestHandler):
    server: Any

    def do_GET(self) -> None:
        if self.path == "/stop":
            self.server.shell.has_server = False
        self._reply(b"pong")

    def do_POST(self) -> None:
        call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        result = self.server.call(call["method"], call["params"])
        self._reply(json.dumps({"jsonrpc": "2.0", "id": call["id"], "result": result}).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _reply(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
