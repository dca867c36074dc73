import json

import pytest

from tapwright import read_screen
from tapwright.knowledge.library import Library
from tapwright.knowledge.settings import load_settings
from tapwright.policies.notes import NoteReader
from tests.cli.test_commands import tapwright
from tests.support import DATA, dump, needs_data, node

DOC = "{'tap': 'Starts a letter.', 'text': '', 'v_swipe': '', 'h_swipe': '', 'long_press': ''}"


def imported(folder):
    return json.loads(tapwright("import", folder, "--json").stdout)


def shown_on(home, screen, app=None):
    return [(note.text, element) for note, element in NoteReader(Library(home / "apps"), "", app).on(screen)]


def test_a_doc_shows_on_its_element_on_any_size_of_screen_and_is_never_run(tmp_path, home):
    docs = tmp_path / "apps" / "Mail" / "auto_docs"
    docs.mkdir(parents=True)
    (docs / "android.widget.View_720_1600_org.mail.id_new_Compose_0.txt").write_text(DOC)
    (docs / "a_b_1.txt").write_text(f"{{'tap': open({str(tmp_path / 'ran')!r}, 'w').name}}")
    compose = node(
        (900, 2100, 1040, 2240), kind="Button", desc="Compose", id="org.mail:id/new", index="0", package="org.mail"
    )

    report = imported(tmp_path / "apps")

    assert (report["notes"], len(report["skipped"]), (tmp_path / "ran").exists()) == (1, 1, False)
    assert [(text, e.label) for text, e in shown_on(home, read_screen(dump(compose, package="org.mail")))] == [
        ("Starts a letter.", "Compose")
    ]


def test_its_config_maps_to_settings_but_its_key_is_not_stored(tmp_path, home):
    lines = [
        'MODEL: "OpenAI"',
        'OPENAI_API_BASE: "http://127.0.0.1:9/v1/chat/completions"',
        'OPENAI_API_KEY: "sk-0123456789"',
    ]
    (tmp_path / "config.yaml").write_text(
        "\n".join([*lines, 'OPENAI_API_MODEL: "gpt-4o"', "MAX_ROUNDS: 20", "DARK_MODE: false"])
    )

    report = imported(tmp_path)

    chosen = load_settings(home / "settings.toml", {}, {})
    assert (chosen.model, chosen.base_url, chosen.max_calls) == ("openai/gpt-4o", "http://127.0.0.1:9/v1", 20)
    assert "sk-0" not in f"{report} {(home / 'settings.toml').read_text()}"


def test_a_folder_that_is_not_appagents_is_refused(tmp_path):
    assert tapwright("import", tmp_path).exit_code == 2


@needs_data
@pytest.mark.outside
def test_real_folders_are_imported_once_with_a_reason_for_all_that_is_skipped(home):
    folders = sorted((DATA / "appagent").glob("*/apps"))

    reports = [imported(folder) for folder in folders]
    files = {path: path.read_text() for path in home.rglob("*.toml")}

    assert sum(report["notes"] for report in reports) >= 45
    assert sum(len(report["routines"]) for report in reports) == 4
    assert all(skipped["reason"].endswith(".") for report in reports for skipped in report["skipped"])
    assert [imported(folder) for folder in folders] == reports
    assert {path: path.read_text() for path in home.rglob("*.toml")} == files


@needs_data
@pytest.mark.outside
def test_real_docs_show_on_the_elements_that_they_described(home):
    app = DATA / "appagent" / "personalappagent" / "apps" / "Amazon"
    imported(app)

    screen = read_screen(next(app.glob("demos/*04-09*/xml/*_12.xml")))

    assert any("shopping cart" in text and element.label == "Add to cart" for text, element in shown_on(home, screen))
