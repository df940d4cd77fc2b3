"""`recaudit report` and `recaudit dashboard`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from recaudit.building.variables import from_yaml
from recaudit.commands import terminal
from recaudit.commands.options import database_option
from recaudit.results import boards
from recaudit.results.files import latest_results, published_copy
from recaudit.text import printable


def _copy_options[Command: Callable[..., Any]](command: Command) -> Command:
    named = click.option("--from", "copy", metavar="FILE", envvar="RECAUDIT_FROM", help="A published copy to show.")
    # `make` builds with these first, and on Spark nothing else says where that build published.
    variables = click.option("--vars", "yaml_text", default="", envvar="RECAUDIT_VARS", hidden=True)
    return named(variables(database_option(command)))


@click.command()
@click.option("--to", metavar="FILE", default="report.html", envvar="RECAUDIT_TO", show_default=True)
@_copy_options
def report(to: str, copy: str | None, yaml_text: str, database: Path) -> None:
    """Write the answer and the boards as one offline HTML document, with no user ids."""
    file = boards.report_file(to)
    boards.write_report(_copy(copy, yaml_text, database), file)
    click.echo(printable(f"Wrote {file}"))


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8321, envvar="RECAUDIT_PORT", show_default=True)
@_copy_options
def dashboard(port: int, copy: str | None, yaml_text: str, database: Path) -> None:
    """Serve the boards to this machine, until Ctrl-C."""
    # dbt Charts takes a second to import, which no other command should wait for.
    from recaudit.boards import server

    shown = _copy(copy, yaml_text, database)
    with server.listen(port) as listener:
        click.echo(printable(f"Showing {shown} at http://{server.HOST}:{port}/ until Ctrl-C."))
        server.serve(shown, listener)


def _copy(given: str | None, yaml_text: str, database: Path) -> Path:
    if named := given or from_yaml(yaml_text).get("recaudit_publish_to"):
        return published_copy(Path(named).expanduser()).path
    file, warning = latest_results(database, published=True)
    terminal.warn(warning)
    return file.path
