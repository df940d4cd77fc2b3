"""Learned and own models for Spark: split on Spark, fit them on this machine, and load their lists back."""

from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from recaudit.building.neural import require_torch
from recaudit.building.spark import Spark, exchange_folder, parquet_files, spark_folder
from recaudit.driving import warehouse as driving
from recaudit.errors import Error
from recaudit.learning import warehouse

FITTED = ["int_recaudit__fits", "int_recaudit__driven_lists"]


def fit(folder: Path) -> None:
    # The file holds nothing, but finished fits are kept beside it.
    with duckdb.connect(spark_folder() / "learning.duckdb") as session:

        def read(*names: str) -> list[duckdb.DuckDBPyRelation]:
            return [session.read_parquet(parquet_files(folder / name), hive_partitioning=False) for name in names]

        def write(table: pa.Table, name: str) -> None:
            if problems := table["problem"].drop_null().to_pylist():
                raise Error(problems[0])
            pq.write_table(table, folder / name)

        [settings], own_lists = read("settings"), driving.LISTS.empty_table()
        if (folder / "splits").exists():
            splits, cases, folds = read("splits", "test_cases", "folds")
            own_lists = driving.lists(settings, splits, cases, folds, print)
        write(own_lists, "driven_lists")
        plan, rows, cases = read("fit_plan", "fit_rows", "fit_cases")
        fits = warehouse.fits(session, settings, plan, rows, cases, say=print)
        write(fits, "fits")
        pq.write_table(warehouse.lists(session, session.from_arrow(fits)), folder / "learned_lists")


def fit_and_load(spark: Spark) -> None:
    require_torch(spark.variables)
    with exchange_folder() as folder:
        spark.dbt("run-operation", "require_learned_models")
        spark.dbt("build", "--select", *(f"+{model}" for model in FITTED), "--exclude", *FITTED)
        spark.exchange("export_fit_inputs", folder)
        fit(folder)
        spark.exchange("load_fits", folder)
