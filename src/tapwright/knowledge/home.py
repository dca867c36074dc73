"""Where things are kept."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tapwright.knowledge import keys


@dataclass(frozen=True, slots=True)
class Home:
    data: Path
    config: Path

    @classmethod
    def locate(cls) -> "Home":
        if chosen := os.environ.get("TAPWRIGHT_HOME"):
            folder = Path(chosen).expanduser().absolute()
            return cls(folder, folder)
        return cls(platformdirs.user_data_path("tapwright", False), platformdirs.user_config_path("tapwright", False))

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def key(self) -> Path:
        return self.config / keys.FILE_NAME

    @property
    def phones(self) -> Path:
        return self.data / "phones.toml"

    @property
    def console(self) -> Path:
        return self.data / "console.toml"

    @property
    def practice(self) -> Path:
        return self.data / "practice.json"

    @property
    def ledger(self) -> Path:
        return self.data / "ledger.sqlite3"

    @property
    def runs(self) -> Path:
        return self.data / "runs"

    @property
    def apps(self) -> Path:
        return self.data / "apps"
