"""A board's table as cells of text, for HTML."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from recaudit.boards.wording import formatted


@dataclass(frozen=True)
class Column:
    label: str
    is_numeric: bool
    cells: list[str]


def columns_of(table: Mapping[str, Any], rows: list[dict[str, Any]]) -> list[Column]:
    """`table` is as the board's file has it. A pivot has one of `columns` and one of `values`."""
    style = table.get("style", {})

    def column(name: str, values: list[Any], label: str | None = None) -> Column:
        given = style.get("column_defaults", {}) | style.get("columns", {}).get(name, {})
        return Column(
            label or given.get("label", name),
            given.get("align") == "right" or any(isinstance(value, int | float) for value in values),
            [value if isinstance(value, str) else formatted(value, given.get("format", ",~f")) for value in values],
        )

    if "values" not in table:
        return [column(name, [row[name] for row in rows]) for name in rows[0]]

    keys, [across], [value] = table["rows"], table["columns"], table["values"]
    lines: dict[tuple[Any, ...], dict[str, Any]] = {}
    for row in rows:
        lines.setdefault(tuple(row[key] for key in keys), {})[row[across]] = row[value]
    return [
        *(column(key, [line[place] for line in lines]) for place, key in enumerate(keys)),
        *(
            column(value, [cells.get(label) for cells in lines.values()], label)
            for label in dict.fromkeys(row[across] for row in rows)
        ),
    ]
