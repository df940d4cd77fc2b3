"""Item-to-item weights, cut down to each item's strongest."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse, by_rows
from recaudit.learning.batches import batches, in_parallel
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import MOST_WEIGHTS, Scorer
from recaudit.learning.row_sums import RowSums, padded
from recaudit.learning.selection import largest


def most_neighbours(n_items: int, usual: int) -> int:
    return min(usual, max(20, MOST_WEIGHTS // n_items))


def users_of_items(matrix: Sparse) -> Floats:
    return np.bincount(matrix.indices, minlength=matrix.shape[1]).astype(np.float32)


def through_users(matrix: Sparse, user_weights: Floats, item_weights: Floats, count: int) -> Sparse:
    """W(i, j) = item_weights[j] times the sum of the weights of the users who have both, for i's strongest j."""
    lengths, by_item = np.diff(matrix.indptr), matrix.T.tocsr()
    weighted = by_rows(np.repeat(user_weights.astype(np.float32), lengths), matrix.indices, lengths, matrix.shape[1])
    sums = RowSums(weighted, lengths / np.float32(matrix.shape[1]))
    return strongest(lambda items: sums(by_item[items]), sums.sizes(by_item), item_weights, count)


def strongest(
    rows_of: Callable[[Integers], Floats | Sparse], sizes: Integers, item_weights: Floats, count: int
) -> Sparse:
    """Of a square matrix that is made a few rows at a time, with its columns weighted. No item is its own neighbour."""

    def choose(items: Integers) -> Sparse:
        sums = rows_of(items)
        others: Integers
        if isinstance(sums, np.ndarray):
            values, others = sums, np.arange(len(sizes), dtype=np.int32)
        else:
            values, others = padded(sums, 0)
        values *= item_weights[others]
        values[others == items[:, None]] = 0
        values, others = largest(values, others, count)
        is_kept = values > 0
        return by_rows(values[is_kept], np.broadcast_to(others, values.shape)[is_kept], is_kept.sum(axis=1), len(sizes))

    groups = batches(sizes)
    return sparse.vstack(in_parallel(choose, groups), "csr")[np.argsort(np.concatenate(groups))]


class NeighbourScorer(Scorer):
    """Each item in a history votes for its neighbours. `shares` are of the users who have each item."""

    def __init__(self, weights: Sparse, shares: Floats) -> None:
        self._votes = RowSums(weights, shares)

    def scores(self, histories: Histories, users: Integers) -> Floats | Sparse:
        return self._votes(histories.matrix[users])

    def sizes(self, histories: Histories, users: Integers) -> Integers:
        return self._votes.sizes(histories.matrix[users])
