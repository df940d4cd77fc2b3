"""One file of charts/, on one published copy."""

from collections.abc import Mapping
from typing import Any

import yaml
from dbt_charts import Executor, compile_file, render
from dbt_charts.core.compile import Board as CompiledBoard
from dbt_charts.core.project import InMemoryBoard
from dbt_charts.core.render.boards import resolve_display_text_via

from recaudit.boards.source import Source
from recaudit.errors import Error
from recaudit.project import PROJECT

CHARTS = PROJECT / "charts"
MENU = {
    "verdict": "Verdict",
    "popularity": "Popularity",
    "log": "The log",
    "experiments": "Experiments",
    "user": "One user",
}
# Below this width, our templates put each label on a line of its own.
NARROW = 480


def menu() -> dict[str, str]:
    """Our boards in order, then any that were added."""
    added = sorted({file.stem for file in CHARTS.glob("[!_]*.yml")} - {"meta", *MENU})
    return MENU | {name: name.replace("_", " ").capitalize() for name in added}


class Board:
    def __init__(self, source: Source, name: str, asked: Mapping[str, Any], changes: Mapping[str, Any] = {}) -> None:
        """`asked` has the values of variables."""
        self._source, self._name = source, name
        self.definition = yaml.safe_load((CHARTS / f"{name}.yml").read_text("utf-8"))
        self.compiled = self.changed(changes)
        self.executor = Executor(self.compiled, source.adapters)
        self.values = {**self.compiled.variable_defaults, **asked}
        for key, variable in (self.compiled.variable_registry or {}).items():
            # What a select offers depends on the copy, so its default can't stand in the file.
            if variable.input == "select" and variable.options and variable.options.query:
                offered = [next(iter(row.values())) for row in self.rows(variable.options.query)]
                if self.values.get(key) not in offered:
                    self.values[key] = next(iter(offered), None)

    def changed(self, changes: Mapping[str, Any]) -> CompiledBoard:
        """The board with `changes` laid over its file, and with the models' colours."""
        colours = {"style": {"charts": {"category_colors": {"name": {"values": self._source.colours}}}}}
        text = yaml.dump(_merged(_merged(self.definition, changes), colours), sort_keys=False)
        if text not in self._source.compiled:
            path = self._source.project.path(f"charts/{self._name}.yml")
            result = compile_file(InMemoryBoard(text, path=path))
            if result.errors or not result.board:
                raise Error(
                    f"{path.relpath} is not a valid board: {' '.join(error.message for error in result.errors)}"
                )
            self._source.compiled[text] = result.board
        return self._source.compiled[text]

    def rows(self, query: str) -> list[dict[str, Any]]:
        return list(self.executor.execute_query(query, self.values))

    def text(self, template: str) -> str:
        style = self.compiled.resolved_style
        return str(resolve_display_text_via(self.executor, template, self.values, resolved_style=style))

    def svg(self, board: CompiledBoard, *, served: bool = False) -> str:
        """`board` is `compiled`, or a part of a changed one."""
        line = 36 if (board.resolved_style.frame.width or NARROW) < NARROW else 23
        for chart in board.placed_charts():
            # dbt Charts can't size a template by its rows.
            if chart.type == "custom" and chart.query_name and not chart.aspect_ratio:
                rows = self.rows(chart.query_name)
                lines = len(rows) + len({row["heading"] for row in rows if "heading" in row})
                chart.min_height = chart.max_height = lines * line + (130 if chart.title else 60)
        drawn = render(board, self.executor, format="svg", variables=self.values, controls=served)
        # On a served board, a chart that fails shows its error in its own place.
        failures = [drawn.board_error, *([] if served else drawn.chart_errors)]
        if problems := [failure.message for failure in failures if failure]:
            raise Error(f"The board {self._name} could not be drawn: {' '.join(problems)}")
        return str(drawn.output)


def _merged(lower: Mapping[str, Any], upper: Mapping[str, Any]) -> dict[str, Any]:
    nested = {key: _merged(lower.get(key, {}), value) for key, value in upper.items() if isinstance(value, dict)}
    return {**lower, **upper, **nested}
