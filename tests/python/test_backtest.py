"""The backtest's folds, cases, lists and scores against brute force."""

import itertools
import json
import math
from collections import Counter
from datetime import UTC, datetime
from statistics import fmean
from types import SimpleNamespace

import brute_backtest
import brute_force
import numpy as np
import pytest
from brute_backtest import ndcg, user_means
from harness import REAL_LOGS, SHARED, build, needs_real_logs
from learning_harness import MODELS, QUICK, SQL_MODELS
from recaudit.learning.histories import Histories
from recaudit.learning.models import model_class
from recaudit.learning.timeline import Timeline
from replays import DAY, EVERY_CASE, HOUR, START, awkward_log, built_lists, write_log
from scipy import sparse, stats

K = 4
BASELINES = ["most_pop", "as_of_pop", "recent_pop", "decay_pop", "tuned_pop"]
SCENARIOS = {
    "plain": {"candidate_depth": 0, "learned_models": MODELS + SQL_MODELS},
    "sequences and repeats": {
        "repeats": "keep",
        "folds": 3,
        "learned_models": ["item_knn", "pure_svd", "ease", *SQL_MODELS],
    },
    "sequences, seen repeats": {"repeats": "keep", "exclude_seen": True, "refit_every": DAY, "folds": 9},
    "pinned": {"refit_every": 17 * HOUR, "test_from": START + 7 * DAY, "period": 2 * HOUR, "cohorts": True},
}


def as_var(name, value):
    if name == "test_from":
        return datetime.fromtimestamp(value, UTC).isoformat()
    return f"{value // HOUR} hours" if name in ("period", "refit_every") else value


@pytest.fixture(scope="module", params=SCENARIOS)
def world(request, tmp_path_factory):
    settings = {"period": 30 * HOUR, "repeats": "first"} | SCENARIOS[request.param]
    given = awkward_log(request.param, sequences="sequences" in request.param)
    folder, variables = tmp_path_factory.mktemp("backtest"), {name: as_var(name, settings[name]) for name in settings}
    variables |= {"ks": [2, K], "cases_per_user": EVERY_CASE, "tuning_trials": 2, "model_params": QUICK}
    result = build(folder, **write_log(folder, given), **variables, grains=True)

    rows = brute_backtest.distinct(given, settings["repeats"])
    starts = brute_backtest.fold_starts(
        rows, settings.get("folds", 5), *map(settings.get, ["refit_every", "test_from"])
    )
    cases = brute_backtest.cases(rows, starts)
    exclude_seen = settings.get("exclude_seen", settings["repeats"] == "first")

    def popularity(case, model, window, exclude_seen=exclude_seen):
        formula = {"period": settings["period"], "window": window}
        return brute_backtest.popularity_list(rows, case, model, starts, K, exclude_seen, **formula)

    return SimpleNamespace(
        result=result,
        settings=settings,
        rows=rows,
        starts=starts,
        cases=[case for case in cases if case.fold],
        validation_cases=[case for case in cases if not case.fold],
        exclude_seen=exclude_seen,
        popularity=popularity,
        lists=built_lists(result),
        window=result.value("select window_seconds from popularity_windows where cohort = 'all' and is_chosen"),
    )


def scores_of(world, model, cases, k=K):
    return user_means(cases, lambda case: ndcg(world.lists[model][case.name], case.targets, k))


def test_cases_are_the_instants_after_a_users_first(world):
    built = world.result.rows("select user_id, history_rows, epoch(as_of), fold, targets from test_cases")
    assert len(built) > 50
    assert sorted(built) == sorted((*case.name, case.as_of, case.fold, len(case.targets)) for case in world.cases)


def test_folds(world):
    firsts = {row.user: row.time for row in reversed(world.rows)}
    expected = []
    for fold, (start, end) in enumerate(itertools.pairwise([*world.starts, math.inf]), 1):
        users = [case.user for case in world.cases if case.fold == fold]
        training = sum(row.time < start for row in world.rows)
        newcomers = sum(start <= time < end for time in firsts.values())
        is_finished = end < math.inf or "refit_every" not in world.settings
        expected.append((fold, start, training, len(users), len(set(users)), newcomers, is_finished))
    columns = "fold, epoch(starts_at), training_rows, test_cases, test_users, first_instants, is_finished"
    assert world.result.rows(f"select {columns} from folds where cohort = 'all' order by fold") == expected


def test_the_window_is_the_best_on_the_validation_cases(world):
    span, windows = world.rows[-1].time - world.rows[0].time, [900]
    while windows[-1] < span:
        windows.append(2 * windows[-1])
    scores = {
        window: fmean(
            user_means(
                world.validation_cases,
                lambda case, window=window: ndcg(world.popularity(case, "tuned_pop", window), case.targets, K),
            )
        )
        for window in windows
    }
    best = max(windows, key=lambda window: (round(scores[window], 10), window))
    assert world.result.rows(
        "select window_seconds, validation_score, is_chosen from popularity_windows where cohort = 'all' order by 1"
    ) == [(window, pytest.approx(scores[window]), window == best) for window in windows]


