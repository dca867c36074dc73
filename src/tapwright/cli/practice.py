"""The `practice` command."""

import contextlib
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.practice import PracticePhone


def practice(
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="The port on loopback. 0 picks a free one.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Make the served phone's delays and popups random.")] = None,
    companion: Annotated[
        bool, Option("--companion", help="Serve it as the companion app does, with this terminal for the bubble.")
    ] = False,
    reset: Annotated[bool, Option("--reset", help="Put the phone back as it was at first, and exit.")] = False,
    redesign: Annotated[
        int | None, Option(metavar="N", help="Move and rename controls by this seed, and exit.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Serve the practice phone to adb, or reset it."""
    from tapwright.clock import RealClock
    from tapwright.devices.companion.link import PORT
    from tapwright.errors import UsageError
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.ledger import forget_account
    from tapwright.practice import PracticePhone
    from tapwright.practice.state import State

    terminal = Terminal(as_json)
    file = Home.locate().practice
    with terminal.errors(), contextlib.suppress(KeyboardInterrupt):
        if reset or redesign is not None:
            state = State() if reset else State.load(file)
            state.redesign = redesign
            state.save(file)
            if reset:
                forget_account(Home.locate().ledger, "practice")
            terminal.say("The practice phone is as new." if redesign is None else "The practice phone is redesigned.")
            terminal.emit({"redesign": redesign})
            return
        serve, usual_port = (_as_companion, PORT) if companion else (_to_adb, 5655)
        port = usual_port if port is None else port
        try:
            serve(terminal, PracticePhone(RealClock(), seed=seed, file=file), port)
        except OSError as error:
            raise UsageError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from None


def _to_adb(terminal: Terminal, phone: "PracticePhone", port: int) -> None:
    from tapwright.practice.adb import Daemon

    with Daemon(phone, port) as daemon:
        terminal.say(f"The practice phone is ready. Attach it with: adb connect {daemon.address}")
        terminal.emit({"address": daemon.address})
        daemon.serve_forever()


def _as_companion(terminal: Terminal, phone: "PracticePhone", port: int) -> None:
    import secrets
    import threading

    from tapwright.practice.companion import PracticeCompanion

    question = ""

    def panel(request: list[str]) -> None:
        nonlocal question
        question = request[1] if request[0] == "ask" else ""
        terminal.say(f"{request[2]} [y/N]" if question else f"{request[1]}: {request[2]}".removesuffix(": "))

    def read_commands() -> None:
        while line := terminal.read_line():
            said = line.strip()
            if not server.engine:
                terminal.say("Start `tapwright companion` first.")
            elif said == "stop":
                server.engine.send("stop")
            elif asked := question:  # read once, since another thread sets it
                server.engine.send("answer", asked, said.lower() in ("y", "yes"), "")
            else:
                server.engine.send("command", said)

    with PracticeCompanion(phone, secrets.token_hex(10).upper(), panel, port) as server:
        device = f"companion:{server.server_address[1]}"
        terminal.say(
            f"The pairing secret is {server.secret}. In another terminal: tapwright companion --device {device}"
        )
        terminal.say("Then type a task here, as you would into the bubble, or `stop`.")
        terminal.emit({"device": device, "secret": server.secret})
        threading.Thread(target=read_commands, daemon=True).start()
        server.serve_forever()
