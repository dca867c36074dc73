"""An alarm clock whose editor is all toggles."""

from functools import partial

from tapwright.practice.apps.dial import picker
from tapwright.practice.state import Alarm
from tapwright.practice.system import App
from tapwright.practice.views import (
    BODY,
    MUTED,
    WHITE,
    Box,
    View,
    at,
    button,
    card,
    dialog,
    entry,
    label,
    page,
    switch,
    toolbar,
)

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
SOUNDS = ("Chimes", "Birds", "Bells", "Silent")

_NEW = Alarm(time="8:00 AM", days=[], label="", sound="Chimes", vibrate=True, on=True)


class Clock(App):
    label = "Clock"
    package = "dev.tapwright.clock"
    colour = "#4f46e5"
    icon = "clock"

    def show_home(self) -> View:
        rows = [(260, partial(self._alarm_card, index)) for index in range(len(self.state.alarms))]
        add = View(self.side(at(820, 2110, 200, 200), "add alarm"), "ImageButton", icon="plus", ink=WHITE, radius=64)
        add.description = self.word("Add alarm", "New alarm")
        add.on_tap = partial(self._edit, None)
        add.fill = self.colour
        return page(toolbar("Alarms", self.colour, None), self.listing(BODY._replace(bottom=2080), "alarms", rows), add)

    def show_editor(self) -> View:
        values = self.values
        is_new = not self.values["alarm.index"]
        time = [label(at(110 + 290 * i, 320, 240, 60), name, 36, MUTED) for i, name in enumerate(("Hour", "Minute"))]
        for index, name in enumerate(("alarm.hour", "alarm.minute")):
            time.insert(2 * index + 1, entry(at(100 + 290 * index, 385, 260, 220), name))
            time[2 * index + 1].size = 130
            time[2 * index + 1].is_centred = True
        halves = [
            self._chip(at(720, 385 + 115 * index, 260, 105), "RadioButton", half, values["alarm.half"] == half)
            for index, half in enumerate(("AM", "PM"))
        ]
        for half in halves:
            half.on_tap = self.setter("alarm.half", half.text)
        week = DAYS if self.word("week", "from Sunday") == "week" else (DAYS[-1], *DAYS[:-1])
        days = [
            self._chip(at(62 + 138 * i, 770, 126, 126), "CheckBox", day[0], day in values["alarm.days"])
            for i, day in enumerate(week)
        ]
        for chip, day in zip(days, week, strict=True):
            chip.description = day
            chip.on_tap = partial(self._toggle_day, day)
        is_vibrating = bool(values["alarm.vibrate"])
        vibrate = switch(
            at(850, 1390, 160, 100),
            is_vibrating,
            self.setter("alarm.vibrate", "" if is_vibrating else "on"),
            self.colour,
        )
        sound = View(
            at(640, 1195, 370, 120), "Spinner", description="Sound", on_tap=partial(self.go, "sounds"), radius=24
        )
        sound.children = [label(at(670, 1205, 320, 100), values["alarm.sound"])]
        sound.outline = MUTED
        delete = (
            [] if is_new else [button(at(40, 1600, 1000, 130), "Delete", partial(self.go, "delete"), "#b91c1c", False)]
        )
        return page(
            toolbar("Set an alarm" if is_new else "Edit alarm", self.colour, self.back),
            *time,
            *halves,
            label(at(62, 680, 400, 70), "Repeat", 36, MUTED),
            *days,
            entry(at(36, 970, 1008, 150), "alarm.label", "Label"),
            card(at(36, 1170, 1008, 170), label(at(76, 1205, 500, 100), "Sound"), sound),
            card(at(36, 1360, 1008, 160), label(at(76, 1390, 600, 100), self.word("Vibrate", "Vibration")), vibrate),
            *delete,
            button(self.side(at(40, 2160, 480, 140), "save"), "Cancel", self.back, self.colour, solid=False),
            button(self.side(at(560, 2160, 480, 140), "save"), self.word("Save", "Done"), self._save, self.colour),
        )

    def show_dial(self) -> list[View]:
        return [self.show_home(), picker(self.values, self.colour, self.back, self._save)]

    def show_sounds(self) -> list[View]:
        options = [label(at(670, 1210 + 130 * index, 320, 130), sound) for index, sound in enumerate(SOUNDS)]
        for option in options:
            option.on_tap = partial(self._choose_sound, option.text)
        menu = View(Box(640, 1195, 1010, 1745), "ListView", children=options, is_window=True, fill=WHITE, radius=24)
        return [self.show_editor(), menu]

    def show_delete(self) -> list[View]:
        answers = ("Cancel", self.back), ("OK", self._delete)
        return [self.show_editor(), dialog("Delete this alarm?", "This cannot be undone.", self.colour, *answers)]

    def _alarm_card(self, index: int, top: int) -> View:
        alarm = self.state.alarms[index]
        days = ", ".join(day[:3] for day in alarm["days"]) or "Once"
        details = " · ".join(filter(None, (alarm["label"], days, "" if alarm["vibrate"] else "No vibration")))
        return card(
            at(36, top, 1008, 260),
            label(at(80, top + 30, 700, 130), alarm["time"], 100),
            label(at(80, top + 165, 740, 60), details, 36, MUTED),
            switch(
                at(850, top + 80, 160, 100), alarm["on"], lambda: alarm.update({"on": not alarm["on"]}), self.colour
            ),
            on_tap=partial(self._edit, index),
        )

    def _chip(self, box: Box, kind: str, text: str, checked: bool) -> View:
        fill, ink = (self.colour, WHITE) if checked else (WHITE, MUTED)
        return View(box, kind, text, checked=checked, fill=fill, ink=ink, radius=52, is_bold=True, is_centred=True)

    def _choose_sound(self, sound: str) -> None:
        self.values["alarm.sound"] = sound
        self.back()

    def _edit(self, index: int | None) -> None:
        alarm = _NEW if index is None else self.state.alarms[index]
        hour, minute, half = alarm["time"].replace(":", " ").split()
        draft = {"index": "" if index is None else str(index), "hour": hour, "minute": minute, "half": half}
        draft |= {"days": " ".join(alarm["days"]), "label": alarm["label"], "sound": alarm["sound"]}
        draft["vibrate"] = "on" if alarm["vibrate"] else ""
        draft["face"] = "hour"
        self.go(
            "dial" if self.system.has_dial and index is None else "editor",
            **{f"alarm.{name}": value for name, value in draft.items()},
        )

    def _toggle_day(self, day: str) -> None:
        chosen = set(self.values["alarm.days"].split()) ^ {day}
        self.values["alarm.days"] = " ".join(day for day in DAYS if day in chosen)

    def _save(self) -> None:
        draft = {name.removeprefix("alarm."): value for name, value in self.values.items()}
        hour, minute = (int(text) if text.isdecimal() else -1 for text in (draft["hour"], draft["minute"]))
        if not (1 <= hour <= 12 and 0 <= minute < 60):
            self.system.toasts.append("Enter a valid time")
            return
        time = f"{hour}:{minute:02} {draft['half']}"
        vibrate = bool(draft["vibrate"])
        alarm = Alarm(
            time=time, days=draft["days"].split(), label=draft["label"], sound=draft["sound"], vibrate=vibrate, on=True
        )
        index = int(draft["index"] or len(self.state.alarms))
        self.state.alarms[index : index + 1] = [alarm]
        self.system.toasts.append("Saved")
        self.back()

    def _delete(self) -> None:
        del self.state.alarms[int(self.values["alarm.index"])]
        self.state.pages[self.label] = []
