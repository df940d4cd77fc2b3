"""What `make dashboard` and `make report` share: the published copy, and dbt Charts reading it."""

import os
import sys
from pathlib import Path
from typing import NoReturn

import duckdb
import yaml

from recaudit.commands.database import database_path

NEWEST_FORMAT = 2


def published_copy() -> Path:
    """The copy that FROM names, else the one that a build with these VARS writes."""
    variables = yaml.safe_load(os.environ.get("RECAUDIT_VARS") or "{}")
    database = database_path()
    given = os.environ.get("RECAUDIT_FROM") or variables.get("recaudit_publish_to")
    copy = Path(given or database.with_name(f"{database.stem}_published.duckdb")).expanduser()
    if not copy.is_file():
        sys.exit(f"There is no published copy at {copy}. Run `make build` first, or name a copy in FROM.")
    try:
        with duckdb.connect(copy, read_only=True) as connection:
            [(version,)] = connection.sql("select version from recaudit_format").fetchall()
    except duckdb.Error as error:
        if "Could not set lock" in str(error):
            sys.exit(f"A SQL client has {copy} open for writing. Close it, or open it read-only.")
        sys.exit(f"{copy} is not a published copy. Name the file that `make build` prints at its end.")
    if version > NEWEST_FORMAT:
        sys.exit(f"{copy} is in format {version}, and these boards read up to {NEWEST_FORMAT}. Update recaudit.")
    return copy


def become_dct(*arguments: str) -> NoReturn:
    """Replace this process with dbt Charts, so that Ctrl-C and the exit status are its own."""
    dct = str(Path(sys.executable).with_name("dct"))
    environment = {**os.environ, "RECAUDIT_COPY": str(published_copy().resolve())}
    os.execve(dct, [dct, "--no-send-anonymous-usage-stats", *arguments, "--no-cache"], environment)
