"""Multi-VAE (Liang and others, 2018): a variational autoencoder with a multinomial likelihood."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor, nn

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Range
from recaudit.learning.models.neural import (
    BYTES_PER_WEIGHT,
    DEVICE,
    FAST_TYPE,
    Network,
    NeuralConfig,
    NeuralModel,
    Share,
    on_device,
    softmax_loss,
)

# Small logs get smaller batches, or an epoch would be a step or two.
FEWEST_BATCHES = 8


class MultiVaeConfig(NeuralConfig):
    # A validation costs nearly as much as one of this model's epochs.
    validate_every: PositiveInt = 3
    patience: PositiveInt = 15
    hidden: PositiveInt = 600
    latent: PositiveInt = 200
    dropout: Share = 0.5
    kl_cap: NonNegativeFloat = 0.2
    anneal_epochs: PositiveInt = 50
    batch_users: PositiveInt = 512


class MultiVae(NeuralModel[MultiVaeConfig]):
    config = MultiVaeConfig
    way_out = "Lower its hidden in recaudit_model_params, shrink the catalogue with recaudit_min_item_interactions"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {"learning_rate": Range(1e-4, 1e-2), "dropout": Range(0, 0.8), "kl_cap": Range(0, 1)}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: MultiVaeConfig) -> int:
        return BYTES_PER_WEIGHT * highest.hidden * (2 * n_items + 3 * highest.latent)

    def network(self, config: MultiVaeConfig) -> Network:
        return Autoencoder(self.training.n_items, config)


class Autoencoder(Network):
    def __init__(self, n_items: int, config: MultiVaeConfig) -> None:
        super().__init__()
        self.config = config
        self.inputs = nn.Parameter(nn.init.xavier_uniform_(torch.empty(n_items, config.hidden)))
        self.input_bias = nn.Parameter(torch.zeros(config.hidden))
        self.to_latent = nn.Linear(config.hidden, 2 * config.latent)
        self.from_latent = nn.Linear(config.latent, config.hidden)
        self.outputs = nn.Linear(config.hidden, n_items)
        for layer in (self.to_latent, self.from_latent, self.outputs):
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)

    def losses(self, training: Histories, epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        users = rng.permutation(np.flatnonzero(training.lengths))
        size = max(1, min(self.config.batch_users, -(-len(users) // FEWEST_BATCHES)))
        for first in range(0, len(users), size):
            rows = training.matrix[users[first : first + size]]
            with torch.autocast(DEVICE.type, FAST_TYPE, enabled=torch.float32 != FAST_TYPE):
                mean, log_variance = self._encode(self._dropped_out(_unit_length(rows), rng))
                latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
                states = self.from_latent(latent).float().tanh()
            misfit = softmax_loss(states, self.outputs.weight, self.outputs.bias, rows.indptr, on_device(rows.indices))
            divergence = (mean.square() + log_variance.exp() - log_variance - 1).sum() / 2
            warmth = min(1, (epoch - 1 + first / len(users)) / self.config.anneal_epochs)
            yield (misfit + warmth * self.config.kl_cap * divergence) / size

    def scores(self, histories: Histories, users: Integers) -> Tensor:
        mean, _ = self._encode(_unit_length(histories.matrix[users]))
        scores: Tensor = self.outputs(self.from_latent(mean).tanh())
        return scores

    def _encode(self, rows: Sparse) -> tuple[Tensor, ...]:
        hidden = _SparseProduct.apply(rows, self.inputs) + self.input_bias
        return tuple(self.to_latent(hidden.tanh()).float().chunk(2, dim=1))

    def _dropped_out(self, rows: Sparse, rng: np.random.Generator) -> Sparse:
        rows.data *= (rng.random(rows.nnz, np.float32) >= self.config.dropout) / np.float32(1 - self.config.dropout)
        rows.eliminate_zeros()
        return rows


class _SparseProduct(torch.autograd.Function):
    """`rows @ weights`. The gradient is the same product with the transpose, which beats torch's own backward."""

    @staticmethod
    def forward(ctx: Any, rows: Sparse, weights: Tensor) -> Tensor:
        ctx.rows = rows
        return _weighted_sums(rows, weights)

    @staticmethod
    def backward(ctx: Any, *upstream: Tensor) -> tuple[None, Tensor]:
        return None, _weighted_sums(ctx.rows.T.tocsr(), upstream[0].contiguous())


def _weighted_sums(rows: Sparse, vectors: Tensor) -> Tensor:
    picks, starts, factors = (on_device(array) for array in (rows.indices, rows.indptr[:-1], rows.data))
    return nn.functional.embedding_bag(picks, vectors.detach(), starts, mode="sum", per_sample_weights=factors)


def _unit_length(rows: Sparse) -> Sparse:
    """An empty history has no entries to divide, so it stays zero."""
    lengths = np.diff(rows.indptr)
    scaled = rows.copy()
    scaled.data /= np.sqrt(np.repeat(lengths, lengths), dtype=np.float32)
    return scaled
