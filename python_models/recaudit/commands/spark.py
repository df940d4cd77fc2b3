"""What the Spark commands share: their folder, and dbt on either engine."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dbt.cli.main import dbtRunner

from recaudit.commands.locking import lock_or_exit


def spark_folder() -> Path:
    return Path(os.environ.get("RECAUDIT_SPARK_DIR", "recaudit_spark")).absolute()


@contextmanager
def exchange_folder() -> Iterator[Path]:
    """A folder for Parquet on its way to or from Spark. Holding it keeps other commands off the local metastore too."""
    with lock_or_exit(spark_folder() / "lock", spark_folder(), "folder in RECAUDIT_SPARK_DIR"):
        folder = spark_folder() / "recaudit_exchange"
        # What a killed command leaves. Spark won't create a table over half a write.
        for leftover in [folder, *spark_folder().glob("warehouse/*.db/*/_temporary")]:
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def dbt(target: str, *arguments: str) -> None:
    """Exits if dbt fails, which has then said why. Each engine keeps its own parse."""
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    options = ["--target", target, "--target-path", str(spark_folder() / "dbt" / target)]
    if not dbtRunner().invoke([*arguments, *options, "--vars", os.environ.get("RECAUDIT_VARS") or "{}"]).success:
        sys.exit(1)


def exchange(operation: str, folder: Path) -> None:
    dbt("spark", "run-operation", "--quiet", operation, "--args", json.dumps({"folder": f"file:{folder}"}))


def parquet_files(table: Path) -> list[str]:
    return sorted(str(file) for file in table.glob("*.parquet"))
