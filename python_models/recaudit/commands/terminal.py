"""What the subcommands share in talking to the user."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import click

from recaudit.project import PREFIX, macros
from recaudit.results.results import WIDTH
from recaudit.text import printable


def program() -> str:
    """How to run this very command again, as from a virtual environment that is not active."""
    if Path(sys.argv[0]).stem != "recaudit":
        return f"{shlex.quote(sys.executable)} -m recaudit"
    return "recaudit" if shutil.which("recaudit") == sys.argv[0] else shlex.quote(sys.argv[0])


def width() -> int:
    return max(40, min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns - 1))


def warn(message: str | None) -> None:
    if message:
        click.echo(printable(message), err=True)


def option_name(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def options_hint(message: str) -> str:
    """Messages are the same under dbt, so they name vars."""
    named = [name for name in re.findall(rf"\b{PREFIX}(\w+)", message) if name in macros.known_settings()]
    return f"Each var is an option: {PREFIX}{named[0]} is {option_name(named[0])}." if named else ""
