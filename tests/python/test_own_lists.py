"""Own lists with scores worked out on paper, and lists that must be refused."""

import math

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import build, refusal, with_split_id, write_csv

HEADER = ("model", "user_id", "item_id", "score")
SCORING = "+recaudit__leaderboard +recaudit__model_comparisons +recaudit__list_checks +recaudit__recommendations"
SCORING_AGAIN = "stg_recaudit__own_lists+,+recaudit__leaderboard"
# Ids that Parquet can also hold as integers.
A, B, C, D, V, W, X, Y = "9", "10", "11", "12", "1", "2", "3", "4"
HISTORIES = {1: [X, Y], 2: [X, Y], 3: [V, W], 4: [X, Y]}
TARGETS = {1: [A], 2: [B], 3: [C], 4: [D]}


def write_log(folder, histories, targets):
    rows = [(user, item, 100 + step) for user, items in histories.items() for step, item in enumerate(items)]
    rows += [(user, item, 200 + step) for user, items in targets.items() for step, item in enumerate(items)]
    return {"input": write_csv(folder / "log.csv", rows), "split": "global_time", "test_from": "1970-01-01T00:03:20"}


def ranked(model, user, items):
    return [(model, user, item, -place) for place, item in enumerate(items)]


def score(result, model, k, columns):
    [row] = result.rows(f"select {columns} from leaderboard where model = '{model}' and k = {k}")
    return pytest.approx(row)


def check(result, model, column):
    return result.value(f"select {column} from list_checks where model = '{model}'")


