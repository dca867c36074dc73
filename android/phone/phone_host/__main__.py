"""Starts the test phone, writes ready.json, and serves until the phone is told `quit` or this process is ended."""

import contextlib
import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from phone_host import BUILT, FOLDER, ROOT, adb, relay, sandbox
from phone_host.console import Console
from phone_host.shell import Shell
from tapwright.practice.adb.wire import WireDaemon

_WAYS = ("driver", "stock", "companion")


def main() -> int:
    way = os.environ.get("VIA") or _WAYS[0]
    if way not in _WAYS:
        sys.exit(f"VIA is {way!r}. Set it to one of: {', '.join(_WAYS)}.")
    if subprocess.run(["bash", ROOT / "android" / "phone" / "prepare"]).returncode:
        return 1
    apk = Path(sys.argv[1] if sys.argv[1:] else BUILT / "pantry.apk").resolve()
    if "package" not in sandbox.badging(apk):
        sys.exit(f"{apk} is not an APK that aapt2 can read. Name one, as in: make phone APK=app.apk")

    with contextlib.ExitStack() as stack:
        private = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        phone, console = _boot(apk, private, stack)
        ready = _expose(console, way, private, stack)
        (FOLDER / "ready.tmp").write_text(json.dumps(ready))
        (FOLDER / "ready.tmp").replace(FOLDER / "ready.json")
        stack.callback((FOLDER / "ready.json").unlink, missing_ok=True)
        exports = " ".join(f"{name}={shlex.quote(value)}" for name, value in ready["env"].items())
        print(f"The test phone is ready. In another terminal, run:\n  export {exports}", flush=True)
        return phone.wait()


def _boot(apk: Path, private: Path, stack: contextlib.ExitStack) -> tuple[subprocess.Popen[bytes], Console]:
    storage, sockets = FOLDER / "storage", private / "sockets"
    (FOLDER / "ready.json").unlink(missing_ok=True)
    shutil.rmtree(storage, ignore_errors=True)
    storage.mkdir(parents=True)
    sockets.mkdir()
    phone = subprocess.Popen(sandbox.command(apk, storage, sockets), stdin=subprocess.DEVNULL)
    stack.callback(phone.kill)
    while not (sockets / sandbox.SOCKET).exists():
        if phone.poll() is not None:
            sys.exit(f"{apk.name} did not start on the test phone. Its error is above.")
        time.sleep(0.1)

    def connect() -> socket.socket:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(str(sockets / sandbox.SOCKET))
        return connection

    return phone, Console(connect)


def _expose(console: Console, way: str, private: Path, stack: contextlib.ExitStack) -> dict:
    """Opens the ports, and returns what ready.json holds."""
    daemon = WireDaemon(Shell(console))
    relay.in_background(daemon.serve_forever)
    adb_port = stack.enter_context(adb.serving(daemon.address, private))
    companion = f"companion:{relay.listen(lambda: console.open('dial'))}"
    if way == "companion":
        console.ask("companion on")
    facts = console.facts()
    device = companion if way == "companion" else daemon.address
    environment = {"TAPWRIGHT_DEVICE": device, "ANDROID_ADB_SERVER_PORT": str(adb_port)}
    environment |= {"stock": {"TAPWRIGHT_FAST": "false"}, "companion": {"TAPWRIGHT_PAIRING": facts["secret"]}}.get(
        way, {}
    )
    return {
        "port": relay.listen(console.connect),
        "device": device,
        "serial": daemon.address,
        "companion": companion,
        "secret": facts["secret"],
        "data": facts["data"],
        "env": environment,
    }


signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
with contextlib.suppress(KeyboardInterrupt):
    sys.exit(main())
