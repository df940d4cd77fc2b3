"""The boards' charts and tables as one document. Run as a program, this takes a copy and the file to write."""

import base64
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dbt_charts.core.compile import Board as CompiledBoard
from dbt_charts.core.compile import LayoutItem
from dbt_charts.core.diagnostics.base import DbtChartsError
from dbt_charts.core.fonts import get_fonts_dir
from dbt_charts.core.render.conditions import evaluate_visible

from recaudit.boards.board import MENU, Board
from recaudit.boards.html import page
from recaudit.boards.source import Source, open_source
from recaudit.boards.tables import Column, columns_of
from recaudit.errors import Error

# The board for one user shows ids.
PARTS = [name for name in MENU if name != "user"]
# Text in a drawing shrinks with it, so each chart is drawn once for a page and once for a phone.
BARE = {"margin": 0, "card_padding": 4}
WIDE = {"frame": BARE | {"width": 720}}
PHONE_LEGEND = {"columns": 1, "compact_columns": 1, "label": {"max_width": 275, "font": {"size": 10}}}
PHONE = {"frame": BARE | {"width": 356}, "charts": {"legend": PHONE_LEGEND}}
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
    board = Board(source, name, {"served": False}, {"style": WIDE})
    shown = list(_shown(board, board.compiled))
    sizes = {"wide": board.compiled, "phone": board.changed({"style": PHONE, "rows": shown})} if shown else {}
    blocks = []
    for key in shown:
        chart = board.definition["charts"][key]
        if not (rows := board.rows(chart["query"])):
            continue
        is_table = chart["type"] == "table"
        blocks.append(
            Block(
                key,
                board.text(chart["title"]),
                board.text(chart.get("subtitle", "")),
                {} if is_table else {size: _drawing(board, whole, key, size) for size, whole in sizes.items()},
                columns_of(chart, rows) if is_table else [],
            )
        )
    return board.definition["title"], blocks


def _shown(board: Board, section: CompiledBoard) -> Iterator[str]:
    """The charts in reading order. A board's rows of text say how to fill a panel, and are left out."""
    for item in section.layout.items:
        if evaluate_visible(item.visible, board.values, board.executor):
            yield from [item.chart.id] if item.chart else _shown(board, item.board) if item.board else []


def _drawing(board: Board, whole: CompiledBoard, key: str, size: str) -> str:
    """One chart without its title and fonts, which the page has."""
    chart = whole.charts[key].model_copy(update={"id": f"{key}_{size}", "title": "", "subtitle": ""})
    layout = whole.layout.model_copy(update={"items": [LayoutItem(type="chart", chart=chart)]})
    alone = whole.model_copy(update={"title": "", "variables": {}, "charts": {chart.id: chart}, "layout": layout})
    return SERVED_FONT.sub("", board.svg(alone))


if __name__ == "__main__":
    try:
        Path(sys.argv[2]).write_text(report(Path(sys.argv[1])), "utf-8")
    except (Error, DbtChartsError) as error:
        sys.exit(str(error))
