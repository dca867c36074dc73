"""The `routines` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def routines(
    name: Annotated[str | None, Argument(help="A routine to show in full.", show_default=False)] = None,
    remove: Annotated[bool, Option("--remove", help="Remove that routine.")] = False,
    versions: Annotated[bool, Option("--versions", help="List that routine's earlier versions.")] = False,
    restore: Annotated[int | None, Option(metavar="N", help="Bring back that version of it.")] = None,
    grant: Annotated[bool, Option("--grant", help="Allow the apps, secrets and sentences that it asks for.")] = False,
    app: options.OnlyApp = None,
    as_json: options.Json = False,
) -> None:
    """List the routines, or show, restore, remove or grant one."""
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import read_text
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.library import Library, is_called
    from tapwright.knowledge.routines import load_routine
    from tapwright.knowledge.versions import versions_of
    from tapwright.policies.routines import powers

    terminal = Terminal(as_json)
    library = Library(Home.locate().apps)
    with terminal.errors():
        known = library.routines(app)
        if versions or restore is not None:
            known += (own for own in library.removed() if app is None or is_called(app, own.app, own.package))
        chosen = [routine for routine in known if name in (None, routine.name, routine.name.partition("/")[2])]
        if (name or remove or versions or grant or restore is not None) and (len(chosen) != 1 or not name):
            raise UsageError(f"Name one routine. They are: {', '.join(own.name for own in known) or 'none yet'}.")
        if name and (path := chosen[0].path):
            if remove:
                copy = library.remove(path)
                terminal.say(f"Removed {name}. A copy is in {copy}, and --restore {copy.stem} brings it back.")
            elif restore is not None:
                library.restore(path, restore)
                terminal.say(f"Version {restore} of {name} is back. What it replaced is now its newest version.")
                chosen = [load_routine(path)]
            elif grant:
                powers.grant(library.grants, chosen[0])
                terminal.say(
                    f"{name} may now {', and '.join(powers.powers_of(chosen[0])) or 'run, as it could before'}."
                )
            elif versions:
                _list_versions(terminal, path)
            else:
                terminal.say(f"# {path}\n{read_text(path)}")
    if not name:
        for routine in chosen:
            terminal.say((routine.name, "bold"), *(f"\n    {phrase}" for phrase in routine.phrases))
    if not chosen:
        terminal.say("There are no routines yet. Show it a task with `tapwright teach`.")
    listed = [
        {
            "name": r.name,
            "app": r.app,
            "phrases": r.phrases,
            "steps": list(map(str, r.program.body)),
            "path": str(r.path),
            "versions": [version.number for version in versions_of(r.path)] if r.path else [],
        }
        for r in chosen
    ]
    terminal.emit({"routines": listed, "problems": library.problems})


def _list_versions(terminal: Terminal, path: Path) -> None:
    from tapwright.knowledge.versions import versions_of

    kept = versions_of(path)
    for version in kept:
        terminal.say((f"{version.number:>3}", "bold"), f"  {version.saved_at:%Y-%m-%d %H:%M}  {version.path}")
    terminal.say("To bring one back, give its number with --restore." if kept else "It has no earlier versions.")
