"""A log built day after day: nothing is fitted twice, nothing differs from a fresh build, and no build is lost."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime

import duckdb
import pytest
from brute_backtest import Row
from harness import Build, attempt, build
from replays import DAY, START, write_log

WEEK_ONE = START + 20 * DAY
SETTINGS = {
    "name": "shop",
    "test_from": datetime.fromtimestamp(WEEK_ONE, UTC).isoformat(),
    "refit_every": "3 days",
    "learned_models": ["item_knn", "trending_knn"],
    "tuning_trials": 3,
}
# What differs from build to build by design.
RECORDS = {"seconds", "reused"}
HISTORY = {"builds", "score_history"}


def rows_of(day):
    """Each day brings users and items whose ids sort before all the others."""
    rng = random.Random(day)
    users = [f"u{day * 7 + user:03}" for user in range(-40, 7)] + [str(99 - day)]
    items = [f"i{item:03}" for item in range(day, day + 30)] + [str(99 - day)]
    return [Row(rng.choice(users), rng.choice(items), START + day * DAY + rng.randrange(DAY)) for _ in range(120)]


def log_until(day, late=()):
    return [row for each in range(day + 1) for row in rows_of(each)] + list(late)


def tables(result):
    found = {}
    for (name,) in result.rows("select table_name from information_schema.tables where table_schema = 'main'"):
        rows = result.records(f"from {name} order by all") if name not in HISTORY | {"run_settings"} else []
        found[name] = [
            {
                key: pytest.approx(cell) if isinstance(cell, float) else cell
                for key, cell in row.items()
                if key not in RECORDS
            }
            for row in rows
        ]
    return found


def history(database):
    result = Build(database, True, "")
    with duckdb.connect(result.database, read_only=True) as connection:
        return connection.sql(
            "from builds join score_history using (build_id) order by built_at, starts_at, model, k"
        ).fetchall()


def killed_build(folder, log):
    """Killed once all its tables are built, as it is about to publish."""
    options = ["--vars", json.dumps({f"recaudit_{name}": value for name, value in SETTINGS.items()})]
    command = [
        sys.executable,
        "-m",
        "recaudit",
        "build",
        log,
        "--verbose",
        "--db",
        folder / "recaudit.duckdb",
        *options,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert any("OK created" in line and "int_recaudit__this_build" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    """The folds are days 20 to 22, 23 to 25, and 26 to 28."""
    folder = tmp_path_factory.mktemp("daily")
    late = [Row(row.user, "i040", row.time + 1) for row in rows_of(21)[:30]]
    days, database, copy = [], folder / "recaudit.duckdb", folder / "recaudit_published.duckdb"
    for day, extra in [(24, []), (25, []), (26, late)]:
        log = write_log(folder, log_until(day, extra))
        if day == 26:
            killed_build(folder, log["input"])
            assert history(database) == history(copy) == days[-1]["history"]
            shutil.rmtree(folder / "recaudit.duckdb.fits")
            shutil.copytree(folder / "fits of day 25", folder / "recaudit.duckdb.fits")
        result = build(folder, "package:recaudit", **log, **SETTINGS)
        shutil.copytree(folder / "recaudit.duckdb.fits", folder / f"fits of day {day}")
        assert history(database) == history(copy)
        days.append(
            {
                "fitted": {fold for (fold,) in result.rows("select fold from model_runs where not reused")},
                "tuned": result.value("select count(*) from tuning_trials where not reused"),
                "history": history(database),
                "scores": result.rows("select model, k, ndcg, test_users from fold_scores order by fold, model, k"),
                "tables": tables(result),
                "fresh": day > 24 and tables(build(folder / str(day), "package:recaudit", **log, **SETTINGS)),
            }
        )
    return folder, days


def test_each_days_tables_are_those_of_a_build_from_nothing(daily):
    for day in daily[1][1:]:
        assert day["tables"] == day["fresh"]
    assert [len(day["tables"]["folds"]) for day in daily[1]] == [2, 2, 3]


def test_only_what_new_or_late_rows_reach_is_fitted_again(daily):
    """The late rows fall in the first fold: they are among its cases, but only later folds learn from them."""
    assert [day["fitted"] for day in daily[1]] == [{1, 2}, set(), {2, 3}]
    assert [day["tuned"] for day in daily[1]] == [6, 0, 0]


def test_each_build_adds_its_scores_and_changes_no_earlier_one(daily):
    folder, days = daily
    assert days[2]["history"][: len(days[1]["history"])] == days[1]["history"]
    assert days[1]["history"][: len(days[0]["history"])] == days[0]["history"]
    result = Build(folder / "recaudit.duckdb", True, "")
    builds = result.records("from builds order by built_at")[:3]
    for day, built in zip(days, builds, strict=True):
        kept = f"select model, k, ndcg, test_users from score_history where build_id = '{built['build_id']}'"
        assert result.rows(f"{kept} order by starts_at, model, k") == day["scores"]
        assert built["verdict"] == day["tables"]["answer"][0]["sentence"]
        assert built["log_rows"] == len(day["tables"]["splits"])
        assert built["last_time"] == max(row["occurred_at"] for row in day["tables"]["splits"])
        assert (built["name"], json.loads(built["vars"])["recaudit_refit_every"]) == ("shop", "3 days")


def test_history_outlives_its_database_a_failed_gate_and_a_full_refresh(daily, tmp_path, monkeypatch):
    copy = shutil.copy(daily[0] / "recaudit_published.duckdb", tmp_path)
    log, before = write_log(tmp_path, log_until(9)), history(copy)

    failed = attempt(tmp_path, "package:recaudit", **log, must_beat_popularity=["nothing"])
    assert not failed.success
    assert history(copy) == before

    monkeypatch.setenv("DBT_FULL_REFRESH", "true")
    result = build(tmp_path, "package:recaudit", **log)
    assert result.rows("select name from builds order by built_at") == [("shop",)] * 3 + [("log.csv",)]
    assert history(result.database) == history(copy)
    assert history(copy)[: len(before)] == before

    with duckdb.connect(result.database) as connection:
        connection.execute("update main_recaudit_work.recaudit_history set history_format = 2")
    assert "history of builds is in format 2" in attempt(tmp_path, "int_recaudit__this_build", **log).output


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"input": "logs/shop/2024-*.csv.gz"}, "shop"),
        ({"input": "*.csv"}, "*.csv"),
        ({"relation": '"raw"."clicks"'}, "clicks"),
    ],
)
def test_a_log_is_named_after_its_file_folder_or_table(settings, name, tmp_path):
    result = build(tmp_path, "int_recaudit__settings", **settings)
    assert result.value("select shown from int_recaudit__settings where name = 'name'") == name
