"""`make fit ENGINE=spark`: split on Spark, fit the learned models on this machine, and load their lists back."""

import sys
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from recaudit.commands.spark import dbt, exchange, exchange_folder, parquet_files, spark_folder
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
            sys.exit(problems[0])
        pq.write_table(fits, folder / "fits")
        pq.write_table(warehouse.lists(session, session.from_arrow(fits)), folder / "learned_lists")


def main() -> None:
    with exchange_folder() as folder:
        dbt("spark", "run-operation", "--quiet", "require_learned_models")
        dbt("spark", "build", "--select", "+int_recaudit__fits", "--exclude", "int_recaudit__fits")
        exchange("export_fit_inputs", folder)
        fit(folder)
        exchange("load_fits", folder)
    print("The lists are loaded. `make build ENGINE=spark` with the same input and vars scores them.")


if __name__ == "__main__":
    main()
