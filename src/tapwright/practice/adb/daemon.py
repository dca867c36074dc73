"""The practice phone as an adb server sees it."""

from tapwright.practice.adb.quirks import Quirks
from tapwright.practice.adb.services import Services
from tapwright.practice.adb.shell import Shell
from tapwright.practice.adb.wire import WireDaemon
from tapwright.practice.phone import PracticePhone


class Daemon(WireDaemon):
    def __init__(self, phone: PracticePhone, port: int = 0, quirks: Quirks | None = None) -> None:
        self.shell = Shell(phone, quirks or Quirks())
        self.services = Services(self.shell)
        super().__init__(self.services, port)
