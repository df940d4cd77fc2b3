"""Every learned model on every run: Arrow tables and settings in, Arrow tables out. Nothing here knows the engine."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from recaudit.learning.batches import keep_freed_memory
from recaudit.learning.errors import LearningError
from recaudit.learning.fitting import Fitting, Task
from recaudit.learning.models import model_class
from recaudit.learning.progress import Progress
from recaudit.learning.run_data import RunData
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
        *_FIT,
        *_OUTCOME,
        ("used_validation", pa.bool_()),
        ("training_rows", pa.int64()),
        ("fit_key", pa.string()),
        ("trials", pa.list_(pa.struct([("trial", pa.int32()), *_OUTCOME]))),
    ]
)
LISTS = pa.schema([*_FIT, ("user_key", pa.int32()), ("rank", pa.int32()), ("item_key", pa.int32())])

Run = Mapping[str, Any]


def learn(
    settings: Mapping[str, Any],
    runs: pa.Table,
    cases: pa.Table,
    rows_of: Callable[[int], pa.Table],
    store: Store,
    say: Callable[[str], None] = print,
) -> pa.Table:
    """One row per run and model, as in FITS. `rows_of` gives a run's rows, so that only one run is in memory."""
    check_model_params(settings["learned_models"], settings["model_params"])
    keep_freed_memory()
    plan = _plan(settings, runs, cases)
    ahead: Counter[str] = Counter()
    for run, models in plan:
        ahead.update({model: 1 + _trials(settings, run, model) for model in models})
    progress = Progress(ahead, say)
    fits: dict[tuple[int, str], dict[str, Any]] = {}
    for run, models in plan:
        run_key = run["run_key"]
        data = RunData(rows_of(run_key), exclude_seen=settings["exclude_seen"], mask_removed=settings["mask_removed"])
        users = data.users_among(cases["user_key"].to_numpy()[cases["run_key"].to_numpy() == run_key])
        fittings = {}
        for model in models:
            task = _task(settings, run, model, data, tuned=fits.get((run["tuned_on_run_key"], model)))
            with _blamed_on(model):
                fittings[model] = Fitting(task, data, users, store, progress)
                fittings[model].check_memory()
        for model in models:
            with _blamed_on(model):
                fits[run_key, model] = {"run_key": run_key, "model": model} | fittings.pop(model).run()
    return pa.Table.from_pylist(list(fits.values()), FITS)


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


def _plan(settings: Mapping[str, Any], runs: pa.Table, cases: pa.Table) -> list[tuple[Run, list[str]]]:
    """The runs that have cases, each after the run it is tuned on."""
    with_cases = set(cases["run_key"].unique().to_pylist())
    wanted = dict.fromkeys(settings["learned_models"])
    plan = [
        (run, [model for model in wanted if model_class(model).reads_order or not run["order_only"]])
        for run in sorted(runs.to_pylist(), key=lambda run: (not _is_tuned(run), run["run_key"]))
        if run["run_key"] in with_cases
    ]
    return [(run, models) for run, models in plan if models]


def _is_tuned(run: Run) -> bool:
    return bool(run["run_key"] == run["tuned_on_run_key"])


def _trials(settings: Mapping[str, Any], run: Run, model: str) -> int:
    has_ranges = search_space(model, settings["model_params"].get(model, {}), n_items=1).ranges
    return int(settings["tuning_trials"]) if has_ranges and _is_tuned(run) else 0


def _task(settings: Mapping[str, Any], run: Run, model: str, data: RunData, tuned: Mapping[str, Any] | None) -> Task:
    space = search_space(model, settings["model_params"].get(model, {}), max(1, data.shape[1]))
    trials = _trials(settings, run, model)
    if tuned:
        space = Space.only(model_class(model).config.model_validate_json(tuned["parameters"]))
    elif not trials:
        space = Space.only(space.defaults())
    return Task(model, space, trials, run["seed"] % 2**32, settings["refit_with_validation"], max(settings["ks"]))


@contextmanager
def _blamed_on(model: str) -> Iterator[None]:
    try:
        yield
    except LearningError as error:
        raise LearningError(f"{model} can't go on: {error}") from None
    except Exception as error:
        raise LearningError(f"{model} failed with {type(error).__name__}: {error}") from error
