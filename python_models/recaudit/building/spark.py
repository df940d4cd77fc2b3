"""A build on Spark, and the folder through which its tables travel."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import duckdb

from recaudit.building.audit import GateError
from recaudit.building.database import lock
from recaudit.building.dbt_runner import run_dbt
from recaudit.building.outcome import Outcome
from recaudit.building.progress import watching
from recaudit.building.variables import Variables
from recaudit.errors import Error
from recaudit.project import WORK, macros


@dataclass(frozen=True)
class Spark:
    variables: Variables
    # Only its name and folder matter: the published copy lies beside it.
    database: Path
    verbose: int = 0

    def dbt(self, *arguments: str) -> Outcome:
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
        with watching(self.verbose) as listen:
            outcome = run_dbt(arguments, self.variables, self.database, listen, engine="spark")
        if outcome.failed_only_the_gate:
            raise GateError(outcome.problem)
        return outcome.checked()

    def exchange(self, operation: str, folder: Path) -> None:
        self.dbt("run-operation", operation, "--args", json.dumps({"folder": f"file:{folder}"}))

    def build(self) -> str:
        """Builds and publishes, and returns what the build has to say."""
        with exchange_folder() as folder:
            printed = self.dbt("build").printed
            self.exchange("export_results", folder)
            if folder.exists():
                printed.append(macros.copy_location(self._publish(folder)))
            if (folder / "history").exists():
                self.exchange("load_history", folder)
        return "\n".join(printed).strip()

    def _publish(self, folder: Path) -> str:
        """Let the DuckDB target publish views of the exported tables, as it would its own tables."""
        # With the database's stem, so that the copy lands where the dashboards look for it.
        views = self.database.with_suffix(".spark")
        try:
            with duckdb.connect(views) as connection:
                for table in folder.iterdir():
                    connection.read_parquet(parquet_files(table), hive_partitioning=False).create_view(table.name)
            with watching(self.verbose) as listen:
                run_dbt(["run", "--select", "recaudit.publishing"], self.variables, views, listen).checked()
            with duckdb.connect(views) as connection:
                [(path,)] = connection.sql(f"select path from {WORK}.publish_recaudit__copy").fetchall()
                earlier = connection.table(f"{WORK}.publish_recaudit__history")
                if len(earlier) and len(lost := earlier.filter("build_id not in (select build_id from builds)")):
                    lost.select("* exclude (problem)").write_parquet(str(folder / "history"))
            return str(path)
        finally:
            views.unlink(missing_ok=True)


def spark_folder() -> Path:
    return Path(os.environ.get("RECAUDIT_SPARK_DIR", "recaudit_spark")).absolute()


@contextmanager
def exchange_folder() -> Iterator[Path]:
    """A folder for Parquet on its way to or from Spark. Holding it keeps other commands off the local metastore too."""
    if not find_spec("pyspark"):
        raise Error("Spark is not installed. In recaudit's folder, run: pip install '.[spark]'")
    with lock(spark_folder() / "lock", spark_folder(), "folder in RECAUDIT_SPARK_DIR"):
        folder = spark_folder() / "recaudit_exchange"
        # What a killed command leaves. Spark won't create a table over half a write.
        for leftover in [folder, *spark_folder().glob("warehouse/*.db/*/_temporary")]:
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def parquet_files(table: Path) -> list[str]:
    return sorted(str(file) for file in table.glob("*.parquet"))
