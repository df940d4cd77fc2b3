"""A run under a split that holds rows out: one fold, one case a user, and no test row."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.histories import Histories, Queries, TimedHistories
from recaudit.learning.run_data import (
    REMOVED,
    TRAIN,
    VALIDATION,
    Fold,
    Rows,
    RunData,
    fingerprint_of,
    in_time_order,
    numbered,
)
from recaudit.learning.timeline import Timeline
from recaudit.learning.validation import Validation, sample_of


class HeldOutRun(RunData, Fold):
    is_replayed = False
    key = 1

    def __init__(
        self, rows: Rows, cases: pa.Table, *, exclude_seen: bool, mask_removed: bool, trend_window_us: int
    ) -> None:
        learned = rows.parts != REMOVED
        user_keys, user_places = numbered(rows.users.max() + 1, rows.users)
        self.item_keys, item_places = numbered(rows.items.max() + 1, rows.items[learned])
        users, items = user_places[rows.users], item_places[rows.items]
        kept = learned | ((items >= 0) & exclude_seen & mask_removed)
        self._users, self._items, self._times, self._parts = (
            each[kept] for each in (users, items, rows.times, rows.parts)
        )
        self._exclude_seen, self._trend_window_us = exclude_seen, trend_window_us
        self.shape = self.tuning_shape = self.largest_shape = (len(user_keys), len(self.item_keys))
        _, self.validation_rows, self._masked_rows = np.bincount(self._parts, minlength=3).tolist()
        self.training_rows = len(self._parts) - self._masked_rows

        tested = cases["fold_key"].to_numpy() == self.key
        self.case_keys, self._as_of = (cases[name].to_numpy()[tested] for name in ("case_key", "as_of_us"))
        self._tested_users = user_places[cases["user_key"].to_numpy()[tested]]
        arrays = self._users, self._items, self._times, self._parts
        self.training_fingerprint = fingerprint_of((exclude_seen, self.shape), *arrays)

    @cached_property
    def tuning_rows(self) -> TimedHistories:
        return self._histories(TRAIN)

    @cached_property
    def training(self) -> TimedHistories:
        return self._histories(TRAIN, VALIDATION)

    def tuning_fingerprint(self, live: bool) -> str:
        return fingerprint_of((self.training_fingerprint, live and self._trend_window_us))

    def cases_fingerprint(self, live: bool) -> str:
        return fingerprint_of(self.tuning_fingerprint(live), self._tested_users, self._as_of)

    def validation(self, seed: int, live: bool) -> Validation | None:
        held_out, seen = self._histories(VALIDATION), self._seen(self.tuning_rows, TRAIN)
        targets = held_out.matrix if seen is None else held_out.matrix - held_out.matrix.multiply(seen)
        eligible = np.flatnonzero((np.diff(targets.indptr) > 0) & (self.tuning_rows.lengths > 0))
        if not len(eligible):
            return None
        users = sample_of(eligible, self.shape[1], seed)
        # After a cut in time, counts stay as they were at the cut, as they will in the test.
        as_of = np.minimum(held_out.times[held_out.starts[users]], self.tuning_rows.times.max() + 1)
        histories = self._live(self.tuning_rows, users, as_of) if live else self.tuning_rows
        return Validation([Queries(histories, seen, users)], targets[users], users)

    def folds(self) -> Iterator[Fold]:
        yield self

    def queries(self, live: bool) -> Iterator[Queries]:
        histories = self._live(self.training, self._tested_users, self._as_of) if live else self.training
        yield Queries(histories, self._seen(self.training, TRAIN, VALIDATION), self._tested_users)

    def _seen(self, histories: Histories, *parts: int) -> Sparse | None:
        if not self._exclude_seen:
            return None
        return (self._histories(*parts, REMOVED) if self._masked_rows else histories).matrix

    def _live(self, histories: TimedHistories, users: Integers, as_of: Integers) -> Histories:
        everyones = np.zeros(histories.n_users, np.int64)
        everyones[users] = as_of
        times, items = in_time_order(histories.times, histories.items)
        span = int(np.ptp(times)) if len(times) else 0
        return histories.asked(everyones, Timeline(times, items, self._trend_window_us, span))

    def _histories(self, *parts: int) -> TimedHistories:
        chosen = np.isin(self._parts, parts, kind="sort")
        return Histories.of(self._users[chosen], self._items[chosen], self.shape).at(self._times[chosen])
