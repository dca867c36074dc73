"""Tables as people save them."""

import io
import itertools
import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from tapwright import UsageError
from tapwright.knowledge.cell_formats import formatted
from tapwright.knowledge.files import decode, read_text
from tapwright.knowledge.sheets import as_csv
from tapwright.policies.tables.cells import BadCell, checked_text
from tapwright.policies.tables.table import header_of, read_table

TASK = "add {name}, phone {phone}"
ROWS = [("José Müller", "007"), ("Lee, Ann", "+44 20")]
CSV = 'Name,Phone\nJosé Müller,007\n"Lee, Ann",+44 20\n'


def read(data, task=TASK):
    table = read_table(data.encode() if isinstance(data, str) else data, "people", task)
    return [tuple(row.cells[column] for column in table.columns.values()) for row in table.rows]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def untidy_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Name", "Phone"])
    book.active.append(["Last year's", "1"])
    book.active = sheet = book.create_sheet("Now")
    for row in (
        ["Club members"],
        [],
        [None, "Name", "Phone"],
        [None, "José Müller", 7],
        [None, "Gone", 1],
        [None, "Hid", 2],
    ):
        sheet.append(row)
    sheet.append([None, "Lee, Ann", "+44 20"])
    sheet["C4"].number_format, sheet["B5"].font, sheet.row_dimensions[6].hidden = "000", Font(strike=True), True
    sheet["XFD1048576"].font = Font(bold=True)
    return saved(book)


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.encode("cp1252"),
        CSV.replace("\n", "\r"),
        "sep=;\nname;phone;;\nJosé Müller;007;;\n;;;\nLee, Ann;+44 20;;\n",
        "Phone\tName\n007\tJosé Müller \n+44 20\tLee, Ann".encode("utf-16"),
        f"Club members,\n\n{CSV}",
        as_csv([("name", "phone"), *ROWS]),
        untidy_workbook(),
        "sep=^\nname^phone\nJosé Müller^007\nLee, Ann^+44 20",
        "name~phone\nJosé Müller~007\nLee, Ann~+44 20",
        "Name         Phone\nJosé Müller  007\nLee, Ann     +44 20\n",
        "| Name | Phone |\n|:--|--:|\n| José Müller | 007 |\n| Lee, Ann | +44 20 |",
        "Account:,12\n\n" * 12 + CSV,
        'name , phone\n"José Müller" , ="007"\nname,phone\n"Lee, Ann" , "+44 20" ',
        CSV.partition("\n")[2],
        "Club members\n\n;José Müller;007\n;;\n;Lee, Ann;+44 20",
    ],
    ids=itertools.count(),
)
def test_the_same_table_reads_the_same_in_every_form(data):
    assert read(data) == ROWS


def test_what_a_workbook_has_besides_is_said():
    notes = read_table(untidy_workbook(), "people", TASK).notes

    assert [note.split()[-1] for note in notes] == ["open", "out)", "(hidden)", "header)"]


def test_a_workbooks_dates_times_and_sums_are_read_as_they_show():
    book = openpyxl.Workbook()
    book.active.append(list("abcde"))
    book.active.append([date(2027, 3, 4), time(7, 5), 12.5, 447912345678.0, 0.1 + 0.2])
    book.active["C2"].number_format = '"$"#,##0.00'

    assert read(saved(book), "{a} {b} {c} {d} {e}") == [("2027-03-04", "7:05:00", "12.50", "447912345678", "0.3")]


@pytest.mark.parametrize(
    ("number", "form", "shown"),
    [
        (1.005, "0.00", "1.01"),
        (2.5, "0", "3"),
        (-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-1234.50"),
        (1234.5, "#,##0.00\\ [$€-407]", "1234.50"),
        (0.125, "0.0%", "12.5%"),
        (42, '"INV-"0000', "INV-0042"),
        (1701234567, '"0"#', "01701234567"),
        (110101199003077000.0, "0", "110101199003077000"),
        (1e22, "General", "10000000000000000000000"),
        (7.25, "@", "7.25"),
        (7, '000"/27"', "007/27"),
        (2125550101, "[<=9999999]###-####;(###) ###-####", "(212) 555-0101"),
        (5550101, "[<=9999999]###-####;(###) ###-####", "555-0101"),
        (612345678, '0#" "##" "##" "##" "##', "06 12 34 56 78"),
        (2, '0.0" kg"', "2.0 kg"),
        (1250000, '0.00,,"M"', "1.25M"),
        (0, '"Yes";;"No"', "No"),
        (-0.001, "0.00", "0.00"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
        (timedelta(minutes=75, seconds=9), "[mm]:ss", "75:09"),
        (time(20, 10), "h:mm AM/PM", "8:10 PM"),
        (date(2027, 3, 4), "dd/mm/yyyy", "04/03/2027"),
        (date(2027, 3, 4), "[$-407]dddd, d. mmmm yyyy", "Donnerstag, 4. März 2027"),
        (date(2027, 3, 4), 'yyyy"年"m"月"d"日"', "2027年3月4日"),
        (date(2027, 3, 4), "mm-dd-yy", "2027-03-04"),  # which stands for each computer's own short date
        (datetime(2027, 3, 4, 9, 5), "d-mmm-yy hh:mm", "4-Mar-27 09:05"),
    ],
)
def test_a_cell_is_read_as_its_format_shows_it(number, form, shown):
    book = openpyxl.Workbook()
    book.active.append(["a"])
    book.active.append([number])
    book.active["A2"].number_format = form

    assert read(saved(book), "{a}") == [(shown,)]


def test_a_cell_that_spans_rows_is_in_each_of_them():
    book = openpyxl.Workbook()
    for row in ["team", "name"], ["Red", "Ann"], [None, "Bo"], [None, "Cy"]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")

    assert read(saved(book), "{team} {name}") == [("Red", "Ann"), ("Red", "Bo"), ("", "Cy")]


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "Err:502", "#####"])
def test_a_formulas_error_is_no_value(cell):
    with pytest.raises(BadCell, match="formula"):
        checked_text(cell)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Małgorzata Wiśniewska", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Hélène Lefèvre", "cp1252"),
        ("Şükrü Işık", "cp1254"),
        ("山田太郎さん", "cp932"),
        ("김민수", "cp949"),
        ("北京市朝阳区的王伟", "gbk"),
        ("陳怡君 林志明", "big5"),
        ("Ann Lee", "utf-16-le"),
    ],
)
def test_a_table_in_a_code_page_is_read(name, encoding):
    assert read(f"name,phone\n{name},1\n".encode(encoding)) == [(name, "1")]


