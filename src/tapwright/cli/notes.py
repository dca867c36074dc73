"""The `notes` command."""

from dataclasses import asdict
from itertools import groupby

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def notes(app: options.OnlyApp = None, as_json: options.Json = False) -> None:
    """Show what each control does, and what leads where."""
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.library import Library

    terminal = Terminal(as_json)
    library = Library(Home.locate().apps)
    books = library.notebooks(app)
    for book in books:
        terminal.say((book.app or book.package, "bold"))
        for page, on_it in groupby(sorted(book.notes, key=lambda note: note.page), lambda note: note.page):
            terminal.say((f"  {page or '(any page)'}", "cyan"), *(f"\n    {note}" for note in on_it))
    if not books:
        terminal.say("There are no notes yet. They come from `tapwright explore`, `teach` and `import`.")
    listed = [{"app": book.app, **asdict(note)} for book in books for note in book.notes]
    terminal.emit({"notes": listed, "problems": library.problems})
