"""What a run gives the models, whatever its split: rows to tune on, and folds to fit on and answer."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from recaudit.learning.arrays import Integers
from recaudit.learning.histories import Histories, Queries
from recaudit.learning.validation import Validation

PARTS = ("train", "validation", "removed", "test")
TRAIN, VALIDATION, REMOVED, TEST = range(4)


class Fold(ABC):
    """Rows to learn from, and the cases to answer after that. Items are numbered by their place in `item_keys`."""

    key: int
    item_keys: Integers
    case_keys: Integers
    shape: tuple[int, int]
    # Of all that the lists depend on.
    fingerprint: str

    @property
    @abstractmethod
    def training(self) -> Histories: ...

    @abstractmethod
    def queries(self) -> Iterator[Queries]:
        """The cases, in the order of `case_keys`, in parts of bounded size."""


class RunData(ABC):
    # Whether every fold is fitted anew, so that no fit from tuning can serve.
    is_replayed: bool
    validation_rows: int
    # Users and items: of the rows to tune on, and of the largest fold.
    tuning_shape: tuple[int, int]
    largest_shape: tuple[int, int]
    tuning_fingerprint: str

    @property
    @abstractmethod
    def tuning_rows(self) -> Histories: ...

    @abstractmethod
    def validation(self, seed: int) -> Validation | None: ...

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
    def of(cls, table: pa.Table) -> "Rows":
        """`table` has user_key, item_key, occurred_us, read_order and part, in any order."""
        users, items, times, order = (
            table[name].to_numpy() for name in ("user_key", "item_key", "occurred_us", "read_order")
        )
        parts = pc.index_in(table["part"], pa.array(PARTS)).cast(pa.int8()).to_numpy()
        if np.all((users[1:] > users[:-1]) | ((users[1:] == users[:-1]) & (order[1:] > order[:-1]))):
            return cls(users, items, times, parts)
        by_order = np.lexsort((items, order, users))
        return cls(users[by_order], items[by_order], times[by_order], parts[by_order])


def numbered(keys: Integers, wanted: Integers) -> tuple[Integers, Integers]:
    """The distinct wanted keys in order, and each key's place among them, or -1."""
    is_wanted = np.zeros(keys.max(initial=0) + 1, bool)
    is_wanted[wanted] = True
    places = np.where(is_wanted, np.cumsum(is_wanted, dtype=np.int32) - 1, -1)
    return np.flatnonzero(is_wanted).astype(np.int32), places[keys]


def fingerprint_of(settings: object, *arrays: np.ndarray) -> str:
    digest = hashlib.sha256(repr((settings, [len(array) for array in arrays])).encode())
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()
