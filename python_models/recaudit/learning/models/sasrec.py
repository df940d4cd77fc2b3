"""SASRec (Kang and McAuley, 2018): causal self-attention over a user's latest rows predicts the next item."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import torch
from pydantic import PositiveInt, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError
from torch import Tensor, nn

from recaudit.learning.arrays import Integers
from recaudit.learning.batches import batches
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Range
from recaudit.learning.models.neural import (
    BYTES_PER_WEIGHT,
    DEVICE,
    Network,
    NeuralConfig,
    NeuralModel,
    Share,
    on_device,
    softmax_loss,
)

# Small logs get smaller batches, or an epoch would be a step or two.
FEWEST_BATCHES = 32
# Rows encoded at a time: histories of similar length go together, so that little is padding.
GROUP_ROWS = 2**16 if DEVICE.type == "cuda" else 2**11


class SasRecConfig(NeuralConfig):
    width: PositiveInt = 64
    blocks: PositiveInt = 2
    heads: PositiveInt = 1
    history: PositiveInt = 200
    dropout: Share = 0.2
    loss: Literal["softmax", "bce"] = "softmax"
    softmax_items: PositiveInt = 30_000
    batch_users: PositiveInt = 128

    @field_validator("heads")
    @classmethod
    def _divides_width(cls, heads: int, given: ValidationInfo) -> int:
        if given.data.get("width", heads) % heads:
            raise PydanticCustomError("heads", "it should divide the width")
        return heads

    def untunable(self) -> set[str]:
        return {"heads", "width"} if self.heads > 1 else set()


class SasRec(NeuralModel[SasRecConfig]):
    config = SasRecConfig
    way_out = "Lower its width in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: SasRecConfig) -> int:
        return BYTES_PER_WEIGHT * highest.width * (n_items + highest.history + 6 * highest.blocks * highest.width)

    def network(self, config: SasRecConfig) -> Network:
        return Transformer(self.training.n_items, config)


def unseen_items(histories: Histories, users: Integers, rng: np.random.Generator) -> Integers:
    """For each of `users`, an item drawn evenly from those outside their whole history, or -1 if there is none."""
    distinct, places = np.unique(users, return_inverse=True)
    seen, width = histories.matrix[distinct], histories.n_items + 1
    lengths = np.diff(seen.indptr)
    owners = np.repeat(np.arange(len(distinct)), lengths)
    # The d-th unseen item is d, plus the seen items that have at most d unseen ones before them.
    unseen_before = seen.indices - (np.arange(seen.nnz) - seen.indptr[owners])
    choices = histories.n_items - lengths[places]
    draws = rng.integers(np.maximum(choices, 1))
    passed = np.searchsorted(owners * width + unseen_before, places * width + draws, side="right") - seen.indptr[places]
    return np.where(choices > 0, draws + passed, -1)


class Dropout(nn.Module):
    """Cuts each mask from a random place in one long draw: on a CPU, fresh draws cost more than the layers do."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share, self.draw = share, torch.empty(0)

    def forward(self, values: Tensor) -> Tensor:
        size = values.numel()
        if not self.training or not self.share:
            return values
        if len(self.draw) < 4 * size:
            self.draw = (torch.rand(8 * size, device=DEVICE) >= self.share) / (1 - self.share)
        start = int(torch.randint(len(self.draw) - size, ()))
        return values * self.draw[start : start + size].view_as(values)


class Block(nn.Module):
    def __init__(self, config: SasRecConfig, dropout: Dropout) -> None:
        super().__init__()
        width, self.heads, self.dropout = config.width, config.heads, dropout
        self.attention_inputs = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.attention_output = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), dropout, nn.Linear(width, width), dropout
        )

    def forward(self, states: Tensor) -> Tensor:
        inputs = self.attention_inputs(states).unflatten(2, (3, self.heads, -1))
        query, key, value = (each.transpose(1, 2) for each in inputs.unbind(2))
        attended = nn.functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        states = states + self.dropout(self.attention_output(attended.transpose(1, 2).flatten(2)))
        result: Tensor = states + self.feed_forward(states)
        return result


