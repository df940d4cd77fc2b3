"""Small random logs made to be awkward for a backtest, and what a build listed for them."""

import random
from collections import defaultdict

from brute_backtest import Row
from harness import write_csv

HOUR, DAY = 3600, 86400
START = 1_600_000_000 // DAY * DAY
EVERY_CASE = 1_000_000
LISTS = """
    select model, user_id, history_rows, item_id
    from recommendations inner join test_cases using (case_id, user_id)
    where cohort = 'all' order by rank
"""
UNSEEN_LISTS = """
    select model, user_id, history_rows, item_id
    from int_recaudit__lists as lists
    inner join int_recaudit__cases as cases on lists.run_key = cases.run_key and -lists.case_key = cases.case_key
    inner join int_recaudit__users as users on cases.user_key = users.user_key
    left join int_recaudit__items as items on lists.item_key = items.item_key
    where lists.run_key = 1 order by rank
"""


def awkward_log(seed, users=60, sequences=False):
    """Ties, repeats, rows on the edge of a window, and users and items that keep arriving."""
    rng = random.Random(seed)
    rows = []
    for user in range(users):
        first, span = rng.randrange(900), rng.choice([1, 6, 100, 900])
        for _ in range(rng.choice([1, 2, 4, 8, 16, 60])):
            tick = first + rng.randrange(min(span, 960 - first))
            item = rng.choice([tick // 20 - int(rng.expovariate(0.3)), rng.randrange(1 + tick // 15), user % 7])
            time = START + tick * 900 + rng.choice([0, 0, 0, 0, 1, -1])
            rows.append(Row(f"u{user}", str(abs(item)), time, rng.randrange(3) if sequences else 0))
    return rows


def write_log(folder, rows):
    """The settings that read these rows."""
    folder.mkdir(exist_ok=True)
    if any(row.sequence for row in rows):
        log = write_csv(folder / "log.csv", rows, ("user", "item", "time", "step"))
        return {"input": log, "columns": {"sequence": "step"}}
    return {"input": write_csv(folder / "log.csv", [row[:3] for row in rows])}


def built_lists(result, of_unseen=False):
    """By model, then by user and length of history. `of_unseen` gives the lists that new targets are scored on."""
    lists = defaultdict(lambda: defaultdict(list))
    for model, user, history_rows, item in result.rows(UNSEEN_LISTS if of_unseen else LISTS):
        lists[model][user, history_rows].append(item)
    return lists
