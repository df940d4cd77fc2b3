"""What every learned model must do."""

import math
import random

import numpy as np
import pytest
from learning_harness import (
    MODELS,
    NEURAL_MODELS,
    QUICK,
    histories_of,
    items_by_user,
    leave_last_out,
    random_sequences,
    run_learning,
)
from recaudit.learning.errors import LearningError
from recaudit.learning.models import model_class
from recaudit.learning.search import search_space
from scipy import sparse

pytestmark = pytest.mark.parametrize("model", MODELS)

ROWS = leave_last_out(random_sequences(0))


def repeatable(learned):
    trials = [(trial["parameters"], trial["validation_ndcg"]) for trial in learned.fit["trials"]]
    return learned.lists, trials, learned.fit["parameters"], learned.fit["epochs"]


def test_lists_hold_k_distinct_unseen_items_that_have_a_non_test_row(model, tmp_path):
    cold_item, cold_user = (1, 999, 50, "test"), (500, 2, 0, "test")
    lists = run_learning(tmp_path, model, [*ROWS, cold_item, cold_user]).lists
    seen = items_by_user(ROWS, "train", "validation")
    assert lists.keys() == seen.keys()
    for user, items in lists.items():
        assert len(items) == len(set(items)) == 5
        assert set(items) <= set().union(*seen.values()) - seen[user]


def test_seen_items_may_be_listed_when_not_excluded(model, tmp_path):
    lists = run_learning(tmp_path, model, ROWS, exclude_seen=False).lists
    seen = items_by_user(ROWS, "train", "validation")
    assert any(seen[user] & set(items) for user, items in lists.items())


@pytest.mark.parametrize("mask_removed", [True, False])
def test_removed_rows_are_seen_only_under_the_mask(model, mask_removed, tmp_path):
    rows = [(user, item, place, "removed" if place == 0 else part) for user, item, place, part in ROWS]
    learned = run_learning(tmp_path, model, rows, mask_removed=mask_removed, ks=[100])
    known = items_by_user(rows, "train", "validation")
    catalogue, removed = set().union(*known.values()), items_by_user(rows, "removed")
    for user, items in learned.lists.items():
        assert set(items) == catalogue - known[user] - (removed[user] if mask_removed else set())
    if not mask_removed:
        without = [row for row in rows if row[3] != "removed"]
        assert learned.lists == run_learning(tmp_path / "without", model, without, ks=[100]).lists


def test_the_same_seed_gives_the_same_result_in_any_row_order(model, tmp_path):
    shuffled = random.Random(1).sample(ROWS, len(ROWS))
    first, second = (run_learning(tmp_path / str(n), model, rows, seed=7) for n, rows in enumerate([ROWS, shuffled]))
    assert not second.fit["reused"]
    assert repeatable(first) == repeatable(second)


def test_test_rows_never_reach_the_model(model, tmp_path):
    own = items_by_user(ROWS, "train", "validation", "test")
    catalogue = set().union(*own.values())
    swapped = [
        (user, min(catalogue - own[user]) if part == "test" else item, place, part) for user, item, place, part in ROWS
    ]
    first, second = (run_learning(tmp_path / str(n), model, rows) for n, rows in enumerate([ROWS, swapped]))
    assert repeatable(first) == repeatable(second)
    assert first.fit["fit_key"] == second.fit["fit_key"]


def test_a_user_with_no_training_row_gets_a_list(model, tmp_path):
    learned = run_learning(tmp_path, model, [*ROWS, (500, 2, 0, "validation"), (500, 4, 1, "test")])
    assert len(learned.lists[500]) == 5
    assert math.isfinite(learned.fit["validation_ndcg"])


def test_an_empty_history_and_an_unused_item_get_finite_scores(model):
    dense = np.random.default_rng(0).random((12, 9)) < 0.4
    dense[3], dense[:, 5] = False, False
    histories, kind = histories_of(dense), model_class(model)
    config = search_space(model, QUICK.get(model, {}), 9).defaults()
    scores = kind(histories, config, config, 0).fit(config, None).scores(histories, np.arange(12))
    scores = scores.toarray() if sparse.issparse(scores) else scores
    assert scores.shape == (12, 9)
    assert np.isfinite(scores).all()


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["train", "test"], [1]),
        (["validation", "test"], [1]),
        (["train", "validation", "test"], [1, 2]),
        (["train", "train", "test"], [1, 2]),
    ],
)
def test_one_user_with_an_item_or_two(model, parts, expected, tmp_path):
    rows = [(1, place + 1, place, part) for place, part in enumerate(parts)]
    assert sorted(run_learning(tmp_path, model, rows, exclude_seen=False).lists[1]) == expected
    assert run_learning(tmp_path, model, rows).all_lists == {}


def test_without_validation_rows_nothing_is_tuned(model, tmp_path):
    learned = run_learning(tmp_path, model, [row for row in ROWS if row[3] != "validation"])
    assert (learned.fit["trials"], learned.fit["validation_ndcg"], learned.fit["used_validation"]) == ([], None, False)
    assert len(learned.lists) == 30


def test_repeats_and_several_validation_targets(model, tmp_path):
    rng = random.Random(2)
    parts = ["train"] * 8 + ["validation"] * 4 + ["test"] * 2
    rows = [(user, rng.randint(1, 12), place, part) for user in range(1, 21) for place, part in enumerate(parts)]
    learned = run_learning(tmp_path, model, rows, exclude_seen=False)
    assert all(len(set(items)) == 5 for items in learned.lists.values())
    assert 0 < learned.fit["validation_ndcg"] <= 1


@pytest.mark.parametrize("refit", [True, False])
def test_only_closed_form_models_learn_from_validation_rows(model, refit, tmp_path):
    fit = run_learning(tmp_path, model, ROWS, refit_with_validation=refit).fit
    assert fit["used_validation"] == (refit and model not in NEURAL_MODELS)
    parts = ["train", "validation"] if fit["used_validation"] else ["train"]
    assert fit["training_rows"] == sum(part in parts for *_, part in ROWS)


def test_an_unknown_parameter_is_refused(model, tmp_path):
    with pytest.raises(LearningError, match=f"{model} has no parameter 'depth' \\(it has "):
        run_learning(tmp_path, model, ROWS, model_params={model: {"depth": 3}})
