"""A run of the backtest. A fold learns from the rows before it, and a later row reaches it only in a case's history."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from recaudit.learning.arrays import Integers
from recaudit.learning.histories import Histories, Queries
from recaudit.learning.run_data import TRAIN, VALIDATION, Fold, Rows, RunData, fingerprint_of, numbered
from recaudit.learning.validation import Validation, sample_of

VALIDATION_FOLD = 0
# The rows of history that are laid out at a time.
QUERY_ROWS = 2**23


class ReplayedFold(Fold):
    """Users and items are numbered among the rows it learns from, so not even their count comes from later."""

    def __init__(self, key: int, rows: Rows, learned: np.ndarray, cases: pa.Table, exclude_seen: bool) -> None:
        self.key, self.case_keys, self._exclude_seen = key, cases["case_key"].to_numpy(), exclude_seen
        learners = rows.users[learned]
        user_keys, self._users = numbered(learners, learners)
        self.item_keys, self._items = numbered(rows.items, rows.items[learned])
        self._learned_items = self._items[learned]
        self.shape = (len(user_keys), len(self.item_keys))
        self._case_users, self._targets = cases["user_key"].to_numpy(), cases["targets"].to_numpy()
        self._starts = np.searchsorted(rows.users, self._case_users)
        self._ends = self._starts + cases["history_end"].to_numpy()

        # A user's last case has all the rows of their others.
        is_last = np.append(self._case_users[1:] != self._case_users[:-1], True)[: len(cases)]
        reach = self._ends + (self._targets if key == VALIDATION_FOLD else 0)
        asked = self._items[_ranges(self._starts[is_last], reach[is_last])]
        learns = self.item_keys, self._users, self._learned_items
        self.fingerprint = fingerprint_of(
            exclude_seen, *learns, self.case_keys, self._ends - self._starts, reach - self._starts, asked
        )

    @cached_property
    def training(self) -> Histories:
        return Histories.of(self._users, self._learned_items, self.shape)

    def queries(self) -> Iterator[Queries]:
        return self._queries_of(np.arange(len(self.case_keys)))

    def validation(self, seed: int) -> Validation | None:
        if not len(self.case_keys) or not len(self.item_keys):
            return None
        cases = sample_of(np.arange(len(self.case_keys)), len(self.item_keys), seed)
        items = self._items[_ranges(self._ends[cases], self._ends[cases] + self._targets[cases])]
        # A new item stays a target, in a column of its own that no list can reach.
        items = np.where(items < 0, len(self.item_keys) + np.arange(len(items)), items)
        starts = np.append(0, np.cumsum(self._targets[cases]))
        targets = sparse.csr_array((np.ones(len(items)), items, starts), (len(cases), len(self.item_keys) + len(items)))
        return Validation(list(self._queries_of(cases)), targets, self._case_users[cases])

    def _queries_of(self, cases: Integers) -> Iterator[Queries]:
        """A model can't read an item that is newer than its fit, so histories go without those."""
        parts = np.cumsum(self._ends[cases] - self._starts[cases]) // QUERY_ROWS
        for part in np.split(cases, np.flatnonzero(np.diff(parts)) + 1):
            starts, ends = self._starts[part], self._ends[part]
            items = self._items[_ranges(starts, ends)]
            owners = np.repeat(np.arange(len(part), dtype=np.int32), ends - starts)
            is_known = items >= 0
            histories = Histories.of(owners[is_known], items[is_known], (len(part), len(self.item_keys)))
            yield Queries(histories, histories.matrix if self._exclude_seen else None, np.arange(len(part)))


class ReplayedRun(RunData):
    is_replayed = True

    def __init__(self, rows: Rows, cases: pa.Table, *, exclude_seen: bool) -> None:
        self._rows, self._cases, self._exclude_seen = rows, cases, exclude_seen
        self._tuning = self._fold(VALIDATION_FOLD, rows.parts == TRAIN)
        self.tuning_shape, self.tuning_fingerprint = self._tuning.shape, self._tuning.fingerprint
        self.validation_rows = int(np.count_nonzero(rows.parts == VALIDATION))
        bounds = cases.select(["fold_key", "learns_until_us"]).group_by(["fold_key", "learns_until_us"]).aggregate([])
        self._ends = {row["fold_key"]: row["learns_until_us"] for row in bounds.to_pylist() if row["fold_key"]}
        last = rows.times < max(self._ends.values())
        users, items = (np.count_nonzero(np.bincount(keys[last])) for keys in (rows.users, rows.items))
        self.largest_shape = (int(users), int(items))

    @property
    def tuning_rows(self) -> Histories:
        return self._tuning.training

    def validation(self, seed: int) -> Validation | None:
        return self._tuning.validation(seed)

    def folds(self) -> Iterator[Fold]:
        for key, learns_until in sorted(self._ends.items()):
            yield self._fold(key, self._rows.times < learns_until)

    def _fold(self, key: int, learned: np.ndarray) -> ReplayedFold:
        cases = self._cases.filter(self._cases["fold_key"].to_numpy() == key)
        return ReplayedFold(key, self._rows, learned, cases, self._exclude_seen)


def _ranges(starts: Integers, ends: Integers) -> Integers:
    """The numbers from each start up to its end, one range after another."""
    lengths = ends - starts
    numbers: Integers = np.repeat(ends - np.cumsum(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers
