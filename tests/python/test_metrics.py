"""The scoring path on seeded random logs with untidy own lists, against ranx, SciPy and plain Python."""

import itertools
import math
import os
import random
from collections import Counter, defaultdict
from statistics import fmean
from types import SimpleNamespace

import numpy as np
import pytest
from harness import REAL_LOGS, build, expected, needs_real_logs, real_build, write_csv
from scipy import stats

# Compiling ranx's kernels takes far longer than running them as Python.
os.environ["NUMBA_DISABLE_JIT"] = "1"
import ranx

KS = [1, 3, 8]
METRICS = {
    "hit_rate": "hit_rate",
    "ndcg": "ndcg",
    "mrr": "mrr",
    "recall": "recall",
    "precision_at_k": "precision",
    "map_at_k": "map",
}
TABLES = ["leaderboard", "model_comparisons", "recommendations", "future_item_leakage", "list_checks"]
TABLES += ["repeat_accuracy", "splits", "test_cases", "popularity_windows"]
WINDOW = "select window_seconds || ' seconds' from popularity_windows where is_chosen"
LEARNED = {"learned_models": ["item_knn"], "tuning_trials": 0}
SCENARIOS = [
    {"split": "global_time", "repeats": "keep", "test_share": 0.3},
    {"split": "user_ratio", "test_share": 0.4, "primary_metric": "recall", "cohorts": True, **LEARNED},
    {"split": "random", "repeats": "keep", "exclude_seen": True, "experiments": ["remove_first"], "stage_size": 2}
    | LEARNED
    | {"refit_with_validation": False},
]


def random_log(draws):
    for user in range(60):
        start = draws.randrange(500)
        for _ in range(draws.randint(1, 25)):
            day = start + draws.randrange(90)
            yield user, day // 25 + int(draws.expovariate(0.15)), 1_600_000_000 + day * 86400 + draws.randrange(3) * 60


def random_lists(draws):
    for model, user in itertools.product(["mine", "it's mine too"], range(5, 65)):
        for _ in range(draws.randint(0, 20)):
            yield (
                model,
                user,
                draws.choice([draws.randrange(35)] * 9 + [f"new {draws.randrange(3)}"]),
                draws.randrange(6),
            )


