"""The rows that each cohort and experiment hands to the models."""

import random
from collections import Counter, defaultdict

import brute_force
import pytest
from brute_force import Row
from harness import build, write_csv

STAGE = 4
YEAR_2020, YEAR = 1_577_836_800, 366 * 86400
EXPERIMENTS = ["remove_first", "remove_last", "remove_random", "shuffle", "first_stage", "reorder_ties"]


@pytest.fixture(scope="module")
def log():
    rng = random.Random(0)
    return [
        Row(f"u{user}", f"i{item}", YEAR_2020 + user % 2 * YEAR + rng.randrange(12) * 86400)
        for user in range(30)
        for item in rng.sample(range(40), rng.randrange(2, 20))
    ]


@pytest.fixture(scope="module", params=[("last_instant", True), ("global_time", False)], ids=str)
def built(request, tmp_path_factory, log):
    split, mask_removed = request.param
    folder = tmp_path_factory.mktemp("runs")
    result = build(
        folder,
        "+int_recaudit__popularity_lists",
        command="run",
        input=write_csv(folder / "log.csv", log),
        split=split,
        cohorts=True,
        experiments=EXPERIMENTS,
        experiment_seeds=2,
        learned_models=["sasrec"],
        stage_size=STAGE,
        mask_removed=mask_removed,
    )
    return result, split, mask_removed


def run_rows(result, experiment, cohort="all", repetition=1):
    """Each user's (row, part), in the order in which a model reads them."""
    by_user = defaultdict(list)
    for *row, part in result.rows(f"""
        select user_id, item_id, occurred_us // 1000000, part
        from int_recaudit__run_rows
        join int_recaudit__runs as runs using (run_key)
        join int_recaudit__users using (user_key) join int_recaudit__items using (item_key)
        where (experiment, runs.cohort, repetition) = ('{experiment}', '{cohort}', {repetition})
        order by read_order
    """):
        by_user[row[0]].append((Row(*row), part))
    return by_user


def with_parts(by_user, split):
    parts, _ = brute_force.split_parts(by_user, split)
    return {user: [(row, parts[row]) for row in history] for user, history in by_user.items()}


def rows_of(history, part):
    return [row for row, row_part in history if row_part == part]


def test_a_cohort_is_split_as_a_log_of_its_own(built, log):
    result, split, _ = built
    cohort = [row for row in log if row.time >= YEAR_2020 + YEAR]
    assert run_rows(result, "none", "2021") == with_parts(brute_force.histories(cohort), split)


def test_removals_take_a_stage_of_training_rows_from_users_who_have_more(built):
    result, _, _ = built
    first, last, drawn = (run_rows(result, f"remove_{which}") for which in ("first", "last", "random"))
    for user, history in run_rows(result, "none").items():
        train = rows_of(history, "train")
        size = STAGE if len(train) > STAGE else 0
        assert rows_of(first[user], "removed") == train[:size]
        assert rows_of(last[user], "removed") == train[len(train) - size :]
        assert len(rows_of(drawn[user], "removed")) == size
        assert [(row, "train" if part == "removed" else part) for row, part in drawn[user]] == history
    assert drawn != run_rows(result, "remove_random", repetition=2)


def test_most_pop_counts_no_removed_row_and_hides_it_only_under_the_mask(built):
    result, _, mask_removed = built
    by_user = run_rows(result, "remove_first")
    counts = Counter(row.item for rows in by_user.values() for row, part in rows if part in ("train", "validation"))
    lists = result.rows("""
        select model, user_id, list(item_id order by rank)
        from int_recaudit__popularity_lists
        join int_recaudit__cases using (run_key, case_key)
        join int_recaudit__runs as runs using (run_key)
        join int_recaudit__users using (user_key) join int_recaudit__items using (item_key)
        where experiment = 'remove_first' and runs.cohort = 'all'
        group by all
    """)
    assert {model for model, _, _ in lists} == {"most_pop"}
    for _, user, items in lists:
        hidden = {row.item for row, part in by_user[user] if part != "test" and (mask_removed or part != "removed")}
        assert items == brute_force.best(counts, 10, hidden=hidden)


@pytest.mark.parametrize(("experiment", "reference"), [("shuffle", "none"), ("first_stage_shuffle", "first_stage")])
def test_a_shuffle_moves_training_rows_alone(built, experiment, reference):
    result, _, _ = built
    shuffled, ordered = run_rows(result, experiment), run_rows(result, reference)
    assert shuffled != ordered
    for user, history in ordered.items():
        train = len(rows_of(history, "train"))
        assert sorted(shuffled[user][:train]) == sorted(history[:train])
        assert shuffled[user][train:] == history[train:]


def test_the_first_stage_is_split_anew(built, log):
    first_stages = {user: history[:STAGE] for user, history in brute_force.histories(log).items()}
    assert run_rows(built[0], "first_stage") == with_parts(first_stages, "leave_last_out")


@pytest.mark.parametrize(("experiment", "repetition", "seed"), [("configured_ties", 1, 0), ("reorder_ties", 2, 2)])
def test_other_tie_orders_are_split_anew(built, log, experiment, repetition, seed):
    expected = with_parts(brute_force.histories(log, seed=seed), "leave_last_out")
    assert run_rows(built[0], experiment, repetition=repetition) == expected
