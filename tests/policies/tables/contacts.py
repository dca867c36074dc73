"""A contacts app whose list is sorted, and recycles its rows."""

from tapwright.language import Key
from tests.support import Slides, button, dump, field, listing, node, phone_on, text

TASK = "add {name}, phone {phone}"
LESSON = ['tap "New contact"', 'type "Ann Lee" into "Name"', 'type "555-0101" into "Phone"', 'tap "Save"']
_PITCH = 200


class Killed(BaseException):
    """Stands for a signal that nothing can catch."""


class Contacts(Slides):
    def __init__(self, save="Save"):
        super().__init__(Contacts._draw)
        self.rows = [("Bo Ek", "555-0007"), ("Zed Ash", "555-0009")]
        self.form, self.focus, self.error, self.offset = None, None, "", 0
        self.save, self.refused = save, ()

    def _draw(self):
        if self.form is not None:
            fields = [
                field(400 + 200 * at, self.form[name], hint=name, focused=self.focus == name)
                for at, name in enumerate(self.form)
            ]
            error = [text(800, self.error)] if self.error else []
            return dump(text(120, "Edit contact"), *fields, *error, button(120, self.save))
        first = self.offset // _PITCH
        in_view = enumerate(self.listed(first, first + 11), first)
        rows = (self._row(300 + at * _PITCH - self.offset, *row) for at, row in in_view)
        return dump(text(120, "Contacts"), button(120, "New contact"), listing(*filter(None, rows)))

    def listed(self, start, end):
        return sorted(self.rows)[start:end]

    def _row(self, top, name, phone):
        cells = [(top + 20, name, "app:id/name"), (top + 110, phone, "app:id/phone")]
        shown = [text(at, said, id=id) for at, said, id in cells if said and 300 <= at <= 2130]
        return shown and node((0, max(top, 300), 1080, min(top + _PITCH, 2200)), *shown, clickable=True)

    def touch(self, path, seconds):
        super().touch(path, seconds)
        if len(path) > 1:
            self.offset = max(0, min(self.offset + path[0].y - path[-1].y, len(self.rows) * _PITCH - 1900))
        elif self.form is None and path[0].y < 300:
            self.form, self.focus, self.error = {"Name": "", "Phone": ""}, None, ""
        elif self.form is not None and path[0].y > 300:
            self.focus = "Name" if path[0].y < 550 else "Phone"
        elif self.form is not None and self.form["Name"] in self.refused:
            self.error = "Error: that name is not allowed"
        elif self.form is not None:
            self.rows.append(tuple(self.form.values()))
            self.form, self.offset = None, 0

    def write(self, text, replacing, slowly=False):
        super().write(text, replacing)
        self.form[self.focus] = text

    def press(self, key):
        super().press(key)
        if key is Key.BACK:
            self.form = None


def taught(app=None, **given):
    """Gives the app and a phone that knows how to add to it. What the lesson added is taken out again."""
    app = app or Contacts()
    lesson = [line.replace("Save", app.save) for line in LESSON]
    result = phone_on(app, allow=["send"]).teach("add Ann Lee, phone 555-0101", lesson)
    assert result.status == "done", result.reason
    app.rows.pop()
    app.inputs.clear()
    return app, phone_on(app, **given)


def added(app):
    return app.rows[2:]


def table(*rows):
    return [{"name": name, "phone": phone} for name, phone in rows]
