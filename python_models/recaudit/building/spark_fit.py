"""Learned models for Spark: split on Spark, fit the learned models on this machine, and load their lists back."""

from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from recaudit.building.neural import require_torch
from recaudit.building.spark import Spark, exchange_folder, parquet_files, spark_folder
from recaudit.errors import Error
from recaudit.learning import warehouse


def fit(folder: Path) -> None:
    # The file holds nothing, but finished fits are kept beside it.
    with duckdb.connect(spark_folder() / "learning.duckdb") as session:
        settings, plan, rows, cases = (
            session.read_parquet(parquet_files(folder / name), hive_partitioning=False)
            for name in ("settings", "fit_plan", "fit_rows", "fit_cases")
        )
        fits = warehouse.fits(session, settings, plan, rows, cases, say=print)
        if problems := fits["problem"].drop_null().to_pylist():
            raise Error(problems[0])
        pq.write_table(fits, folder / "fits")
        pq.write_table(warehouse.lists(session, session.from_arrow(fits)), folder / "learned_lists")


def fit_and_load(spark: Spark) -> None:
    require_torch(spark.variables)
    with exchange_folder() as folder:
        spark.dbt("run-operation", "require_learned_models")
        spark.dbt("build", "--select", "+int_recaudit__fits", "--exclude", "int_recaudit__fits")
        spark.exchange("export_fit_inputs", folder)
        fit(folder)
        spark.exchange("load_fits", folder)
