"""The protocol of a build, as a paragraph for a paper."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import duckdb

from recaudit.project import PREFIX, macros
from recaudit.results.queries import records, table_names

HELD_OUT = {
    "last_instant": "We held out every interaction at each user's last instant, and validated on the instant before.",
    "leave_last_out": "We held out each user's last interaction, and validated on the one before (leave-last-out).",
    "global_time": "We cut the log at one time for all users, {first_case}, and tested on what follows. The last tenth "
    "of the earlier interactions served for validation.",
    "user_ratio": "We held out the last {share} of each user's interactions, and validated on the tenth before them.",
    "random": "We held out a random {share} of the interactions, and validated on a tenth of the rest.",
}
FILTERS = {
    "where": "rows that meet {}",
    "min_rating": "ratings of {} or more",
    "users_from": "users who start on or after {}",
    "users_until": "users who end before {}",
    "min_user_interactions": "users with {} or more interactions",
    "min_item_interactions": "items with {} or more interactions",
}

Settings = Mapping[str, Any]


def paragraph(connection: duckdb.DuckDBPyConnection, run_settings: Mapping[str, str | None]) -> str:
    settings = {name.removeprefix(PREFIX): value for name, value in run_settings.items()}
    [split] = records(connection.table("split_summary").filter("cohort = 'all'"))
    sentences = [
        _data(connection, settings),
        _backtest(connection, settings) if settings["split"] == "backtest" else _held_out(connection, settings),
        f"This gives {split['test_cases']:,} test cases of {split.get('test_users', split['test_cases']):,} users.",
        *_models(connection, settings),
        _statistics(settings),
        f"We used recaudit {settings['version']} with seed {settings['seed']} (split {split['split_id']}).",
    ]
    return " ".join(sentences)


def _data(connection: duckdb.DuckDBPyConnection, settings: Settings) -> str:
    [log] = records(connection.table("dataset_summary").filter("cohort = 'all'"))
    known = macros.known_settings()
    kept = [
        text.format(settings[name])
        for name, text in FILTERS.items()
        if settings[name] not in (None, str(known[name].get("default")))
    ]
    kept.append("each user's first interaction with an item" if settings["repeats"] == "first" else "repeats")
    rounded = f" Times were rounded down to steps of {settings['time_step']}." if settings.get("time_step") else ""
    return (
        f"Keeping {_listed(kept)}, the {'log' if settings['data'] == 'your log' else 'synthetic log'} has "
        f"{log['interactions']:,} interactions of {log['users']:,} users with {log['items']:,} items, "
        f"from {log['first_at'].date()} to {log['last_at'].date()}.{rounded}"
    )


def _backtest(connection: duckdb.DuckDBPyConnection, settings: Settings) -> str:
    folds = records(connection.table("folds").filter("cohort = 'all'").order("fold"))
    size = f"{settings['refit_every']} each" if settings["refit_every"] else "about equally many interactions"
    return (
        f"We replayed the log from {folds[0]['starts_at'].date()} in a backtest of {len(folds)} consecutive "
        f"fold{'s' * (len(folds) > 1)} of {size}. A test case is an instant of a user other than their first, and its "
        f"targets are the items at that instant; we sampled at most {settings['cases_per_user']} per user and fold. "
        "Learned models were refitted on the interactions before each fold and given each case's history, and "
        "time-aware baselines counted only the interactions before each case."
    )


def _held_out(connection: duckdb.DuckDBPyConnection, settings: Settings) -> str:
    [(first_case,)] = connection.sql("select cast(min(as_of) as string) from test_cases").fetchall()
    text = HELD_OUT[settings["split"]].format(first_case=first_case, share=f"{100 * float(settings['test_share']):g}%")
    if settings["split"] == "global_time":
        return text
    bounds = [f"{word} {settings[f'test_{word}']}" for word in ("from", "until") if settings[f"test_{word}"]]
    scored = f" Only cases {' '.join(bounds)} were scored." if bounds else ""
    return f"{text}{scored} This split lets a model learn from interactions that come after a test case."


def _models(connection: duckdb.DuckDBPyConnection, settings: Settings) -> Iterable[str]:
    kinds = "select kind, list(distinct model order by model) from leaderboard where cohort = 'all' group by kind"
    models = dict(connection.sql(kinds).fetchall())
    labels = {name: f"{name} ({model['label']})" for name, model in macros.built_in_models().items()}
    yield f"The popularity baselines are {_listed([labels[name] for name in labels if name in models['popularity']])}."
    if "tuned_pop" in models["popularity"] and "popularity_windows" in table_names(connection):
        [window] = records(connection.table("popularity_windows").filter("cohort = 'all' and is_chosen"))
        how = "chosen on validation cases" if window["validation_cases"] and not settings["tuned_window"] else "fixed"
        yield f"The window of tuned_pop, {window['window_seconds'] / 86_400:.3g} days, was {how}."
    if "learned" in models:
        trials = dict(
            connection.sql("select model, count(*) from tuning_trials where cohort = 'all' group by 1").fetchall()
        )
        each = [f"{name} ({trials.get(name, 0)} tuning trials)" for name in models["learned"]]
        yield f"The learned models are {_listed(each)}; trials were judged by NDCG@10 on the validation data."
    if "own" in models:
        yield f"Our own models, {_listed(models['own'])}, were scored in the same way."
    seen = "without" if settings["exclude_seen"] == "true" else "including"
    yield f"Lists rank all known items, {seen} those in the user's history, with no sampled negatives."


def _statistics(settings: Settings) -> str:
    metric = macros.metrics()[settings["primary_metric"]]["label"]
    steady = ", and to be ahead in more than half of the finished folds" if settings["split"] == "backtest" else ""
    return (
        f"The primary metric is {metric}@{max(json.loads(settings['ks']))}, averaged over each user's cases and then "
        "over users. Each model was compared with the best baseline in a two-sided paired z-test over users. "
        f"To beat it, a model needs p < 0.05 after Holm's correction{steady}."
    )


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
