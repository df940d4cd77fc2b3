"""NDCG@10 on the validation rows: what tuning and early stopping go by. The test rows are scored in SQL."""

import numpy as np

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.models.base import Scorer
from recaudit.learning.ranking import NO_ITEM, top_items
from recaudit.learning.run_data import RunData

K = 10
# Users are sampled down to this many scores, within these counts.
SAMPLE_CELLS, FEWEST_USERS, MOST_USERS = 300_000_000, 2_000, 10_000


class Validation:
    def __init__(self, data: RunData, seed: int) -> None:
        self._stage = data.before_validation
        users = np.flatnonzero((np.diff(data.validation_targets.indptr) > 0) & (self._stage.histories.lengths > 0))
        most = np.clip(SAMPLE_CELLS // data.shape[1], FEWEST_USERS, MOST_USERS)
        self.users = np.sort(np.random.default_rng(seed).permutation(users)[:most])
        self._targets = data.validation_targets[self.users]

    def __call__(self, scorer: Scorer) -> float:
        return mean_ndcg(top_items(scorer, self._stage, self.users, K), self._targets)


def mean_ndcg(lists: Integers, targets: Sparse) -> float:
    """Each row of `targets` marks at least one item."""
    users, k = lists.shape
    is_target = targets[np.repeat(np.arange(users), k), lists.ravel()].reshape(users, k) > 0
    gains = 1 / np.log2(np.arange(k) + 2)
    ideal = np.cumsum(gains)[np.minimum(np.diff(targets.indptr), k) - 1]
    return float(np.mean((is_target & (lists != NO_ITEM)) @ gains / ideal))
