"""Items that go with a user's latest ones, weighted by how popular they are right now."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from scipy import sparse

from recaudit.learning.arrays import Floats, Integers, Sparse, by_rows, ranges
from recaudit.learning.batches import batches, consecutive
from recaudit.learning.histories import Histories, LiveHistories, TimedHistories
from recaudit.learning.models.base import ClosedFormConfig, Model, Range, Scorer, Validate
from recaudit.learning.neighbours import most_neighbours, strongest, through_users, users_of_items
from recaudit.learning.selection import best_of_sparse
from recaudit.learning.timeline import Trend

# Rows of one history count as near within this many, and one that came first counts for this share.
NEAR_ROWS, BACKWARD_SHARE = 10, 0.5
KINDS_OF_LINK = 3
# A fresh link counts by the share of all rows that are no later than its second row, to this power.
FRESH_POWER = 8
# Added to an item's users before they divide its score, so that a rare item's few users prove little.
PRIOR_USERS = 5
# On a larger catalogue, only the items with a vote and the leaders are scored. No other can make a list.
MOST_DENSE_ITEMS = 2**16
# Cases with as many votes are ranked together, in blocks of this size.
BLOCK_CELLS = 2**19


class TrendingKnnConfig(ClosedFormConfig):
    recency: NonNegativeFloat = 0.8
    nearness: PositiveFloat = 1.0
    freshness: PositiveFloat = 6.0
    discount: NonNegativeFloat = 0.6
    repeat: NonNegativeFloat = 1.0
    floor: PositiveFloat = 0.2
    trend: PositiveFloat = 0.4
    neighbours: PositiveInt = 100
    history: PositiveInt = 200
    rows: PositiveInt = 3_000_000

    def untunable(self) -> set[str]:
        return {"neighbours", "rows"}


@dataclass(frozen=True)
class Links:
    users: Floats
    # From item to item: by their shared users, by how near they are in those users' histories, and by that of late.
    shared: Sparse
    near: Sparse
    fresh: Sparse


class TrendingKnn(Model[TrendingKnnConfig]):
    config = TrendingKnnConfig
    reads_times = True
    way_out = "Lower its neighbours or rows in recaudit_model_params"

    @staticmethod
    def ranges(n_items: int) -> dict[str, Range]:
        return {
            "recency": Range(0, 1.6),
            "nearness": Range(0.1, 10),
            "freshness": Range(0.5, 30),
            "discount": Range(0.3, 0.85),
            "repeat": Range(0.25, 4),
            "floor": Range(0.03, 1),
            "trend": Range(0.05, 1.5),
        }

    @staticmethod
    def bytes_needed(n_users: int, n_items: int, highest: TrendingKnnConfig) -> int:
        return 80 * n_items * min(most_neighbours(KINDS_OF_LINK * n_items, highest.neighbours), n_items)

    def fit(self, config: TrendingKnnConfig, validate: Validate | None) -> Scorer:
        links = self._links
        weights = links.shared + np.float32(config.nearness) * links.near + np.float32(config.freshness) * links.fresh
        weights.data *= np.repeat(1 / (np.sqrt(links.users) + 1), np.diff(weights.indptr))
        weights.data *= ((links.users + PRIOR_USERS) ** (0.5 - config.discount))[weights.indices]
        return TrendScorer(weights, config)

    @cached_property
    def _links(self) -> Links:
        """Each item's neighbours are chosen once, at a discount of a half."""
        training, most = self.training, self.highest.rows
        if len(training.times) > most:
            training = training.last(int(training.times.max() - np.partition(training.times, -most)[-most]) + 1)
        users, count = (
            users_of_items(training.matrix),
            most_neighbours(KINDS_OF_LINK * training.n_items, self.highest.neighbours),
        )
        discounts = (users + PRIOR_USERS) ** -0.5
        shared = through_users(training.matrix, (np.diff(training.matrix.indptr) + 1) ** -0.5, discounts, count)
        _, moments, rows = np.unique(training.times, return_inverse=True, return_counts=True)
        lateness = ((np.cumsum(rows) / len(moments)) ** FRESH_POWER).astype(np.float32)[moments]
        near, fresh = (
            strongest(sums.__getitem__, 2 * np.diff(sums.indptr), discounts, count)
            for sums in _nearness(training, lateness)
        )
        return Links(users, shared, near, fresh)


