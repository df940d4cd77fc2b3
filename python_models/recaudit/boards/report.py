"""The boards' charts and tables as one document. Run as a program, this takes a copy and the file to write."""

import base64
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt_charts.core.diagnostics.base import DbtChartsError
from dbt_charts.core.fonts import get_fonts_dir

from recaudit.boards.board import MENU, Board
from recaudit.boards.html import page
from recaudit.boards.source import Source, open_source
from recaudit.boards.tables import Column, columns_of
from recaudit.boards.wording import filled_in
from recaudit.errors import Error

# The board for one user shows ids.
PARTS = [name for name in MENU if name != "user"]
# Text in a drawing shrinks with it, so each chart is drawn once for a page and once for a phone.
BARE = {"frame": {"margin": 0, "card_padding": 8}}
PHONE_LEGEND = {"columns": 1, "compact_columns": 1, "label": {"max_width": 275, "font": {"size": 10}}}
SIZES = {
    "wide": {"width": 720, "style": BARE},
    "phone": {"width": 356, "style": BARE | {"charts": {"key": {"legend": PHONE_LEGEND}}}},
}
PAGE_PARTS = ("title", "subtitle", "visible")
SERVED_FONT = re.compile(r"@font-face \{[^{}<]*url\('/static/fonts/[^{}<]*\}\s*")


@dataclass(frozen=True)
class Block:
    id: str
    title: str
    subtitle: str
    drawings: dict[str, str]
    columns: list[Column]


def report(copy: Path) -> str:
    with open_source(copy) as source:
        parts = {name: _part(source, name) for name in PARTS}
    font = base64.b64encode((get_fonts_dir() / "InterVariable.woff2").read_bytes()).decode()
    return page("report", source=source, parts={name: part for name, part in parts.items() if part[1]}, font=font)


def _part(source: Source, name: str) -> tuple[str, list[Block]]:
    board, blocks = Board(source, name, {"served": False}), []
    for key in _shown(board, board.definition):
        chart = board.definition["charts"][key]
        if not (rows := board.rows(chart["query"])):
            continue
        is_table = chart["type"] == "table"
        blocks.append(
            Block(
                key,
                filled_in(chart["title"], board),
                filled_in(chart.get("subtitle", ""), board),
                {} if is_table else {size: _drawing(board, key, size) for size in SIZES},
                columns_of(chart, rows) if is_table else [],
            )
        )
    return board.definition["title"], blocks


def _shown(board: Board, item: str | dict[str, Any]) -> Iterator[str]:
    """The charts in reading order. A board's rows of text say how to fill a panel, and are left out."""
    probe = (board.definition["charts"][item] if isinstance(item, str) else item).get("visible")
    if probe and not board.rows(probe["query"])[0][probe["column"]]:
        return
    if isinstance(item, str):
        yield item
    else:
        for inner in item.get("rows", item.get("cols", [])):
            yield from _shown(board, inner)


def _drawing(board: Board, key: str, size: str) -> str:
    """One chart without its title and fonts, which the page has."""
    whole, name = board.definition, f"{key}_{size}"
    chart = {part: value for part, value in whole["charts"][key].items() if part not in PAGE_PARTS}
    alone = {
        "variables": {variable: {"visible": False} for variable in whole.get("variables", {})},
        "queries": _needed(whole["queries"], chart["query"]),
        "charts": {name: chart},
        "rows": [name],
    }
    return SERVED_FONT.sub("", board.svg(alone | SIZES[size]))


def _needed(queries: dict[str, str], name: str) -> dict[str, str]:
    """A query and those that it reads, since each one in a board takes time to compile."""
    needed = {name: queries[name]}
    for inner in queries.keys() & re.findall(r"queries\.(\w+)", queries[name]):
        needed |= _needed(queries, inner)
    return needed


if __name__ == "__main__":
    try:
        Path(sys.argv[2]).write_text(report(Path(sys.argv[1])), "utf-8")
    except (Error, DbtChartsError) as error:
        sys.exit(str(error))
