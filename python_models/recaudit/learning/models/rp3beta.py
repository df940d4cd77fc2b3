"""RP3beta (Paudel and others, 2016): a walk from an item through its users, with popular items held back."""

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt

from recaudit.learning.arrays import Floats
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.neighbours import NeighbourScorer, most_neighbours, through_users, users_of_items


class Rp3BetaConfig(ClosedFormConfig):
    alpha: NonNegativeFloat = 0.6
    beta: NonNegativeFloat = 0.4
    neighbours: PositiveInt = 200


class Rp3Beta(Model[Rp3BetaConfig]):
    config = Rp3BetaConfig
    way_out = "Lower its neighbours in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {"alpha": Range(0, 1.5), "beta": Range(0, 1), "neighbours": Range(5, most_neighbours(n_items, 1000))}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: Rp3BetaConfig) -> int:
        return 32 * n_items * min(highest.neighbours, n_items)

    def fit(self, config: Rp3BetaConfig, validate: Validate | None) -> Scorer:
        matrix = self.training.matrix
        item_degrees: Floats = users_of_items(matrix).clip(1)
        user_degrees = np.diff(matrix.indptr).clip(1)
        weights = through_users(matrix, user_degrees**-config.alpha, item_degrees**-config.beta, config.neighbours)
        weights.data *= np.repeat(item_degrees**-config.alpha, np.diff(weights.indptr))
        return NeighbourScorer(weights, item_degrees / np.float32(self.training.n_users))
