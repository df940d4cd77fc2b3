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
    cases: str
    lists: str
    timing: str
    options: dict[str, Any]
    started: float = 0.0
    # Added to the clock's: of trials that were not run, or of epochs that were timed apart.
    other_seconds: float = 0.0

    def start_clock(self) -> None:
        self.started = time.perf_counter()


class Split:
    """The rows that recaudit's models may learn from, with users and items numbered from 0."""

    def __init__(self, path: str) -> None:
        self.rows = pd.read_parquet(path)
        self.rows["user"], self.user_ids = pd.factorize(self.rows["user_id"])
        self.rows["item"], self.item_ids = pd.factorize(self.rows["item_id"])
        self.train, self.validation = (self._matrix(self.rows["part"] == part) for part in ("train", "validation"))
        self.known = self.train + self.validation

    def lists(self, top: Any) -> pd.DataFrame:
        return as_lists(self.user_ids.to_numpy(), self.item_ids.to_numpy()[np.asarray(top)])

    def best_of(self, scores: Any) -> pd.DataFrame:
        """From sparse scores of unseen items."""
        cells = scores.tocoo()
        best = pd.DataFrame({"user": cells.row, "item": cells.col, "score": cells.data}).query("score > 0")
        best["rank"] = best.groupby("user")["score"].rank(method="first", ascending=False).astype(int)
        best = best[best["rank"] <= K]
        return best.assign(user_id=self.user_ids[best["user"]], item_id=self.item_ids[best["item"]])

    def _matrix(self, is_kept: pd.Series) -> sparse.csr_matrix:
        rows = self.rows[is_kept]
        shape = len(self.user_ids), len(self.item_ids)
        return sparse.csr_matrix((np.ones(len(rows), np.float32), (rows["user"], rows["item"])), shape=shape)


class Backtest(Split):
    """Recaudit's folds. Fold 0 is the validation period."""

    def __init__(self, order: Order) -> None:
        super().__init__(order.split)
        self.cases = pd.read_parquet(order.cases)
        self._starts = np.searchsorted(self.rows["user"], self.user_ids.get_indexer(self.cases["user_id"]))

    def before(self, time_us: int) -> sparse.csr_matrix:
        return self._matrix(self.rows["occurred_us"] < time_us)

    def histories(self, cases: pd.DataFrame) -> sparse.csr_matrix:
        return self._stretches(self._starts[cases.index], cases["history_end"].to_numpy())

    def targets(self, cases: pd.DataFrame) -> sparse.csr_matrix:
        firsts = self._starts[cases.index] + cases["history_end"].to_numpy()
        return self._stretches(firsts, cases["targets"].to_numpy())

    def _stretches(self, firsts: np.ndarray, lengths: np.ndarray) -> sparse.csr_matrix:
        ends = np.cumsum(lengths)
        items = self.rows["item"].to_numpy()[np.repeat(firsts + lengths - ends, lengths) + np.arange(ends[-1])]
        cells = np.ones(len(items), np.float32), items, np.append(0, ends)
        return sparse.csr_matrix(cells, shape=(len(lengths), len(self.item_ids))).sorted_indices()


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
    Path(order.timing).write_text(str(time.perf_counter() - order.started + order.other_seconds))
    lists.filter(["case_id", "user_id", "item_id", "rank"]).to_parquet(order.lists, index=False)
