"""A trace, read back in the order in which a person would tell it."""

from dataclasses import dataclass, field
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.trace import Event, picture_path, read_trace, screen_of
from tapwright.report.summary import Summary
from tapwright.screen import Screen
from tapwright.screen.picture import Picture

_WIREFRAME = 720
_EVENTS_TOLD = 200
_UNFINISHED = {"status": "failed", "reason": "The run has no ending: it was killed, or it is still going."}


@dataclass(slots=True)
class Timeline:
    trace: Path
    start: Event = field(default_factory=dict)
    end: Event = field(default_factory=lambda: dict(_UNFINISHED))
    events: list[Event] = field(default_factory=list)
    """Each step has the `screen` and the `target` that it was aimed at, and the `seconds` that it took."""
    screens: dict[int, Screen] = field(default_factory=dict)
    step_count: int = 0
    items_left_out: int = 0
    """A long run is told by its first items, and by those that went wrong."""

    @classmethod
    def of(cls, trace: Path) -> "Timeline":
        timeline = cls(trace)
        intent = None
        since = 0.0
        item_begins = 0
        try:
            for event in read_trace(trace, with_screens=False):
                match event["event"]:
                    case "trace" | "start":
                        timeline.start |= event
                    case "item":
                        timeline._leave_out_unless_wanted(item_begins)
                        item_begins = len(timeline.events)
                        timeline.events.append(event)
                    case "intent":
                        if event.get("purpose", "step") == "step":
                            intent = event
                        continue
                    case "unsent":
                        intent = None
                        continue
                    case "step" | "error":
                        timeline.events.append({**event, **_aim(event, intent), "seconds": event["at"] - since})
                        timeline.step_count += event["event"] == "step"
                        intent = None
                    case "end":
                        timeline.end = event
                    case _:
                        timeline.events.append(event)
                since = event["at"]
            timeline._read_screens()
        except (LookupError, TypeError, ValueError) as error:
            raise UsageError(f"{trace} is damaged ({error!r}). Name another run.") from None
        if "task" not in timeline.start:
            raise UsageError(f"{trace} does not record a run. Name another.")
        if intent:
            timeline.events.append({**intent, "event": "error", "reason": "It may or may not have reached the phone."})
        timeline.end.setdefault("at", since)
        return timeline

    def _leave_out_unless_wanted(self, item_begins: int) -> None:
        item = self.events[item_begins:]
        went_wrong = any(own["event"] == "gave_up" or False in (own.get("proven"), own.get("good")) for own in item)
        if item_begins > _EVENTS_TOLD * (2 if went_wrong else 1):
            del self.events[item_begins:]
            self.items_left_out += 1

    def _read_screens(self) -> None:
        """Reads those that the events show, and the last."""
        wanted = {event.get(name) for event in self.events for name in ("screen", "after")}
        last = None
        for event in read_trace(self.trace):
            if event["event"] == "screen":
                last = event
                if event["number"] in wanted:
                    self.screens[event["number"]] = screen_of(event)
        if last:
            self.screens[last["number"]] = screen_of(last)

    @property
    def steps(self) -> list[Event]:
        return [event for event in self.events if event["event"] == "step"]

    @property
    def told(self) -> list[Event]:
        """The events without a list's verdict, which is in the summary, and without a list that has nothing else."""
        told: list[Event] = []
        is_a_list = False
        for event in self.events:
            if event["event"] == "item":
                is_a_list = event.get("by") == "list"
            if not (is_a_list and event["event"] == "verdict"):
                told.append(event)
            elif told[-1]["event"] == "item":
                told.pop()
        return told

    @property
    def summary(self) -> Summary:
        return Summary.of(self.trace)

    def picture(self, number: int | None, target: int | None = None, longest: int = 720) -> Picture | None:
        """Returns the screenshot if one was kept, and otherwise a wireframe, or None for a screen never read."""
        screen = self.screens.get(number or 0)
        if screen is None or not screen.frame.area:
            return None
        try:
            picture = Picture(screen, picture_path(self.trace, number or 0).read_bytes())
        except (OSError, UsageError):
            picture = Picture(screen, None, max(longest, _WIREFRAME))
        if target:
            picture.pointing_at(screen.elements[target - 1])
        picture.image.thumbnail((longest, longest))
        return picture


def find_run(runs: Path, name: str | None) -> Path:
    """Finds a run's trace by its path, by its folder's path, or by the start of that folder's name.

    The default is the latest run.
    """
    known = sorted(runs.glob("*/trace.jsonl"))
    if name and (trace := next((p for p in (Path(name), Path(name, "trace.jsonl")) if p.is_file()), None)):
        return trace
    if named := [trace for trace in known if trace.parent.name.startswith(name or "")]:
        return named[-1]
    if not known:
        raise UsageError("There are no runs yet. Do one first, with `tapwright run`.")
    latest = ", ".join(trace.parent.name for trace in known[-3:])
    raise UsageError(f"There is no run called {name!r}. The latest are: {latest}.")


def _aim(step: Event, intent: Event | None) -> Event:
    if intent:
        return {"screen": intent["screen"], "target": intent["target"]}
    if step.get("target"):
        return {"screen": step.get("before"), "target": step["target"]}
    return {"screen": step.get("after")}
