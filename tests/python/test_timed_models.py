"""The models that read times, and the training window, against their formulas in plain Python."""

import json
import math
import random
from collections import Counter, defaultdict
from statistics import fmean

import numpy as np
import pytest
from learning_harness import run_learning
from recaudit.learning.histories import Histories, Queries
from recaudit.learning.models import model_class, trending_knn
from recaudit.learning.ranking import top_items
from recaudit.learning.timeline import Timeline
from scipy import sparse, stats

DAY = 86_400 * 10**6
USERS, KNOWN, ITEMS = 40, 30, 34
CUT, WINDOW = 700 * DAY, 128 * DAY


def random_rows(seed):
    """By user, in time order, with ties and repeats. The last items come only after the cut."""
    rng, rows = random.Random(seed), []
    for user in range(USERS):
        times = sorted([rng.randrange(600), *(rng.randrange(0, 900, 20) for _ in range(rng.randint(1, 25)))])
        rows += [(user, rng.randrange(KNOWN if day * DAY < CUT else ITEMS), day * DAY) for day in times]
    return rows


def histories_from(rows, n_items):
    users, items, times = map(np.array, zip(*rows, strict=True))
    return Histories.of(users, items, (USERS, n_items)).at(times)


def world(seed):
    rows, rng = random_rows(seed), random.Random(seed)
    learned = [row for row in rows if row[2] < CUT]
    as_of = [CUT + rng.randrange(200 * DAY) for _ in range(USERS)]
    known = [row for row in rows if row[2] < as_of[row[0]]]
    _, items, times = map(np.array, zip(*sorted(rows, key=lambda row: row[2]), strict=True))
    asked = histories_from(known, ITEMS).asked(np.array(as_of), Timeline(times, items, WINDOW, CUT))
    return rows, learned, [[row for row in known if row[0] == user] for user in range(USERS)], as_of, asked


def fitted(model, learned, **params):
    kind = model_class(model)
    config = kind.config(**params)
    return kind(histories_from(learned, KNOWN), config, config, 0).fit(config, None)


def by_user(rows):
    found = defaultdict(list)
    for user, item, time in rows:
        found[user].append((item, time))
    return found


TRENDING = {"recency": 0.7, "nearness": 1.5, "discount": 0.8, "repeat": 0.4, "floor": 0.1, "trend": 0.6, "history": 12}


@pytest.mark.parametrize("seed", range(3))
def test_trending_knn(seed):
    rows, learned, histories, as_of, asked = world(seed)
    users, links = Counter(item for _, item in {row[:2] for row in learned}), Counter()
    for own in by_user(learned).values():
        items = [item for item, _ in own]
        for one in set(items):
            links.update({(one, other): 1 / math.sqrt(len(set(items)) + 1) for other in set(items)})
        for place, one in enumerate(items):
            for distance, (other, at) in enumerate(own[place + 1 : place + 11], 1):
                weight = (1.5 + 6 * fmean(row[2] <= at for row in learned) ** 8) / distance
                links[one, other] += weight
                links[other, one] += weight / 2

    scores = fitted("trending_knn", learned, **TRENDING).scores(asked, np.arange(USERS))
    for history, time, found in zip(histories, as_of, scores, strict=True):
        latest, own = history[::-1][:12], Counter(item for _, item, _ in history)
        weights = [(1 + fmean(age for age, other in enumerate(latest) if other[2] == row[2])) ** -0.7 for row in latest]
        votes = [
            sum(
                w * links[i, j] / (math.sqrt(users[i]) + 1)
                for (_, i, _), w in zip(latest, weights, strict=True)
                if i != j
            )
            / (users[j] + 5) ** 0.8
            for j in range(ITEMS)
        ]
        moment = time // DAY * DAY
        counts = Counter(item for _, item, at in rows if moment - WINDOW <= at < moment)
        expected = [
            (votes[j] / (max(votes) or 1) + 0.4 * own[j] / max(own.values()) + 0.1) * (counts[j] + 1) ** 0.6
            if j < KNOWN or counts[j]
            else -math.inf
            for j in range(ITEMS)
        ]
        assert found == pytest.approx(expected, rel=1e-4)
    assert np.isfinite(scores[:, KNOWN:]).any()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("k", [3, 40])
