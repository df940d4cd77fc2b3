"""One model on one run: tune it, then fit it and rank with it in each fold, reusing whatever is kept."""

import time
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from recaudit.learning.arrays import Floats, Integers
from recaudit.learning.errors import LearningError
from recaudit.learning.histories import Histories, TimedHistories
from recaudit.learning.memory import free_bytes
from recaudit.learning.models import model_class
from recaudit.learning.models.base import Config, Model, Scorer, Validate
from recaudit.learning.progress import Progress
from recaudit.learning.ranking import top_items
from recaudit.learning.run_data import Fold, RunData, fingerprint_of
from recaudit.learning.search import Space
from recaudit.learning.selection import NO_ITEM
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
        # By training window: the best so far and the one being tried, each with the work that its trials share.
        self._tuned_models: dict[int | None, Model[Any]] = {}
        self._model_key = key_of(code_version(self._kind.libraries), task.model, task.seed)
        bounds = task.space.lowest.model_dump(), task.space.highest.model_dump(), task.space.windows
        self._search_key = key_of(self._model_key, data.tuning_fingerprint(self._kind.reads_times), bounds)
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
                space = self._task.space.for_rows_at(self._data.tuning_rows.times)
                tune(space, self._task.trials, self._task.seed, self._try)
            self._progress.skipped(self._task.model, self._task.trials - len(self._trials))
            self._store.save(key_of(self._search_key, self._task.trials), {"trials": list(map(asdict, self._trials))})
        self._tuned_models.clear()
        return [asdict(trial) | {"trial": number} for number, trial in enumerate(self._trials, 1)]

    def fit(self, fold: Fold) -> dict[str, Any]:
        """The fit's record, with the best trial's parameters. Its lists are in the store, under `fit_key`."""
        best = self._best_trial()
        config, epochs = (self._config_of(best), best.epochs) if best else (self._task.space.defaults(), None)
        rows = fold.training_fingerprint if self._refits else self._search_key
        scorer_key = key_of(self._model_key, rows, config.model_dump(), epochs)
        key = key_of(scorer_key, fold.cases_fingerprint(self._kind.reads_times), self._task.k, self._task.asks_again)
        if fold.is_growing:
            self._store.keep(scorer_key)
        if kept := self._store.load(key):
            outcome, places = replace(Outcome(**kept[0]), reused=True), kept[1]
        else:
            outcome, places = self._answer(fold, config, epochs, scorer_key)
            self._store.save(key, asdict(outcome), places)
        self._progress.finished(self._task.model, reused=outcome.reused)

        fit_key = key_of(key, fingerprint_of(None, fold.case_keys, fold.item_keys))
        self._store.save(fit_key, {}, _with_keys(places, fold))
        return asdict(replace(outcome, validation_ndcg=best.validation_ndcg) if best else outcome) | {
            "fit_key": fit_key,
            "used_validation": self._refits and self._data.validation_rows > 0,
            "training_rows": fold.training_rows - (0 if self._refits else self._data.validation_rows),
        }

    def _answer(self, fold: Fold, config: Config, epochs: int | None, scorer_key: str) -> tuple[Outcome, pa.Table]:
        started = time.perf_counter()
        kept = self._store.load_scorer(scorer_key)
        scorer = kept or self._fitted(fold, config, epochs)
        if fold.is_growing and not kept:
            self._store.save_scorer(scorer_key, scorer)
        places = _lists(scorer, fold, self._task, self._kind.reads_times)
        return replace(_outcome(config, scorer, scorer.validation_ndcg, started), reused=kept is not None), places

    def _fitted(self, fold: Fold, config: Config, epochs: int | None) -> Scorer:
        if not fold.shape[1]:
            return Unfitted()
        self._require_memory(fold.shape, config)
        if not self._refits:
            scorer, self._best_scorer = self._best_scorer, None
            return scorer or self._new_model(self._data.tuning_rows, config, self._task.space).fit(
                config, self._validate
            )
        config = config.model_copy(update={"epochs": epochs}) if epochs else config
        return self._new_model(fold.training, config, Space.only(config)).fit(config, None)

    def _require_memory(self, shape: tuple[int, int], config: Config) -> None:
        needed, free = self._kind.bytes_needed(*shape, config), free_bytes()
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
            scorer = self._tuned_model(config).fit(config, self._validate)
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

    def _config_of(self, trial: Outcome) -> Config:
        config: Config = self._kind.config.model_validate_json(trial.parameters)
        return config

    def _tuned_model(self, config: Config) -> Model[Any]:
        best, window = self._best_trial(), config.window_us
        wanted = {window, self._config_of(best).window_us if best else window}
        self._tuned_models = {each: model for each, model in self._tuned_models.items() if each in wanted}
        if window not in self._tuned_models:
            self._tuned_models[window] = self._new_model(self._data.tuning_rows, config, self._task.space)
        return self._tuned_models[window]

    def _new_model(self, rows: TimedHistories, config: Config, space: Space) -> Model[Any]:
        return self._kind(rows.last(config.window_us), space.lowest, space.highest, self._task.seed)

    @cached_property
    def _validate(self) -> Validate | None:
        validation = self._data.validation(self._task.seed, self._kind.reads_times)
        progress, model = self._progress, self._task.model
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


def _lists(scorer: Scorer, fold: Fold, task: Task, live: bool) -> pa.Table:
    """By the places of cases and items in the fold. The lists of unseen items follow the others."""
    k, as_asked, unseen = min(task.k, len(fold.item_keys)), [], []
    for queries in fold.queries(live):
        as_asked.append(top_items(scorer, queries, k))
        if task.asks_again:
            unseen.append(top_items(scorer, replace(queries, seen=queries.histories.matrix), k))
    lists = np.concatenate(as_asked + unseen)
    cases, places = np.nonzero(lists != NO_ITEM)
    return pa.table({"case": cases, "rank": places.astype(np.int32) + 1, "item": lists[cases, places]})


def _with_keys(places: pa.Table, fold: Fold) -> pa.Table:
    case_keys = np.concatenate([fold.case_keys, -fold.case_keys])[places["case"].to_numpy()]
    return pa.table(
        {"case_key": case_keys, "rank": places["rank"], "item_key": fold.item_keys[places["item"].to_numpy()]}
    )


def _outcome(config: Config, scorer: Scorer, ndcg: float | None, started: float) -> Outcome:
    return Outcome(config.model_dump_json(), ndcg, scorer.epochs, time.perf_counter() - started, scorer.device)
