"""Small results as Python values."""

from typing import Any

import duckdb


def records(table: duckdb.DuckDBPyRelation) -> list[dict[str, Any]]:
    return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]


def table_names(connection: duckdb.DuckDBPyConnection) -> list[str]:
    return [name for (name,) in connection.sql("show tables").fetchall()]
