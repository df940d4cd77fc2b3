"""`recaudit show`: a result table, the answer or the methods, in a form to read or to paste."""

import csv
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import click
import duckdb

from recaudit.commands import terminal
from recaudit.commands.options import database_option
from recaudit.commands.split_files import as_plain_cell
from recaudit.results import answer, leaderboard, methods
from recaudit.results.files import ResultFile, latest_results
from recaudit.results.queries import table_names
from recaudit.results.results import Results, require_table
from recaudit.results.sheets import Sheet, as_latex, as_markdown
from recaudit.text import printable

MOST_ROWS = 1000


@click.command()
@click.argument("table", default="answer")
@click.option("--format", "style", type=click.Choice(["text", "csv", "markdown", "latex"]), default="text")
@click.option("--limit", type=click.IntRange(1), help=f"The most rows.  [default: all in CSV, else {MOST_ROWS}]")
@database_option
def show(table: str, style: str, limit: int | None, database: Path) -> None:
    """Write a result table of the last build.

    TABLE is `leaderboard`, `findings` or any other that `show tables` lists. `methods` is a paragraph on the protocol,
    for a paper. Without TABLE, what the build printed is shown again.
    """
    file, warning = latest_results(database)
    terminal.warn(warning)
    with file.connect() as connection:
        if table == "tables":
            click.echo("\n".join(table_names(connection)))
        elif table == "methods":
            click.echo(_prose(methods.paragraph(connection, file.settings), style))
        elif (table, style) == ("answer", "text"):
            click.echo(Results(file).summary(terminal.width()))
        elif (table, style) == ("findings", "text"):
            click.echo(answer.as_text(answer.findings(connection), terminal.width()))
        else:
            require_table(table, table_names(connection))
            if style == "csv":
                _write_csv(_rows(connection, table, file), limit)
            else:
                click.echo(_laid_out(_sheet(connection, table, file, limit or MOST_ROWS), style))


def _prose(text: str, style: str) -> str:
    escape = {"markdown": as_markdown, "latex": as_latex}.get(style, printable)
    return textwrap.fill(escape(text), terminal.width(), break_long_words=False, break_on_hyphens=False)


def _rows(connection: duckdb.DuckDBPyConnection, table: str, file: ResultFile) -> duckdb.DuckDBPyRelation:
    if table != "leaderboard":
        return connection.table(table)
    standings = leaderboard.with_standings(connection, file.primary_metric)
    return standings.select(f"* exclude standing, standing['{file.primary_metric}'] as against_best_baseline")


def _sheet(connection: duckdb.DuckDBPyConnection, table: str, file: ResultFile, limit: int) -> Sheet:
    is_ranking, rows = table == "leaderboard", connection.table(table)
    sheet = leaderboard.whole(connection, file.primary_metric) if is_ranking else Sheet.of(rows.limit(limit))
    if len(rows) > limit:
        terminal.warn(f"These are {limit:,} of {len(rows):,} rows. Raise --limit, or use --format csv.")
    return replace(sheet, rows=sheet.rows[:limit])


def _laid_out(sheet: Sheet, style: str) -> str:
    return (
        sheet.text(terminal.width()) if style == "text" else sheet.markdown() if style == "markdown" else sheet.latex()
    )


def _write_csv(rows: duckdb.DuckDBPyRelation, limit: int | None) -> None:
    columns = [(f'"{name}"', kind) for name, kind in zip(rows.columns, rows.types, strict=True)]
    cells = [f"{as_plain_cell(name)} as {name}" if kind == "VARCHAR" else name for name, kind in columns]
    plain = (rows.limit(limit) if limit else rows).select(", ".join(cells))
    # A file keeps each character of an id, but a terminal would obey some.
    shown = printable if sys.stdout.isatty() else str
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(rows.columns)
    for batch in plain.to_arrow_reader(10_000):
        for row in batch.to_pylist():
            writer.writerow(shown(cell) if isinstance(cell, str) else cell for cell in row.values())
