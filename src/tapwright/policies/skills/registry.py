"""The skills in the order in which they are tried: those of installed packages, and then Tapwright's own."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.metadata import EntryPoint
from typing import Any, NamedTuple

from tapwright.errors import StepError
from tapwright.language import Key, Role, quote
from tapwright.policies.results.paging import nth_row
from tapwright.policies.skills import controls, tallies
from tapwright.policies.skills.search import search
from tapwright.policies.skills.skill import NTH_ROW, Skill, Topic
from tapwright.registry import Registry
from tapwright.runtime import Runner, Verdict
from tapwright.screen.layout import is_heading_of

_FIELD = "[the] {name:name} [field|box]"
_SWITCH = "[the] {name:name} [switch|toggle|setting]"
_OPEN = "(open|launch|go to|switch to) [up]"
_CHOOSE = "(pick|choose|select|tap|click) [on]"
_LISTED = "(on|in) (the|this) list"
_HOW_MANY = "how many [rows|items|entries] are"
_WHAT = "(what is|what's) the"
_COLUMN = f"[of] [the] {{name:name}} [column] [{_LISTED}]"


def _search(run: Runner, topic: Topic, text: str) -> Verdict:
    topic.query = text
    topic.row = None
    return search(run, text)


def _pick(run: Runner, topic: Topic, nth: int) -> Verdict:
    row = topic.row = nth_row(run, nth)
    inner = [element for element in run.screen.inside(row.card) if element.is_control]
    has_own_link = not (row.card.is_control or row.is_product) and [e.role for e in inner] == [Role.BUTTON]
    is_its_heading = has_own_link and is_heading_of(inner[0], row.card)
    return controls.tap_element(run, row.selector(inner[0] if is_its_heading else row.card), row.name)


def _question(example: str, answer: Callable[..., Verdict], phrase: str) -> Skill:
    """A question may be about more than the list, so it is loose: a routine or a model has it first."""
    return Skill(example, (phrase,), tallies.on_whole_list(answer), is_loose=True, gives_answer=True)


_TURN = Skill(
    "turn SWITCH on",
    (f"(turn|switch|toggle) {{on:state}} {_SWITCH}", f"(turn|switch|toggle|set) {_SWITCH} [to] {{on:state}}"),
    controls.set_switch,
    only_edits=True,
)
_ENABLE = Skill("enable SWITCH", (f"(enable|tick) {_SWITCH}",), partial(controls.set_switch, on=True), only_edits=True)
_DISABLE = Skill(
    "disable SWITCH", (f"(disable|untick|uncheck) {_SWITCH}",), partial(controls.set_switch, on=False), only_edits=True
)

_GROUP = "tapwright.skills"
_SHOPPING = EntryPoint("shopping", "tapwright.shopping.skills:CART_SKILLS", _GROUP)
"""The plug-in that ships with Tapwright. It is named here, since a checkout that is not installed has no metadata."""

_LIST_SKILLS = (
    Skill(
        "search for QUERY",
        ("(search [for]|look up|look for|do a search for) {text:text}",),
        _search,
        uses_topic=True,
        is_offered=True,
    ),
    Skill("find QUERY", ("find [me] {text:text}",), _search, uses_topic=True, is_loose=True),
    Skill(tallies.READ_LIST, ("read the [whole] list",), tallies.read_list, gives_answer=True),
    Skill(
        "count the rows",
        ("count [the] rows [with {text:text}]",),
        tallies.on_whole_list(tallies.count_rows),
        gives_answer=True,
    ),
    Skill(
        "add up COLUMN",
        ("add up [the] {name:name} [column] [in [the] rows with {text:text}]",),
        tallies.on_whole_list(tallies.add_up),
        gives_answer=True,
    ),
)
_QUESTIONS = (
    _question("is NAME on the list?", tallies.is_listed, f"(is|are) [there] {{name:name}} {_LISTED}"),
    _question("how many are there?", tallies.count_rows, f"{_HOW_MANY} (there [{_LISTED}]|{_LISTED})"),
    _question("how many are STATE?", tallies.count_in_state, f"{_HOW_MANY} [in] {{name:name}} [{_LISTED}]"),
    _question("what is the total COLUMN?", tallies.add_up, f"{_WHAT} (total|sum) {_COLUMN}"),
    _question(
        "what is the largest COLUMN?",
        partial(tallies.extreme, max),
        f"{_WHAT} (largest|highest|biggest|maximum) {_COLUMN}",
    ),
    _question(
        "what is the smallest COLUMN?", partial(tallies.extreme, min), f"{_WHAT} (smallest|lowest|minimum) {_COLUMN}"
    ),
)
_CONTROL_SKILLS = (
    Skill(
        "open the second result",
        (f"(open|play|watch|view|{_CHOOSE}) {NTH_ROW}",),
        _pick,
        uses_topic=True,
        is_offered=True,
    ),
    Skill("go back", ("(go|press) back",), partial(controls.press, key=Key.BACK)),
    Skill("go home", ("(go|press) home", "go to the home screen"), partial(controls.press, key=Key.HOME)),
    Skill("open the APP app", (f"{_OPEN} (the|my) {{name:name}} app",), controls.open_by_name, opens_app=True),
    Skill(
        "open the PAGE",
        (f"{_OPEN} (the|my) {{name:name}} [page|tab]",),
        partial(controls.open_by_name, may_be_any_app=False),
        opens_app=True,
    ),
    Skill("open APP", (f"{_OPEN} {{name:name}} [app]",), controls.open_by_name, opens_app=True, is_offered=True),
    _TURN,
    _ENABLE,
    _DISABLE,
    Skill(
        "type TEXT into FIELD",
        (f"(type|enter|write) {{text:greedy}} (in|into) {_FIELD}", f"fill [in|out] {_FIELD} with {{text:text}}"),
        controls.fill,
        only_edits=True,
    ),
    Skill(
        "set FIELD to TEXT",
        (f"(set|change) {_FIELD} to {{text:text}}",),
        partial(controls.fill, must_be_exact=True),
        only_edits=True,
        is_loose=True,
    ),
    Skill(
        "select OPTION from LIST",
        (f"{_CHOOSE} {{option:name}} from [the] {{name:name}}",),
        controls.choose,
        only_edits=True,
    ),
    Skill("tap LABEL", (f"{_CHOOSE} [the] {{name:name}} [button|tab|result|option]",), controls.tap),
    Skill("scroll to LABEL", ("scroll [down|up] to [the] {name:name}",), controls.scroll_to),
)


class SkillMatch(NamedTuple):
    skill: Skill
    slots: dict[str, Any]

    @property
    def app(self) -> str | None:
        """The app that it is to open, if it may open one."""
        return self.slots["name"] if self.skill.opens_app else None


@cache
def all_skills() -> tuple[Skill, ...]:
    """The cart's skills stand where "add up" is not taken for "add", nor "set the quantity" for any field."""
    return (*Registry(_GROUP, Skill, {}).installed(), *_LIST_SKILLS, *_SHOPPING.load(), *_CONTROL_SKILLS, *_QUESTIONS)


def match_skill(clause: str, skills: Iterable[Skill] | None = None) -> SkillMatch | None:
    if skills is None:
        skills = all_skills()
    for skill in skills:
        if (slots := skill.match(clause)) is not None:
            return SkillMatch(skill, slots)
    return None


def match_skill_loosely(clause: str, skills: Iterable[Skill]) -> SkillMatch | None:
    """Allows for other wordings. A loose skill's own words mean too much already."""
    found = ((skill, skill.match_loosely(clause)) for skill in skills if not (skill.is_loose or skill.gives_answer))
    return next((SkillMatch(skill, slots) for skill, slots in found if slots is not None), None)


def switch_in(clause: str) -> tuple[str, bool] | None:
    """Gives the name and the state of the switch that a clause asks for."""
    found = match_skill(clause, (_TURN, _ENABLE, _DISABLE))
    return found and (found.slots["name"], found.slots.get("on", found.skill is _ENABLE))


def perform_clause(topic: Topic, run: Runner, clause: str) -> Verdict:
    """Carries out a program's `do` line."""
    found = match_skill(clause)
    if found is None:
        raise StepError(f"No skill matches {quote(clause)}.")
    return found.skill.carry_out(run, topic, found.slots)
