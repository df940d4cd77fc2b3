import random

import harness
import own_models
import pandas as pd
import psutil
import pytest
import recaudit
from click.testing import CliRunner
from engines import assert_same_build, assert_same_models, on_spark, run_on_spark, session
from recaudit.building.spark_fit import fit_and_load
from recaudit.commands.main import main
from replays import awkward_log, write_log

LEARNED = {
    "learned_models": ["item_knn", "trending_knn", "pure_svd", "age_pop", "sequential_rules"],
    "tuning_trials": 2,
}
LEARNED |= {"models": {"mine": f"{own_models.__file__}:Counting"}, "incumbent": "item_knn"}
LEARNED |= {"segments": ["rating"], "value": "2 * rating"}


def test_demo_with_experiments_and_fitted_models(tmp_path):
    with pytest.raises(recaudit.Error, match=r"cannot fit learned models in the build\. Run `make fit ENGINE=spark`"):
        run_on_spark(tmp_path, "+int_recaudit__fits", **LEARNED)

    fit_and_load(on_spark(tmp_path, **LEARNED))
    tables = assert_same_build(tmp_path, **LEARNED)

    assert {row["model"] for row in tables["leaderboard"]} >= {"most_pop", "decay_pop", "item_knn", "pure_svd"}
    assert {row["experiment"] for row in tables["experiment_results"]} == {
        *("usual_split", "remove_first", "remove_last", "remove_random"),
        *("shuffle", "first_stage", "first_stage_shuffle", "reorder_ties"),
    }
    assert (
        {row["fold"] for row in tables["fold_scores"]}
        == {row["fold"] for row in tables["model_runs"]}
        == {1, 2, 3, 4, 5}
    )
    assert len(tables["folds"]) == 5 < len(tables["popularity_windows"])
    assert [row["model"] for row in tables["incumbent_verdicts"]] == ["mine"]
    assert [row["name"] for row in tables["builds"]] == ["demo"]
    assert session().table("main.score_history").count() == len(tables["fold_scores"])

    exported = CliRunner().invoke(
        main, ["export", "--db", str(tmp_path / "spark.duckdb"), "--to", str(tmp_path / "to")]
    )
    assert "--engine spark" in exported.stdout, exported.output
    assert sum(len(pd.read_parquet(file)) for file in tmp_path.glob("to/*/*/cases.parquet")) == len(
        tables["test_cases"]
    )

    with pytest.raises(recaudit.Error, match=r"another log or other vars\. Run `make fit ENGINE=spark`"):
        run_on_spark(tmp_path, "int_recaudit__settings int_recaudit__runs int_recaudit__fits", **LEARNED, seed=1)


def test_demo_ran_on_two_executors_that_listen_on_loopback(tmp_path):
    run_on_spark(tmp_path, "int_recaudit__settings")
    settings = dict(session().table(f"{harness.WORK}.int_recaudit__settings").select("name", "value").collect())
    assert settings["learned_models"] == "[]"

    # Spark's launcher can leave a shell that has ended, which has no command line to read.
    processes = [child for child in psutil.Process().children(recursive=True) if child.status() != psutil.STATUS_ZOMBIE]
    assert sum("CoarseGrainedExecutorBackend" in " ".join(process.cmdline()) for process in processes) == 2
    sockets = [socket for process in processes for socket in process.net_connections() if socket.status == "LISTEN"]
    assert {socket.laddr.ip.removeprefix("::ffff:") for socket in sockets} == {"127.0.0.1"}


@harness.needs_real_logs
def test_movietweetings(tmp_path):
    log, items = (harness.SHARED / "data/movietweetings-100k" / file for file in ("ratings.dat", "movies.dat"))
    tables = assert_same_build(tmp_path, input=log, items=items)
    assert len(tables["splits"]) == 100_000


@pytest.fixture
def baskets(tmp_path):
    """Repeats, returns, ties, and times on both sides of 1970."""
    chance = random.Random(0)
    rows = []
    for user in range(120):
        start = chance.randrange(-300, 400)
        for _ in range(chance.randrange(1, 9)):
            day = start + chance.randrange(200)
            for _ in range(chance.randrange(1, 5)):
                rows.append((f"u{user}", int(60 * chance.random() ** 2), day * 86_400, chance.choice([-1, 1, 2, 3])))
    chance.shuffle(rows)
    return harness.write_csv(tmp_path / "baskets.csv", rows, ("user", "item", "time", "Quantity"))


def test_history_that_only_the_copy_has_comes_back(tmp_path, baskets):
    harness.build(tmp_path, input=baskets, name="earlier", publish_to=tmp_path / "spark_published.duckdb")
    on_spark(tmp_path, input=baskets, name="later", baselines=["most_pop"]).build()
    in_warehouse = [row.name for row in session().table("main.builds").orderBy("built_at").collect()]
    assert in_warehouse[-2:] == ["earlier", "later"]
    assert recaudit.open(tmp_path / "spark_published.duckdb").builds.name.tolist().count("earlier") == 1


def test_repeats_cohorts_filters_and_own_lists(tmp_path, baskets):
    chance = random.Random(1)
    rows = [(f"u{user}", chance.randrange(70), chance.randrange(5)) for user in range(130) for _ in range(12)]
    lists = harness.write_csv(tmp_path / "my model.csv", rows, ("user", "item", "score"))
    tables = assert_same_build(
        tmp_path,
        input=baskets,
        recommendations=lists,
        where="Quantity > 0",
        repeats="keep",
        split="global_time",
        cohorts=True,
        min_user_interactions=4,
        min_item_interactions=8,
        candidate_depth=0,
        stage_size=2,
        popular_top=5,
    )
    assert {row["model"] for row in tables["leaderboard"]} >= {"personal_pop", "my model"}
    assert tables["repeat_accuracy"]


def test_a_backtest_in_windows_with_sequences_repeats_and_own_lists(tmp_path):
    rows = [(f"u{user}", item, item) for user in range(60) for item in range(user % 9, 30, 4)]
    tables = assert_same_build(
        tmp_path,
        **write_log(tmp_path, awkward_log(0, sequences=True)),
        recommendations=harness.write_csv(tmp_path / "mine.csv", rows, ("user", "item", "rank")),
        repeats="keep",
        refit_every="1 day",
        cases_per_user=3,
        time_step="1 minute",
    )
    assert [row["is_finished"] for row in sorted(tables["folds"], key=lambda row: row["fold"])][-2:] == [True, False]
    assert tables["repeat_accuracy"]


@pytest.mark.parametrize(
    ("split", "tie_break"), [("leave_last_out", "file_order"), ("user_ratio", "item_id"), ("random", "random")]
)
def test_other_splits(tmp_path, baskets, split, tie_break):
    models = ["int_recaudit__run_rows", "int_recaudit__cases"]
    tables = assert_same_models(tmp_path, models, input=baskets, split=split, tie_break=tie_break, seed=7)
    assert {row["part"] for row in tables["int_recaudit__run_rows"]} == {"train", "validation", "test"}
