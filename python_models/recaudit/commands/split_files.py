"""The files of an exported split."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from recaudit.history_columns import history_columns

Facts = Mapping[str, Any]

FILE_OPTIONS = {"parquet": "format parquet", "csv": "format csv, header"}

HISTORY = """
    select {columns}, user_position, part
    from splits
    where part in ('train', 'validation')
    order by length(splits.user_id), splits.user_id, user_position
"""
TEST_USERS = """
    select {user_id} as user_id, as_of
    from test_cases
    order by length(test_cases.user_id), test_cases.user_id
"""
# `splits` joins the whole log, so it is read and sorted once for all folds. A filter keeps that order.
SORT_ONCE = "create temp table sorted_rows as from splits order by length(user_id), user_id, user_position"
FOLD_START = "set variable starts_at = (select starts_at from folds where cohort = 'all' and fold = ?)"
FOLD_HISTORY = """
    select {columns}
    from sorted_rows
    where occurred_at < getvariable('starts_at')
"""
FOLD_CASES = """
    with cases as (from test_cases where fold = {fold}),

    histories as (
        select user_id, list(item_id order by user_position) as items, list(occurred_at order by user_position) as times
        from sorted_rows
        semi join cases using (user_id)
        group by user_id
    )

    select
        case_id,
        {user_id} as user_id,
        as_of,
        {as_array}(items[:history_rows]) as history,
        {as_array}(times[:history_rows]) as history_at
    from cases
    inner join histories using (user_id)
    order by as_of, history_rows, case_id
"""


@dataclass(frozen=True)
class Written:
    # A line about each file.
    files: list[str]
    # The column by which lists for this split are matched to its cases.
    list_key: str


def write_split(connection: duckdb.DuckDBPyConnection, folder: Path, file_format: str, facts: Facts) -> Written:
    """`facts` are the rows of run_settings."""
    text: Callable[[str], str] = as_plain_cell if file_format == "csv" else str
    segments, value = json.loads(facts.get("recaudit_segments") or "[]"), facts.get("recaudit_value")
    fields = {"columns": history_columns(segments, value, text), "user_id": text("user_id")}
    fields["as_array"] = "to_json" if file_format == "csv" else ""

    def write(query: str, name: str, what: str, fold: int = 1) -> str:
        rows = write_table(connection, query.format(**fields, fold=fold), folder / f"{name}.{file_format}")
        return f"{name}.{file_format}: {rows:,} {what}"

    if not connection.sql("from split_summary where split = 'backtest'").fetchall():
        files = [write(HISTORY, "history", "rows to fit on"), write(TEST_USERS, "test_users", "users to recommend for")]
        return Written(files, "user_id")
    files = []
    connection.execute(SORT_ONCE)
    for (fold,) in connection.sql("select distinct fold from test_cases order by fold").fetchall():
        connection.execute(FOLD_START, [fold])
        files.append(write(FOLD_HISTORY, f"fold={fold}/history", "rows to fit on", fold))
        files.append(write(FOLD_CASES, f"fold={fold}/cases", "cases to recommend for", fold))
    return Written(files, "case_id")


def write_table(connection: duckdb.DuckDBPyConnection, query: str, path: Path) -> int:
    path.parent.mkdir(exist_ok=True)
    [(rows,)] = connection.execute(f"copy ({query}) to ? ({FILE_OPTIONS[path.suffix[1:]]})", [str(path)]).fetchall()
    return int(rows)


def as_plain_cell(column: str) -> str:
    """A space keeps a spreadsheet from running an id as a formula, and is dropped when the id is read back."""
    is_formula = f"regexp_matches({column}, '^[-+=@\\t\\r]') and not regexp_full_match({column}, '-[0-9]+')"
    return f"case when {is_formula} then ' ' || {column} else {column} end"
