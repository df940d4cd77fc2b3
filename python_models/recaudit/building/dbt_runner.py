"""One dbt command, in this process, that leaves no file but its database."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt_common.events.base_types import EventMsg

from recaudit.building.manifests import parsed_project
from recaudit.building.outcome import Outcome
from recaudit.building.overhead import without_idle_work
from recaudit.building.variables import Variables, for_dbt, read_while_parsing
from recaudit.project import PROJECT

# dbt's flags and the environment belong to the whole process.
_ONE_AT_A_TIME = threading.Lock()


def run_dbt(
    arguments: Sequence[str],
    variables: Variables,
    database: Path,
    listen: Callable[[EventMsg], None],
    *,
    engine: str = "duckdb",
    target_path: Path | None = None,
) -> Outcome:
    """Raises Error only if the project can't be parsed: the outcome says whether the command failed."""
    environment = {"RECAUDIT_DB": str(database), "RECAUDIT_INPUT": "", "RECAUDIT_ITEMS": ""}
    with _ONE_AT_A_TIME, _environment(environment), tempfile.TemporaryDirectory(prefix="recaudit-dbt-") as scratch:
        # dbt's log file and compiled SQL would keep any credential in the log's address.
        options = [
            *("--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT), "--profile", "recaudit"),
            *("--target", engine, "--target-path", str(target_path or scratch), "--log-path", scratch),
            *("--log-level", "none", "--log-level-file", "none", "--no-use-colors"),
            *("--no-write-json", "--no-send-anonymous-usage-stats"),
        ]

        def invoke(command: Sequence[str], given: Variables, manifest: Manifest | None) -> Outcome:
            outcome = Outcome()
            try:
                runner = dbtRunner(manifest, callbacks=[outcome.listen, listen])
                outcome.result = runner.invoke([*command, *options, "--vars", for_dbt(given)])
            finally:
                _release_database()
            if isinstance(outcome.result.exception, KeyboardInterrupt):
                raise KeyboardInterrupt
            return outcome

        def parse() -> Manifest:
            parsed = invoke(["parse", "--no-partial-parse"], early, None).checked().result.result
            assert isinstance(parsed, Manifest)
            return parsed

        early = read_while_parsing(variables)
        with without_idle_work(), parsed_project([engine, database.name, early], parse) as manifest:
            return invoke(arguments, variables, manifest)


@contextmanager
def _environment(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)


def _release_database() -> None:
    # dbt-duckdb keeps its connection, and with it the file's lock, for the life of the process.
    if environment := DuckDBConnectionManager._ENV:
        environment.close()
    DuckDBConnectionManager.close_all_connections()
