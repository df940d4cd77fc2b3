"""The jobs of RecTools."""

import time
from typing import Any

import numpy as np
import pandas as pd
import pytorch_lightning
from common import K, Order, Split, leave_last_out, serve
from rectools.dataset import Dataset, IdMap, Interactions
from rectools.models import PopularModel, SASRecModel

DAY, PERIOD = 86_400, 30 * 86_400


def recent_pop(order: Order) -> pd.DataFrame:
    """A fit for each day, on the 30 days before it and the histories of that day's users."""
    known, test = leave_last_out(order.log)
    known = known.assign(weight=1.0, datetime=pd.to_datetime(known["time"], unit="s")).sort_values("time")
    times, rows_of_user = known["time"].to_numpy(), known.groupby("user_id").indices
    lists = []
    for day, cases in test.groupby(test["time"] // DAY * DAY):
        first, last = np.searchsorted(times, [day - PERIOD, day])
        if first == last:
            continue
        recent = known.iloc[first:last]
        model = PopularModel(popularity="n_interactions").fit(fitted_on := Dataset.construct(recent))
        histories = known.iloc[np.concatenate([rows_of_user[user] for user in cases["user_id"]])]
        histories = histories[histories["item_id"].isin(fitted_on.item_id_map.external_ids)]
        lists.append(model.recommend(cases["user_id"], _with_items_of(fitted_on, histories), K, filter_viewed=True))
    return pd.concat(lists)


def _with_items_of(dataset: Dataset, rows: pd.DataFrame) -> Dataset:
    users = IdMap.from_values(rows["user_id"].to_numpy())
    return Dataset(users, dataset.item_id_map, Interactions.from_raw(rows, users, dataset.item_id_map))


def sasrec(order: Order) -> pd.DataFrame:
    split = Split(order.split)
    train, known = _sequences(split)
    order.start_clock()
    return _lists(_sasrec(**order.options).fit(train), split, known)


def sasrec_to_best(order: Order) -> pd.DataFrame:
    """Only the epochs up to its best are timed, and not their validation."""
    split, options = Split(order.split), dict(order.options)
    train, known = _sequences(split)
    targets = split.rows.loc[split.rows["part"] == "validation", ["user_id", "item_id"]]
    patience, model = options.pop("patience"), _sasrec(epochs=1, **options)
    epoch, seconds, best_epoch, best_ndcg = 0, 0.0, 0, -1.0
    while epoch - best_epoch < patience:
        started = time.perf_counter()
        model.fit_partial(train, min_epochs=1, max_epochs=1)
        epoch, seconds = epoch + 1, seconds + time.perf_counter() - started
        ndcg = (1 / np.log2(_lists(model, split, train).merge(targets)["rank"] + 1)).sum() / len(targets)
        print(f"Epoch {epoch}: {seconds:.0f} s, validation NDCG {ndcg:.4f}", flush=True)
        if ndcg > best_ndcg:
            best_epoch, best_ndcg, order.other_seconds, lists = epoch, ndcg, seconds, _lists(model, split, known)
    order.start_clock()
    return lists


def _sequences(split: Split) -> tuple[Dataset, Dataset]:
    rows = split.rows.assign(weight=1.0, datetime=pd.to_datetime(split.rows["user_position"], unit="s"))
    columns = ["user_id", "item_id", "weight", "datetime"]
    return Dataset.construct(rows.loc[rows["part"] == "train", columns]), Dataset.construct(rows[columns])


def _sasrec(epochs: int, **options: Any) -> SASRecModel:
    pytorch_lightning.seed_everything(0)

    def trainer(**_: Any) -> pytorch_lightning.Trainer:
        quiet = dict.fromkeys(["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False)
        return pytorch_lightning.Trainer(max_epochs=epochs, **quiet)

    return SASRecModel(n_blocks=2, n_heads=1, n_factors=64, epochs=epochs, get_trainer_func=trainer, **options)


def _lists(model: SASRecModel, split: Split, histories: Dataset) -> pd.DataFrame:
    return model.recommend(split.user_ids, histories, K, filter_viewed=True, on_unsupported_targets="ignore")


if __name__ == "__main__":
    serve(recent_pop, sasrec, sasrec_to_best)
