"""Runs the learning code on hand-made runs, without dbt."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from recaudit.learning.histories import Histories
from recaudit.learning.plan import kept_lists, learn
from recaudit.learning.store import Store

MODELS = ["item_knn", "pure_svd", "ease", "multi_vae", "sasrec"]
QUICK = {
    "multi_vae": {"hidden": 16, "latent": 4, "epochs": 3},
    "sasrec": {"width": 8, "history": 6, "blocks": 1, "epochs": 2},
}
SETTINGS = {
    "model_params": QUICK,
    "tuning_trials": 2,
    "refit_with_validation": True,
    "exclude_seen": True,
    "mask_removed": True,
    "ks": [2, 5],
}


@dataclass
class Learned:
    fits: list
    # By run and model, then by user: items in rank order.
    all_lists: dict
    messages: list

    @property
    def fit(self):
        [fit] = self.fits
        return fit

    @property
    def lists(self):
        [lists] = self.all_lists.values()
        return lists


def leave_last_out(sequences):
    """Rows of (user, item, read_order, part) from each user's items in order."""
    return [
        (user, item, place, {1: "test", 2: "validation"}.get(len(items) - place, "train"))
        for user, items in sequences.items()
        for place, item in enumerate(items)
    ]


def random_sequences(seed, users=30, items=25):
    rng = random.Random(seed)
    return {3 * user + 1: rng.sample(range(2, 2 * items + 2, 2), rng.randint(4, 10)) for user in range(users)}


def items_by_user(rows, *parts):
    found = defaultdict(set)
    for user, item, _, part in rows:
        if part in parts:
            found[user].add(item)
    return found


def as_table(rows):
    return pa.table(list(zip(*rows, strict=True)), names=["user_key", "item_key", "read_order", "part"])


def run_learning(folder, models, *rows_of_runs, seed=0, order_only=(), **settings):
    """The runs are numbered from 1, and all are tuned on the first."""
    rows = dict(enumerate(rows_of_runs, 1))
    runs = [{"run_key": key, "seed": seed, "tuned_on_run_key": 1, "order_only": key in order_only} for key in rows]
    cases = [{"run_key": key, "user_key": user} for key in rows for user in items_by_user(rows[key], "test")]
    settings = SETTINGS | {"learned_models": [models] if isinstance(models, str) else models} | settings
    store, messages, lists = Store(folder), [], defaultdict(dict)
    tables = pa.Table.from_pylist(runs), pa.Table.from_pylist(cases)
    fits = learn(settings, *tables, lambda key: as_table(rows[key]), store, messages.append)
    for row in kept_lists(fits, store).to_pylist():
        items = lists[row["run_key"], row["model"]].setdefault(row["user_key"], [])
        items.append(row["item_key"])
        assert row["rank"] == len(items)
    return Learned(fits.to_pylist(), dict(lists), messages)


def histories_of(dense):
    return Histories.of(*np.nonzero(dense), dense.shape)
