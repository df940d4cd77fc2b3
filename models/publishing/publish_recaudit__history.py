import json
import shutil
import tempfile
from pathlib import Path

import duckdb

HISTORY = "from builds inner join score_history using (build_id)"
AS_ROWS = "select unnest(from_json($1, $2), recursive := true), null::text as problem"


def model(dbt, session):
    [(task,)] = session.sql("select getvariable('recaudit_task')").fetchall()
    path, problem = json.loads(task)["path"], None
    try:
        if path and Path(path).expanduser().exists() and (history := history_of(Path(path).expanduser())):
            return session.sql(AS_ROWS, params=history)
    except (OSError, duckdb.Error) as error:
        problem = f"Can't read the history of builds in {path}. Move that file away, and build again. {error}"
    return session.sql("select cast($1 as text) as problem where $1 is not null", params=[problem])


def history_of(copy):
    try:
        return read(copy)
    except (duckdb.IOException, duckdb.ConnectionException):
        # A client holds the file's lock.
        with tempfile.TemporaryDirectory(prefix=f".{copy.name}.draft-", dir=copy.parent) as folder:
            return read(shutil.copyfile(copy, Path(folder, "earlier.duckdb")))


def read(copy):
    """As JSON, with its types, which is quick to hand from one connection to another. Format 1 has no history."""
    with duckdb.connect(f"duckdb:{copy}", read_only=True) as connection:
        if not connection.sql("from duckdb_tables() where table_name = 'builds'").fetchall():
            return None
        history = connection.sql(HISTORY)
        [(rows,)] = history.set_alias("history").aggregate("to_json(list(history))").fetchall()
        return rows and [rows, json.dumps([dict(zip(history.columns, map(str, history.types), strict=True))])]
