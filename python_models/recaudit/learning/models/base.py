"""What every learned model provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from pydantic import BaseModel, ConfigDict, field_validator
from pydantic_core import PydanticCustomError

from recaudit.learning.arrays import Floats, Integers, Sparse
from recaudit.learning.batches import BATCH_CELLS, batches
from recaudit.learning.histories import Histories, TimedHistories
from recaudit.learning.selection import best_of_dense, best_of_sparse
from recaudit.learning.windows import ALL_ROWS, length_us

# Fewer users in a batch would reread a large model more often than they use it.
FEWEST_BATCH_USERS = 32
# Default ranges narrow so that a catalogue has at most this many neighbours or factors in all.
MOST_WEIGHTS = 50_000_000


class Config(BaseModel):
    """A model's parameters. The defaults are the first trial, and what an untuned model uses."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)

    def untunable(self) -> set[str]:
        """The parameters that can't take every value between two valid ones."""
        return set()

    @property
    def window_us(self) -> int | None:
        return None

    @property
    def stops_early(self) -> bool:
        return False


class ClosedFormConfig(Config):
    # It learns only from this last stretch of its rows.
    window: str = ALL_ROWS

    @field_validator("window")
    @classmethod
    def _is_a_duration(cls, window: str) -> str:
        if window != ALL_ROWS and length_us(window) is None:
            raise PydanticCustomError("window", "it should be `all`, or a duration such as `30 days`")
        return window

    @property
    def window_us(self) -> int | None:
        return length_us(self.window)


@dataclass(frozen=True)
class Range:
    """Where tuning looks for a parameter: on a log scale unless it starts at 0, and at `steps` values if given."""

    low: float
    high: float
    steps: int | None = None


class Scorer(ABC):
    """A fitted model."""

    device = "cpu"
    epochs: int | None = None
    validation_ndcg: float | None = None
    uses_every_core = False

    @abstractmethod
    def scores(self, histories: Histories, users: Integers) -> Floats | Sparse:
        """A row per user and a column per item. Sparse scores must not be negative."""

    def sizes(self, histories: Histories, users: Integers) -> Integers:
        """The cells that scoring each user takes."""
        return np.full(len(users), min(histories.n_items, BATCH_CELLS // FEWEST_BATCH_USERS))

    def batches(self, histories: Histories, users: Integers, k: int) -> list[Integers]:
        """Places among `users` to rank together."""
        return batches(self.sizes(histories, users) + k)

    def best(self, histories: Histories, users: Integers, seen: Sparse, k: int) -> Integers:
        """The k unseen items with the highest scores. A model may find them without scoring every item."""
        scores = self.scores(histories, users)
        if isinstance(scores, np.ndarray):
            return best_of_dense(scores, seen, k)
        return best_of_sparse(scores, seen, k, scores.shape[1])


Validate = Callable[[Scorer], float]


class Model[ConfigT: Config](ABC):
    """Fits one training set with any parameters from `lowest` to `highest`, sharing what work it can between fits."""

    config: type[ConfigT]
    closed_form: ClassVar[bool] = True
    # Its scorer is given LiveHistories.
    reads_times: ClassVar[bool] = False
    # The libraries whose versions a kept fit depends on.
    libraries: ClassVar[tuple[str, ...]] = ("numpy", "scipy")
    # How to need less memory.
    way_out: ClassVar[str]

    def __init__(self, training: TimedHistories, lowest: ConfigT, highest: ConfigT, seed: int) -> None:
        self.training, self.lowest, self.highest, self.seed = training, lowest, highest, seed

    @staticmethod
    @abstractmethod
    def ranges(n_items: int) -> dict[str, Range]:
        """The parameters that are tuned unless the user says otherwise."""

    @staticmethod
    @abstractmethod
    def bytes_needed(n_users: int, n_items: int, highest: ConfigT) -> int:
        """An estimate of what a fit holds beside the rows."""

    @abstractmethod
    def fit(self, config: ConfigT, validate: Validate | None) -> Scorer:
        """`validate` is for early stopping; there is none without validation rows."""
