"""The build's DuckDB file, and the rule that one program uses it at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout


def database_path() -> Path:
    return Path(os.environ.get("RECAUDIT_DB", "recaudit.duckdb"))


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keep other commands off the database, or exit with one line that says who has it."""
    try:
        # DuckDB's own lock isn't enough: dbt takes it only after parsing.
        lock = FileLock(f"{database}.lock").acquire(blocking=False)
    except Timeout:
        sys.exit(f"Another build is using {database}. Wait for it, or name another file in RECAUDIT_DB.")
    with lock:
        try:
            duckdb.connect(database).close()
        except duckdb.IOException as error:
            if "lock" not in str(error):
                sys.exit(f"Can't open {database}: {error}")
            sys.exit(f"A SQL client holds {database} open. Close it, or let it read the published copy instead.")
        yield
