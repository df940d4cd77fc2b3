"""What a run gives the models, whatever its split: rows to tune on, and folds to fit on and answer.

Users, items and cases go by their places among those of a fold. Fingerprints are of those places and never of keys,
which one new id renumbers.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recaudit.learning.arrays import Integers
from recaudit.learning.histories import Queries, TimedHistories
from recaudit.learning.validation import Validation

PARTS = ("train", "validation", "removed", "test")
TRAIN, VALIDATION, REMOVED, TEST = range(4)


class Fold(ABC):
    """Rows to learn from, and the cases to answer after that. `live` is for a model that reads times."""

    key: int
    # The items that it learns from, then any that are newer.
    item_keys: Integers
    case_keys: Integers
    shape: tuple[int, int]
    training_rows: int
    training_fingerprint: str
    # Whether the next build is likely to bring it other cases, but no other rows to learn from.
    is_growing = False

    @property
    @abstractmethod
    def training(self) -> TimedHistories: ...

    @abstractmethod
    def queries(self, live: bool) -> Iterator[Queries]:
        """The cases, in the order of `case_keys`, in parts of bounded size."""

    @abstractmethod
    def cases_fingerprint(self, live: bool) -> str:
        """Of all that the lists depend on, beside the fit."""


class RunData(ABC):
    # Whether every fold is fitted anew, so that no fit from tuning can serve.
    is_replayed: bool
    validation_rows: int
    # Users and items: of the rows to tune on, and of the largest fold.
    tuning_shape: tuple[int, int]
    largest_shape: tuple[int, int]

    @property
    @abstractmethod
    def tuning_rows(self) -> TimedHistories: ...

    @abstractmethod
    def tuning_fingerprint(self, live: bool) -> str: ...

    @abstractmethod
    def validation(self, seed: int, live: bool) -> Validation | None: ...

    @abstractmethod
    def folds(self) -> Iterator[Fold]: ...


@dataclass(frozen=True)
class Rows:
    """By user, then in reading order."""

    users: Integers
    items: Integers
    times: Integers
    parts: Integers

    @classmethod
    def of(cls, table: pa.Table) -> Rows:
        """`table` has user_key, item_key, occurred_us, read_order and part, in any order."""
        users, items, times, order = (
            table[name].to_numpy() for name in ("user_key", "item_key", "occurred_us", "read_order")
        )
        parts = pc.index_in(table["part"], pa.array(PARTS)).cast(pa.int8()).to_numpy()
        if np.all((users[1:] > users[:-1]) | ((users[1:] == users[:-1]) & (order[1:] > order[:-1]))):
            return cls(users, items, times, parts)
        by_order = np.lexsort((items, order, users))
        return cls(users[by_order], items[by_order], times[by_order], parts[by_order])


def in_time_order(times: Integers, items: Integers) -> tuple[Integers, Integers]:
    order = np.argsort(times, kind="stable")
    return times[order], items[order]


def numbered(size: int, *groups: Integers) -> tuple[Integers, Integers]:
    """The distinct keys of each group in order, less those of earlier groups; and the place of every key, or -1."""
    places, keys = np.full(size, -1, np.int32), np.empty(0, np.int32)
    for group in groups:
        is_wanted = np.zeros(size, bool)
        is_wanted[group] = True
        keys = np.append(keys, np.flatnonzero(is_wanted & (places < 0)).astype(np.int32))
        places[keys] = np.arange(len(keys))
    return keys, places


def fingerprint_of(settings: object, *arrays: np.ndarray) -> str:
    digest = hashlib.sha256(repr((settings, [len(array) for array in arrays])).encode())
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()
