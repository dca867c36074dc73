"""Small apps for a model to work in."""

from tests.controls.android import Controls
from tests.support import field, listing, node, text


class Records(Controls):
    """A list of records, each with a form of its own. The first column names a record."""

    def __init__(self, title, columns, *rows):
        super().__init__()
        self.title, self.columns, self.rows = title, columns, [list(row) for row in rows]
        self.starred, self.form, self.opened, self.focus = set(), None, None, 0

    def draw(self):
        yield from self._list() if self.form is None else self._form()

    def _list(self):
        yield text(120, self.title)
        yield self.part((760, 100, 1040, 200), lambda: self._open(None), text="New")
        yield listing(*(self._row(300 + 340 * at, row) for at, row in enumerate(self.rows)))

    def _row(self, top, row):
        cells = [
            text(top + 20 + 100 * at, cell, id=f"app:id/{self.columns[at]}") for at, cell in enumerate(row) if cell
        ]
        is_on = row[0] in self.starred
        star = {"kind": "CheckBox", "desc": "Star", "checkable": True, "checked": is_on}
        box = self.part((900, top + 50, 1040, top + 150), lambda: self.starred.__ixor__({row[0]}), **star)
        self.part((0, top, 880, top + 340), lambda: self._open(row))
        return node((0, top, 1080, top + 340), *cells, box, clickable=True)

    def _form(self):
        yield text(120, "Details")
        for at, name in enumerate(self.columns):
            self.part((40, 400 + 200 * at, 740, 500 + 200 * at), lambda own=at: setattr(self, "focus", own))
            yield field(400 + 200 * at, self.form[at], hint=name, focused=self.focus == at)
        for left, name, action in (40, "Cancel", self._close), (400, "Delete", self._delete), (760, "Save", self._save):
            if name != "Delete" or self.opened:
                yield self.part((left, 1400, left + 280, 1500), action, text=name)

    def _open(self, row):
        self.opened, self.form, self.focus = row, list(row or [""] * len(self.columns)), None

    def _close(self):
        self.form = None

    def _delete(self):
        self.rows.remove(self.opened)
        self._close()

    def _save(self):
        if self.opened is None:
            self.rows.append(self.form)
        else:
            self.opened[:] = self.form
        self._close()

    def touch(self, path, seconds):
        return super().touch(path, seconds) if len(path) == 1 else None

    def write(self, text, replacing, slowly=False):
        super().write(text, replacing)
        self.form[self.focus] = text


def contacts():
    rows = ("Ann Lee", "555-0101", "Oslo"), ("Ann Smith", "555-0102", "Rome"), ("Bo Ek", "555-0103", "Oslo")
    return Records("Contacts", ("Name", "Phone", "City"), *rows)


def expenses():
    rows = ("Lunch", "12.50", "Food"), ("Taxi", "30.00", "Travel"), ("Dinner", "25.25", "Food")
    return Records("Expenses", ("Title", "Amount", "Category"), *rows)


def chores():
    return Records(
        "Chores", ("Title", "Due"), ("laundry", "2027-03-01"), ("dishes", "2027-03-02"), ("bins", "2027-03-05")
    )
