"""Runs each side in a process of its own, for its time and peak memory."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jobs import Peer

ROOT = Path(__file__).parents[1]
PEER_SCRIPTS = Path(__file__).parent / "peers"
# RecTools has no release for recaudit's Python.
PEER_PYTHON = os.environ.get("PEER_PYTHON", "python3.11")
# RecTools' softmax is three times as fast when glibc keeps its large blocks.
KEEP_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**36)}


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_gb: float


def measured(command: Sequence[str | Path], output: Path, environment: Mapping[str, str]) -> Usage:
    started = time.perf_counter()
    with output.open("w") as file:
        process = subprocess.Popen(command, cwd=ROOT, env={**os.environ, **environment}, stdout=file, stderr=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"A benchmark step failed; its output is in {output}.")
    return Usage(time.perf_counter() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024))


def dbt(command: str, folder: Path, select: str, settings: Mapping[str, Any]) -> Usage:
    arguments = [command, "--select", select, "--exclude", "tag:grain", "--vars", _as_vars(settings)]
    arguments += ["--target-path", str(folder / "target"), "--log-path", str(folder)]
    database = {"RECAUDIT_DB": str(folder / "recaudit.duckdb")}
    return measured([Path(sys.executable).with_name("dbt"), *arguments], folder / f"dbt-{command}.txt", database)


def recaudit(folder: Path, *arguments: str | Path, settings: Mapping[str, Any] | None = None) -> Usage:
    command: list[str | Path] = [sys.executable, "-m", "recaudit", *arguments, "--db", folder / "recaudit.duckdb"]
    variables = ["--vars", _as_vars(settings)] if settings else []
    return measured([*command, *variables], folder / f"{arguments[0]}.txt", {"RECAUDIT_CACHE": str(folder / "cache")})


def _as_vars(settings: Mapping[str, Any]) -> str:
    return json.dumps({f"recaudit_{name}": value for name, value in settings.items()}, default=str)


def run_peer(peer: Peer, environments: Path, folder: Path, files: Mapping[str, Path]) -> Usage:
    """The seconds are the peer's own count, which leaves out its imports."""
    timing = folder / "peer-seconds.txt"
    order = json.dumps({**files, "timing": timing, "options": peer.options}, default=str)
    script = PEER_SCRIPTS / f"{peer.environment}_jobs.py"
    command = [python_of(peer.environment, environments), script, peer.function, order]
    memory = KEEP_MEMORY if peer.function.startswith("sasrec") else {}
    usage = measured([str(part) for part in command], folder / "peer.txt", memory)
    return Usage(float(timing.read_text()), usage.peak_gb)


def python_of(name: str, environments: Path) -> Path:
    folder, requirements = environments / name, PEER_SCRIPTS / f"{name}.txt"
    installed = folder / requirements.name
    if not installed.exists() or installed.read_text() != requirements.read_text():
        print(f"Installing {name} into {folder}", flush=True)
        subprocess.run([PEER_PYTHON, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", "--requirement", requirements], check=True)
        installed.write_text(requirements.read_text())
    return folder / "bin/python"
