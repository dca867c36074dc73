"""Routines that are written straight to the library, to be matched and never run."""

import tomlkit

from tapwright.knowledge.home import Home


def write_routine(name, phrase, steps='tap "Save"', /, app="Desk", **slots):
    """Each slot is its type and its example, and then its options if it has any."""
    tables = {slot: dict(zip(("type", "example", "options"), own, strict=False)) for slot, own in slots.items()}
    example = phrase.format(**{slot: own[1] for slot, own in slots.items()})
    head = {"version": 1, "app": app, "package": f"org.example.{app.lower()}", "phrases": [phrase]}
    path = Home.locate().apps / app.lower() / "routines" / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tomlkit.dumps({**head, "examples": [example], "steps": steps, "slots": tables}), "utf-8")
    return path
