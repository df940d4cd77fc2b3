"""One run's rows as the models may see them. Test rows end here."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from recaudit.learning.arrays import Integers, Sparse
from recaudit.learning.histories import Histories

PARTS = ("train", "validation", "removed")
TRAIN, VALIDATION, REMOVED = range(3)


@dataclass(frozen=True)
class Stage:
    """What a model reads about each user, and what it may not list for them."""

    histories: Histories
    seen: Sparse | None


class RunData:
    def __init__(self, rows: pa.Table, *, exclude_seen: bool, mask_removed: bool) -> None:
        """`rows` has user_key, item_key, read_order and part, in any order."""
        users, items, parts = _ordered_rows(rows)
        learned = parts != REMOVED
        self.user_keys, user_numbers = _numbered(users, users)
        self.item_keys, item_numbers = _numbered(items, items[learned])
        kept = learned | ((item_numbers >= 0) & exclude_seen & mask_removed)
        self._users, self._items, self._parts = user_numbers[kept], item_numbers[kept], parts[kept]
        self._exclude_seen = exclude_seen
        self.shape = (len(self.user_keys), len(self.item_keys))
        self.training_rows, self.validation_rows, self._masked_rows = np.bincount(self._parts, minlength=3).tolist()

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.shape, self._exclude_seen)).encode())
        for array in (self.user_keys, self.item_keys, self._users, self._items, self._parts):
            digest.update(array.data)
        return digest.hexdigest()

    @cached_property
    def before_validation(self) -> Stage:
        return self._stage(TRAIN)

    @cached_property
    def before_test(self) -> Stage:
        return self._stage(TRAIN, VALIDATION)

    @cached_property
    def validation_targets(self) -> Sparse:
        """Without the items that can't be listed for being seen."""
        targets, seen = self._histories(VALIDATION).matrix, self.before_validation.seen
        return targets if seen is None else targets - targets.multiply(seen)

    def users_among(self, user_keys: Integers) -> Integers:
        return np.flatnonzero(np.isin(self.user_keys, user_keys))

    def _stage(self, *parts: int) -> Stage:
        histories = self._histories(*parts)
        if not self._exclude_seen:
            return Stage(histories, None)
        return Stage(histories, (self._histories(*parts, REMOVED) if self._masked_rows else histories).matrix)

    def _histories(self, *parts: int) -> Histories:
        chosen = np.isin(self._parts, parts, kind="sort")
        return Histories.of(self._users[chosen], self._items[chosen], self.shape)


def _ordered_rows(rows: pa.Table) -> tuple[Integers, Integers, NDArray[np.int8]]:
    part = pc.index_in(rows["part"], pa.array(PARTS))
    rows = rows.select(["user_key", "item_key", "read_order"]).append_column("part", part.cast(pa.int8()))
    if part.null_count:
        rows = rows.filter(part.is_valid())
    users, items, order, parts = (column.to_numpy() for column in rows.columns)
    if np.all((users[1:] > users[:-1]) | ((users[1:] == users[:-1]) & (order[1:] > order[:-1]))):
        return users, items, parts
    by_order = np.lexsort((items, order, users))
    return users[by_order], items[by_order], parts[by_order]


def _numbered(keys: Integers, wanted: Integers) -> tuple[Integers, Integers]:
    """The distinct wanted keys in order, and each key's place among them, or -1."""
    is_wanted = np.zeros(keys.max(initial=0) + 1, bool)
    is_wanted[wanted] = True
    places = np.where(is_wanted, np.cumsum(is_wanted, dtype=np.int32) - 1, -1)
    return np.flatnonzero(is_wanted).astype(np.int32), places[keys]
