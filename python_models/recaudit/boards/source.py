"""A published copy, opened for the boards."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
from dbt_charts._engine import CompiledBoard
from dbt_charts.cli.filesystem_project import FilesystemProject
from dbt_charts.core.execute.env import ExecEnv, build_exec_env, close_env

from recaudit.boards.colours import model_colours
from recaudit.boards.older_copies import up_to_date
from recaudit.project import PROJECT
from recaudit.results.queries import records

OPENING = Path(__file__).with_name("opening.sql").read_text("utf-8")
ANSWER = "select section, list(sentence_without_ids order by position) from answer group by all order by min(position)"


@dataclass(frozen=True)
class Source:
    project: FilesystemProject
    env: ExecEnv
    answer: dict[str, list[str]]
    log: dict[str, Any]
    colours: dict[str, str]
    # Boards by their definitions, since compiling one takes about as long as drawing it.
    compiled: dict[str, CompiledBoard] = field(default_factory=dict)


@contextmanager
def open_source(copy: Path) -> Iterator[Source]:
    """For a process of its own, since dbt Charts takes the file's name from the environment."""
    with TemporaryDirectory(prefix="recaudit-boards-") as scratch:
        file = up_to_date(copy.resolve(), Path(scratch))
        with duckdb.connect(f"duckdb:{file}", read_only=True) as connection:
            answer = dict(connection.sql(ANSWER).fetchall())
            [log] = records(connection.sql(OPENING))
            colours = model_colours(dict(connection.sql("select model, in_words from model_names").fetchall()))
        os.environ["RECAUDIT_COPY"] = str(file)
        project = FilesystemProject(PROJECT)
        env = build_exec_env(project)
        try:
            yield Source(project, env, answer, log, colours)
        finally:
            close_env(env)
