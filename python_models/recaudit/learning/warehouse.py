"""Between the dbt Python models and the learning code: DuckDB relations in, Arrow tables out."""

import json
import traceback
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
from dbt.adapters.events.logging import AdapterLogger
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from recaudit.learning.errors import LearningError
from recaudit.learning.models import is_installed
from recaudit.learning.plan import FITS, kept_lists, learn
from recaudit.learning.store import Store


def fits(
    session: DuckDBPyConnection,
    settings: DuckDBPyRelation,
    plan: DuckDBPyRelation,
    rows: DuckDBPyRelation,
    cases: DuckDBPyRelation,
    say: Callable[[str], None] | None = None,
) -> pa.Table:
    """The fits, or one row whose `problem` says why there are none."""

    def rows_of(run_key: int) -> pa.Table:
        return (
            rows.filter(f"run_key = {run_key}")
            .select("* exclude (run_key)")
            .order("user_key, read_order")
            .to_arrow_table()
        )

    logger, problem = AdapterLogger("recaudit"), None
    values = {name: json.loads(value) for name, value in settings.select("name, value").fetchall()}
    jobs = plan.to_arrow_table()
    jobs = jobs.filter([not job["is_optional"] or is_installed(job["model"]) for job in jobs.to_pylist()])
    try:
        table = learn(values, jobs, cases.to_arrow_table(), rows_of, _store(session), say or logger.info)
    except LearningError as error:
        logger.debug(traceback.format_exc())
        table, problem = pa.Table.from_pylist([{}], FITS), str(error)
    return table.append_column("problem", pa.repeat(pa.scalar(problem, pa.string()), len(table)))


def lists(session: DuckDBPyConnection, fits: DuckDBPyRelation) -> pa.Table:
    return kept_lists(fits.to_arrow_table(), _store(session))


def _store(session: DuckDBPyConnection) -> Store:
    [(path,)] = session.sql("select path from duckdb_databases() where database_name = current_database()").fetchall()
    return Store(Path(f"{path or 'recaudit.duckdb'}.fits"))
