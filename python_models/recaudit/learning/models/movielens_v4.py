"""MovieLens's own ranking since 2015 (Fan and others, 2024, equation 1), with item_knn as its predictor."""

from functools import cached_property

import numpy as np
from scipy import sparse, stats

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Scorer, Validate
from recaudit.learning.models.item_knn import ItemKnn, ItemKnnConfig
from recaudit.learning.row_sums import padded

PERSONAL_SHARE = 0.9
YEAR_US = 365 * 86_400 * 10**6


class MovieLensV4(ItemKnn):
    def fit(self, config: ItemKnnConfig, validate: Validate | None) -> Scorer:
        return BlendScorer(super().fit(config, validate), self._popularity)

    @cached_property
    def _popularity(self) -> Floats:
        counts = np.bincount(self.training.last(YEAR_US).items, minlength=self.training.n_items)
        return _scaled_ranks(counts[None, :].astype(np.float32))


class BlendScorer(Scorer):
    def __init__(self, predictor: Scorer, popularity: Floats) -> None:
        self._predictor, self._popularity = predictor, popularity

    def scores(self, histories: Histories, users: Integers) -> Floats:
        personal = _scaled_ranks(self._predictor.scores(histories, users))
        blend: Floats = np.float32(PERSONAL_SHARE) * personal + np.float32(1 - PERSONAL_SHARE) * self._popularity
        return blend


def _scaled_ranks(scores: Floats | sparse.csr_array) -> Floats:
    """From 0 for a row's lowest to 1 for its highest; equal scores share their mean. Zeros needn't be sorted."""
    scores = sparse.csr_array(scores)
    width, lengths = scores.shape[1], np.diff(scores.indptr)
    values, _ = padded(scores, np.inf)
    zeros = (width - lengths).astype(np.float32)[:, None]
    ranks: Floats = np.repeat((zeros - 1) / 2, width, axis=1)
    places = stats.rankdata(values, axis=1) + zeros - 1
    ranks[np.repeat(np.arange(len(lengths)), lengths), scores.indices] = places[values < np.inf]
    ranks /= max(1, width - 1)
    return ranks
