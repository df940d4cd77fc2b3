"""TimePop (Anelli and others, 2019): what is popular among those who had the user's items first."""

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse, by_rows, ranges
from recaudit.learning.batches import batches
from recaudit.learning.histories import Histories, LiveHistories, TimedHistories
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate

DECAY_US = 200 * 86_400 * 10**6


class TimePop(Model[ClosedFormConfig]):
    config = ClosedFormConfig
    reads_times = True
    way_out = "Shorten its window in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: ClosedFormConfig) -> int:
        return 32 * (n_users + n_items)

    def fit(self, config: ClosedFormConfig, validate: Validate | None) -> Scorer:
        return PrecursorScorer(self.training)


class PrecursorScorer(Scorer):
    def __init__(self, training: TimedHistories) -> None:
        self._by_user = _first_times(training, np.arange(training.n_users), training.n_items)
        self._by_item = self._by_user.T.tocsr()
        self._last_times = np.full(training.n_users, np.iinfo(np.int64).min)
        np.maximum.at(self._last_times, training.owners, training.times)

    def scores(self, histories: Histories, users: Integers) -> Floats:
        assert isinstance(histories, LiveHistories)
        precursors = self._precursors(_first_times(histories, users, self._by_item.shape[0]))
        scores = np.empty((len(users), self._by_item.shape[0]), np.float32)
        for batch in batches((precursors @ np.diff(self._by_user.indptr)).astype(int)):
            scores[batch] = self._votes(precursors[batch], histories.as_of[users[batch]])
        # As in the paper, a user without precursors gets the most popular items.
        scores[np.diff(precursors.indptr) == 0] = np.diff(self._by_item.indptr)
        return scores

    def sizes(self, histories: Histories, users: Integers) -> Integers:
        n_items, n_users = self._by_item.shape
        shared = histories.matrix[users][:, :n_items] @ np.diff(self._by_item.indptr).astype(float)
        sizes: Integers = shared.astype(int) + n_items + n_users
        return sizes

    def _precursors(self, had: Sparse) -> Sparse:
        others = self._by_item[had.indices]
        were_first = others.data < np.repeat(had.data, np.diff(others.indptr))
        lengths = np.diff(others.indptr[had.indptr])
        shared = by_rows(were_first.astype(np.int32), others.indices, lengths, others.shape[1]).toarray()
        candidates = np.count_nonzero(shared, axis=1, keepdims=True)
        return sparse.csr_array((shared > 0) & (shared * candidates >= shared.sum(axis=1, keepdims=True)))

    def _votes(self, precursors: Sparse, as_of: Integers) -> Floats:
        theirs = self._by_user[precursors.indices]
        gaps = np.repeat(as_of, np.diff(precursors.indptr)) - 2 * self._last_times[precursors.indices]
        weights = np.exp(np.abs(np.repeat(gaps, np.diff(theirs.indptr)) + theirs.data) * np.float32(-1 / DECAY_US))
        votes: Floats = by_rows(
            weights, theirs.indices, np.diff(theirs.indptr[precursors.indptr]), theirs.shape[1]
        ).toarray()
        return votes


def _first_times(histories: TimedHistories, users: Integers, n_items: int) -> Sparse:
    """When each of these users first had each of the first `n_items` items."""
    rows = ranges(histories.starts[users], histories.starts[users + 1])
    owners = np.repeat(np.arange(len(users)), histories.lengths[users])
    is_known = histories.items[rows] < n_items
    rows, owners = rows[is_known], owners[is_known]
    pairs, places = np.unique(owners * n_items + histories.items[rows], return_inverse=True)
    times = np.full(len(pairs), np.iinfo(np.int64).max)
    np.minimum.at(times, places, histories.times[rows])
    return by_rows(times, pairs % n_items, np.bincount(pairs // n_items, minlength=len(users)), n_items)
