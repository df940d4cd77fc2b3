"""The stretches of the latest rows from which a closed-form model may learn."""

import math

import numpy as np

from recaudit.learning.arrays import Integers
from recaudit.project import macros

ALL_ROWS = "all"
# Tuning tries the windows that hold about these shares of the rows.
SHARES = (1 / 2, 1 / 4, 1 / 16, 1 / 64)
FEWEST_ROWS = 500
UNITS_US = {"days": 86_400 * 10**6, "hours": 3_600 * 10**6, "minutes": 60 * 10**6}


def length_us(window: str) -> int | None:
    """None for all rows, and for text that names no duration."""
    return None if window == ALL_ROWS else macros.duration_to_us(window)


def windows_to_try(times: Integers) -> list[str]:
    """Longest first."""
    shares = [share for share in SHARES if share * len(times) >= FEWEST_ROWS]
    if not shares:
        return [ALL_ROWS]
    starts = np.quantile(times, [1 - share for share in shares], method="lower")
    return list(dict.fromkeys([ALL_ROWS, *(_rounded_up(int(times.max() - start) + 1) for start in starts)]))


def _rounded_up(length: int) -> str:
    unit = next((name for name, size in UNITS_US.items() if length >= 3 * size), "minutes")
    return f"{math.ceil(length / UNITS_US[unit])} {unit}"
