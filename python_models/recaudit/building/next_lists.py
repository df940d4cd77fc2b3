"""Each user's next list from a built-in model, made by the same SQL and Python as the lists that were scored.

The log gets one made-up row for each user, just after its end. A backtest from that instant fits on every real row.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import duckdb

from recaudit.building.database import DEFAULT_DATABASE
from recaudit.building.variables import prefixed
from recaudit.errors import Error
from recaudit.project import PREFIX, macros
from recaudit.results.files import ResultFile
from recaudit.results.queries import table_names

# The vars that define a model. The log's filters and the order of its ties are already in `splits`.
TEXT_SETTINGS = ["repeats", "period"]
JSON_SETTINGS = ["exclude_seen", "recent_periods", "decay_weights", "seed", "ks"]

RANKED_MODELS = """
    select model from leaderboard
    where cohort = 'all' and kind != 'own' and k = (select max(k) from leaderboard)
    order by {metric} desc, model
"""
# Stray rows don't move the end of the log.
LOG_END = "select coalesce((select max(as_of) from trending_items), (select max(occurred_at) from splits))"
LOG = """
    copy (
        with known as (select user_id, item_id, occurred_at, user_position from splits where occurred_at < $as_of)

        from known
        union all
        select user_id, $placeholder, $as_of, max(user_position) + 1 from known group by user_id
    ) to $path (format parquet)
"""
PLACEHOLDER = "the item that this user picks next"
COLUMNS = {"user": "user_id", "item": "item_id", "time": "occurred_at", "sequence": "user_position"}
TUNED = "select parameters, epochs from model_runs where cohort = 'all' and experiment = 'none' and model = ? limit 1"
WINDOW = "select window_seconds from popularity_windows where cohort = 'all' and is_chosen"
LISTS = """
    select user_id, rank, item_id, model, timestamp '{as_of}' as as_of
    from recommendations
    where model = '{model}'
    order by length(user_id), user_id, rank
"""


@dataclass(frozen=True)
class NextLists:
    model: str
    connection: duckdb.DuckDBPyConnection
    query: str


@contextmanager
def next_lists(results: ResultFile, model: str | None, k: int | None, verbose: int = 0) -> Iterator[NextLists]:
    """Without a `model`, the best built-in one."""
    from recaudit.building.dbt_runner import run_dbt
    from recaudit.building.neural import require_torch
    from recaudit.building.progress import watching

    with tempfile.TemporaryDirectory(prefix="recaudit-") as folder:
        log, database = Path(folder, "log.parquet"), Path(folder, DEFAULT_DATABASE)
        with results.connect() as connection:
            model = _scored_model(connection, results, model)
            [(last_at,)] = connection.sql(LOG_END).fetchall()
            as_of = last_at + timedelta(microseconds=1)
            connection.execute(LOG, {"as_of": as_of, "placeholder": PLACEHOLDER, "path": str(log)})
            settings = _model_settings(connection, results, model) | _replay_settings(log, as_of)
        variables = prefixed(settings | ({} if k is None else {"ks": [k]}))
        require_torch(variables)
        with watching(verbose, will_fit=True) as listen:
            run_dbt(["run", "--select", "+recaudit__recommendations"], variables, database, listen).checked()
        with duckdb.connect(database) as connection:
            yield NextLists(model, connection, LISTS.format(as_of=as_of, model=model))


def _scored_model(connection: duckdb.DuckDBPyConnection, results: ResultFile, model: str | None) -> str:
    ranked = connection.sql(RANKED_MODELS.format(metric=results.primary_metric)).fetchall()
    scored = [name for (name,) in ranked if name in macros.built_in_models()]
    if model is not None and model not in scored:
        raise Error(
            f"The last build scored no built-in model {model}. It has {', '.join(scored)}. "
            "For another, build with it first, which tunes it."
        )
    return str(model or scored[0])


def _model_settings(connection: duckdb.DuckDBPyConnection, results: ResultFile, model: str) -> dict[str, Any]:
    settings: dict[str, Any] = {name: results.settings[PREFIX + name] for name in TEXT_SETTINGS}
    settings |= {name: json.loads(results.settings[PREFIX + name] or "null") for name in JSON_SETTINGS}
    is_baseline = macros.built_in_models()[model]["kind"] == "popularity"
    settings |= {"baselines": [model if is_baseline else "most_pop"], "learned_models": [] if is_baseline else [model]}
    for (seconds,) in connection.sql(WINDOW).fetchall() if "popularity_windows" in table_names(connection) else []:
        settings["tuned_window"] = f"{seconds} seconds"
    for parameters, epochs in connection.execute(TUNED, [model]).fetchall():
        fixed_epochs = {"epochs": epochs, "validate_every": epochs} if epochs else {}
        settings["model_params"] = {model: json.loads(parameters) | fixed_epochs}
    return settings


def _replay_settings(log: Path, as_of: datetime) -> dict[str, Any]:
    return {"input": log, "columns": COLUMNS, "test_from": as_of, "folds": 1, "tuning_trials": 0}
