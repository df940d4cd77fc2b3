"""The backtest straight from its definition, with no regard for speed. Times are whole seconds."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

import brute_force

MONDAY = 4 * 86400


class Row(NamedTuple):
    user: str
    item: str
    time: int
    sequence: int = 0


@dataclass
class Case:
    user: str
    as_of: int
    fold: int
    history: list
    targets: set

    @property
    def name(self):
        return self.user, len(self.history)


def distinct(rows, repeats):
    kept = {}
    for row in sorted(rows, key=lambda row: (row.time, row.sequence, brute_force.digest(0, row.user, row.item))):
        kept.setdefault(row[:3] if repeats == "keep" else row[:2], row)
    return list(kept.values())


def last_share_starts(times, share):
    return sorted(times)[-brute_force.share_of(len(times), share)]


def fold_starts(rows, folds=5, refit_every=None, test_from=None):
    times = sorted(row.time for row in rows)
    if refit_every and test_from:
        return list(range(test_from, times[-1] + 1, refit_every))
    if refit_every:
        last = times[-1] - (times[-1] - MONDAY) % refit_every
        starts = [last - back * refit_every for back in range(folds)]
        return sorted(start for start in starts if 2 * sum(time < start for time in times) >= len(times))
    cut = test_from or last_share_starts(times, 0.2)
    tested = [time for time in times if time >= cut]
    return sorted({tested[fold * len(tested) // folds] for fold in range(folds)})


def cases(rows, starts):
    """Every case of the test period, and as fold 0 those of the validation period."""
    validation_start = last_share_starts([row.time for row in rows if row.time < starts[0]], 0.1)
    instants = defaultdict(set)
    for row in rows:
        instants[row.user, row.time, row.sequence].add(row.item)
    found = []
    for (user, time, sequence), items in instants.items():
        history = [row for row in rows if row.user == user and (row.time, row.sequence) < (time, sequence)]
        if history and time >= validation_start:
            found.append(Case(user, time, sum(start <= time for start in starts), history, items))
    return found


def popularity_list(rows, case, model, starts, k, exclude_seen, **formula):
    counted = [row for row in rows if row.time < starts[case.fold - 1]] if model == "most_pop" else rows
    own = Counter(row.item for row in case.history)
    scores = brute_force.scores(counted, model, case.as_of, **formula)
    return brute_force.best(scores, k, own if model == "personal_pop" else None, own if exclude_seen else ())


def sql_model_scores(model, rows, last_item, fitted_at, period):
    """`rows` are those that it learns from, each user's in order."""
    scores = Counter()
    if model == "age_pop":
        for item, count in Counter(row.item for row in rows).items():
            scores[item] = count / (fitted_at - min(row.time for row in rows if row.item == item) + period)
        return scores
    for place, row in enumerate(rows):
        if row.item == last_item:
            followers = [later.item for later in rows[place + 1 :] if later.user == row.user]
            for distance, item in enumerate(followers[:10], 1):
                scores[item] += Fraction(1, distance)
    return scores


def ndcg(items, targets, k):
    gain = sum(1 / math.log2(rank + 1) for rank, item in enumerate(items[:k], 1) if item in targets)
    return gain / sum(1 / math.log2(rank + 1) for rank in range(1, min(k, len(targets)) + 1))


def user_means(scored_cases, score):
    by_user = defaultdict(list)
    for case in scored_cases:
        by_user[case.user].append(score(case))
    return [fmean(by_user[user]) for user in sorted(by_user)]
