"""Every split and every popularity list against brute force, on small random logs made to be awkward."""

import random
from collections import defaultdict

import brute_force
import pytest
from brute_force import Row
from harness import build, write_csv

HOUR = 3600
START = 1_600_000_000 // (30 * HOUR) * 30 * HOUR
TABLES = "+int_recaudit__popularity_lists +recaudit__splits +recaudit__test_cases"
MODELS = ["most_pop", "as_of_pop", "recent_pop", "decay_pop", "tuned_pop"]


def awkward_log(seed, start=START):
    """Times on a grid that divides the period, so that ties and rows exactly on a window's edge are common."""
    rng = random.Random(seed)
    items = [str(number) for number in range(1, 121)]
    rows = []
    for user in range(70):
        first = rng.randrange(12 * 90)
        size = rng.choice([1, 2, 3, 5, 8, 12, 20, 150])
        span = rng.choice([1, 4, 90, 400])
        for _ in range(size):
            tick = first + rng.randrange(span)
            trend = (tick // 60 + int(rng.paretovariate(0.6))) % len(items)
            jitter = rng.choice([0, 0, 0, 0, 1, -1])
            rows.append(Row(f"u{user}", rng.choice([items[trend], rng.choice(items)]), start + tick * 1200 + jitter))
    return rows


def built_lists(result):
    lists = defaultdict(list)
    for model, user, item in result.rows("""
        select model, user_id, item_id
        from int_recaudit__popularity_lists
        join int_recaudit__cases using (run_key, case_key)
        join int_recaudit__users using (user_key) join int_recaudit__items using (item_key)
        where run_key = 1 order by rank
    """):
        lists[model, user].append(item)
    return lists


def window_of(result):
    return result.value("select window_us // 1000000 from int_recaudit__chosen_windows where run_key = 1")


@pytest.mark.parametrize(
    ("seed", "split", "settings"),
    [
        (1, "last_instant", {"candidate_depth": 0}),
        (2, "leave_last_out", {"candidate_depth": 0, "recent_periods": 3, "decay_weights": [0.2, 0, 0.7]}),
        (3, "global_time", {}),
        (4, "user_ratio", {"test_share": 0.3, "lists_at_once": 120}),
        (5, "random", {"candidate_depth": 0, "exclude_seen": False}),
        (6, "global_time", {"repeats": "keep"}),
        (7, "leave_last_out", {"repeats": "keep", "candidate_depth": 0}),
        (8, "random", {"repeats": "keep", "exclude_seen": True}),
    ],
)
def test_lists_equal_brute_force(tmp_path, seed, split, settings):
    rows = awkward_log(seed)
    log = write_csv(tmp_path / "log.csv", rows)
    result = build(tmp_path, TABLES, command="run", input=log, split=split, period="30 hours", ks=[2, 4], **settings)

    repeats = settings.get("repeats", "first")
    parts, cut = brute_force.split_parts(brute_force.histories(rows, repeats), split, settings.get("test_share", 0.2))
    built_parts = result.rows("select user_id, item_id, epoch(occurred_at)::bigint, part from splits")
    assert sorted(built_parts) == sorted((*row, part) for row, part in parts.items())
    assert dict(result.rows("select user_id, epoch(as_of) from test_cases")) == brute_force.case_times(parts, cut)

    assert built_lists(result) == brute_force.popularity_lists(
        parts,
        cut,
        MODELS + ["personal_pop"] * (repeats == "keep"),
        k=4,
        exclude_seen=settings.get("exclude_seen", repeats == "first"),
        period=30 * HOUR,
        window=window_of(result),
        recent_periods=settings.get("recent_periods", 1),
        decay=[round(weight * 1e9) for weight in settings.get("decay_weights", [])] or brute_force.DECAY,
    )
    if "lists_at_once" in settings:
        assert result.value("select count(*) from int_recaudit__popularity_cases") > 2 * settings["lists_at_once"]
    if settings.get("candidate_depth") == 0:
        assert result.value("select count(*) from int_recaudit__shared_lists where round = 2") > 0


@pytest.mark.parametrize(
    ("seconds", "catalogue", "k", "baselines"),
    [
        (50, 300, 3, ["most_pop"]),
        (20_000, 8, 10, ["as_of_pop", "recent_pop"]),
        (300_000, 300, 1, ["decay_pop", "most_pop"]),
        (150_000, 300, 200, ["personal_pop"]),
    ],
)
def test_any_choice_of_baselines_on_full_batches(tmp_path, seconds, catalogue, k, baselines):
    rng = random.Random(k)
    rows = [
        Row(f"u{user}", str(int(rng.paretovariate(0.3)) % catalogue), START + rng.randrange(seconds))
        for user in range(200)
        for _ in range(rng.choice([3, 9, 40]))
    ]
    settings = {"split": "leave_last_out", "repeats": "keep", "exclude_seen": k < 200, "baselines": baselines}
    log = write_csv(tmp_path / "log.csv", rows)
    result = build(tmp_path, TABLES, command="run", input=log, period="30 hours", ks=[k], **settings)

    parts, cut = brute_force.split_parts(brute_force.histories(rows, "keep"), "leave_last_out")
    assert built_lists(result) == brute_force.popularity_lists(parts, cut, baselines, k, k < 200, period=30 * HOUR)
    assert result.value("select max(seat) from int_recaudit__popularity_cases") == 2**62


def test_a_log_of_a_single_day_is_exact_and_stays_small(tmp_path):
    rng = random.Random(0)
    rows = [
        Row(f"u{user}", str(int(rng.paretovariate(0.3)) % 400), START + user * 5 + rng.randrange(30))
        for user in range(500)
        for _ in range(4)
    ]
    log = write_csv(tmp_path / "log.csv", rows)
    result = build(tmp_path, TABLES, command="run", input=log, split="last_instant", period="30 hours", ks=[3])

    parts, cut = brute_force.split_parts(brute_force.histories(rows), "last_instant")
    assert built_lists(result) == brute_force.popularity_lists(
        parts, cut, MODELS, 3, True, period=30 * HOUR, window=window_of(result)
    )
    lists, contenders = result.rows("""
        select count(*), sum(contenders)
        from int_recaudit__shared_lists join int_recaudit__models using (model_key)
        where model <> 'most_pop'
    """)[0]
    assert lists > 1000
    assert contenders < 5 * lists


@pytest.fixture(scope="module")
def across_1970(tmp_path_factory):
    folder = tmp_path_factory.mktemp("across_1970")
    rows = awkward_log(9, start=-150 * HOUR)
    log = write_csv(folder / "log.csv", rows)
    tables = f"{TABLES} +int_recaudit__tick_leaders +recaudit__trending_items"
    result = build(
        folder,
        tables,
        command="run",
        input=log,
        split="last_instant",
        time_format="seconds",
        period="30 hours",
        popular_top=5,
    )
    return brute_force.histories(rows), result


def test_lists_are_exact_before_1970_too(across_1970):
    by_user, result = across_1970
    parts, cut = brute_force.split_parts(by_user, "last_instant")
    assert built_lists(result) == brute_force.popularity_lists(
        parts, cut, MODELS, 10, True, period=30 * HOUR, window=window_of(result)
    )


def test_tick_leaders_equal_brute_force(across_1970):
    by_user, result = across_1970
    rows = [row for history in by_user.values() for row in history]
    built = result.rows(
        "select tick_key, item_id from int_recaudit__tick_leaders join int_recaudit__items using (item_key)"
    )
    assert set(built) == {
        (day, item)
        for day in {row.time // HOUR for row in rows}
        for item in brute_force.best(brute_force.scores(rows, "decay_pop", day * HOUR, 30 * HOUR), 5)
    }


@pytest.mark.parametrize("model", MODELS)
def test_trending_items_count_every_row(across_1970, model):
    by_user, result = across_1970
    rows = [row for history in by_user.values() for row in history]
    scores = brute_force.scores(rows, model, max(row.time for row in rows) + 1e-6, 30 * HOUR, window=window_of(result))
    unit = 1e9 if model == "decay_pop" else 1
    built = result.rows(f"select item_id, score from trending_items where model = '{model}' order by rank")
    assert built == [(item, pytest.approx(scores[item] / unit)) for item in brute_force.best(scores, 10)]


@pytest.mark.parametrize("step", [1, -1])
def test_every_row_counts_in_any_order(tmp_path, step):
    rows = [("u1", "B", 1), ("u2", "B", 2), ("u3", "B", 3), ("u4", "A", 4), ("u4", "C", 5)][::step]
    log = write_csv(tmp_path / "log.csv", rows)
    result = build(tmp_path, "+recaudit__trending_items", command="run", input=log, baselines=["most_pop"])
    scores = result.rows("select item_id, score from trending_items where model = 'most_pop' order by rank")
    assert scores == [("B", 3), ("A", 1), ("C", 1)]
