"""An Android phone, over the adb server's socket."""

from tapwright.devices.android.adb import AdbServer, Attached
from tapwright.devices.android.device import Android
from tapwright.devices.android.supervisor import DriverChoice

__all__ = ["AdbServer", "Android", "Attached", "DriverChoice"]
