"""Each finding's rule, by running its SQL over hand-made input tables."""

import duckdb
import pyarrow as pa
import pytest
from harness import WORK, build, compiled

SUBJECTS = ("log", "stages", "popularity", "experiments")
HOLDS, FAILS, UNCLEAR, NOT_RUN = "holds", "does_not_hold", "inconclusive", "not_run"


@pytest.fixture(scope="module")
def run_model(tmp_path_factory):
    models = [f"int_recaudit__findings_{subject}" for subject in SUBJECTS]
    models += ["int_recaudit__experiment_users", "recaudit__experiment_results"]
    queries = compiled(tmp_path_factory.mktemp("findings"), models, learned_models=["sasrec"], ks=[10])

    def run(model, tables):
        with duckdb.connect() as connection:
            connection.execute(f"attach ':memory:' as recaudit; use recaudit; create schema {WORK}")
            for name, source in tables.items():
                schema = WORK if "recaudit__" in name else "main"
                if isinstance(source, list):
                    connection.register("given", pa.Table.from_pylist(source))
                query = "from given" if isinstance(source, list) else queries.get(source, source)
                connection.execute(f"create table {schema}.{name} as {query}")
            return connection.sql(queries[model]).to_arrow_table().to_pylist()

    return run


@pytest.fixture
def judge(run_model):
    def finding(name, subject, tables):
        rows = run_model(f"int_recaudit__findings_{subject}", tables)
        assert all(row["message"].endswith(".") and "nan" not in row["message"].split() for row in rows)
        [row] = [row for row in rows if row["finding"] == name]
        return row

    return finding


def log_tables(users=100, share=0.0, last_at="2024-01-01", days=(("2023-06-01", 1000),), catalogue=True):
    timeline = ", ".join(f"(date '{day}', {rows})" for day, rows in days)
    return {
        "dataset_summary": f"""
            select 'all' as cohort, {users} as users, 200 as items, 1000 as interactions,
                timestamp '2023-01-01' as first_at, timestamp '{last_at}' as last_at, {share}e0 as comeback_share,
                cast(200 * {share} as int) as catalogued_items, {share}e0 as catalogued_share""",
        "burstiness": [
            {"cohort": "all", "tied_share": share, "three_row_users": users, "three_row_burst_share": share}
        ],
        "daily_timeline": f"from (values {timeline}) as days (day, interactions)",
        "int_recaudit__log_span": f"select 0 as stray_rows, {2**57} as last_us, {2**62} as stray_from_us",
        "stg_recaudit__items": f"select 'A' as item_id where {catalogue}",
    }


@pytest.mark.parametrize(
    ("finding", "threshold"),
    [
        ("histories_are_bursts", 0.5),
        ("times_are_often_tied", 0.05),
        ("users_come_back_to_items", 0.05),
        ("catalogue_covers_the_log", 0.95),
    ],
)
def test_a_share_holds_from_its_threshold_given_enough_users(judge, finding, threshold):
    at_threshold = judge(finding, "log", log_tables(users=30, share=threshold))

    assert (at_threshold["verdict"], at_threshold["value"]) == (HOLDS, threshold)
    assert f"{threshold:.1%}" in at_threshold["message"]
    assert judge(finding, "log", log_tables(share=threshold - 0.001))["verdict"] == FAILS
    assert judge(finding, "log", log_tables(users=29, share=1.0))["verdict"] == UNCLEAR


def test_a_log_of_a_few_days_cannot_show_bursts(judge):
    row = judge("histories_are_bursts", "log", log_tables(share=1.0, last_at="2023-01-20"))

    assert row["verdict"] == UNCLEAR
    assert "under 30 days" in row["message"]


@pytest.mark.parametrize(
    ("days", "share"),
    [
        ([("1996-01-01", 5), ("2003-01-01", 495), ("2015-01-01", 500)], 0),
        ([("1970-01-01", 300), ("2023-01-01", 700)], 0.3),
        ([("2001-01-01", 2), ("2023-01-01", 997), ("2037-01-01", 1)], 0.003),
        ([("1970-01-01", 1000)], 1),
    ],
    ids=["a slow start", "many at 1970", "a few far from the rest", "counters, not times"],
)
def test_absurd_times(judge, days, share):
    row = judge("some_times_are_absurd", "log", log_tables(days=days))

    assert (row["verdict"], row["value"]) == (HOLDS if share else FAILS, share)


