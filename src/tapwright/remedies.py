"""What a user can do about an error. Each front end words a remedy for its own user.

A message holds a remedy in the terminal's words. So it stays whole in a longer message, a result or a trace.
"""

import re
from enum import Enum
from functools import partial
from typing import Literal, NamedTuple

Audience = Literal["console", "mcp", "bubble"]


class Wordings(NamedTuple):
    terminal: str
    """It may have `{}` for one detail."""
    console: str = ""
    """The console also offers a button for most remedies, so this may be empty."""
    mcp: str = ""
    bubble: str = ""


class Remedy(Enum):
    TEACH = Wordings(
        "Show it how with `tapwright teach`.",
        mcp="Do it with `look` and `do`, and then offer `save_routine`.",
        bubble="To show it how, type the task again and press Record.",
    )
    MODEL = Wordings(
        "Name a model with --model.",
        bubble="For new tasks, choose a model in the console.",
    )
    CHECK_MODEL = Wordings(
        "Check the model's name and --base-url.",
        console="Check the model's name and its address.",
        mcp="The user must check the model that this server was started with.",
        bubble="Check that the model's server is running.",
    )
    OTHER_MODEL = Wordings("Or else choose another model.", *["Or else choose another model."] * 3)
    LOCAL_MODEL = Wordings(
        "Choose a local model, or leave out --local-only.",
        console="This console keeps the screen on this computer, so choose a model that runs here.",
        mcp="The user keeps the screen on this machine.",
        bubble="Choose a model that runs on this phone.",
    )
    APP = Wordings("Name the app with --app.", mcp="Give `app`.", bubble="Open the app first.")
    OWN_SITE = Wordings(
        "To run it where it was taught, add --app {}.",
        console="Choose {} as the app.",
        mcp="Give {} as `app`.",
        bubble="Open {} first.",
    )
    ALSO = Wordings(
        "To let a run use it, name it with --also.",
        console="To let it use other apps, leave the app as the one in front.",
        mcp="To let it use other apps, leave out `app`.",
    )
    PHONE = Wordings("Choose a phone with --device.", mcp="The user must start this server with one phone named.")
    PRACTICE = Wordings("To try the practice phone, add --device practice.")
    DRIVER = Wordings(
        "To try Tapwright's own driver, add --fast.",
        console="Tapwright's own driver would help, but it is not running on this phone.",
    )
    ALLOW = Wordings(
        "To consent, add --allow {}.",
        mcp="Only the user can consent, by starting this server with --allow {}.",
    )
    GRANT = Wordings(
        "Read it with `tapwright routines {}`, and add --grant to allow that.",
        console="Read it first, and run it from its card to be asked.",
        mcp="Only the user can allow that, with `tapwright routines {} --grant`.",
        bubble="Allow that in the console on your computer.",
    )
    RESUME = Wordings(
        "Go on with --resume.", mcp="Call again with `resume`.", bubble="Give the list again to finish it."
    )
    SKIP_DONE = Wordings("To skip what is done, add --resume.", mcp="To skip what is done, give `resume`.")
    AGAIN = Wordings(
        "To repeat what is done, add --again.",
        console="To repeat what is done, tick “Repeat rows that are done”.",
        mcp="If the user wants to repeat what is done, give `again`.",
    )
    BUDGET = Wordings(
        "Raise it with --max-{}.",
        console="Split the task into shorter ones.",
        mcp="Split the task into shorter ones.",
        bubble="Split the task into shorter ones.",
    )
    SECRET = Wordings(
        "Set the variable TAPWRIGHT_SECRET_{}.",
        console="Give it on the routine's card, and run the routine from there.",
        mcp="Only the user can give it, in the variable TAPWRIGHT_SECRET_{}.",
        bubble="Set the variable TAPWRIGHT_SECRET_{}.",
    )
    CHECK = Wordings(
        "If it did, add an `expect` line.",
        console="If it did, show it again, and end on a page where the result can be seen.",
        mcp="If it did, end on a page where the result can be seen.",
        bubble="If it did, show it again, and end on a page where the result can be seen.",
    )
    LOOK = Wordings("`tapwright screen` lists what is.", mcp="`look` lists what is.")
    SKILLS = Wordings("The skills are: {}.", mcp="The skills are: {}.")

    def __str__(self) -> str:
        return self.value.terminal

    def about(self, detail: str) -> str:
        return self.value.terminal.format(detail)


class Advice(NamedTuple):
    text: str
    remedies: list[Remedy]


def advice_in(message: str, audience: Audience) -> Advice:
    """Finds a message's remedies, and rewords it for an audience."""
    found = []
    for remedy in Remedy:
        pattern = " ?" + re.escape(remedy.value.terminal).replace(r"\{\}", r"(.+?)") + r"(?!\S)"
        message, count = re.subn(pattern, partial(_reworded, getattr(remedy.value, audience)), message)
        found += [remedy] if count else []
    return Advice(message.strip(), found)


def _reworded(wording: str, said: re.Match[str]) -> str:
    return f" {wording.format(*said.groups())}".rstrip()
