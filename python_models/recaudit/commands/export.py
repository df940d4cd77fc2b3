"""`make export`: the last build's split without its targets, for a model that is trained elsewhere."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any

import duckdb
import yaml

from recaudit.commands.database import database_path, sole_use

WORK = "main_recaudit_work"
FILE_OPTIONS = {"parquet": "format parquet", "csv": "format csv, header"}
PATH_ARGUMENTS = {"recaudit_input": "INPUT", "recaudit_items": "ITEMS"}
LIST_SETTINGS = ["recommendations", "recommendations_relation", "split_id"]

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


def export(database: Path, root: Path, file_format: str) -> str:
    """Write the split's files, remember the split in the database, and say what to do next."""
    with duckdb.connect(database) as connection:
        [(split_id,)] = connection.sql("select split_id from split_summary where cohort = 'all'").fetchall()
        # A folder per split, so that a new split never lies beside lists that were made for an old one.
        folder = root / split_id
        folder.mkdir(parents=True, exist_ok=True)
        rows = write_table(connection, HISTORY, folder / f"history.{file_format}")
        users = write_table(connection, TEST_USERS, folder / f"test_users.{file_format}")
        variables = {**given_vars(connection), "recaudit_split_id": split_id}
        (folder / "vars.json").write_text(json.dumps(variables, indent=2) + "\n")
        connection.execute(f"create or replace table {WORK}.recaudit_last_export as select ? as split_id", [split_id])
    lists = folder / f"my_model.{file_format}"
    return (
        f"Exported split {split_id} to {folder}:\n"
        f"  history.{file_format}: {rows:,} rows to fit on\n"
        f"  test_users.{file_format}: {users:,} users to recommend for\n"
        "  vars.json: the vars that give this split\n"
        f"Write your lists (user_id, item_id, and rank or score) to {lists}, then score them with:\n\n"
        + scoring_command({**variables, "recaudit_recommendations": str(lists)})
    )


def is_finished(database: Path) -> bool:
    """After a build that stopped, the settings and the split may come from different builds."""
    with duckdb.connect(database) as connection:
        try:
            return connection.sql("select value from run_settings where var = 'build_finished'").fetchall() == [
                ("true",)
            ]
        except duckdb.CatalogException:
            return False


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


def given_vars(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    settings = connection.sql(f"select name, value from {WORK}.int_recaudit__settings where is_given").fetchall()
    return {f"recaudit_{name}": json.loads(value) for name, value in settings if name not in LIST_SETTINGS}


def scoring_command(variables: dict[str, Any]) -> str:
    words = [f"RECAUDIT_DB={shlex.quote(os.environ['RECAUDIT_DB'])}"] if "RECAUDIT_DB" in os.environ else []
    words += ["make", "build"]
    words += [f"{word}={shlex.quote(variables[name])}" for name, word in PATH_ARGUMENTS.items() if name in variables]
    others = {name: value for name, value in variables.items() if name not in PATH_ARGUMENTS}
    text = yaml.safe_dump(others, default_flow_style=True, sort_keys=False, allow_unicode=True, width=sys.maxsize)
    return " ".join([*words, f"VARS={shlex.quote(text.strip())}"])


def main() -> None:
    file_format = os.environ.get("RECAUDIT_FORMAT", "").lower() or "parquet"
    if file_format not in FILE_OPTIONS:
        sys.exit(f"FORMAT is {file_format}, but must be parquet or csv.")
    database = database_path()
    no_split = f"{database} holds no finished build to export. Run `make build` first, or name another in RECAUDIT_DB."
    if not database.exists():
        sys.exit(no_split)
    root = Path(os.environ.get("RECAUDIT_TO") or "export")
    with sole_use(database):
        if not is_finished(database):
            sys.exit(no_split)
        try:
            print(export(database, root, file_format))
        except (OSError, duckdb.IOException) as error:
            sys.exit(f"Can't write to {root}: {error}. Name another folder in TO.")


if __name__ == "__main__":
    main()
