"""One step of a build beside its fastest peer, both sides' lists scored by the same SQL."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from jobs import Job
from processes import dbt, measured, run_peer

# The split that a peer can also make from the file by itself.
SETTINGS = {"split": "leave_last_out", "tie_break": "item_id", "learned_models": [], "ks": [10]}
LEADERBOARD = "+recaudit__leaderboard"
OWN_LIST_SCORES = "recaudit__split_summary stg_recaudit__own_lists+,+int_recaudit__hit_scores"
WORK = "main_recaudit_work"

Result = dict[str, Any]


def time_steps(jobs: list[Job], log: Path, folder: Path, options: argparse.Namespace) -> list[Result]:
    """The jobs share a log and a split."""
    (folder / "lists").mkdir()
    timed = [_time_both(job, log, folder, options) for job in jobs]
    # One more run scores all the peers' lists as own lists, on the split that the last job left.
    last = folder / jobs[-1].name
    settings = SETTINGS | jobs[-1].settings | {"input": log, "recommendations": folder / "lists/*.parquet"}
    dbt("run", last, OWN_LIST_SCORES, settings)
    return [
        result | _quality(_case_ndcgs(folder / job.name, job.model), _case_ndcgs(last, f"peer_{job.name}"))
        for job, result in zip(jobs, timed, strict=True)
    ]


def _time_both(job: Job, log: Path, log_folder: Path, options: argparse.Namespace) -> Result:
    folder, split, cases = (log_folder / name for name in (job.name, "split.parquet", "cases.parquet"))
    folder.mkdir()
    ours = dbt("build", folder, LEADERBOARD, SETTINGS | job.settings | {"input": log})
    seconds = _span_seconds(job, folder, ours.seconds)
    if job.span not in ("build", "nodes") and not split.exists():
        _export_split(folder, split, cases)
    lists = log_folder / f"lists/peer_{job.name}.parquet"
    theirs = run_peer(job.peer, options.peers, folder, {"log": log, "split": split, "cases": cases, "lists": lists})
    print(f"{job.name}: {seconds:.2f} s against {theirs.seconds:.2f} s for {job.peer.name}", flush=True)
    result = {"job": job.name, "span": job.span, "seconds": seconds, "build": asdict(ours), "target": job.target}
    result |= {"peer": {"name": job.peer.name, **asdict(theirs)}, "ratio": theirs.seconds / seconds}
    if job.name == "popularity" and options.reference:
        reference = measured([sys.executable, options.reference, log], folder / "reference.txt", {})
        print(f"The reference script: {reference.seconds:.1f} s and {reference.peak_gb:.1f} GB")
        result["reference"] = asdict(reference)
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
        case "sql":
            return float(nodes[f"int_recaudit__{job.model}"])
        case "fit":
            return float(_column(folder, f"select seconds from {WORK}.int_recaudit__fits")[0])


def _export_split(folder: Path, rows: Path, cases: Path) -> None:
    with duckdb.connect(folder / "recaudit.duckdb", read_only=True) as database:
        database.sql(f"""
            select user_id, item_id, user_position, occurred_us, part
            from {WORK}.int_recaudit__run_rows
            inner join {WORK}.int_recaudit__users using (user_key)
            inner join {WORK}.int_recaudit__items using (item_key)
            where run_key = 1 and is_counted
            order by user_key, user_position
        """).write_parquet(str(rows))
        database.sql(f"""
            select fit_cases.*, user_id, case_id
            from {WORK}.int_recaudit__fit_cases as fit_cases
            inner join {WORK}.int_recaudit__users using (user_key)
            left join {WORK}.int_recaudit__cases using (run_key, case_key)
            where run_key = 1
        """).write_parquet(str(cases))


def _case_ndcgs(folder: Path, model: str) -> np.ndarray:
    sql = f"""
        select cast(coalesce(ndcg, 0) as double)
        from {WORK}.int_recaudit__cases
        left join (from {WORK}.int_recaudit__hit_scores where model = ? and target_kind = 'all')
            using (run_key, case_key)
        where run_key = 1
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


def steps_table(results: list[Result]) -> list[str]:
    header = "job, timed, s, whole build s, GB, peer, peer s, peer GB, ratio, target, NDCG@10, peer NDCG@10, quality"
    return [header.replace(", ", " | ")] + [
        "{job} | {span} | {seconds:.2f} | {build[seconds]:.1f} | {build[peak_gb]:.1f} | {peer[name]} "
        "| {peer[seconds]:.2f} | {peer[peak_gb]:.1f} | {ratio:.2f} | {goal} | {ndcg:.4f} | {peer_ndcg:.4f} "
        "| {quality} (±{margin:.4f})".format(**result, goal=result["target"] or "")
        for result in results
    ]
