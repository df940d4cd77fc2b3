"""Implicit ALS (Rendle and others, 2022), solved by the implicit library. A case's history is folded in."""

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from pydantic import PositiveFloat, PositiveInt
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.batches import blas_on_one_core
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.models.linear import FactorScorer, most_factors


class IalsConfig(ClosedFormConfig):
    factors: PositiveInt = 64
    unobserved_weight: PositiveFloat = 0.2
    penalty: PositiveFloat = 5.0
    iterations: PositiveInt = 12


class Ials(Model[IalsConfig]):
    config = IalsConfig
    libraries = ("numpy", "scipy", "implicit")
    way_out = "Lower its factors in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        factors = Range(16, most_factors(n_items, 256))
        return {"factors": factors, "unobserved_weight": Range(0.03, 1), "penalty": Range(1, 100)}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: IalsConfig) -> int:
        return 4 * highest.factors * (2 * n_users + 4 * n_items)

    def fit(self, config: IalsConfig, validate: Validate | None) -> Scorer:
        # Divided by w, the paper's loss is implicit's but for a target of 1 / (1 + w), which only scales the factors.
        weight = config.unobserved_weight
        with blas_on_one_core() as threads:
            solver = AlternatingLeastSquares(
                factors=config.factors,
                regularization=config.penalty * (1 + weight) / weight,
                alpha=(1 + weight) / weight,
                iterations=config.iterations,
                num_threads=threads,
                random_state=self.seed,
            )
            solver.fit(sparse.csr_matrix(self.training.matrix), show_progress=False)
        # Ranking spreads its batches over the cores itself.
        solver.user_factors, solver.num_threads = None, 1
        return FoldInScorer(solver)


class FoldInScorer(FactorScorer):
    def __init__(self, solver: AlternatingLeastSquares) -> None:
        super().__init__(solver.item_factors)
        self._solver = solver

    def tastes(self, histories: Histories, users: Integers) -> Floats:
        asked = sparse.csr_matrix(histories.matrix[users])
        tastes: Floats = self._solver.recalculate_user(np.arange(len(users)), asked)
        return tastes
