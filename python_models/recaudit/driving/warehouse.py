"""Between the dbt Python model and the user's models: DuckDB relations in, an Arrow table out."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from recaudit.driving import worker
from recaudit.driving.objects import LENT, is_object
from recaudit.history_columns import history_columns

LISTS = pa.schema(
    {
        "model": pa.string(),
        "case_id": pa.string(),
        "item_id": pa.string(),
        "list_order": pa.float64(),
        "problem": pa.string(),
    }
)
STDERR = 2


def lists(
    settings: DuckDBPyRelation,
    splits: DuckDBPyRelation,
    cases: DuckDBPyRelation,
    folds: DuckDBPyRelation,
    say: Callable[[str], None],
) -> pa.Table:
    """The lists of every model in the var `models`, or one row whose `problem` says why there are none."""
    values = {name: json.loads(value) for name, value in settings.select("name, value").fetchall()}
    is_backtest, tables = values["split"] == "backtest", [LISTS.empty_table()]
    with tempfile.TemporaryDirectory(prefix="recaudit-models-") as scratch:
        folder = Path(scratch)
        rows = splits.filter("part != 'unused'" if is_backtest else "part in ('train', 'validation')")
        rows = rows.order("user_id, user_position").select(history_columns(values["segments"], values["value"]))
        for name, table in zip(worker.TABLES, (rows, cases, folds.filter("cohort = 'all'")), strict=True):
            table.write_parquet(str(folder / f"{name}.parquet"))
        task = {"is_backtest": is_backtest, "k": max(values["ks"]), "updates": values["updates"]}
        (folder / worker.TASK).write_text(json.dumps(task))
        for model, address in values["models"].items():
            say(f"Running your model {model}.")
            if problem := _run(address, folder):
                return pa.Table.from_pylist([{"problem": f"Your model {model} {problem}"}], LISTS)
            found = pq.read_table(folder / worker.LISTS)
            columns = [pa.repeat(model, len(found)), *found.columns, pa.nulls(len(found))]
            tables.append(pa.table(columns, LISTS.names).cast(LISTS))
            (folder / worker.LISTS).unlink()
    return pa.concat_tables(tables)


def _run(address: str, folder: Path) -> str | None:
    """What went wrong, if anything."""
    status = 0
    if address in LENT:
        worker.work(folder, lambda: worker.instance(LENT[address]))
    elif is_object(address):
        return "was a Python object in an earlier call. Pass it again, or name it as file.py:Class."
    else:
        # dbt may have found this package by a path of its own.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        command = [sys.executable, "-P", "-m", worker.__name__, str(folder), address]
        status = subprocess.run(command, stdout=STDERR, env=environment).returncode
    if (folder / worker.PROBLEM).exists():
        return (folder / worker.PROBLEM).read_text("utf-8")
    if status or not (folder / worker.LISTS).exists():
        how = "was killed, as happens when memory runs out," if status == -9 else f"ended with status {status}"
        return f"{how} in {(folder / worker.DOING).read_text() if (folder / worker.DOING).exists() else 'starting'}."
    return None
