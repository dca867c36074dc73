"""django-machina, as the forum of an allotment society."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "forum.sqlite3"
_ADD_TOPICS = """
import json, sys
from django.contrib.auth.models import User
from machina.apps.forum.models import Forum
for row in json.load(sys.stdin):
    forum, _ = Forum.objects.get_or_create(name=row["forum"], type=Forum.FORUM_POST)
    author, _ = User.objects.get_or_create(username=row["author"])
    topic = forum.topics.create(subject=row["subject"], poster=author, type=0, status=0)
    topic.posts.create(subject=row["subject"], poster=author, content=row["text"])
"""


@dataclass(frozen=True)
class Topic:
    subject: str
    forum: str
    author: str
    text: str
    is_followed: bool = False
    is_locked: bool = False


@dataclass(frozen=True)
class Reply:
    topic: str
    text: str


def install() -> Path:
    return from_pypi("machina", "django-machina==1.3.1", "Django==5.2.20", "django-haystack==3.4.0")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    django, environment = _django(folder)
    run_quietly([*django, "migrate"], env=environment)
    run_quietly([*django, "createsuperuser", "--noinput", "--username=sam", "--email=sam@example.org"], env=environment)
    port = free_port()
    with server([*django, "runserver", "--noreload", f"127.0.0.1:{port}"], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    django, environment = _django(site.folder)
    rows = json.dumps([vars(fact) for fact in facts])
    run_quietly([*django, "shell", "--command", _ADD_TOPICS], env=environment, input=rows)


def state(site: Site) -> Iterator[Fact]:
    topics = """SELECT t.subject, f.name, u.username, content,
        t.id IN (SELECT topic_id FROM forum_conversation_topic_subscribers), t.status = 1
        FROM forum_conversation_topic AS t JOIN forum_forum AS f ON f.id = forum_id
        JOIN forum_conversation_post AS p ON p.id = first_post_id JOIN auth_user AS u ON u.id = t.poster_id"""
    replies = """SELECT t.subject, content FROM forum_conversation_post AS p
        JOIN forum_conversation_topic AS t ON t.id = topic_id WHERE p.id != first_post_id"""
    with opened(site.folder / _DATABASE) as database:
        for *texts, is_followed, is_locked in database.execute(topics):
            yield Topic(*texts, bool(is_followed), bool(is_locked))
        yield from (Reply(*row) for row in database.execute(replies))


def _django(folder: Path) -> tuple[list[object], dict[str, str]]:
    """The command that manages the site, and its environment."""
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "DJANGO_SETTINGS_MODULE": "forum_site.settings",
        "DJANGO_SUPERUSER_PASSWORD": "machina-key",
        "MACHINA_FOLDER": str(folder),
    }
    return [install() / "bin" / "python", "-m", "django"], environment


SEED = [
    Topic("Water butts", "General", "annlee", "Mine has sprung a leak."),
    Topic("Cheap watches here", "General", "dealz", "Best prices in town."),
    Topic("Summer picnic", "General", "bruno", "Shall we say July?"),
    Topic("Slugs", "General", "chloe", "They ate all my lettuces."),
    Topic("Gate left open", "General", "danw", "Twice this week."),
    Topic("Win a free cruise", "General", "prizebot", "You have been chosen."),
    Topic("Compost delivery", "General", "esme", "It comes on Friday."),
    Topic("Lost gloves", "General", "femi", "They are green, with a hole."),
    Topic("Easy loans", "General", "cashnow", "No questions asked."),
    Topic("Bonfire rules", "General", "hana", "Are they allowed in autumn?"),
    Topic("Spare leek seedlings", "Swaps", "gus", "About forty of them."),
    Topic("Bamboo canes", "Swaps", "ivan", "Free to a good home."),
    Topic("Green tomato chutney", "Recipes", "jobanks", "It keeps for a year."),
]

CHORES = [
    Chore(
        name="start a topic",
        kind="add",
        sentence="Start a topic in {} titled {} that says {}",
        lesson=("Swaps", "Rhubarb crowns", "I have three to spare"),
        repeats=[
            ("General", "Shed key", "who had it last"),
            ("Recipes", "Courgette cake", "grate two and add lemon"),
            ("Swaps", "Netting", "ten metres going free"),
        ],
        steps="""
            tap "Swaps"
            tap "New topic"
            type "Rhubarb crowns" into "Subject"
            type "I have three to spare" into "Message"
            tap "Submit"
        """,
        allow=["send"],
        effect=lambda facts, forum, subject, text: added(Topic(subject, forum, "sam", text)),
    ),
    Chore(
        name="reply to a topic",
        kind="add",
        sentence='answer the {} thread with "{}"',
        lesson=("Lost gloves", "They are in the shed"),
        repeats=[
            ("Slugs", "Try copper tape"),
            ("Water butts", "I can lend you some sealant"),
            ("Compost delivery", "Two bags for me please"),
        ],
        steps="""
            tap "General"
            tap "Lost gloves"
            tap "Post reply"
            type "They are in the shed" into "Message"
            tap "Submit"
        """,
        allow=["send"],
        effect=lambda facts, subject, text: added(Reply(find(facts, Topic, subject=subject).subject, text)),
    ),
    Chore(
        name="subscribe to a topic",
        kind="tick",
        sentence="subscribe me to {}",
        lesson=("Compost delivery",),
        repeats=[("Slugs",), ("Summer picnic",), ("Plot inspections",)],
        later=[Topic("Plot inspections", "General", "kiran", "They start in May.")],
        steps="""
            tap "General"
            tap "Compost delivery"
            tap "Subscribe"
            tap "Yes, I'm sure"
        """,
        effect=lambda facts, subject: edited(find(facts, Topic, subject=subject), is_followed=True),
    ),
    Chore(
        name="retitle a topic",
        kind="edit",
        sentence="Change the subject of {} to {}.",
        lesson=("Gate left open", "Please shut the gate"),
        repeats=[("Slugs", "Slugs and snails"), ("Water butts", "Leak repairs"), ("Bonfire rules", "Fires")],
        steps="""
            tap "General"
            tap "Gate left open"
            tap "Edit"
            type "Please shut the gate" into "Subject"
            tap "Submit"
        """,
        allow=["send"],
        effect=lambda facts, subject, new: edited(find(facts, Topic, subject=subject), subject=new),
    ),
    Chore(
        name="delete spam",
        kind="delete",
        sentence="{} is spam, get rid of it",
        lesson=("Easy loans",),
        repeats=[("Win a free cruise",), ("Cheap watches here",), ("Crypto tips",)],
        later=[Topic("Crypto tips", "General", "moonshot", "Double your money.")],
        steps="""
            tap "General"
            tap "Easy loans"
            tap "Delete"
            tap "Yes, I'm sure"
        """,
        allow=["delete"],
        effect=lambda facts, subject: deleted(find(facts, Topic, subject=subject)),
    ),
]

APP = App(
    name="machina",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    set_up=['type "sam" into "Username"', 'type "machina-key" into "Password"', "press enter"],
)
