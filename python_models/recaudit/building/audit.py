"""The one way into a build on DuckDB, for the Python call and the command."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from recaudit.building.database import DEFAULT_DATABASE, database_file, sole_use
from recaudit.building.overhead import few_collections, threads_for
from recaudit.building.tables import as_path
from recaudit.building.variables import Variables, prefixed
from recaudit.driving.objects import lent
from recaudit.errors import Error
from recaudit.results.results import Results, open_results


class GateError(Error):
    """The build is whole, but a model failed its `must_beat_` gate. `results` shows why."""

    results: Results | None = None


def audit(
    log: Any = None,
    *,
    items: Any = None,
    recommendations: Any = None,
    models: Mapping[str, Any] | None = None,
    db: str | os.PathLike[str] | None = None,
    verbose: int = False,
    **settings: Any,
) -> Results:
    """Judge recommenders on a log, and audit it. Without a log, the synthetic demo.

    `log`, `items` and `recommendations` are each a path, or a pandas, Polars or Arrow table. `models` maps names to
    objects with `fit` and `recommend`. Every other keyword is a var without its prefix, as in `ks=[10, 20]`.
    Without `db`, the results last as long as the object that is returned.
    `verbose` shows dbt's own log. Bad input raises `Error`, and a failed gate `GateError`.
    """
    with ExitStack() as scratch:
        if db is None:
            folder = tempfile.mkdtemp(prefix="recaudit-")
            scratch.callback(shutil.rmtree, folder)
            db = Path(folder, DEFAULT_DATABASE)
        database = database_file(db)
        inputs = Path(f"{database}.inputs")
        try:
            with sole_use(database), lent(models) as addresses:
                paths = {
                    "input": as_path(log, "The log", inputs / "log.parquet"),
                    "items": as_path(items, "The catalogue", inputs / "items.parquet"),
                    "recommendations": as_path(recommendations, "The own lists", inputs / "my_model.parquet"),
                }
                results = build(prefixed(settings) | prefixed(paths | {"models": addresses}), database, verbose)
        except GateError as error:
            weakref.finalize(error.results, scratch.pop_all().close)
            raise
        weakref.finalize(results, scratch.pop_all().close)
        return results


@few_collections()
def build(variables: Variables, database: Path, verbose: int) -> Results:
    """The caller has sole use of the database."""
    # dbt takes seconds to import, which reading results shouldn't wait for.
    from recaudit.building.dbt_runner import run_dbt
    from recaudit.building.neural import asked_models, require_torch
    from recaudit.building.progress import watching

    require_torch(variables)
    with watching(verbose, will_fit=bool(asked_models(variables))) as listen:
        # The grains test this package, not the log.
        arguments = ["build", "--exclude", "tag:grain", "--threads", str(threads_for(variables))]
        outcome = run_dbt(arguments, variables, database, listen)
    if outcome.failed_only_the_gate:
        error = GateError(outcome.problem)
        error.results = open_results(database)
        raise error
    outcome.checked()
    return open_results(database)
