"""Recognises the rows of a list that is edited in place. Each is named by the text in its field."""

from collections import Counter
from collections.abc import Sequence

from tapwright.language import Role, words
from tapwright.screen.infer.widgets import Widget
from tapwright.screen.tree import Kind


def rows_of_fields(parent: Widget) -> list[Widget]:
    """Lists the children that are such rows. A form's fields have different names, and a list's have one."""
    fields = {child: field for child in parent.children if (field := naming_field(child))}
    counts = Counter(map(_name, fields.values()))
    return [
        child
        for child, field in fields.items()
        if counts[_name(field)] > 1
        or (child.controls > 1 and (parent.node.is_list or child.node.kind is Kind.LIST_ITEM))
        if field.node.text != field.node.hint and any(map(str.isalpha, field.node.text))  # a quantity names nothing
        if _name(field) or child.controls > 1
    ]


def naming_field(row: Widget) -> Widget | None:
    """Finds the first field of a row that has no words of its own, outside its controls."""
    if row.role or not 0 < row.controls < 6 or _has_loose_words(row.children):
        return None
    fields = [inner for inner in row.walk() if inner.role is Role.FIELD]
    is_one_line = all(field.bounds.level_with(fields[0].bounds) for field in fields)
    has_own_link = any(inner.node.link for inner in row.walk())  # whose words then name it
    return fields[0] if fields and is_one_line and not (fields[0].node.password or has_own_link) else None


def _has_loose_words(widgets: Sequence[Widget]) -> bool:
    plain = [widget for widget in widgets if not widget.role]
    has_words = any(letter.isalpha() for widget in plain for span in widget.spans for letter in span.text)
    return has_words or any(_has_loose_words(widget.children) for widget in plain)


def _name(field: Widget) -> str:
    node = field.node
    return words.fold(node.hint or node.description or node.caption) or words.id_words(node.id)
