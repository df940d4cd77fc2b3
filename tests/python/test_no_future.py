"""Nothing at or after a case's instant reaches its list, for any built-in model."""

import random
from datetime import UTC, datetime

import pytest
from brute_backtest import Row
from harness import build
from learning_harness import MODELS, QUICK, SQL_MODELS
from replays import DAY, EVERY_CASE, START, awkward_log, built_lists, write_log

TEST_FROM = START + 7 * DAY
PINNED = {"test_from": datetime.fromtimestamp(TEST_FROM, UTC), "refit_every": "1 day", "cases_per_user": EVERY_CASE}
EVERY_MODEL = {"learned_models": MODELS + SQL_MODELS, "model_params": QUICK, "tuning_trials": 3, "period": "30 hours"}


def another_future(rows, instant, rng):
    """Other items from `instant` on, and after it other users, times and amounts too. New ids sort before the old."""
    past = [row for row in rows if row.time < instant]
    present = [row._replace(item=rng.choice(["0", "!", "!!"]) + "x") for row in rows if row.time == instant]
    users, items = [row.user for row in past] + ["a", "b"] * 50, [row.item for row in past] + ["#", "$"] * 50
    future = [Row(rng.choice(users), rng.choice(items), instant + 1 + rng.randrange(40 * DAY)) for _ in range(700)]
    return past + present + future


@pytest.mark.parametrize(("seed", "repeats", "day"), [(1, "first", 8.5), (2, "keep", 7)])
def test_another_future_moves_no_list_up_to_it(tmp_path, seed, repeats, day):
    def lists_until(instant, result):
        names = result.rows(f"select user_id, history_rows from test_cases where epoch(as_of) <= {instant}")
        return {model: {name: lists[name] for name in names} for model, lists in built_lists(result).items()}

    def replay(name, rows):
        settings = write_log(tmp_path / name, rows) | PINNED | EVERY_MODEL
        return build(tmp_path / name, "+recaudit__recommendations +recaudit__test_cases", repeats=repeats, **settings)

    rows = awkward_log(seed, users=150)
    first = replay("first", rows)
    instant = int(first.value(f"select min(epoch(as_of)) from test_cases where epoch(as_of) >= {START + day * DAY}"))
    second = replay("second", another_future(rows, instant, random.Random(seed)))

    expected, found = lists_until(instant, first), lists_until(instant, second)
    assert len(expected) == 5 + len(MODELS + SQL_MODELS) + (repeats == "keep")
    for model, lists in expected.items():
        assert any(lists.values())
        assert {name: found[model].get(name) for name in lists} == lists, model
    assert built_lists(first) != built_lists(second)
