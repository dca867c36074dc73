"""What a test does with a test phone: it sets the scene, acts as a person, and judges by the app's own state."""

import contextlib
import re
import sqlite3
import time
from xml.etree import ElementTree

import tapwright
from tests.adb import wait_until

WAYS = ("driver", "stock", "companion")


class Handle:
    def __init__(self, phone, package, monkeypatch):
        self.phone, self.ask, self.package = phone, phone.ask, package
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", phone.environment["ANDROID_ADB_SERVER_PORT"])
        monkeypatch.setenv("TAPWRIGHT_PAIRING", phone.ready["secret"])
        monkeypatch.setenv("TAPWRIGHT_MODEL", "none")
        self._monkeypatch = monkeypatch

    @contextlib.contextmanager
    def fresh(self):
        """Fails the test if the app or the companion crashed."""
        self.ask("lock off")
        self.ask("companion off")
        self.show()
        yield self
        assert [line for line in self.events() if line.startswith("crash")] == []

    def show(self, activity=""):
        self.ask(f"reset {self.package}{activity and '/.' + activity}")
        self.await_rest()
        self.events()

    def device(self, way):
        if way == "companion":
            self.ask("companion on")
            self._monkeypatch.setenv("TAPWRIGHT_PAIRING", self.fact("secret"))
        self._monkeypatch.setenv("TAPWRIGHT_FAST", "off" if way == "stock" else "on")
        return self.phone.ready["companion" if way == "companion" else "serial"]

    def connect(self, way="driver", **options):
        return tapwright.connect(self.device(way), **options)

    def do(self, *steps, way="driver"):
        with self.connect(way) as phone:
            return phone.do(*steps)

    def fact(self, name):
        return re.search(rf"^{name} (.*)", self.ask("facts"), re.MULTILINE)[1]

    def events(self):
        return self.ask("events").splitlines()

    def state(self):
        return self.ask("state")

    def nodes(self):
        return [node.attrib for node in ElementTree.fromstring(self.ask("dump all")).iter("node")]

    def texts(self):
        return [node["text"] for node in self.nodes() if node.get("text")]

    def box(self, name):
        """Waits for a node with this text, hint, description or id, and gives its bounds."""

        def named():
            return [node for node in self.nodes() if name in _names_of(node)]

        wait_until(named)
        return tuple(map(int, re.findall(r"\d+", named()[-1]["bounds"])))

    def press(self, name):
        left, top, right, bottom = self.box(name)
        self.ask(f"tap {(left + right) // 2} {(top + bottom) // 2}")

    def await_rest(self):
        last = None
        while (now := self.ask("facts")) != last:
            last = now
            time.sleep(0.15)


def _names_of(node):
    return *map(node.get, ("text", "hint", "content-desc")), node.get("resource-id", "").partition(":id/")[2]


class Pantry(Handle):
    def rows(self, columns="name"):
        with self._database() as database:
            return database.execute(f"SELECT {columns} FROM items ORDER BY _id").fetchall()

    def stock(self, names):
        with self._database() as database:
            database.execute("DELETE FROM items")
            database.executemany("INSERT INTO items (name) VALUES (?)", zip(names))
        self.show()

    def _database(self):
        return contextlib.closing(sqlite3.connect(self.phone.data / "databases" / "pantry.db", isolation_level=None))
