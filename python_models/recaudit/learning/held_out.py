"""A run under a split that holds rows out: one fold, one case a user, and no test row."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa

from recaudit.learning.arrays import Integers
from recaudit.learning.histories import Histories, Queries
from recaudit.learning.run_data import REMOVED, TRAIN, VALIDATION, Fold, Rows, RunData, fingerprint_of, numbered
from recaudit.learning.validation import Validation, sample_of


class HeldOutRun(RunData, Fold):
    is_replayed = False
    key = 1

    def __init__(self, rows: Rows, cases: pa.Table, *, exclude_seen: bool, mask_removed: bool) -> None:
        learned = rows.parts != REMOVED
        user_keys, users = numbered(rows.users, rows.users)
        self.item_keys, items = numbered(rows.items, rows.items[learned])
        kept = learned | ((items >= 0) & exclude_seen & mask_removed)
        self._users, self._items, self._parts = users[kept], items[kept], rows.parts[kept]
        self._exclude_seen = exclude_seen
        self.shape = self.tuning_shape = self.largest_shape = (len(user_keys), len(self.item_keys))
        _, self.validation_rows, self._masked_rows = np.bincount(self._parts, minlength=3).tolist()

        tested = cases["fold_key"].to_numpy() == self.key
        self.case_keys = cases["case_key"].to_numpy()[tested]
        self._tested_users = np.searchsorted(user_keys, cases["user_key"].to_numpy()[tested])
        arrays = user_keys, self.item_keys, self._users, self._items, self._parts
        self.tuning_fingerprint = fingerprint_of(exclude_seen, *arrays)
        self.fingerprint = fingerprint_of(self.tuning_fingerprint, self.case_keys, self._tested_users)

    @cached_property
    def tuning_rows(self) -> Histories:
        return self._histories(TRAIN)

    @cached_property
    def training(self) -> Histories:
        return self._histories(TRAIN, VALIDATION)

    def validation(self, seed: int) -> Validation | None:
        asked = self._queries(self.tuning_rows, self._tested_users, TRAIN)
        targets = self._histories(VALIDATION).matrix
        if asked.seen is not None:
            targets = targets - targets.multiply(asked.seen)
        eligible = np.flatnonzero((np.diff(targets.indptr) > 0) & (self.tuning_rows.lengths > 0))
        if not len(eligible):
            return None
        users = sample_of(eligible, self.shape[1], seed)
        return Validation([Queries(asked.histories, asked.seen, users)], targets[users], users)

    def folds(self) -> Iterator[Fold]:
        yield self

    def queries(self) -> Iterator[Queries]:
        yield self._queries(self.training, self._tested_users, TRAIN, VALIDATION)

    def _queries(self, histories: Histories, users: Integers, *parts: int) -> Queries:
        if not self._exclude_seen:
            return Queries(histories, None, users)
        return Queries(histories, (self._histories(*parts, REMOVED) if self._masked_rows else histories).matrix, users)

    def _histories(self, *parts: int) -> Histories:
        chosen = np.isin(self._parts, parts, kind="sort")
        return Histories.of(self._users[chosen], self._items[chosen], self.shape)
