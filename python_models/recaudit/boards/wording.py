"""A board's titles and numbers as text for the report, since dbt Charts puts them only into drawings."""

from typing import Any

from dbt_charts import _engine
from jinja2 import StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from recaudit.boards.board import Board

_NAMED_FORMATS = {each["name"]: each["d3"] for each in _engine.predefined_formats()["number"]}


def formatted(number: float | None, spec: str) -> str:
    if number is None:
        return "\N{EM DASH}"
    return _engine.format_number(_engine.number_locale("en-US"), _NAMED_FORMATS.get(spec, spec), number)


def filled_in(template: str, board: Board) -> str:
    environment = SandboxedEnvironment(undefined=StrictUndefined)
    environment.filters["format"] = formatted
    return environment.from_string(template).render(board.values, queries=_Queries(board))


class _Queries:
    def __init__(self, board: Board) -> None:
        self._board = board

    def __getitem__(self, name: str) -> dict[str, Any]:
        rows = self._board.rows(name)
        return {"rows": rows, "one": next(iter(rows), None)}
