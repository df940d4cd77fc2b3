"""`make bench`: each job through `dbt build`, beside its fastest peer, both sides' lists scored by the same SQL."""

import argparse
import json
import os
import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from jobs import TRIALS, Job, all_jobs
from processes import ROOT, dbt, measured, run_peer

# The split that a peer can also make from the file by itself.
SETTINGS = {"split": "leave_last_out", "tie_break": "item_id", "learned_models": [], "ks": [10]}
LEADERBOARD = "+recaudit__leaderboard"
OWN_LIST_SCORES = "recaudit__split_summary stg_recaudit__own_lists+,+int_recaudit__hit_scores"
WORK = "main_recaudit_work"
DATA_SETS = {"small": "ml-latest-small", "medium": "ml-1m", "large": "ml-20m"}

Result = dict[str, Any]


def main() -> None:
    options = _options()
    results = []
    for log, jobs in _jobs_by_log(options).items():
        folder = options.results / f"runs-on-{log}-log"
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "lists").mkdir(parents=True)
        timed = [_time_both(job, getattr(options, log), folder, options) for job in jobs]
        # One more run scores all the peers' lists as own lists, on the split that the last job left.
        settings = SETTINGS | jobs[-1].settings | {"input": getattr(options, log)}
        settings["recommendations"] = folder / "lists/*.parquet"
        dbt("run", folder / jobs[-1].name, OWN_LIST_SCORES, settings)
        for job, result in zip(jobs, timed, strict=True):
            theirs = _case_ndcgs(folder / jobs[-1].name, f"peer_{job.name}")
            results.append(result | _quality(_case_ndcgs(folder / job.name, job.model), theirs))
        (options.results / "results.json").write_text(json.dumps(results, indent=2))
    table = _table(results)
    (options.results / "results.md").write_text(table)
    print(f"\n{table}\nWritten to {options.results}/results.md and results.json.")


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


def _jobs_by_log(options: argparse.Namespace) -> dict[str, list[Job]]:
    jobs, words = all_jobs(options.peer_trials, options.epochs), options.jobs.replace(",", " ").split()
    names = [job.name for job in jobs]
    chosen = set() if words else {job.name for job in jobs if job.by_default}
    for word in words:
        matches = {word} if word in names else {name for name in names if word in name}
        if not matches:
            sys.exit(f"No job is named like {word!r}. The jobs are {', '.join(names)}.")
        chosen |= matches
    by_log: dict[str, list[Job]] = {}
    for job in jobs:
        if job.name in chosen:
            by_log.setdefault(job.log, []).append(job)
    for log in by_log:
        if not (file := getattr(options, log)).is_file():
            sys.exit(f"There is no {file}. Run `make data NAME={DATA_SETS[log]}`, or pass {log.upper()}=ratings.csv.")
    return by_log


def _time_both(job: Job, log: Path, log_folder: Path, options: argparse.Namespace) -> Result:
    folder, split = log_folder / job.name, log_folder / "split.parquet"
    folder.mkdir()
    ours = dbt("build", folder, LEADERBOARD, SETTINGS | job.settings | {"input": log})
    seconds = _span_seconds(job, folder, ours.seconds)
    if job.span in ("learning", "fit") and not split.exists():
        _export_split(folder, split)
    lists = log_folder / f"lists/peer_{job.name}.parquet"
    theirs = run_peer(job.peer, options.peers, folder, {"log": log, "split": split, "lists": lists})
    print(f"{job.name}: {seconds:.2f} s against {theirs.seconds:.2f} s for {job.peer.name}", flush=True)
    result = {"job": job.name, "span": job.span, "seconds": seconds, "build": asdict(ours), "target": job.target}
    result |= {"peer": {"name": job.peer.name, **asdict(theirs)}, "ratio": theirs.seconds / seconds}
    if job.name == "popularity" and options.reference:
        result["reference"] = asdict(measured([sys.executable, options.reference, log], folder / "reference.txt", {}))
    return result


def _span_seconds(job: Job, folder: Path, whole_build: float) -> float:
    run = json.loads((folder / "target/run_results.json").read_text())
    nodes = {node["unique_id"].rpartition(".")[2]: node["execution_time"] for node in run["results"]}
    match job.span:
        case "build":
            return whole_build
        case "nodes":
            return float(run["elapsed_time"])
        case "learning":
            return float(nodes["int_recaudit__fits"] + nodes["int_recaudit__learned_lists"])
        case "fit":
            return float(_column(folder, f"select seconds from {WORK}.int_recaudit__fits")[0])


def _export_split(folder: Path, to: Path) -> None:
    with duckdb.connect(folder / "recaudit.duckdb", read_only=True) as database:
        database.sql(f"""
            select user_id, item_id, user_position, part
            from {WORK}.int_recaudit__run_rows
            inner join {WORK}.int_recaudit__users using (user_key)
            inner join {WORK}.int_recaudit__items using (item_key)
            where part <> 'test'
            order by user_key, user_position
        """).write_parquet(str(to))


def _case_ndcgs(folder: Path, model: str) -> np.ndarray:
    sql = f"""
        select cast(coalesce(ndcg, 0) as double)
        from {WORK}.int_recaudit__cases
        left join (from {WORK}.int_recaudit__hit_scores where model = ? and target_kind = 'all') using (case_key)
        order by case_key
    """
    return _column(folder, sql, model)


def _column(folder: Path, sql: str, *parameters: str) -> np.ndarray:
    with duckdb.connect(folder / "recaudit.duckdb", read_only=True) as database:
        return np.array([value for (value,) in database.execute(sql, parameters).fetchall()])


def _quality(ours: np.ndarray, theirs: np.ndarray) -> Result:
    """Paired case by case, with a 95% margin."""
    difference, margin = np.mean(ours - theirs), 1.96 * np.std(ours - theirs, ddof=1) / np.sqrt(len(ours))
    verdict = "better" if difference > margin else "WORSE" if difference < -margin else "same"
    return {"ndcg": ours.mean(), "peer_ndcg": theirs.mean(), "margin": margin, "quality": verdict}


def _table(results: list[Result]) -> str:
    header = "job, timed, s, whole build s, GB, peer, peer s, peer GB, ratio, target, NDCG@10, peer NDCG@10, quality"
    lines = [f"| {header.replace(', ', ' | ')} |", "|---" * len(header.split(", ")) + "|"]
    lines += [
        "| {job} | {span} | {seconds:.2f} | {build[seconds]:.1f} | {build[peak_gb]:.1f} | {peer[name]} "
        "| {peer[seconds]:.2f} | {peer[peak_gb]:.1f} | {ratio:.2f} | {goal} | {ndcg:.4f} | {peer_ndcg:.4f} "
        "| {quality} (±{margin:.4f}) |".format(**result, goal=result["target"] or "")
        for result in results
    ]
    lines += [
        f"\nThe reference script took {reference['seconds']:.1f} s and {reference['peak_gb']:.1f} GB; "
        f"popularity took {result['seconds'] / reference['seconds']:.1f} times as long."
        for result in results
        if (reference := result.get("reference"))
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    main()
