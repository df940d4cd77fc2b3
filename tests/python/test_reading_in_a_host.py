"""In another project, the inputs are its models and sources, under whatever its profile and machine set."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from harness import ROOT, Build
from staging import kept, us, write


@pytest.fixture
def host(tmp_path):
    output = {"type": "duckdb", "path": "host.duckdb", "settings": {"TimeZone": "Asia/Tokyo"}}
    write(tmp_path, json.dumps({"shop": {"target": "dev", "outputs": {"dev": output}}}), "profiles.yml")
    write(tmp_path, "name: shop\nprofile: shop\nflags: {send_anonymous_usage_stats: false}\n", "dbt_project.yml")
    write(tmp_path, "sources: [{name: raw, schema: main, tables: [{name: products}]}]", "models/sources.yml")
    events = """
        {{ config(materialized='ephemeral') }}
        select 1 as user_id, unnest([2, 3]) as item_id,
            unnest([timestamptz '2024-01-31 00:30:00Z', timestamptz '2024-01-30 23:30:00Z']) as created_at
    """
    write(tmp_path, events, "models/events.sql")
    write(tmp_path, json.dumps({"packages": [{"local": str(ROOT)}]}), "packages.yml")
    (tmp_path / "dbt_packages").mkdir()
    (tmp_path / "dbt_packages" / "recaudit").symlink_to(ROOT)
    with duckdb.connect(tmp_path / "host.duckdb") as connection:
        connection.sql("create table products as select 2 as id, 'Up' as name")
    return tmp_path


def run(host, *arguments, **settings):
    variables = json.dumps({f"recaudit_{name}": value for name, value in settings.items()})
    command = [Path(sys.executable).with_name("dbt"), "run", *arguments, "--vars", variables]
    environment = {**os.environ, "TZ": "America/New_York", "LC_ALL": "th_TH.UTF-8"}
    done = subprocess.run(command, cwd=host, env=environment, capture_output=True, text=True, check=False)
    return Build(host / "host.duckdb", done.returncode == 0, done.stdout)


def test_an_ephemeral_model_is_read_in_utc_and_an_empty_run_reads_nothing(host):
    settings = {"relation": "{{ ref('events') }}", "items_relation": 'source("raw", "products")'}
    settings |= {"where": "created_at >= '2024-01-31' and year(created_at) = 2024", "publish_to": "copy.duckdb"}
    empty = run(host, "--empty", **settings)
    assert empty.success, empty.output
    assert empty.rows("from main_recaudit.leaderboard") == []
    assert empty.rows("from recaudit_build_state") == [(False, False)]
    assert not (host / "copy.duckdb").exists()

    result = run(host, "--select", "+stg_recaudit__items", **settings)
    assert result.success, result.output
    assert kept(result) == [("1", "2", us("2024-01-31 00:30"))]
    assert result.rows("from stg_recaudit__items") == [("2", "Up", [])]


def test_a_host_gets_no_demo(host):
    result = run(host, "--select", "+stg_recaudit__items")
    assert not result.success
    assert "recaudit has no log to read" in result.output
