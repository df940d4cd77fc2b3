"""The build's DuckDB file, and the rule that one program uses it at a time."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from recaudit.errors import Error

DEFAULT_DATABASE = "recaudit.duckdb"
ANOTHER_FILE = "file in --db or RECAUDIT_DB"


def database_file(given: str | os.PathLike[str]) -> Path:
    if re.match(r"(\w\w+)?:", os.fspath(given)):
        raise Error(
            f"The database must be a local file. Name another {ANOTHER_FILE}, or use recaudit as a dbt package."
        )
    return Path(given).expanduser()


def lock(lock_file: Path, guarded: Path, alternative: str) -> AbstractContextManager[object]:
    try:
        return FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        raise Error(f"Another build is using {guarded}. Wait for it, or name another {alternative}.") from None
    except OSError as error:
        raise Error(f"Can't write to {guarded}: {error.strerror}. Name another {alternative}.") from None


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Keep other commands off the database, or say in one line who has it."""
    # DuckDB's own lock isn't enough: dbt takes it only after parsing.
    with lock(Path(f"{database}.lock"), database, ANOTHER_FILE):
        try:
            duckdb.connect(f"duckdb:{database}").close()
        except duckdb.Error as error:
            if isinstance(error, duckdb.ConnectionException) or "lock" in str(error):
                raise Error(
                    f"A SQL client holds {database} open. Close it, or let it read the published copy instead."
                ) from None
            raise Error(f"Can't open {database}: {error} Name another {ANOTHER_FILE}.") from None
        yield
