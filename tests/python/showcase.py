"""One small build in which every result table has rows, and every text of the user's is markup."""

import functools
import random
import tempfile
from pathlib import Path

from harness import build, write_csv

MARKUP = "<img src=x onerror=alert(1)>"
OWN_MODELS = [f"{MARKUP} {{{{ 7*7 }}}}", "**mine** [x](javascript:alert(2)) '\"&amp;"]
YEAR_2020, DAY = 1_577_836_800, 86_400

_scratch = tempfile.TemporaryDirectory(prefix="recaudit-showcase-")


def item_id(item):
    return f"<b>{item}</b>"


def title(item):
    return f"</svg></script>{MARKUP} {item}"


@functools.cache
def showcase():
    folder, rng = Path(_scratch.name), random.Random(0)
    log = [
        (
            f"<u>{user}",
            item_id(int(rng.triangular(0, 40, 0))),
            YEAR_2020 + user % 2 * 366 * DAY + rng.randrange(90) * DAY,
        )
        for user in range(60)
        for _ in range(rng.randrange(4, 30))
    ]
    # The catalogue lacks some items, so that their ids are shown in place of titles.
    items = [(item_id(item), title(item), f"<i>{item % 5}</i>") for item in range(0, 40, 2)]
    lists = [
        (model, f"<u>{user}", item_id(item), rank)
        for model in OWN_MODELS
        for user in range(55)
        for rank, item in enumerate(rng.sample(range(30), 10), 1)
    ]
    return build(
        folder,
        input=write_csv(folder / "log.csv", log),
        items=write_csv(folder / "items.csv", items, header=("item", "title", "genres")),
        recommendations=write_csv(folder / "lists.csv", lists, header=("model", "user_id", "item_id", "rank")),
        preset="popularity_paper",
        repeats="keep",
        incumbent=OWN_MODELS[0],
        cohorts=True,
        learned_models=["item_knn"],
        tuning_trials=2,
        experiments=["remove_first", "remove_last", "reorder_ties"],
        experiment_seeds=1,
        stage_size=3,
        stages=3,
        popular_top=5,
        grains=True,
    )


def copy_of(built):
    return built.database.with_name("recaudit_published.duckdb")
