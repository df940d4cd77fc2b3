"""A run of the backtest. A fold learns from the rows before it, and a later row reaches only the cases after it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa

from recaudit.learning.arrays import Integers, by_rows, ranges
from recaudit.learning.batches import consecutive
from recaudit.learning.histories import Histories, Queries, TimedHistories
from recaudit.learning.run_data import TRAIN, VALIDATION, Fold, Rows, RunData, fingerprint_of, in_time_order, numbered
from recaudit.learning.timeline import Timeline
from recaudit.learning.validation import Validation, sample_of

VALIDATION_FOLD = 0
# The rows of history that are laid out at a time.
QUERY_ROWS = 2**23
# The latest fold gets new rows, and the one before it late ones.
GROWING_FOLDS = 2


class ReplayedFold(Fold):
    """Users and items are numbered among the rows it learns from, so not even their count comes from later."""

    def __init__(self, run: ReplayedRun, key: int, learned: np.ndarray, cases: pa.Table) -> None:
        self._run, self._learned, self.key = run, learned, key
        # In time order, so that cases which share their counts of what is popular are answered together.
        cases = cases.sort_by([("as_of_us", "ascending"), ("case_key", "ascending")])
        self.case_keys, self._as_of, self._case_users, self._targets, history_ends = (
            cases[name].to_numpy() for name in ("case_key", "as_of_us", "user_key", "targets", "history_end")
        )
        rows = run.rows
        self._starts = np.searchsorted(rows.users, self._case_users)
        self._ends = self._starts + history_ends

        learners, learned_items = rows.users[learned], rows.items[learned]
        self._users = np.cumsum(np.diff(learners, prepend=learners[:1]) > 0, dtype=np.int32)
        newer_items = rows.items[~learned & (rows.times <= self._as_of.max(initial=np.iinfo(np.int64).min))]
        self.item_keys, self._places = numbered(rows.items.max() + 1, learned_items, newer_items)
        self._learned_items, self.training_rows = self._places[learned_items], len(learners)
        self.shape = (int(self._users.max(initial=-1)) + 1, int(self._learned_items.max(initial=-1)) + 1)
        self.training_fingerprint = fingerprint_of(None, self._users, self._learned_items, rows.times[learned])

    @cached_property
    def training(self) -> TimedHistories:
        return Histories.of(self._users, self._learned_items, self.shape).at(self._run.rows.times[self._learned])

    def queries(self, live: bool) -> Iterator[Queries]:
        return self._queries_of(np.arange(len(self.case_keys)), live)

    def cases_fingerprint(self, live: bool) -> str:
        reach = self._ends + (self._targets if self.key == VALIDATION_FOLD else 0)
        firsts, owners = np.unique(self._starts, return_inverse=True)
        lasts = np.zeros_like(firsts)
        np.maximum.at(lasts, owners, reach)
        read = ranges(firsts, lasts)
        items = self._places[self._run.rows.items[read]]
        arrays = [owners, self._ends - self._starts, reach - self._starts, np.minimum(items, self._width(live))]
        if live:
            arrays += [self._run.rows.times[read], self._as_of, *self._timeline.reach(self._as_of)]
        return fingerprint_of((self._run.exclude_seen, self._width(live)), *arrays)

    def validation(self, seed: int, live: bool) -> Validation | None:
        if not len(self.case_keys) or not self.training_rows:
            return None
        cases, width = sample_of(np.arange(len(self.case_keys)), self.shape[1], seed), self._width(live)
        items = self._places[self._run.rows.items[ranges(self._ends[cases], self._ends[cases] + self._targets[cases])]]
        # An item that the model can't list stays a target, in a column of its own.
        items = np.where(items < width, items, width + np.arange(len(items)))
        targets = by_rows(np.ones(len(items)), items, self._targets[cases], width + len(items))
        return Validation(list(self._queries_of(cases, live)), targets, self._case_users[cases])

    def _width(self, live: bool) -> int:
        return len(self.item_keys) if live else self.shape[1]

    @cached_property
    def _timeline(self) -> Timeline:
        times, items = self._run.by_time
        span = int(times[max(0, self.training_rows - 1)] - times[0])
        return Timeline(times, self._places[items], self._run.trend_window_us, span)

    def _queries_of(self, cases: Integers, live: bool) -> Iterator[Queries]:
        """Most models can't read an item that is newer than their fit, so their histories go without those."""
        for places in consecutive(self._ends[cases] - self._starts[cases], QUERY_ROWS):
            part = cases[places]
            starts, ends = self._starts[part], self._ends[part]
            read = ranges(starts, ends)
            items = self._places[self._run.rows.items[read]]
            owners = np.repeat(np.arange(len(part), dtype=np.int32), ends - starts)
            is_known = items < self._width(live)
            histories = Histories.of(owners[is_known], items[is_known], (len(part), self._width(live)))
            if live:
                histories = histories.at(self._run.rows.times[read]).asked(self._as_of[part], self._timeline)
            yield Queries(histories, histories.matrix if self._run.exclude_seen else None, np.arange(len(part)))


class ReplayedRun(RunData):
    is_replayed = True

    def __init__(self, rows: Rows, cases: pa.Table, *, exclude_seen: bool, trend_window_us: int, on_grid: bool) -> None:
        """Folds `on_grid` stay where they are as the log grows."""
        self.rows, self.exclude_seen, self.trend_window_us = rows, exclude_seen, trend_window_us
        self._cases, self._on_grid = cases, on_grid
        self._tuning = self._fold(VALIDATION_FOLD, rows.parts == TRAIN)
        self.tuning_shape = self._tuning.shape
        self.validation_rows = int(np.count_nonzero(rows.parts == VALIDATION))
        bounds = cases.select(["fold_key", "learns_until_us"]).group_by(["fold_key", "learns_until_us"]).aggregate([])
        self._ends = {row["fold_key"]: row["learns_until_us"] for row in bounds.to_pylist() if row["fold_key"]}
        last = rows.times < max(self._ends.values())
        users, items = (np.count_nonzero(np.bincount(keys[last])) for keys in (rows.users, rows.items))
        self.largest_shape = (int(users), int(items))

    @cached_property
    def by_time(self) -> tuple[Integers, Integers]:
        return in_time_order(self.rows.times, self.rows.items)

    @property
    def tuning_rows(self) -> TimedHistories:
        return self._tuning.training

    def tuning_fingerprint(self, live: bool) -> str:
        return self._tuning.training_fingerprint + self._tuning.cases_fingerprint(live)

    def validation(self, seed: int, live: bool) -> Validation | None:
        return self._tuning.validation(seed, live)

    def folds(self) -> Iterator[Fold]:
        for key, learns_until in sorted(self._ends.items()):
            fold = self._fold(key, self.rows.times < learns_until)
            fold.is_growing = self._on_grid and key > max(self._ends) - GROWING_FOLDS
            yield fold

    def _fold(self, key: int, learned: np.ndarray) -> ReplayedFold:
        return ReplayedFold(self, key, learned, self._cases.filter(self._cases["fold_key"].to_numpy() == key))
