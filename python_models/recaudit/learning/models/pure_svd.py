"""PureSVD (Cremonesi, Koren and Turrin, 2010): a history projected onto the leading right singular vectors."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from pydantic import PositiveInt
from scipy.sparse import linalg

from recaudit.learning.arrays import Floats, Sparse
from recaudit.learning.batches import BATCH_CELLS, workers
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.models.linear import FactorScorer, gram_spectrum, most_factors

# Up to this side of the matrix, or this many times the factors, a full decomposition is faster than Lanczos.
DENSE_SIDE, DENSE_FACTOR = 800, 8
TOLERANCE = 1e-4
# Smaller eigenvalues, relative to the largest, are rounding noise.
NOISE = 1e-6


class PureSvdConfig(ClosedFormConfig):
    factors: PositiveInt = 32


class PureSvd(Model[PureSvdConfig]):
    config = PureSvdConfig
    way_out = "Lower its factors in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {"factors": Range(1, most_factors(n_items, 200))}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: PureSvdConfig) -> int:
        side = min(n_users, n_items)
        return 4 * min(highest.factors, side) * (6 * side + 3 * n_items + n_users)

    def fit(self, config: PureSvdConfig, validate: Validate | None) -> Scorer:
        return FactorScorer(np.ascontiguousarray(self._item_factors[:, : config.factors]))

    @cached_property
    def _item_factors(self) -> Floats:
        """Strongest first, so that one decomposition serves every smaller rank."""
        matrix = self.training.matrix
        if not matrix.nnz:
            return np.zeros((matrix.shape[1], 0), np.float32)
        is_wide = matrix.shape[0] < matrix.shape[1]
        values, vectors = self._leading_spectrum(matrix.T.tocsr() if is_wide else matrix)
        order = np.argsort(-values, kind="stable")[: self.highest.factors]
        order = order[values[order] > NOISE * values.max()]
        factors: Floats = matrix.T @ (vectors[:, order] / np.sqrt(values[order])) if is_wide else vectors[:, order]
        return factors

    def _leading_spectrum(self, tall: Sparse) -> tuple[Floats, Floats]:
        side, factors = tall.shape[1], self.highest.factors
        if side <= max(DENSE_SIDE, DENSE_FACTOR * factors):
            return gram_spectrum(tall)
        # Slabs of rows share each product among the cores, unless Lanczos's own dense work is the larger part.
        cuts = np.unique(np.searchsorted(tall.indptr, np.arange(0, tall.nnz, max(BATCH_CELLS, side * factors // 4))))
        slabs = [(slab := tall[first:end], slab.T) for first, end in pairwise([*cuts, tall.shape[0]])]
        start = np.random.default_rng(self.seed).standard_normal(side, np.float32)
        with workers(len(slabs)) as spread:
            gram = linalg.LinearOperator(
                (side, side),
                lambda vector: sum(spread(lambda pair: pair[1] @ (pair[0] @ vector), slabs)),
                dtype=np.float32,
            )
            spectrum: tuple[Floats, Floats] = linalg.eigsh(gram, factors, v0=start, tol=TOLERANCE, rng=self.seed)
        return spectrum