@pytest.fixture(scope="module")
def four_users(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four_users")
    rows = [
        *ranked("seen_first", 3, [V, W, C, D]),
        *[("constant", user, item, 0.5) for user in TARGETS for item in (D, B, A, C)],
        *ranked("repeating", 2, [B, B, C]),
        *ranked("unknown_first", 1, ["999", A]),
        *ranked("half", 1, [A]),
        *ranked("half", 2, [B]),
        *ranked("half", 77, [B]),
        *[(model, user, item, 1) for model in ("perfect", "perfect_too") for user, [item] in TARGETS.items()],
        *[("hopeless", user, X if user == 3 else "999", 1) for user in TARGETS],
    ]
    settings = {**write_log(folder, HISTORIES, TARGETS), "ks": [1, 2, 3]}
    return build(folder, SCORING, recommendations=write_csv(folder / "lists.csv", rows, HEADER), **settings), settings


@pytest.fixture
def scored(four_users):
    return four_users[0]


@pytest.fixture
def rescore(four_users, tmp_path):
    """Settings for a build on a copy of the four users' database."""
    result, settings = four_users
    (tmp_path / result.database.name).write_bytes(result.database.read_bytes())
    return settings


def test_seen_items_go_before_the_list_is_cut(scored):
    assert scored.rows("select rank, item_id from recommendations where model = 'seen_first' order by 1") == [
        (1, C),
        (2, D),
    ]
    assert score(scored, "seen_first", 2, "hit_rate, mrr, ndcg") == (1 / 4, 1 / 4, 1 / 4)
    assert check(scored, "seen_first", "seen_items") == 2


def test_equal_scores_go_in_id_order_whatever_the_target(scored):
    assert scored.rows("select item_id from recommendations where model = 'constant' and rank = 1") == [(A,)] * 4
    assert score(scored, "constant", 1, "hit_rate") == (1 / 4,)


def test_a_repeated_item_counts_once(scored):
    assert score(scored, "repeating", 3, "ndcg, precision_at_k") == (1 / 4, 1 / 3 / 4)
    assert check(scored, "repeating", "repeated_items") == 1


def test_an_unknown_item_keeps_its_place(scored):
    assert score(scored, "unknown_first", 2, "mrr, ndcg") == (1 / 2 / 4, 1 / math.log2(3) / 4)
    assert check(scored, "unknown_first", "unknown_items") == 1


def test_a_case_with_no_list_scores_zero(scored):
    assert score(scored, "half", 1, "hit_rate, test_cases") == (1 / 2, 4)
    assert (check(scored, "half", "cases_without_list"), check(scored, "half", "unknown_users")) == (2, 1)


def test_differences_with_no_spread_have_a_p_value(scored):
    def comparison(model, baseline):
        return scored.rows(f"""
            select difference, difference_low, difference_high, p_value from model_comparisons
            where model = '{model}' and baseline = '{baseline}' and k = 1 and metric = 'ndcg'
        """)

    assert comparison("perfect_too", "perfect") == [(0, 0, 0, 1)]
    assert comparison("perfect", "hopeless") == [(1, 1, 1, 2 / 2**4)]


def test_integer_ids_in_parquet_score_as_text_ids_do(scored, rescore, tmp_path):
    pq.write_table(
        pa.table({"user_id": [1, 2, 77], "item_id": [9, 10, 10], "rank": [1] * 3}), tmp_path / "half.parquet"
    )
    result = build(tmp_path, SCORING_AGAIN, recommendations=tmp_path / "half.parquet", **rescore)
    query = "select * from leaderboard where model = 'half' order by k"
    assert result.rows(query) == scored.rows(query)


def test_lists_that_cannot_be_scored_are_all_named(rescore, tmp_path):
    rows = [("strangers", "u1", A, 1), ("indices", 1, "0", 1), ("fine", 1, A, 1)]
    output = refusal(tmp_path, SCORING_AGAIN, recommendations=write_csv(tmp_path / "l.csv", rows, HEADER), **rescore)
    assert 'No user in the lists of strangers has a test case (one is "u1")' in output
    assert 'No item in the lists of indices is in the log (one is "0")' in output
    assert "lists of fine" not in output


def test_the_name_of_a_built_in_model_is_refused(rescore, tmp_path):
    lists = write_csv(tmp_path / "most_pop.csv", [(1, A, 1)], HEADER[1:])
    assert "name of a built-in model" in refusal(tmp_path, SCORING_AGAIN, recommendations=lists, **rescore)


def test_a_nan_score_names_its_model(rescore, tmp_path):
    lists = write_csv(tmp_path / "l.csv", [("sound", 1, A, 1), ("diverged", 1, A, "NaN")], HEADER)
    assert "diverged" in refusal(tmp_path, SCORING_AGAIN, recommendations=lists, **rescore)


@pytest.fixture(scope="module")
def many_targets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many_targets")
    log = write_log(folder, {1: [X], 2: [X], 3: [X], 4: [X]}, {1: [B, B], 2: [A], 3: [A, B, C, D], 4: [C]})
    rows = [*ranked("twice", 1, [B, C, D]), *ranked("fewer", 2, [A, B]), *ranked("more", 3, [A, B])]
    lists = write_csv(folder / "lists.csv", rows, HEADER)
    return build(folder, "+recaudit__leaderboard", recommendations=lists, repeats="keep", ks=[2, 3], **log)


def test_a_target_that_occurs_twice_is_one_target(many_targets):
    assert score(many_targets, "twice", 3, "recall, ndcg, map_at_k, precision_at_k") == (1 / 4, 1 / 4, 1 / 4, 1 / 3 / 4)


def test_denominators_with_fewer_and_more_targets_than_k(many_targets):
    assert score(many_targets, "fewer", 2, "precision_at_k, ndcg") == (1 / 2 / 4, 1 / 4)
    assert score(many_targets, "more", 2, "ndcg, recall, map_at_k") == (1 / 4, 1 / 2 / 4, 1 / 4)


def test_one_case_has_no_interval_and_no_evidence(tmp_path):
    log = with_split_id(tmp_path, **write_log(tmp_path, {1: [X]}, {1: [A]}), lists_new_items=["mine"])
    lists = write_csv(tmp_path / "lists.csv", ranked("mine", 1, [A]), HEADER)
    result = build(tmp_path, "+int_recaudit__findings_models", recommendations=lists, **log)
    assert result.rows("""
        select distinct difference, difference_low, difference_high, p_value, p_adjusted
        from model_comparisons where model = 'mine' and metric = 'ndcg'
    """) == [(1, None, None, 1, 1)]
    [(verdict, message)] = result.rows(
        "select verdict, message from int_recaudit__findings_models where finding = 'beats_popularity'"
    )
    assert verdict == "inconclusive"
    assert "With 1 test user there are too few to tell" in message
    assert "nan" not in message.lower()
