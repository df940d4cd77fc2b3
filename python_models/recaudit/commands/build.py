"""`recaudit build`, and `recaudit fit`, which Spark needs before it."""

import os
from pathlib import Path
from typing import Any

import click

from recaudit.building import audit
from recaudit.building.database import sole_use
from recaudit.commands import terminal
from recaudit.commands.options import build_options, given_variables
from recaudit.errors import safe_lines
from recaudit.results.results import Results
from recaudit.text import printable


@click.command()
@click.option("--engine", type=click.Choice(["duckdb", "spark"]), default="duckdb", show_default=True)
@build_options
def build(engine: str, database: Path, verbose: int, **options: Any) -> None:
    """Judge recommenders on LOG, and audit it.

    LOG is a file or a quoted glob with a user, an item and a time on each row. Without it, the synthetic demo is
    built. A list is written a,b or `none`, and a mapping name=value,name=value; either can be YAML.

    Exits with 0, with 3 if only a gate, such as --must-beat-popularity, failed, and with 1 if the build did.
    """
    variables = given_variables(**options)
    if engine == "spark":
        from recaudit.building.spark import Spark

        click.echo(safe_lines(Spark(variables, database, verbose).build()))
        return
    try:
        with sole_use(database):
            results = audit.build(variables, database, verbose)
    except audit.GateError as error:
        if error.results:
            _print(error.results, database)
        raise
    _print(results, database)


@click.command()
@build_options
def fit(database: Path, verbose: int, **options: Any) -> None:
    """Fit the learned models for a build on Spark.

    On DuckDB, the build does so itself.
    """
    from recaudit.building.spark import Spark
    from recaudit.building.spark_fit import fit_and_load

    fit_and_load(Spark(given_variables(**options), database, verbose))
    click.echo("The lists are loaded. A build on Spark with the same log and vars scores them.")


def _print(results: Results, database: Path) -> None:
    summary = results.summary(terminal.width())
    copy = os.path.relpath(results.path) if results.path.is_relative_to(Path.cwd()) else results.path
    is_published = results.path != database.absolute()
    places = f"The tables are in {database}" + (f", and for BI tools in {copy}." if is_published else ".")
    more = f"More: {terminal.program()} show findings | show TABLE | report | dashboard"
    click.echo("\n".join(filter(None, [f"{summary}\n", terminal.options_hint(summary), printable(places), more])))
