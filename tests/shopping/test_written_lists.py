"""Lists as people write them: each line is read rightly, shown as skipped, or refused by name."""

import io
import tomllib
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from tapwright import UsageError
from tapwright.errors import StepSyntaxError
from tapwright.language.parser import parse_arguments, parse_program
from tapwright.shopping.lists import read_list
from tapwright.shopping.matching import Wanted
from tapwright.shopping.pieces import counted
from tests.cli.test_commands import practice
from tests.shopping.test_lists import read, workbook

LINES = tomllib.loads(Path(__file__).with_name("written_lines.toml").read_text("utf-8"))["lines"]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["text"])
def test_a_line_is_read_as_it_was_meant(line):
    try:
        listed = read_list(f"honey\npaneer\n{line['text']}\ngarlic".encode(), "list.txt")
    except UsageError as error:
        is_named = "line 3, " in str(error)
        assert is_named
        assert line.get("unclear", "items" not in line)
        return

    read_as = [[item.name.lower(), item.quantity] for item in listed.items[2:-1]]
    assert read_as == [[name.lower(), quantity] for name, quantity in line["items"]]
    assert read_as or listed.ignored


def test_a_chat_gives_its_items_and_shows_all_that_it_skips():
    said = "Hi Sam\nfew things\nDairy: milk, ~cream~\ncan you get rice and beans?\nspinach ✅\noh and bananas\nlove x"

    ran = practice("shop", "-", "--dry-run", input=said)

    skipped = ["Hi Sam", "few things", "~cream~ (struck out)", "Dairy", "spinach (ticked off)", "love x"]
    assert ran.stdout.splitlines() == [
        *(f"Not an item: {line}" for line in skipped),
        *(f"  1 x {name}" for name in ("milk", "rice", "beans", "bananas")),
    ]


@pytest.mark.parametrize(
    "text", ["Juice:\napple\norange", "- juice\n  - apple\n  - orange", "juice\n- apple\n- orange"]
)
def test_the_kinds_under_a_product_are_not_bought_for_themselves(text):
    with pytest.raises(UsageError, match="line 1"):
        read(text)


def test_a_list_that_is_all_ticked_off_buys_nothing():
    with pytest.raises(UsageError, match=r"(?s)0 items.*milk \(ticked off\)"):
        read("[x] milk\n✅ bread")


def test_a_table_has_ticks_headings_and_counters_too():
    table = "Item,Qty,Bought\nDairy,,\nmilk,2 cartons,no\nbread,1,yes\n~jam~,1,\nonions,½ kg,\n우유,２,\n```"

    listed = read_list(table.encode(), "a.csv")

    assert [(item.name, item.quantity) for item in listed.items] == [("milk", 2), ("onions 0.5 kg", 1), ("우유", 2)]
    assert listed.ignored == ["Dairy", "bread (ticked off)", "~jam~ (struck out)", "```"]


@pytest.mark.parametrize(
    ("title", "packs"),
    [("6 Large Eggs", 2), ("Eggs (12)", 1), ("Eggs x4", 3), ("Eggs, box of 10", 2), ("Egg", 12), ("Eggs, each", 12)],
)
def test_a_title_says_how_many_a_pack_holds(title, packs):
    assert counted(1, Wanted("eggs", pieces=12), title)[0] == packs


def test_the_shop_can_show_that_a_count_is_part_of_the_name():
    wanted = Wanted("cheese pizza", number=4)

    assert [counted(4, wanted, title)[0] for title in ("4 Cheese Pizza", "Cheese Pizza")] == [1, 4]


def with_a_huge_merged_range():
    merged = b'</sheetData><mergeCells><mergeCell ref="A2:Z1048576"/></mergeCells>'
    with zipfile.ZipFile(io.BytesIO(workbook(["milk"]))) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", merged))
    return file.getvalue()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "attempt",
    [
        lambda: parse_arguments([f'type "{"a" * 5_000_000}"']),
        lambda: parse_program("a" * 5_000_000, "steps.txt"),
        lambda: parse_program("\n" * 5_000_000, "steps.txt"),
        lambda: read("a" * 5_000_000),
        lambda: read(("a," * 2400 + "\n") * 40 + "jam\n" * 50),
        lambda: read(with_a_huge_merged_range()),
    ],
    ids=["argument", "word", "lines", "line", "commas", "merged cells"],
)
def test_what_is_oversized_is_refused_in_little_memory(attempt):
    read("crème fraîche".encode("cp1252"))  # which loads the decoder's own tables
    tracemalloc.start()
    try:
        with pytest.raises((UsageError, StepSyntaxError), match=r"limit|too long"):
            attempt()
        assert tracemalloc.get_traced_memory()[1] < 60 * 2**20
    finally:
        tracemalloc.stop()