def stage_tables(users=100, pools=(1000, 1000), ious=(0.5, 0.5), cohorts=None, genres=(0.9, 0.7, 0.4), genre_rows=1.0):
    """`cohorts` gives each year's items in the first stage, and the rows that each of them has."""
    cohorts = cohorts or {"2020": (100, 5)}
    fields = zip((1, 2, 6), (pools[0], 1000, pools[1]), (None, *ious), strict=True)
    field = {"cohort": "all", "users": users, "random_order_items": 1000.0, "random_order_iou": 0.5}
    shares = dict(zip(("first_share", "last_share", "stranger_share"), genres, strict=True))
    return {
        "receptive_fields": [{**field, "stage": s, "items": n, "iou_with_previous": iou} for s, n, iou in fields],
        "dataset_summary": [
            {"cohort": cohort, "users": users, "last_at": cohort, "genre_row_share": genre_rows}
            for cohort in ("all", *cohorts)
        ],
        "int_recaudit__cohort_items": [
            {"cohort": cohort, "first_rows": rows} for cohort, (items, rows) in cohorts.items() for _ in range(items)
        ],
        "genre_consistency": [{"cohort": "all", "users": users, "standard_error": 0.02, **shares}],
    }


@pytest.mark.parametrize(
    ("finding", "inputs", "verdict", "value"),
    [
        # Pools of 1000 with an IoU of a half differ by sqrt(2000 / 3) = 26 items by chance, and their IoUs by 0.019.
        ("pool_grows_by_stage", {"pools": (900, 1010)}, HOLDS, 0.11),
        ("pool_grows_by_stage", {"pools": (980, 1029)}, FAILS, 0.049),
        ("pool_grows_by_stage", {"pools": (980, 1030)}, UNCLEAR, 0.05),
        ("pool_grows_by_stage", {"pools": (500, 1000), "users": 29}, UNCLEAR, 0.5),
        ("overlap_grows_by_stage", {"ious": (0.4, 0.5)}, HOLDS, 0.1),
        ("overlap_grows_by_stage", {"ious": (0.5, 0.512)}, FAILS, 0.012),
        ("overlap_grows_by_stage", {"ious": (0.5, 0.513)}, UNCLEAR, 0.013),
        ("pool_grows_by_cohort", {"cohorts": {"2020": (100, 6), "2021": (50, 1), "2022": (200, 3)}}, HOLDS, 1),
        # Twice the items from twice the rows: half of 8000 single rows are as many items as 4000.
        ("pool_grows_by_cohort", {"cohorts": {"2020": (4000, 1), "2021": (8000, 1)}}, FAILS, 0),
        ("pool_grows_by_cohort", {}, UNCLEAR, None),
        ("genres_stay_fixed", {"genres": (0.9, 0.72, 0.6)}, HOLDS, 0.8),
        ("genres_stay_fixed", {"genres": (0.9, 0.45, 0.4)}, FAILS, 0.5),
        ("genres_stay_fixed", {"genres": (0.9, 0.72, 0.7)}, UNCLEAR, 0.8),
        ("genres_stay_fixed", {"genres": (0.9, 0.45, 0.4), "genre_rows": 0.6}, UNCLEAR, 0.5),
    ],
)
def test_stage_findings(judge, finding, inputs, verdict, value):
    row = judge(finding, "stages", stage_tables(**inputs))

    assert (row["verdict"], row["value"]) == (verdict, value)


def popularity_tables(
    cases=1000, recent=0.1, margin=0.02, p=0.5, future=0.0, crowd=(0.5, 0.5), chance=0.05, users=100, usual="most_pop"
):
    shared = {"cohort": "all", "k": 10}
    comparison = {"difference": recent - 0.1, "difference_high": recent - 0.1 + margin, "p_adjusted": p}
    return {
        "leaderboard": [
            {**shared, "model": model, "test_users": cases, "hit_users": round(score * cases), "ndcg": score}
            for model, score in ((usual, 0.1), ("recent_pop", recent))
        ],
        "model_comparisons": [{**shared, "model": "recent_pop", "baseline": usual, "metric": "ndcg", **comparison}],
        "int_recaudit__runs": [{"run_key": 2, "cohort": "all", "experiment": "usual_split"}],
        "int_recaudit__run_scores": [{"run_key": 2, "model": usual, "test_users": cases}],
        "int_recaudit__future_items": [{"run_key": 2, "model": usual, "future_item_share": future}],
        # The middle group is neither light nor heavy, and must not count.
        "int_recaudit__user_activity": [
            {
                "activity_group": group,
                "interactions": 10 * group,
                "popular_share": share + 0.1 * (-1) ** user,
                "chance_share": chance,
            }
            for group, share, size in ((1, crowd[0], 3 * users), (2, 0.9, users), (3, crowd[1], users))
            for user in range(size)
        ],
    }


