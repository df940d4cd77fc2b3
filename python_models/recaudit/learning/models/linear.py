"""What the linear models share: Gram matrices, and scoring through item factors."""

import numpy as np
from scipy import linalg, sparse

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import BATCH_CELLS, batches, in_parallel
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import FEWEST_BATCH_USERS, MOST_WEIGHTS, Scorer
from recaudit.learning.row_sums import co_occurrences
from recaudit.learning.selection import NO_ITEM, best_of_dense, best_of_sparse

# The items with the longest factors are scored first: this many, then so many times more.
FIRST_ITEMS, GROWTH = 1024, 4
# Far more than the rounding error of a score.
SLACK = 1 + 1e-4


def most_factors(n_items: int, usual: int) -> int:
    return min(usual, max(32, MOST_WEIGHTS // n_items))


class FactorScorer(Scorer):
    """A taste times each item's factors. No score exceeds the product of their lengths, so most are never made."""

    def __init__(self, factors: Floats) -> None:
        self._factors = factors
        lengths = np.sqrt(np.einsum("ij,ij->i", factors, factors))
        order, count = np.argsort(-lengths, kind="stable"), FIRST_ITEMS
        # Items in id order, their factors, and the longest of the rest.
        self._tiers: list[tuple[Integers, Floats, float]] = []
        while GROWTH * count <= len(factors):
            items = np.sort(order[:count])
            self._tiers.append((items, factors[items], SLACK * float(lengths[order[count]])))
            count *= GROWTH

    def tastes(self, histories: Histories, users: Integers) -> Floats:
        tastes: Floats = histories.matrix[users] @ self._factors
        return tastes

    def scores(self, histories: Histories, users: Integers) -> Floats:
        return self.tastes(histories, users) @ self._factors.T

    def sizes(self, histories: Histories, users: Integers) -> Integers:
        return np.full(len(users), min(histories.n_items, GROWTH * FIRST_ITEMS))

    def best(self, histories: Histories, users: Integers, seen: Sparse, k: int) -> Integers:
        tastes, lists = self.tastes(histories, users), np.empty((len(users), k), np.int64)
        lengths = np.linalg.norm(tastes.astype(np.float64), axis=1)
        blank, pending = np.flatnonzero(lengths == 0), np.flatnonzero(lengths != 0)
        if len(blank):
            no_scores = sparse.csr_array((len(blank), seen.shape[1]), dtype=np.float32)
            lists[blank] = best_of_sparse(no_scores, seen[blank], k, seen.shape[1])
        for items, factors, longest_other in self._tiers:
            unproven = [pending[:0]]
            for part in _parts(pending, len(items)):
                scores = tastes[part] @ factors.T
                places = best_of_dense(scores, seen[part][:, items], k)
                lists[part], last = items[places], places[:, -1]
                is_proven = (last != NO_ITEM) & (scores[np.arange(len(part)), last] > lengths[part] * longest_other)
                unproven.append(part[~is_proven])
            pending = np.concatenate(unproven)
        for part in _parts(pending, len(self._factors)):
            lists[part] = best_of_dense(tastes[part] @ self._factors.T, seen[part], k)
        return lists


def _parts(users: Integers, width: int) -> list[Integers]:
    size = max(FEWEST_BATCH_USERS, BATCH_CELLS // width)
    return [users[first : first + size] for first in range(0, len(users), size)]


def gram(matrix: Sparse) -> Floats:
    """matrix.T @ matrix, dense, for a binary matrix."""
    by_column, count = co_occurrences(matrix)
    result = np.empty((matrix.shape[1], matrix.shape[1]), np.float32)

    def fill(rows: Integers) -> None:
        sums = count(by_column[rows])
        result[rows] = sums if isinstance(sums, np.ndarray) else sums.toarray()

    in_parallel(fill, batches(np.maximum(count.sizes(by_column), matrix.shape[1])))
    return result


def gram_spectrum(matrix: Sparse) -> tuple[Floats, Floats]:
    """The eigenvalues of matrix.T @ matrix in rising order, and their vectors as columns."""
    values, vectors = linalg.eigh(gram(matrix).T, driver="evd", overwrite_a=True, check_finite=False)
    return np.maximum(values, 0), vectors
