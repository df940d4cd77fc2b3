"""The audit's tables, against expected tables of real logs and against a brute force on small ones."""

import math
import random
import statistics
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import combinations

import pytest
from harness import REAL_LOGS, build, expected, needs_real_logs, real_build, write_csv

AUDIT = "+path:models/marts/audit +recaudit__findings"
DAY = 86_400
EPOCH = datetime(1970, 1, 1)
STAGE, STAGES, TOP, GROUPS, PERIOD = 2, 3, 3, 4, 60 * DAY
WEIGHTS = [1, 0.5]
ACTIVITY_FROM = -200 * DAY


def assert_rows(result, table, wanted):
    """The table has just these rows, in the columns that they name."""
    columns = list(wanted[0])
    found = result.rows(f"select {', '.join(columns)} from {table}")
    wanted = [tuple(row[column] for column in columns) for row in wanted]

    def exact_columns(row):
        return [str(value) for value in row[:3] if not isinstance(value, float)]

    assert len(found) == len(wanted)
    for found_row, wanted_row in zip(sorted(found, key=exact_columns), sorted(wanted, key=exact_columns), strict=True):
        assert list(found_row) == [pytest.approx(v, abs=1e-6) if isinstance(v, float) else v for v in wanted_row]


@needs_real_logs
@pytest.mark.parametrize("log", REAL_LOGS)
@pytest.mark.parametrize(
    "table", ["dataset_summary", "burstiness", "receptive_fields", "genre_consistency", "activity_groups"]
)
def test_real_logs_give_the_expected_tables(log, table):
    assert_rows(real_build(log), table, expected(log)[table])


