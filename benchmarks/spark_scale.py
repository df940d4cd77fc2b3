"""Spark's time and shuffle size from a log to the leaderboard: python benchmarks/spark_scale.py LOG"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from spark_events import configure, read_stages

ROOT = Path(__file__).parents[1]


def measure(log: Path, folder: Path) -> dict[str, object]:
    environment = os.environ | configure(folder, {}) | {"RECAUDIT_INPUT": str(log)}
    command = [
        str(Path(sys.executable).with_name("dbt")),
        "run",
        "--target",
        "spark",
        "--select",
        "+recaudit__leaderboard",
    ]
    command += ["--target-path", str(folder / "target"), "--log-path", str(folder / "logs")]
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, env=environment, stdout=sys.stderr, check=True)
    seconds = time.perf_counter() - start
    [events] = (folder / "events").glob("[!.]*")
    with events.open() as lines:
        stages = read_stages(lines)
    shuffled: Counter[str] = Counter()
    for stage in stages:
        shuffled[stage.table] += stage.shuffled_bytes
    return {
        "seconds": round(seconds, 1),
        "shuffle_bytes": shuffled.total(),
        "stages": len(stages),
        "largest_shuffles": dict(shuffled.most_common(8)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    log = parser.parse_args().log.absolute()
    with tempfile.TemporaryDirectory(prefix="recaudit-spark-") as folder:
        print(json.dumps({"log": str(log), **measure(log, Path(folder))}, indent=2))


if __name__ == "__main__":
    main()
