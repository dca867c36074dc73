"""The `devices` command."""

from dataclasses import asdict

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def devices(as_json: options.Json = False) -> None:
    """List the phones, with the remedy for any that is not ready."""
    from tapwright.devices.android.adb import NO_PHONE, AdbServer

    terminal = Terminal(as_json)
    with terminal.errors():
        attached = AdbServer.from_environment().attached()
    terminal.emit({"devices": [{**asdict(phone), "remedy": phone.remedy} for phone in attached]})
    terminal.say("\n".join(map(str, attached)) or NO_PHONE)
