"""Tables in memory as inputs. dbt reads them from Parquet, as it would the user's own file."""

import os
from pathlib import Path
from typing import Any

import duckdb

from recaudit.errors import Error


def as_path(given: Any, what: str, file: Path) -> str | None:
    """A path as it is, or `file` once the table is written there."""
    if given is None or isinstance(given, str | os.PathLike):
        return None if given is None else os.fspath(given)
    if not hasattr(given, "__arrow_c_stream__"):
        kind = type(given).__name__
        raise Error(f"{what} is a {kind}, but must be a path, or a pandas, Polars or Arrow table. Collect a lazy one.")
    import pandas as pd
    import pyarrow as pa

    file.parent.mkdir(exist_ok=True)
    try:
        table = pa.table(_columns(given) if isinstance(given, pd.DataFrame) else given)
        with duckdb.connect() as connection:
            connection.from_arrow(table).write_parquet(str(file))
    except (pa.ArrowException, duckdb.Error, ValueError) as error:
        raise Error(f"{what} can't be read: {error}. Pass only the columns that are needed.") from None
    return str(file)


def _columns(frame: Any) -> dict[str, Any]:
    import pyarrow as pa

    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named_levels) if named_levels else frame
    if frame.columns.has_duplicates:
        raise ValueError(f"two columns are called {frame.columns[frame.columns.duplicated()][0]}")
    columns = {}
    for name, column in frame.items():
        try:
            columns[str(name)] = pa.array(column, from_pandas=True)
        except pa.ArrowException, OverflowError:
            # A column of objects can mix numbers and text, as ids from a spreadsheet do.
            columns[str(name)] = pa.array(column.astype("string"))
    return columns
