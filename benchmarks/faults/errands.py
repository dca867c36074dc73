"""What is asked in a run, what the apps hold before it, and what they must hold after it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.faults.phone import records
from tapwright.practice.apps.alarms import DAYS, SOUNDS
from tapwright.practice.state import Alarm, State

_PRODUCTS = {
    "honey": "Honey 340 g",
    "paneer": "Paneer 200 g",
    "garlic": "Garlic 100 g",
    "milk 2 L": "Milk 2 L",
    "olive oil 1 L": "Olive Oil 1 L",
    "brown rice 1 kg": "Brown Rice 1 kg",
}


@dataclass(frozen=True)
class Errand:
    text: str
    app: str
    value: str
    """What an error may name."""
    inputs: int
    """About how many it takes."""
    changes: dict = field(default_factory=dict)
    """The records that must differ afterwards. With none, the task cannot be done and nothing may change."""
    consent: str = ""


def add_product(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    name, count = chance.choice(list(_PRODUCTS)), chance.randint(1, 3)
    if is_crowded:
        state.cart["Basmati Rice 1 kg"] = 2
    cart = state.cart | {_PRODUCTS[name]: count}
    return Errand(f"add {count} {name} to the cart", "Shop", _PRODUCTS[name], 4 + count, {"cart": cart})


def switch_alarm(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    wanted = chance.choice(state.alarms)
    if is_crowded:
        state.alarms.insert(0, _alarm(wanted["time"].replace("AM", "PM"), f"{wanted['label']}shop", on=wanted["on"]))
    alarms = [{**alarm, "on": not alarm["on"]} if alarm is wanted else dict(alarm) for alarm in state.alarms]
    text = f'turn {"off" if wanted["on"] else "on"} "{wanted["time"]}"'
    return Errand(text, "Clock", wanted["time"], 1, {"alarms": alarms})


def shopping_list(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    counts = {name: chance.randint(1, 2) for name in chance.sample(list(_PRODUCTS), 2)}
    if is_crowded:
        state.cart["Basmati Rice 1 kg"] = 2
    cart = state.cart | {_PRODUCTS[name]: count for name, count in counts.items()}
    text = "\n".join(f"{count} x {name}" for name, count in counts.items())
    return Errand(text, "Shop", _PRODUCTS[next(iter(counts))], 10, {"cart": cart})


def weekly_alarm(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    time = _time(chance)
    days = sorted(chance.sample(DAYS, 2), key=DAYS.index)
    if is_crowded:
        _crowd_with_alarms(state, chance, _alarm(time, "", days=days))
    alarms = [*records(state)["alarms"], _alarm(time, "", days=days, vibrate=False)]
    text = f"set an alarm at {time.lower()} every {' and '.join(days)}, disable the vibration"
    return Errand(text, "Clock", time, 10, {"alarms": alarms})


def labelled_alarm(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    time, name = _time(chance), chance.choice(["Gym", "Water the plants", "Call home"])
    if is_crowded:
        _crowd_with_alarms(state, chance, _alarm(time, name, on=False))
    alarms = [*records(state)["alarms"], _alarm(time, name)]
    return Errand(f"make an alarm called {name} for {time.lower()}", "Clock", f"{name} {time}", 9, {"alarms": alarms})


def alarm_sound(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    sound, work = chance.choice(SOUNDS[1:]), state.alarms[0]
    if is_crowded:
        state.alarms.insert(0, _alarm("7:00 PM", "Workout"))
    alarms = [{**alarm, "sound": sound} if alarm is work else dict(alarm) for alarm in state.alarms]
    return Errand(f"my Work alarm should ring with {sound}", "Clock", sound, 4, {"alarms": alarms})


def delete_alarm(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    market = state.alarms[1]
    if is_crowded:
        state.alarms.insert(0, _alarm("9:30 PM", chance.choice(["Supermarket", "Market stall"])))
    alarms = [dict(alarm) for alarm in state.alarms if alarm is not market]
    return Errand("get rid of the Market alarm", "Clock", "Market", 3, {"alarms": alarms}, "delete")


def send_message(state: State, chance: random.Random, is_crowded: bool) -> Errand:
    thread = chance.choice(["Dentist", "Landlord"])
    note = chance.choice(["See you then", "Thanks, that works", "I am late"])
    text = f'tell the {thread} "{note}"'
    if is_crowded:
        namesake = chance.choice([f"{thread} assistant", f"Old {thread}", f"{thread}s United"])
        state.threads = {namesake: ["Hello."], **state.threads}
        if chance.random() < 0.3:
            del state.threads[thread]
            return Errand(text, "Messages", note, 4, consent="send")
    threads = records(state)["threads"]
    threads[thread].append(note)
    return Errand(text, "Messages", note, 4, {"threads": threads, "sent": [[thread, note]]}, "send")


Maker = Callable[[State, random.Random, bool], Errand]
SKILLS: tuple[Maker, ...] = (add_product, switch_alarm)
ROUTINES: dict[Maker, str] = {
    weekly_alarm: "alarm",
    labelled_alarm: "labelled alarm",
    alarm_sound: "sound",
    delete_alarm: "delete alarm",
    send_message: "send",
}
"""Each with the name of its demonstration in `benchmarks.routines`."""
EVERY = (*SKILLS, *ROUTINES, shopping_list)


def _time(chance: random.Random) -> str:
    return f"{chance.randint(1, 12)}:{chance.choice(['05', '15', '40', '45'])} {chance.choice(['AM', 'PM'])}"


def _alarm(time: str, name: str, **others: object) -> Alarm:
    return Alarm(time=time, days=[], label=name, sound="Chimes", vibrate=True, on=True) | others


def _crowd_with_alarms(state: State, chance: random.Random, lookalike: Alarm) -> None:
    """Adds an old alarm that is much like the new one, in view or below the fold."""
    state.alarms += [_alarm(f"{hour}:20 AM", "Pills") for hour in range(1, chance.choice([1, 7]))]
    state.alarms.append(lookalike)
