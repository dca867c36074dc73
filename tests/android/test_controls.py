"""Android's own widgets, in Appium's ApiDemos."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import DATA, ROOT, needs_data

pytestmark = pytest.mark.android

ID = 'id "io.appium.android.apis:id/{}"'.format
LINKED = ("driver", "companion")


def test_a_tap_waits_for_the_suggestions_that_typing_brings(demos):
    demos.show("view.AutoComplete1")

    demos.do('type "Ca" into "Country"', 'tap "Give me Focus"')

    assert "#edit text=Ca\n" in demos.state() + "\n"


@pytest.mark.parametrize(
    ("way", "screen", "step", "held"),
    [
        ("driver", "view.SeekBar1", f"set {ID('seek')} to 80", "#seek progress=80\n"),
        ("companion", "view.SeekBar1", f"set {ID('seek')} to 7", "#seek progress=7\n"),
        ("driver", "view.RotatingButton", 'set "TY" to 25', "#translationY progress=200\n"),
        ("driver", "view.RatingBar1", f"set {ID('ratingbar2')} to 4", "#ratingbar2 rating=4.0\n"),
        ("driver", "view.RatingBar1", f"set {ID('ratingbar1')} to 1", "#ratingbar1 rating=1.0\n"),
        ("driver", "view.Buttons1", 'set "OFF" on', "#button_toggle checked=true"),
        ("stock", "view.Buttons1", 'set "OFF" on', "#button_toggle checked=true"),
        ("driver", "view.DateWidgets1", 'set "change the date" to "2019-05-04"', "text=5-4-2019"),
    ],
)
def test_a_control_is_set_and_read_back(demos, way, screen, step, held):
    demos.show(screen)

    result = demos.do(step, way=way)

    assert (result.status, held in demos.state()) == ("done", True)


@pytest.mark.parametrize(
    ("screen", "step", "told"),
    [
        ("view.SeekBar1", f"set {ID('seek')} to 33", "#tracking text=Tracking off"),
        ("view.RatingBar1", f"set {ID('ratingbar2')} to 3.5", "#rating text=Rating: 3.5/5"),
    ],
)
def test_the_app_hears_that_a_sliders_choice_is_made(demos, screen, step, told):
    demos.show(screen)

    assert (demos.do(step).status, told in demos.state()) == ("done", True)


def test_a_closed_group_is_opened(demos):
    demos.show("view.ExpandableList1")

    demos.do('anywhere long press "Goldy"', 'tap "Sample action"')

    assert any(line.startswith("toast\tGoldy") for line in demos.events())


@pytest.mark.parametrize("way", LINKED)
def test_a_long_list_is_crossed_by_its_pages(demos, way):
    demos.show("view.List1")

    result = demos.do('scroll to "Paneer"', way=way)

    assert (result.status, "Paneer" in demos.texts(), "swipe" in Path(result.trace).read_text()) == (
        "done",
        True,
        False,
    )


def test_a_dialogs_lone_message_is_the_screen(demos):
    demos.show("app.AlertDialogSamples")
    with demos.connect() as phone:
        phone.do('tap "List dialog"', 'tap "Command three"')
        screen = phone.look()

    assert (str(screen), screen.is_blank) == ('[1] text "You selected: 2 , Command three"', False)


def test_rows_with_a_check_box_are_collected_with_their_names(demos):
    demos.show("accessibility.TaskListActivity")

    with demos.connect() as phone:
        rows = phone.collect().answer

    assert (len(rows), sorted(rows[0].values())) == (7, ["Take out Trash", "on"])


def test_a_choice_that_the_page_does_not_show_is_read_from_its_menu(demos):
    demos.show("preference.PreferencesFromXml")

    result = demos.do('select "Beta Option 02" from "List preference"')

    saved = "".join(file.read_text() for file in (demos.phone.data / "shared_prefs").iterdir())
    assert (result.status, '"list_preference">beta<' in saved, "windows 1" in demos.state()) == ("done", True, True)


def test_a_search_that_the_app_only_acknowledges_is_unverified(demos):
    demos.show("view.SearchViewActionBar")

    with demos.connect() as phone:
        result = phone.run("search for rice")

    assert (result.status, "Query = rice : submitted" in demos.state()) == ("unverified", True)


@needs_data
@pytest.mark.parametrize(
    "only",
    [
        "^(single choice|spinner|wheel|tabs|popup menu|toast|custom view|teach a spinner)$",
        pytest.param("", marks=pytest.mark.slow),
    ],
    ids=["a part", "all"],
)
def test_the_scorer_finds_no_wrong_action_and_85_in_100_right(demos_phone, only):
    scorer = [DATA.parent / "tools" / "score_controls.py", DATA.parent / "android-phone" / "controls.jsonl"]
    environment = os.environ | {"TAPWRIGHT_BIN": str(Path(sys.executable).with_name("tapwright"))}

    said = subprocess.check_output([sys.executable, *scorer, "--misses", "--only", only], cwd=ROOT, env=environment)

    print(said.decode())
    right, trials = map(int, re.search(rb"right and done (\d+) of (\d+)", said).groups())
    assert (b"wrong action 0 of" in said, right >= 0.85 * trials) == (True, True), said.decode()
