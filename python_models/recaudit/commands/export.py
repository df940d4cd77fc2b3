"""`recaudit export`: the last build's split without its targets, for a model that is trained elsewhere."""

import json
import shlex
from pathlib import Path
from typing import Any

import click
import duckdb

from recaudit.building.database import DEFAULT_DATABASE, sole_use
from recaudit.building.variables import prefixed
from recaudit.commands.options import as_option, database_option
from recaudit.commands.split_files import FILE_OPTIONS, write_split
from recaudit.commands.terminal import program
from recaudit.errors import Error
from recaudit.project import WORK

LIST_SETTINGS = ["recommendations", "recommendations_relation", "split_id"]


@click.command()
@click.option("--format", "file_format", default="parquet", envvar="RECAUDIT_FORMAT", help="parquet, or csv.")
@click.option("--to", metavar="FOLDER", default="export", envvar="RECAUDIT_TO", show_default=True)
@database_option
def export(file_format: str, to: str, database: Path) -> None:
    """Write the last build's split, to train your own model on."""
    if file_format.lower() not in FILE_OPTIONS:
        raise Error(f"The format is {file_format}, but must be parquet or csv.")
    no_split = f"{database} holds no finished build to export. Run `recaudit build` first, or name another in --db."
    if not database.exists():
        raise Error(no_split)
    with sole_use(database), duckdb.connect(database) as connection:
        if not _is_finished(connection):
            raise Error(no_split)
        try:
            click.echo(_export(connection, database, Path(to).expanduser(), file_format.lower()))
        except (OSError, duckdb.IOException) as error:
            raise Error(f"Can't write to {to}: {error}. Name another folder in --to.") from None


def _export(connection: duckdb.DuckDBPyConnection, database: Path, root: Path, file_format: str) -> str:
    """Write the split's files, remember the split in the database, and say what to do next."""
    [(split_id,)] = connection.sql("select split_id from split_summary where cohort = 'all'").fetchall()
    # A folder per split, so that a new split never lies beside lists that were made for an old one.
    folder = root / split_id
    folder.mkdir(parents=True, exist_ok=True)
    written = write_split(connection, folder, file_format)
    settings = {**_given_settings(connection), "split_id": split_id}
    (folder / "vars.json").write_text(json.dumps(prefixed(settings), indent=2) + "\n")
    connection.execute(f"create or replace table {WORK}.recaudit_last_export as select ? as split_id", [split_id])
    lists = folder / f"my_model.{file_format}"
    return (
        f"Exported split {split_id} to {folder}:\n"
        + "".join(f"  {file}\n" for file in written.files)
        + "  vars.json: the vars that give this split\n"
        f"Write your lists ({written.list_key}, item_id, and rank or score) to {lists}, then score them with:\n\n"
        + _build_command({**settings, "recommendations": str(lists)}, database)
    )


def _is_finished(connection: duckdb.DuckDBPyConnection) -> bool:
    """After a build that stopped, the settings and the split may come from different builds."""
    try:
        return bool(connection.sql(f"from {WORK}.recaudit_build_state where finished").fetchall())
    except duckdb.CatalogException:
        return False


def _given_settings(connection: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    settings = connection.sql(f"select name, value from {WORK}.int_recaudit__settings where is_given").fetchall()
    return {name: json.loads(value) for name, value in settings if name not in LIST_SETTINGS}


def _build_command(settings: dict[str, Any], database: Path) -> str:
    words = [word for name, value in settings.items() for word in as_option(name, value)]
    words += [] if database == Path(DEFAULT_DATABASE) else ["--db", str(database)]
    return f"{program()} build {shlex.join(words)}"