@pytest.mark.parametrize(
    ("text", "task", "rows"),
    [
        ("name;price\nTea, green;1,50\nOats;2,00", "{price}", [("1,50",), ("2,00",)]),
        ('name\n"Lee, Ann"\nBo; Cy\nDi|Ed', "{name}", [("Lee, Ann",), ("Bo; Cy",), ("Di|Ed",)]),
        ("Prices, in May\nname|price\nTea|1,50", "{name}", [("Tea",)]),
    ],
)
def test_a_mark_within_cells_is_not_taken_for_the_delimiter(text, task, rows):
    assert read(text, task) == rows


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b"a" * 9 * 2**20)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        ("name,tel\nAnn,1", 'no column "phone".*"name", "tel"'),
        ("name,phone\n", "no rows"),
        ("name,phone,Phone\nAnn,1,2", "2 columns"),
        ('name,phone\n"Ann,1\nBo,2', "row 2.*quotation mark"),
        ("name,phone\n" + "Ann,1\n" * 10_001, "10,000 rows"),
        (bomb(), "limit of 8 MB"),
        (b"\xd0\xcf\x11\xe0 old", "old format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff", "UTF-8"),
    ],
    ids=lambda value: value if len(value) < 16 else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(UsageError, match=cause):
        read(data)


def test_a_row_with_an_unquoted_comma_is_bad_and_not_shifted():
    assert "more cells" in read_table(b"name,phone\nLee, Ann,1", "people", TASK).rows[0].fault


@pytest.mark.parametrize("cell", ["=1+1", " @SUM(A1)", "+1", "-2+3", "\t=1", "＝1"])
def test_screen_text_cannot_become_a_formula(cell):
    assert as_csv([[cell]]).lstrip('\ufeff"').startswith("'")


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(f'name = "{text}"'.encode(), "it") == f'name = "{text}"'


@pytest.mark.parametrize("last", ["Total:,1265.50", "```", "---,---"])
def test_a_row_that_is_no_record_is_passed_over_and_named(last):
    table = read_table(f"{CSV}{last}\n".encode(), "people", TASK)

    assert ([row.number for row in table.rows], [note[:6] for note in table.notes]) == ([2, 3], ["row 4,"])


def test_a_name_may_begin_with_total():
    assert read(f"{CSV}Total Fitness,1\n") == [*ROWS, ("Total Fitness", "1")]


def test_a_heading_that_is_merged_across_the_columns_is_no_record():
    book = openpyxl.Workbook()
    for row in ["name", "phone"], ["Juniors"], ["Ann", "1"]:
        book.active.append(row)
    book.active.merge_cells("A2:B2")

    assert read(saved(book)) == [("Ann", "1")]
    assert read_table(saved(book), "people", TASK).notes == ["Juniors (a heading)"]


def test_a_formula_with_no_result_is_not_an_empty_cell():
    book = openpyxl.Workbook()
    for row in ["name", "phone"], ["Ann", "=1+1"]:
        book.active.append(row)

    with pytest.raises(BadCell, match="no result"):
        checked_text(read(saved(book))[0][1])


def test_a_file_with_no_header_keeps_its_first_row_when_its_columns_are_offered():
    data = b"Ann,Lee,555-0101\nBo,Ek,555-0102"

    assert header_of(data, "people") == ["column 1", "column 2", "column 3"]
    assert read(data, "{column 3} {column 1}") == [("555-0101", "Ann"), ("555-0102", "Bo")]


def test_a_header_with_other_names_is_not_taken_for_a_row():
    with pytest.raises(UsageError, match='no column "name", only "Nom", "Tel 1"'):
        read("Nom,Tel 1\nAnn,555-0101")


def test_with_no_header_a_short_first_row_is_neither_entered_nor_lost():
    rows = read_table(b"Ann Lee,\nBo Ek,555-0102", "people", TASK).rows

    assert [(row.cells["name"], "title" in row.fault) for row in rows] == [("Ann Lee", True), ("Bo Ek", False)]


@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.datetimes() | st.times() | st.timedeltas(),
    st.lists(st.sampled_from([*'0#?.,;%/"\\_*@[] -ymdhse', "General", "AM/PM", "[h]", "[<5]", "E+00", "[$-407]"])),
)
def test_no_format_ends_in_a_traceback(value, parts):
    assert isinstance(formatted(value, "".join(parts)).shown, str)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_and_routines_are_read_with_no_guess(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("chardet.detect", None)
    (file := tmp_path / "settings.toml").write_bytes('app = "Café"\r\n'.encode(encoding))

    assert read_text(file) == 'app = "Café"\n'
