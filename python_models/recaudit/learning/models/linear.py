"""What PureSVD and EASE share: Gram matrices, and scoring through item factors."""

import numpy as np
from scipy import linalg

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import batches, in_parallel
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Scorer
from recaudit.learning.row_sums import co_occurrences


class FactorScorer(Scorer):
    """history @ left @ right.T"""

    def __init__(self, left: Floats, right: Floats) -> None:
        self._left, self._right = np.ascontiguousarray(left), right

    def scores(self, histories: Histories, users: Integers) -> Floats:
        scores: Floats = (histories.matrix[users] @ self._left) @ self._right.T
        return scores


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
