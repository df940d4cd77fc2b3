"""Users' rows in the two forms that models read: in order, and as a binary matrix."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Integers, Sparse


@dataclass(frozen=True)
class Histories:
    """Users and items are numbered from 0. User u's rows are `items[starts[u]:starts[u + 1]]`, oldest first."""

    starts: Integers
    items: Integers
    matrix: Sparse

    @classmethod
    def of(cls, users: Integers, items: Integers, shape: tuple[int, int]) -> "Histories":
        """From rows sorted by user, then in reading order."""
        starts = np.searchsorted(users, np.arange(shape[0] + 1, dtype=users.dtype)).astype(np.int32)
        items = items.astype(np.int32, copy=False)
        # There and back by columns sorts each row in linear time.
        matrix = sparse.csr_array((np.ones(len(items), np.float32), items, starts), shape=shape).tocsc().tocsr()
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return cls(starts, items, matrix)

    @property
    def n_users(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def n_items(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts)


@dataclass(frozen=True)
class Queries:
    """Cases to answer: for each of `rows`, the history that a model reads, and what it may not list."""

    histories: Histories
    seen: Sparse | None
    rows: Integers