@pytest.fixture(scope="module", params=SCENARIOS, ids=lambda settings: settings["split"])
def world(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("metrics"), request.param
    draws = random.Random(settings["split"])
    log = write_csv(folder / "log.csv", random_log(draws))
    own_rows = [(model, str(user), str(item), score) for model, user, item, score in random_lists(draws)]
    own = write_csv(folder / "own.csv", own_rows, ("model", "user_id", "item_id", "score"))
    select = " ".join(f"+recaudit__{table}" for table in TABLES) + " +int_recaudit__user_scores"
    select += " +int_recaudit__findings_models"
    result = build(folder, select, input=log, recommendations=own, ks=KS, **settings)

    rows = result.rows("select user_id, item_id, occurred_at, part from splits")
    history = [row for row in rows if row[3] in ("train", "validation")]
    as_of = dict(result.rows("select user_id, as_of from test_cases order by user_id"))
    return SimpleNamespace(
        result=result,
        settings=settings,
        excludes_seen=settings.get("exclude_seen", "repeats" not in settings),
        own_rows=own_rows,
        rows=rows,
        history=history,
        seen={(user, item) for user, item, *_ in history},
        as_of=as_of,
        targets={user: {item for other, item, _, part in rows if (other, part) == (user, "test")} for user in as_of},
        lists=lists_of(result),
        files={"input": log, "recommendations": own},
    )


def lists_of(result):
    lists = defaultdict(dict)
    for model, user, items in result.rows(
        "select model, user_id, list(item_id order by rank) from recommendations where cohort = 'all' group by all"
    ):
        lists[model][user] = items
    return lists


def ranx_scores(targets, lists, k):
    """Each metric's score per case, in the order of the user ids."""
    qrels = ranx.Qrels({user: dict.fromkeys(items, 1) for user, items in targets.items()})
    run = ranx.Run({user: {item: -rank for rank, item in enumerate(lists.get(user, ["none"]))} for user in targets})
    scores = ranx.evaluate(qrels, run, [f"{name}@{k}" for name in METRICS.values()], return_mean=False)
    scores = {metric: scores[f"{name}@{k}"] for metric, name in METRICS.items()}
    # ranx divides average precision by all targets, even where k leaves no room for them.
    scores["map_at_k"] = scores["map_at_k"] * [max(1, len(targets[user]) / k) for user in sorted(targets)]
    return scores


@pytest.fixture(scope="module")
def scores(world):
    return {(model, k): ranx_scores(world.targets, lists, k) for model, lists in world.lists.items() for k in KS}


def test_leaderboard_equals_ranx(world, scores):
    rows = world.result.records("select * from leaderboard where cohort = 'all'")
    assert {(row["model"], row["k"]) for row in rows} == set(scores)
    assert max(map(len, world.targets.values())) > 3
    primary = world.settings.get("primary_metric", "ndcg")
    for row in rows:
        cases = scores[row["model"], row["k"]]
        assert row["test_cases"] == len(world.targets)
        assert {name: row[name] for name in METRICS} == pytest.approx({name: cases[name].mean() for name in METRICS})
        interval = stats.binomtest(int(cases["hit_rate"].sum()), len(world.targets)).proportion_ci(method="wilson")
        assert (row["hit_rate_low"], row["hit_rate_high"]) == pytest.approx(interval)
        most_pop = scores["most_pop", row["k"]][primary].mean()
        assert row["gain_over_most_pop"] == (pytest.approx(row[primary] / most_pop - 1) if most_pop else None)


def test_user_scores_equal_ranx(world, scores):
    rows = world.result.records(f"""
        select model, k, {", ".join(f"list({metric} order by user_id) as {metric}" for metric in METRICS)}
        from int_recaudit__user_scores join int_recaudit__users using (user_key)
        where run_key = 1 group by all
    """)
    assert len(rows) == len(scores)
    for row, metric in itertools.product(rows, METRICS):
        assert row[metric] == pytest.approx(scores[row["model"], row["k"]][metric])


def test_comparisons_equal_scipy(world, scores):
    families = defaultdict(list)
    for row in world.result.records("select * from model_comparisons where cohort = 'all'"):
        families[row["k"], row["metric"]].append(row)
    assert set(families) == set(itertools.product(KS, METRICS))
    for (k, metric), rows in families.items():
        pairs = sorted(tuple(sorted((row["model"], row["baseline"]))) for row in rows)
        assert pairs == list(itertools.combinations(sorted(world.lists), 2))
        for row in rows:
            differences = scores[row["model"], k][metric] - scores[row["baseline"], k][metric]
            mean, error = differences.mean(), stats.sem(differences)
            assert row["difference"] == pytest.approx(mean)
            assert row["p_value"] == pytest.approx(2 * stats.norm.sf(abs(mean) / error) if error else 1)
            interval = stats.norm.interval(0.95, mean, error) if error else (mean, mean)
            assert (row["difference_low"], row["difference_high"]) == pytest.approx(interval)
        rows.sort(key=lambda row: row["p_value"])
        holm = np.maximum.accumulate([row["p_value"] * (len(rows) - step) for step, row in enumerate(rows)])
        assert [row["p_adjusted"] for row in rows] == pytest.approx(np.minimum(holm, 1))


def test_each_learned_and_own_model_is_judged_against_the_best_baseline(world, scores):
    primary = world.settings.get("primary_metric", "ndcg")
    means = {model: scores[model, max(KS)][primary].mean() for model in world.lists}
    best = max(mean for model, mean in means.items() if model.endswith("_pop"))
    rows = world.result.rows(
        "select model, value from int_recaudit__findings_models where finding = 'beats_popularity'"
    )
    assert dict(rows) == pytest.approx({model: mean - best for model, mean in means.items() if "_pop" not in model})


def test_coverage_and_novelty(world):
    users_of = Counter(item for _, item in world.seen)
    users = len({user for user, *_ in world.rows})
    for row in world.result.records("select * from leaderboard where cohort = 'all'"):
        listed = [
            item for items in world.lists[row["model"]].values() for item in items[: row["k"]] if item in users_of
        ]
        assert row["catalogue_coverage"] == pytest.approx(len(set(listed)) / len(users_of))
        assert row["novelty"] == pytest.approx(fmean(-math.log2(users_of[item] / users) for item in listed))


def test_leakage(world):
    released = {item: time for _, item, time, _ in sorted(world.rows, key=lambda row: row[2], reverse=True)}
    fitted = [row for row in world.history if row[3] == "train" or world.settings.get("refit_with_validation", True)]
    row_shares = {"mine": None, "it's mine too": None} | {
        model: pytest.approx(fmean(time >= as_of for _, _, time, _ in rows for as_of in world.as_of.values()))
        for model, rows in [("most_pop", world.history), ("item_knn", fitted)]
    }
    rows = world.result.records("select * from future_item_leakage where cohort = 'all'")
    assert {row["model"] for row in rows} == set(world.lists)
    for row in rows:
        listed = [(item, world.as_of[user]) for user, items in world.lists[row["model"]].items() for item in items]
        assert row["future_item_share"] == pytest.approx(fmean(released.get(item, t) > t for item, t in listed))
        assert row["future_row_share"] == row_shares.get(row["model"], 0)


def test_own_lists_are_cleaned_and_counted(world):
    known_items, listable_items = {item for _, item, *_ in world.rows}, {item for _, item in world.seen}
    checks = world.result.records("select * from list_checks")
    assert len(checks) == 2
    for row in checks:
        given = [own[1:] for own in world.own_rows if own[0] == row["model"]]
        given.sort(key=lambda own: (-own[2], len(own[1]), own[1]))
        tested = [(user, item) for user, item, _ in given if user in world.as_of]
        best = {(user, item): score for user, item, score in reversed(given)}
        entries = list(dict.fromkeys(tested))
        lists = {user: [] for user, _ in entries}
        for user, item in entries:
            if not (world.excludes_seen and (user, item) in world.seen):
                lists[user].append(item)
        assert world.lists[row["model"]] == {user: items[: max(KS)] for user, items in lists.items() if items}
        assert row == {
            "model": row["model"],
            "list_rows": len(given),
            "test_cases": len(world.as_of),
            "cases_without_list": len(world.as_of) - len(lists),
            "short_lists": sum(len(items) < max(KS) for items in lists.values()),
            "repeated_items": len(tested) - len(entries),
            "seen_items": sum(entry in world.seen for entry in entries),
            "unknown_items": sum(item not in known_items for _, item in entries),
            "cold_items": sum(item in known_items - listable_items for _, item in entries),
            "matched_by": "user_id",
            "tied_items": sum(len(items) - len({best[user, item] for item in items}) for user, items in lists.items()),
            "unknown_users": len({user for user, *_ in given} - set(world.as_of)),
        }


def test_repeat_and_new_targets_apart_equal_ranx(world, tmp_path):
    unseen = world.lists
    if not world.excludes_seen:
        settings = world.files | world.settings | {"exclude_seen": True, "ks": KS}
        settings["tuned_window"] = world.result.value(WINDOW)
        unseen = lists_of(build(tmp_path, "+recaudit__recommendations", **settings))
    rows = world.result.records("select * from repeat_accuracy where cohort = 'all'")
    assert len(rows) == (2 * len(KS) * len(world.lists) if "repeats" in world.settings else 0)
    for row in rows:
        targets = defaultdict(set)
        for user, items in world.targets.items():
            for item in items:
                if ((user, item) in world.seen) == (row["target_kind"] == "repeat"):
                    targets[user].add(item)
        lists = (unseen if row["target_kind"] == "new" else world.lists)[row["model"]]
        cases = ranx_scores(targets, lists, row["k"])
        assert (row["test_cases"], row["targets"]) == (len(targets), sum(map(len, targets.values())))
        assert {name: row[name] for name in METRICS} == pytest.approx({name: cases[name].mean() for name in METRICS})


def test_cohorts_score_their_own_cases_and_no_own_lists(world):
    rows = world.result.records("select * from leaderboard where cohort != 'all' and k = 8")
    assert bool(rows) == ("cohorts" in world.settings)
    year_of = {user: str(time.year) for user, _, time, _ in sorted(world.rows, key=lambda row: row[2])}
    for row in rows:
        assert row["kind"] != "own"
        targets = {user: items for user, items in world.targets.items() if year_of[user] == row["cohort"]}
        lists = world.result.rows(f"""
            select user_id, list(item_id order by rank) from recommendations
            where cohort = '{row["cohort"]}' and model = '{row["model"]}' group by all
        """)
        assert row["ndcg"] == pytest.approx(ranx_scores(targets, dict(lists), 8)["ndcg"].mean())


@needs_real_logs
@pytest.mark.parametrize("table", ["leaderboard", "future_item_leakage"])
@pytest.mark.parametrize("name", REAL_LOGS)
def test_real_logs_give_the_expected_tables(name, table):
    wanted = sorted(tuple(row.values()) for row in expected(name)[table])
    columns = ", ".join(expected(name)[table][0])
    rows = real_build(name).rows(f"select {columns} from {table} where model != 'tuned_pop' order by all")
    assert rows == [pytest.approx(row, abs=1e-6) for row in wanted]