class TrendScorer(Scorer):
    """(votes + repeat * own count + floor) * (count in the window + 1) ** trend, the first two over their highest."""

    def __init__(self, weights: Sparse, config: TrendingKnnConfig) -> None:
        self._weights, self._config, self._known_items = weights, config, int(weights.shape[0])
        self._is_dense = self._known_items <= MOST_DENSE_ITEMS

    def batches(self, histories: Histories, users: Integers, k: int) -> list[Integers]:
        """In time order, since cases of one moment share their counts."""
        assert isinstance(histories, LiveHistories)
        order, lengths = np.argsort(histories.as_of[users], kind="stable"), histories.lengths[users]
        votes = np.minimum(lengths, self._config.history) * np.diff(self._weights.indptr).max()
        sizes = np.maximum(votes + lengths + k, self._known_items * self._is_dense)
        return [order[places] for places in consecutive(sizes[order])]

    def scores(self, histories: Histories, users: Integers) -> Floats:
        assert isinstance(histories, LiveHistories)
        picks, own = self._picks(histories, users), self._own(histories, users)
        terms = self._weights[picks.indices]
        terms.data *= np.repeat(picks.data, np.diff(terms.indptr))
        scores: Floats = by_rows(terms.data, terms.indices, np.diff(terms.indptr[picks.indptr]), own.shape[1]).toarray()
        scores /= np.maximum(scores.max(axis=1, keepdims=True), np.finfo(np.float32).tiny)
        scores[np.repeat(np.arange(len(users)), np.diff(own.indptr)), own.indices] += own.data
        scores += np.float32(self._config.floor)
        for trend, first, end in _trends(histories, users):
            boosts = np.ones(histories.n_items, np.float32)
            # An item that is newer than the fit is listed only while it has a row in the window.
            boosts[self._known_items :] = -np.inf
            boosts[trend.items] = self._boost(trend.counts)
            scores[first:end] *= boosts
        return scores

    def best(self, histories: Histories, users: Integers, seen: Sparse, k: int) -> Integers:
        if self._is_dense:
            return super().best(histories, users, seen, k)
        assert isinstance(histories, LiveHistories)
        trends, depths = _trends(histories, users), np.diff(seen.indptr) + k
        leaders = [trend.leaders[:depth] for trend, first, end in trends for depth in depths[first:end]]
        leading, counts = np.concatenate(leaders), np.array([len(each) for each in leaders])
        marks = by_rows(np.full(len(leading), np.finfo(np.float32).tiny), leading, counts, histories.n_items)
        votes = _over_best(self._picks(histories, users) @ self._weights)
        votes.resize(marks.shape)
        scores = votes + (self._own(histories, users) + marks)
        scores.data += np.float32(self._config.floor)
        for trend, first, end in trends:
            cells = slice(scores.indptr[first], scores.indptr[end])
            counts = trend.counts_of(scores.indices[cells])
            scores.data[cells] *= self._boost(counts) * ((counts > 0) | (scores.indices[cells] < self._known_items))
        scores.eliminate_zeros()
        lists = np.empty((len(users), k), np.int64)
        for part in batches(np.diff(scores.indptr) + depths, BLOCK_CELLS):
            lists[part] = best_of_sparse(scores[part], seen[part], k, self._known_items)
        return lists

    def _picks(self, histories: TimedHistories, users: Integers) -> Sparse:
        """The weight of each of the latest rows, by its age in rows. Rows of one time share their mean age."""
        ends = histories.starts[users + 1]
        lengths = np.minimum(histories.lengths[users], self._config.history)
        rows, owners = ranges(ends - lengths, ends), np.repeat(np.arange(len(users)), lengths)
        times, items = histories.times[rows], histories.items[rows]
        ties = np.cumsum((np.diff(times, prepend=times[:1]) != 0) | (np.diff(owners, prepend=0) != 0))
        ages = np.bincount(ties, ends[owners] - 1 - rows)[ties] / np.bincount(ties)[ties]
        is_known = items < self._known_items
        weights = ((1 + ages[is_known]) ** -self._config.recency).astype(np.float32)
        return by_rows(weights, items[is_known], np.bincount(owners[is_known], minlength=len(users)), self._known_items)

    def _own(self, histories: Histories, users: Integers) -> Sparse:
        items = histories.items[ranges(histories.starts[users], histories.starts[users + 1])]
        counts = by_rows(np.ones(len(items), np.float32), items, histories.lengths[users], histories.n_items)
        counts.sum_duplicates()
        return np.float32(self._config.repeat) * _over_best(counts)

    def _boost(self, counts: Integers) -> Floats:
        return (counts + 1).astype(np.float32) ** np.float32(self._config.trend)


def _trends(histories: LiveHistories, users: Integers) -> list[tuple[Trend, int, int]]:
    """Each stretch of users whose cases share their counts."""
    moments = histories.timeline.moments(histories.as_of[users])
    edges = [0, *(np.flatnonzero(np.diff(moments)) + 1).tolist(), len(users)]
    return [(histories.timeline.trend(int(moments[first])), first, end) for first, end in pairwise(edges)]


def _nearness(training: Histories, lateness: Floats) -> tuple[Sparse, Sparse]:
    """The sum of 1 / d over the rows that are d apart in a history: plain, and weighted by the second row."""
    owners, items, shape = training.owners, training.items, (training.n_items, training.n_items)
    # As the two parts of a complex number, both sums come from one sorting of the pairs.
    forward, weights = sparse.csr_array(shape, dtype=np.complex64), 1 + 1j * lateness
    for distance in range(1, NEAR_ROWS + 1):
        later = np.flatnonzero(owners[distance:] == owners[:-distance]) + distance
        forward += sparse.csr_array((weights[later] / distance, (items[later - distance], items[later])), shape)
    sums = forward + np.float32(BACKWARD_SHARE) * forward.T.tocsr()
    return sums.real.copy(), sums.imag.copy()


def _over_best(matrix: Sparse) -> Sparse:
    lengths = np.diff(matrix.indptr)
    matrix.data /= np.repeat(np.maximum.reduceat(matrix.data, matrix.indptr[:-1][lengths > 0]), lengths[lengths > 0])
    return matrix
