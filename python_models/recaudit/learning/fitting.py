"""One model on one run: tune it, fit it and rank with it, reusing whatever is kept."""

import time
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import psutil
import pyarrow as pa

from recaudit.learning.arrays import Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.models import model_class
from recaudit.learning.models.base import Config, Model, Scorer, Validate
from recaudit.learning.progress import Progress
from recaudit.learning.ranking import NO_ITEM, top_items
from recaudit.learning.run_data import RunData
from recaudit.learning.search import Space
from recaudit.learning.store import Store, code_version, key_of
from recaudit.learning.tuning import tune
from recaudit.learning.validation import Validation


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


class Fitting:
    def __init__(self, task: Task, data: RunData, users: Integers, store: Store, progress: Progress) -> None:
        self._task, self._data, self._users, self._store, self._progress = task, data, users, store, progress
        self._kind = model_class(task.model)
        self._trials: list[Outcome] = []
        self._best_scorer: Scorer | None = None
        bounds = task.space.lowest.model_dump(), task.space.highest.model_dump()
        self._search_key = key_of(code_version(self._kind.libraries), data.fingerprint, task.model, bounds, task.seed)
        self._refits = self._kind.closed_form and task.refit_with_validation and data.validation_rows > 0
        self._key = key_of(self._search_key, task.trials, self._refits, task.k, users.tolist())
        self._kept = store.load(self._key)

    def check_memory(self) -> None:
        needed = self._kind.bytes_needed(*self._data.shape, self._task.space.highest)
        free = psutil.virtual_memory().available
        if needed > free and not self._kept:
            raise LearningError(
                f"it needs about {needed / 1e9:,.1f} GB for {self._data.shape[1]:,} items, and {free / 1e9:,.1f} GB is "
                f"free. {self._kind.way_out}, or leave it out of recaudit_learned_models."
            )

    def run(self) -> dict[str, Any]:
        """The fit's record. Its lists are in the store, under `fit_key`."""
        if self._kept:
            record = self._kept[0]
            self._progress.skipped(self._task.model, self._task.trials + 1)
            return record | {"reused": True, "trials": [trial | {"reused": True} for trial in record["trials"]]}
        if self._task.trials and self._validate:
            tune(self._task.space, self._task.trials, self._task.seed, self._try)
        self._progress.skipped(self._task.model, self._task.trials - len(self._trials))
        outcome, lists = self._fit_and_rank()
        record = asdict(outcome) | {
            "fit_key": self._key,
            "used_validation": self._refits,
            "training_rows": self._data.training_rows + self._refits * self._data.validation_rows,
            "trials": [asdict(trial) | {"trial": number} for number, trial in enumerate(self._trials, 1)],
        }
        self._store.save(self._key, record, lists)
        self._progress.finished(self._task.model, reused=False)
        return record

    def _try(self, config: Config) -> float:
        key = key_of(self._search_key, config.model_dump())
        scorer = None
        if kept := self._store.load(key):
            outcome = replace(Outcome(**kept[0]), reused=True)
        else:
            assert self._validate
            started = time.perf_counter()
            scorer = self._on_training_rows.fit(config, self._validate)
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

    def _fit_and_rank(self) -> tuple[Outcome, pa.Table]:
        started, best, stage = time.perf_counter(), self._best_trial(), self._data.before_test
        config = self._kind.config.model_validate_json(best.parameters) if best else self._task.space.defaults()
        if self._refits:
            vars(self).pop("_on_training_rows", None)  # Frees the work that the trials shared.
            scorer = self._kind(stage.histories, config, config, self._task.seed).fit(config, None)
        else:
            scorer = self._best_scorer or self._on_training_rows.fit(config, self._validate)
        lists = top_items(scorer, stage, self._users, min(self._task.k, self._data.shape[1]))
        rows, places = np.nonzero(lists != NO_ITEM)
        table = pa.table(
            {
                "user_key": self._data.user_keys[self._users[rows]],
                "rank": places.astype(np.int32) + 1,
                "item_key": self._data.item_keys[lists[rows, places]],
            }
        )
        return _outcome(config, scorer, best.validation_ndcg if best else scorer.validation_ndcg, started), table

    @cached_property
    def _on_training_rows(self) -> Model[Any]:
        space = self._task.space
        return self._kind(self._data.before_validation.histories, space.lowest, space.highest, self._task.seed)

    @cached_property
    def _validate(self) -> Validate | None:
        validation, progress, model = Validation(self._data, self._task.seed), self._progress, self._task.model

        def validate(scorer: Scorer) -> float:
            progress.working_on(f"{model}, epoch {scorer.epochs}" if scorer.epochs else model)
            return validation(scorer)

        return validate if len(validation.users) else None


def _outcome(config: Config, scorer: Scorer, ndcg: float | None, started: float) -> Outcome:
    return Outcome(config.model_dump_json(), ndcg, scorer.epochs, time.perf_counter() - started, scorer.device)
