"""A scheduled build's second day against its first: `python benchmarks/daily.py LOG`, with LOG as for LARGE."""

import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import duckdb
from processes import recaudit

DAY, FOLDS, TEST_SHARE = 86_400, 5, 0.2


def main(log: str) -> None:
    rows = duckdb.read_csv(log, names=["user", "item", "rating", "time"])
    [(start, end)] = rows.aggregate(f"quantile_disc(time, {1 - TEST_SHARE}), max(time)").fetchall()
    # Long enough that the last day opens no new fold.
    days = (end - start) // DAY // FOLDS + 1
    pinned = ["--test-from", datetime.fromtimestamp(start, UTC).isoformat(), "--refit-every", f"{days} days"]
    with tempfile.TemporaryDirectory() as scratch:
        file, seconds = Path(scratch, "log.csv"), []
        for name, until in [("first", end - DAY), ("next", end)]:
            rows.filter(f"time <= {until}").write_csv(str(file))
            build = recaudit(Path(scratch), "build", file, *pinned)
            seconds.append(build.seconds)
            print(f"The {name} day: {build.seconds:.0f} s, {build.peak_gb:.1f} GB", flush=True)
    print(f"The next day takes {seconds[1] / seconds[0]:.2f} of the first.")


if __name__ == "__main__":
    main(sys.argv[1])
