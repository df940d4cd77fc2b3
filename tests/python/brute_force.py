"""The splits and the popularity baselines, straight from their definitions and with no regard for speed."""

import hashlib
import math
from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

DECAY = [round(math.exp(-m) * 1e9) for m in range(1, 7)]


class Row(NamedTuple):
    user: str
    item: str
    time: int


def id_order(text):
    return len(text), text


def digest(*parts):
    return hashlib.md5(":".join(map(str, parts)).encode()).hexdigest()


def histories(rows, repeats="first", seed=0):
    """Each user's rows, in order, with ties in the seeded random order."""
    kept = {}
    for row in sorted(rows, key=lambda row: row.time):
        kept.setdefault(row if repeats == "keep" else row[:2], row)
    by_user = defaultdict(list)
    for row in sorted(kept.values(), key=lambda row: (row.time, digest(seed, row.user, row.item))):
        by_user[row.user].append(row)
    return by_user


def share_of(count, share):
    return math.ceil(count * Fraction(str(share)))


def split_parts(by_user, split, share=0.2):
    """The part of every row, and the cut if the split has one in time."""
    rows = [row for history in by_user.values() for row in history]
    parts = dict.fromkeys(rows, "train")
    if split in ("global_time", "random"):
        order = {
            row: row.time if split == "global_time" else digest(0, "split", *row[:2], row.time * 10**6) for row in rows
        }
        cuts = []
        for part, part_share in (("test", share), ("validation", 0.1)):
            left = sorted(order[row] for row in rows if parts[row] == "train")
            cuts.append(left[-share_of(len(left), part_share)])
            parts |= {row: part for row in rows if parts[row] == "train" and order[row] >= cuts[-1]}
        return parts, cuts[0] if split == "global_time" else None
    for history in by_user.values():
        test, validation = held_out(history, split, share)
        parts |= dict.fromkeys(test, "test") | dict.fromkeys(validation, "validation")
    return parts, None


def held_out(history, split, share):
    if split == "user_ratio":
        rest = max(len(history) - share_of(len(history), share), 1)
        return history[rest:], history[max(rest - share_of(rest, 0.1), 1) : rest]
    if len(history) < 3:
        return [], []
    if split == "leave_last_out":
        return history[-1:], history[-2:-1]
    times = sorted({row.time for row in history})
    return (
        [row for row in history if len(times) > 1 and row.time == times[-1]],
        [row for row in history if len(times) > 2 and row.time == times[-2]],
    )


def case_times(parts, cut):
    known = {row.user for row, part in parts.items() if part != "test"}
    times = defaultdict(list)
    for row, part in parts.items():
        if part == "test" and row.user in known:
            times[row.user].append(row.time)
    return {user: min(user_times) if cut is None else cut for user, user_times in times.items()}


def scores(rows, model, time, period, recent_periods=1, decay=DECAY, window=None):
    result = Counter()
    for row in rows:
        if (
            model == "most_pop"
            or (model == "as_of_pop" and row.time < time)
            or (model == "recent_pop" and time - recent_periods * period <= row.time < time)
            or (model == "tuned_pop" and time - window <= row.time < time)
        ):
            result[row.item] += 1
        elif model in ("decay_pop", "personal_pop"):
            for m, weight in enumerate(decay, 1):
                if time - m * period <= row.time < time - (m - 1) * period:
                    result[row.item] += weight
    return result


def best(item_scores, k, own=None, hidden=()):
    own = own or Counter()
    items = {item for item in [*item_scores, *own] if item not in hidden and (item_scores[item] or own[item])}
    return sorted(items, key=lambda item: (-own[item], -item_scores[item], id_order(item)))[:k]


def popularity_lists(parts, cut, models, k, exclude_seen, **formula):
    counted = [row for row, part in parts.items() if part != "test"]
    lists = {}
    for user, time in case_times(parts, cut).items():
        history = [row for row in counted if row.user == user]
        hidden = {row.item for row in history} if exclude_seen else ()
        for model in models:
            own = Counter(row.item for row in history if row.time < time) if model == "personal_pop" else None
            if items := best(scores(counted, model, time, **formula), k, own, hidden):
                lists[model, user] = items
    return lists
