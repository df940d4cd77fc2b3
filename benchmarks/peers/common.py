"""What the peers' scripts share. They run in the peers' own environments, and never import recaudit.

A script is called as `SCRIPT FUNCTION ORDER_JSON`. The order names the log, the split that recaudit exported, and the
files to write: the lists, and the seconds that the job took once its libraries were loaded.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

K = 10


@dataclass
class Order:
    log: str
    split: str
    lists: str
    timing: str
    options: dict[str, Any]
    started: float = 0.0
    unrun_seconds: float = 0.0

    def start_clock(self) -> None:
        self.started = time.perf_counter()


class Split:
    """Recaudit's non-test rows, with users and items numbered from 0."""

    def __init__(self, path: str) -> None:
        self.rows = pd.read_parquet(path)
        self.rows["user"], self.user_ids = pd.factorize(self.rows["user_id"])
        self.rows["item"], self.item_ids = pd.factorize(self.rows["item_id"])
        self.train, self.validation = (self._matrix(part) for part in ("train", "validation"))
        self.known = self.train + self.validation

    def lists(self, top: Any) -> pd.DataFrame:
        return as_lists(self.user_ids.to_numpy(), self.item_ids.to_numpy()[np.asarray(top)])

    def _matrix(self, part: str) -> sparse.csr_matrix:
        rows = self.rows[self.rows["part"] == part]
        shape = len(self.user_ids), len(self.item_ids)
        return sparse.csr_matrix((np.ones(len(rows), np.float32), (rows["user"], rows["item"])), shape=shape)


def as_lists(users: np.ndarray, items: np.ndarray) -> pd.DataFrame:
    ranks = np.tile(np.arange(1, K + 1), len(users))
    return pd.DataFrame({"user_id": np.repeat(users, K), "item_id": items.ravel(), "rank": ranks})


def leave_last_out(log: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The non-test and test rows of a MovieLens-style CSV, ties in item order."""
    rows = pd.read_csv(log, engine="pyarrow").iloc[:, [0, 1, 3]].set_axis(["user_id", "item_id", "time"], axis=1)
    event = rows["time"].to_numpy() * 2**31 + rows["item_id"].to_numpy()
    users = rows["user_id"].to_numpy()
    last = np.zeros(users.max() + 1, np.int64)
    np.maximum.at(last, users, event)
    is_test = (event == last[users]) & (np.bincount(users)[users] >= 3)
    return rows[~is_test], rows[is_test]


def serve(*jobs: Callable[[Order], pd.DataFrame]) -> None:
    order = Order(**json.loads(sys.argv[2]))
    order.start_clock()
    lists = next(job for job in jobs if job.__name__ == sys.argv[1])(order)
    Path(order.timing).write_text(str(time.perf_counter() - order.started + order.unrun_seconds))
    lists[["user_id", "item_id", "rank"]].to_parquet(order.lists, index=False)
