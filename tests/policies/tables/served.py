"""The contacts app in front of a server that may be slow, lose a save or lose its answer. Its page is a cache."""

from dataclasses import replace
from enum import Enum, auto

from tapwright.devices import App
from tapwright.screen import Write, WriteState
from tests.policies.tables.contacts import Contacts, Killed

ORIGIN = "https://contacts.test"


class Fault(Enum):
    NONE = auto()
    ANSWER_LOST = auto()
    """It stores the row, and answers 504."""
    SAVE_LOST = auto()
    """It answers 504, and stores nothing."""
    SLOW = auto()
    STORED_AFTER_504 = auto()


class Served(Contacts):
    """As a website it declares its writes. As a phone's app it has only words, and syncs its list by itself."""

    def __init__(self, is_a_site=True):
        super().__init__()
        self.is_a_site, self.profile = is_a_site, "mine"
        self.accounts = {"mine": list(self.rows), "theirs": list(self.rows)}
        self.next_fault = lambda: (Fault.NONE, 0)
        self.calls_to_live = None
        self._due, self._writes, self._waits_for = [], [], None

    def account(self):
        return self.profile

    def held(self, profile="mine"):
        """What the server holds, and what it will."""
        return [*self.accounts[profile][2:], *(row for _, own, row in self._due if own == profile)]

    def reload(self):
        self._catch_up()
        self.rows, self.form, self.offset, self._waits_for = list(self.accounts[self.profile]), None, 0, None

    def tree(self):
        self._live()
        self._catch_up()
        if not self.is_a_site:
            self.rows = list(self.accounts[self.profile])
            return replace(super().tree(), is_busy=self._waits_for is not None)
        tree = replace(super().tree(), url="/", writes=tuple(self._writes[-5:]))
        for node in tree.windows[0].walk():
            node.package = ORIGIN
        return tree

    def touch(self, path, seconds):
        self._live()
        is_save = len(path) == 1 and self.form is not None and path[0].y <= 300
        self._save() if is_save else super().touch(path, seconds)
        self._live()

    def launch(self, app_or_url):
        self.reload()

    def apps(self):
        return [App(ORIGIN)] if self.is_a_site else super().apps()

    def _live(self):
        if self.calls_to_live is not None:
            self.calls_to_live -= 1
            if self.calls_to_live < 0:
                self.calls_to_live = None
                raise Killed

    def _save(self):
        row, number = tuple(self.form.values()), len(self._writes) + 1
        if row[0] in self.refused:
            self._writes.append(Write(number, "POST", True, 422, WriteState.FAILED))
            self.error = "Error: that name is not allowed"
            return
        fault, delay = self.next_fault()
        if fault is not Fault.SAVE_LOST:
            is_late = fault in (Fault.SLOW, Fault.STORED_AFTER_504)
            self._due.append((self.clock.now() + delay * is_late, self.profile, row))
        if fault in (Fault.NONE, Fault.SLOW):
            self._writes.append(Write(number, "POST", True))
            self._waits_for = self._due[-1]
        else:
            self._writes.append(Write(number, "POST", True, 504, WriteState.FAILED))
            self.error = "Error: could not save"

    def _catch_up(self):
        for due in [own for own in self._due if own[0] <= self.clock.now()]:
            self._due.remove(due)
            self.accounts[due[1]].append(due[2])
            if due is self._waits_for:
                self._writes[-1] = replace(self._writes[-1], status=200, state=WriteState.OK)
                self.reload()
