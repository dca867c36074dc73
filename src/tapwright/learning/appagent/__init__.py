"""Imports what AppAgent learned. Its files are data, and nothing in them is ever run."""

from dataclasses import dataclass, field
from pathlib import Path

from tapwright.errors import StepError, StorageError, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.learning.appagent.config import import_config
from tapwright.learning.appagent.demos import read_demo
from tapwright.learning.appagent.docs import read_doc
from tapwright.learning.demonstration import Demonstration
from tapwright.learning.learner import Learner, main_app

_DOC_FOLDERS = ("auto_docs", "demo_docs")
_PARTS = (*_DOC_FOLDERS, "demos")


@dataclass(slots=True)
class Imported:
    notes: int = 0
    routines: list[str] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    skipped: list[dict[str, str]] = field(default_factory=list)

    def skip(self, path: Path, reason: object) -> None:
        self.skipped.append({"path": str(path), "reason": str(reason)})


def import_folder(folder: Path, home: Home) -> Imported:
    """Imports the notes, routines and settings in a folder: AppAgent's own, its `apps`, or one app in that."""
    candidates = [folder, *sorted(folder.glob("*")), *sorted(folder.glob("apps/*"))]
    apps = [app for app in candidates if any((app / part).is_dir() for part in _PARTS)]
    config = next((path for path in (folder / "config.yaml", folder.parent / "config.yaml") if path.is_file()), None)
    if not apps and not (folder / "config.yaml").is_file():
        raise UsageError(
            f"{folder} holds no AppAgent app. Give its `apps` folder, or one with auto_docs, demo_docs or demos."
        )
    imported = Imported()
    for app in apps:
        _import_app(app, Library(home.apps), imported)
    if config and (config.parent == folder or folder.name == "apps"):
        imported.settings = import_config(config, home.settings, imported.skip)
    return imported


def _import_app(app: Path, library: Library, imported: Imported) -> None:
    name = app.resolve().name
    package = ""
    shown: list[Demonstration] = []
    for demo in sorted(path for path in app.glob("demos/*") if path.is_dir()):
        try:
            demonstration = read_demo(demo, name)
            shown.append(demonstration)
            package = main_app(demonstration)
            routine = Learner(library).routine(demonstration, may_replace=False, may_rival=True).routine
            imported.routines.append(str(routine.path))
        except StorageError:
            raise
        except (StepError, UsageError) as error:
            imported.skip(demo, error)
    notes = []
    for doc in (path for part in _DOC_FOLDERS for path in sorted(app.glob(f"{part}/*")) if path.is_file()):
        try:
            notes += read_doc(doc, shown)
        except UsageError as error:
            imported.skip(doc, error)
    library.add_notes(name, package, notes)
    imported.notes += len({note.key for note in notes})
