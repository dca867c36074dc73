"""One connection: a handshake in which each side proves that it holds the secret, and then signed frames."""

import contextlib
import hmac
import re
import secrets
import socket
import threading
from itertools import count

from tapwright.devices.protocol import LENGTH, MAX_FRAME_BYTES, body_of, fields_in

_GREETING = b"TAPW1"
_HANDSHAKE_SECONDS = 5


class Unproven(ConnectionError):
    """The other end speaks the protocol, but the two do not share a secret."""


class Channel:
    def __init__(self, connection: socket.socket, secret: str, is_client: bool = True) -> None:
        self._socket = connection
        self._sending = threading.Lock()
        self._sent = count()
        self._received = count()
        try:
            connection.settimeout(_HANDSHAKE_SECONDS)
            if connection.family == socket.AF_INET:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._shake_hands(_key(secret), is_client)
            connection.settimeout(None)
        except BaseException:
            connection.close()
            raise

    def send(self, *fields: object) -> None:
        body = body_of(fields)
        with self._sending:
            signature = _mac(self._our_key, next(self._sent).to_bytes(8), body)
            self._socket.sendall(LENGTH.pack(len(body)) + body + signature)

    def receive(self) -> list[bytes]:
        (length,) = LENGTH.unpack(self._read(LENGTH.size))
        if not 0 < length <= MAX_FRAME_BYTES:
            raise ConnectionError("a frame has an impossible length")
        body = self._read(length)
        if not hmac.compare_digest(self._read(32), _mac(self._their_key, next(self._received).to_bytes(8), body)):
            raise ConnectionError("a frame is not signed")
        return fields_in(body)

    def close(self) -> None:
        with self._socket, contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # which wakes a thread that is reading

    def _shake_hands(self, key: bytes, is_client: bool) -> None:
        own = secrets.token_bytes(32)
        self._socket.sendall(_GREETING + own)
        if self._read(len(_GREETING)) != _GREETING:
            raise ConnectionError("what answers there is not this version of the companion")
        nonces = (self._read(32), own) if is_client else (own, self._read(32))
        us, them = (b"client", b"server") if is_client else (b"server", b"client")
        proof = _mac(key, us + b" proof", *nonces)
        try:
            if is_client:
                self._socket.sendall(proof)
            is_proven = hmac.compare_digest(self._read(32), _mac(key, them + b" proof", *nonces))
        except ConnectionError:
            is_proven = False
        if not is_proven:
            raise Unproven
        if not is_client:
            self._socket.sendall(proof)
        self._our_key, self._their_key = (_mac(key, side + b" frames", *nonces) for side in (us, them))

    def _read(self, length: int) -> bytes:
        data = bytearray()
        while len(data) < length:
            if not (chunk := self._socket.recv(length - len(data))):
                raise ConnectionError("the connection was closed")
            data += chunk
        return bytes(data)


def _key(secret: str) -> bytes:
    """Returns the key for a secret as it may be typed: in either case, with or without dashes, and with O for 0."""
    return re.sub("[^0-9A-Z]", "", secret.upper().translate(str.maketrans("OIL", "011"))).encode()


def _mac(key: bytes, *parts: bytes) -> bytes:
    return hmac.digest(key, b"".join(parts), "sha256")
