"""`make export`, the guard on the split, and the walk-through of docs/your-model.md as it is printed."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
from environments import ENVIRONMENT
from harness import ROOT, SHARED, Build, attempt, build, needs_real_logs, refusal, write_csv
from recaudit.commands.main import main
from recaudit.commands.options import given_variables

IDS = ["007", "7", "=1+1", "@cmd", "+4", "-2+3", "-5", 'a "b", c', "é"]
WHERE = "\"item\" <> 'it''s $HOME `gone`'"


def shell(command, folder):
    """Run a command as a user would, with the database and the export in `folder`."""
    environment = ENVIRONMENT | {"RECAUDIT_DB": str(folder / "recaudit.duckdb")}
    environment |= dict.fromkeys(["TO", "RECAUDIT_TO"], str(folder / "export"))
    environment["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    command = 'make() { command make --silent --old-file .venv/.core "$@"; }; set -e\n' + command
    return subprocess.run(["sh", "-c", command], cwd=ROOT, env=environment, capture_output=True, text=True)


def succeed(command, folder):
    result = shell(command, folder)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Zoë's $export")
    rows = [(user, IDS[(start + step) % 9], 10**9 + step) for start, user in enumerate(IDS) for step in range(5)]
    settings = {"input": write_csv(folder / "it's a log.csv", rows), "where": WHERE, "split": "leave_last_out"}
    result = build(folder, **settings)
    succeed("make export", folder)
    printed = succeed("make export FORMAT=csv", folder)
    split_id = result.value("select split_id from split_summary")
    files = folder / "export" / split_id
    return SimpleNamespace(result=result, settings=settings, printed=printed, split_id=split_id, files=files)


@pytest.fixture
def scoring(exported, tmp_path):
    """Settings that score an own list, on a copy of the database that made the export."""
    (tmp_path / "recaudit.duckdb").write_bytes(exported.result.database.read_bytes())
    lists = write_csv(tmp_path / "mine.csv", [("7", "-5", 1)], ("user_id", "item_id", "rank"))
    return {**exported.settings, "recommendations": lists}


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_export_holds_the_history_and_no_target(exported):
    history = pq.read_table(exported.files / "history.parquet").to_pylist()
    parts = ["train", "train", "train", "validation"]
    assert sorted((row["user_id"], row["item_id"], row["part"]) for row in history) == sorted(
        (user, IDS[(start + step) % 9], part) for start, user in enumerate(IDS) for step, part in enumerate(parts)
    )
    users = pq.read_table(exported.files / "test_users.parquet")
    assert users.column_names == ["user_id", "as_of"]
    assert sorted(users["user_id"].to_pylist()) == sorted(IDS)
    assert {str(time) for time in users["as_of"].to_pylist()} == {"2001-09-09 01:46:44"}


def test_csv_ids_are_no_formulas_and_come_back_as_they_were(exported, scoring, tmp_path):
    history, users = (read_csv(exported.files / name) for name in ("history.csv", "test_users.csv"))
    cells = {"007", "7", " =1+1", " @cmd", " +4", " -2+3", "-5", 'a "b", c', "é"}
    assert {row["item_id"] for row in history} == {row["user_id"] for row in history + users} == cells
    write_csv(scoring["recommendations"], [(u, i, 1) for u in cells for i in cells], ("user_id", "item_id", "rank"))
    result = build(tmp_path, "stg_recaudit__own_lists+,+recaudit__list_checks", **scoring)
    assert result.rows("select unknown_users, unknown_items, cases_without_list from list_checks") == [(0, 0, 0)]


def test_a_backtest_is_exported_fold_by_fold(tmp_path):
    rows = [(user, IDS[(start + step) % 9], 10**9 + step) for start, user in enumerate(IDS) for step in range(5)]
    build(tmp_path, input=write_csv(tmp_path / "log.csv", rows), test_share=0.4)
    assert "(case_id, item_id" in succeed("make export; make export FORMAT=csv", tmp_path)
    [folder] = (tmp_path / "export").iterdir()
    for fold, step in [(1, 3), (2, 4)]:
        history, cases = (
            pq.ParquetFile(folder / f"fold={fold}/{name}.parquet").read() for name in ("history", "cases")
        )
        assert len(history) == 9 * step
        assert cases.column_names == ["case_id", "user_id", "as_of", "history", "history_at"]
        expected = {user: [IDS[(start + n) % 9] for n in range(step)] for start, user in enumerate(IDS)}
        assert {case["user_id"]: case["history"] for case in cases.to_pylist()} == expected
        as_text = read_csv(folder / f"fold={fold}/cases.csv")
        assert {case["user_id"].strip(): json.loads(case["history"]) for case in as_text} == expected


def test_the_printed_command_survives_the_shell(exported, tmp_path):
    program, arguments = exported.printed.splitlines()[-1].split(" build ", 1)
    assert program == ".venv/bin/recaudit"
    words = succeed(f"printf '%s\\n' {arguments}", tmp_path).splitlines()
    options = main.commands["build"].make_context("build", words).params
    assert options.pop("database") == exported.result.database
    del options["engine"], options["verbose"]
    saved = {
        "recaudit_input": str(exported.settings["input"]),
        "recaudit_where": WHERE,
        "recaudit_split": "leave_last_out",
        "recaudit_learned_models": [],
        "recaudit_split_id": exported.split_id,
    }
    assert given_variables(**options) == {**saved, "recaudit_recommendations": str(exported.files / "my_model.csv")}
    assert json.loads((exported.files / "vars.json").read_text()) == saved


def test_lists_are_not_scored_against_another_split_than_the_exported_one(exported, scoring, tmp_path):
    scoring |= {"split": "user_ratio", "test_share": 0.5}
    result = attempt(tmp_path, "+recaudit__leaderboard", **scoring)
    assert not result.success
    assert f"This database last exported split {exported.split_id}" in result.output
    assert not result.rows("select * from leaderboard where model = 'mine'")
    assert "no finished build" in shell("make export", tmp_path).stderr

    other_split = re.search(r"give split (\w+)", result.output)[1]
    build(tmp_path, "int_recaudit__own_models", split_id=other_split, **scoring)
    del scoring["recommendations"]
    build(tmp_path, "int_recaudit__own_models", **scoring)
    assert "recaudit_split_id is abc" in refusal(tmp_path, "int_recaudit__own_models", split_id="abc", **scoring)


@pytest.mark.parametrize(
    ("command", "message"),
    [("make export", "Run `recaudit build` first"), ("make export FORMAT=xlsx", "must be parquet or csv")],
)
def test_an_export_that_cannot_be_made_says_why(command, message, tmp_path):
    result = shell(command, tmp_path)
    assert result.returncode != 0
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


@needs_real_logs
def test_the_walk_through_runs_as_printed(tmp_path):
    page = (ROOT / "docs" / "your-model.md").read_text()
    assert re.search(r"```python\n(.*?)```", page, re.DOTALL)[1] in (ROOT / "examples/simple.py").read_text()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "data").symlink_to(SHARED / "data")
    output = succeed(f"cd '{tmp_path}'\n" + re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1], tmp_path)

    result = Build(tmp_path / "recaudit.duckdb", True, output)
    assert result.rows("select cases_without_list, unknown_users, unknown_items from list_checks") == [(0, 0, 0)] * 3
    ndcg = dict(result.rows("select model, ndcg from leaderboard where k = 10"))
    assert ndcg["personal_pop"] > ndcg["sequential"] > ndcg["als"] > ndcg["bestsellers"] > ndcg["most_pop"]
    assert result.rows("select distinct verdict from incumbent_verdicts") == [("holds",)]
    shown = re.search(r"```text\n(.*?)```", page, re.DOTALL)[1]
    assert re.sub(r"[\d\s.]+", "", shown) in re.sub(r"[\d\s.]+", "", output)
