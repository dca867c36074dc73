"""A real adb server on a port of its own, with every way of discovering phones turned off."""

import contextlib
import os
import socket
import subprocess
import threading
import time

import adbutils
import pytest

from tapwright.devices.android import AdbServer, Android, DriverChoice
from tapwright.practice.adb import Daemon


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PrivateAdb:
    def __init__(self, folder):
        try:
            program = adbutils.adb_path()
        except adbutils.AdbError:
            pytest.skip("adb is not installed")
        self.port = free_port()
        self.server = AdbServer("127.0.0.1", self.port)
        quiet = {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0", "HOME": str(folder), "TMPDIR": str(folder)}
        command = [program, "-P", str(self.port), "server", "nodaemon"]
        self._process = subprocess.Popen(command, env=os.environ | quiet, stderr=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def tell(self, request):
        with contextlib.suppress(OSError, ValueError):
            return self.server.query(f"host:{request}")

    @contextlib.contextmanager
    def attach(self, sim, quirks=None):
        with Daemon(sim, quirks=quirks) as daemon:
            threading.Thread(target=daemon.serve_forever, args=(0.01,), daemon=True).start()
            self.tell(f"connect:{daemon.address}")
            wait_until(lambda: any(p.serial == daemon.address and not p.remedy for p in self.server.attached()))
            try:
                yield daemon
            finally:
                self.tell(f"disconnect:{daemon.address}")
                daemon.shutdown()

    def device(self, daemon, fast=False, **options):
        return Android(self.server, daemon.address, daemon.shell.phone.clock, DriverChoice(fast, **options))
