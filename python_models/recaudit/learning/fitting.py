"""One model on one run: tune it, then fit it and rank with it in each fold, reusing whatever is kept."""

import time
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import psutil
import pyarrow as pa

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.histories import Histories
from recaudit.learning.models import model_class
from recaudit.learning.models.base import Config, Model, Scorer, Validate
from recaudit.learning.progress import Progress
from recaudit.learning.ranking import NO_ITEM, top_items
from recaudit.learning.run_data import Fold, RunData
from recaudit.learning.search import Space
from recaudit.learning.store import Store, code_version, key_of
from recaudit.learning.tuning import tune


@dataclass(frozen=True)
class Outcome:
    """How a trial or a fit went."""

    parameters: str
    validation_ndcg: float | None
    epochs: int | None
    seconds: float
    device: str
    reused: bool = False


@dataclass(frozen=True)
class Task:
    model: str
    space: Space
    trials: int
    seed: int
    refit_with_validation: bool
    k: int
    # Each case also gets a list of unseen items alone, under its key negated.
    asks_again: bool


class Fitting:
    def __init__(self, task: Task, data: RunData, store: Store, progress: Progress) -> None:
        self._task, self._data, self._store, self._progress = task, data, store, progress
        self._kind = model_class(task.model)
        self._trials: list[Outcome] = []
        self._best_scorer: Scorer | None = None
        bounds = task.space.lowest.model_dump(), task.space.highest.model_dump()
        self._search_key = key_of(
            code_version(self._kind.libraries), data.tuning_fingerprint, task.model, bounds, task.seed
        )
        self._kept_search = store.load(key_of(self._search_key, task.trials))
        self._refits = data.is_replayed or (
            self._kind.closed_form and task.refit_with_validation and data.validation_rows > 0
        )

    def check_memory(self) -> None:
        if not self._kept_search:
            self._require_memory(self._data.largest_shape, self._task.space.highest)

    def tune(self) -> list[dict[str, Any]]:
        """The trials' records."""
        if self._kept_search:
            self._trials = [replace(Outcome(**trial), reused=True) for trial in self._kept_search[0]["trials"]]
            self._progress.skipped(self._task.model, self._task.trials)
        else:
            if self._task.trials and self._validate:
                tune(self._task.space, self._task.trials, self._task.seed, self._try)
            self._progress.skipped(self._task.model, self._task.trials - len(self._trials))
            self._store.save(key_of(self._search_key, self._task.trials), {"trials": list(map(asdict, self._trials))})
        vars(self).pop("_on_tuning_rows", None)  # Frees the work that the trials shared.
        return [asdict(trial) | {"trial": number} for number, trial in enumerate(self._trials, 1)]

    def fit(self, fold: Fold) -> dict[str, Any]:
        """The fit's record, with the best trial's parameters. Its lists are in the store, under `fit_key`."""
        key = key_of(
            self._search_key, self._task.trials, self._refits, fold.fingerprint, self._task.k, self._task.asks_again
        )
        if kept := self._store.load(key):
            self._progress.skipped(self._task.model, 1)
            return kept[0] | {"reused": True}
        started, best = time.perf_counter(), self._best_trial()
        config = self._kind.config.model_validate_json(best.parameters) if best else self._task.space.defaults()
        self._require_memory(fold.shape, config)
        scorer = self._fitted(fold, config, best.epochs if best else None)
        lists = _lists(scorer, fold, self._task)
        outcome = _outcome(config, scorer, best.validation_ndcg if best else scorer.validation_ndcg, started)
        record = asdict(outcome) | {
            "fit_key": key,
            "used_validation": self._refits and self._data.validation_rows > 0,
            "training_rows": len((fold.training if self._refits else self._data.tuning_rows).items),
        }
        self._store.save(key, record, lists)
        self._progress.finished(self._task.model, reused=False)
        return record

    def _fitted(self, fold: Fold, config: Config, epochs: int | None) -> Scorer:
        if not len(fold.item_keys):
            return Unfitted()
        if not self._refits:
            scorer, self._best_scorer = self._best_scorer, None
            return scorer or self._new_model().fit(config, self._validate)
        config = config.model_copy(update={"epochs": epochs}) if epochs else config
        return self._kind(fold.training, config, config, self._task.seed).fit(config, None)

    def _require_memory(self, shape: tuple[int, int], config: Config) -> None:
        needed, free = self._kind.bytes_needed(*shape, config), psutil.virtual_memory().available
        if needed > free:
            raise LearningError(
                f"it needs about {needed / 1e9:,.1f} GB for {shape[1]:,} items, and {free / 1e9:,.1f} GB is "
                f"free. {self._kind.way_out}, or leave it out of recaudit_learned_models."
            )

    def _try(self, config: Config) -> float:
        key = key_of(self._search_key, config.model_dump())
        scorer = None
        if kept := self._store.load(key):
            outcome = replace(Outcome(**kept[0]), reused=True)
        else:
            assert self._validate
            started = time.perf_counter()
            scorer = self._on_tuning_rows.fit(config, self._validate)
            ndcg = self._validate(scorer) if scorer.validation_ndcg is None else scorer.validation_ndcg
            outcome = _outcome(config, scorer, ndcg, started)
            self._store.save(key, asdict(outcome))
        self._trials.append(outcome)
        if self._best_trial() is outcome and not self._refits:
            self._best_scorer = scorer
        self._progress.finished(self._task.model, reused=outcome.reused)
        return outcome.validation_ndcg or 0.0

    def _best_trial(self) -> Outcome | None:
        return max(self._trials, key=lambda trial: trial.validation_ndcg or 0.0, default=None)

    def _new_model(self) -> Model[Any]:
        return self._kind(self._data.tuning_rows, self._task.space.lowest, self._task.space.highest, self._task.seed)

    @cached_property
    def _on_tuning_rows(self) -> Model[Any]:
        return self._new_model()

    @cached_property
    def _validate(self) -> Validate | None:
        validation, progress, model = self._data.validation(self._task.seed), self._progress, self._task.model
        if validation is None:
            return None

        def validate(scorer: Scorer) -> float:
            progress.working_on(f"{model}, epoch {scorer.epochs}" if scorer.epochs else model)
            return validation(scorer)

        return validate


class Unfitted(Scorer):
    """For a fold that starts with the log, and so knows no item."""

    def scores(self, histories: Histories, users: Integers) -> Floats:
        return np.full((len(users), 1), -np.inf, np.float32)


def _lists(scorer: Scorer, fold: Fold, task: Task) -> pa.Table:
    k, as_asked, unseen = min(task.k, len(fold.item_keys)), [], []
    for queries in fold.queries():
        as_asked.append(top_items(scorer, queries, k))
        if task.asks_again:
            unseen.append(top_items(scorer, replace(queries, seen=queries.histories.matrix), k))
    lists, case_keys = np.concatenate(as_asked + unseen), np.concatenate([fold.case_keys, -fold.case_keys])
    cases, places = np.nonzero(lists != NO_ITEM)
    items = fold.item_keys[lists[cases, places]]
    return pa.table({"case_key": case_keys[cases], "rank": places.astype(np.int32) + 1, "item_key": items})


def _outcome(config: Config, scorer: Scorer, ndcg: float | None, started: float) -> Outcome:
    return Outcome(config.model_dump_json(), ndcg, scorer.epochs, time.perf_counter() - started, scorer.device)
