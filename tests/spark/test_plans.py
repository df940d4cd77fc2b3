"""What the tasks of a whole build really read, on a log in which one item has half of the rows."""

import os
from unittest import mock

import duckdb
import pytest
from engines import run_on_spark, session
from spark_events import read_stages

USERS, ITEMS, ROWS = 4_000, 4_000, 100_000
LOG = f"""
    select
        n % {USERS} as user,
        case when hash(n, 1) % 2 = 0 then 0 else floor({ITEMS} * power(hash(n, 2) % 1000000 / 1e6, 2)) end as item,
        1700000000 + cast(hash(n, 3) % (120 * 86400) as bigint) as time
    from range({ROWS}) as numbers(n)
"""
# As on a large log: only small tables are broadcast, and shuffles aren't merged into one task.
SETTINGS = {"spark.sql.autoBroadcastJoinThreshold": "100k", "spark.sql.adaptive.coalescePartitions.enabled": "false"}


@pytest.fixture(scope="module")
def stages(cluster_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plans")
    duckdb.sql(LOG).write_parquet(str(folder / "log.parquet"))
    run_on_spark(folder, "int_recaudit__settings")
    flush = session().sparkContext._jsc.sc().listenerBus().waitUntilEmpty
    flush()
    [events] = (cluster_folder / "events").glob("[!.]*")
    start = events.stat().st_size
    for name, value in SETTINGS.items():
        session().conf.set(name, value)
    settings = {"input": folder / "log.parquet", "repeats": "keep", "exclude_seen": True}
    with mock.patch.dict(os.environ, RECAUDIT_SPARK_PARTITIONS="5"):
        run_on_spark(folder, "package:recaudit", **settings)
        run_on_spark(folder, "+int_recaudit__future_rows", **settings, split="last_instant")
    for name in SETTINGS:
        session().conf.unset(name)
    flush()
    with events.open() as lines:
        lines.seek(start)
        return read_stages(lines)


def test_no_task_gets_the_log_or_the_popular_items_rows(stages):
    large = [stage for stage in stages if sum(stage.task_rows) >= ROWS / 3]
    assert {"int_recaudit__interactions", "int_recaudit__future_rows"} <= {stage.table for stage in large}
    funnels = [(stage.table, stage.task_rows) for stage in large if max(stage.task_rows) > sum(stage.task_rows) / 2]
    assert funnels == []


def test_ids_are_numbered_in_many_tasks(stages):
    reads = [rows for stage in stages if stage.table == "int_recaudit__user_keys" for rows in stage.task_rows]
    assert 0 < max(reads) < USERS / 2


def test_no_step_pairs_all_cases_with_all_items(stages):
    largest = max(stages, key=lambda stage: stage.most_operator_rows)
    assert ROWS <= largest.most_operator_rows < USERS * ITEMS / 5, largest


def test_the_log_does_not_pass_through_the_driver(stages):
    # A stage that shuffles returns only its metrics. Compressed, a copy of the log takes over eight bytes a row.
    assert [stage for stage in stages if not stage.shuffled_bytes and stage.driver_bytes > 8 * ROWS] == []
