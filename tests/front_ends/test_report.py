import base64
import io
import json
import stat

import pytest
from lxml import html
from PIL import Image

from tapwright.knowledge import trace
from tapwright.practice import PracticeDevice
from tests.cli.test_commands import practice, tapwright
from tests.models.mock import Scripted
from tests.policies.tables import contacts
from tests.support import RICE, phone_on


@pytest.fixture
def report(tmp_path):
    def make(*run):
        ran = tapwright("report", *run, "-o", tmp_path / "report.html")
        assert ran.exit_code == 0, ran.stderr
        return html.parse(tmp_path / "report.html").getroot()

    return make


def pictures(page):
    return [Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))) for source in page.xpath("//img/@src")]


@pytest.mark.parametrize("options", [[], ["--screenshots"]])
def test_the_latest_run_is_one_page_with_a_picture_for_each_step(report, home, options):
    practice("do", 'open "Clock"')
    steps = json.loads(practice("run", RICE, "--app", "Shop", "--json", *options).stdout)["steps"]

    page = report()

    assert all(step["step"] in page.text_content() and step["change"] in page.text_content() for step in steps)
    assert "The counter on" in page.text_content()
    assert len(pictures(page)) > len(steps)
    red, green, _ = pictures(page)[-1].getpixel((160, 10))
    assert (green > red + 50) == bool(options)  # the Shop's own colour, which a wireframe lacks
    assert all(link.startswith("data:") for _, _, link, _ in page.iterlinks())
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.glob("runs/*/*")} == {0o600}


def test_a_models_exchanges_show_and_markup_and_secrets_do_not(sim, report, monkeypatch):
    monkeypatch.setenv("TAPWRIGHT_SECRET_PIN", "tangerine-77")
    model = Scripted('tap "Account"\ntype "{secret:PIN}" into "Email"', 'fail "<script>alert(1)</script>"')
    phone_on(PracticeDevice(sim), model=model, screenshots=True).run("<b>use</b> {secret:PIN} to join", app="Shop")

    page = report()

    assert (len(page.xpath("//details[h3]")), page.xpath("//script | //b")) == (2, [])
    assert "<script>alert(1)" in page.text_content()
    assert "tangerine" not in page.text_content()
    assert max(pictures(page)[-1].getpixel((160, 123))) < 30  # the field is blacked out


def test_a_run_is_found_by_its_name_even_if_it_was_killed(phone, report):
    path = phone.do('open "Clock"', 'tap "Add alarm"').trace
    phone.do('open "Shop"')
    text = path.read_text()
    path.write_text(text[: text.index("\n", text.rindex('"intent"')) + 9])

    for name in path, path.parent, path.parent.name:
        assert "may or may not have reached" in report(name).text_content()


def test_a_lesson_that_could_not_be_learned_is_reported_as_failed(phone, report):
    phone.teach("quote them", ['tap "Dentist"', 'type "Your check-up is on 4 March." into "Message"'], app="Messages")

    assert report().xpath("//header/span/text()") == ["Did not work"]


def test_a_gif_has_frames_for_each_step(phone, tmp_path):
    result = phone.run(RICE, app="Shop")

    tapwright("report", "-o", tmp_path / "run.gif")

    assert Image.open(tmp_path / "run.gif").n_frames > len(result.steps)


@pytest.mark.parametrize(("run", "output"), [("nonesuch", "r.html"), (__file__, "r.html"), ("2", "no/r.html")])
def test_a_bad_request_is_a_usage_error(phone, tmp_path, run, output):
    phone.do('open "Clock"')

    assert (tapwright("report", run, "-o", tmp_path / output).exit_code, (tmp_path / output).exists()) == (2, False)


def test_only_the_latest_runs_are_kept(phone, home, monkeypatch):
    monkeypatch.setattr(trace, "RUNS_KEPT", 3)

    traces = [phone.do("press home").trace for _ in range(5)]

    assert sorted(home.glob("runs/*/trace.jsonl")) == traces[2:]


def test_a_table_that_was_skipped_has_no_empty_heading(report):
    _, phone = contacts.taught()
    for _ in range(2):
        result = phone.run(contacts.TASK, each=contacts.table(("Cy", "1")))

    assert "sum up" not in report(result.trace).text_content()
