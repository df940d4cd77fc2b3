"""Everyone's rows in time order, to count what is popular shortly before a case."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recaudit.learning.arrays import Integers

# Counts are taken this many times in a window.
STEPS = 128


@dataclass(frozen=True)
class Trend:
    """The items with a row in a window, in order, and their rows there."""

    items: Integers
    counts: Integers

    @cached_property
    def leaders(self) -> Integers:
        return self.items[np.argsort(-self.counts, kind="stable")]

    def counts_of(self, items: Integers) -> Integers:
        counts: Integers = self._by_item.take(items, mode="clip")
        return counts

    @cached_property
    def _by_item(self) -> Integers:
        """It ends in a zero. Pages of zeros cost nothing until they are written to."""
        counts = np.zeros(self.items.max(initial=0) + 2, np.int32)
        counts[self.items] = self.counts
        return counts


class Timeline:
    def __init__(self, times: Integers, items: Integers, window_us: int, fitted_span_us: int) -> None:
        """All windows longer than the log count the same rows, so they must not differ in their step either."""
        self._times, self._items, self._window_us = times, items, window_us
        self._step_us = max(1, min(window_us, fitted_span_us) // STEPS)
        self.trend = lru_cache(16)(self._trend)

    def moments(self, as_of: Integers) -> Integers:
        """When the counts for each case are taken: never after it."""
        return as_of // self._step_us * self._step_us

    def reach(self, as_of: Integers) -> list[Integers]:
        """All that the counts for these cases depend on."""
        moments = self.moments(as_of)
        starts, ends = np.searchsorted(self._times, [moments - self._window_us, moments])
        first = starts.min(initial=len(self._times))
        return [starts - first, ends - first, self._items[first : ends.max(initial=0)]]

    def _trend(self, moment: int) -> Trend:
        start, end = np.searchsorted(self._times, [moment - self._window_us, moment])
        return Trend(*np.unique(self._items[start:end], return_counts=True))
