"""`recaudit recommend`: each user's next list, to serve."""

from pathlib import Path

import click
import duckdb

from recaudit.building.database import sole_use
from recaudit.building.next_lists import NextLists, next_lists
from recaudit.commands import terminal
from recaudit.commands.options import database_option
from recaudit.commands.split_files import FILE_OPTIONS, as_plain_cell, write_table
from recaudit.errors import Error
from recaudit.results.files import describe, latest_results
from recaudit.text import printable

TABLE = "next_lists"


@click.command()
@click.option("--model", metavar="NAME", help="A built-in model of the last build.  [default: the best of them]")
@click.option("--k", type=click.IntRange(1, 1000), help="The length of a list.  [default: the build's largest]")
@click.option("--to", metavar="FILE", help=f"A .csv or .parquet file.  [default: the table {TABLE} in --db]")
@click.option("--verbose", "-v", count=True, help="Show dbt's own log.")
@database_option
def recommend(model: str | None, k: int | None, to: str | None, verbose: int, database: Path) -> None:
    """Write each user's next list.

    The model is fitted on the whole log of the last build, with the parameters that were tuned there.
    """
    results, warning = latest_results(database)
    terminal.warn(warning)
    file = Path(to).expanduser() if to else None
    if file and file.suffix[1:] not in FILE_OPTIONS:
        raise Error(f"Can't write to {to}: its name must end in .csv or .parquet.")
    if not file and (not database.exists() or describe(database).is_copy):
        raise Error(f"{database} is not a build's own database, so it can't take a table. Name a file in --to.")
    with next_lists(results, model, k, verbose) as lists:
        try:
            rows = _write_file(lists, file) if file else _write_table(lists, database)
        except (OSError, duckdb.IOException) as error:
            raise Error(f"Can't write to {to or database}: {error}") from None
    click.echo(
        printable(f"Wrote {rows:,} rows of {lists.model}'s lists to {to or f'the table {TABLE} in {database}'}.")
    )


def _write_file(lists: NextLists, file: Path) -> int:
    cells = ", ".join(f"{as_plain_cell(name)} as {name}" for name in ("user_id", "item_id"))
    query = f"select * replace ({cells}) from ({lists.query})" if file.suffix == ".csv" else lists.query
    return write_table(lists.connection, query, file)


def _write_table(lists: NextLists, database: Path) -> int:
    with sole_use(database), duckdb.connect(database) as connection:
        connection.register("made", lists.connection.sql(lists.query).to_arrow_reader())
        [(rows,)] = connection.execute(f"create or replace table {TABLE} as from made").fetchall()
    return int(rows)
