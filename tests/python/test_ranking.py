"""Top-k ranking against a full sort, and the validation NDCG."""

import math

import numpy as np
import pytest
from learning_harness import as_table, histories_of, leave_last_out
from recaudit.learning.batches import BATCH_CELLS, batches
from recaudit.learning.models.base import Scorer
from recaudit.learning.ranking import NO_ITEM, top_items
from recaudit.learning.run_data import RunData, Stage
from recaudit.learning.validation import Validation, mean_ndcg
from scipy import sparse


class Given(Scorer):
    def __init__(self, table):
        self.table = table

    def scores(self, histories, users):
        return self.table[users]

    def sizes(self, histories, users):
        return BATCH_CELLS // (3 + users % 5)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("is_sparse", [False, True])
def test_agrees_with_a_stable_sort(seed, is_sparse):
    rng = np.random.default_rng(seed)
    shape, k = (20, int(rng.choice([1, 7, 128, 129, 700]))), int(rng.choice([1, 10, 150]))
    scores = rng.integers(0 if is_sparse else -3, 4, shape) * (rng.random(shape) < rng.choice([0.01, 0.3, 1]))
    seen = rng.random(shape) < rng.choice([0, 0.2, 0.95])
    histories, users = histories_of(seen), rng.permutation(20)[:15]
    table = (sparse.csr_array if is_sparse else np.array)(scores.astype(np.float32))
    lists = top_items(Given(table), Stage(histories, histories.matrix), users, k)
    for user, items in zip(users, lists.tolist(), strict=True):
        unseen = [item for item in np.argsort(-scores[user], kind="stable") if not seen[user, item]]
        assert items == (unseen + [NO_ITEM] * k)[:k]


def test_constant_scores_do_not_favour_the_target():
    stage = Stage(histories_of(np.zeros((4, 4))), None)
    lists = top_items(Given(np.full((4, 4), 0.5, np.float32)), stage, np.arange(4), 1)
    assert mean_ndcg(lists, sparse.csr_array(np.eye(4))) == 0.25


def test_ndcg_on_paper():
    targets = sparse.csr_array(np.array([[0, 1, 0, 0], [1, 1, 1, 1], [1, 0, 0, 1]]))
    lists = np.array([[0, 1], [2, 3], [0, NO_ITEM]])
    second = 1 / math.log2(3)
    assert mean_ndcg(lists, targets) == pytest.approx((second + 1 + 1 / (1 + second)) / 3)


def test_the_validation_row_joins_the_history_at_test_time():
    data = RunData(as_table(leave_last_out({1: [10, 20, 30, 40]})), exclude_seen=True, mask_removed=True)
    keys = data.item_keys
    assert keys[data.before_validation.histories.items].tolist() == [10, 20]
    assert keys[data.validation_targets.indices].tolist() == [30]
    assert (
        keys[data.before_test.histories.items].tolist() == keys[data.before_test.seen.indices].tolist() == [10, 20, 30]
    )


def test_a_seen_validation_item_is_a_target_only_if_it_can_be_listed():
    rows = as_table(leave_last_out({1: [1, 2, 1, 3], 2: [1, 2, 3, 4]}))
    for exclude_seen, users in [(True, [1]), (False, [0, 1])]:
        assert Validation(RunData(rows, exclude_seen=exclude_seen, mask_removed=True), 0).users.tolist() == users


def test_batches_cover_everything_within_the_budget():
    sizes = np.random.default_rng(0).integers(0, 130, 500)
    groups = batches(sizes, 100)
    assert sorted(np.concatenate(groups)) == list(range(500))
    assert all(len(group) == 1 or len(group) * sizes[group].max() <= 100 for group in groups)
