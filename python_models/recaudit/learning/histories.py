"""Users' rows in the two forms that models read: in order, and as a binary matrix."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.timeline import Timeline


@dataclass(frozen=True)
class Histories:
    """Users and items are numbered from 0. User u's rows are `items[starts[u]:starts[u + 1]]`, oldest first."""

    starts: Integers
    items: Integers
    matrix: Sparse

    @staticmethod
    def of(users: Integers, items: Integers, shape: tuple[int, int]) -> Histories:
        """From rows sorted by user, then in reading order."""
        starts = np.searchsorted(users, np.arange(shape[0] + 1, dtype=users.dtype)).astype(np.int32)
        items = items.astype(np.int32, copy=False)
        # There and back by columns sorts each row in linear time.
        matrix = sparse.csr_array((np.ones(len(items), np.float32), items, starts), shape=shape).tocsc().tocsr()
        matrix.sum_duplicates()
        matrix.data[:] = 1
        return Histories(starts, items, matrix)

    def at(self, times: Integers) -> TimedHistories:
        return TimedHistories(self.starts, self.items, self.matrix, times)

    @property
    def n_users(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def n_items(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    @property
    def owners(self) -> Integers:
        """Each row's user."""
        return np.repeat(np.arange(self.n_users, dtype=np.int32), self.lengths)


@dataclass(frozen=True)
class TimedHistories(Histories):
    # For each row, in microseconds.
    times: Integers

    def last(self, window_us: int | None) -> TimedHistories:
        """The rows less than a window before the latest, and only the users who have any."""
        if window_us is None or not len(self.times):
            return self
        is_kept = self.times > self.times.max() - window_us
        owners = self.owners[is_kept]
        users = np.cumsum(np.diff(owners, prepend=owners[0]) > 0, dtype=np.int32)
        return Histories.of(users, self.items[is_kept], (int(users[-1]) + 1, self.n_items)).at(self.times[is_kept])

    def asked(self, as_of: Integers, timeline: Timeline) -> LiveHistories:
        return LiveHistories(self.starts, self.items, self.matrix, self.times, as_of, timeline)


@dataclass(frozen=True)
class LiveHistories(TimedHistories):
    """What a model that `reads_times` is asked. Items that are newer than its fit are numbered after those it knows."""

    # For each history.
    as_of: Integers
    timeline: Timeline


@dataclass(frozen=True)
class Queries:
    """Cases to answer: for each of `rows`, the history that a model reads, and what it may not list."""

    histories: Histories
    seen: Sparse | None
    rows: Integers
