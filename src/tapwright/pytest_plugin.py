"""The `phone` fixture. Nothing else of Tapwright is imported until a test asks for it."""

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from tapwright.api.public import Phone

_TRACES = pytest.StashKey[list[Path]]()
_TURN_SECONDS = 600


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tapwright")
    group.addoption("--phone", metavar="NAME", help="The `phone` fixture's device: a serial, practice or browser:URL.")
    group.addoption("--phone-allow", metavar="pay,send,delete", help="Consent in advance, for every test.")
    group.addoption("--phone-reports", metavar="FOLDER", type=Path, help="Where to put the reports of failed tests.")


@pytest.fixture
def phone(request: pytest.FixtureRequest) -> Iterator["Phone"]:
    """A connected phone, which no other test or process can use meanwhile."""
    from tapwright.api.opening import open_session
    from tapwright.errors import TapwrightError
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.settings import load_settings
    from tapwright.knowledge.trace import Event

    home, option, traces = Home.locate(), request.config.getoption, request.node.stash.setdefault(_TRACES, [])

    def hear(event: Event) -> None:
        if event["event"] == "trace":
            traces.append(home.runs / event["run"] / "trace.jsonl")

    try:
        settings = load_settings(home.settings, {"device": option("--phone"), "allow": option("--phone-allow")})
        session = open_session(settings, home)
    except TapwrightError as error:
        reason = str(error).replace("--device", "--phone").replace("--allow", "--phone-allow")
        raise pytest.fail.Exception(reason, pytrace=False) from None
    session.listener = hear
    with session, session.ownership.held(_TURN_SECONDS):
        yield session


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (traces := [trace for trace in item.stash.get(_TRACES, []) if trace.exists()]):
        report.sections.append(("Tapwright", _attach(item, report, traces)))
    return report


def _attach(item: pytest.Item, report: pytest.TestReport, traces: list[Path]) -> str:
    from tapwright.errors import TapwrightError
    from tapwright.report import Timeline, write_report

    folder: Path | None = item.config.getoption("--phone-reports")
    name = re.sub(r"[^\w.-]+", "-", item.nodeid)[-120:]
    page = folder / f"{name}.html" if folder else traces[-1].with_name("report.html")
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
        write_report(traces, page)
    except (TapwrightError, OSError) as error:
        return f"There is no report. {error}"
    for properties in item.user_properties, report.user_properties:  # which JUnit XML carries
        properties.append(("tapwright_report", str(page)))
    timeline = Timeline.of(traces[-1])
    steps = [f"{step['step']}: {step['change']}" for step in timeline.steps]
    return "\n".join([*steps, f"{timeline.end['status']}: {timeline.end['reason']}", f"Report: {page}"])
