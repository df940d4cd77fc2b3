"""recaudit inside another dbt project, outside the checkout: by git URL without its Python package, by path with it."""

import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
import yaml
from harness import ROOT, write_csv

RESULT_TABLES = {path.stem.removeprefix("recaudit__") for path in (ROOT / "models/marts").rglob("*.sql")}
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("RECAUDIT", "PYTHONPATH", "DBT"))
}

# The host has a model, and macros, with names that recaudit also uses.
HOST_FILES = {
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb, threads: 4}}}",
    "models/sources.yml": "sources: [{name: raw, schema: raw, tables: [{name: clicks}]}]",
    "models/events.sql": "select * from {{ source('raw', 'clicks') }}",
    "models/leaderboard.sql": "select '{{ setting() }}' as owner",
    "macros/names.sql": "{% macro setting() %}the shop{% endmacro %} {% macro publish() %}{{ 1 / 0 }}{% endmacro %}",
}


def run(*command, cwd):
    return subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def succeed(*command, cwd):
    result = run(*command, cwd=cwd)
    assert result.returncode == 0, result.stdout
    return result.stdout


@dataclass
class Host:
    folder: Path
    python: Path

    @classmethod
    def create(cls, folder, package, **variables):
        host = cls(folder / "shop", python_without_recaudit_or_torch(folder / "venv"))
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


def python_without_recaudit_or_torch(folder):
    """A new environment that links to the other packages of this one, so that nothing is downloaded."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/python*/site-packages")
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if not any(word in package.name for word in ("recaudit", "torch", "__pycache__")):
            (packages / package.name).symlink_to(package)
    return folder / "bin/python"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in succeed("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    succeed("git", "init", "--initial-branch=main", cwd=folder)
    succeed("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    succeed("git", *author, "commit", "--message=Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def sql_host(tmp_path_factory, repository):
    package = {"git": repository.as_uri(), "revision": "main"}
    return Host.create(tmp_path_factory.mktemp("git"), package, recaudit_relation="ref('events')")


@pytest.fixture(scope="module")
def python_host(tmp_path_factory, repository):
    host = Host.create(
        tmp_path_factory.mktemp("path"),
        {"local": str(ROOT)},
        recaudit_relation="{{ source('raw', 'clicks') }}",
        recaudit_tuning_trials=2,
        recaudit_publish_to="published/audit.duckdb",
    )
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", f"git+{repository.as_uri()}"]
    succeed(sys.executable, "-m", "pip", "--python", host.python, *install, cwd=host.folder)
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
    output = sql_host.dbt("build", "--vars", "{recaudit_learned_models: [], a_var_of_the_host: 1}")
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
        assert sorted(learned) == [("item_knn",), ("pure_svd",)]
        assert {name for (name,) in copy.sql("show tables").fetchall()} == {*RESULT_TABLES, "recaudit_format"}


def test_a_neural_model_without_torch_says_how_to_get_it(python_host):
    result = python_host.dbt(
        "run", "--select", "+int_recaudit__fits", "--vars", "{recaudit_learned_models: [sasrec]}", through=run
    )
    assert result.returncode == 1
    assert "sasrec needs PyTorch. Run `pip install torch`" in result.stdout
    assert "Traceback" not in result.stdout


def test_the_wheel_holds_every_module_and_asks_for_torch_only_as_an_extra(python_host):
    [installed] = python_host.python.parents[1].glob("lib/python*/site-packages/recaudit")
    source = ROOT / "python_models/recaudit"
    assert {path.relative_to(installed) for path in installed.rglob("*.py")} == {
        path.relative_to(source) for path in source.rglob("*.py")
    }
    assert (installed / "py.typed").exists()
    [metadata] = installed.parent.glob("recaudit-*.dist-info/METADATA")
    [torch] = [line for line in metadata.read_text().splitlines() if line.startswith("Requires-Dist: torch")]
    assert torch.endswith('extra == "torch"')
