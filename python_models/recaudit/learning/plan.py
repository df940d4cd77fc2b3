"""Every learned model on every run: Arrow tables and settings in, Arrow tables out. Nothing here knows the engine."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import pyarrow as pa

from recaudit.learning.batches import keep_freed_memory
from recaudit.learning.errors import LearningError
from recaudit.learning.fitting import Fitting, Task
from recaudit.learning.held_out import HeldOutRun
from recaudit.learning.models import model_class
from recaudit.learning.progress import Progress
from recaudit.learning.replay import ReplayedRun
from recaudit.learning.run_data import Rows, RunData
from recaudit.learning.search import Space, check_model_params, search_space
from recaudit.learning.store import Store

_OUTCOME = [
    ("parameters", pa.string()),
    ("validation_ndcg", pa.float64()),
    ("epochs", pa.int32()),
    ("seconds", pa.float64()),
    ("device", pa.string()),
    ("reused", pa.bool_()),
]
_FIT = [("run_key", pa.int32()), ("model", pa.string())]
FITS = pa.schema(
    [
        ("run_key", pa.int32()),
        ("fold_key", pa.int32()),
        ("model", pa.string()),
        *_OUTCOME,
        ("used_validation", pa.bool_()),
        ("training_rows", pa.int64()),
        ("fit_key", pa.string()),
        ("trials", pa.list_(pa.struct([("trial", pa.int32()), *_OUTCOME]))),
    ]
)
LISTS = pa.schema([*_FIT, ("case_key", pa.int64()), ("rank", pa.int32()), ("item_key", pa.int32())])

# A row of the plan: a model on a run.
Job = Mapping[str, Any]
Settings = Mapping[str, Any]


def learn(
    settings: Settings,
    plan: pa.Table,
    cases: pa.Table,
    rows_of: Callable[[int], pa.Table],
    store: Store,
    say: Callable[[str], None] = print,
) -> pa.Table:
    """One row per run, model and fold, as in FITS. `rows_of` gives a run's rows, so that only one run is in memory."""
    jobs = sorted(plan.to_pylist(), key=lambda job: (not _is_tuned(job), job["run_key"], job["model_key"]))
    check_model_params(list(dict.fromkeys(job["model"] for job in jobs)), settings["model_params"])
    keep_freed_memory()
    progress = Progress(_fits_ahead(settings, jobs, cases), say)
    fits: list[dict[str, Any]] = []
    for run_key, grouped in groupby(jobs, lambda job: job["run_key"]):
        run_jobs = list(grouped)
        run_cases = cases.filter(cases["run_key"].to_numpy() == run_key).sort_by("case_key")
        data = _run_data(settings, run_jobs[0], Rows.of(rows_of(run_key)), run_cases)
        tuned = {fit["model"]: fit for fit in fits if fit["run_key"] == run_jobs[0]["tuned_on_run_key"]}
        tasks = [_task(settings, job, data, tuned.get(job["model"])) for job in run_jobs]
        fits += [{"run_key": run_key} | fit for fit in _fit_run(tasks, data, store, progress)]
    store.prune(settings.get("name"))
    return pa.Table.from_pylist(fits, FITS)


def kept_lists(fits: pa.Table, store: Store) -> pa.Table:
    """The lists of the fits that `learn` returned, as in LISTS."""
    tables = [LISTS.empty_table()]
    for fit in fits.select(["run_key", "model", "fit_key"]).to_pylist():
        kept = store.load(fit["fit_key"])
        if kept is None:
            raise LearningError(f"{fit['model']}'s lists are gone from {store.folder}. Build int_recaudit__fits again.")
        labels = [pa.repeat(pa.scalar(fit[name], kind), len(kept[1])) for name, kind in _FIT]
        tables.append(pa.table([*labels, *kept[1].columns], schema=LISTS))
    return pa.concat_tables(tables)


def _fit_run(tasks: list[Task], data: RunData, store: Store, progress: Progress) -> Iterator[dict[str, Any]]:
    """A model's trials go with its first fit."""
    fittings, trials = {}, {}
    for task in tasks:
        with _blamed_on(task.model):
            fittings[task.model] = Fitting(task, data, store, progress)
            fittings[task.model].check_memory()
    for fold in data.folds():
        for model, fitting in fittings.items():
            with _blamed_on(model):
                trials[model] = [] if model in trials else fitting.tune()
                yield {"fold_key": fold.key, "model": model, "trials": trials[model]} | fitting.fit(fold)


def _run_data(settings: Settings, job: Job, rows: Rows, cases: pa.Table) -> RunData:
    shared = {"exclude_seen": settings["exclude_seen"], "trend_window_us": job["trend_window_us"]}
    if job["split"] == "backtest":
        return ReplayedRun(rows, cases, on_grid=settings["refit_every"] is not None, **shared)
    return HeldOutRun(rows, cases, mask_removed=settings["mask_removed"], **shared)


def _fits_ahead(settings: Settings, jobs: list[Job], cases: pa.Table) -> Counter[str]:
    folds = cases.group_by(["run_key", "fold_key"]).aggregate([]).to_pylist()
    tested = Counter(fold["run_key"] for fold in folds if fold["fold_key"])
    ahead: Counter[str] = Counter()
    for job in jobs:
        ahead[job["model"]] += tested[job["run_key"]] + _trials(settings, job)
    return ahead


def _is_tuned(job: Job) -> bool:
    return bool(job["run_key"] == job["tuned_on_run_key"])


def _space(settings: Settings, job: Job, n_items: int = 1) -> Space:
    return search_space(job["model"], settings["model_params"].get(job["model"], {}), n_items)


def _searches(settings: Settings, job: Job) -> bool:
    return bool(_space(settings, job).has_choices and settings["tuning_trials"] and _is_tuned(job))


def _trials(settings: Settings, job: Job) -> int:
    """In a backtest a model that stops early needs one at least, to find its epochs."""
    if _searches(settings, job):
        return int(settings["tuning_trials"])
    return int(job["split"] == "backtest" and _space(settings, job).highest.stops_early)


def _task(settings: Settings, job: Job, data: RunData, tuned: Mapping[str, Any] | None) -> Task:
    model = job["model"]
    space = _space(settings, job, max(1, data.tuning_shape[1]))
    if tuned:
        space = Space.only(model_class(model).config.model_validate_json(tuned["parameters"]))
    elif not _searches(settings, job):
        space = Space.only(space.defaults())
    seed, k = job["seed"] % 2**32, max(settings["ks"])
    return Task(model, space, _trials(settings, job), seed, settings["refit_with_validation"], k, job["asks_again"])


@contextmanager
def _blamed_on(model: str) -> Iterator[None]:
    try:
        yield
    except LearningError as error:
        raise LearningError(f"{model} can't go on: {error}") from None
    except Exception as error:
        raise LearningError(f"{model} failed with {type(error).__name__}: {error}") from error
