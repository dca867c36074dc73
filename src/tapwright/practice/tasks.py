"""Tasks for the practice phone. Each is judged by the phone's own state, never by what an agent says it did."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from tapwright.practice.apps.alarms import DAYS, SOUNDS
from tapwright.practice.apps.weather import forecast
from tapwright.practice.phone import PracticePhone
from tapwright.practice.state import State

Check = Callable[[PracticePhone, object], bool]
"""Is given the phone and the agent's answer."""


@dataclass(frozen=True, slots=True)
class Task:
    kind: str
    text: str
    app: str | None
    is_right: Check
    allow: str = ""


def tasks(seed: int) -> list[Task]:
    """Returns the practice tasks, with values that the seed chooses."""
    chance = random.Random(seed)
    return [*_shop(chance, seed), *_clock(chance, seed), *_others(chance, seed)]


def _shop(chance: random.Random, seed: int) -> list[Task]:
    def holds(wanted: dict[str, int]) -> Check:
        return lambda sim, _: sim.state.cart == wanted and not sim.state.orders

    count = chance.randint(2, 4) if seed else 2
    one, other = chance.sample([("honey", "Honey 340 g"), ("paneer", "Paneer 200 g"), ("garlic", "Garlic 100 g")], 2)
    pack = chance.choice(["5 kg", "10 kg"])
    rice = f"search for rice 1 kg, then add {count} of the first result to the cart"
    listed: list[tuple[str, str, Check]] = [
        ("rice", rice, holds({"Basmati Rice 1 kg": count})),
        ("two things", f"I need {one[0]} and {other[0]} in my cart", holds({one[1]: 1, other[1]: 1})),
        ("pack", f"get the {pack} bag of wheat flour into the cart", holds({f"Wheat Flour {pack}": 1})),
        ("cheapest", "put the cheapest 1 kg bag of rice in the cart", holds({"Brown Rice 1 kg": 1})),
        ("spanish", f"busca paneer y añade {count} al carrito", holds({"Paneer 200 g": count})),
        ("price", "How much does the 2 L milk cost?", lambda sim, said: "2.20" in str(said) and not sim.state.cart),
    ]
    return [Task(kind, text, "Shop", check) for kind, text, check in listed]


def _clock(chance: random.Random, seed: int) -> list[Task]:
    def added(**wanted: object) -> Check:
        return lambda sim, _: len(sim.state.alarms) == 3 and wanted.items() <= sim.state.alarms[2].items()

    def changed(index: int, **wanted: object) -> Check:
        expected = [{**alarm, **(wanted if place == index else {})} for place, alarm in enumerate(State().alarms)]
        return lambda sim, _: [dict(alarm) for alarm in sim.state.alarms] == expected

    if seed:
        time = f"{chance.randint(1, 12)}:{chance.choice(['05', '15', '40', '45'])} {chance.choice(['am', 'pm'])}"
        days = sorted(chance.sample(DAYS, chance.randint(1, 3)), key=DAYS.index)
    else:
        time = "12:30 pm"
        days = ["Friday", "Sunday"]
    every = " and ".join(filter(None, (", ".join(days[:-1]), days[-1])))
    label = chance.choice(["Gym", "Water the plants", "Call home"])
    sound = chance.choice(SOUNDS[1:])
    alarm = f"set an alarm at {time} every {every}, disable the vibration"
    return [
        Task("alarm", alarm, "Clock", added(time=time.upper(), days=days, vibrate=False)),
        Task(
            "labelled alarm", f"make an alarm called {label} for {time}", "Clock", added(time=time.upper(), label=label)
        ),
        Task("sound", f"my Work alarm should ring with {sound}", "Clock", changed(0, sound=sound)),
        Task("switch on", "I want the Market alarm to ring again", "Clock", changed(1, on=True)),
        Task(
            "switch off", "no need for the 7:00 alarm this week, but keep it in the list", "Clock", changed(0, on=False)
        ),
        Task(
            "delete alarm",
            "get rid of the Market alarm",
            "Clock",
            lambda sim, _: sim.state.alarms == State().alarms[:1],
            "delete",
        ),
        Task("alarm time", "When does my Market alarm ring?", "Clock", lambda sim, said: "9:30" in str(said)),
    ]


def _others(chance: random.Random, seed: int) -> list[Task]:
    def shows(name: str, value: str) -> Check:
        return lambda sim, _: sim.state.values.get(name, "").lower() == value.lower()

    def plays_lesson(sim: PracticePhone, _: object) -> bool:
        title = sim.state.values.get("video.playing", "").lower()  # which the app makes from whatever was searched for
        return title.startswith(topic.split()[0]) and title.endswith(" for beginners")

    def tells(index: int) -> Check:
        day = forecast(seed)[index]
        return lambda sim, said: day.sky.lower() in str(said).lower() and str(day.high) in str(said)

    topic = chance.choice(["cat video", "jazz piano", "pasta recipes"]) if seed else "dog video"
    near, far = chance.randint(1, 6) if seed else 3, chance.randint(11, 14)
    thread = chance.choice(["Dentist", "Landlord"])
    note = chance.choice(["See you then", "Thanks, that works", "I am late"])
    names = [day.name for day in forecast(seed)]
    return [
        Task("video search", f"open Video and search for {topic}", None, shows("video.searched", topic)),
        Task(
            "video play",
            f"I want to watch the one about {topic} for beginners",
            "Video",
            plays_lesson,
        ),
        Task("forecast", "check the 15-day forecast", "Weather", lambda sim, _: sim.app.page == "forecast"),
        Task("near day", f"What is {names[near]}'s forecast?", "Weather", tells(near)),
        Task("far day", f"What sky and high are forecast for {names[far]}?", "Weather", tells(far)),
        Task(
            "read message", "When is my check-up at the dentist?", "Messages", lambda sim, said: "4 March" in str(said)
        ),
        Task(
            "send", f'tell the {thread} "{note}"', "Messages", lambda sim, _: sim.state.sent == [[thread, note]], "send"
        ),
        Task(
            "draft",
            f'write "{note}" to the {thread}, but do not send it',
            "Messages",
            lambda sim, _: (
                not sim.state.sent and shows("chat.draft", note)(sim, _) and shows("chat.thread", thread)(sim, _)
            ),
        ),
    ]
