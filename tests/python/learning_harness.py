"""Runs the learning code on hand-made runs, without dbt."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from recaudit.learning.held_out import HeldOutRun
from recaudit.learning.histories import Histories
from recaudit.learning.plan import kept_lists, learn
from recaudit.learning.run_data import Rows
from recaudit.learning.store import Store
from recaudit.learning.timeline import Timeline

REGISTRY = (Path(__file__).parents[2] / "macros/registries/models.sql").read_text()
MODELS = re.findall(r"'(\w+)': \{.*'made_by': 'python'", REGISTRY)
SQL_MODELS = re.findall(r"'(\w+)': \{'kind': 'learned', 'made_by': 'sql'", REGISTRY)
NEURAL_MODELS = ["multi_vae", "sasrec"]
QUICK = {
    "ials": {"factors": 4, "iterations": 3, "penalty": [0.1, 1]},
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
    "refit_every": None,
    "name": "log",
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
    """As the fits get them: without test rows."""
    rows = [(user, item, place, place, part) for user, item, place, part in rows if part != "test"]
    return pa.table(list(zip(*rows, strict=True)), names=["user_key", "item_key", "occurred_us", "read_order", "part"])


def cases_of(rows, run_key=1):
    """A case's key is its user's."""
    users = items_by_user(rows, "test").keys() & items_by_user(rows, "train", "validation").keys()
    case = {"run_key": run_key, "fold_key": 1, "as_of_us": 100}
    return [case | {"case_key": user, "user_key": user} for user in sorted(users)]


def held_out_run(rows, exclude_seen=True):
    cases = pa.Table.from_pylist(cases_of(rows))
    return HeldOutRun(Rows.of(as_table(rows)), cases, exclude_seen=exclude_seen, mask_removed=True, trend_window_us=100)


def run_learning(folder, models, *rows_of_runs, seed=0, **settings):
    """The runs are numbered from 1, and all are tuned on the first."""
    rows = dict(enumerate(rows_of_runs, 1))
    plan = [
        {
            "run_key": key,
            "model": model,
            "model_key": place,
            "seed": seed,
            "asks_again": False,
            "split": "leave_last_out",
            "tuned_on_run_key": 1,
            "trend_window_us": 100,
        }
        for key in rows
        for place, model in enumerate([models] if isinstance(models, str) else models)
    ]
    cases = [case for key in rows for case in cases_of(rows[key], key)]
    store, messages, lists = Store(folder), [], defaultdict(dict)
    tables = pa.Table.from_pylist(plan), pa.Table.from_pylist(cases)
    fits = learn(SETTINGS | settings, *tables, lambda key: as_table(rows[key]), store, messages.append)
    for row in kept_lists(fits, store).to_pylist():
        items = lists[row["run_key"], row["model"]].setdefault(row["case_key"], [])
        items.append(row["item_key"])
        assert row["rank"] == len(items)
    return Learned(fits.to_pylist(), dict(lists), messages)


def histories_of(dense):
    """Every row is at time 0, and every case just after."""
    users, items = np.nonzero(dense)
    times = np.zeros(len(users), np.int64)
    timeline = Timeline(times, items, window_us=1, fitted_span_us=0)
    return Histories.of(users, items, dense.shape).at(times).asked(np.ones(len(dense), np.int64), timeline)
