"""Installs an app that needs a newer Python than Tapwright does. That Python comes from conda-forge."""

from pathlib import Path

from benchmarks.chores.installing import _CACHE, _once


def from_pypi_with_newer_python(name: str, *packages: str) -> Path:
    """The folder of an environment that holds Python 3.14 and the packages."""
    folder = _CACHE / name
    python = folder / "python"
    create = ["micromamba", "create", "--yes", "--prefix", python, "--channel", "conda-forge", "python=3.14", "pip"]
    install = [python / "bin" / "python", "-m", "pip", "install", "--quiet", *packages]
    _once(folder, packages, [create, install])
    return python
