"""A board's titles and numbers as text for the report, since dbt Charts puts them only into drawings."""

from typing import Any

from dbt_charts import _engine
from dbt_charts.core.text.predefined_formats import PREDEFINED_SPECS
from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from recaudit.boards.board import Board

_LOCALE = _engine.number_locale("en-US")


def formatted(number: float | None, spec: str) -> str:
    if number is None:
        return "\N{EM DASH}"
    return _engine.format_number(_LOCALE, PREDEFINED_SPECS[spec]["d3"] if spec in PREDEFINED_SPECS else spec, number)


_TITLES = SandboxedEnvironment(undefined=StrictUndefined)
_TITLES.filters["format"] = formatted


def filled_in(template: str, board: Board) -> str:
    return _TITLES.from_string(template).render(board.values, queries=_Queries(board))


class _Queries:
    def __init__(self, board: Board) -> None:
        self._board = board

    def __getitem__(self, name: str) -> dict[str, Any]:
        rows = self._board.rows(name)
        return {"rows": rows, "one": next(iter(rows), None)}
