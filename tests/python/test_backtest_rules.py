"""Samples, stray rows, short logs, and the runs beside the backtest."""

import random
from collections import Counter

import pytest
from brute_backtest import Row
from harness import build, write_csv
from replays import DAY, EVERY_CASE, START, awkward_log, write_log

CASES = "+recaudit__test_cases +recaudit__split_summary"


def test_a_user_keeps_a_seeded_sample_whatever_the_order_of_the_file(tmp_path):
    def cases(rows, **settings):
        result = build(tmp_path, CASES, **write_log(tmp_path, rows), **settings)
        return set(result.rows("select user_id, fold, as_of, case_id from test_cases"))

    rows = awkward_log(0, users=100, sequences=True)
    every, sample = cases(rows, cases_per_user=EVERY_CASE), cases(rows, cases_per_user=2)
    assert sample < every
    assert Counter(case[:2] for case in sample) == {
        key: min(2, count) for key, count in Counter(case[:2] for case in every).items()
    }
    assert cases(random.Random(0).sample(rows, len(rows)), cases_per_user=2) == sample
    assert cases(rows, cases_per_user=2, seed=1) != sample


def test_the_folds_are_part_of_the_fingerprint_and_a_case_id_depends_on_nothing_else(tmp_path):
    def split(rows, **settings):
        result = build(tmp_path, CASES, **write_log(tmp_path, rows), cases_per_user=EVERY_CASE, **settings)
        return result.value("select split_id from split_summary"), set(result.rows("select case_id from test_cases"))

    rows = awkward_log(0)
    (five, cases), (three, same_cases) = split(rows), split(rows, folds=3)
    assert five != three
    assert cases == same_cases
    assert cases <= split([*rows, Row("a", "a", START)], test_share=0.4)[1]


def test_a_stray_row_is_flagged_and_moves_neither_folds_nor_trending_lists(tmp_path):
    rows, select = awkward_log(3, users=200), "+recaudit__folds +recaudit__trending_items +recaudit__splits"
    select += " +int_recaudit__findings_log"
    clean = build(tmp_path / "clean", select, **write_log(tmp_path / "clean", rows))
    result = build(tmp_path, select, **write_log(tmp_path, [*rows, Row("u1", "late", 1_930_000_000)]))
    for table in ("folds", "trending_items"):
        assert result.rows(f"from {table} order by all") == clean.rows(f"from {table} order by all")
    assert result.rows("select item_id from splits where part = 'unused'") == [("late",)]
    [(verdict, message)] = result.rows(
        "select verdict, message from int_recaudit__findings_log where finding_order = 203"
    )
    assert verdict == "holds"
    assert "(in the year 2031)" in message


@pytest.mark.parametrize(("late_rows", "gap", "strays"), [(2, 201, 2), (2, 200, 0), (3, 201, 0)])
def test_strays_are_under_a_thousandth_and_follow_a_tenth_of_the_time(tmp_path, late_rows, gap, strays):
    rows = [(n, n, START + n) for n in range(2001)] + [(n, "late", START + 2000 + gap + n) for n in range(late_rows)]
    result = build(tmp_path, "+int_recaudit__log_span", input=write_csv(tmp_path / "log.csv", rows))
    assert result.value("select stray_rows from int_recaudit__log_span") == strays


def test_a_short_log_gets_fewer_folds_and_says_so(tmp_path):
    rows = [(user, (user + day) % 9, START + day * DAY) for user in range(20) for day in range(8)]
    result = build(tmp_path, "+int_recaudit__findings_split", input=write_csv(tmp_path / "log.csv", rows), cohorts=True)
    messages = dict(result.rows("select finding, message from int_recaudit__findings_split where verdict = 'holds'"))
    assert "too short for 5 folds with cases, and has 2" in messages["log_has_fewer_folds"]
    assert "recaudit_cohorts" in messages["filters_see_the_whole_log"]


def test_a_fold_that_starts_with_the_log_has_no_learned_list(tmp_path):
    settings = write_log(tmp_path, awkward_log(0)) | {"learned_models": ["item_knn"], "test_from": "2000-01-01"}
    result = build(tmp_path, "+recaudit__fold_scores +recaudit__popularity_windows", **settings)
    scores = dict(result.rows("select fold, ndcg from fold_scores where model = 'item_knn' and k = 10"))
    assert scores.pop(1) == 0 < min(scores.values())
    assert result.rows("from popularity_windows") == [("all", 30 * DAY, None, 0, True)]


def test_experiments_change_the_usual_split_which_is_last_instant(tmp_path):
    settings = {"learned_models": ["item_knn"], "tuning_trials": 0, "tuned_window": "20 days", "preset": "none"}
    select = "+recaudit__experiment_results +recaudit__findings"
    beside = build(tmp_path / "beside", select, experiments=["usual_split", "remove_last"], **settings)
    alone = build(tmp_path / "alone", select, experiments=["remove_last"], split="last_instant", **settings)

    removal = "from experiment_results where experiment = 'remove_last' order by all"
    assert beside.rows(removal) == alone.rows(removal) != []
    future = "select value from findings where finding = 'most_pop_lists_future_items'"
    assert beside.value(future) == alone.value(future) > 0
    usual = beside.rows("select model, k, ndcg from experiment_results where experiment = 'usual_split' order by all")
    assert usual == [pytest.approx(row) for row in alone.rows("select model, k, ndcg from leaderboard order by all")]
    gains = [result.value("select gain from verdicts") for result in (alone, beside)]
    flattery = beside.rows("select model, value, verdict from findings where finding = 'usual_split_flatters_models'")
    assert flattery == [("item_knn", pytest.approx(gains[0] - gains[1]), "holds")]
    verdict = alone.value("select message from findings where finding = 'beats_popularity'")
    assert "lets it learn from the future" in verdict
