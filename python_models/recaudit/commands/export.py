"""`recaudit export`: the last build's split without its targets, for a model that is trained elsewhere."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import duckdb

from recaudit.building.database import DEFAULT_DATABASE, sole_use
from recaudit.building.variables import prefixed
from recaudit.commands.options import as_option, database_option
from recaudit.commands.split_files import FILE_OPTIONS, Facts, write_split
from recaudit.commands.terminal import program
from recaudit.driving.objects import is_object
from recaudit.errors import Error
from recaudit.project import PREFIX, WORK, macros
from recaudit.results.files import latest_results, published_copy

# What the next build should not inherit from this one.
LIST_SETTINGS = ["recommendations", "recommendations_relation", "split_id", "served", "lists_new_items"]
TEXT_KINDS = ("text", "choice", "time", "period", "duration")
SCHEMAS = """
    select
        (select min(table_schema) from information_schema.tables where table_name = 'split_summary'),
        (select min(table_schema) from information_schema.tables where table_name = 'recaudit_build_state')
"""


@click.command()
@click.option("--format", "file_format", default="parquet", envvar="RECAUDIT_FORMAT", help="parquet, or csv.")
@click.option("--to", metavar="FOLDER", default="export", envvar="RECAUDIT_TO", show_default=True)
@database_option
def export(file_format: str, to: str, database: Path) -> None:
    """Write the last build's split, to train your own model on.

    --db can also be a host project's database, or a published copy, such as that of a build on Spark.
    """
    if file_format.lower() not in FILE_OPTIONS:
        raise Error(f"The format is {file_format}, but must be parquet or csv.")
    source = _spark_copy(database) or database
    no_split = f"{database} holds no finished build to export. Run `recaudit build` first, or name another in --db."
    if not source.exists():
        raise Error(no_split)
    with _opened(source) as connection:
        [(results, work)] = connection.sql(SCHEMAS).fetchall()
        if results:
            connection.execute("set schema = ?", [results])
        if not results or not _is_finished(connection):
            raise Error(no_split)
        try:
            click.echo(_export(connection, work, database, Path(to).expanduser(), file_format.lower()))
        except (OSError, duckdb.IOException) as error:
            raise Error(f"Can't write to {to}: {error}. Name another folder in --to.") from None


def _spark_copy(database: Path) -> Path | None:
    """Spark leaves nothing here but its published copy."""
    with suppress(Error):
        latest, _ = latest_results(database)
        if latest.settings.get("engine") == "spark":
            return latest.path
    return None


@contextmanager
def _opened(file: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A copy is only read, since clients may have it open."""
    try:
        opened = published_copy(file).connect()
    except Error:
        with sole_use(file), duckdb.connect(file) as connection:
            yield connection
    else:
        with opened as connection:
            yield connection


def _export(
    connection: duckdb.DuckDBPyConnection, work: str | None, database: Path, root: Path, file_format: str
) -> str:
    """Write the split's files, remember the split in a working database, and say what to do next."""
    [(split_id,)] = connection.sql("select split_id from split_summary where cohort = 'all'").fetchall()
    facts = dict(connection.sql("select var, value from run_settings").fetchall())
    # A folder per split, so that a new split never lies beside lists that were made for an old one.
    folder = root / split_id
    folder.mkdir(parents=True, exist_ok=True)
    written = write_split(connection, folder, file_format, facts)
    settings = {**_given_settings(connection, work, facts), "split_id": split_id}
    (folder / "vars.json").write_text(json.dumps(prefixed(settings), indent=2) + "\n")
    if work:
        connection.execute(f'create or replace table "{work}".recaudit_last_export as select ? as split_id', [split_id])
    lists = folder / f"my_model.{file_format}"
    settings["recommendations"] = str(lists)
    is_hosted = work not in (None, WORK) or connection.sql("select current_schema() != 'main'").fetchall() == [(True,)]
    return (
        f"Exported split {split_id} to {folder}:\n"
        + "".join(f"  {file}\n" for file in written.files)
        + "  vars.json: the vars that give this split\n"
        f"Write your lists ({written.list_key}, item_id, and rank or score) to {lists}, then score them with:\n\n"
        + (_dbt_command(settings) if is_hosted else _build_command(settings, database, facts, is_copy=not work))
    )


def _is_finished(connection: duckdb.DuckDBPyConnection) -> bool:
    """After a build that stopped, the settings and the split may come from different builds."""
    try:
        return bool(connection.sql("from run_settings where var = 'build_finished' and value = 'true'").fetchall())
    except duckdb.CatalogException:
        return False


def _given_settings(connection: duckdb.DuckDBPyConnection, work: str | None, facts: Facts) -> dict[str, Any]:
    if work:
        stored = connection.sql(f'select name, value from "{work}".int_recaudit__settings where is_given').fetchall()
        given = {name: json.loads(value) for name, value in stored}
    else:
        known, given = macros.known_settings(), {}
        for name in (facts.get("given") or "").split():
            text, is_text = facts[PREFIX + name], known[name]["kind"] in TEXT_KINDS and "list" not in known[name]
            given[name] = text if is_text else json.loads(text)
    # Of the own models, only a class in a file can be run again.
    models = {name: address for name, address in given.get("models", {}).items() if not is_object(address)}
    gone = {name for (name,) in connection.sql("select model from list_checks").fetchall()} - models.keys()
    dropped = LIST_SETTINGS + ["models"] * (not models)
    dropped += ["incumbent", "must_beat_incumbent"] * (given.get("incumbent") in gone)
    return {name: value for name, value in (given | {"models": models}).items() if name not in dropped}


def _build_command(settings: dict[str, Any], database: Path, facts: Facts, *, is_copy: bool) -> str:
    words = [word for name, value in settings.items() for word in as_option(name, value)]
    words += ["--engine", "spark"] if facts.get("engine") == "spark" else []
    if is_copy:
        database = database.with_stem(database.stem.removesuffix("_published"))
    words += [] if database == Path(DEFAULT_DATABASE) else ["--db", str(database)]
    return f"{program()} build {shlex.join(words)}"


def _dbt_command(settings: dict[str, Any]) -> str:
    return f"dbt build --select +package:recaudit --vars {shlex.quote(json.dumps(prefixed(settings)))}"
