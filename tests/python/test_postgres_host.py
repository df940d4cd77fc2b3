"""A host project on a warehouse that recaudit doesn't build on.

Run it as `.ci/run` does: RECAUDIT_TEST_POSTGRES=1 pg_virtualenv -t pytest tests/python/test_postgres_host.py
"""

import json
import os
import re
import sys

import pytest
from environments import run, succeed
from harness import ROOT, build
from staging import LOG, kept, us, write

pytestmark = pytest.mark.skipif(
    not os.environ.get("RECAUDIT_TEST_POSTGRES") and not os.environ.get("CI"), reason="no PostgreSQL server to test on"
)
DBT = [sys.executable, "-m", "dbt.cli.main"]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    assert os.environ.get("RECAUDIT_TEST_POSTGRES"), "Start a server, as .ci/run does."
    folder = tmp_path_factory.mktemp("postgres")
    server = {name: os.environ[f"PG{name.upper()}"] for name in ("host", "user", "password", "database")}
    output = server | {"type": "postgres", "port": int(os.environ["PGPORT"]), "schema": "analytics"}
    project = {"name": "shop", "profile": "shop", "flags": {"send_anonymous_usage_stats": False}}
    project["vars"] = {"recaudit_relation": "{{ ref('events') }}"}
    write(folder, json.dumps({"shop": {"target": "dev", "outputs": {"dev": output}}}), "profiles.yml")
    write(folder, json.dumps(project), "dbt_project.yml")
    write(folder, json.dumps({"packages": [{"local": str(ROOT)}]}), "packages.yml")
    events = "select '007' as user_id, 2 as item_id, timestamptz '2024-01-31 11:30:00.5+02' as created_at"
    write(folder, events, "models/events.sql")
    (folder / "dbt_packages").mkdir()
    (folder / "dbt_packages/recaudit").symlink_to(ROOT)
    succeed(*DBT, "build", "--warn-error", cwd=folder)
    return folder


def query(host, sql):
    return succeed("psql", "--tuples-only", "--no-align", "--command", sql, cwd=host).split()


def test_the_hosts_models_build_and_nothing_else(host):
    assert query(host, "select user_id from analytics.events") == ["007"]
    assert query(host, "select nspname from pg_namespace where nspname like '%recaudit%'") == []
    assert query(host, "select table_name from information_schema.tables where table_schema = 'analytics'") == [
        "events"
    ]


def test_selecting_recaudit_gives_one_message(host):
    result = run(*DBT, "build", "--select", "+package:recaudit", cwd=host)
    assert result.returncode != 0
    assert result.stdout.count("recaudit builds on DuckDB or Spark, and this target is postgres") == 1
    assert "Traceback" not in result.stdout


def test_the_manuals_export_is_read_as_it_comes(host):
    [export] = re.findall(r"^psql .*", (ROOT / "docs/package.md").read_text(), re.MULTILINE)
    succeed("sh", "-c", export, cwd=host, PGTZ="Asia/Kolkata")
    assert kept(build(host, LOG, input=host / "events.csv")) == [("007", "2", us("2024-01-31 09:30:00.5"))]
