"""Item-based neighbours (Deshpande and Karypis, 2004): each item in a history votes for its most similar items."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import batches, in_parallel
from recaudit.learning.histories import Histories
from recaudit.learning.models.base import Config, Model, Range, Scorer, Validate
from recaudit.learning.row_sums import RowSums, co_occurrences, padded

# The default range of neighbours narrows so that a catalogue has at most this many in all.
MOST_WEIGHTS = 50_000_000
# Candidates are regrouped into blocks that stay in the processor's cache.
BLOCK_CELLS = 2**18


class ItemKnnConfig(Config):
    neighbours: PositiveInt = 200
    shrink: NonNegativeFloat = 100.0


@dataclass(frozen=True)
class Candidates:
    """For a few items, the others that can be their neighbours. Padding has count 0."""

    items: Integers
    others: Integers
    counts: Floats


class ItemKnn(Model[ItemKnnConfig]):
    config = ItemKnnConfig
    way_out = "Lower its neighbours in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {"neighbours": Range(5, min(1000, max(20, MOST_WEIGHTS // n_items))), "shrink": Range(0, 1000)}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: ItemKnnConfig) -> int:
        return 64 * n_items * min(highest.neighbours, n_items)

    def fit(self, config: ItemKnnConfig, validate: Validate | None) -> Scorer:
        blocks, norms = self._candidates, self._norms
        width = min(config.neighbours, max(block.counts.shape[1] for block in blocks))
        shape = (self.training.n_items, width)
        neighbours, weights = np.zeros(shape, np.int32), np.zeros(shape, np.float32)

        def choose(block: Candidates) -> None:
            similarity = block.counts / (norms[block.items, None] * norms[block.others] + np.float32(config.shrink))
            best, others = _largest(similarity, block.others, width)
            weights[block.items, : best.shape[1]], neighbours[block.items, : best.shape[1]] = best, others

        in_parallel(choose, blocks)
        starts = np.arange(0, weights.size + 1, width, dtype=sparse.get_index_dtype(maxval=weights.size))
        matrix = sparse.csr_array((weights.ravel(), neighbours.ravel(), starts), shape=(len(norms), len(norms)))
        matrix.eliminate_zeros()
        return NeighbourScorer(RowSums(matrix, norms**2 / np.float32(self.training.n_users)))

    @cached_property
    def _norms(self) -> Floats:
        users = np.bincount(self.training.matrix.indices, minlength=self.training.n_items)
        return np.sqrt(np.maximum(users, 1)).astype(np.float32)

    @cached_property
    def _candidates(self) -> list[Candidates]:
        """The co-occurrence counts that any trial can need. Counting is the slow part, so it is done once."""
        by_item, count = co_occurrences(self.training.matrix)
        groups = batches(count.sizes(by_item))
        counts = sparse.vstack(in_parallel(lambda items: self._pruned(items, count(by_item[items])), groups), "csr")
        items = np.concatenate(groups)

        def block(rows: Integers) -> Candidates:
            values, others = padded(counts[rows], 0)
            return Candidates(items[rows], others, values)

        return in_parallel(block, batches(np.diff(counts.indptr), BLOCK_CELLS))

    def _pruned(self, items: Integers, sums: Floats | Sparse) -> Sparse:
        others: Integers
        if isinstance(sums, np.ndarray):
            counts, others = sums, np.arange(len(self._norms), dtype=np.int32)
            counts[np.arange(len(items)), items] = 0
        else:
            counts, others = padded(sums, 0)
            counts[others == items[:, None]] = 0
        places = np.flatnonzero(self._can_be_neighbour(counts, self._norms[items, None] * self._norms[others]))
        starts = np.searchsorted(places, np.arange(len(items) + 1) * counts.shape[1]).astype(np.int32)
        kept = counts.take(places), others.take(places % others.size)
        return sparse.csr_array((*kept, starts), shape=(len(items), len(self._norms)))

    def _can_be_neighbour(self, counts: Floats, norm_products: Floats) -> np.ndarray:
        """1 / similarity is linear in the shrink: what trails N others at both ends of its range always does."""
        most, ends = self.highest.neighbours, {self.lowest.shrink, self.highest.shrink}
        if counts.shape[1] <= most:
            return counts > 0

        def similarity(shrink: float) -> Floats:
            denominators: Floats = norm_products + np.float32(shrink)
            np.divide(counts, denominators, out=denominators)
            return denominators

        # Any N would do; the leaders at a low shrink rule out the most.
        typical = similarity(min(ends) + (max(ends) - min(ends)) / 10)
        # The N-th best of a few times N disjoint groups is at most the N-th best of all, and quicker to find.
        groups = min(counts.shape[1], 4 * most)
        group_best = typical[:, : counts.shape[1] // groups * groups].reshape(len(counts), -1, groups).max(axis=1)
        floor = np.sort(group_best, axis=1)[:, -most, None]
        is_leader: np.ndarray = typical >= np.maximum(floor, np.finfo(np.float32).tiny)
        if len(ends) == 1:
            return is_leader
        is_kept = is_leader.copy()
        for shrink in ends:
            at_end = similarity(shrink)
            weakest = np.where(is_leader, at_end, np.float32(np.inf)).min(axis=1, keepdims=True)
            is_kept |= at_end >= weakest * np.float32(1 - 1e-6)
        return is_kept


class NeighbourScorer(Scorer):
    def __init__(self, votes: RowSums) -> None:
        self._votes = votes

    def scores(self, histories: Histories, users: Integers) -> Floats | Sparse:
        return self._votes(histories.matrix[users])

    def sizes(self, histories: Histories, users: Integers) -> Integers:
        return self._votes.sizes(histories.matrix[users])


def _largest(values: Floats, items: Integers, count: int) -> tuple[Floats, Integers]:
    """Each row's largest values and their items, the lower item winning a tie."""
    if values.shape[1] <= count:
        return values, items
    # Floats from 0 up sort as their bits do, so one integer holds both value and item.
    packed = values.view(np.int32).astype(np.int64)
    packed <<= 32
    packed |= (~items).view(np.uint32)
    packed.partition(-count, axis=1)
    best = packed[:, -count:]
    return (best >> 32).astype(np.int32).view(np.float32), ~best.astype(np.int32)
