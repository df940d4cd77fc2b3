"""Order, filters and splits on logs small enough to work out on paper."""

import random

import pytest
from harness import build, refusal, write_csv

SPLIT_TABLES = "+recaudit__splits +recaudit__test_cases +recaudit__split_summary"
TIED = [("u", "Z", 100), ("u", "M", 200), ("u", "A", 200)]


def split(folder, rows, select=SPLIT_TABLES, split="last_instant", **settings):
    return build(folder, select, command="run", input=write_csv(folder / "log.csv", rows), split=split, **settings)


def items_in(result, part):
    return sorted(item for (item,) in result.rows(f"select item_id from splits where part = '{part}'"))


def test_a_last_basket_is_held_out_whole(tmp_path):
    result = split(tmp_path, TIED)
    assert items_in(result, "test") == ["A", "M"]
    assert result.rows("select targets, tied_target_share, validation_rows from split_summary") == [(2, 0, 0)]


@pytest.mark.parametrize(("tie_break", "held_out"), [("file_order", "A"), ("item_id", "M")])
def test_the_tie_order_picks_the_last_row(tmp_path, tie_break, held_out):
    result = split(tmp_path, TIED, split="leave_last_out", tie_break=tie_break)
    assert items_in(result, "test") == [held_out]
    assert result.value("select tied_target_share from split_summary") == 1


def test_a_sequence_column_orders_rows_of_one_day(tmp_path):
    rows = [("u", item, "2024-01-01", step) for item, step in [("C", 10), ("A", 9), ("B", 2), ("A", 1)]]
    log = write_csv(tmp_path / "log.csv", rows, ("user", "item", "time", "step"))
    result = build(
        tmp_path, "+recaudit__splits", command="run", input=log, split="last_instant", columns={"sequence": "step"}
    )
    assert result.rows("select item_id, part from splits order by user_position") == [
        ("A", "train"),
        ("B", "validation"),
        ("C", "test"),
    ]


def test_cold_users_and_targets_are_counted(tmp_path):
    rows = [("u1", "A", 1), ("u2", "A", 2), ("u2", "B", 3), ("u1", "B", 11), ("u2", "N", 12), ("u3", "A", 13)]
    result = split(
        tmp_path,
        [*rows, ("u1", "L", 20)],
        f"{SPLIT_TABLES} +recaudit__leaderboard",
        split="global_time",
        test_from="1970-01-01T00:00:10",
        test_until="1970-01-01T01:00:20+01:00",
        ks=[1],
    )
    assert result.rows("select test_cases, cold_users, cold_targets, unused_rows from split_summary") == [(2, 1, 1, 1)]
    assert result.value("select hit_rate from leaderboard where model = 'most_pop'") == 0.5


def test_the_tested_range_picks_cases_and_leaves_the_split(tmp_path):
    rows = [(user, item, day * 86400 + n) for day, user in enumerate("abc") for n, item in enumerate("XYZ")]
    result = split(tmp_path, rows, test_from="1970-01-02", test_until="1970-01-03")
    assert result.rows("select user_id from test_cases") == [("b",)]
    assert result.rows("select test_rows, cold_users from split_summary") == [(3, 0)]


def test_seen_targets_are_unreachable_when_seen_items_are_excluded(tmp_path):
    rows = [("u", "A", 1), ("u", "B", 2), ("u", "A", 3), ("u", "A", 3), ("u", "C", 3)]
    result = split(tmp_path, rows, repeats="keep", exclude_seen=True)
    assert result.rows("select targets, unreachable_targets, repeat_target_share from split_summary") == [(2, 1, 0.5)]


def test_the_fingerprint_follows_the_split_and_not_the_file(tmp_path):
    rows = [(user, item, time // 2) for user in range(40) for time, item in enumerate("PQRSTU")]

    def fingerprint(log, **settings):
        result = split(tmp_path, log, "+recaudit__split_summary", split="leave_last_out", **settings)
        return result.value("select split_id from split_summary")

    assert fingerprint(rows) == fingerprint(random.Random(0).sample(rows, len(rows))) != fingerprint(rows, seed=1)


def test_the_funnel_accounts_for_every_row(tmp_path):
    day = 86400
    core = [(user, item, 5, 2 * day + time) for user in "ab" for time, item in enumerate("XYZ")]
    # Q is rare; without it d is short; without d, P is rare; without P, c is short.
    chain = [("c", "X"), ("c", "Y"), ("c", "P"), ("d", "P"), ("d", "X"), ("d", "Q")]
    rows = [
        *core,
        *[(user, item, 5, 2 * day) for user, item in chain],
        ("a", "X", 5, 3 * day),
        *[("early", "X", 5, 0), ("early", "Y", 5, 2 * day)],
        ("a", "disliked", 1, 2 * day),
        ("a", "returned", 5, 2 * day),
        ("", "X", 5, 2 * day),
    ]
    result = build(
        tmp_path,
        "+recaudit__input_funnel",
        input=write_csv(tmp_path / "log.csv", rows, ("user", "item", "rating", "time")),
        where="item <> 'returned'",
        min_rating=3,
        users_from="1970-01-02",
        min_user_interactions=3,
        min_item_interactions=2,
    )
    assert result.rows("select step, interactions, removed from input_funnel order by step_order") == [
        ("read", 18, 0),
        ("bad_rows", 18, 0),
        ("missing_fields", 17, 1),
        ("where", 16, 1),
        ("min_rating", 15, 1),
        ("user_window", 13, 2),
        ("repeats", 12, 1),
        ("minimum_counts", 6, 6),
    ]


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (TIED[:2], {"split": "last_instant"}, "no user has three rows"),
        ([("u", item, 5) for item in "ABC"], {"split": "last_instant"}, "two or more different times"),
        ([("u", item, 5) for item in "ABC"], {}, "first instant of its user. Check that recaudit_columns"),
        ([("u", item, 5) for item in "ABC"], {}, "or set recaudit_split: leave_last_out, which has cases"),
        ([*TIED, ("new", "A", 300)], {}, "or set recaudit_split: last_instant, which has cases"),
        ([("u", "A", 1), ("v", "A", 2)], {}, "No split can work, since no user has two rows"),
        (TIED, {"test_from": "2020-01-01"}, "the test period has no rows. Move recaudit_test_from"),
        (TIED, {"refit_every": "1 week"}, "no window of recaudit_refit_every starts in the second half"),
        ([*TIED, ("u", "B", 9000)], {"refit_every": "1 second", "test_from": "1970-01-01"}, "more than 1000 folds"),
        (TIED, {"split": "global_time", "test_from": "2020-01-01"}, "Move recaudit_test_from"),
        (TIED, {"min_user_interactions": 4}, "Loosen one of: recaudit_min_user_interactions: 4"),
    ],
)
def test_a_log_with_nothing_to_test_says_why(tmp_path, rows, settings, message):
    log = write_csv(tmp_path / "log.csv", rows)
    assert message in refusal(tmp_path, "+int_recaudit__cases", input=log, **settings)
