"""An option for each var. The project's macros give their kinds and check their values, and docs/vars.md their help."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import click
import yaml

from recaudit.building.database import DEFAULT_DATABASE, database_file
from recaudit.building.variables import from_yaml, prefixed
from recaudit.commands.terminal import option_name
from recaudit.errors import Error
from recaudit.project import PROJECT, macros

METAVARS = {"whole": "N", "mapping": "NAME=VALUE,...", "columns": "ROLE=COLUMN,...", "choice": "NAME"}
NUMBERS = ("whole", "number", "share", "weight")

database_option = click.option(
    "--db",
    "database",
    metavar="FILE",
    default=DEFAULT_DATABASE,
    envvar="RECAUDIT_DB",
    callback=lambda _context, _option, given: database_file(given),
    help=f"The build's DuckDB file.  [default: RECAUDIT_DB, or {DEFAULT_DATABASE}]",
)


def build_options[Command: Callable[..., Any]](command: Command) -> Command:
    """The log, `--vars`, `--db`, `--verbose` and each var. `given_variables` takes all but `--db` and `--verbose`."""
    meanings = _documented()
    options = [
        click.argument("logs", metavar="[LOG]", nargs=-1),
        database_option,
        click.option(
            "--vars",
            "yaml_text",
            metavar="YAML",
            default="",
            envvar="RECAUDIT_VARS",
            help="Vars with their prefix, as dbt takes them. An option wins over these.",
        ),
        click.option("--model", multiple=True, metavar="NAME=FILE.py:CLASS", help="Your own model. Can be repeated."),
        click.option("--verbose", "-v", count=True, help="Show dbt's own log; twice, with its SQL and tracebacks."),
        *(_option(name, spec, meanings.get(name, "")) for name, spec in macros.known_settings().items()),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def given_variables(logs: tuple[str, ...], yaml_text: str, model: tuple[str, ...], **options: Any) -> dict[str, Any]:
    """An option wins over `--vars`, and those over the environment, through which `make` passes its paths."""
    if len(logs) + (options["input"] is not None) > 1:
        raise Error("Give one log. For several files, put a glob in quotes, as in 'logs/*.csv'.")
    known = macros.known_settings()
    inherited = {
        name: os.environ.get(spec["environment"]) or None for name, spec in known.items() if "environment" in spec
    }
    typed = {name: _value(text, known[name]) if isinstance(text, str) else text for name, text in options.items()}
    variables = (
        prefixed(inherited) | from_yaml(yaml_text) | prefixed(typed) | prefixed({"input": logs[0] if logs else None})
    )
    if not model:
        return variables
    named = [text.partition("=")[::2] for text in model]
    if len(dict(named)) < len(named) or not all(address for _, address in named):
        raise Error("Write each --model as NAME=FILE.py:CLASS, with a name of its own.")
    others = variables.get("recaudit_models", {})
    return variables | prefixed({"models": others | dict(named) if isinstance(others, dict) else others})


def as_option(name: str, value: object) -> list[str]:
    """The words that give a var this value."""
    if isinstance(value, bool):
        return [option_name(name if value else f"no_{name}")]
    flow = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=sys.maxsize)
    return [option_name(name), value if isinstance(value, str) else flow.strip()[1:-1]]


def _option[Command: Callable[..., Any]](
    name: str, spec: Mapping[str, Any], meaning: str
) -> Callable[[Command], Command]:
    if spec["kind"] == "boolean":
        return click.option(f"{option_name(name)}/{option_name(f'no_{name}')}", name, default=None, help=meaning)
    metavar = METAVARS.get(spec["kind"], "NUMBER" if spec["kind"] in NUMBERS else spec["kind"].upper())
    return click.option(option_name(name), name, metavar=metavar + ",..." * ("list" in spec), help=meaning)


def _value(text: str, spec: Mapping[str, Any]) -> object:
    """Text that fits no kind stays as it is, for the build to refuse with the rest."""
    is_mapping = spec["kind"] in ("mapping", "columns")
    if not is_mapping and "list" not in spec:
        return _number(text, spec["kind"])
    if text.lstrip().startswith(("{", "[")):
        with suppress(yaml.YAMLError, ValueError):
            return yaml.safe_load(text)
        return text
    if not is_mapping:
        return [_number(part.strip(), spec["kind"]) for part in text.split(",") if text not in ("", "none")]
    # A comma parts two pairs only if a name follows, so that `delim=,` means what it says.
    pairs = [pair.partition("=") for pair in re.split(r", *(?=\w+=)", text)]
    if not all(sign for _, sign, _ in pairs):
        return text
    return {name: {"true": True, "false": False}.get(value, _number(value, "whole")) for name, _, value in pairs}


def _number(text: str, kind: str) -> object:
    for number in (int, float) if kind in NUMBERS else ():
        with suppress(ValueError):
            return number(text)
    return text


def _documented() -> dict[str, str]:
    page = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", (PROJECT / "docs/vars.md").read_text("utf-8"))
    tables = re.findall(r"^\| var \|.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    rows = (row.replace("`", "").split("|")[1:4] for row in "".join(tables).splitlines())
    return {
        name.strip(): meaning.strip() + (f"  [default: {default.strip()}]" if default.strip() else "")
        for names, default, meaning in rows
        for name in names.split(",")
    }