def test_popularity_lists(world):
    window = world.window
    unseen = world.lists if world.exclude_seen else built_lists(world.result, of_unseen=True)
    for model in BASELINES + ["personal_pop"] * (world.settings["repeats"] == "keep"):
        for case in world.cases:
            assert world.lists[model][case.name] == world.popularity(case, model, window), (model, case)
            assert unseen[model][case.name] == world.popularity(case, model, window, exclude_seen=True)


def histories_of(groups, items):
    known = [(place, row) for place, group in enumerate(groups) for row in group if row.item in items]
    cells = [(place, items.index(row.item), row.time * 10**6) for place, row in known]
    users, places, times = np.array(cells, int).reshape(-1, 3).T
    return Histories.of(users, places, (len(groups), len(items))).at(times)


def live_history(world, case, before, items):
    """With the items that came since the fit, and all that happened before the case."""
    past = [row for row in world.rows if row.time < case.as_of] + case.history
    items = items + sorted({row.item for row in past} - set(items), key=brute_force.id_order)
    earlier = histories_of([[row for row in world.rows if row.time < case.as_of]], items)
    timeline = Timeline(earlier.times, earlier.items, world.window * 10**6, (before[-1].time - before[0].time) * 10**6)
    return histories_of([case.history], items).asked(np.array([case.as_of * 10**6]), timeline), items


def test_learned_lists_come_from_the_rows_before_the_fold_and_the_cases_history(world):
    fits = world.result.records("from model_runs where cohort = 'all'")
    assert len(fits) == len(set(world.settings.get("learned_models", [])) - set(SQL_MODELS)) * len(world.starts)
    for fit in fits:
        before = [row for row in world.rows if row.time < world.starts[fit["fold"] - 1]]
        users, items = (sorted({row[field] for row in before}, key=brute_force.id_order) for field in (0, 1))
        training = histories_of([[row for row in before if row.user == user] for user in users], items)
        kind = model_class(fit["model"])
        config = kind.config(**json.loads(fit["parameters"]) | ({"epochs": fit["epochs"]} if fit["epochs"] else {}))
        scorer = kind(training.last(config.window_us), config, config, 0).fit(config, None)
        assert fit["training_rows"] == len(before)
        for case in (case for case in world.cases if case.fold == fit["fold"]):
            asked = live_history(world, case, before, items) if kind.reads_times else None
            history, known = asked or (histories_of([case.history], items), items)
            scores = scorer.scores(history, np.arange(1))
            scores = dict(zip(known, (scores.toarray() if sparse.issparse(scores) else scores)[0], strict=False))
            for row in case.history if world.exclude_seen else []:
                scores.pop(row.item, None)
            listed = [scores[item] for item in world.lists[fit["model"]][case.name]]
            assert listed == pytest.approx(sorted(scores.values(), reverse=True)[:K], rel=1e-5, abs=1e-5)


def test_lists_of_the_models_made_in_sql(world):
    models = [model for model in SQL_MODELS if model in world.settings.get("learned_models", [])]
    assert set(world.lists) & set(SQL_MODELS) == set(models)
    unseen = world.lists if world.exclude_seen else built_lists(world.result, of_unseen=True)
    for model, case in itertools.product(models, world.cases):
        start, had = world.starts[case.fold - 1], {row.item for row in case.history}
        before = [row for row in world.rows if row.time < start]
        scores = brute_backtest.sql_model_scores(model, before, case.history[-1].item, start, world.settings["period"])
        assert world.lists[model][case.name] == brute_force.best(scores, K, None, had if world.exclude_seen else ())
        assert unseen[model][case.name] == brute_force.best(scores, K, None, had)


@pytest.mark.parametrize("split", ["leave_last_out", "global_time"])
def test_every_model_under_another_split(split, tmp_path):
    given = awkward_log(split)
    settings = {"learned_models": MODELS + SQL_MODELS, "model_params": QUICK, "tuning_trials": 1, "ks": [K]}
    tables = "+recaudit__recommendations +recaudit__test_cases +recaudit__splits"
    result = build(tmp_path, tables, **write_log(tmp_path, given), split=split, **settings)
    known = "select user_id, item_id, epoch(occurred_at) from splits where part != 'test' order by user_position"
    rows, lists = [brute_backtest.Row(*row) for row in result.rows(known)], built_lists(result)
    cases = result.rows("select user_id, history_rows, epoch(as_of) from test_cases")
    assert {model: len(lists[model]) for model in MODELS} == dict.fromkeys(MODELS, len(cases))
    for model, (user, history_rows, as_of) in itertools.product(SQL_MODELS, cases):
        had = [row.item for row in rows if row.user == user]
        fitted_at = as_of if split == "global_time" else max(row.time for row in rows)
        scores = brute_backtest.sql_model_scores(model, rows, had[-1], fitted_at, 30 * DAY)
        assert lists[model][user, history_rows] == brute_force.best(scores, K, None, had)


