"""Slices, value and the measures of variety against pandas, from the log's own rows and the scored lists."""

import itertools
import random
from types import SimpleNamespace

import numpy as np
import own_models
import pandas as pd
import pytest
from brute_backtest import ndcg
from harness import build, write_csv
from replays import DAY, HOUR, awkward_log
from scipy import stats

K = 4
HEADER = ("user", "item", "time", "country", "quantity", "price")


def label(values, edges, labels):
    return pd.cut(values, [-np.inf, *edges, np.inf], right=False, labels=labels).astype(str)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("slices"), random.Random(0)
    rows = [
        (*row[:3], ["UK", "it's abroad", None][row.time // HOUR % 3], rng.randint(-1, 5), rng.randrange(1, 99) / 4)
        for row in awkward_log(5, users=150)
    ]
    rows += rng.sample(rows, 50)
    result = build(
        folder,
        "+recaudit__slice_scores +recaudit__list_overlap +recaudit__leaderboard +recaudit__recommendations"
        " +recaudit__test_cases +recaudit__folds",
        input=write_csv(folder / "log.csv", rows, HEADER),
        models={"again": f"{own_models.__file__}:Again"},
        repeats="keep",
        segments=["country"],
        value="quantity * price",
        ks=[2, K],
    )
    log = pd.DataFrame(rows, columns=HEADER).assign(value=lambda log: log["quantity"] * log["price"])
    log = log.fillna("(missing)").groupby(["user", "item", "time", "country"], as_index=False)["value"].sum()
    cases = pd.DataFrame(
        result.records("""
            select case_id, user_id as user, epoch(as_of)::int as time, epoch(starts_at)::int as start
            from test_cases inner join folds using (fold)
        """)
    )
    lists = pd.DataFrame(result.records("select model, case_id, rank, item_id as item from recommendations"))
    return SimpleNamespace(result=result, log=log, cases=cases, lists=lists.merge(cases).sort_values("rank"))


def is_head(log, table):
    heads = {}
    for start in table["start"].unique():
        counts = log[log["time"] < start]["item"].value_counts().rename(int).sort_index()
        counts = counts.sort_values(ascending=False, kind="stable")
        heads[start] = set(map(str, counts.index[: np.searchsorted(counts.cumsum(), counts.sum() / 2) + 1]))
    return np.array([item in heads[start] for item, start in zip(table["item"], table["start"], strict=True)])


def sliced_targets(log, cases):
    targets = cases.merge(log)
    earlier = cases.merge(log, on="user", suffixes=("", "_row")).query("time_row < time").groupby("case_id")["time_row"]
    rows, first, last = (targets["case_id"].map(earlier.agg(how)) for how in ("size", "min", "max"))
    lengths = ["1 row", "2 to 4 rows", "5 to 19 rows", "20 to 99 rows", "100 rows or more"]
    gaps = ["under a minute", "under an hour", "under a day", "longer"]
    age = targets["time"] - targets["item"].map(log.groupby("item")["time"].min())
    ages = ["under a day", "under a week", "under 30 days"]
    return targets.assign(
        history_length=label(rows, [2, 5, 20, 100], lengths),
        gap=label(targets["time"] - last, [60, HOUR, DAY], gaps),
        user_status=np.where(first < targets["start"], "known", "new"),
        item_age=label(age, [DAY, 7 * DAY], ages),
        item_popularity=np.where(is_head(log, targets), "head", "tail"),
    )


def test_slices_equal_pandas(world):
    targets, lists = sliced_targets(world.log, world.cases), world.lists.groupby(["model", "case_id"])["item"].agg(list)
    rows = world.result.records("from slice_scores")
    dimensions = ["country", "history_length", "gap", "user_status", "item_age", "item_popularity"]
    assert {(row["dimension"], row["value"]) for row in rows} == {(d, v) for d in dimensions for v in targets[d]}
    best = world.result.value(f"select arg_max(model, ndcg) from leaderboard where k = {K} and kind = 'popularity'")
    for row in rows:
        cases = targets[targets[row["dimension"]] == row["value"]].groupby(["user", "case_id"])["item"].agg(set)
        scores, baseline = (
            pd.Series([ndcg(lists[model, case], items, row["k"]) for (_, case), items in cases.items()], cases.index)
            .groupby("user")
            .mean()
            for model in (row["model"], best)
        )
        assert (row["test_cases"], row["test_users"], row["baseline"]) == (len(cases), len(scores), best)
        assert (row["ndcg"], row["difference"]) == pytest.approx((scores.mean(), (scores - baseline).mean()), abs=1e-9)
        if len(scores) > 1:
            margin = stats.norm.isf(0.025) * stats.sem(scores - baseline)
            assert row["difference_high"] - row["difference"] == pytest.approx(margin, abs=1e-7)


def test_value_equals_pandas(world):
    targets = world.cases.merge(world.log)
    assert targets["value"].min() < 0
    targets["value"] = targets["value"].clip(lower=0)
    for model, k, value_recall in world.result.rows("select model, k, value_recall from leaderboard"):
        held = world.lists.query("model == @model and rank <= @k").merge(targets)
        assert value_recall == pytest.approx(held["value"].sum() / targets["value"].sum()), (model, k)


def test_gini_and_the_long_tail(world):
    releases = world.log.groupby("item")["time"].min()
    catalogue = releases.index[releases < world.cases["start"].max()]
    for model, k, gini, tail in world.result.rows("select model, k, gini_index, long_tail_share from leaderboard"):
        listed = world.lists.query("model == @model and rank <= @k")
        known = listed[listed["item"].map(releases) < listed["start"]]
        counts = known["item"].value_counts().reindex(catalogue, fill_value=0).to_numpy()
        assert gini == pytest.approx(np.abs(counts[:, None] - counts).mean() / (2 * counts.mean())), (model, k)
        assert tail == pytest.approx(1 - is_head(world.log, listed).mean())


def test_overlap(world):
    rows = world.result.rows("select model, other_model, k, overlap from list_overlap")
    pairs = list(itertools.combinations(sorted(world.lists["model"].unique()), 2))
    assert sorted(tuple(sorted(row[:2])) for row in rows) == sorted(2 * pairs)
    for *models, k, overlap in rows:
        shared = world.lists[world.lists["model"].isin(models) & (world.lists["rank"] <= k)]
        assert overlap == pytest.approx(shared.duplicated(["case_id", "item"]).sum() / k / len(world.cases))
