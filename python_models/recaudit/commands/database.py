"""The build's DuckDB file, and the rule that one program uses it at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from recaudit.commands.locking import lock_or_exit


def database_path() -> Path:
    return Path(os.environ.get("RECAUDIT_DB", "recaudit.duckdb"))


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keep other commands off the database, or exit with one line that says who has it."""
    # DuckDB's own lock isn't enough: dbt takes it only after parsing.
    with lock_or_exit(Path(f"{database}.lock"), database, "file in RECAUDIT_DB"):
        try:
            duckdb.connect(database).close()
        except duckdb.IOException as error:
            if "lock" not in str(error):
                sys.exit(f"Can't open {database}: {error}")
            sys.exit(f"A SQL client holds {database} open. Close it, or let it read the published copy instead.")
        yield
