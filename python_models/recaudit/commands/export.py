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
from recaudit.commands.split_files import FILE_OPTIONS, write_split

WORK = "main_recaudit_work"
PATH_ARGUMENTS = {"recaudit_input": "INPUT", "recaudit_items": "ITEMS"}
LIST_SETTINGS = ["recommendations", "recommendations_relation", "split_id"]


def export(database: Path, root: Path, file_format: str) -> str:
    """Write the split's files, remember the split in the database, and say what to do next."""
    with duckdb.connect(database) as connection:
        [(split_id,)] = connection.sql("select split_id from split_summary where cohort = 'all'").fetchall()
        # A folder per split, so that a new split never lies beside lists that were made for an old one.
        folder = root / split_id
        folder.mkdir(parents=True, exist_ok=True)
        written = write_split(connection, folder, file_format)
        variables = {**given_vars(connection), "recaudit_split_id": split_id}
        (folder / "vars.json").write_text(json.dumps(variables, indent=2) + "\n")
        connection.execute(f"create or replace table {WORK}.recaudit_last_export as select ? as split_id", [split_id])
    lists = folder / f"my_model.{file_format}"
    return (
        f"Exported split {split_id} to {folder}:\n"
        + "".join(f"  {file}\n" for file in written.files)
        + "  vars.json: the vars that give this split\n"
        f"Write your lists ({written.list_key}, item_id, and rank or score) to {lists}, then score them with:\n\n"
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
