"""`make bench`: whole commands beside RecTools, then single steps beside their fastest peers."""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from commands import COMMANDS, Command, commands_table, time_command
from jobs import TRIALS, Job, all_jobs
from processes import ROOT
from steps import steps_table, time_steps

DATA_SETS = {"small": "ml-latest-small", "medium": "ml-1m", "large": "ml-20m"}


def main() -> None:
    options = _options()
    jobs = all_jobs(options.peer_trials, options.epochs)
    chosen = _chosen([*COMMANDS, *jobs], options)
    results: dict[str, list[dict[str, Any]]] = {"commands": [], "steps": []}
    for command in (command for command in COMMANDS if command.name in chosen):
        folder = _emptied(options.results / command.name)
        results["commands"].append(time_command(command, getattr(options, command.log), folder, options.peers))
        _write(results, options.results)
    groups: dict[tuple[str, str], list[Job]] = {}
    for job in (job for job in jobs if job.name in chosen):
        groups.setdefault((job.log, job.settings.get("split", "runs")), []).append(job)
    for (log, split), group in groups.items():
        folder = _emptied(options.results / f"{split}-on-{log}-log")
        results["steps"] += time_steps(group, getattr(options, log), folder, options)
        _write(results, options.results)
    print((options.results / "results.md").read_text(), f"Written to {options.results}/results.md and results.json.")


def _options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)

    def option(name: str, default: object, **details: Any) -> None:
        """`make bench PEER_TRIALS=5` is `--peer-trials 5`: make passes its variables in the environment."""
        parser.add_argument(f"--{name}", default=os.environ.get(name.upper().replace("-", "_")) or default, **details)

    option("jobs", "", help="names, or parts of names, between commas or spaces")
    for log, name in DATA_SETS.items():
        option(log, ROOT / "data" / name / ("ratings.dat" if name == "ml-1m" else "ratings.csv"), type=path)
    option("reference", None, type=path, help="a Python script that is given the large log, timed beside popularity")
    option("peer-trials", TRIALS, type=int, help=f"the trials that a peer runs; its time is scaled to {TRIALS}")
    option("epochs", 3, type=int, help="SASRec's epochs, on both sides")
    option("peers", ROOT / "build/peers", type=path, help="where the peers' environments are kept")
    option("results", ROOT / "build/bench", type=path)
    return parser.parse_args()


def _chosen(jobs: list[Command | Job], options: argparse.Namespace) -> set[str]:
    names, words = [job.name for job in jobs], options.jobs.replace(",", " ").split()
    chosen = set() if words else {job.name for job in jobs if isinstance(job, Command) or job.by_default}
    for word in words:
        matches = {word} if word in names else {name for name in names if word in name}
        if not matches:
            sys.exit(f"No job is named like {word!r}. The jobs are {', '.join(names)}.")
        chosen |= matches
    for log in {job.log for job in jobs if job.name in chosen}:
        if not (file := getattr(options, log)).is_file():
            sys.exit(f"There is no {file}. Run `make data NAME={DATA_SETS[log]}`, or pass {log.upper()}=ratings.csv.")
    return chosen


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _write(results: dict[str, list[dict[str, Any]]], folder: Path) -> None:
    lines = []
    for header, *rows in (commands_table(results["commands"]), steps_table(results["steps"])):
        rule = " | ".join("---" for _ in header.split("|"))
        lines += [f"| {row} |" for row in (header, rule, *rows)] + [""] if rows else []
    (folder / "results.md").write_text("\n".join(lines))
    (folder / "results.json").write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
