"""Installs each app on first use, apart from Tapwright and from the others."""

import subprocess
import sys
from pathlib import Path

_CACHE = Path(__file__).parents[2] / ".cache" / "chores"


def from_pypi(name: str, *packages: str) -> Path:
    """The folder of a venv that holds the packages."""
    folder = _CACHE / name
    make_venv = [sys.executable, "-m", "venv", "--clear", folder]
    install = [folder / "bin" / "python", "-m", "pip", "install", "--quiet", *packages]
    return _once(folder, packages, [make_venv, install])


def from_pypi_with_newer_python(name: str, *packages: str) -> Path:
    """The folder of an environment that holds Python 3.14 and the packages. That Python comes from conda-forge."""
    folder = _CACHE / name
    python = folder / "python"
    create = ["micromamba", "create", "--yes", "--prefix", python, "--channel", "conda-forge", "python=3.14", "pip"]
    install = [python / "bin" / "python", "-m", "pip", "install", "--quiet", *packages]
    _once(folder, packages, [create, install])
    return python


def from_npm(name: str, *packages: str) -> Path:
    """The node_modules folder that holds the packages."""
    folder = _CACHE / name
    install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *packages]
    return _once(folder, packages, [install]) / "node_modules"


def run_quietly(command: list[object], **options: object) -> None:
    """Runs a command, and shows its output only if it fails."""
    ended = subprocess.run(command, capture_output=True, text=True, **options)
    if ended.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{ended.stdout}{ended.stderr}")


def _once(folder: Path, packages: tuple[str, ...], commands: list[list[object]]) -> Path:
    # The receipt is written last, so a broken install or a new pin installs again.
    receipt = folder / "installed.txt"
    pins = "\n".join(packages)
    if receipt.exists() and receipt.read_text() == pins:
        return folder
    print(f"Installing {', '.join(packages)}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    for command in commands:
        run_quietly(command)
    receipt.write_text(pins)
    return folder