def test_scores_are_means_over_users_of_their_means(world):
    for row in world.result.records("from leaderboard where cohort = 'all'"):
        scores = scores_of(world, row["model"], world.cases, row["k"])
        margin = stats.norm.isf(0.025) * stats.sem(scores)
        assert (row["test_cases"], row["test_users"]) == (len(world.cases), len(scores))
        assert row["hit_users"] == np.count_nonzero(scores)
        assert [row["ndcg_low"], row["ndcg"], row["ndcg_high"]] == pytest.approx(
            [fmean(scores) - margin, fmean(scores), fmean(scores) + margin]
        )
    for row in world.result.records("from fold_scores where cohort = 'all'"):
        scores = scores_of(world, row["model"], [case for case in world.cases if case.fold == row["fold"]], row["k"])
        assert (row["test_users"], row["ndcg"]) == (len(scores), pytest.approx(fmean(scores)))


def test_comparisons_pair_users(world):
    for row in world.result.records(f"from model_comparisons where cohort = 'all' and metric = 'ndcg' and k = {K}"):
        differences = np.subtract(*(scores_of(world, row[side], world.cases) for side in ("model", "baseline")))
        assert [row["difference"], row["standard_error"]] == pytest.approx([differences.mean(), stats.sem(differences)])
        assert row["differing_users"] == np.count_nonzero(differences.round(12))


def test_new_and_repeat_targets_are_told_by_each_cases_history(world):
    unseen = world.lists if world.exclude_seen else built_lists(world.result, of_unseen=True)
    rows = world.result.records("from repeat_accuracy")
    assert bool(rows) == (world.settings["repeats"] == "keep")
    for row in rows:
        cases = []
        for case in world.cases:
            repeats = case.targets & {earlier.item for earlier in case.history}
            if targets := (repeats if row["target_kind"] == "repeat" else case.targets - repeats):
                cases.append(SimpleNamespace(user=case.user, name=case.name, targets=targets))
        lists = (world.lists if row["target_kind"] == "repeat" else unseen)[row["model"]]
        scores = user_means(cases, lambda case, lists=lists, k=row["k"]: ndcg(lists[case.name], case.targets, k))
        assert (row["test_cases"], row["ndcg"]) == (len(cases), pytest.approx(fmean(scores)))


def test_cold_targets_coverage_and_novelty_go_by_the_rows_before_the_fold(world):
    known = {fold: {row[:2] for row in world.rows if row.time < start} for fold, start in enumerate(world.starts, 1)}
    users_of = {fold: Counter(item for _, item in pairs) for fold, pairs in known.items()}
    cold = sum(item not in users_of[case.fold] for case in world.cases for item in case.targets)
    assert world.result.value("select cold_targets from split_summary where cohort = 'all'") == cold > 0
    users = len({row.user for row in world.rows})
    for row in world.result.records(f"from leaderboard where cohort = 'all' and k = {K}"):
        listed = [
            (item, users_of[case.fold][item]) for case in world.cases for item in world.lists[row["model"]][case.name]
        ]
        assert row["catalogue_coverage"] == pytest.approx(
            len({item for item, count in listed if count}) / len(users_of[len(world.starts)])
        )
        assert row["novelty"] == pytest.approx(fmean(math.log2(users / count) for _, count in listed if count))


def test_no_model_is_found_to_use_the_future(world):
    assert world.result.rows("select distinct future_item_share, future_row_share from future_item_leakage") == [(0, 0)]


@needs_real_logs
@pytest.mark.parametrize("name", REAL_LOGS)
def test_real_logs_give_the_expected_tables(name, tmp_path):
    tables = json.loads((SHARED / "expected" / f"{name}.backtest.json").read_text())
    log, select = SHARED / "data" / name / REAL_LOGS[name][0], " ".join(f"+recaudit__{table}" for table in tables)
    result = build(tmp_path, select, input=log, cases_per_user=EVERY_CASE, tuned_window="3 days", ks=[10])
    for table, wanted in tables.items():
        pair = "where (model, baseline, metric) = ('recent_pop', 'most_pop', 'ndcg')" * (table == "model_comparisons")
        rows = result.rows(f"select {', '.join(wanted[0])} from {table} {pair} order by all")
        assert rows == [pytest.approx(row, abs=1e-6) for row in sorted(tuple(row.values()) for row in wanted)]
