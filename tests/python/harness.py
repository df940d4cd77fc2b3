"""Runs dbt as the command does, but on any selection of models, and with all that dbt says."""

import csv
import functools
import gc
import json
import os
import tempfile
from dataclasses import dataclass
from numbers import Real
from pathlib import Path

import duckdb
import pytest
import recaudit
from recaudit.building.dbt_runner import run_dbt
from recaudit.building.overhead import RARELY
from recaudit.building.variables import prefixed

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
WORK = "main_recaudit_work"
REAL_LOGS = {
    "ml-latest-small": ("ratings.csv", "movies.csv"),
    "movietweetings-100k": ("ratings.dat", "movies.dat"),
}

needs_real_logs = pytest.mark.skipif(not SHARED.is_dir(), reason="the real logs are not beside the checkout")

_scratch = tempfile.TemporaryDirectory(prefix="recaudit-tests-")
os.environ.setdefault("RECAUDIT_CACHE", f"{_scratch.name}/cache")
gc.set_threshold(*RARELY)
# Logs whose times are 1, 2, 3. They fall in 1970, so a build has to name their unit.
_counted_from_zero = set()


@dataclass
class Build:
    database: Path
    success: bool
    output: str

    def rows(self, sql):
        """Rows as tuples. Result tables and working tables are both found by their bare names."""
        with duckdb.connect(self.database) as connection:
            return self._query(connection, sql).fetchall()

    def records(self, sql):
        with duckdb.connect(self.database) as connection:
            result = self._query(connection, sql)
            names = [name for name, *_ in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def value(self, sql):
        [(value,)] = self.rows(sql)
        return value

    @staticmethod
    def _query(connection, sql):
        return connection.execute(f"set search_path = 'main,{WORK}'").execute(sql)


def write_csv(path, rows, header=("user", "item", "time")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(table := [header, *rows])
    times = [row[header.index("time")] for row in table[1:]] if "time" in header else [None]
    if all(isinstance(time, Real) and abs(time) < 365 * 86400 for time in times):
        _counted_from_zero.add(str(path))
    return path


def attempt(folder, select=None, *, command="build", grains=False, **settings):
    """Run dbt on the database in `folder`. Settings lack their prefix; a log gets no learned models unless asked."""
    if ("input" in settings or "relation" in settings) and "preset" not in settings:
        settings.setdefault("learned_models", [])
    if str(settings.get("input")) in _counted_from_zero:
        settings.setdefault("time_format", "seconds")
    database = Path(folder) / "recaudit.duckdb"
    database.parent.mkdir(parents=True, exist_ok=True)
    messages = []

    def listen(event):
        if event.info.level != "debug":
            messages.append(event.info.msg)

    arguments = [command, *(["--select", select] if select else []), *([] if grains else ["--exclude", "tag:grain"])]
    try:
        outcome = run_dbt(arguments, prefixed(settings), database, listen, target_path=Path(_scratch.name, "target"))
    except recaudit.Error:
        return Build(database, False, "\n".join(messages))
    return Build(database, outcome.result.success, "\n".join(messages))


def build(folder, select=None, *, command="build", **settings):
    """Like `attempt`, for a build that must succeed."""
    result = attempt(folder, select, command=command, **settings)
    assert result.success, result.output
    return result


def refusal(folder, select=None, **settings):
    """What a build that must fail prints."""
    result = attempt(folder, select, **settings)
    assert not result.success
    assert "Traceback" not in result.output
    return result.output


def with_split_id(folder, **settings):
    """The settings with the fingerprint of their split, without which own lists get no verdict."""
    result = build(folder, "+recaudit__split_summary", **settings)
    return settings | {"split_id": result.value("select split_id from split_summary where cohort = 'all'")}


def compiled(folder, models, **settings):
    """The SQL of each model, to be run over hand-made tables."""
    build(folder, " ".join(models), command="compile", **settings)
    return {model: next(Path(_scratch.name, "target/compiled").rglob(f"{model}.sql")).read_text() for model in models}


@functools.cache
def real_build(name):
    """A whole build of a real log under the settings of its expected tables, shared by all tests. Only read it."""
    log, items = (SHARED / "data" / name / file for file in REAL_LOGS[name])
    return build(
        Path(_scratch.name) / name, input=log, items=items, split="leave_last_out", tie_break="item_id", grains=True
    )


def expected(name):
    return json.loads((SHARED / "expected" / f"{name}.json").read_text())
