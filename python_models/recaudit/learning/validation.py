"""NDCG@10 on the validation cases: what tuning and early stopping go by. The test cases are scored in SQL."""

from dataclasses import dataclass

import numpy as np

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.histories import Queries
from recaudit.learning.models.base import Scorer
from recaudit.learning.ranking import top_items
from recaudit.learning.selection import NO_ITEM

K = 10
# Cases are sampled down to this many scores, within these counts.
SAMPLE_CELLS, FEWEST_CASES, MOST_CASES = 300_000_000, 2_000, 10_000


@dataclass(frozen=True)
class Validation:
    queries: list[Queries]
    # For each case.
    targets: Sparse
    users: Integers

    def __call__(self, scorer: Scorer) -> float:
        lists = np.concatenate([top_items(scorer, queries, K) for queries in self.queries])
        return mean_ndcg(lists, self.targets, self.users)


def sample_of(cases: Integers, n_items: int, seed: int) -> Integers:
    most = np.clip(SAMPLE_CELLS // n_items, FEWEST_CASES, MOST_CASES)
    return np.sort(np.random.default_rng(seed).permutation(cases)[:most])


def mean_ndcg(lists: Integers, targets: Sparse, users: Integers) -> float:
    """The mean over users of each user's mean. Each row of `targets` marks at least one item."""
    cases, k = lists.shape
    is_target = targets[np.repeat(np.arange(cases), k), lists.ravel()].reshape(cases, k) > 0
    gains = 1 / np.log2(np.arange(k) + 2)
    ideal = np.cumsum(gains)[np.minimum(np.diff(targets.indptr), k) - 1]
    _, owners, user_cases = np.unique(users, return_inverse=True, return_counts=True)
    return float(np.mean(np.bincount(owners, (is_target & (lists != NO_ITEM)) @ gains / ideal) / user_cases))