class Transformer(Network):
    def __init__(self, n_items: int, config: SasRecConfig) -> None:
        super().__init__()
        self.config = config
        self.items = nn.Parameter(torch.randn(n_items, config.width) * 0.02)
        self.places = nn.Parameter(torch.randn(config.history, config.width) * 0.02)
        dropout = Dropout(config.dropout)
        blocks = [Block(config, dropout) for _ in range(config.blocks)]
        self.layers = nn.Sequential(dropout, *blocks, nn.LayerNorm(config.width))

    def losses(self, training: Histories, epoch: int, rng: np.random.Generator) -> Iterator[Tensor]:
        users = rng.permutation(np.flatnonzero(training.lengths > 1))
        size = max(1, min(self.config.batch_users, -(-len(users) // FEWEST_BATCHES)))
        for first in range(0, len(users), size):
            batch = users[first : first + size]
            states, rows = self._encode(training.items, training.starts[batch], training.starts[batch + 1] - 1)
            targets = training.items[rows + 1]
            if self.config.loss == "softmax":
                yield self._softmax_loss(states, targets, rng) / len(rows)
            else:
                owners = np.searchsorted(training.starts, rows, side="right") - 1
                yield self._one_negative_loss(states, targets, unseen_items(training, owners, rng)) / len(rows)

    def scores(self, histories: Histories, users: Integers) -> Tensor:
        starts, ends = histories.starts[users], histories.starts[users + 1]
        has_rows = np.flatnonzero(ends > starts)
        last_states = torch.zeros(len(users), self.config.width, device=DEVICE)
        if len(has_rows):
            states, rows = self._encode(histories.items, starts[has_rows], ends[has_rows])
            order = np.argsort(rows)
            last_states[on_device(has_rows)] = states[
                on_device(order[np.searchsorted(rows[order], ends[has_rows] - 1)])
            ]
        return last_states @ self.items.T

    def _encode(self, items: Integers, starts: Integers, ends: Integers) -> tuple[Tensor, Integers]:
        """The state after each of the latest rows of these histories, and where those rows are in `items`."""
        lengths = np.minimum(ends - starts, self.config.history)
        groups = batches(lengths, GROUP_ROWS)
        # Padding comes after a history, where causal attention never looks. Places count back from the latest row.
        places = [lengths[group, None] - 1 - np.arange(lengths[group[0]]) for group in groups]
        all_places = np.concatenate([each.ravel() for each in places])
        last_rows = np.concatenate([np.repeat(ends[group] - 1, lengths[group[0]]) for group in groups])
        real, all_places = np.flatnonzero(all_places >= 0), np.maximum(all_places, 0)
        rows = last_rows - all_places
        inputs = self._vectors(items[rows]) * self.config.width**0.5 + self.places.index_select(
            0, on_device(all_places)
        )
        grouped = zip(inputs.split([each.size for each in places]), places, strict=True)
        states = torch.cat([self.layers(part.unflatten(0, each.shape)).flatten(0, 1) for part, each in grouped])
        return states.index_select(0, on_device(real)), rows[real]

    def _softmax_loss(self, states: Tensor, targets: Integers, rng: np.random.Generator) -> Tensor:
        n_items, starts = len(self.items), np.arange(len(targets) + 1)
        if n_items <= self.config.softmax_items:
            return softmax_loss(states, self.items, None, starts, on_device(targets))
        # The batch's own targets and a uniform sample stand for the catalogue, each weighted by its chance to be there.
        drawn = max(1, self.config.softmax_items // 4)
        sample = np.union1d(targets, rng.choice(n_items, drawn, replace=False))
        bias = on_device(np.where(np.isin(sample, targets), 0, np.log(n_items / drawn)))
        return softmax_loss(states, self._vectors(sample), bias, starts, on_device(np.searchsorted(sample, targets)))

    def _one_negative_loss(self, states: Tensor, targets: Integers, others: Integers) -> Tensor:
        vectors = self._vectors(np.concatenate([targets, np.maximum(others, 0)]))
        positive, negative = (vectors.view(2, *states.shape) * states).sum(2)
        return (nn.functional.softplus(-positive) + nn.functional.softplus(negative) * on_device(others >= 0)).sum()

    def _vectors(self, items: Integers) -> Tensor:
        return self.items.index_select(0, on_device(items))
