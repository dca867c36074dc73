"""A guest list with a form, whose words and whose ways of losing a guest can be chosen."""

from tests.controls.android import Controls
from tests.support import dump, field, listing, node, text


class Guests(Controls):
    def __init__(self, commit="Add", refusal="Could not save", remove="", confirms=False):
        super().__init__()
        self.show = Guests._show
        self.commit, self.refusal, self.remove, self.confirms = commit, refusal, remove, confirms
        self.stored = {"Mira Holt": "Oslo", "Owen Pike": "Bern", "Uma Rao": "Pune"}
        self.form, self.focus = {"Name": "", "City": ""}, None
        self.fault, self.lost, self.lost_at, self.doomed = None, None, 0, None
        self.status = lambda: ""
        self.badge = lambda name: ""

    def _show(self):
        if self.doomed is None:
            return super()._show()
        self.actions = []
        yes = self.part((700, 1300, 1000, 1400), self._drop, text="Delete")
        return dump(text(950, "Delete this guest?"), yes, window=(20, 900, 1060, 1500))

    def draw(self):
        if self.lost and self.fault == "error page":
            yield from (text(120, "Internal Server Error"), text(220, "The request could not be completed."))
            return
        yield text(20, "Guests")
        for left, name in (20, "Name"), (400, "City"):
            self.part((left, 100, left + 340, 200), lambda own=name: setattr(self, "focus", own))
            yield field(100, self.form[name], left, left + 340, hint=name, focused=self.focus == name)
        yield self.part((780, 100, 1060, 200), self._add, text=self.commit)
        is_pending = self.lost and self.fault == "rolled back" and self.clock.now() - self.lost_at < 3
        rows = [(name, city, self.badge(name)) for name, city in self.stored.items()]
        if is_pending or (self.lost and self.fault in ("marked row", "draft row", "silent")):
            rows.append((*self.lost, self.refusal if self.fault == "marked row" else ""))
        if status := self.status():
            yield text(215, status)
        if is_pending or (self.lost and self.fault in ("message", "draft row")):
            yield text(215, "Saving…" if is_pending else self.refusal)
        yield listing(*(self._row(300 + 240 * place, *row) for place, row in enumerate(rows)))

    def _row(self, top, name, *details):
        cells = [text(top + 5 + 75 * line, cell) for line, cell in enumerate((name, *details)) if cell]
        minus = self.part((900, top + 60, 1040, top + 180), lambda: self._remove(name), text=self.remove)
        return node((0, top, 1080, top + 240), *cells, minus, clickable=True)

    def _add(self):
        guest = self.form["Name"], self.form["City"]
        if self.fault in (None, "reset field"):
            self.stored[guest[0]] = guest[1]
        else:
            self.lost, self.lost_at = guest, self.clock.now()
        self.form, self.focus = {"Name": "", "City": ""}, None

    def _remove(self, name):
        self.doomed = name
        if not self.confirms:
            self._drop()

    def _drop(self):
        del self.stored[self.doomed]
        self.doomed = None

    def touch(self, path, seconds):
        return super().touch(path, seconds) if len(path) == 1 else None

    def write(self, text, replacing, slowly=False):
        super().write(text, replacing)
        self.form[self.focus] = text
        if self.fault == "reset field" and self.focus == "City":
            self.form["Name"] = "Guest"

    def steps(self, name, city):
        return [f'type "{name}" into "Name"', f'type "{city}" into "City"', f'tap "{self.commit}"']
