"""`make build ENGINE=spark`: `dbt build` on Spark, then the published copy of its results."""

import os
from pathlib import Path

import duckdb

from recaudit.commands.database import database_path
from recaudit.commands.spark import dbt, exchange, exchange_folder, parquet_files


def publish(folder: Path) -> None:
    """Let the DuckDB target publish views of the exported tables, as it would its own tables."""
    # Beside the usual database and with its stem, so that the copy lands where the dashboards look for it.
    views = database_path().with_suffix(".spark")
    try:
        with duckdb.connect(views) as connection:
            for table in folder.iterdir():
                connection.read_parquet(parquet_files(table), hive_partitioning=False).create_view(table.name)
        os.environ["RECAUDIT_DB"] = str(views)
        dbt("duckdb", "run-operation", "--quiet", "publish_exported")
    finally:
        views.unlink(missing_ok=True)


def main() -> None:
    with exchange_folder() as folder:
        dbt("spark", "build")
        exchange("export_results", folder)
        if folder.exists():
            publish(folder)


if __name__ == "__main__":
    main()
