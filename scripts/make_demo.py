"""Write the demo seeds: a synthetic log and catalogue with the traits that the audit looks for.

usage: python scripts/make_demo.py [FOLDER]    (default: seeds)
"""

import csv
import math
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SEED = 0
DAY = 86_400
START = int(datetime(2021, 1, 1, tzinfo=UTC).timestamp())
END = int(datetime(2024, 1, 1, tzinfo=UTC).timestamp())

GENRES = "Action Animation Comedy Crime Documentary Drama Fantasy Horror Musical Romance Sci-Fi Western"
ADJECTIVES = "Amber Broken Distant Electric Frozen Golden Hidden Iron Lost Quiet Restless Velvet"
NOUNS = "Archive Canyon Circus Garden Harbour Lantern Meridian Orchard Signal Voyage"

EPISODES = 4  # per series; users tend to watch the next one, which is the order to be learned
BACK_CATALOGUE_SERIES = 45
NEXT_EPISODE_CHANCE = 0.5
SAME_INSTANT_CHANCE = 0.08
BURST_USER_SHARE = 0.6
FIRST_STAGE_ROWS = 15
USER_KINDS = ((480, 5, 16), (150, 30, 45), (90, 90, 115))  # users, fewest rows, most rows


@dataclass(frozen=True)
class Catalogue:
    """One entry per item; the episodes of a series are neighbours."""

    titles: list[str]
    genres: list[list[str]]
    released: NDArray[np.float64]
    appeal: NDArray[np.float64]
    hype: NDArray[np.float64]


def between(rng: random.Random, low: int, high: int) -> int:
    """Draw with random() alone, the one method whose stream Python promises to keep."""
    return low + int(rng.random() * (high - low + 1))


def pick_genres(rng: random.Random, draws: int) -> list[str]:
    names = GENRES.split()
    return sorted({names[between(rng, 0, len(names) - 1)] for _ in range(draws)})


def make_catalogue(rng: random.Random) -> Catalogue:
    """A back catalogue that is there from the start, then a new series about every two weeks."""
    names = sorted(product(ADJECTIVES.split(), NOUNS.split()), key=lambda _: rng.random())
    release_gap = (END - START) / (len(names) - BACK_CATALOGUE_SERIES)
    titles, genres, released, appeal, hype = [], [], [], [], []
    for series, (adjective, noun) in enumerate(names):
        series_genres = pick_genres(rng, 2)
        series_appeal = 0.2 + 3 * rng.random() ** 4
        series_hype = 2 + 40 * rng.random() ** 2 if series >= BACK_CATALOGUE_SERIES else 0
        for episode in range(EPISODES):
            weight = 1 if episode == 0 else 0.3
            titles.append(f"{adjective} {noun} {episode + 1} (synthetic)")
            genres.append(series_genres)
            released.append(START + max(0, series - BACK_CATALOGUE_SERIES) * release_gap)
            appeal.append(weight * series_appeal)
            hype.append(weight * series_hype)
    return Catalogue(titles, genres, np.array(released), np.array(appeal), np.array(hype))


def make_times(rng: random.Random, rows: int) -> list[int]:
    """Most users do everything in one sitting; the rest come back after some days."""
    return_chance = 0 if rng.random() < BURST_USER_SHARE else 0.1
    offsets = [0]
    while len(offsets) < rows:
        draw = rng.random()
        if draw < SAME_INSTANT_CHANCE:
            gap = 0
        elif draw < SAME_INSTANT_CHANCE + return_chance:
            gap = between(rng, DAY, 12 * DAY)
        else:
            gap = between(rng, 5, 90)
        offsets.append(offsets[-1] + gap)
    first = between(rng, START, END - offsets[-1] - 1)
    return [first + offset for offset in offsets]


def make_history(rng: random.Random, catalogue: Catalogue, rows: int) -> Iterator[tuple[int, int, int]]:
    """Yield item, rating and time: what is in fashion first, then ever more the user's own taste."""
    favourites = set(pick_genres(rng, 2))
    liked = np.array([not favourites.isdisjoint(genres) for genres in catalogue.genres])
    unseen = np.ones(len(liked), dtype=bool)
    item = EPISODES - 1
    for position, time in enumerate(make_times(rng, rows)):
        has_next_episode = (item + 1) % EPISODES != 0 and unseen[item + 1]
        if has_next_episode and rng.random() < NEXT_EPISODE_CHANCE:
            item += 1
        else:
            age_days = (time - catalogue.released) / DAY
            fashion = catalogue.appeal + catalogue.hype * np.exp(-np.abs(age_days) / 30)
            conformity = 2.5 if position < FIRST_STAGE_ROWS else 2.5 * math.exp(-position / 35)
            weights = np.cumsum(fashion**conformity * np.where(liked, 12, 1) * (unseen & (age_days >= 0)))
            item = int(np.searchsorted(weights, rng.random() * weights[-1], side="right"))
        unseen[item] = False
        yield item, between(rng, 3, 5) if liked[item] else between(rng, 1, 4), time


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main(folder: Path) -> None:
    rng = random.Random(SEED)
    catalogue = make_catalogue(rng)
    lengths = [between(rng, fewest, most) for users, fewest, most in USER_KINDS for _ in range(users)]
    lengths.sort(key=lambda _: rng.random())
    log = [
        (user, item + 1, rating, time)
        for user, rows in enumerate(lengths, start=1)
        for item, rating, time in make_history(rng, catalogue, rows)
    ]
    items = [
        (item, title, "|".join(genres))
        for item, (title, genres) in enumerate(zip(catalogue.titles, catalogue.genres, strict=True), start=1)
    ]
    write_csv(folder / "recaudit_demo_log.csv", ("user_id", "item_id", "rating", "timestamp"), log)
    write_csv(folder / "recaudit_demo_items.csv", ("item_id", "title", "genres"), items)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "seeds"))
