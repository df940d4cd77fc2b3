"""Lopsided logs build whole in little memory, with no infinity or NaN in any table."""

import duckdb
import pytest
from harness import build

ORDINARY = """
    select 'u' || n % 300 as user, 'i' || (n * n + n // 300) % 211 as item,
        make_timestamp(1600000000000000 + n * 7000000000) as time
    from range(6000) as numbers(n)
"""
ADDED_ROWS = {
    "absurd times": """
        values ('u1', 'old', timestamp '0001-01-01'), ('u2', 'late', timestamp '9999-12-31'),
            ('u3', 'zero', timestamp '1970-01-01'), ('u4', 'zero', timestamp '1970-01-01')
    """,
    "a giant user and a giant item": """
        select 'robot', 'r' || n, make_timestamp(1600000000000000 + n * 400000000) from range(100000) as numbers(n)
        union all
        select 'v' || n, 'hit', make_timestamp(1610000000000000 + n) from range(100000) as numbers(n)
    """,
}


def build_from(folder, query, monkeypatch, **settings):
    duckdb.sql(query).write_parquet(str(folder / "log.parquet"))
    monkeypatch.setenv("RECAUDIT_DUCKDB", "{memory_limit: 1GB, max_temp_directory_size: 0MB}")
    result = build(folder, input=folder / "log.parquet", **settings)
    for table, column in result.rows(
        "select table_name, column_name from information_schema.columns "
        "where table_schema = 'main' and data_type = 'DOUBLE'"
    ):
        assert result.value(f"select count(*) from {table} where not isfinite({column})") == 0, (table, column)
    return result


@pytest.mark.parametrize(
    ("shape", "period"), [("absurd times", "6 hours"), ("a giant user and a giant item", "30 days")]
)
def test_lopsided_rows_among_ordinary_ones(tmp_path, monkeypatch, shape, period):
    result = build_from(tmp_path, f"{ORDINARY} union all ({ADDED_ROWS[shape]})", monkeypatch, period=period)
    assert result.value("select min(test_cases) from leaderboard") >= 300
    assert result.value("select count(*) from daily_timeline") < 2000


def test_every_row_at_one_instant(tmp_path, monkeypatch):
    query = f"select user, item, timestamp '2024-01-01' as time from ({ORDINARY})"
    result = build_from(tmp_path, query, monkeypatch, split="leave_last_out")
    assert result.rows("select distinct model from recommendations") == [("most_pop",)]
    assert result.value("select tied_target_share from split_summary") == 1


def test_a_lone_repeat_at_the_end_of_a_long_log_is_dropped(tmp_path):
    duckdb.sql("""
        select n // 10 as user, n % 10 as item, 1600000000 + n as time from range(300000) as numbers(n)
        union all select 29999, 9, 1700000000
    """).write_parquet(str(tmp_path / "log.parquet"))
    result = build(tmp_path, "+int_recaudit__interactions", command="run", input=tmp_path / "log.parquet")
    rows, last_us = result.rows("select count(*), max(occurred_us) from int_recaudit__interactions")[0]
    assert (rows, last_us) == (300_000, 1_600_299_999 * 10**6)
