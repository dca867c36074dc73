"""Asks the phone things, a line at a time. As a program, it sends its arguments and writes the answer."""

import json
import socket
import sys
from collections.abc import Callable

from phone_host import FOLDER


class Refused(Exception):
    pass


class Console:
    def __init__(self, connect: Callable[[], socket.socket]) -> None:
        self.connect = connect

    @classmethod
    def at(cls, port: int) -> "Console":
        return cls(lambda: socket.create_connection(("127.0.0.1", port), 120))

    def open(self, line: str) -> socket.socket:
        connection = self.connect()
        connection.sendall(f"{line}\n".encode())
        return connection

    def ask(self, line: str) -> bytes:
        with self.open(line) as connection, connection.makefile("rb") as reply:
            heading, _, answer = reply.read().partition(b"\n")
        if heading != b"ok":
            raise Refused(f"{line}: {answer.decode()}")
        return answer

    def facts(self) -> dict[str, str]:
        lines = (line.partition(" ") for line in self.ask("facts").decode().splitlines())
        return {name: value for name, _, value in lines}


if __name__ == "__main__":
    try:
        ready = json.loads((FOLDER / "ready.json").read_text())
        sys.stdout.buffer.write(Console.at(ready["port"]).ask(" ".join(sys.argv[1:])))
    except OSError:
        sys.exit(f"No test phone is running in {FOLDER}. Start one with `make phone`, or set FOLDER.")
    except Refused as refusal:
        sys.exit(str(refusal))
