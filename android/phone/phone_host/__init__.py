"""The test phone's side outside its sandbox: it starts the phone, and puts it behind adb and loopback ports."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILT = ROOT / "build" / "phone"
FOLDER = Path(os.environ.get("FOLDER") or BUILT / "running").resolve()