@pytest.mark.parametrize(
    ("finding", "inputs", "verdict", "value"),
    [
        ("time_aware_popularity_wins", {"recent": 0.17, "p": 0.01}, HOLDS, 0.7),
        ("time_aware_popularity_wins", {"recent": 0.17, "p": 0.06}, UNCLEAR, 0.7),
        ("time_aware_popularity_wins", {"recent": 0.17, "p": 0.01, "cases": 50}, UNCLEAR, 0.7),
        ("time_aware_popularity_wins", {"recent": 0.05, "p": 0.01}, FAILS, -0.5),
        ("time_aware_popularity_wins", {"margin": 0.005}, FAILS, 0),
        ("time_aware_popularity_wins", {"margin": 0.02}, UNCLEAR, 0),
        ("time_aware_popularity_wins", {"usual": "as_of_pop"}, NOT_RUN, None),
        ("most_pop_lists_future_items", {"future": 0.01}, HOLDS, 0.01),
        ("most_pop_lists_future_items", {"future": 0.009}, FAILS, 0.009),
        ("most_pop_lists_future_items", {"future": 0.5, "cases": 29}, UNCLEAR, 0.5),
        ("most_pop_lists_future_items", {"usual": "as_of_pop"}, NOT_RUN, None),
        ("light_users_follow_the_crowd", {"crowd": (0.5, 0.3)}, HOLDS, 0.2),
        ("light_users_follow_the_crowd", {"crowd": (0.5, 0.48)}, FAILS, 0.02),
        ("light_users_follow_the_crowd", {"crowd": (0.5, 0.46)}, UNCLEAR, 0.04),
        ("light_users_follow_the_crowd", {"crowd": (0.5, 0.3), "users": 28}, UNCLEAR, 0.2),
        ("light_users_follow_the_crowd", {"crowd": (0.9, 0.9), "chance": 0.9}, UNCLEAR, 0),
    ],
)
def test_popularity_findings(judge, finding, inputs, verdict, value):
    row = judge(finding, "popularity", popularity_tables(**inputs))

    assert (row["verdict"], row["value"]) == (verdict, value)


def experiment_tables(*runs, cases=1000, model="item_knn"):
    """After a plain run that hits the first half of the cases, runs of (experiment or year, share of cases hit)."""
    plan, scores, means = [], [], []
    for key, (name, share) in enumerate([("none", 0.5), *runs], start=1):
        cohort, experiment = (name, "none") if name.isdigit() else ("all", name)
        reference = None if experiment == "none" else 1
        plan.append({"run_key": key, "cohort": cohort, "experiment": experiment, "reference_run_key": reference})
        plan[-1] |= {"is_unchanged": experiment == "none", "models": "fitted"}
        run = {"run_key": key, "model": model, "k": 10}
        scores += [{**run, "user_key": user, "ndcg": float(user < round(share * cases))} for user in range(cases)]
        means.append({**run, "test_cases": cases, "test_users": cases, "hit_rate": share, "ndcg": share})
        means[-1]["hit_users"] = round(share * cases)
    return {
        "int_recaudit__runs": [run | {"split": "last_instant"} for run in plan],
        "int_recaudit__removed_rows": "select 2 as run_key, range // 15 as user_key from range(240 * 15)",
        "int_recaudit__run_models": [{"run_key": run["run_key"], "model": model, "kind": "learned"} for run in plan],
        "int_recaudit__user_scores": scores,
        "int_recaudit__run_scores": means,
        "int_recaudit__experiment_users": "int_recaudit__experiment_users",
    }


