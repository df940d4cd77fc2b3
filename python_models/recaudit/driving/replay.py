"""The order of the calls to a model, in which nothing reaches it before its time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

LIST_COLUMNS = ["case_id", "item_id", "list_order"]


class BadModel(Exception):
    """The model broke the contract. Its message goes on from the model's name."""


@dataclass(frozen=True)
class Replay:
    # `rows` is by user, then position. Only a backtest has test rows there.
    rows: pd.DataFrame
    cases: pd.DataFrame
    folds: pd.DataFrame
    is_backtest: bool
    k: int
    updates: int

    def lists(self, model: Any, doing: Callable[[str], None]) -> pd.DataFrame:
        """A lower `list_order` is better. `doing` hears of each call before it is made."""
        if missing := [name for name in ("fit", "recommend") if not callable(getattr(model, name, None))]:
            raise BadModel(f"has no method {missing[0]}. A model needs fit(history) and recommend(cases, k).")
        histories, lists, times = _Histories(self.rows), [], self.rows["occurred_at"]
        for fold in self.folds[self.folds["test_cases"] > 0].sort_values("fold").itertuples():
            doing(f"fit, in fold {fold.fold}")
            model.fit(_copy(self.rows[times < fold.starts_at] if self.is_backtest else self.rows))
            cases = self.cases[self.cases["fold"] == fold.fold]
            is_live = self.is_backtest and hasattr(model, "update")
            later = self.rows[(times >= fold.starts_at) & (times < fold.ends_at)] if is_live else None
            for step_cases, step_rows in [(cases, None)] if later is None else self._steps(cases, later):
                for asked in _rounds(step_cases):
                    doing(f"recommend, in fold {fold.fold}")
                    lists.append(_checked(model.recommend(histories.of(asked), self.k), asked))
                if step_rows is not None:
                    doing(f"update, in fold {fold.fold}")
                    model.update(_copy(step_rows))
        if not any(map(len, lists)):
            raise BadModel("returned no item for any case.")
        return pd.concat(lists)

    def _steps(self, cases: pd.DataFrame, rows: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
        """Steps of equal rows. Rows that share a time stay in one step."""
        times = np.sort(rows["occurred_at"].to_numpy())
        steps = min(self.updates, len(times))
        starts = np.unique(times[np.arange(steps) * len(times) // steps])
        case_steps, row_steps = (np.searchsorted(starts, at, "right") for at in (cases["as_of"], rows["occurred_at"]))
        for step in range(1, len(starts) + 1):
            yield cases[case_steps == step], rows[row_steps == step]


class _Histories:
    def __init__(self, rows: pd.DataFrame) -> None:
        self._starts = pd.Series(np.arange(len(rows)), rows["user_id"]).groupby(level=0).min()
        self._items, self._times = rows["item_id"].to_numpy(object), rows["occurred_at"].to_numpy()

    def of(self, cases: pd.DataFrame) -> pd.DataFrame:
        """Copies, since a view would let a model reach the rows after a history."""
        starts = self._starts[cases["user_id"]].to_numpy()
        spans = [slice(start, start + length) for start, length in zip(starts, cases["history_rows"], strict=True)]
        asked = cases[["case_id", "user_id", "as_of"]].reset_index(drop=True)
        asked["history"] = pd.Series([self._items[span].tolist() for span in spans], dtype=object)
        asked["history_at"] = pd.Series([self._times[span].tolist() for span in spans], dtype=object)
        return asked


def _copy(rows: pd.DataFrame) -> pd.DataFrame:
    """In time order, and the model's to change."""
    return rows.sort_values("occurred_at", kind="stable", ignore_index=True).copy()


def _rounds(cases: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """A user's later history holds their earlier targets, so a round has one case per user, earliest first."""
    cases = cases.sort_values(["as_of", "history_rows", "case_id"])
    for _, asked in cases.groupby(cases.groupby("user_id").cumcount()):
        yield asked


def _checked(lists: Any, asked: pd.DataFrame) -> pd.DataFrame:
    contract = "It must return a pandas DataFrame with case_id, item_id, and rank or score."
    if not isinstance(lists, pd.DataFrame):
        raise BadModel(f"returned a {type(lists).__name__} from recommend. {contract}")
    if lists.empty:
        return pd.DataFrame(columns=LIST_COLUMNS)
    order = "rank" if "rank" in lists else "score"
    if not {"case_id", "item_id", order} <= set(lists.columns):
        raise BadModel(f"returned the columns {', '.join(map(str, lists.columns))} from recommend. {contract}")
    if len(strangers := lists["case_id"][~lists["case_id"].isin(asked["case_id"])]):
        raise BadModel(f"returned a list for {strangers.iloc[0]}, which is no case_id of that call to recommend.")
    numbers = pd.to_numeric(lists[order], errors="coerce").to_numpy(float)
    if np.isnan(numbers).any() or lists["item_id"].isna().any():
        raise BadModel(f"returned an item_id that is missing, or a {order} that is NaN or no number.")
    columns = lists["case_id"].to_numpy(str), lists["item_id"].to_numpy(str), numbers if order == "rank" else -numbers
    return pd.DataFrame(dict(zip(LIST_COLUMNS, columns, strict=True)))
