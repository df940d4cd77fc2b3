"""Copies from earlier releases, given the tables that the boards are written for."""

import re
import shutil
from pathlib import Path

import duckdb
import pyarrow as pa

from recaudit.project import macros
from recaudit.results.queries import table_names

ADDITIONS = Path(__file__).with_suffix(".sql").read_text("utf-8")


def up_to_date(copy: Path, scratch: Path) -> Path:
    """The copy itself if it lacks nothing, and else a completed duplicate in `scratch`."""
    with duckdb.connect(f"duckdb:{copy}", read_only=True) as connection:
        if set(re.findall(r"create table if not exists (\w+)", ADDITIONS)) <= set(table_names(connection)):
            return copy
    duplicate = scratch / "completed.duckdb"
    shutil.copyfile(copy, duplicate)
    labels = [{"model": name, "label": model["label"]} for name, model in macros.built_in_models().items()]
    with duckdb.connect(duplicate) as connection:
        connection.register("registry", pa.Table.from_pylist(labels)).execute(ADDITIONS)
    return duplicate
