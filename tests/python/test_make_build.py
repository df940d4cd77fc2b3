"""`make build` as a user runs it: odd paths, other machines, and builds that go wrong."""

import csv
import os
import random
import signal
import subprocess

import duckdb
import pytest
from filelock import FileLock
from harness import ROOT, Build, attempt, build, write_csv

VARS = "{recaudit_learned_models: [], recaudit_split: leave_last_out, recaudit_experiments: [remove_random]}"
SETTINGS = {"split": "leave_last_out", "experiments": ["remove_random"]}


@pytest.fixture(scope="module")
def rows():
    with (ROOT / "seeds/recaudit_demo_log.csv").open() as file:
        return [(row["user_id"], row["item_id"], row["timestamp"]) for row in csv.DictReader(file)][:4000]


@pytest.fixture(scope="module")
def clean_tables(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("clean")
    return result_tables(build(folder, input=write_csv(folder / "log.csv", rows), **SETTINGS))


def result_tables(result):
    names = result.rows("select table_name from information_schema.tables where table_schema = 'main'")
    return {
        name: [
            tuple(pytest.approx(cell, rel=1e-9) if isinstance(cell, float) else cell for cell in row)
            for row in result.rows(f"from {name} order by all")
        ]
        for (name,) in names
        # These name the log's file, or hold earlier builds.
        if name not in ("run_settings", "answer", "builds", "score_history")
    }


def start_make(folder, *arguments, **environment):
    return subprocess.Popen(
        ["make", "--old-file=.venv/.core", "--no-print-directory", "build", *arguments],
        cwd=ROOT,
        env=os.environ | {"RECAUDIT_DB": str(folder / "recaudit.duckdb"), "PYTHONUNBUFFERED": "1"} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def make(folder, *arguments, **environment):
    process = start_make(folder, *arguments, **environment)
    output, _ = process.communicate()
    return Build(folder / "recaudit.duckdb", process.returncode == 0, output)


def test_a_killed_build_recovers_to_the_same_tables_on_any_machine(tmp_path, rows, clean_tables):
    odd_folder = tmp_path / """Zoë's "logs" $HOME $(id) `id` {{ 1 }} #1"""
    odd_folder.mkdir()
    log = write_csv(odd_folder / "my log.csv", random.Random(0).sample(rows, len(rows)))
    saved = log.read_bytes()
    arguments = f"INPUT={log}", f"VARS={VARS}"
    machine = {"TZ": "Pacific/Kiritimati", "LC_ALL": "tr_TR.UTF-8", "RECAUDIT_DUCKDB": "{threads: 5}"}

    with start_make(tmp_path, *arguments, "VERBOSE=1", **machine) as process:
        assert any("START" in line and "shared_lists" in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGKILL)
    result = make(tmp_path, *arguments, **machine)

    assert result.success, result.output
    assert result_tables(result) == clean_tables
    assert log.read_bytes() == saved
    assert result.value("select value from run_settings where var = 'build_finished'") == "true"
    printed = [result.output.index(text) for text in ("Verdict\n", "\nInput\n", "\nmodel ", str(result.database))]
    assert printed == sorted(printed)


def test_a_build_leaves_nothing_of_the_one_before_even_after_running_out_of_room(
    tmp_path, rows, clean_tables, monkeypatch
):
    other = write_csv(tmp_path / "other.csv", [(f"x{user}", f"y{item}", time) for user, item, time in rows[:1500]])
    build(tmp_path, input=other, cohorts=True, repeats="keep", ks=[3], experiments=["reorder_ties"])
    log = write_csv(tmp_path / "log.csv", rows)

    with monkeypatch.context() as cramped:
        cramped.setenv("RECAUDIT_DUCKDB", "{memory_limit: 16MB, max_temp_directory_size: 0MB}")
        failed = attempt(tmp_path, input=log, **SETTINGS)
    assert not failed.success
    assert "DuckDB ran out of memory" in failed.output
    assert failed.value("select value from run_settings where var = 'build_finished'") == "false"

    assert result_tables(build(tmp_path, input=log, **SETTINGS)) == clean_tables


def test_a_second_build_at_once_is_told_in_one_line(tmp_path):
    with FileLock(tmp_path / "recaudit.duckdb.lock"):
        result = make(tmp_path)
    assert not result.success
    assert result.output.startswith("Another build is using")
    assert "Traceback" not in result.output


def test_a_client_that_holds_the_database_is_named_in_one_line(tmp_path):
    with duckdb.connect(tmp_path / "recaudit.duckdb"):
        result = make(tmp_path)
    assert not result.success
    assert result.output.startswith("A SQL client holds")
    assert "Traceback" not in result.output
