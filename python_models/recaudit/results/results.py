"""What a build found, as an object."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from recaudit.building.database import DEFAULT_DATABASE, database_file
from recaudit.building.next_lists import next_lists
from recaudit.errors import Error
from recaudit.results import answer, boards, leaderboard, methods
from recaudit.results.files import ResultFile, latest_results
from recaudit.results.queries import table_names

if TYPE_CHECKING:
    import pandas as pd

WIDTH = 110


class Results:
    """Each of `tables`, such as `leaderboard` or `findings`, is an attribute that gives a pandas DataFrame."""

    def __init__(self, file: ResultFile) -> None:
        self._file = file
        with file.connect() as connection:
            self.tables = table_names(connection)
            self._answer = answer.answer(connection)
            self._ranking = leaderboard.short(connection, file.primary_metric)

    @property
    def path(self) -> Path:
        """The DuckDB file that holds the tables."""
        return self._file.path

    @property
    def answer(self) -> str:
        return answer.as_text(self._answer, WIDTH)

    @property
    def methods(self) -> str:
        """A paragraph on the protocol, for a paper."""
        with self._file.connect() as connection:
            return methods.paragraph(connection, self._file.settings)

    def table(self, name: str) -> pd.DataFrame:
        require_table(name, self.tables)
        with self._file.connect() as connection:
            return connection.table(name).df()

    def report(self, path: str | os.PathLike[str] = "report.html") -> Path:
        """Write the boards as one HTML file that needs no network and holds no user ids."""
        report = boards.report_file(path)
        with self._file.connect():
            boards.write_report(self.path, report)
        return report

    def recommend(self, model: str | None = None, k: int | None = None) -> pd.DataFrame:
        """Each user's next list from a built-in model, by default the best, fitted on the whole log as it was tuned."""
        with next_lists(self._file, model, k) as lists:
            return lists.connection.sql(lists.query).df()

    def summary(self, width: int = WIDTH) -> str:
        """The answer and the leaderboard, as the command prints them."""
        return f"{answer.as_text(self._answer, width)}\n\n{self._ranking.text(width)}"

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("tables", []):
            raise AttributeError(f"The results have no table {name}. `tables` lists them.")
        return self.table(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        # The classes keep Jupyter from reading text between dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{answer.as_html(self._answer)}{self._ranking.html()}</div>'


def open_results(path: str | os.PathLike[str] = DEFAULT_DATABASE) -> Results:
    """The results of an earlier build, from its published copy or its database."""
    file, warning = latest_results(database_file(path))
    if warning:
        warnings.warn(warning, stacklevel=2)
    return Results(file)


def require_table(name: str, tables: list[str]) -> None:
    if name not in tables:
        raise Error(f"There is no table {name}. The tables are: {', '.join(tables)}.")
