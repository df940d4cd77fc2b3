"""Item-based neighbours (Deshpande and Karypis, 2004): each item in a history votes for its most similar items."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import batches, in_parallel
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.neighbours import NeighbourScorer, most_neighbours, users_of_items
from recaudit.learning.row_sums import co_occurrences, padded
from recaudit.learning.selection import largest

# Candidates are regrouped into blocks that stay in the processor's cache.
BLOCK_CELLS = 2**18


class ItemKnnConfig(ClosedFormConfig):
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
        return {"neighbours": Range(5, most_neighbours(n_items, 1000)), "shrink": Range(0, 1000)}

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: ItemKnnConfig) -> int:
        return 64 * n_items * min(highest.neighbours, n_items)

    def fit(self, config: ItemKnnConfig, validate: Validate | None) -> Scorer:
        blocks, norms = self._candidates, self._norms
        width = min(config.neighbours, max(block.counts.shape[1] for block in blocks))
        shape = (self.training.n_items, width)
        neighbours, weights = np.zeros(shape, np.int32), np.zeros(shape, np.float32)

        def choose(block: Candidates) -> None:
            denominators: Floats = norms[block.items, None] * norms[block.others] + np.float32(config.shrink)
            best, others = largest(block.counts / denominators, block.others, width)
            weights[block.items, : best.shape[1]], neighbours[block.items, : best.shape[1]] = best, others

        in_parallel(choose, blocks)
        starts = np.arange(0, weights.size + 1, width, dtype=sparse.get_index_dtype(maxval=weights.size))
        matrix = sparse.csr_array((weights.ravel(), neighbours.ravel(), starts), shape=(len(norms), len(norms)))
        matrix.eliminate_zeros()
        return NeighbourScorer(matrix, norms**2 / np.float32(self.training.n_users))

    @cached_property
    def _norms(self) -> Floats:
        return np.sqrt(np.maximum(users_of_items(self.training.matrix), np.float32(1)))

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
