"""`margin_is_shrinking` and `log_has_changed` are quiet on steady logs, and notice a break."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from harness import WORK, compiled

DAY, FOLDS, USERS = 86_400 * 10**6, 5, 400
STEPS = ["int_recaudit__margin_trends", "int_recaudit__log_trends", "int_recaudit__findings_trends"]
MODELS = ["one", "two", "three"]
TABLES = f"""
    create or replace table {WORK}.int_recaudit__folds as
    select 1 as run_key, fold_key, (7 + 7 * fold_key) * {DAY} as starts_us, starts_us + {7 * DAY} as ends_us,
        true as is_finished
    from range(1, {FOLDS + 1}) as folds (fold_key);

    create or replace table {WORK}.int_recaudit__log_span as select {(14 + 7 * FOLDS) * DAY} as last_us;

    create or replace table {WORK}.int_recaudit__interactions as
    select
        *,
        row_number() over (partition by user_key order by occurred_us) as user_position,
        rank() over (partition by user_key order by occurred_us) as instant_first,
        count(*) over (partition by user_key order by occurred_us) as instant_last
    from log;

    create or replace table folds as
    select 'all' as cohort, fold_key as fold, {USERS} as test_users, is_finished from {WORK}.int_recaudit__folds;

    create or replace table verdicts as select unnest({MODELS}) as model, 'pop' as baseline, 0.1 as baseline_score;

    create or replace table {WORK}.int_recaudit__hit_scores as
    select *, 1 as run_key, 'all' as target_kind, 10 as k, 1 as ndcg, 1 as user_fold_cases from hits;
"""


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    queries = compiled(tmp_path_factory.mktemp("trends"), STEPS, preset="none")
    connection = duckdb.connect(config={"threads": 1})
    connection.execute(f"attach ':memory:' as recaudit; use recaudit; create schema {WORK}")

    def findings(log, hits):
        connection.register("log", log).register("hits", hits).execute(TABLES)
        for step in STEPS:
            connection.execute(f"create or replace table {WORK}.{step} as {queries[step]}")
        rows = connection.sql(f"select coalesce(model, 'log'), verdict, value, message from {WORK}.{STEPS[-1]}")
        return {subject: rest for subject, *rest in rows.fetchall()}

    return findings


def steady_log(rng):
    """Users keep arriving, stay about ten days, and differ widely in how much they do. Weekends are quiet."""
    users = np.repeat(np.arange(900), rng.geometric(0.2, 900))
    times = rng.uniform(-30, 49, 900)[users] + rng.exponential(10, len(users))
    is_kept = (times >= 0) & (times < 49) & ((times % 7 < 5) | (rng.random(len(users)) < 0.3))
    return pd.DataFrame({"user_key": users, "occurred_us": (times * DAY).astype(int)})[is_kept]


def random_hits(rng, latest_rate=0.2):
    """Each user is as easy to please in every fold, and some folds are easier for everyone."""
    ease = rng.gamma(2, 0.5, USERS) * rng.uniform(0.9, 1.1, (FOLDS, 1))
    rates = {"pop": 0.1, "one": np.array([[0.2]] * (FOLDS - 1) + [[latest_rate]]), "two": 0.2, "three": 0.05}
    hits = [
        (model, fold + 1, user)
        for model, rate in rates.items()
        for fold, user in np.argwhere(rng.random(ease.shape) < rate * ease)
    ]
    return pd.DataFrame(hits, columns=["model", "fold_key", "user_key"])


def test_neither_fires_in_more_than_one_of_twenty_steady_logs(judge):
    found = [judge(steady_log(rng), random_hits(rng)) for rng in map(np.random.default_rng, range(60))]
    assert sum(any(each[model][0] == "holds" for model in MODELS) for each in found) <= 3
    assert sum(each["log"][0] != "does_not_hold" for each in found) <= 3


def test_a_model_that_falls_to_the_baseline_is_named(judge):
    rng = np.random.default_rng(0)
    hits = random_hits(rng, latest_rate=0.05)
    found = judge(steady_log(rng), hits)
    counts = hits.groupby(["model", "fold_key"]).size()
    margins = (counts["one"] - counts["pop"]) / USERS
    assert [model for model in MODELS if found[model][0] == "holds"] == ["one"]
    assert found["one"][1] == pytest.approx(margins[:-1].mean() - margins[FOLDS])
    assert f"is {margins[FOLDS]:+.4f} in the latest finished fold" in found["one"][2]


@pytest.mark.parametrize("measure", ["rows a day", "share of new users", "share of tied times"])
def test_broken_tracking_is_named(judge, measure):
    rng = np.random.default_rng(0)
    log = steady_log(rng)
    is_latest = log.occurred_us >= 42 * DAY
    if measure == "rows a day":
        log = log[~is_latest | (log.user_key % 4 == 0)]
    elif measure == "share of new users":
        log.loc[is_latest, "user_key"] += 1000
    else:
        log.loc[is_latest, "occurred_us"] = 42 * DAY
    verdict, value, message = judge(log, random_hits(rng))["log"]
    assert (verdict, value, measure in message) == ("holds", 1, True)
