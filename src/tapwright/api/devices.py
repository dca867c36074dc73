"""Opens a device by its name."""

import contextlib
import importlib.util
import logging
import os
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from tapwright.clock import RealClock
from tapwright.devices import Device
from tapwright.errors import UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.phones import PhoneMemory
from tapwright.knowledge.settings import OCR_SCRIPTS, Settings
from tapwright.registry import Registry

if TYPE_CHECKING:
    from tapwright.devices.android import Android
    from tapwright.runtime.pixel_reader import Eyes

PAIRING_VARIABLE = "TAPWRIGHT_PAIRING"


@dataclass(frozen=True, slots=True)
class DeviceKind:
    """What `--device KIND` or `--device KIND:ADDRESS` names. Any other name is an adb serial."""

    connect: Callable[[str, Settings, Home], Device]
    """Takes the address, which may be empty."""
    is_shared: bool = True
    """Whether two connections with one name reach the same phone, so that only one may use it at a time."""


def _practice(address: str, settings: Settings, home: Home) -> Device:
    from tapwright.practice import PracticeDevice, PracticePhone

    return PracticeDevice(PracticePhone(file=home.practice))


def _browser(address: str, settings: Settings, home: Home) -> Device:
    from tapwright.devices.browser import Browser
    from tapwright.knowledge.library import slug

    profile = home.data / "browser-profiles" / slug(settings.profile) if settings.profile else None
    with ThreadPoolExecutor() as meanwhile:  # Chromium takes a second to start, and must be started in this thread
        meanwhile.submit(importlib.import_module, "tapwright.api.session")
        return Browser(address, is_shown=settings.show, profile=profile, sandbox=settings.sandbox)


def _companion(address: str, settings: Settings, home: Home) -> Device:
    from tapwright.devices.companion import Address, Companion

    place = Address.of(str(settings.device))
    return Companion(place, _pairing_secret(PhoneMemory(home.phones, str(place))))


DEVICE_KINDS = Registry(
    "tapwright.devices",
    DeviceKind,
    {
        "practice": DeviceKind(_practice),
        "browser": DeviceKind(_browser, is_shared=False),
        "companion": DeviceKind(_companion),
    },
)


def kind_of(device: str | None) -> DeviceKind | None:
    """Finds the kind that a device's name begins with. Returns None for a phone on adb."""
    name = (device or "").partition(":")[0]
    return DEVICE_KINDS.get(name) if name[:1].isalpha() else None  # a network address needs no look-up


def open_device(settings: Settings, home: Home) -> Device:
    if kind := kind_of(settings.device):
        return kind.connect(str(settings.device).partition(":")[2], settings, home)
    return open_android(settings, home)


def open_android(settings: Settings, home: Home) -> "Android":
    from tapwright.devices.android import AdbServer, Android, DriverChoice
    from tapwright.devices.android.driver import dex

    server = AdbServer.from_environment()
    serial = server.choose(settings.device)
    memory = PhoneMemory(home.phones, serial)
    build = f"{zlib.crc32(dex()):08x}"  # so that a new version is tried afresh

    def on_start() -> None:
        with contextlib.suppress(UsageError):
            memory.remember_working_driver(build)

    def on_failure(reason: str, is_lasting: bool) -> None:
        is_lasting = is_lasting and memory.working_driver() != build
        later = " It will not be tried again on this phone, unless you add --fast." if is_lasting else ""
        message = f"Using Android's slower stock commands in place of Tapwright's driver, because {reason}.{later}"
        logging.getLogger("tapwright").warning(message)
        if is_lasting:
            with contextlib.suppress(UsageError):
                memory.remember_failed_driver(build)

    if settings.fast:
        memory.remember_failed_driver("")
    is_wanted = settings.fast is not False and memory.failed_driver() != build
    return Android(server, serial, RealClock(), DriverChoice(is_wanted, on_failure, on_start))


def is_companion(device: str) -> bool:
    return device.partition(":")[0] == "companion"


def pair(device: str, home: Home, ask_for_secret: Callable[[], str] | None) -> str:
    """Returns the secret that the companion holds. One that had to be asked for is remembered."""
    from tapwright.devices.companion import Address, Link, WrongSecret

    address = Address.of(device)
    memory = PhoneMemory(home.phones, str(address))
    known = secret = _pairing_secret(memory)
    tries = 3 if ask_for_secret and not os.environ.get(PAIRING_VARIABLE) else 0
    while True:
        try:
            Link(address, secret, lambda event: None).close()
            break
        except WrongSecret:
            if not (ask_for_secret and tries):
                raise
            secret = ask_for_secret()
            tries -= 1
    if secret != known:
        memory.remember_pairing(secret)
    return secret


def _pairing_secret(memory: PhoneMemory) -> str:
    return os.environ.get(PAIRING_VARIABLE) or memory.pairing_secret()


def batch_devices(named: Sequence[str]) -> list[str]:
    """Lists those named, or else every phone that is ready. Only a kind that is not shared can be had twice."""
    from tapwright.devices.android.adb import NO_PHONE, AdbServer

    chosen: list[str] = []
    for name in named:
        kind = kind_of(name)
        name = name if kind else AdbServer.from_environment().choose(name)
        if name not in chosen or (kind and not kind.is_shared):
            chosen.append(name)
    if chosen:
        return chosen
    attached = AdbServer.from_environment().attached()
    for phone in attached:
        if phone.remedy:
            logging.getLogger("tapwright").warning("Passed over: %s", phone)
    if ready := [phone.serial for phone in attached if not phone.remedy]:
        return ready
    raise UsageError("No phone is ready." if attached else NO_PHONE)


def eyes_for(settings: Settings) -> "Eyes | None":
    """Gives None without the `ocr` extra. Its engine is loaded only when a screen needs it."""
    from tapwright.runtime.pixel_reader import NO_OCR

    if not (settings.ocr and all(importlib.util.find_spec(name) for name in ("rapidocr", "onnxruntime"))):
        if not settings.tree:
            raise UsageError(NO_OCR)
        return None

    @cache
    def loaded() -> "Eyes":
        from tapwright.devices.pixels import PictureReader

        return PictureReader(OCR_SCRIPTS.get(settings.ocr_script or "", "")).read

    return lambda screenshot, area: loaded()(screenshot, area)
