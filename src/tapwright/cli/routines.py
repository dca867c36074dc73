"""The `routines` command."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.knowledge.routines import Routine


def routines(
    name: Annotated[str | None, Argument(help="A routine to show in full.", show_default=False)] = None,
    remove: Annotated[bool, Option("--remove", help="Remove that routine.")] = False,
    app: options.OnlyApp = None,
    as_json: options.Json = False,
) -> None:
    """List the routines, or show or remove one."""
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import read_text
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.library import Library

    terminal = Terminal(as_json)
    library = Library(Home.locate().apps)
    with terminal.errors():
        known = library.routines(app)
        chosen = [routine for routine in known if name in (None, _name(routine), _name(routine).partition("/")[2])]
        if (name or remove) and (len(chosen) != 1 or not name):
            raise UsageError(f"Name one routine. They are: {', '.join(map(_name, known)) or 'none yet'}.")
        if name and (path := chosen[0].path):
            if remove:
                copy = library.remove(path)
                terminal.say(f"Removed {name}. A copy is in {copy}.")
            else:
                terminal.say(f"# {path}\n{read_text(path)}")
    if not name:
        for routine in chosen:
            terminal.say((_name(routine), "bold"), *(f"\n    {phrase}" for phrase in routine.phrases))
    if not chosen:
        terminal.say("There are no routines yet. Show it a task with `tapwright teach`.")
    listed = [
        {
            "name": _name(r),
            "app": r.app,
            "phrases": r.phrases,
            "steps": list(map(str, r.program.body)),
            "path": str(r.path),
        }
        for r in chosen
    ]
    terminal.emit({"routines": listed, "problems": library.problems})


def _name(routine: "Routine") -> str:
    assert routine.path
    return f"{routine.path.parent.parent.name}/{routine.path.stem}"
