"""recaudit inside another dbt project, outside the checkout: by git URL without its Python package, by path with it."""

import json
import random
import shlex
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
import yaml
from environments import fresh_python, install, repository, run, succeed
from harness import ROOT, write_csv

RESULT_TABLES = {path.stem.removeprefix("recaudit__") for path in (ROOT / "models/marts").rglob("*.sql")}

# The host has a model, and macros, with names that recaudit also uses.
HOST_FILES = {
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb, threads: 4}}}",
    "models/sources.yml": "sources: [{name: raw, schema: raw, tables: [{name: clicks}]}]",
    "models/events.sql": "select * from {{ source('raw', 'clicks') }}",
    "models/leaderboard.sql": "select '{{ setting() }}' as owner",
    "macros/names.sql": "{% macro setting() %}the shop{% endmacro %} {% macro publish() %}{{ 1 / 0 }}{% endmacro %}",
}


@dataclass
class Host:
    folder: Path
    python: Path

    @classmethod
    def create(cls, folder, package, **variables):
        host = cls(folder / "shop", fresh_python(folder / "venv"))
        project = {"name": "shop", "profile": "shop", "flags": {"send_anonymous_usage_stats": False}, "vars": variables}
        files = {"dbt_project.yml": yaml.dump(project), "packages.yml": yaml.dump({"packages": [package]})}
        for name, text in (HOST_FILES | files).items():
            (host.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (host.folder / name).write_text(text)
        rng = random.Random(0)
        clicks = [(user, item, 10**9 + rng.randrange(10**7)) for user in range(20) for item in rng.sample(range(30), 6)]
        log = write_csv(folder / "clicks.csv", clicks, header=("customer_id", "product_id", "timestamp"))
        host.rows(f"create schema raw; create table raw.clicks as from '{log}'")
        host.dbt("deps")
        return host

    def dbt(self, *arguments, through=succeed):
        return through(self.python, "-m", "dbt.cli.main", *arguments, "--no-use-colors", cwd=self.folder)

    def rows(self, sql):
        with duckdb.connect(self.folder / "shop.duckdb") as connection:
            return connection.execute(sql).fetchall()

    def tables(self, schema):
        return {
            name
            for (name,) in self.rows(
                f"select table_name from information_schema.tables where table_schema = '{schema}'"
            )
        }


@pytest.fixture(scope="module")
def sql_host(tmp_path_factory):
    package = {"git": repository().as_uri(), "revision": "main"}
    return Host.create(tmp_path_factory.mktemp("git"), package, recaudit_relation="ref('events')")


@pytest.fixture(scope="module")
def python_host(tmp_path_factory):
    host = Host.create(
        tmp_path_factory.mktemp("path"),
        {"local": str(ROOT)},
        recaudit_relation="{{ source('raw', 'clicks') }}",
        recaudit_tuning_trials=2,
        recaudit_publish_to="published/audit.duckdb",
    )
    install(host.python, f"git+{repository().as_uri()}")
    return host


def test_the_hosts_own_models_run_as_if_recaudit_were_not_there(sql_host):
    output = sql_host.dbt("build", "--select", "package:shop")
    assert [line for line in output.splitlines() if "recaudit" in line and " hook: recaudit." not in line] == []
    assert sql_host.tables("main") == {"events", "leaderboard"}
    assert sql_host.tables("main_recaudit") == sql_host.tables("main_recaudit_work") == set()


def test_without_the_python_package_the_message_gives_the_command_and_the_var(sql_host):
    result = sql_host.dbt("run", "--select", "+int_recaudit__fits", through=run)
    assert result.returncode == 1
    assert "pip install ./dbt_packages/recaudit" in result.stdout
    assert "Traceback" not in result.stdout
    assert "recaudit_learned_models: []" in result.stdout


def test_sql_alone_builds_into_its_own_schemas_with_no_demo_and_no_copy(sql_host):
    variables = "{recaudit_learned_models: [], recaudit_split: last_instant, a_var_of_the_host: 1}"
    output = sql_host.dbt("build", "--vars", variables)
    assert "select * from main_recaudit.leaderboard" in output
    assert sql_host.tables("main") == {"events", "leaderboard"}
    assert sql_host.rows("from main.leaderboard") == [("the shop",)]
    assert sql_host.tables("main_recaudit") == RESULT_TABLES
    assert sql_host.rows("select distinct test_cases from main_recaudit.leaderboard") == [(20,)]
    assert not any("demo" in name for name in sql_host.tables("main_recaudit_work"))
    assert [path.name for path in sql_host.folder.rglob("*.duckdb")] == ["shop.duckdb"]
    assert json.loads((sql_host.folder / "target/manifest.json").read_text())["exposures"] == {}


def test_with_the_python_package_the_learned_models_run_and_the_copy_is_published(python_host):
    python_host.dbt("build", "--select", "+package:recaudit")
    with duckdb.connect(python_host.folder / "published/audit.duckdb", read_only=True) as copy:
        learned = copy.sql("select distinct model from leaderboard where kind = 'learned' and hit_rate > 0").fetchall()
        assert sorted(learned) == [("item_knn",), ("pure_svd",), ("trending_knn",)]
        assert {name for (name,) in copy.sql("show tables").fetchall()} == {*RESULT_TABLES, "recaudit_format"}


def test_lists_get_a_verdict_only_once_the_hosts_split_is_exported(python_host):
    targets = python_host.rows("select user_id, item_id, 1 from main_recaudit.splits where part = 'test'")
    lists = write_csv(python_host.folder / "oracle.csv", targets, ("user", "item", "rank"))
    given = {"recaudit_recommendations": str(lists), "recaudit_learned_models": []}
    reason = "select reason from main_recaudit.verdicts where model = 'oracle'"
    gated = json.dumps(given | {"recaudit_must_beat_popularity": ["oracle"]})
    assert "FAIL 1 must_beat_popularity" in python_host.dbt("build", "--vars", gated, through=run).stdout
    assert python_host.rows(reason) == [("unverified_split",)]

    python_host.dbt("run", "--vars", "{recaudit_learned_models: []}")
    printed = succeed(
        python_host.python, "-m", "recaudit", "export", "--db", "shop.duckdb", "--format", "csv", cwd=python_host.folder
    )
    program, *arguments = shlex.split(printed.splitlines()[-1])
    lists.rename(python_host.folder / json.loads(arguments[-1])["recaudit_recommendations"])
    python_host.dbt(*arguments)
    assert program == "dbt"
    assert python_host.rows(reason.replace("oracle", "my_model")) == [("few_users",)]


def test_a_neural_model_without_torch_says_how_to_get_it(python_host):
    result = python_host.dbt(
        "run", "--select", "+int_recaudit__fits", "--vars", "{recaudit_learned_models: [sasrec]}", through=run
    )
    assert result.returncode == 1
    assert "sasrec needs PyTorch. Run `pip install torch`" in result.stdout
    assert "Traceback" not in result.stdout


def test_the_token_in_a_hosts_path_is_not_printed(sql_host):
    profile = HOST_FILES["profiles.yml"].replace("shop.duckdb", "'./vault.duckdb?motherduck_token=SESAME'")
    (sql_host.folder / "vault").mkdir()
    (sql_host.folder / "vault/profiles.yml").write_text(profile)
    printed = sql_host.dbt(
        "run-operation", "recaudit.print_location", "--args", "{built: []}", "--profiles-dir", "vault"
    )
    assert "vault.duckdb?motherduck_token=***" in printed
    assert "SESAME" not in printed


def test_the_closing_message_names_the_file_of_another_database(sql_host):
    profile = HOST_FILES["profiles.yml"].replace("threads: 4", "attach: [{path: audits.duckdb}]")
    (sql_host.folder / "profiles.yml").write_text(profile)
    with (sql_host.folder / "dbt_project.yml").open("a") as project:
        project.write("models: {recaudit: {+database: audits}}")
    printed = sql_host.dbt("run-operation", "recaudit.print_location", "--args", "{built: []}")
    assert "audits.duckdb. Start with: select * from main_recaudit.leaderboard" in printed
