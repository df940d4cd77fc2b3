"""Top-k ranking against a full sort, and the validation NDCG."""

import math

import numpy as np
import pytest
from learning_harness import held_out_run, histories_of, leave_last_out
from recaudit.learning.batches import BATCH_CELLS, batches
from recaudit.learning.histories import Queries
from recaudit.learning.models import linear
from recaudit.learning.models.base import Scorer
from recaudit.learning.ranking import top_items
from recaudit.learning.selection import NO_ITEM
from recaudit.learning.validation import mean_ndcg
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
    lists = top_items(Given(table), Queries(histories, histories.matrix, users), k)
    for user, items in zip(users, lists.tolist(), strict=True):
        unseen = [item for item in np.argsort(-scores[user], kind="stable") if not seen[user, item]]
        assert items == (unseen + [NO_ITEM] * k)[:k]


@pytest.mark.parametrize("seed", range(8))
def test_skipping_items_with_short_factors_changes_no_list(seed, monkeypatch):
    monkeypatch.setattr(linear, "FIRST_ITEMS", 8)
    rng = np.random.default_rng(seed)
    # Whole numbers, so that ties are ties however the products are cut up.
    factors = rng.integers(-2, 3, (600, 3)) * np.ceil(rng.pareto(1.5, (600, 1))).clip(max=30)
    histories = histories_of(rng.random((60, 600)) < rng.choice([0, 0.005, 0.2], (60, 1)))
    scorer, queries = (
        linear.FactorScorer(factors.astype(np.float32)),
        Queries(histories, histories.matrix, np.arange(60)),
    )
    everything = Given(scorer.scores(histories, np.arange(60)))
    assert top_items(scorer, queries, 5).tolist() == top_items(everything, queries, 5).tolist()


def test_constant_scores_do_not_favour_the_target():
    queries = Queries(histories_of(np.zeros((4, 4))), None, np.arange(4))
    lists = top_items(Given(np.full((4, 4), 0.5, np.float32)), queries, 1)
    assert mean_ndcg(lists, sparse.csr_array(np.eye(4)), np.arange(4)) == 0.25


def test_ndcg_on_paper():
    targets = sparse.csr_array(np.array([[0, 1, 0, 0], [1, 1, 1, 1], [1, 0, 0, 1]]))
    lists = np.array([[0, 1], [2, 3], [0, NO_ITEM]])
    second = 1 / math.log2(3)
    assert mean_ndcg(lists, targets, np.arange(3)) == pytest.approx((second + 1 + 1 / (1 + second)) / 3)
    assert mean_ndcg(lists, targets, np.array([7, 7, 2])) == pytest.approx(((second + 1) / 2 + 1 / (1 + second)) / 2)


def test_the_validation_row_joins_the_history_at_test_time():
    run = held_out_run(leave_last_out({1: [10, 20, 30, 40]}))
    keys, [queries] = run.item_keys, run.queries(live=False)
    assert keys[run.tuning_rows.items].tolist() == [10, 20]
    assert keys[run.validation(0, live=False).targets.indices].tolist() == [30]
    assert keys[queries.histories.items].tolist() == keys[queries.seen.indices].tolist() == [10, 20, 30]


def test_a_seen_validation_item_is_a_target_only_if_it_can_be_listed():
    rows = leave_last_out({1: [1, 2, 1, 3], 2: [1, 2, 3, 4]})
    for exclude_seen, users in [(True, [1]), (False, [0, 1])]:
        assert held_out_run(rows, exclude_seen).validation(0, live=False).users.tolist() == users


def test_batches_cover_everything_within_the_budget():
    sizes = np.random.default_rng(0).integers(0, 130, 500)
    groups = batches(sizes, 100)
    assert sorted(np.concatenate(groups)) == list(range(500))
    assert all(len(group) == 1 or len(group) * sizes[group].max() <= 100 for group in groups)
