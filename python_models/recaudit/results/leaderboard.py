"""The leaderboard for people: in short under the answer, and whole with its significant differences."""

from collections.abc import Mapping
from typing import Any

import duckdb

from recaudit.project import macros
from recaudit.results.queries import records
from recaudit.results.sheets import Sheet

VERDICTS = {"holds": "beats it", "does_not_hold": "does not beat it", "inconclusive": "can't tell"}
MARKS = {"better": "*", "worse": "†", None: " "}

STANDINGS = """
    with best_baselines as (
        select cohort, k, first(model order by {primary} desc, model) as baseline
        from leaderboard
        where kind = 'popularity'
        group by all
    ),

    -- Each pair is stored once, so half of them are turned round.
    both_ways as (
        select cohort, k, metric, model, baseline, difference, p_value from model_comparisons
        union all
        select cohort, k, metric, baseline, model, -difference, p_value from model_comparisons
    ),

    contests as (
        select both_ways.*, leaderboard.kind = 'popularity' as is_baseline
        from both_ways
        semi join best_baselines using (cohort, k, baseline)
        inner join leaderboard using (cohort, k, model)
    ),

    corrected as ({corrected}),

    standings as (
        select cohort, k, model, map(list(metric), list(if(difference > 0, 'better', 'worse'))) as standing
        from corrected
        where p_adjusted < 0.05
        group by all
    )

    select leaderboard.*, best_baselines.baseline as best_baseline, standings.standing
    from leaderboard
    inner join best_baselines using (cohort, k)
    left join standings using (cohort, k, model)
    order by cohort != 'all', cohort, k desc, {primary} desc, model
"""


def with_standings(connection: duckdb.DuckDBPyConnection, primary: str) -> duckdb.DuckDBPyRelation:
    """`standing` says, by metric, whether a model is significantly `better` or `worse` than the best baseline."""
    corrected = macros.with_holm("contests", "cohort, k, metric, is_baseline", "model")
    return connection.sql(STANDINGS.format(primary=primary, corrected=corrected))


def whole(connection: duckdb.DuckDBPyConnection, primary: str) -> Sheet:
    rows, metrics = records(with_standings(connection, primary)), macros.metrics()
    keys = ["cohort"] * any(row["cohort"] != "all" for row in rows) + ["k", "model"]
    cells = [
        [
            *(str(row[key]) + " (best baseline)" * (key == "model" and _is_best(row)) for key in keys),
            *(f"{row[metric]:.4f}{MARKS[(row['standing'] or {}).get(metric)]}" for metric in metrics),
            _interval(row, primary),
        ]
        for row in rows
    ]
    label = metrics[primary]["label"]
    return Sheet(
        [*keys, *(metric["label"] for metric in metrics.values()), f"95% interval of {label}"],
        cells,
        [key == "k" for key in keys] + [True] * (len(metrics) + 1),
        f"* is better and † is worse than the popularity baseline with the best {label} at that k: a paired test over "
        "users, p < 0.05 after Holm's correction over the models, and apart from them over the other baselines.",
    )


def short(connection: duckdb.DuckDBPyConnection, primary: str) -> Sheet:
    """The whole log at the largest k, by the metric that verdicts use."""
    ranked = with_standings(connection, primary).filter("cohort = 'all' and k = (select max(k) from leaderboard)")
    rows = records(ranked)
    verdicts = dict(connection.sql("select model, verdict from findings where finding = 'beats_popularity'").fetchall())
    best = next(row for row in rows if _is_best(row))
    cells = [
        [
            row["model"],
            f"{row[primary]:.4f}",
            _interval(row, primary),
            f"{row[primary] / best[primary] - 1:+.0%}" if best[primary] and row is not best else "",
            "best baseline" if row is best else VERDICTS.get(verdicts.get(row["model"], ""), ""),
        ]
        for row in rows
    ]
    score = f"{macros.metrics()[primary]['label']}@{best['k']}"
    header = ["model", score, "95% interval", f"vs {best['model']}", "verdict"]
    return Sheet(header, cells, [False, True, True, True, False])


def _is_best(row: Mapping[str, Any]) -> bool:
    return bool(row["model"] == row["best_baseline"])


def _interval(row: Mapping[str, Any], primary: str) -> str:
    # Results in format 1 have no `score`, and an interval for the hit rate alone.
    low, high = (row.get(f"score_{end}", row.get(f"{primary}_{end}")) for end in ("low", "high"))
    return "" if low is None else f"{low:.4f} to {high:.4f}"
