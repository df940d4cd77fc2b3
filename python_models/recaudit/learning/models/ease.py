"""EASE (Steck, 2019): ridge regression of each item on all the others."""

from functools import cached_property

import numpy as np
from pydantic import PositiveFloat
from scipy.linalg import lapack

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.models.linear import gram, gram_spectrum

BLOCK = 256


class EaseConfig(ClosedFormConfig):
    penalty: PositiveFloat = 320.0


class Ease(Model[EaseConfig]):
    config = EaseConfig
    way_out = "Shrink the catalogue with recaudit_min_item_interactions"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        # Accuracy is flat within a factor of two, and a penalty that comes up again costs nothing.
        return {"penalty": Range(5, 20480, steps=13)}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: EaseConfig) -> int:
        return 16 * n_users * (n_items + n_users) if _has_few_users(n_users, n_items) else 12 * n_items**2

    def fit(self, config: EaseConfig, validate: Validate | None) -> Scorer:
        if _has_few_users(self.training.n_users, self.training.n_items):
            return self._fit_over_users(config.penalty)
        return self._fit_over_items(config.penalty)

    def _fit_over_items(self, penalty: float) -> Scorer:
        """A Cholesky inverse per penalty: no dearer than rebuilding the weights from an eigendecomposition."""
        system = self._gram.copy()
        np.fill_diagonal(system, system.diagonal() + penalty)
        factor, failure = lapack.spotrf(system.T, lower=True, overwrite_a=True, clean=False)
        if failure:
            raise LearningError(f"a penalty of {penalty} is too small for this log. Raise it in recaudit_model_params.")
        weights = lapack.spotri(factor, lower=True, overwrite_c=True)[0].T
        _mirror_upper_triangle(weights)
        weights /= -weights.diagonal().copy()
        np.fill_diagonal(weights, 0)
        return WeightScorer(weights)

    def _fit_over_users(self, penalty: float) -> Scorer:
        """By the Woodbury identity, one eigendecomposition over users serves every penalty."""
        values, loadings = self._user_spectrum
        damped = loadings / (values + np.float32(penalty))
        leverage = np.einsum("ij,ij->i", damped, loadings)
        damped /= (1 - leverage)[:, None]
        return ZeroDiagonalScorer(loadings, damped, leverage / (1 - leverage))

    @cached_property
    def _gram(self) -> Floats:
        return gram(self.training.matrix)

    @cached_property
    def _user_spectrum(self) -> tuple[Floats, Floats]:
        by_item = self.training.matrix.T.tocsr()
        values, vectors = gram_spectrum(by_item)
        return values, by_item @ vectors


class WeightScorer(Scorer):
    def __init__(self, weights: Floats) -> None:
        self._weights = weights

    def scores(self, histories: Histories, users: Integers) -> Floats:
        scores: Floats = histories.matrix[users] @ self._weights
        return scores


class ZeroDiagonalScorer(Scorer):
    def __init__(self, left: Floats, right: Floats, diagonal: Floats) -> None:
        self._left, self._right, self._diagonal = np.ascontiguousarray(left), right, diagonal

    def scores(self, histories: Histories, users: Integers) -> Floats:
        scores: Floats = (histories.matrix[users] @ self._left) @ self._right.T
        rows, items = histories.matrix[users].nonzero()
        scores[rows, items] -= self._diagonal[items]
        return scores


def _has_few_users(n_users: int, n_items: int) -> bool:
    return 2 * n_users < n_items


def _mirror_upper_triangle(matrix: Floats) -> None:
    for start in range(0, len(matrix), BLOCK):
        band = slice(start, start + BLOCK)
        matrix[band, :start] = matrix[:start, band].T
        matrix[band, band] = np.triu(matrix[band, band]) + np.triu(matrix[band, band], 1).T
