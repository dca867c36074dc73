"""Keeps a table's passwords out of its results, its questions and its trace, even those that are never typed."""

from tapwright.language import Type, quote, words
from tapwright.language.templates import names_in
from tapwright.policies.tables.binding import BoundRoutine, BoundSkill
from tapwright.policies.tables.table import Row, Table
from tapwright.runtime import is_password_label

HIDDEN = "{secret:PASSWORD}"


def password_columns(table: Table, bound: BoundRoutine | list[BoundSkill]) -> set[str]:
    """Finds the columns that are called passwords, or that go into a field for one."""
    columns = {column for column in table.rows[0].cells if any(map(is_password_label, _names_of(column)))}
    if isinstance(bound, BoundRoutine):
        texts = [text for name, text in bound.texts.items() if _is_a_password_slot(name, bound)]
    else:
        skills = (skill for skill in bound if is_password_label(str(skill.found.slots.get("name", ""))))
        texts = [text for skill in skills for text in skill.texts.values()]
    return columns.union(*(text.columns.values() for text in texts))


def shown_cells(row: Row, passwords: set[str]) -> dict[str, str]:
    """Gives a row's cells as they may be shown. In a row with a cell too many, a password may have moved on."""
    cells, has_moved = {}, False
    for column, cell in row.cells.items():
        cells[column] = HIDDEN if cell and (column in passwords or has_moved) else cell
        has_moved |= column in passwords and bool(row.fault)
    return cells


def without_passwords(reason: str, row: Row, passwords: set[str]) -> str:
    for password in filter(None, (row.cells[column] for column in passwords)):
        reason = reason.replace(quote(password), quote(HIDDEN))
    return reason


def _names_of(column: str) -> tuple[str, str]:
    return column, words.id_words(column)  # as "user_password" and "newPassword" have


def _is_a_password_slot(name: str, bound: BoundRoutine) -> bool:
    steps = bound.routine.program.steps()
    fields = (step.selector for step in steps if isinstance(step, Type) and name in names_in(step.text))
    was_taught_as_one = "{secret:" in bound.understanding.slots[name].example
    return was_taught_as_one or any(field and is_password_label(field.label) for field in fields)
