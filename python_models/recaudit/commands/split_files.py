"""The files of an exported split."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

FILE_OPTIONS = {"parquet": "format parquet", "csv": "format csv, header"}

HISTORY = """
    select {user_id} as user_id, {item_id} as item_id, occurred_at, user_position, part
    from splits
    where part in ('train', 'validation')
    order by length(splits.user_id), splits.user_id, user_position
"""
TEST_USERS = """
    select {user_id} as user_id, as_of
    from test_cases
    order by length(test_cases.user_id), test_cases.user_id
"""


@dataclass(frozen=True)
class Written:
    # A line about each file.
    files: list[str]
    # The column by which lists for this split are matched to its cases.
    list_key: str


def write_split(connection: duckdb.DuckDBPyConnection, folder: Path, file_format: str) -> Written:
    rows = write_table(connection, HISTORY, folder / f"history.{file_format}")
    users = write_table(connection, TEST_USERS, folder / f"test_users.{file_format}")
    files = [
        f"history.{file_format}: {rows:,} rows to fit on",
        f"test_users.{file_format}: {users:,} users to recommend for",
    ]
    return Written(files, "user_id")


def write_table(connection: duckdb.DuckDBPyConnection, query: str, path: Path) -> int:
    file_format = path.suffix.removeprefix(".")
    ids = {column: as_plain_cell(column) if file_format == "csv" else column for column in ("user_id", "item_id")}
    copy = f"copy ({query.format(**ids)}) to ? ({FILE_OPTIONS[file_format]})"
    [(rows,)] = connection.execute(copy, [str(path)]).fetchall()
    return int(rows)


def as_plain_cell(column: str) -> str:
    """A space keeps a spreadsheet from running an id as a formula, and is dropped when the id is read back."""
    is_formula = f"regexp_matches({column}, '^[-+=@\\t\\r]') and not regexp_full_match({column}, '-[0-9]+')"
    return f"case when {is_formula} then ' ' || {column} else {column} end"
