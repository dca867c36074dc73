"""Random histories of a table's life, judged by what the app's server holds. No row is ever there twice."""

import contextlib
import random
import shutil
import time
from collections import Counter

import pytest

from tapwright import UsageError
from tests.policies.tables.contacts import LESSON, Killed
from tests.policies.tables.served import Fault, Served
from tests.support import phone_on

NAMES = ["Al Roe", "Cy Dunn", "Cy", "Di Fox", "Ed Poe", "Flo Yu"]
REFUSED, UNTYPABLE = "Xx", "two\nlines"


class Table:
    """A user's file, and the job that it is run with."""

    def __init__(self, chance, task, profile, fixed_phone=None):
        self.chance, self.task, self.profile, self.fixed_phone = chance, task, profile, fixed_phone
        self.rows = []
        self.grow(chance.randint(1, 4))

    def grow(self, count):
        for _ in range(count):
            name = self.chance.choice([*NAMES, *NAMES, REFUSED, UNTYPABLE])
            fresh = name, self.fixed_phone or f"555-01{self.chance.randint(10, 12)}"
            self.rows.append(self.chance.choice(self.rows) if self.rows and self.chance.random() < 0.2 else fresh)

    def correct(self):
        self.rows = [(name if name in NAMES else self.chance.choice(NAMES), phone) for name, phone in self.rows]

    def records(self):
        return [{"phone": phone, "name": name} for name, phone in self.rows]

    def held_by(self, app):
        return Counter(row for row in app.held(self.profile) if (row[1] == "555-0999") == bool(self.fixed_phone))


class World:
    def __init__(self, seed, home):
        self.chance, self.home = random.Random(seed), home
        self.app = Served(is_a_site=seed % 3 > 0)
        assert phone_on(self.app).teach("add Ann Lee, phone 555-0101", LESSON).status == "done"
        self.app.accounts["mine"].pop()
        self.app.refused = (REFUSED,)
        self.app.reload()
        self.main = Table(self.chance, "add {name}, phone {phone}", "mine")
        self.tables = [
            self.main,
            Table(self.chance, "add {name}, phone 555-0999", "mine", "555-0999"),
            Table(self.chance, self.main.task, "theirs"),
        ]
        self.tables[2].rows = list(self.main.rows)
        self.used = set()

    def live(self):
        acts = [self.run, self.run, self.run_and_kill, self.run_and_kill, self.run_and_stop, self.run_twice_at_once]
        acts += [self.edit, self.edit, self.run_another_job, self.run_a_part, self.lose_the_traces, self.wait]
        for _ in range(self.chance.randint(3, 7)):
            self.app.next_fault = self._random_fault
            self.chance.choice(acts)()
            self.app.calls_to_live = None
            for table in self.tables:
                assert not table.held_by(self.app) - Counter(table.rows), "a row is there too often"

    def settle(self):
        """Runs each table once more with no fault, and gives how many rows there are, and how many are unsure."""
        self.app.next_fault = lambda: (Fault.NONE, 0)
        rows = unsure = 0
        for table in filter(self.used.__contains__, self.tables):
            table.correct()
            items = self.run(table, resume=True).items
            doubted = Counter(row for row, item in zip(table.rows, items, strict=True) if item.status == "unverified")
            held, wanted = table.held_by(self.app), Counter(table.rows)
            assert not held - wanted, "a row is there too often"
            assert not wanted - held - doubted, "a row is missing, and that was not said"
            rows, unsure = rows + len(items), unsure + doubted.total()
        return rows, unsure

    def run(self, table=None, listener=None, rows=None, resume=None):
        table = table or self.main
        self.used.add(table)
        if self.app.profile != table.profile or self.chance.random() < 0.5:  # otherwise it is the same browser
            self.app.profile = table.profile
            self.app.reload()
        phone = phone_on(self.app)
        phone.listener = listener and (lambda event: listener(phone, event))
        rows = rows or table.records()
        try:
            result = phone.run(table.task, each=rows, resume=resume or self.chance.random() < 0.5)
        except UsageError:  # every row is bad, or it has nobody to ask
            if resume:
                raise
            return None
        pairs = zip(rows, result.items, strict=True)
        done = Counter((row["name"], row["phone"]) for row, item in pairs if item.status == "done")
        assert not done - table.held_by(self.app), "a row is called done, and is not there"
        return result

    def run_and_kill(self):
        self.app.calls_to_live = self.chance.randint(0, 60)
        with contextlib.suppress(Killed):
            self.run()

    def run_and_stop(self):
        left = iter(range(self.chance.randint(1, 80)))
        self.run(listener=lambda phone, _: next(left, None) is None and phone.stop())

    def run_twice_at_once(self):
        def run_another(_, event):
            if event["event"] == "intent" and self.chance.random() < 0.2:
                with pytest.raises(UsageError, match="Another Tapwright"):
                    phone_on(self.app).run(self.main.task, each=self.main.records(), resume=True)

        self.run(listener=run_another)

    def run_another_job(self):
        self.run(self.chance.choice(self.tables[1:]))

    def run_a_part(self):
        self.run(rows=[self.chance.choice(self.main.records())])

    def edit(self):
        self.chance.choice([self.main.correct, lambda: self.main.grow(self.chance.randint(1, 3))])()
        self.chance.shuffle(self.main.rows)

    def lose_the_traces(self):
        shutil.rmtree(self.home / "runs")
        (self.home / "runs").mkdir()

    def wait(self):
        self.app.clock.sleep(self.chance.choice([5, 100, 10**6]))

    def _random_fault(self):
        return self.chance.choice([*[Fault.NONE] * 4, *Fault]), self.chance.uniform(1, 45)


def lived(seed, home, monkeypatch):
    world = World(seed, home)
    monkeypatch.setattr(time, "time", lambda: 2e9 + world.app.clock.now())
    world.live()
    return world.settle()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(8))
def test_each_row_ends_there_once_or_is_called_unsure(seed, home, monkeypatch):
    rows, unsure = lived(seed, home, monkeypatch)

    assert unsure < rows


@pytest.mark.slow
def test_a_thousand_histories_and_few_rows_are_left_unsure(home, monkeypatch):
    rows = unsure = 0
    for seed in range(1000):
        shutil.rmtree(home, ignore_errors=True)
        print(f"seed {seed}")
        counts = lived(seed, home, monkeypatch)
        rows, unsure = rows + counts[0], unsure + counts[1]

    print(f"{unsure} of {rows} rows were left unsure")
    assert unsure < rows / 20