class SmallLog:
    """Histories around 1970 with ties and repeats, and a catalogue that lacks some items and some genres."""

    def __init__(self, folder, repeats, seed):
        rng = random.Random(seed)
        self.input_rows = []
        for user in range(1, 61):
            time = rng.randrange(-400, 400) * DAY + rng.choice([0, 1, DAY - 1])
            for _ in range(rng.choice([1, 2, 4, 6, 7, 9, 12, 16])):
                self.input_rows.append((user, int(30 * rng.random() ** 2) + 1, time))
                time += rng.choice([0, 0, 0, 1, 1, DAY, 5 * DAY])
        self.genres = {item: rng.sample("abcde", rng.randrange(4)) for item in range(5, 40)}

        self.histories = defaultdict(list)
        for user, item, time in sorted(set(self.input_rows), key=lambda row: (row[2], row[1])):
            if repeats == "keep" or item not in dict(self.histories[user]):
                self.histories[user].append((item, time))
        self.rows = [row for history in self.histories.values() for row in history]
        self.cohorts = defaultdict(dict, all=self.histories)
        for user, history in self.histories.items():
            self.cohorts[str(to_time(history[-1][1]).year)][user] = history

        catalogue = [(item, f"Title {item}", "|".join(genres)) for item, genres in self.genres.items()]
        self.result = build(
            folder,
            AUDIT,
            input=write_csv(folder / "log.csv", self.input_rows),
            items=write_csv(folder / "items.csv", catalogue, ("item", "title", "genres")),
            repeats=repeats,
            tie_break="item_id",
            stage_size=STAGE,
            stages=STAGES,
            top_genres=2,
            popular_top=TOP,
            activity_groups=GROUPS,
            activity_from=to_time(ACTIVITY_FROM).isoformat(),
            period="60 days",
            decay_weights=WEIGHTS,
        )

    def check_cohorts(self, table, rows_of):
        wanted = [{"cohort": name, **row} for name, users in self.cohorts.items() for row in rows_of(users)]
        assert_rows(self.result, table, wanted)

    def leaders_and_chance(self, time):
        start = time - time % (PERIOD // 30)
        scores = Counter()
        for item, earlier in self.rows:
            if start - len(WEIGHTS) * PERIOD <= earlier < start:
                scores[item] += WEIGHTS[(start - 1 - earlier) // PERIOD]
        leaders = sorted(scores, key=lambda item: (-scores[item], item))[:TOP]
        return leaders, len(leaders) / max(1, len({item for item, earlier in self.rows if earlier < start}))

    def activity(self):
        """For each group, each user's rows, popular share and chance share."""
        users = {user: history for user, history in self.histories.items() if history[0][1] >= ACTIVITY_FROM}
        fewest, most = min(map(len, users.values())), max(map(len, users.values()))
        groups = defaultdict(dict)
        for user, history in users.items():
            edges = [Fraction(most, fewest) ** edge for edge in range(GROUPS)]
            group = sum(Fraction(len(history), fewest) ** GROUPS >= edge for edge in edges)
            days = [(item, *self.leaders_and_chance(time)) for item, time in history]
            popular = Fraction(sum(item in leaders for item, leaders, _ in days), len(days))
            groups[group][user] = (len(history), popular, statistics.fmean(chance for *_, chance in days))
        return groups


def to_time(seconds):
    return EPOCH + timedelta(seconds=seconds)


def items_in(histories, start=None, stop=None):
    return {item for history in histories for item, _ in history[start:stop]}


@pytest.fixture(scope="module", params=[("first", 1), ("keep", 2)], ids=["first", "keep"])
def small(request, tmp_path_factory):
    return SmallLog(tmp_path_factory.mktemp("audit"), *request.param)


def test_dataset_summary(small):
    def summary(users):
        rows = [row for history in users.values() for row in history]
        items = items_in(users.values())
        visits = {row for row in small.input_rows if row[0] in users}
        yield {
            "users": len(users),
            "items": len(items),
            "interactions": len(rows),
            "mean_per_user": len(rows) / len(users),
            "mean_per_item": len(rows) / len(items),
            "median_per_user": statistics.median(map(len, users.values())),
            "first_at": to_time(min(time for _, time in rows)),
            "last_at": to_time(max(time for _, time in rows)),
            "comeback_share": 1 - len({row[:2] for row in visits}) / len(visits),
            "catalogued_items": len(items & small.genres.keys()),
            "genre_row_share": statistics.fmean(bool(small.genres.get(item)) for item, _ in rows),
        }

    small.check_cohorts("dataset_summary", summary)


def test_burstiness(small):
    def bursts(users):
        times = [[time for _, time in history] for history in users.values()]
        days = [len({time // DAY for time in user}) for user in times]
        long_bursts = [user[-1] - user[0] < 5 * DAY for user in times if len(user) >= 3]
        yield {
            "single_day_share": statistics.fmean(count == 1 for count in days),
            "five_active_days_share": statistics.fmean(count <= 5 for count in days),
            "five_day_span_share": statistics.fmean(user[-1] - user[0] < 5 * DAY for user in times),
            "three_row_burst_share": statistics.fmean(long_bursts) if long_bursts else None,
            "tied_share": statistics.fmean(user.count(time) > 1 for user in times for time in user),
        }

    small.check_cohorts("burstiness", bursts)


def test_receptive_fields_and_their_expectation_over_every_order(small):
    def expected_pool(histories, size):
        missing = defaultdict(lambda: 1)
        for history in histories:
            draws = [items_in([draw]) for draw in combinations(history, size)]
            for item in items_in([history]):
                missing[item] *= statistics.fmean(item not in draw for draw in draws)
        return sum(1 - chance for chance in missing.values())

    def fields(users):
        long = [history for history in users.values() if len(history) >= STAGE * STAGES]
        pools = [items_in(long, stage * STAGE, (stage + 1) * STAGE) for stage in range(STAGES) if long]
        one, two = expected_pool(long, STAGE), expected_pool(long, 2 * STAGE)
        for stage, pool in enumerate(pools):
            yield {
                "stage": stage + 1,
                "users": len(long),
                "items": len(pool),
                "iou_with_previous": len(pool & pools[stage - 1]) / len(pool | pools[stage - 1]) if stage else None,
                "random_order_items": one,
                "random_order_iou": (2 * one - two) / two if stage else None,
            }

    small.check_cohorts("receptive_fields", fields)


def test_candidate_pools(small):
    def pools(users):
        yield {
            "first_items": len(items_in(users.values(), stop=STAGE)),
            "last_items": len(items_in(users.values(), start=-STAGE)),
            "all_items": len(items_in(users.values())),
        }

    small.check_cohorts("candidate_pools", pools)


def test_genre_consistency(small):
    def share(history, part):
        counts = Counter(genre for item, _ in history[:STAGE] for genre in small.genres.get(item, []))
        top = set(sorted(counts, key=lambda genre: (-counts[genre], genre))[:2])
        return statistics.fmean(not top.isdisjoint(small.genres.get(item, [])) for item, _ in part)

    def consistency(users):
        if long := [history for history in users.values() if len(history) >= 2 * STAGE]:
            yield {
                "users": len(long),
                "first_share": statistics.fmean(share(history, history[:STAGE]) for history in long),
                "last_share": statistics.fmean(share(history, history[-STAGE:]) for history in long),
            }

    small.check_cohorts("genre_consistency", consistency)


def test_daily_timeline(small):
    rows = Counter(time // DAY for _, time in small.rows)
    released = Counter(min(t for i, t in small.rows if i == item) // DAY for item in items_in([small.rows]))
    leaving = Counter(history[-1][1] // DAY for history in small.histories.values())
    wanted = [(to_time(day * DAY).date(), rows[day], released[day], leaving[day]) for day in sorted(rows)]

    assert small.result.rows("select day, interactions, items_released, users_leaving from daily_timeline") == wanted


def test_item_popularity(small):
    periods = defaultdict(Counter)
    for item, time in small.rows:
        periods[to_time(time - time % PERIOD)][item] += 1
    curves = [
        {"item_id": str(item), "period": period, "interactions": count, "rank": rank}
        for period, counts in periods.items()
        for rank, (item, count) in enumerate(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])), start=1)
    ]
    leaders = {row["item_id"] for row in curves if row["rank"] == 1}

    assert_rows(small.result, "item_popularity", [row for row in curves if row["item_id"] in leaders])


def test_activity_groups_and_heatmap(small):
    groups, heatmap = [], []
    for group, users in small.activity().items():
        rows, popular, chance = zip(*users.values(), strict=True)
        groups.append(
            {
                "activity_group": group,
                "min_rows": min(rows),
                "max_rows": max(rows),
                "users": len(users),
                "popular_share": statistics.fmean(popular),
                "chance_share": statistics.fmean(chance),
            }
        )
        tenths = Counter(min(10, 1 + math.floor(10 * share)) for share in popular)
        heatmap += [{"activity_group": group, "popular_share_tenth": t, "users": n} for t, n in tenths.items()]

    assert_rows(small.result, "activity_groups", groups)
    assert_rows(small.result, "activity_heatmap", heatmap)


def test_activity_accuracy_is_the_mean_over_each_group(small):
    group_of = {str(user): group for group, users in small.activity().items() for user in users}
    scores = defaultdict(list)
    for user, model, k, *metrics in small.result.rows(
        "select user_id, model, k, hit_rate, ndcg, user_cases "
        "from int_recaudit__user_scores join int_recaudit__users using (user_key) where run_key = 1"
    ):
        if user in group_of:
            scores[group_of[user], model, k].append(metrics)
    wanted = [
        {
            "activity_group": group,
            "model": model,
            "k": k,
            "test_cases": sum(cases for *_, cases in users),
            "test_users": len(users),
            "hit_rate": statistics.fmean(hit for hit, _, _ in users),
            "ndcg": statistics.fmean(ndcg for _, ndcg, _ in users),
        }
        for (group, model, k), users in scores.items()
    ]

    assert_rows(small.result, "activity_accuracy", wanted)


def assert_finite(result):
    doubles = "select table_name, column_name from information_schema.columns where data_type = 'DOUBLE'"
    checks = [
        f"select '{table}.{column}' from {table} where not isfinite({column})"
        for table, column in result.rows(f"{doubles} and table_schema = 'main'")
    ]
    assert result.rows(" union ".join(checks)) == []


def test_a_few_short_equal_histories_without_a_catalogue_settle_nothing(tmp_path):
    rows = [(user, user + step, f"2024-05-0{step}") for user in range(4) for step in (1, 2, 3)]

    result = build(tmp_path, AUDIT, input=write_csv(tmp_path / "log.csv", rows))

    assert result.rows("select cohort, users from dataset_summary") == [("all", 4), ("2024", 4)]
    assert result.rows("select activity_group, min_rows, max_rows, users from activity_groups") == [(1, 3, 3, 4)]
    assert result.rows("from receptive_fields") == result.rows("from genre_consistency") == []
    assert result.rows("select finding from findings where verdict = 'holds'") == [("log_has_fewer_folds",)]
    assert set(result.rows("select verdict from findings where verdict != 'holds'")) == {
        ("inconclusive",),
        ("not_run",),
    }
    assert result.rows("select finding from findings where message is null or message not like '%.'") == []
    assert_finite(result)


def test_absurd_times_add_no_calendar_and_are_pointed_out(tmp_path):
    rows = [(user, user % 7 + step, f"2024-05-0{step} 12:00:00") for user in range(40) for step in (1, 2, 3)]
    rows += [(0, 90, "0000-01-01 00:00:00"), (1, 91, "1970-01-01 00:00:00"), (2, 92, "9999-12-31 23:59:59")]

    result = build(
        tmp_path, AUDIT, input=write_csv(tmp_path / "log.csv", rows), period="1 hour", stage_size=1, stages=1
    )

    assert result.rows("select year(day) from daily_timeline") == [(0,), (1970,), (2024,), (2024,), (2024,), (9999,)]
    assert result.value("select max(day) from daily_timeline") == date(9999, 12, 31)
    [(verdict, message)] = result.rows("select verdict, message from findings where finding = 'some_times_are_absurd'")
    assert verdict == "holds"
    assert message.startswith("3 of the 123 rows have an unlikely time (from the year 0 to the year 9999)")
    assert_finite(result)


def test_the_genre_control_uses_another_users_favourites(tmp_path):
    # Each user keeps to a genre that no other user has.
    rows = [(user, f"{user}-{step}", 1_700_000_000 + step) for user in range(30) for step in range(4)]
    catalogue = [(item, item, f"genre {user}") for user, item, _ in rows]

    result = build(
        tmp_path,
        "+recaudit__genre_consistency",
        input=write_csv(tmp_path / "log.csv", rows),
        items=write_csv(tmp_path / "items.csv", catalogue, ("item", "title", "genres")),
        stage_size=2,
    )

    assert result.rows("from genre_consistency") == [("all", 30, 1, 1, 0, 0), ("2023", 30, 1, 1, 0, 0)]