@pytest.mark.parametrize("hides_seen", [True, False])
def test_trending_knn_lists_the_same_without_scoring_every_item(seed, k, hides_seen, monkeypatch):
    _, learned, _, _, asked = world(seed)
    queries = Queries(asked, asked.matrix if hides_seen else None, np.arange(USERS))
    expected = top_items(fitted("trending_knn", learned, neighbours=1, history=3), queries, k)
    monkeypatch.setattr(trending_knn, "MOST_DENSE_ITEMS", 0)
    assert top_items(fitted("trending_knn", learned, neighbours=1, history=3), queries, k).tolist() == expected.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_time_pop(seed):
    _, learned, histories, as_of, asked = world(seed)
    others = {user: (dict(own[::-1]), own[-1][1]) for user, own in by_user(learned).items()}
    scores = fitted("time_pop", learned).scores(asked, np.arange(USERS))
    for history, time, found in zip(histories, as_of, scores, strict=True):
        mine = {item: at for _, item, at in history[::-1]}
        shared = {user: sum(had.get(item, at) < at for item, at in mine.items()) for user, (had, _) in others.items()}
        positive, votes = [count for count in shared.values() if count], Counter()
        for user, (had, last) in others.items():
            if not positive:
                votes.update(had.keys())
            elif shared[user] >= fmean(positive):
                votes.update({item: math.exp(-abs(time - 2 * last + at) / (200 * DAY)) for item, at in had.items()})
        assert found == pytest.approx([votes[item] for item in range(KNOWN)], rel=1e-4)


@pytest.mark.parametrize("neighbours", [2, 30])
def test_movielens_v4(neighbours):
    _, learned, *_ = world(0)
    asked, last = histories_from(learned, KNOWN), max(time for *_, time in learned)
    predicted = sparse.csr_array(fitted("item_knn", learned, neighbours=neighbours).scores(asked, np.arange(USERS)))
    counts = np.bincount([item for _, item, time in learned if time > last - 365 * DAY], minlength=KNOWN)
    ranks = [(stats.rankdata(values, axis=-1) - 1) / (KNOWN - 1) for values in (predicted.toarray(), counts)]
    scores = fitted("movielens_v4", learned, neighbours=neighbours).scores(asked, np.arange(USERS))
    np.testing.assert_allclose(scores, 0.9 * ranks[0] + 0.1 * ranks[1], atol=1e-6)


def test_a_window_keeps_the_last_rows_and_their_users():
    rows = random_rows(0)
    kept = [row for row in rows if row[2] > max(time for *_, time in rows) - 40 * DAY]
    last = histories_from(rows, ITEMS).last(40 * DAY)
    assert list(zip(last.items, last.times, strict=True)) == [row[1:] for row in kept]
    assert last.lengths.tolist() == list(Counter(user for user, *_ in kept).values())


def test_tuning_finds_the_window_since_tastes_changed(tmp_path):
    """Items come in pairs, which were other pairs until the last fifth of the log."""
    rng, rows = random.Random(0), []
    for user in range(1500):
        first, is_late = rng.randrange(0, 60, 2), user >= 1200
        second = (first + (1 if is_late else 3 + 2 * rng.randrange(14))) % 60
        parts = ["train", "validation", "test"] if is_late and user % 3 == 0 else ["train", "train"]
        rows += [
            (user, item, user * DAY + at, part)
            for at, (item, part) in enumerate(zip([first, second, 99], parts, strict=False))
        ]
        rows += [] if is_late else [(user, (second + 2) % 60, user * DAY + 2, "train")]
    fit = run_learning(tmp_path, "item_knn", rows, tuning_trials=12).fit
    windows = [json.loads(trial["parameters"])["window"] for trial in fit["trials"]]
    assert windows[0] == "all"
    assert len(set(windows[:3])) == 3
    assert set(windows[3:]) == {json.loads(fit["parameters"])["window"]} != {"all"}
    assert fit["validation_ndcg"] > 1.2 * fit["trials"][0]["validation_ndcg"]

    listed = run_learning(tmp_path, "time_pop", rows, model_params={"time_pop": {"window": ["9 days", "all"]}}).fit
    assert [json.loads(trial["parameters"])["window"] for trial in listed["trials"]] == ["9 days", "all"]