@pytest.mark.parametrize(
    ("finding", "runs", "verdict", "value"),
    [
        ("removing_rows_lowers_accuracy", [("remove_first", 0.45), ("remove_random", 0.35)], HOLDS, 0.2),
        ("removing_rows_lowers_accuracy", [("remove_last", 0.49)], FAILS, 0.02),
        ("removing_rows_lowers_accuracy", [("remove_last", 0.48)], UNCLEAR, 0.04),
        ("removing_rows_lowers_accuracy", [("remove_last", 0.5)], UNCLEAR, 0),
        ("late_rows_matter_most", [("remove_first", 0.4), ("remove_last", 0.3)], HOLDS, 0.25),
        ("late_rows_matter_most", [("remove_first", 0.2), ("remove_last", 0.3)], FAILS, -0.5),
        ("late_rows_matter_most", [("remove_last", 0.3)], NOT_RUN, None),
        ("order_matters", [("shuffle", 0.2), ("shuffle", 0.3)], HOLDS, 0.5),
        ("order_matters", [("shuffle", 0.52)], FAILS, -0.04),
        ("first_stage_order_matters", [("first_stage_shuffle", 0.4), ("shuffle", 0.6)], HOLDS, 0.2),
        ("first_stage_order_matters", [("first_stage_shuffle", 0.52), ("shuffle", 0.1)], FAILS, -0.04),
        ("tie_order_moves_scores", [("reorder_ties", 0.49), ("reorder_ties", 0.55)], HOLDS, 0.1),
        ("tie_order_moves_scores", [("reorder_ties", 0.49), ("reorder_ties", 0.5)], FAILS, 0.02),
        ("accuracy_falls_by_cohort", [("2020", 0.5), ("2021", 0.1), ("2022", 0.4)], HOLDS, 0.2),
        ("accuracy_falls_by_cohort", [("2020", 0.4), ("2021", 0.5)], FAILS, -0.25),
        ("accuracy_falls_by_cohort", [("2020", 0.5), ("2021", 0.47)], UNCLEAR, 0.06),
        ("accuracy_falls_by_cohort", [("2020", 0.5)], UNCLEAR, None),
    ],
)
def test_experiment_findings(judge, finding, runs, verdict, value):
    row = judge(finding, "experiments", experiment_tables(*runs))

    assert (row["verdict"], row["value"]) == (verdict, value)


def test_a_removal_says_how_many_users_lost_rows(judge, run_model):
    tables = experiment_tables(("remove_first", 0.4), ("shuffle", 0.4))

    assert "who has more (240 users)" in judge("removing_rows_lowers_accuracy", "experiments", tables)["message"]
    assert [row["shortened_users"] for row in run_model("recaudit__experiment_results", tables)] == [240, 0]


def test_few_cases_settle_no_experiment(run_model):
    names = ["remove_last", "shuffle", "first_stage_shuffle", "reorder_ties", "2021"]
    tables = experiment_tables(("remove_first", 1.0), ("2020", 1.0), *((name, 0.0) for name in names), cases=28)

    assert {row["verdict"] for row in run_model("int_recaudit__findings_experiments", tables)} == {UNCLEAR}


def test_a_neural_model_is_no_witness_for_ties(judge):
    tables = experiment_tables(("reorder_ties", 0.2), model="sasrec")

    assert judge("tie_order_moves_scores", "experiments", tables)["verdict"] == NOT_RUN


def test_what_did_not_run_names_its_var(run_model, judge):
    rows = run_model("int_recaudit__findings_experiments", experiment_tables(("first_stage", 0.5)))
    rows.append(judge("genres_stay_fixed", "stages", stage_tables(genre_rows=0.0)))
    rows.append(judge("catalogue_covers_the_log", "log", log_tables(catalogue=False)))
    names = ["experiments"] * 5 + ["cohorts", "items", "items"]

    for row, name in zip(sorted(rows[:6], key=lambda row: row["finding_order"]) + rows[6:], names, strict=True):
        assert row["verdict"] == NOT_RUN
        assert f"recaudit_{name}" in row["message"]


def test_experiment_results_average_the_seeds_and_pair_the_cases(run_model):
    tables = experiment_tables(("shuffle", 0.0), ("shuffle", 0.25), ("configured_ties", 0.5), cases=4)

    [row] = run_model("recaudit__experiment_results", tables)

    # The four cases lose 1/2, 1, 0 and 0, with a variance of 11/48.
    margin = 1.959964 * (11 / 48 / 4) ** 0.5 / 0.5
    assert (row["experiment"], row["seeds"], row["test_cases"]) == ("shuffle", 2, 4)
    assert (row["ndcg"], row["reference_ndcg"], row["relative_change"]) == (1 / 8, 1 / 2, -3 / 4)
    assert (row["hit_rate"], row["reference_hit_rate"], row["hit_rate_change"]) == (1 / 8, 1 / 2, -3 / 4)
    assert row["ndcg_spread"] == pytest.approx(1 / 32**0.5)
    assert (row["relative_change_low"], row["relative_change_high"]) == pytest.approx((-0.75 - margin, -0.75 + margin))


def test_the_traits_planted_in_the_demo_are_found(tmp_path):
    result = build(tmp_path, "+recaudit__findings", learned_models=[], experiments=[])

    assert {finding for (finding,) in result.rows("select finding from findings where verdict = 'holds'")} == {
        "time_aware_popularity_wins",
        "most_pop_lists_future_items",
        "light_users_follow_the_crowd",
        "histories_are_bursts",
        "times_are_often_tied",
        "catalogue_covers_the_log",
        "pool_grows_by_stage",
        "pool_grows_by_cohort",
        "overlap_grows_by_stage",
        "genres_stay_fixed",
    }
