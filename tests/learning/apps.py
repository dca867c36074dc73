"""The toy apps that lessons are given on."""

from functools import partial

from tests.learning.toy import Box, Button, Field, Row, Toy

NAMES = [
    *("Ada Byrne", "Ann Lee", "Bram Holt", "Cleo Marsh", "Dov Katz", "Eve Adair", "Finn Oak", "Gus Reed"),
    *("Hal Stone", "Ida Frost", "Jon Vale", "Kit Snow", "Lou Park", "Mia Ford", "Ann Leeming", "Yara Wren"),
]


class Club(Toy):
    """A table of members, each with a page."""

    def __init__(self):
        super().__init__()
        self.lockers = {name: str(100 + place * 7) for place, name in enumerate(NAMES)}
        self.save_button = Button("Save", id="app:id/save")
        self.loses_saves = False

    def home(self):
        rows = (Row([name, f"Locker {n}"], partial(self.go, self.member, name)) for name, n in self.lockers.items())
        return ["Members", *rows]

    def member(self, name):
        self.save_button.action = partial(self._save, name)
        return [name, Field("Locker number"), self.save_button, Button("Back", self.back)]

    def _save(self, name):
        if not self.loses_saves:
            self.lockers[name] = self.values["Locker number"]
            self.saved.append((name, self.lockers[name]))
        self.back()


class Diary(Toy):
    """A form above the rows that it has added."""

    def __init__(self, *fields):
        super().__init__()
        self.fields = fields or ("Entry",)
        self.tip = "Sit still before you write"
        self.refusal = ""
        self.loses = ""

    def home(self):
        rows = (Row([*entry], on_swipe=partial(self.saved.remove, entry)) for entry in self.saved)
        notices = filter(None, (self.tip, self.refusal))
        return ["Diary", *notices, *map(Field, self.fields), Button("Save", self._save), *rows]

    def _save(self):
        entry = tuple(self.values[field] for field in self.fields)
        self.refusal = "That is not valid" if "??" in entry else ""
        if not self.refusal:
            self.saved += [] if self.loses and self.loses in entry else [(*entry, "today")]
            self.tip = ("Mornings are best", "Use the same pen")[len(self.saved) % 2]
            self.values.clear()


class Chats(Toy):
    """Its chats are listed on a page that its first page leads to."""

    def home(self):
        return ["Welcome", Button("Inbox", partial(self.go, self.inbox)), Button("Help", partial(self.go, self.help))]

    def help(self):
        return ["Help", "Ask a friend", Button("Questions"), Button("Licences")]

    def inbox(self):
        people = (Row([name, "Online"], partial(self.go, self.chat, name)) for name in ("Noor", "Pavel", "Sunniva"))
        return ["All chats", Button("Compose"), *people]

    def chat(self, name):
        said = (text for to, text in self.saved if to == name)
        return [name, *said, Row([Field("Message"), Button("Send", partial(self._send, name))]), Button("Media")]

    def write(self, text, replacing, slowly=False):
        super().write(text.removesuffix("\n"), replacing)
        if text.endswith("\n"):
            _, (name,) = self.stack[-1]
            self._send(name)

    def _send(self, name):
        self.saved.append((name, self.values.pop("Message")))


class Chores(Toy):
    def __init__(self, *chores):
        super().__init__()
        self.chores = list(chores)

    def home(self):
        return ["Chores", *map(Box, self.chores)]


class Meters(Toy):
    def __init__(self, **readings):
        super().__init__()
        self.readings = readings

    def home(self):
        rows = (Row([room, reading]) for room, reading in self.readings.items())
        return ["Meters", *rows, Button("Open the form", partial(self.go, self.form))]

    def form(self):
        return ["Give a reading", Field("Reading"), Button("Save", self._save)]

    def thanks(self):
        return ["Thank you", "Your reading was saved", Button("Start again"), Button("Help")]

    def _save(self):
        self.saved.append(self.values["Reading"])
        self.go(self.thanks)


class Cities(Toy):
    """A search box with suggestions."""

    KNOWN = (
        "Lisbon, Portugal",
        "Nairobi, Kenya",
        "Paris, France",
        "Paris, Texas",
        "Perth, Australia",
        "Perth, Scotland",
    )

    def home(self):
        query = self.values["Find a city"]
        offered = (Button(city, partial(self._add, city)) for city in self.KNOWN if query and city.startswith(query))
        return ["Clocks", Field("Find a city"), *offered, *(f"{city.partition(',')[0]} time" for city in self.saved)]

    def _add(self, city):
        self.saved.append(city)
        self.values.clear()
