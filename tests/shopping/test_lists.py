import contextlib
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapwright import UsageError
from tapwright.shopping.items import queries
from tapwright.shopping.lists import read_list

LIST = [("milk 1.5 L", 2), ("onions", 2), ("eggs 12 pcs", 2), ("crème fraîche", 1)]


def read(text, name="list.txt"):
    data = text.encode() if isinstance(text, str) else text
    return [(item.name, item.quantity) for item in read_list(data, name).items]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "2 x milk 1.5 L\ntwo onions\neggs 12 pcs x 2\ncrème fraîche"),
        (
            "a.txt",
            "Shopping list\n=====\n\n- milk 1,5l x2\n* 2 onions\n• 2x 12pcs eggs\n– crème fraîche\n".encode("utf-16"),
        ),
        (
            "a.txt",
            "Dairy:\r\n1. milk 1.5 L (2)\r\n2) onions - 2\r\n3. eggs, 12 pcs, 2\r\n4. crème fraîche\r\n".encode(
                "cp1252"
            ),
        ),
        (
            "a.md",
            "# Week\n- [ ] 2 bottles of milk 1.5 L\n- [x] bread\n☐ onions ×2\n[ ] eggs 12 pcs 2\n[] a crème fraîche",
        ),
        (
            "a.txt",
            "[25/12/2026, 10:14] Kim: Hi! Can you get "
            "2 x milk 1.5 L, two onions, "
            "eggs 12 pcs x2 and crème fraîche? Thanks 😘",
        ),
        (
            "a.txt",
            "25/12/26, 10:14 - Kim: we need:\nmilk 1.5L x 2; onions x 2\n"
            "eggs 12 pcs x 2\ncrème fraîche please\nthanks!",
        ),
        ("a.csv", "Item,Qty\nmilk 1.5 L,2\nonions,2\n,\neggs 12 pcs,2\ncrème fraîche,\n".encode("utf-8-sig")),
        (
            "a.csv",
            "sep=;\nGroceries;;\nMenge;Größe;Artikel\n2,0;1,5 l;milk\n2;;onions\n2;12 pcs;eggs\n1;;crème fraîche\n",
        ),
        ("a.csv", '"milk 1,5 L",2\nonions,2\neggs 12 pcs,2\ncrème fraîche,1'),
        ("-", "2\tmilk\t1.5 L\n2\tonions\t\n2\teggs\t12 pcs\n1\tcrème fraîche\t"),
        (
            "a.xlsx",
            workbook(
                ["My list"],
                [],
                ["Notes", "Product", "Quantity"],
                ["x", "milk 1.5 L", 2.0],
                [None, "onions", 2],
                [None, "eggs 12 pcs", "2"],
                [None, "crème fraîche"],
            ),
        ),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_the_same_list_reads_the_same_in_every_form(name, data):
    assert read(data, name) == LIST


@pytest.mark.parametrize(
    ("line", "item"),
    [
        ("rice 1 kg", ("rice 1 kg", 1)),
        ("2 kg of rice", ("rice 2 kg", 1)),
        ("a dozen eggs", ("eggs 12 pcs", 1)),
        ("mac and cheese", ("mac and cheese", 1)),
        ("7 Up 2 L x 3", ("7 Up 2 L", 3)),
        ("Twix", ("Twix", 1)),
        ("6 eggs", ("eggs 6 pcs", 1)),
        ("2 boxes of 6 eggs", ("eggs 6 pcs", 2)),
        ("jam*2", ("jam", 2)),
        ("hi bananas", ("bananas", 1)),
        ("6 boxes of eggs", ("eggs", 6)),
        ("1 x I Can't Believe It's Not Butter", ("I Can't Believe It's Not Butter", 1)),
        ("2% milk", ("2% milk", 1)),
    ],
)
def test_a_size_is_told_from_a_count(line, item):
    assert read(line) == [item]


def test_an_item_that_is_listed_twice_is_added_up():
    assert read("2 onions\nmilk\nonion") == [("onions", 3), ("milk", 1)]


@pytest.mark.parametrize(
    "line",
    [
        "eggs 12",
        "12 Eier",
        "5 Star chocolate",
        "juice: apple",
        "tea 80 bags",
        "2 pot noodles",
        "2 cups flour",
        "thanks, honey",
        "2-3 onions",
        "1.5 onions",
        "2 x milk x 3",
        "tea or coffee",
        "milk x 0",
        "milk x 100",
        "butter, salted",
        "1 kg",
    ],
)
def test_an_unclear_line_is_named(line):
    with pytest.raises(UsageError, match=f'line 3, "{line}"'):
        read(f"bread\nhoney\n{line}\njam")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "0 items"),
        (b"PK\x03\x04junk", "workbook"),
        (b"\x89PNG\0\0\1" * 9 + b"x" * 99, "not a text file"),
        (b"jam\n" * 501, "500"),
    ],
)
def test_what_is_no_list_is_refused(data, cause):
    with pytest.raises(UsageError, match=cause):
        read(data)


@given(
    st.lists(
        st.sampled_from(["2", "x", " ", ",", ";", "\t", "\n", "milk", "kg", "-", "Qty", '"', "(", ")", "."])
        | st.text(max_size=2)
    ),
    st.sampled_from(["a.txt", "a.csv"]),
)
def test_any_text_is_a_list_or_a_clear_error(pieces, name):
    with contextlib.suppress(UsageError):
        assert all(item and 1 <= count <= 99 for item, count in read("".join(pieces), name))


def test_a_pack_size_at_the_end_is_not_a_count():
    assert [(item.name, item.quantity) for item in read_list(b"eggs pack of 6", "list").items] == [("eggs 6 pcs", 1)]


def test_a_product_is_searched_for_as_it_is_written_before_any_singular():
    assert (queries("cookies", is_shop_literal=True)[:2], "berry" in queries("berries")) == (
        ["cookies", "cookie"],
        True,
    )
