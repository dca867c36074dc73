"""Checks of the set-up. None of them touches anything on the screen."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from tapwright.api.devices import kind_of, open_android, open_device
from tapwright.devices.android import AdbServer, Android
from tapwright.devices.android.adb import NO_PHONE
from tapwright.errors import CannotType, NoPicture, TapwrightError
from tapwright.knowledge.files import write_atomically
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.screen import Screen


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    ok: bool | None
    """None for what is worth knowing but stops nothing."""
    detail: str
    seconds: float | None = None


def check_storage(home: Home) -> Finding:
    try:
        probe = home.data / ".probe"
        write_atomically(probe, "")
        probe.unlink()
    except TapwrightError as error:
        return Finding("storage", False, str(error))
    return Finding("storage", True, f"Runs and what is learned are kept in {home.data}.")


def check_phone(settings: Settings) -> Iterator[Finding]:
    if settings.device == "practice":
        yield Finding("phone", True, "The practice phone needs no set-up.")
        return
    if kind_of(settings.device):
        try:
            with contextlib.closing(open_device(settings, Home.locate())) as other:
                other.wake()
                yield Finding("phone", True, f"{other.name} shows {len(Screen.of(other.tree()).elements)} elements.")
        except TapwrightError as error:
            yield Finding("phone", False, str(error))
        return
    check = "adb"
    try:
        server = AdbServer.from_environment()
        attached = server.attached()
        yield Finding(check, True, f"A server answers at {server.host}:{server.port}.")
        check = "phone"
        if not attached and not settings.device:
            yield Finding(check, False, NO_PHONE)
            return
        with contextlib.closing(open_android(settings, Home.locate())) as phone:
            properties = phone.link.text("getprop ro.product.model; getprop ro.build.version.release")
            model, _, release = properties.partition("\n")
            yield Finding(check, True, f"{phone.name} is a {model.strip()} with Android {release.strip()}.")
            check = "screen"
            phone.wake()
            phone.driver.is_ready()
            began = phone.clock.now()
            count = len(Screen.of(phone.tree()).elements)
            means = "Tapwright's driver" if phone.driver.is_running else "the stock dump"
            yield Finding(check, True, f"Read {count} elements in {phone.clock.now() - began:.1f} s, with {means}.")
            check = "input"
            phone.check_input()
            yield Finding(check, True, "The phone accepts input from this computer.")
            yield from _optional_checks(phone)
    except TapwrightError as error:
        yield Finding(check, False, str(error))


def _optional_checks(phone: Android) -> Iterator[Finding]:
    try:
        phone.screenshot()
        yield Finding("pictures", True, "Screenshots work.")
    except NoPicture as error:
        yield Finding("pictures", None, str(error))
    try:
        phone.prepare_to_write("é")
        yield Finding("typing", True, "Any text can be typed.")
    except CannotType:
        yield Finding("typing", None, "For text that is not ASCII, install ADBKeyBoard on the phone, or use --fast.")
