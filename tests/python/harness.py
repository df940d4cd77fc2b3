"""Runs dbt in this process, parsing the project once per shape of its graph."""

import csv
import functools
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import duckdb
import pytest
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
WORK = "main_recaudit_work"
REAL_LOGS = {
    "ml-latest-small": ("ratings.csv", "movies.csv"),
    "movietweetings-100k": ("ratings.dat", "movies.dat"),
}

needs_real_logs = pytest.mark.skipif(not SHARED.is_dir(), reason="the real logs are not beside the checkout")

_scratch = tempfile.TemporaryDirectory(prefix="recaudit-tests-")
_manifests = {}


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
        csv.writer(file).writerows([header, *rows])
    return path


def attempt(folder, select=None, *, command="build", **settings):
    """Run dbt on the database in `folder`. Settings lack their prefix; a log gets no learned models unless asked."""
    if ("input" in settings or "relation" in settings) and "preset" not in settings:
        settings.setdefault("learned_models", [])
    variables = json.dumps({f"recaudit_{name}": value for name, value in settings.items()}, default=str)
    graph_shape = ("input" in settings, *(f"{name}={settings[name]}" for name in settings if "relation" in name))
    graph_shape += ("recommendations" in settings or "split_id" in settings,)
    database = Path(folder) / "recaudit.duckdb"
    database.parent.mkdir(parents=True, exist_ok=True)
    options = ["--project-dir", str(ROOT), "--profiles-dir", str(ROOT), "--vars", variables, "--no-write-json"]
    options += ["--target-path", f"{_scratch.name}/target", "--log-level-file", "none", "--log-path", _scratch.name]
    messages = []

    def listen(event):
        if event.info.level != "debug":
            messages.append(event.info.msg)

    with mock.patch.dict(os.environ, RECAUDIT_DB=str(database)):
        if graph_shape not in _manifests:
            parsed = dbtRunner(callbacks=[listen]).invoke(["parse", "--no-partial-parse", *options])
            if not parsed.success:
                return Build(database, False, "\n".join(messages))
            _manifests[graph_shape] = parsed.result
        runner = dbtRunner(_manifests[graph_shape], callbacks=[listen])
        # Whole builds test the grains.
        selection = ["--select", select, "--exclude", "tag:grain"] if select else []
        result = runner.invoke([command, *options, *selection])
    release_database()
    return Build(database, result.success, "\n".join(messages))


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


def compiled(folder, models, **settings):
    """The SQL of each model, to be run over hand-made tables."""
    build(folder, " ".join(models), command="compile", **settings)
    return {model: next(Path(_scratch.name, "target/compiled").rglob(f"{model}.sql")).read_text() for model in models}


@functools.cache
def real_build(name):
    """A whole build of a real log under the settings of its expected tables, shared by all tests. Only read it."""
    log, items = (SHARED / "data" / name / file for file in REAL_LOGS[name])
    return build(Path(_scratch.name) / name, input=log, items=items, split="leave_last_out", tie_break="item_id")


def expected(name):
    return json.loads((SHARED / "expected" / f"{name}.json").read_text())


def release_database():
    # dbt-duckdb keeps its connection, and with it the file's lock, for the life of the process.
    if environment := DuckDBConnectionManager._ENV:
        environment.close()
    DuckDBConnectionManager.close_all_connections()
