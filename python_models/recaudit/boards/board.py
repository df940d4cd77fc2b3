"""One file of charts/, on one published copy."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import yaml
from dbt_charts import render
from dbt_charts._engine import CompileError
from dbt_charts.core.engine.compile import engine_compile_board, refusal_diagnostics
from dbt_charts.core.execute.lookup import Ledger
from dbt_charts.core.execute.plan import ExecContext, make_context, utc_now
from dbt_charts.core.execute.plan_names import document_keys, plan_key
from dbt_charts.core.execute.plan_reader import env_sources
from dbt_charts.core.execute.planned import Planned, plan_board
from dbt_charts.core.execute.query_results import execute
from dbt_charts.core.project import InMemoryBoard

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
    def __init__(self, source: Source, name: str, asked: Mapping[str, Any]) -> None:
        """`asked` has the values of variables."""
        self._source, self._name, self._results = source, name, Ledger()
        self.definition = yaml.safe_load((CHARTS / f"{name}.yml").read_text("utf-8"))
        self.values = dict(asked)
        for key, variable in self.definition.get("variables", {}).items():
            # What a select offers depends on the copy, which may lack the asked value or the default.
            if variable.get("input", "select") == "select" and (query := variable.get("options", {}).get("query")):
                offered = [next(iter(row.values())) for row in self.rows(query)]
                wishes = [self.values.get(key), variable.get("default"), *offered]
                self.values[key] = next((wish for wish in wishes if wish in offered), None)
                del self._all_queries

    @cached_property
    def _all_queries(self) -> ExecContext:
        """Planned for the present `values`."""
        return self._planned(self.definition, all_queries=True)

    def rows(self, query: str) -> list[dict[str, Any]]:
        context = self._all_queries
        key = plan_key(context.plan, document_keys(context.compiled), query) or query
        return list(execute(context, [key], self.values, ledger=self._results).execute_query(key, self.values))

    def svg(self, definition: Mapping[str, Any], *, served: bool = False) -> str:
        """`definition` is the board's own, or a part of it."""
        line = 36 if definition.get("width", NARROW) < NARROW else 23
        charts = {key: self._sized(chart, line) for key, chart in definition.get("charts", {}).items()}
        colours = {"style": {"charts": {"category_colors": {"name": {"values": self._source.colours}}}}}
        context = self._planned(_merged({**definition, "charts": charts}, colours), all_queries=False)
        drawn = render(context, self._results, variables=self.values, strict_variables=False, controls=served)
        # On a served board, a chart that fails shows its error in its own place.
        failures = [drawn.board_error, *([] if served else drawn.chart_errors)]
        if problems := [failure.message for failure in failures if failure]:
            raise Error(f"The board {self._name} could not be drawn: {' '.join(problems)}")
        return str(drawn.output)

    def _sized(self, chart: dict[str, Any], line: int) -> dict[str, Any]:
        """dbt Charts can't size a template by its rows."""
        if chart.get("type") != "custom" or "query" not in chart or "aspect_ratio" in chart.get("style", {}):
            return chart
        rows = self.rows(chart["query"])
        lines = len(rows) + len({row["heading"] for row in rows if "heading" in row})
        height = lines * line + (130 if chart.get("title") else 60)
        return _merged(chart, {"style": {"min_height": height, "max_height": height}})

    def _planned(self, definition: Mapping[str, Any], *, all_queries: bool) -> ExecContext:
        source, text = self._source, repr(definition)
        if text not in source.compiled:
            path = source.project.path(f"charts/{self._name}.yml")
            try:
                file = InMemoryBoard(yaml.dump(definition, sort_keys=False), path=path)
                source.compiled[text] = engine_compile_board(file, source.project, sources=env_sources(source.env))
            except CompileError as refusal:
                problems = " ".join(error.message for error in refusal_diagnostics(refusal))
                raise Error(f"{path.relpath} is not a valid board: {problems}") from None
        plan = plan_board(
            source.compiled[text],
            self.values,
            builtins=None,
            now=utc_now(),
            strict=False,
            active_tab_only=False,
            only_charts=None,
            all_queries=all_queries,
        )
        return make_context(Planned(source.compiled[text], plan), source.env, result_cache=None)


def _merged(lower: Mapping[str, Any], upper: Mapping[str, Any]) -> dict[str, Any]:
    nested = {key: _merged(lower.get(key, {}), value) for key, value in upper.items() if isinstance(value, dict)}
    return {**lower, **upper, **nested}
