"""The product of two sparse matrices, a batch of rows at a time."""

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse

# A sum with fewer terms than this share of its width stays sparse.
SPARSE_SHARE = 1 / 32
# A dense multiply-add costs about this share of a scattered one.
DENSE_COST = 1 / 32
MOST_DENSE_CELLS = 2**26


class RowSums:
    """`picks @ matrix` for binary picks. Long rows that are often picked go through the BLAS."""

    def __init__(self, matrix: Sparse, picked_share: Floats) -> None:
        self._matrix, self._width = matrix, int(matrix.shape[1])
        lengths = np.diff(matrix.indptr)
        load = picked_share * lengths / self._width
        heaviest = np.argsort(-load, kind="stable")[: MOST_DENSE_CELLS // self._width]
        self._heavy = heaviest[load[heaviest] > DENSE_COST]
        self._heavy_rows = matrix[self._heavy].toarray().astype(np.float32, copy=False)
        self._light_rows = _without_rows(matrix, self._heavy)
        self._lengths = np.column_stack([lengths, np.diff(self._light_rows.indptr)]).astype(np.float64)

    def sizes(self, picks: Sparse) -> Integers:
        """The cells that each row of picks needs: two for each term, or for each sum, which is held in a few forms."""
        terms, light_terms = (picks @ self._lengths).T
        sizes: Integers = 2 * np.where(self._stays_sparse(terms), terms, np.maximum(light_terms, self._width))
        return sizes.astype(int)

    def __call__(self, picks: Sparse) -> Floats | Sparse:
        if np.diff(picks.indptr).max(initial=0) > np.iinfo(np.uint16).max:
            picks = picks.astype(np.float32)  # So many picks could overflow narrow counts.
        if self._stays_sparse(picks @ self._lengths[:, 0]).all():
            return (picks @ self._matrix).astype(np.float32, copy=False)
        # Laying the picked rows end to end, for toarray to add up, is several times faster than the sparse product.
        picked = self._light_rows[picks.indices]
        terms = picked.data.astype(picks.dtype, copy=False), picked.indices, picked.indptr[picks.indptr]
        sums: Floats = sparse.csr_array(terms, (picks.shape[0], self._width)).toarray()
        if not len(self._heavy):
            return sums.astype(np.float32, copy=False)
        heavy_sums: Floats = picks[:, self._heavy].toarray() @ self._heavy_rows
        heavy_sums += sums
        return heavy_sums

    def _stays_sparse(self, terms: Floats) -> np.ndarray:
        return terms < self._width * SPARSE_SHARE


def co_occurrences(matrix: Sparse) -> tuple[Sparse, RowSums]:
    """The transpose, and the function that turns its rows into rows of `matrix.T @ matrix`."""
    # Narrow counts add up in two thirds of the time.
    matrix = sparse.csr_array((matrix.data.astype(np.uint16), matrix.indices, matrix.indptr), matrix.shape)
    return matrix.T.tocsr(), RowSums(matrix, np.diff(matrix.indptr) / np.float32(matrix.shape[1]))


def _without_rows(matrix: Sparse, rows: Integers) -> Sparse:
    if not len(rows):
        return matrix
    lengths, is_kept = np.diff(matrix.indptr), np.ones(matrix.shape[0], bool)
    is_kept[rows] = False
    kept, starts = matrix[is_kept], np.cumsum(np.r_[0, lengths * is_kept], dtype=matrix.indptr.dtype)
    return sparse.csr_array((kept.data, kept.indices, starts), matrix.shape)


def padded(matrix: Sparse, filler: float) -> tuple[Floats, Integers]:
    """Each row's values and their columns, moved to the left of two dense arrays. Padding has column 0."""
    lengths = np.diff(matrix.indptr)
    is_real = np.arange(lengths.max(initial=1)) < lengths[:, None]
    values, columns = np.full(is_real.shape, filler, np.float32), np.zeros(is_real.shape, np.int32)
    values[is_real], columns[is_real] = matrix.data, matrix.indices
    return values, columns
